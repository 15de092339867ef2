"""Collecting garbage on the window's thread, between two events.

Left to itself, Python collects on whichever thread happens to make an object, and in the middle
of Qt's own work. Freeing what remains of a closed plot or dialog can then crash the program.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QTimer

_MILLISECONDS = 250
_NEW_OBJECTS, _NEW_PER_FULL = 5000, 50_000
_since_full = 0


def collect_if_due() -> None:
    """A full collection goes by the number of objects too, so that it never meets very many."""
    global _since_full
    if (new := gc.get_count()[0]) > _NEW_OBJECTS:
        is_full = _since_full + new > _NEW_PER_FULL
        _since_full = 0 if is_full else _since_full + new
        gc.collect(2 if is_full else 1)


@contextmanager
def collecting_between_events() -> Iterator[None]:
    was_automatic = gc.isenabled()
    gc.disable()
    timer = QTimer()
    timer.timeout.connect(collect_if_due)
    timer.start(_MILLISECONDS)
    try:
        yield
    finally:
        timer.stop()
        if was_automatic:
            gc.enable()
