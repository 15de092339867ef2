"""Going between the workbench and the stage, which show the same documents."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QMainWindow

from simulator.gui.shell.workbench.docks import Docks
from simulator.gui.widgets.common import action
from simulator.i18n import tr
from simulator.properties import cached_property

if TYPE_CHECKING:
    from simulator.gui.stage.stage import Stage


class Staging(QObject):
    switched = Signal()

    def __init__(self, window: QMainWindow, docks: Docks, make: Callable[[], "Stage"]) -> None:
        super().__init__(window)
        self.window, self.docks, self._make = window, docks, make
        self.is_on = False
        self.switch = action(
            window, tr("&Stage"), self.toggle, "F3", tr("The stage, or the workbench")
        )
        self.switch.setCheckable(True)
        self._before_full_screen: Qt.WindowState | None = None

    @cached_property
    def stage(self) -> "Stage":
        (stage := self._make()).setParent(self.window)
        stage.hide()
        return stage

    def toggle(self) -> None:
        (self.leave if self.is_on else self.enter)()

    def enter(self) -> None:
        if not self.is_on:
            self.docks.clear_away(self.leave)
            self.is_on = True
            self.window.setCentralWidget(self.stage)
            self._show(True)
            self.stage.setFocus()

    def leave(self) -> None:
        if self.is_on:
            if self.full_screen:
                self.toggle_full_screen()
            self.is_on = False
            self.window.takeCentralWidget()
            self.stage.setParent(self.window)
            self.docks.bring_back()
            self._show(False)

    def _show(self, on: bool) -> None:
        self.stage.setVisible(on)
        self.window.statusBar().setVisible(not on)
        self.switch.setChecked(on)
        self.switched.emit()

    @property
    def full_screen(self) -> bool:
        return self._before_full_screen is not None

    def toggle_full_screen(self) -> None:
        window, before = self.window, self._before_full_screen
        self._before_full_screen = window.windowState() if before is None else None
        # A hidden menu bar would take its commands' keys with it.
        window.menuBar().setMaximumHeight(0 if before is None else window.maximumHeight())
        if before is None:
            window.menuBar().installEventFilter(self)
        else:
            window.menuBar().removeEventFilter(self)
        window.setWindowState(
            window.windowState() | Qt.WindowState.WindowFullScreen if before is None else before
        )
        self.switched.emit()

    def eventFilter(self, menu_bar: QObject, event: QEvent) -> bool:
        """After a tap on Alt the unseen menu bar would swallow Esc, Space and the arrows."""
        if event.type() == QEvent.Type.FocusIn:
            QTimer.singleShot(0, self.stage, self.stage.setFocus)
        return False
