"""A tile's colours and its rounded outline."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QTransform, qRgb

from simulator.gui.widgets import theme
from simulator.model.arrays import Floats

ROUNDING = 0.09  # Of a tile's side.
STRENGTH, UNUSED_STRENGTH = 0.85, 0.3


def tile_image(shares: Floats, strength: float = STRENGTH) -> QImage:
    """By way of a colour table, and in the format that Qt scales fastest."""
    (rows, columns), steps = shares.shape, (127.5 + 127 * shares).astype(np.uint8).tobytes()
    image = QImage(steps, columns, rows, columns, QImage.Format.Format_Indexed8)
    image.setColorTable(_colour_table(theme.current(), strength))
    return image.convertToFormat(QImage.Format.Format_RGB32)


@cache
def _colour_table(colours: theme.Theme, strength: float) -> list[int]:
    shades = colours.sign_pixels(np.linspace(-strength, strength, 255))
    return [qRgb(*each) for each in shades.tolist()]


def draw_rounded(painter: QPainter, place: QRectF, picture: QImage, radius: float) -> None:
    brush = QBrush(picture)
    scale = place.width() / picture.width()
    # A brush repeats, so its edge is kept just outside, where it cannot bleed in.
    scale, corner = scale * (1 + 1 / picture.width()), place.topLeft() - QPointF(scale, scale) / 2
    brush.setTransform(QTransform(scale, 0, 0, scale, corner.x(), corner.y()))
    painter.setBrush(brush)
    painter.drawRoundedRect(place, radius, radius)


def draw_frame(painter: QPainter, place: QRectF, is_used: bool) -> None:
    """Laid over a square, it rounds the corners, which is far quicker than clipping."""
    colours, radius = theme.current(), ROUNDING * place.width()
    outline, corners = QPainterPath(), QPainterPath()
    outline.addRoundedRect(place, radius, radius)
    corners.addRect(place)
    corners.addPath(outline)
    painter.fillPath(corners, QColor(colours.paper))
    style = Qt.PenStyle.SolidLine if is_used else Qt.PenStyle.DashLine
    painter.strokePath(outline, QPen(QColor(colours.rule), theme.scaled(0.9), style))
