"""Whether things may move just to be followed more easily."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

_holds = 0


@contextmanager
def held() -> Iterator[None]:
    """While pictures are taken, which must not depend on the clock."""
    global _holds
    _holds += 1
    try:
        yield
    finally:
        _holds -= 1


def is_welcome() -> bool:
    """Qt can tell the system's wish for reduced motion only from version 6.12 on."""
    if _holds:
        return False
    if not hasattr(Qt, "MotionPreference"):
        return True
    hints = QGuiApplication.styleHints()  # Named, or PySide drops what it owns too soon.
    return hints.accessibility().motionPreference() != Qt.MotionPreference.ReducedMotion
