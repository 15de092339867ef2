"""Words beside pictures."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from simulator.gui.panels.base import CENTRE, smaller

_SMALLEST = 0.75  # Of the font.


def draw_caption(
    painter: QPainter, place: QRectF, text: str, colour: str, align: Qt.AlignmentFlag = CENTRE
) -> None:
    """On one line. If it is too long it shrinks a little, and is then cut short."""
    painter.save()
    share = 0.95 * place.width() / max(1, painter.fontMetrics().horizontalAdvance(text))
    if share < 0.95:
        painter.setFont(smaller(painter.font(), max(_SMALLEST, share)))
    text = painter.fontMetrics().elidedText(
        text, Qt.TextElideMode.ElideRight, int(place.width()) + 1
    )
    painter.setPen(QColor(colour))
    painter.drawText(place, align, text)
    painter.restore()
