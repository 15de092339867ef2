"""Where the new room goes when the window grows.

With no central widget, Qt gives all the width to the controls at the left, and some of the
height to the cards at the top. Neither has any use for it.
"""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow

_Area, _DIRECT = Qt.DockWidgetArea, Qt.FindChildOption.FindDirectChildrenOnly


def give_room_to_pictures(window: QMainWindow, growth: QSize) -> None:
    """Call it once Qt has shared out the room in its own way."""
    left, top, pictures = (
        _docks_in(window, area)
        for area in (_Area.LeftDockWidgetArea, _Area.TopDockWidgetArea, _Area.RightDockWidgetArea)
    )
    if left and pictures and 0 < growth.width() <= left[0].width():
        side = max(left[0].width() - growth.width(), left[0].minimumSizeHint().width())
        factor = (window.width() - side) / (window.width() - left[0].width())
        widths = [math.ceil(factor * dock.width()) for dock in pictures]
        window.resizeDocks([left[0], *pictures], [side, *widths], Qt.Orientation.Horizontal)
    if len(top) == 1 and pictures and top[0].height() == top[0].maximumHeight():
        start = min(dock.y() for dock in pictures)
        end = max(dock.geometry().bottom() for dock in pictures)
        factor = (end - top[0].height()) / (end - start)
        heights = [top[0].height(), *(math.ceil(factor * dock.height()) for dock in pictures)]
        window.resizeDocks([*top, *pictures], heights, Qt.Orientation.Vertical)


def _docks_in(window: QMainWindow, area: Qt.DockWidgetArea) -> list[QDockWidget]:
    """Without those behind a tab, which Qt only moves out of sight.

    Qt may resize the window while it deletes a widget, and a search within that one would crash.
    """
    return [
        dock
        for dock in window.findChildren(QDockWidget, options=_DIRECT)
        if dock.isVisible() and not dock.isFloating() and dock.x() >= 0
        if window.dockWidgetArea(dock) == area
    ]
