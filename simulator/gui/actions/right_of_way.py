"""Letting the window go first.

Threads take turns at Python, so beside three others a slow event would take several times as long.
"""

import math
import threading
import time

from PySide6.QtCore import QObject, QTimer

_CALL_MILLISECONDS = 10
PATIENCE_SECONDS, _GLANCE_SECONDS, _LONGEST_SECONDS = 0.025, 0.02, 0.6


class RightOfWay(QObject):
    """A timer shows that the window keeps up with its events. While it is late, work waits."""

    def __init__(self, parent: QObject, patience: float = PATIENCE_SECONDS) -> None:
        super().__init__(parent)
        self._patience, self._late_from = patience, math.inf
        self._has_called = threading.Event()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._call)

    def claim(self) -> None:
        """The window's thread is in the middle of an event, so it counts as late already."""
        self._late_from = time.monotonic()
        self._timer.start(0)

    def waive(self) -> None:
        self._timer.stop()
        self._late_from = math.inf
        self._has_called.set()

    def _call(self) -> None:
        self._late_from = time.monotonic() + self._patience
        self._has_called.set()
        self._timer.start(_CALL_MILLISECONDS)

    def give(self) -> None:
        """For the thread that works. A window that uses no processor may be waiting for it."""
        while 0 <= time.monotonic() - self._late_from < _LONGEST_SECONDS:
            self._has_called.clear()
            used = time.process_time()
            has_called = self._has_called.wait(_GLANCE_SECONDS)
            if not has_called and time.process_time() - used < _GLANCE_SECONDS / 4:
                self._late_from = math.inf
