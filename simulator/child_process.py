"""Another Python that runs a function of this program, and talks to it through pipes."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

_THREAD_COUNTS = "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"


def start_child(serve: Callable[[], None]) -> subprocess.Popen[bytes]:
    """It finds what this process finds, but nothing in the current folder.

    The helpers of Python's and loky's process pools do, and it may be full of students' files.
    """
    folders = os.pathsep.join([*filter(None, sys.path), str(Path(__file__).parents[1])])
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {serve.__module__} as m; m.{serve.__name__}()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | dict.fromkeys(_THREAD_COUNTS, "1") | {"PYTHONPATH": folders},
        start_new_session=True,  # Ctrl+C is for this process to handle.
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def pipes_to_parent() -> tuple[BinaryIO, BinaryIO]:
    """For the child: its orders, and its answers."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Nothing that is printed may get among them.
    return sys.stdin.buffer, answers
