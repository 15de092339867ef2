"""Doing jobs in other processes, so that one which hangs, swells or crashes costs only itself.

The process pools of Python and loky cannot end one job and keep the others.
"""

import os
import pickle
import queue
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any, NamedTuple

import psutil

from simulator.analysis.experiments.running import core_count
from simulator.child_process import pipes_to_parent, start_child
from simulator.errors import UserError
from simulator.i18n import language, set_language, tr

_MOST_WORKERS = 8
_POLL_SECONDS = 0.05
_START_SECONDS = 300.0

# It is sent to each worker, and returns the function that does a job there.
Preparation = Callable[[], Callable[[Any], Iterator[Any]]]


class Limits(NamedTuple):
    seconds: float = 30.0  # Of the processor's time, or of standing still, between two results.
    memory: int = 2_000_000_000


class MoreTime(NamedTuple):
    """A job yields this before a step that the file in hand cannot make long."""

    seconds: float


class Outcome(NamedTuple):
    job: int
    result: Any  # The last that it yielded, or None.
    failure: str  # Why it went no further, if it did not end by itself.


class _Note(Enum):
    STARTED = auto()
    READY = auto()
    RESULT = auto()
    DONE = auto()
    GONE = auto()


def outcomes(
    prepare: Preparation, jobs: Sequence[Any], limits: Limits
) -> Generator[Outcome | None, None, None]:
    """As they come, with None in between. Closing it ends the workers."""
    waiting, workers = list(enumerate(jobs))[::-1], list[_Worker]()
    affordable = max(1, psutil.virtual_memory().total // (2 * limits.memory))
    most = min(core_count(), affordable, _MOST_WORKERS)
    news: queue.SimpleQueue[tuple[_Worker, _Note, Any]] = queue.SimpleQueue()
    try:
        while busy := len(waiting) + sum(each.job is not None for each in workers):
            while len(workers) < min(most, busy):
                workers.append(_Worker(prepare, limits, news))
            ended = []
            with suppress(queue.Empty):
                worker, note, content = news.get(timeout=_POLL_SECONDS)
                ended.append(worker.take(note, content))
            ended += [each.check() for each in workers]
            workers = [each for each in workers if each.is_alive]
            for worker in workers:
                if waiting and worker.is_ready and worker.job is None:
                    worker.give(*waiting.pop())
            yield from filter(None, ended)
            yield None
    finally:
        for worker in workers:
            worker.end()


class _Worker:
    def __init__(self, prepare: Preparation, limits: Limits, news: Any) -> None:
        self._limits, self._result = limits, None
        self.job: int | None = None
        self.is_ready, self.is_alive = False, True
        try:
            self._child = start_child(serve)
        except OSError as error:
            raise _failure_to_start(error) from error
        self._process: psutil.Process | None = None  # On Windows, the child may be a launcher.
        self._allow(_START_SECONDS)
        threading.Thread(target=self._listen, args=(news,), daemon=True).start()
        self._send((language(), os.getpid()))
        self._send(prepare)

    def _send(self, content: object) -> None:
        assert self._child.stdin
        with suppress(OSError):  # The listener reports that it has gone.
            self._child.stdin.write(pickle.dumps(content))
            self._child.stdin.flush()

    def _listen(self, news: Any) -> None:
        assert self._child.stdout
        with suppress(Exception), self._child.stdout:  # A message that is cut off raises anything.
            while True:
                news.put((self, *pickle.load(self._child.stdout)))
        news.put((self, _Note.GONE, None))

    def give(self, number: int, job: object) -> None:
        self.job, self._result = number, None
        self._allow(self._limits.seconds)
        self._send(job)

    def _usage(self) -> tuple[float, int]:
        with suppress(psutil.Error):
            if self._process:
                return sum(self._process.cpu_times()[:2]), self._process.memory_info().rss
        return 0.0, 0

    def _allow(self, seconds: float) -> None:
        self._allowed, self._still, self._checked = seconds, 0.0, time.monotonic()
        self._began = self._used = self._usage()[0]

    def take(self, note: _Note, content: Any) -> Outcome | None:
        if not self.is_alive:
            return None
        if note is _Note.STARTED:
            with suppress(psutil.Error):
                self._process = psutil.Process(content)
        elif note is _Note.READY:
            self.is_ready = True
        elif isinstance(content, MoreTime):
            self._allow(content.seconds)
        elif note is _Note.RESULT:
            self._result = content
            self._allow(self._limits.seconds)
        else:
            # What one file left behind must not count against the next.
            if note is _Note.GONE or self._usage()[1] > self._limits.memory / 2:
                self.end()
            return self._finish(tr("the program stopped") if note is _Note.GONE else content)
        return None

    def check(self) -> Outcome | None:
        """End it if it is past a limit."""
        if not self.is_alive or (self.is_ready and self.job is None):
            return None
        (used, memory), now = self._usage(), time.monotonic()
        waited = min(1.0, now - self._checked)  # The computer may have been asleep.
        self._still = self._still + waited if used == self._used else 0.0
        self._used, self._checked = used, now
        if memory > self._limits.memory:
            failure = tr("it takes more than the limit of {size} MB of memory")
            failure = failure.format(size=self._limits.memory // 10**6)
        elif max(used - self._began, self._still) > self._allowed:
            failure = tr("it takes longer than the limit of {seconds:g} seconds")
            failure = failure.format(seconds=self._allowed)
        else:
            return None
        self.end()
        return self._finish(failure)

    def _finish(self, failure: str) -> Outcome | None:
        if not self.is_ready:  # No file is to blame for this.
            raise _failure_to_start(failure)
        job, self.job = self.job, None
        return None if job is None else Outcome(job, self._result, failure)

    def end(self) -> None:
        self.is_alive = False
        with suppress(psutil.Error):
            if self._process:
                self._process.kill()
        self._child.kill()
        self._child.wait()
        assert self._child.stdin
        with suppress(OSError):
            self._child.stdin.close()


def _failure_to_start(reason: object) -> UserError:
    return UserError(tr("Marking could not start: {reason}.").format(reason=reason))


def serve() -> None:
    """The life of a worker."""
    orders, answers = pipes_to_parent()

    def send(note: _Note, content: object = None) -> None:
        answers.write(pickle.dumps((note, content)))
        answers.flush()

    code, parent = pickle.load(orders)
    set_language(code)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    send(_Note.STARTED, os.getpid())
    try:
        do = pickle.load(orders)()
    except Exception as error:
        send(_Note.DONE, _in_words(error))
        return
    send(_Note.READY)
    while True:
        job, failure = pickle.load(orders), ""
        try:
            for result in do(job):
                send(_Note.RESULT, result)
        except Exception as error:  # Whatever a file brings about costs only its own row.
            failure = _in_words(error)
        send(_Note.DONE, failure)


def _in_words(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return tr("there is not enough memory")
    return str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"[:300]


def _end_with(parent: int) -> None:
    """If that is killed, nobody else would stop a job that hangs."""
    with suppress(psutil.Error):
        psutil.Process(parent).wait()
    os._exit(1)
