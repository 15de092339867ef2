"""A tile's colours and its rounded outline."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPixmap, QTransform

from simulator.gui.widgets import theme
from simulator.model.arrays import Floats

ROUNDING = 0.09  # Of a tile's side.
STRENGTH, UNUSED_STRENGTH = 0.85, 0.3


def tile_image(shares: Floats, strength: float = STRENGTH) -> QImage:
    return theme.image(theme.current().sign_pixels(strength * shares))


def draw_rounded(painter: QPainter, place: QRectF, picture: QImage, radius: float) -> None:
    brush = QBrush(picture)
    scale = place.width() / picture.width()
    # A brush repeats, so its edge is kept just outside, where it cannot bleed in.
    scale, corner = scale * (1 + 1 / picture.width()), place.topLeft() - QPointF(scale, scale) / 2
    brush.setTransform(QTransform(scale, 0, 0, scale, corner.x(), corner.y()))
    painter.setBrush(brush)
    painter.drawRoundedRect(place, radius, radius)


def rounding_frame(side: float, ratio: float) -> QPixmap:
    """Laid over a square, it rounds the corners, which is far quicker than clipping."""
    colours, frame = theme.current(), QPixmap(math.ceil(side * ratio), math.ceil(side * ratio))
    frame.setDevicePixelRatio(ratio)
    frame.fill(Qt.GlobalColor.transparent)
    width, corners = theme.scaled(0.9), QPainterPath()
    inside = QRectF(width / 2, width / 2, side - width, side - width)
    corners.addRect(-side, -side, 3 * side, 3 * side)
    corners.addRoundedRect(inside, ROUNDING * side, ROUNDING * side)
    with QPainter(frame) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(corners, QColor(colours.paper))
        painter.strokePath(corners, QPen(QColor(colours.rule), width))
    return frame
