"""A pattern's inputs, drawn as the picture that they are."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from simulator.gui.widgets import theme
from simulator.model.arrays import Floats
from simulator.model.picture_shape import PictureShape, in_grey


def fitted(place: QRectF, shape: PictureShape) -> QRectF:
    """As large as fits, in the middle, with square pixels."""
    pixel = min(place.width() / shape.columns, place.height() / shape.rows)
    area = QRectF(0, 0, pixel * shape.columns, pixel * shape.rows)
    area.moveCenter(place.center())
    return area


def draw_picture(painter: QPainter, place: QRectF, values: Floats, shape: PictureShape) -> QRectF:
    """In its own colours, whatever the theme. Returns the area that it covers."""
    channels = shape.unflatten(np.nan_to_num(values).clip(0, 1))
    if shape.channels != 3:
        channels = np.repeat(in_grey(channels)[None], 3, axis=0)
    area = fitted(place, shape)
    painter.save()
    # Large pixels are shown as they are, but skipping some of them would break thin lines.
    painter.setRenderHint(
        QPainter.RenderHint.SmoothPixmapTransform, area.width() < 2 * shape.columns
    )
    painter.drawImage(
        area, theme.image((np.moveaxis(channels, 0, -1) * 255 + 0.5).astype(np.uint8))
    )
    painter.setPen(theme.translucent(theme.current().rule, 0.7))
    painter.drawRect(area)
    painter.restore()
    return area
