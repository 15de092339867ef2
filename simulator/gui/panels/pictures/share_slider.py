"""A slider in whole per cent, between its name and its value."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from simulator.gui.widgets.common import label, row, silently
from simulator.i18n import decimal


class ShareSlider(QWidget):
    def __init__(self, name: str, largest: float, change: Callable[[float], object]) -> None:
        super().__init__()
        self.track, self.figure = QSlider(Qt.Orientation.Horizontal), label()
        self.track.setAccessibleName(name)
        self.track.setMaximum(round(100 * largest))
        self.track.setPageStep(5)
        self.track.valueChanged.connect(lambda notch: change(notch / 100))
        self.setLayout(row(label(name), self.track, self.figure))

    def show_share(self, share: float) -> None:
        with silently(self.track):
            self.track.setValue(round(100 * share))
        self.figure.setText(decimal(share, ".0%"))
        self.figure.setMinimumWidth(self.fontMetrics().horizontalAdvance(decimal(1, ".0%")))
