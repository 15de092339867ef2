"""How the window waits for long work: it goes on painting, and takes no command but Cancel.

Quick work is simply waited for. After that, keys and clicks are kept for later. Only work that
outlasts this too gets a dialog, so none flickers.
"""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from typing import ClassVar, Self, TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QProgressBar, QProgressDialog, QWidget

from simulator.gui.actions.right_of_way import RightOfWay
from simulator.gui.widgets.common import label
from simulator.i18n import tr
from simulator.long_work import Cancelled, Operation

T = TypeVar("T")

_BLOCKING_SECONDS, _UNNOTICED_SECONDS = 0.015, 0.4
_GLANCE_MILLISECONDS = 10
_NOTCHES = 1000
_NO_INPUT = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents


class ProgressSheet:
    """All that is waited for within its `with` shares one dialog."""

    current: ClassVar["ProgressSheet | None"] = None

    def __init__(self, parent: QWidget, text: str, way_out: str = "") -> None:
        self.share: float | None = None  # For work in many parts. Otherwise the work may tell.
        self._parent, self._text, self._way_out = parent, text, way_out
        self._dialog: QProgressDialog | None = None
        self._bar: QProgressBar | None = None
        self._began = self._painted = time.monotonic()
        self._leaving = ExitStack()

    def __enter__(self) -> Self:
        self._leaving.callback(setattr, ProgressSheet, "current", ProgressSheet.current)
        ProgressSheet.current = self
        return self

    def __exit__(self, *_: object) -> None:
        self._leaving.close()

    def is_cancelled(self) -> bool:
        return bool(self._dialog and self._dialog.isHidden())

    def wait(self, work: Callable[[], T]) -> T:
        if self.is_cancelled():
            raise Cancelled
        right_of_way = RightOfWay(self._parent)
        operation = Operation(right_of_way.give)
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

        (thread := operation.thread_for(run)).start()
        thread.join(max(0.0, self._painted + _BLOCKING_SECONDS - time.monotonic()))
        self._show_share(operation)
        right_of_way.claim()
        try:
            while not outcome.done():
                self.paint_for_a_moment(operation)
                if self.is_cancelled() and operation.cancel():
                    raise Cancelled
        finally:
            right_of_way.waive()
            right_of_way.deleteLater()
        return outcome.result()

    def _show_share(self, operation: Operation) -> None:
        share = operation.share if self.share is None else self.share
        if self._bar and share is not None:
            self._bar.setMaximum(_NOTCHES)
            self._bar.setValue(round(_NOTCHES * share))

    def paint_for_a_moment(self, operation: Operation) -> None:
        if not self._dialog and time.monotonic() > self._began + _UNNOTICED_SECONDS:
            self.show()
        self._show_share(operation)
        loop, takes_input = QEventLoop(), self._dialog and self._dialog.isVisible()
        QTimer.singleShot(_GLANCE_MILLISECONDS, loop, loop.quit)
        if loop.exec(QEventLoop.ProcessEventsFlag.AllEvents if takes_input else _NO_INPUT):
            time.sleep(_GLANCE_MILLISECONDS / 1000)  # Qt is quitting, but a save must be finished.
        self._painted = time.monotonic()

    def show(self) -> None:
        """Call it only for work that is known to be long."""
        self._dialog = dialog = QProgressDialog(self._parent)
        dialog.setWindowTitle("SNNS Lab")
        dialog.setLabel(label(self._text, wrap=True))
        self._bar = QProgressBar(maximum=0)
        self._bar.setAccessibleName(self._text)
        dialog.setBar(self._bar)
        dialog.setCancelButtonText(self._way_out or tr("Cancel"))
        dialog.setMinimumWidth(24 * dialog.fontMetrics().height())
        dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
        dialog.reset()  # Or it would come up by itself later.
        self._leaving.callback(self._hide, dialog, QApplication.activeWindow())
        dialog.show()

    def _hide(self, dialog: QProgressDialog, active_before: QWidget | None) -> None:
        had_the_keys = dialog.isActiveWindow() or self.is_cancelled()
        dialog.hide()
        dialog.deleteLater()
        if had_the_keys and active_before:
            active_before.activateWindow()
            QCoreApplication.processEvents(_NO_INPUT)


def is_waiting() -> bool:
    """Then timers must leave the session alone, as a command is under way."""
    return ProgressSheet.current is not None


def wait_in_the_window(text: str, work: Callable[[], T]) -> T:
    """The window's `Waiter`. A stage that is only photographed has nothing to keep alive."""
    if ProgressSheet.current:
        return ProgressSheet.current.wait(work)
    if not (parent := _window_in_front()):
        return work()
    with ProgressSheet(parent, text) as sheet:
        return sheet.wait(work)


def pause_to_paint(window: QWidget) -> None:
    """Between two long steps of a command, which must be the window's own."""
    with ProgressSheet(window, "") as sheet:
        sheet.paint_for_a_moment(Operation())


def _window_in_front() -> QWidget | None:
    windows = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    shown = (each for each in windows if each.isVisible())
    return QApplication.activeModalWidget() or QApplication.activeWindow() or next(shown, None)
