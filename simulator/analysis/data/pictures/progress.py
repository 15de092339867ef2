"""Telling how far the reading of pictures has come, to a front end that is many calls away."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[float], object]  # It is told the share that is done, and 1 at the end.

_listener: ContextVar[Listener] = ContextVar("listener", default=float)


def tell_progress(share: float) -> None:
    _listener.get()(share)


@contextmanager
def progress_told_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
