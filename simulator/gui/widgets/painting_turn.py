"""Giving a window's painting a turn of its own."""

from typing import ClassVar
from weakref import WeakSet

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid


class PaintingTurn(QObject):
    """Qt paints straight after a command, so keys and timers would wait for both.

    Each plot that has changed would also have the window painted by itself. Now they share a turn.
    Even `repaint` waits for it.
    """

    _due: ClassVar[WeakSet["PaintingTurn"]] = WeakSet()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._timer = QTimer(self, singleShot=True, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._paint)
        window.installEventFilter(self)

    @classmethod
    def take_all(cls) -> None:
        """Before a picture is asked what lies where, since it learns that as it paints."""
        for turn in filter(isValid, list(cls._due)):
            turn._paint()

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        if self not in self._due:
            self._due.add(self)
            self._timer.start()
        return True

    def _paint(self) -> None:
        self._due.discard(self)
        self._timer.stop()
        if window := self.parent():
            window.event(QEvent(QEvent.Type.UpdateRequest))  # This passes no filter.
