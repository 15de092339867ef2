"""One moment: a bar or a histogram for each layer, from the inputs to the outputs."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from simulator.analysis.explain.layer_figures import Histogram, LayerMoment
from simulator.analysis.views.layer_scales import (
    SUBJECTS,
    Scale,
    Subject,
    activation_scale,
    values_of,
)
from simulator.analysis.views.ticks import tick_text
from simulator.gui.panels.base import CENTRE, LEFT, RIGHT, Canvas, Panel, smaller
from simulator.gui.widgets import theme
from simulator.i18n import decimal, tr
from simulator.workspace.projects.plot_data import Columns

_BAR_SHARE, _HISTOGRAM_SHARE = 0.66, 0.9  # Of a layer's room.
_WIDEST_BAR = 5  # Lines of text.


def layer_name(at: int, count: int) -> str:
    return tr("output") if at == count - 1 else tr("layer {number}").format(number=at + 1)


def layer_colour(at: int, count: int) -> QColor:
    """The hidden layers have an order, so their colours run evenly from the first to the last."""
    colours = theme.current()
    if at == count - 1:
        return QColor(colours.ink)
    ends = colours.series_colour(3), colours.series_colour(0)
    first, last = np.array([(each.red(), each.green(), each.blue()) for each in ends])
    share = at / (count - 2) if count > 2 else 1
    return QColor(*(round(part) for part in first + share * (last - first)))


def value_text(subject: Subject, value: float, digits: int = 1) -> str:
    if math.isnan(value):
        return "–"
    return (
        f"{decimal(value, '.0f')}%"
        if subject.is_share
        else tick_text(float(f"{value:.{digits - 1}e}"))
    )


class LayerBars(Canvas):
    def __init__(self, panel: Panel, columns: Callable[[], Columns]) -> None:
        super().__init__(panel, tr("Layers now"), columns)
        self.moment: LayerMoment | None = None
        self.subject, self.scale, self.notice = SUBJECTS["gradient"], Scale(0, 1), ""
        self._box = QRectF()

    def draw(self, painter: QPainter) -> None:
        if self.notice or not self.moment:
            self.draw_notice(painter, self.notice)
            return
        moment, shows_histograms = self.moment, self.subject.figure == "spread"
        scale = activation_scale(moment) if shows_histograms else self.scale
        self._draw_axes(painter, scale)
        count, values = len(moment.layers), values_of(self.subject, moment)
        for at, layer in enumerate(moment.layers):
            room, colour = self._room(at, count), layer_colour(at, count)
            if shows_histograms:
                self._draw_histogram(painter, room, scale, layer.histogram, colour)
            elif values[at] > 0:
                width = min(_BAR_SHARE * room.width(), _WIDEST_BAR * self._line)
                corner = QPointF(room.center().x() - width / 2, self._height(scale, values[at]))
                painter.fillRect(QRectF(corner, QPointF(corner.x() + width, room.bottom())), colour)
        if not shows_histograms:
            self._draw_values(painter, scale, values.tolist())
        self._draw_names(painter, count)

    @property
    def _line(self) -> float:
        return QFontMetricsF(self.font()).height()

    def _room(self, at: int, count: int) -> QRectF:
        box = self._box
        width = box.width() / count
        return QRectF(box.left() + at * width, box.top(), width, box.height())

    def _height(self, scale: Scale, value: float) -> float:
        return self._box.bottom() - scale.share_of(value) * self._box.height()

    def _draw_axes(self, painter: QPainter, scale: Scale) -> None:
        line, colours, small = self._line, theme.current(), smaller(self.font())
        marks = scale.ticks(min(7, max(3, (self.height() / line - 4) / 1.7)))
        widths = map(QFontMetricsF(small).horizontalAdvance, ["0.001", *map(tick_text, marks)])
        left = max(widths) + 0.5 * line
        self._box = box = QRectF(self.rect()).adjusted(left, 2.2 * line, -0.3 * line, -2.1 * line)
        painter.setPen(QColor(colours.faint))
        area = QRectF(left, 0.1 * line, self.width() - left, line)
        elide = QFontMetricsF(self.font()).elidedText
        title = elide(tr(self.subject.now), Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, LEFT | Qt.TextFlag.TextDontClip, title)
        painter.setFont(small)
        for mark in marks:
            height = self._height(scale, mark)
            painter.setPen(QPen(QColor(colours.chrome), theme.scaled(0.8)))
            painter.drawLine(QLineF(box.left(), height, box.right(), height))
            painter.setPen(QColor(colours.faint))
            area = QRectF(0, height - line / 2, left - 0.4 * line, line)
            painter.drawText(area, RIGHT, tick_text(mark))
        painter.setPen(QPen(QColor(colours.rule), theme.scaled(0.8)))
        painter.drawLine(QLineF(box.bottomLeft(), box.bottomRight()))

    def _draw_histogram(
        self, painter: QPainter, room: QRectF, scale: Scale, histogram: Histogram, colour: QColor
    ) -> None:
        """It stands upright, and is widest where most activations lie."""
        widest = min(_HISTOGRAM_SHARE * room.width(), 2 * _WIDEST_BAR * self._line)
        widths = widest * histogram.shares / histogram.shares.max()
        heights = (round(self._height(scale, edge)) for edge in histogram.edges)
        for width, (bottom, top) in zip(widths, pairwise(heights), strict=True):
            thickness = max(bottom - top, round(theme.scaled(2)))
            bar = QRectF(room.center().x() - width / 2, bottom - thickness, width, thickness)
            painter.fillRect(bar, colour)

    def _draw_values(self, painter: QPainter, scale: Scale, values: list[float]) -> None:
        """All or none, so that they do not flicker while training."""
        widest = "100%" if self.subject.is_share else "8·10⁻⁸⁸"
        if (
            QFontMetricsF(painter.font()).horizontalAdvance(widest)
            > self._room(0, len(values)).width()
        ):
            return
        painter.setPen(QColor(theme.current().ink))
        for at, value in enumerate(values):
            area = self._room(at, len(values))
            area.setTop(self._height(scale, np.nan_to_num(value)) - self._line)
            area.setHeight(self._line)
            painter.drawText(
                area, CENTRE | Qt.TextFlag.TextDontClip, value_text(self.subject, value)
            )

    def _draw_names(self, painter: QPainter, count: int) -> None:
        box, line, letters = self._box, self._line, QFontMetricsF(painter.font())
        painter.setPen(QColor(theme.current().ink))
        width = letters.horizontalAdvance(name := tr("output"))
        start = min(self._room(count - 1, count).center().x() - width / 2, self.width() - width - 1)
        flags = CENTRE | Qt.TextFlag.TextDontClip
        painter.drawText(QRectF(start, box.bottom(), width, 1.1 * line), flags, name)
        needed = letters.horizontalAdvance(f"{count} ")
        for at in range(0, count - 1, math.ceil(needed * count / max(box.width(), 1))):
            if (middle := self._room(at, count).center().x()) + needed / 2 < start:
                area = QRectF(middle - needed / 2, box.bottom(), needed, 1.1 * line)
                painter.drawText(area, flags, str(at + 1))
        if count > 1:
            painter.setPen(QColor(theme.current().faint))
            area = QRectF(0, box.bottom() + line, self.width(), line)
            painter.drawText(area, flags, tr("layer, from the inputs on"))

    def hint(self, point: QPointF) -> str:
        if self.notice or not (self.moment and self._box.contains(point)):
            return ""
        count = len(self.moment.layers)
        at = min(int((point.x() - self._box.left()) / self._box.width() * count), count - 1)
        lines = [layer_name(at, count)]
        for subject in SUBJECTS.values():
            value = values_of(subject, self.moment)[at]
            text = value_text(subject, value, digits=3)
            if subject.figure == "spread":
                text = f"{decimal(self.moment.layers[at].mean, 'z.2g')} ± {text}"
            lines += [] if math.isnan(value) else [f"{tr(subject.name)}: {text}"]
        return "\n".join(lines)
