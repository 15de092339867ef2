"""Waiting for work on another thread, with a way out."""

from collections.abc import Iterator
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from simulator.errors import UserError
from simulator.gui.actions.background import Background

T = TypeVar("T")
_UNNOTICED_MILLISECONDS = 300


def wait_for(parent: QWidget, text: str, way_out: str, work: Iterator[T]) -> list[T] | None:
    """All that the work yields, or None if the user gives up."""
    found: list[T] = []
    ends: list[UserError | None] = []

    def job() -> Iterator[None]:
        try:
            for each in work:
                found.append(each)
                yield None
            ends.append(None)
        except UserError as error:
            ends.append(error)

    dialog, loop = QProgressDialog(text, way_out, 0, 0, parent), QEventLoop()
    dialog.setWindowTitle("SNNS Lab")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    worker = Background(dialog)
    for signal in (worker.idle, worker.failed, dialog.canceled):
        signal.connect(loop.quit)
    worker.start(job)
    grace = QTimer(dialog, singleShot=True)
    grace.timeout.connect(loop.quit)
    grace.start(_UNNOTICED_MILLISECONDS)
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    grace.stop()
    if worker.busy:
        dialog.show()
        loop.exec()
    worker.finish(seconds=0)
    dialog.reset()
    dialog.deleteLater()
    if ends and ends[0]:
        raise ends[0]
    return found if ends else None
