"""Whether things may move just to be followed more easily."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication


def is_welcome() -> bool:
    """Qt can tell the system's wish for reduced motion only from version 6.12 on."""
    if not hasattr(Qt, "MotionPreference"):
        return True
    hints = QGuiApplication.styleHints()  # Named, or PySide drops what it owns too soon.
    return hints.accessibility().motionPreference() != Qt.MotionPreference.ReducedMotion
