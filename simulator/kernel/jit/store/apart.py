"""Compiling in another process, which leaves the code in the `folder`.

Numba never gives back the memory that it has compiled in: over a course's lessons, as much as all
the rest of the window takes. It also keeps Python's other threads waiting.
"""

import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from simulator.kernel.jit.store import compiler
from simulator.long_work import Cancelled

_IDLE_SECONDS = 10.0  # A rule needs several pieces in a row, and a start costs a second.
_LONGEST_SECONDS = 120.0  # For a job. The longest take 20 s.
_NICENESS = 5


class _Helper:
    def __init__(self) -> None:
        self._child: Any = None
        self._one_job, self._changing = threading.Lock(), threading.RLock()
        self._deadline = threading.Timer(0, self._end_if_due)
        self._is_closed = False

    def do(self, job: Callable[[], object]) -> None:
        import cloudpickle  # Formulas are often lambdas, which `pickle` refuses.

        order = pickle.dumps(cloudpickle.dumps(job))  # So that even a bad one is read to its end.
        with self._one_job:
            child = self._at_work()
            with suppress(OSError, ValueError):  # It has been ended.
                child.stdin.write(order)
                child.stdin.flush()
                if not child.stdout.read(1):
                    child.wait()  # Its pipe closes before it counts as gone.
            self._end_after(_IDLE_SECONDS)

    def _at_work(self) -> Any:
        from simulator.child_process import start_child

        with self._changing:
            self._end_after(_LONGEST_SECONDS)
            if not self._child or self._child.poll() is not None:
                self._end()
                self._child = start_child(serve)
            return self._child

    def _end_after(self, seconds: float) -> None:
        with self._changing:
            if self._is_closed:  # Or the caller would compile, while the program is ending.
                raise Cancelled
            self._deadline.cancel()
            self._deadline = threading.Timer(seconds, self._end_if_due)
            self._deadline.daemon = True
            self._deadline.start()

    def _end_if_due(self) -> None:
        with self._changing:
            if threading.current_thread() is self._deadline:
                self._end()

    def _end(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:  # Leaving it closes the pipes.
                child.kill()

    def close(self) -> None:
        with self._changing:
            self._is_closed = True
            self._end()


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
        helper.close()


def hand_over(job: Callable[[], object]) -> None:
    """The job may have been done on return. If its code is not there, the caller compiles it."""
    if (helper := _helper) and compiler.keeps_code():
        with suppress(Exception):  # Pickling can raise anything.
            helper.do(job)


def serve() -> None:
    """The helper's life, which ends with its orders.

    No other thread may wait for those. On Windows, loading NumPy would then wait behind it.
    """
    import psutil

    from simulator.child_process import pipes_to_parent

    orders, answers = pipes_to_parent()
    with suppress(psutil.Error):  # The window goes first.
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", _NICENESS))
    while True:
        order = pickle.load(orders)
        with suppress(Exception):  # The caller will meet the same fault, and can tell of it.
            pickle.loads(order)()
        answers.write(b".")
        answers.flush()
