"""Pictures of widgets, at any sharpness."""

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from simulator.gui.widgets.theme import Pixels


def blank_image(size: QSize, sharpness: float, like: QWidget) -> QImage:
    """Painting on it is in the pixels of the screen, each of which becomes `sharpness` of its."""
    image = QImage(size * sharpness, QImage.Format.Format_RGB32)
    image.fill(like.palette().base().color())
    image.setDevicePixelRatio(sharpness)
    dots_per_metre = round(like.logicalDpiX() / 0.0254)
    image.setDotsPerMeterX(dots_per_metre)
    image.setDotsPerMeterY(dots_per_metre)
    return image


def still_of(widget: QWidget, sharpness: float = 1) -> QImage:
    image = blank_image(widget.size(), sharpness, widget)
    QWidget.render(widget, image)  # A plot has another method of that name.
    image.setDevicePixelRatio(1)
    return image


def pixels_of(image: QImage) -> Pixels:
    plain = image.convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = np.frombuffer(plain.constBits(), np.uint8).reshape(plain.height(), plain.width(), 4)
    return pixels[..., :3].copy()
