"""Flat buttons and sliders whose sizes follow their font, so that they grow with the stage."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QFont,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy, QToolButton, QWidget

from simulator.gui.widgets import theme

NOTCHES = 200


class Button(QToolButton):
    def __init__(self, command: QAction | None = None, *, strong: bool = False) -> None:
        super().__init__()
        self.strong = strong  # The one to press next.
        self.words: Callable[[], str] = self.text
        self.widest: tuple[str, ...] = ()  # Other texts that it may get, so that it never jumps.
        if command:
            self.setDefaultAction(command)
            self.words = command.text
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def _font(self) -> QFont:
        font = self.font()
        font.setBold(self.strong)
        return font

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(self._font())
        width = max(map(metrics.horizontalAdvance, (self.words(), *self.widest)))
        return QSize(width + round(1.2 * metrics.height()), round(1.9 * metrics.height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme.current(), self.fontMetrics().height()
        filled = self.isEnabled() and (self.strong or self.isChecked())
        fill = QColor(colours.positive if filled else colours.paper)
        ink = colours.paper if filled else colours.ink if self.isEnabled() else colours.rule
        edge = colours.ink if self.hasFocus() else colours.positive if filled else colours.rule
        if self.isEnabled() and (self.isDown() or self.underMouse()):
            fill = fill.darker(120 if self.isDown() else 107)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(edge), line / (9 if self.hasFocus() else 18)))
            painter.setBrush(fill)
            inset = line / 16
            area = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
            painter.drawRoundedRect(area, line / 3, line / 3)
            painter.setPen(QColor(ink))
            painter.setFont(self._font())
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.words())


class Track(QAbstractSlider):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setRange(0, NOTCHES)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(10, 2) * self.fontMetrics().height()

    def minimumSizeHint(self) -> QSize:
        return QSize(4, 2) * self.fontMetrics().height()

    @property
    def _radius(self) -> float:
        return 0.5 * self.fontMetrics().height()

    @property
    def _ends(self) -> tuple[float, float]:
        return 1.2 * self._radius, self.width() - 1.2 * self._radius

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        left, right = self._ends
        self.setValue(round((event.position().x() - left) / (right - left) * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, (left, right), y = theme.current(), self._ends, self.height() / 2
        knob = QPointF(left + (right - left) * self.value() / (self.maximum() or 1), y)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, end in ((colours.rule, QPointF(right, y)), (colours.positive, knob)):
                painter.setPen(QPen(QColor(colour), self._radius / 1.8, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QPointF(left, y), end)
            ring = colours.ink if self.hasFocus() else colours.positive
            painter.setPen(QPen(QColor(ring), self._radius / 3.5))
            painter.setBrush(QColor(colours.paper))
            painter.drawEllipse(knob, self._radius, self._radius)
