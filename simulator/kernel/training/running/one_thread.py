"""Holding BLAS to one thread. Its rounding depends on how many share a product."""

import threading
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from simulator.properties import cached_property

_SHARED_FROM = 9000  # OpenBLAS gives a second thread a part of 9,216, at the least.


class _OneThread:
    """The limit is the whole process's, so it is lifted only when the last run has left."""

    def __init__(self) -> None:
        self._lock, self._users = threading.Lock(), 0
        self._limit: Any = None

    @cached_property
    def _libraries(self) -> Any:
        from threadpoolctl import ThreadpoolController  # It is slow to import.

        return ThreadpoolController()  # It looks through all that are loaded, which takes a while.

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._limit = self._libraries.limit(limits=1, user_api="blas")
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.restore_original_limits()


ONE_THREAD = _OneThread()


def one_thread_for(multiplications: int) -> AbstractContextManager[None]:
    """Tiny work is spared the asking, since BLAS never shares it out."""
    return ONE_THREAD if multiplications >= _SHARED_FROM else nullcontext()
