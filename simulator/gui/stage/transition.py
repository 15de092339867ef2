"""Between two steps, pictures glide to their new places and fade into what they now show."""

from collections.abc import Mapping

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from simulator.gui.widgets import motion, theme

MILLISECONDS = 400

Stills = dict[str, tuple[QRectF, QPixmap]]


class Transition(QWidget):
    """It covers the real widgets with stills of them while it lasts."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # What it covers is not painted.
        self._coming: Mapping[str, QWidget] = {}
        self._next_turn = QTimer(self, singleShot=True, interval=1)
        self._next_turn.timeout.connect(self._set_off)
        self._before: Stills = {}
        self._after: Stills = {}
        self.animation = QVariantAnimation(self, duration=MILLISECONDS)
        self.animation.setStartValue(0.0)
        self.animation.setEndValue(1.0)
        self.animation.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.animation.valueChanged.connect(lambda _: self.update())
        self.animation.finished.connect(self.hide)
        self.hide()

    def start_from(self, widgets: Mapping[str, QWidget]) -> None:
        self.end()
        self._before = _stills(widgets) if motion.is_welcome() else {}

    def move_to(self, widgets: Mapping[str, QWidget], room: QWidget) -> None:
        """Their stills are taken in the next turn, as setting them up has used this one."""
        if self._before:
            self._coming, self._after = widgets, {}
            self.animation.setCurrentTime(0)
            self.setGeometry(room.rect())
            self.show()
            self.raise_()
            self._next_turn.start()

    def _set_off(self) -> None:
        self._after = _stills(self._coming)
        self.animation.start()

    def end(self) -> None:
        self._next_turn.stop()
        self.animation.stop()
        self._before = {}
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        share = self.animation.currentValue()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().paper))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for key in {**self._before, **self._after}:
                old, new = self._before.get(key), self._after.get(key)
                ends = [each[0] for each in (old, new) if each]
                place = _between(ends[0], ends[-1], share)
                # One that stays is never see-through, so that it does not flicker.
                for still, opacity in ((old, 1 if new else 1 - share), (new, share)):
                    if still:
                        painter.setOpacity(opacity)
                        painter.drawPixmap(place, still[1], QRectF(still[1].rect()))


def _stills(widgets: Mapping[str, QWidget]) -> Stills:
    return {key: (QRectF(each.geometry()), each.grab()) for key, each in widgets.items()}


def _between(first: QRectF, last: QRectF, share: float) -> QRectF:
    def along(one: QPointF, other: QPointF) -> QPointF:
        return one + (other - one) * share

    return QRectF(
        along(first.topLeft(), last.topLeft()), along(first.bottomRight(), last.bottomRight())
    )
