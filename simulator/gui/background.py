"""Slow work on another thread, with results handed back on the window's own."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

Job = Callable[[], Iterable[Any]]


class Background(QObject):
    """Runs one job at a time. A job yields results, or None just to offer a chance to stop."""

    result = Signal(object)
    idle = Signal()
    failed = Signal()
    _produced = Signal(object, object)
    _ended = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: Job | None = None
        self._thread: threading.Thread | None = None
        self._running: Job | None = None
        self._produced.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._next, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def start(self, job: Job) -> None:
        """Abandon the present job for this one."""
        self._wanted = job
        if not self.busy:
            self._running = job
            # A daemon, so that closing the window never waits for it.
            self._thread = threading.Thread(target=self._work, args=(job,), daemon=True)
            self._thread.start()

    def cancel(self) -> None:
        self._wanted = None

    def finish(self, seconds: float) -> None:
        """Cancel, and give the thread this long to notice."""
        self.cancel()
        if self._thread:
            self._thread.join(seconds)

    def _work(self, job: Job) -> None:
        failure = None
        try:
            for value in job():
                if job is not self._wanted:
                    break
                if value is not None:
                    self._produced.emit(job, value)
        except Exception as error:
            failure = error
        with suppress(RuntimeError):  # The window has gone.
            self._ended.emit(failure)

    def _deliver(self, job: Job, value: object) -> None:
        if job is self._wanted:
            self.result.emit(value)

    def _next(self, failure: Exception | None) -> None:
        finished, self._running = self._running, None
        if self._wanted and self._wanted is not finished:
            self.start(self._wanted)
        elif not failure:
            self.idle.emit()
        if failure:
            self.failed.emit()
            raise failure
