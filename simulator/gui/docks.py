"""The panels' places in the window."""

from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget

from simulator.gui.panels.base import Panel


class Place(NamedTuple):
    title: str
    panel: Panel
    behind: str = ""  # Panels that start hidden come up as a tab beside this one.


_TOP = {"network": 390, "patterns": 450, "codes": 290}  # Relative widths.
_BOTTOM = {"curve": 320, "surface": 520, "weights": 290}


class Docks:
    def __init__(self, window: QMainWindow, places: dict[str, Place]) -> None:
        self.window, self.places = window, places
        window.setDockNestingEnabled(True)
        window.setAnimated(False)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.by_key: dict[str, QDockWidget] = {}
        for key, place in places.items():
            dock = self.by_key[key] = QDockWidget(place.title, window)
            dock.setObjectName(key)
            dock.setWidget(place.panel)
            dock.visibilityChanged.connect(place.panel.set_in_front)

    def reset(self) -> None:
        window, docks = self.window, self.by_key
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        for dock in docks.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, docks["controls"])
        for keys in (_TOP, _BOTTOM):
            first = docks[next(iter(keys))]
            window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, first, down)
        for keys in (_TOP, _BOTTOM):
            row = [docks[key] for key in keys]
            for left, right in pairwise(row):
                left.show()
                window.splitDockWidget(left, right, across)
        for key, place in self.places.items():
            docks[key].setVisible(not place.behind)
        for key, place in self.places.items():
            if place.behind:
                window.tabifyDockWidget(docks[place.behind], docks[key])
                docks[key].hide()
        self.share_out_space()

    def share_out_space(self) -> None:
        window, docks = self.window, self.by_key
        controls = docks["controls"].minimumSizeHint().width()
        room = window.width() - controls
        window.resizeDocks([docks["controls"]], [controls], Qt.Orientation.Horizontal)
        for widths in (_TOP, _BOTTOM):
            shown = {key: width for key, width in widths.items() if not docks[key].isHidden()}
            if "codes" in widths and "codes" not in shown and "network" in shown:
                shown["network"] += 200
            sizes = [width * room // sum(shown.values()) for width in shown.values()]
            window.resizeDocks([docks[key] for key in shown], sizes, Qt.Orientation.Horizontal)
        heights = [window.height() * share // 100 for share in (52, 42)]
        window.resizeDocks([docks["network"], docks["curve"]], heights, Qt.Orientation.Vertical)

    def bring_up(self, key: str) -> None:
        self.by_key[key].show()
        self.by_key[key].raise_()
        panel = self.places[key].panel
        if panel.focusProxy():
            panel.setFocus()
