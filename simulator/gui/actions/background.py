"""Slow work on another thread, with results handed back on the window's own."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal, SignalInstance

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
        self._finished = False
        self._sending = threading.Lock()
        self._produced.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._next, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def start(self, job: Job) -> None:
        """Abandon the present job for this one."""
        if self._finished:
            return
        self._wanted = job
        if not self.busy:
            self._running = job
            # A daemon, so that closing the window never waits for it.
            self._thread = threading.Thread(target=self._work, args=(job,), daemon=True)
            self._thread.start()

    def cancel(self) -> None:
        self._wanted = None

    def finish(self, seconds: float) -> None:
        """Cancel for good, and give the thread this long to notice.

        It may outlive the window, and a signal from an object that is being deleted would crash.
        """
        with self._sending:
            self._finished = True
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
                    self._send(lambda: self._produced, job, value)
        except Exception as error:
            failure = error
        self._send(lambda: self._ended, failure)

    def _send(self, signal: Callable[[], SignalInstance], *values: object) -> None:
        """Even looking a signal up touches the Qt object, so that too waits for the lock."""
        with self._sending, suppress(RuntimeError):  # Its owner has gone.
            if not self._finished:
                signal().emit(*values)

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
