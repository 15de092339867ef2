"""The panels' places in the window."""

import base64
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, pairwise

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QTabWidget, QWidget
from shiboken6 import isValid

from simulator.gui.panels.base import Panel
from simulator.gui.shell.workbench.curtains import Curtains
from simulator.gui.shell.workbench.dock_buttons import DockButtons
from simulator.gui.shell.workbench.panel_set import PanelSet
from simulator.gui.shell.workbench.places import give_place, is_behind_a_tab, is_mentioned, take_out
from simulator.i18n import tr
from simulator.workspace.interactive.panel_specs import PANELS, sharing_place_of

ACROSS, DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_ROW_WIDTH = 830  # Two panels that want more stand one above the other.
_CENTRES, _SIDE_PANELS = sharing_place_of("surface"), sharing_place_of("codes")
FIRST_SCREEN = ("network", "patterns", "codes", "curve", "surface", "weights")


class Docks:
    """The controls stand at the left, under the lesson if there is one. The rest fill two rows.

    An exercise's tasks have the whole height at the right.
    """

    def __init__(self, window: QMainWindow, panels: PanelSet) -> None:
        self.window, self.panels = window, panels
        panels.added.connect(self._take_in)
        panels.all_made.connect(self.share_out_space)
        window.setDockNestingEnabled(True)
        window.setAnimated(False)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.by_key: dict[str, QDockWidget] = {}
        for key, spec in PANELS.items():
            dock = self.by_key[key] = QDockWidget(tr(spec.title), window)
            dock.setObjectName(key)
            dock.hide()
            dock.visibilityChanged.connect(partial(self._follow_dock, key))
            dock.toggleViewAction().triggered.connect(partial(self._follow_menu, key))
        self._curtains = Curtains(window)
        self._rows: list[Sequence[str]] = [FIRST_SCREEN[:3], FIRST_SCREEN[3:]]
        self._side_panel, self._has_tasks = "codes", False
        self._away: tuple[QByteArray, Callable[[], None]] | None = None
        self._before_full_screen: tuple[QByteArray, Qt.WindowState] | None = None

    def _take_in(self, key: str, panel: Panel) -> None:
        DockButtons(self.by_key[key])
        self.by_key[key].setWidget(panel)
        panel.panel_wanted.connect(self.bring_up)
        panel.show()

    def _follow_dock(self, key: str, in_front: bool) -> None:
        if key in self.panels.made or (in_front and key not in self.panels.coming):
            self.panels[key].set_in_front(in_front)
        if not isValid(self.window):  # Its docks report being hidden as it is deleted.
            return
        focused = self.window.focusWidget()
        # Keys must not go on editing a panel that another tab has covered.
        if focused and self.by_key[key].isVisible() and self.is_covered(focused):
            focused.clearFocus()

    def _follow_menu(self, key: str) -> None:
        if not self.by_key[key].isHidden():
            self._show(key)
            self.by_key[key].raise_()

    def is_covered(self, widget: QWidget) -> bool:
        """The keyboard can still get to a dock that is behind a tab."""
        # Not `in_front`, which a minimised window also turns off.
        docks = (dock for dock in self.by_key.values() if dock.isAncestorOf(widget))
        return any(map(is_behind_a_tab, docks))

    def arrange(
        self, keys: Sequence[str] = FIRST_SCREEN, lesson: bool = False, tasks: bool = False
    ) -> None:
        self.leave_full_screen()
        with self._rearranging(), self._laid_out_once():
            self._place(keys, lesson, tasks)
            self.share_out_space()

    @contextmanager
    def _laid_out_once(self) -> Iterator[None]:
        """Or else every dock that comes or goes would resize all the plots."""
        layout = self.window.layout()
        assert layout
        layout.setEnabled(False)
        try:
            yield
        finally:
            layout.setEnabled(True)
            if self.window.isVisible():
                layout.activate()

    def _place(self, keys: Sequence[str], lesson: bool, tasks: bool) -> None:
        window, docks = self.window, self.by_key
        for key in ("controls", *["lesson"] * lesson, *["tasks"] * tasks):
            self.panels[key]  # Its size counts in the arrangement.
        if window.isVisible():
            self.panels.make_in_turns(keys)
        else:
            for key in keys:
                self.panels[key]
        taken_out = take_out(window, docks.values())
        width = sum(PANELS[key].width for key in keys) + PANELS["tasks"].width * tasks
        abreast = len(keys) == 2 and width < _ROW_WIDTH
        split = 2 if abreast else math.ceil(len(keys) / 2)
        self._rows = [row for row in (keys[:split], keys[split:]) if row]
        for key in ("lesson", "controls"):
            window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, docks[key], DOWN)
        for row in self._rows:
            window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, docks[row[0]], DOWN)
        for left, right in (pair for row in self._rows for pair in pairwise(row)):
            docks[left].show()
            window.splitDockWidget(docks[left], docks[right], ACROSS)
        if tasks:
            window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, docks["tasks"], ACROSS)
        shown, self._has_tasks = ["controls", *keys, *["tasks"] * tasks], tasks
        for key in shown:
            docks[key].show()
        for dock in taken_out:
            self._give_place(dock.objectName())
        docks["lesson"].setVisible(lesson)
        self._side_panel = "codes"

    @contextmanager
    def _rearranging(self) -> Iterator[None]:
        with self.panels.frames.holding_newcomers(self.panels.frames.is_crowded):
            yield
        self.paint_in_turns()

    def paint_in_turns(self) -> None:
        """After a change that has every panel painted anew."""
        made = (self.by_key[key] for key, panel in self.panels.made.items() if panel.in_front)
        self._curtains.draw_over(dock for dock in made if dock.isVisible())

    def _give_place(self, key: str) -> None:
        """Beside its usual neighbour, or else the first picture."""
        neighbours = filter(None, (PANELS[key].beside, *chain(*self._rows)))
        give_place(self.window, self.by_key[key], (self.by_key[each] for each in neighbours))

    def _show(self, key: str) -> None:
        self.panels[key]
        self._give_place(key)
        self.by_key[key].show()

    def show_side_panel(self, key: str) -> None:
        """The panel that suits the open network takes the place of the one that suited the last."""
        if key == self._side_panel and not (key and self.by_key[key].isHidden()):
            return
        self.leave_full_screen()
        if key:
            self._show(key)
        if self._side_panel not in ("", key):
            self.by_key[self._side_panel].hide()
        self._side_panel = key
        self.share_out_space()

    def show_centre(self, key: str, usual: str = "surface") -> None:
        """One of the panels that share the usual one's place. Closing that one is respected."""
        sharing = sharing_place_of(usual)
        others = [each for each in sharing if each != key and not self.by_key[each].isHidden()]
        if others or key != usual:
            self.bring_up(key, focus=False)
        for each in others:
            self.by_key[each].hide()

    def share_out_space(self) -> None:
        window, docks = self.window, self.by_key
        line, teaching = window.fontMetrics().height(), not docks["lesson"].isHidden()
        side = max(docks["controls"].minimumSizeHint().width(), 21 * line * teaching)
        if teaching:
            window.resizeDocks([docks["lesson"]], [side], ACROSS)
            heights = [window.height() * share // 100 for share in (50, 43)]
            window.resizeDocks([docks["lesson"], docks["controls"]], heights, DOWN)
        elif docks["controls"].isHidden():
            side = 0
        else:
            window.resizeDocks([docks["controls"]], [side], ACROSS)
        if self._has_tasks and not docks["tasks"].isHidden():
            tasks_width = min(24 * line, window.width() // 3)
            window.resizeDocks([docks["tasks"]], [tasks_width], ACROSS)
            side += tasks_width
        firsts = []
        for row in self._rows:
            keys = [self._side_panel if key == "codes" else key for key in row]
            centre = next((each for each in _CENTRES if not docks[each].isHidden()), "")
            keys = [centre if key == "surface" else key for key in keys]
            if docks["weights"].isHidden():
                keys = ["filters" if key == "weights" else key for key in keys]
            widths = {key: PANELS[key].width for key in keys if key and not docks[key].isHidden()}
            if "network" in widths and self.panels.session.documents.network.stack:
                widths["network"] *= 3  # Its layers stand side by side.
            sizes = [
                width * (window.width() - side) // sum(widths.values()) for width in widths.values()
            ]
            window.resizeDocks([docks[key] for key in widths], sizes, ACROSS)
            firsts += [docks[key] for key in widths][:1]
        if len(firsts) == 2:
            window.resizeDocks(firsts, [window.height() * share // 100 for share in (52, 42)], DOWN)

    def layout(self) -> str:
        """The arrangement as text. A lesson is left out, since it does not come along."""
        if self._has_tasks:  # An exercise names its own panels.
            return ""
        if self._before_full_screen or self._away or not self.by_key["lesson"].isHidden():
            return ""
        return base64.b64encode(self.window.saveState().data()).decode()

    def restore(self, layout: str) -> None:
        with suppress(ValueError):
            self.leave_full_screen()
            self.restore_state(QByteArray(base64.b64decode(layout)))
        shown = (key for key in _SIDE_PANELS if not self.by_key[key].isHidden())
        self._side_panel = next(shown, "")

    def restore_state(self, state: QByteArray, version: int = 0) -> bool:
        with self._rearranging():
            if not self.window.restoreState(state, version):
                return False
        strays = (dock for dock in self.by_key.values() if not is_mentioned(dock, state))
        for dock in take_out(self.window, strays):
            self._give_place(dock.objectName())
        return True

    def bring_up(self, key: str, focus: bool = True) -> None:
        self.leave_full_screen()
        is_new, panel = key not in self.panels.made, self.panels[key]
        self._show(key)
        if is_new:  # Making it has taken a turn's time.
            self._curtains.draw_over([self.by_key[key]])
        self.by_key[key].raise_()
        if PANELS[key].width >= _ROW_WIDTH:  # It takes the room of its neighbours.
            for direction, size in ((ACROSS, self.window.width()), (DOWN, self.window.height())):
                self.window.resizeDocks([self.by_key[key]], [size * 62 // 100], direction)
        if focus and panel.focusProxy():
            panel.setFocus(Qt.FocusReason.TabFocusReason)  # That selects a field's text.

    def pointed_at(self) -> str:
        """The panel under the mouse, or else the one with the focus."""
        focus = QApplication.focusWidget()
        hovered = (key for key, dock in self.by_key.items() if dock.underMouse())
        focused = (key for key, dock in self.by_key.items() if focus and dock.isAncestorOf(focus))
        return next(hovered, next(focused, "network"))

    @property
    def full_screen(self) -> bool:
        return self._before_full_screen is not None

    def fill_screen(self, key: str) -> None:
        self.leave_full_screen()
        self._give_place(key)
        self._before_full_screen = self.window.saveState(), self.window.windowState()
        for each, dock in self.by_key.items():
            dock.setVisible(each == key)
        self.by_key[key].setFloating(False)
        self.window.setWindowState(self.window.windowState() | Qt.WindowState.WindowFullScreen)

    def clear_away(self, make_room: Callable[[], None]) -> None:
        """Hide them all. Whatever needs one again calls `make_room`, which must bring them back."""
        self.leave_full_screen()
        self._away = self.window.saveState(), make_room
        for dock in self.by_key.values():
            dock.hide()

    def bring_back(self) -> None:
        if self._away:
            (layout, _), self._away = self._away, None
            with self._rearranging():
                self.window.restoreState(layout)

    def leave_full_screen(self) -> None:
        if self._away:
            self._away[1]()
        if self._before_full_screen:
            (layout, state), self._before_full_screen = self._before_full_screen, None
            self.window.setWindowState(state)
            with self._rearranging():
                self.window.restoreState(layout)
