"""Keeping unused memory from piling up, and its collection from holding the window up."""

import ctypes
import gc
import sys
import time

_OLDEST = 2
_NOTICEABLE_SECONDS = 0.015
_M_ARENA_MAX = -8  # From glibc's malloc.h.


def share_one_heap() -> None:
    """Call it before any thread starts.

    Linux gives each its own, and what one has freed is of no use to the others. As long work goes
    to ever new threads, the window would grow by a third in twenty minutes.
    """
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_ARENA_MAX, 1)


def keep_collections_short() -> None:
    """A full collection visits every object, and a library such as Numba brings very many.

    So what has survived a slow one is left out of later ones. It is still freed once unused,
    unless it is in a cycle.
    """
    began = 0.0

    def watch(phase: str, facts: dict[str, int]) -> None:
        nonlocal began
        if phase == "start":
            began = time.thread_time()
        elif facts["generation"] == _OLDEST and time.thread_time() - began > _NOTICEABLE_SECONDS:
            gc.freeze()

    gc.freeze()
    gc.callbacks.append(watch)
