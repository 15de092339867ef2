"""Slow work on another thread, with results handed back on the window's own."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal, SignalInstance

from simulator.gui.actions.right_of_way import PATIENCE_SECONDS, RightOfWay
from simulator.long_work import Cancelled, Operation

Job = Callable[[], Iterable[Any]]
_CROWDING = 3


class Background(QObject):
    """Runs one job at a time. A job yields results, or None just to offer a chance to stop."""

    result = Signal(object)
    idle = Signal()
    failed = Signal()
    dropped = Signal()
    _produced = Signal(object, object)
    _ended = Signal(object)
    _patience = PATIENCE_SECONDS

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: Job | None = None
        self._thread: threading.Thread | None = None
        self._running: Job | None = None
        self._operation = Operation()
        self._right_of_way = RightOfWay(self, self._patience)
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
            self._running, self._operation = job, Operation(self._right_of_way.give)
            self._right_of_way.claim()
            self._thread = self._operation.thread_for(lambda: self._work(job))
            self._thread.start()

    def hurry(self, seconds: float) -> None:
        """Let the job have the processor for so long, and hand its results on if it ends by then.

        Quick work is thus done on return. On a crowded machine that takes longer by the clock.
        """
        enough, latest = time.process_time() + seconds, time.monotonic() + _CROWDING * seconds
        while self.busy and self._thread:
            self._right_of_way.waive()
            self._thread.join(max(0.0, min(enough - time.process_time(), seconds / 4)))
            if not self._thread.is_alive():
                ended = self._thread
                QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)
                if self._thread is ended:
                    return
            elif time.process_time() >= enough or time.monotonic() >= latest:
                self._right_of_way.claim()
                return

    def cancel(self) -> bool:
        """False if the job has just replaced a file."""
        self._wanted = None
        return self._operation.cancel() or not self.busy

    def drop(self) -> None:
        """Cancel work that nobody can see. Its owner hears, so as to ask again later."""
        if self.busy:
            self.cancel()
            self.dropped.emit()

    def finish(self, seconds: float) -> None:
        """Cancel for good, and give the thread this long to notice.

        It may outlive the window, and a signal from an object that is being deleted would crash.
        """
        with self._sending:
            self._finished = True
        self.cancel()
        self._right_of_way.waive()
        if self._thread:
            self._thread.join(seconds)

    def _work(self, job: Job) -> None:
        failure = None
        try:
            self._right_of_way.give()
            for value in job():
                if job is not self._wanted:
                    break
                if value is not None:
                    self._send(lambda: self._produced, job, value)
                self._right_of_way.give()
        except Cancelled:
            pass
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
        self._right_of_way.waive()
        if self._wanted and (self._wanted is not finished or self._operation.is_cancelled):
            self.start(self._wanted)
        elif not failure:
            self.idle.emit()
        if failure:
            self.failed.emit()
            raise failure


class SteadyBackground(Background):
    """For training, which would otherwise stand still during every frame that is drawn."""

    _patience = 0.055  # Longer than a frame takes.
