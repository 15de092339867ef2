"""Work that may take long, which the window must be able to wait for and to cancel.

A command works its outcome out by `wait_for`, from values that nothing changes, and only then
takes it into the session. In the terminal and in Python that is a plain call. The window makes the
call on another thread, and goes on painting. Cancel raises `Cancelled` in the command at once; the
work itself ends at its next `chance_to_stop`.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar, copy_context
from functools import partial
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from simulator.i18n import tr

P = ParamSpec("P")
T = TypeVar("T")

Waiter = Callable[[str, Callable[[], Any]], Any]  # It is given a sentence to show, and the work.


class Cancelled(BaseException):
    """The user has given up. It is no fault, so that nothing which handles faults catches it."""


class Operation:
    """What the thread that waits and the thread that works know of each other."""

    def __init__(self, give_way: Callable[[], None] = lambda: None) -> None:
        self.give_way = give_way  # It returns when the thread that waits has nothing urgent to do.
        self.share: float | None = None  # Of the work, what is done, if it tells.
        self.is_cancelled = False
        self._is_committed = False
        self._deciding = threading.Lock()

    def thread_for(self, work: Callable[[], object]) -> threading.Thread:
        """A daemon, so that quitting never waits for work that was abandoned."""

        def run() -> None:
            _operation.set(self)
            _waiter.set(None)
            work()

        return threading.Thread(target=copy_context().run, args=(run,), daemon=True)

    def cancel(self) -> bool:
        """False if it is too late, because a file has been replaced."""
        with self._deciding:
            self.is_cancelled = not self._is_committed
            return self.is_cancelled

    def commit(self) -> None:
        with self._deciding:
            if self.is_cancelled:
                raise Cancelled
            self._is_committed = True


_operation: ContextVar[Operation | None] = ContextVar("operation", default=None)
_waiter: ContextVar[Waiter | None] = ContextVar("waiter", default=None)


def wait_by(waiter: Waiter) -> None:
    """For the thread that calls this."""
    _waiter.set(waiter)


def wait_for(text: str, work: Callable[P, T], /, *values: P.args, **named: P.kwargs) -> T:
    """The work's outcome. `text` says what is going on, should it take long.

    The window paints meanwhile, so the session must not be in the middle of a change.
    """
    waiter, call = _waiter.get(), partial(work, *values, **named)
    outcome: T = waiter(text, call) if waiter else call()
    return outcome


def give_way() -> None:
    """For work that can pause but must not be broken off."""
    if operation := _operation.get():
        operation.give_way()


def chance_to_stop(share: float | None = None) -> None:
    """Call it often in long work, with the share that is done if that is known."""
    if operation := _operation.get():
        operation.give_way()
        if operation.is_cancelled:
            raise Cancelled
        if share is not None:
            operation.share = share


def stoppable(parts: Iterable[T]) -> Iterator[T]:
    """With a chance to stop after each."""
    for part in parts:
        yield part
        chance_to_stop()


def point_of_no_return() -> None:
    """Before work leaves a mark, such as a file. From here on it cannot be cancelled."""
    if operation := _operation.get():
        operation.commit()


def opening(*paths: Path) -> str:
    names = ", ".join(path.name for path in paths[:3]) + ", …" * (len(paths) > 3)
    return tr("Opening {name}…").format(name=names)


def saving(path: Path) -> str:
    return tr("Saving {name}…").format(name=path.name)
