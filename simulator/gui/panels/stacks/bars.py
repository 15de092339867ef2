"""The outputs, as a bar for each class."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from simulator.analysis.views.labels import distinct_labels
from simulator.analysis.views.stacks.answer import Answer
from simulator.analysis.views.stacks.feature_maps import full_colour
from simulator.analysis.views.stacks.wording import figure
from simulator.gui.panels.base import LEFT, RIGHT
from simulator.gui.panels.stacks.painting import SMALLEST_TYPE, share_to_fit, write
from simulator.gui.widgets import theme

_LONGEST_NAME = 16


class Bars:
    """Each class keeps its place. Of too many, the strongest are shown, and the right one."""

    def __init__(self, answer: Answer, area: QRectF, line: float) -> None:
        self.answer, strength = answer, np.nan_to_num(answer.values)
        if answer.right is not None:
            strength[answer.right] = np.inf
        count = max(1, min(len(strength), int(area.height() / (0.72 * line))))
        pitch = min(area.height() / count, 2.1 * line)
        top = area.center().y() - pitch * (count - 0.14) / 2
        shown = np.sort(np.argsort(-strength, kind="stable")[:count]).tolist()
        self.places = {
            chosen: QRectF(area.left(), top + at * pitch, area.width(), 0.86 * pitch)
            for at, chosen in enumerate(shown)
        }
        self.bounds = self.places[shown[0]].united(self.places[shown[-1]])

    def class_at(self, point: QPointF) -> int | None:
        return next((at for at, place in self.places.items() if place.contains(point)), None)

    def draw(self, painter: QPainter, chosen: int | None) -> None:
        answer, colours, font = self.answer, theme.current(), painter.font()
        size, inset = next(iter(self.places.values())).size(), theme.scaled(4)
        room, height = size.width() - 2 * inset, 1.1 * size.height()
        font.setBold(True)
        names = distinct_labels(answer.names, _LONGEST_NAME)
        share = min(1.1, share_to_fit(font, (f"{names[at]}  0.00" for at in self.places), room))
        has_values = share >= 1.15 * SMALLEST_TYPE
        if not has_values:
            letters = room / (SMALLEST_TYPE * QFontMetricsF(font).averageCharWidth())
            names = distinct_labels(answer.names, max(3, min(_LONGEST_NAME, int(letters))))
            share = min(1, share_to_fit(font, (names[at] for at in self.places), room))
        share = min(share, height / QFontMetricsF(font).height())
        full = max(1.0, full_colour(answer.values))
        for at, place in self.places.items():
            value, wins = answer.values[at], at == answer.winner
            is_wrong = wins and answer.right not in (None, at)
            colour = (
                colours.bad if is_wrong else colours.negative if value < 0 else colours.positive
            )
            length = min(1.0, abs(np.nan_to_num(value)) / full)
            radius = min(theme.scaled(3), place.height() / 4)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.chrome))
            painter.drawRoundedRect(place, radius, radius)
            painter.setBrush(theme.translucent(colour, 0.5 if wins else 0.35))
            bar = place.adjusted(0, 0, (length - 1) * place.width(), 0)
            painter.drawRoundedRect(bar, radius, radius)
            if at in (chosen, answer.right):
                edge = colours.highlight if at == chosen else colours.good
                painter.setPen(QPen(QColor(edge), theme.scaled(1.8)))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(place, radius, radius)
            inside = place.adjusted(inset, 0, -inset, 0)
            write(painter, inside, names[at], share=share, bold=wins, align=LEFT)
            if has_values:
                text = figure(value, "z.2f" if abs(value) < 10 else ".2g")
                ink = colours.ink if abs(value) >= 0.005 else colours.faint
                write(painter, inside, text, ink, share=share, bold=wins, align=RIGHT)
