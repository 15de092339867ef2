"""The paragraphs of lessons and exercises."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QLabel

from simulator.gui.widgets.prose import Prose


def paragraph(*, faint: bool = False, bold: bool = False) -> Prose:
    made = Prose(faint=faint)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    if bold:
        font = QFont()  # Only the weight is set, so the size follows the window's.
        font.setBold(True)
        made.setFont(font)
    return made


def show(words: Prose, text: str) -> None:
    words.show_text(text)
    words.setVisible(bool(text))


def tint(words: QLabel, colour: str) -> None:
    palette = words.palette()
    if palette.color(QPalette.ColorRole.WindowText) != QColor(colour):
        palette.setColor(QPalette.ColorRole.WindowText, QColor(colour))
        words.setPalette(palette)
