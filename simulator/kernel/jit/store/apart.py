"""Compiling in another process, which leaves the code in the `folder`.

Numba never gives back the memory that it has compiled in: over a course's lessons, as much as all
the rest of the window takes. It also keeps Python's other threads waiting.
"""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from simulator.kernel.jit.store import compiler

_IDLE_SECONDS = 10.0  # A rule needs several pieces in a row, and a start costs a second.
_NICENESS = 5
_SIZE = 8  # Bytes, of the length that goes before a job.


class _Helper:
    def __init__(self) -> None:
        self._child: Any = None
        self._lock = threading.Lock()
        self._idling = threading.Timer(0, self.end)

    def do(self, job: Callable[[], object]) -> None:
        import cloudpickle  # Formulas are often lambdas, which `pickle` refuses.

        from simulator.child_process import start_child

        order = cloudpickle.dumps(job)
        with self._lock:
            self._idling.cancel()
            if not self._child or self._child.poll() is not None:
                self._child = start_child(serve)
            child = self._child
            child.stdin.write(len(order).to_bytes(_SIZE) + order)
            child.stdin.flush()
            child.stdout.read(1)
            self._idling = threading.Timer(_IDLE_SECONDS, self._end_if_idle)
            self._idling.daemon = True
            self._idling.start()

    def _end_if_idle(self) -> None:
        with self._lock:
            if threading.current_thread() is self._idling:
                self.end()

    def end(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError):
                child.stdin.close()
            child.wait()
            child.stdout.close()


_helper: _Helper | None = None


@contextmanager
def compiling_apart() -> Iterator[None]:
    """For a program that runs long. It holds for all threads."""
    global _helper
    _helper = helper = _Helper()
    try:
        yield
    finally:
        _helper = None
        helper.end()


def hand_over(job: Callable[[], object]) -> None:
    """The job may have been done on return. If its code is not there, the caller compiles it."""
    if (helper := _helper) and compiler.keeps_code():
        with suppress(Exception):  # Pickling can raise anything.
            helper.do(job)


def serve() -> None:
    """The helper's life. It ends once its orders do, even in the middle of a job."""
    import pickle

    import psutil

    from simulator.child_process import pipes_to_parent

    orders, answers = pipes_to_parent()
    with suppress(psutil.Error):  # The window goes first.
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", _NICENESS))

    def do(order: bytes) -> None:
        with suppress(Exception):  # The caller will meet the same fault, and can tell of it.
            pickle.loads(order)()
        answers.write(b".")
        answers.flush()

    while size := int.from_bytes(orders.read(_SIZE)):
        threading.Thread(target=do, args=(orders.read(size),)).start()
    os._exit(0)
