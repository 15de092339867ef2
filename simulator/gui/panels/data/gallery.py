"""Every pattern as a picture, with the network's answer under it."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from simulator.analysis.metrics.classes import winner_name
from simulator.analysis.views.labels import answer_names, distinct_labels
from simulator.gui.panels.base import CENTRE, Canvas, Panel, smaller, tiled
from simulator.gui.panels.data.drawing_flips import flip_entry, flips_of, outline_flips
from simulator.gui.panels.pictures.images import draw_picture
from simulator.gui.widgets import theme
from simulator.gui.widgets.plots.legend import Entry, Mark
from simulator.i18n import tr
from simulator.model.wiring.grid import picture_of
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import unit_columns

_MOST_PICTURES = 60
_LONGEST_ANSWER = 5


class Gallery(Canvas):
    def __init__(self, panel: Panel, documents: Documents, view: View) -> None:
        super().__init__(panel, tr("Patterns"), partial(unit_columns, documents, view))
        self.documents, self.view = documents, view
        self.places: list[QRectF] = []

    def entries(self) -> dict[Entry, object]:
        """Those that may come, and whether each is drawn now."""
        colours, answers = theme.current(), self.view.answers
        patterns = answers.patterns
        count = min(len(patterns), _MOST_PICTURES) if patterns and answers.available else 0
        pages = map(answers.around, range(count))
        right = [page.right[at] for page, at in pages if page.right is not None]
        has_flips = bool(patterns and flips_of(patterns, self.documents.state).any())
        return {
            Mark(tr("read rightly"), colours.positive, "s"): any(right),
            Mark(tr("misread, with the network's answer"), colours.bad, "s"): not all(right),
            flip_entry(): has_flips,
        }

    def answer(self, row: int, names: tuple[str, ...]) -> tuple[str, bool]:
        """The caption, and whether it tells of a mistake."""
        evaluation, at = self.view.answers.around(row)
        name = winner_name(evaluation.outputs[at], names) if names else ""
        if evaluation.right is None:
            return name or evaluation.patterns.label(at)[:_LONGEST_ANSWER], False
        return (f"{name} ✓", False) if evaluation.right[at] else (f"{name} ✗", True)

    def draw(self, painter: QPainter) -> None:
        network, patterns, self.places = self.documents.network, self.view.answers.patterns, []
        if not (patterns and self.view.answers.available):
            self.draw_notice(painter, tr("The network cannot answer these patterns."))
            return
        colours, picture = theme.current(), picture_of(network, network.inputs)
        names = answer_names(network, self.documents.state.training_patterns)
        labels = distinct_labels(tuple(names), _LONGEST_ANSWER)
        painter.setFont(smaller(self.font(), 1.2))
        line, inputs = painter.fontMetrics().height(), patterns.inputs[:_MOST_PICTURES]
        shape = picture.columns + 1, picture.rows  # The further column parts the pictures.
        cards = tiled(QRectF(self.rect()), len(inputs), shape, line, theme.scaled(30))
        shares = picture.fill(inputs / (abs(inputs).max() or 1))
        flipped = flips_of(patterns, self.documents.state)
        for row, card in enumerate(cards):
            gap = card.width() / shape[0] / 2
            self.places.append(place := card.adjusted(gap, -line, -gap, -line))
            text, wrong = self.answer(row, labels)
            pixels = colours.sign_pixels(shares[row])
            if wrong:
                paper, bad = (
                    np.array(QColor(c).getRgb())[:3] for c in (colours.paper, colours.bad)
                )
                strength = abs(np.nan_to_num(shares[row]))[..., None]
                pixels = (paper + strength * (bad - paper)).astype(np.uint8)
            if patterns.picture and patterns.picture.channels > 1:
                draw_picture(painter, place, inputs[row], patterns.picture)
            else:
                painter.drawImage(place, theme.image(pixels))
                painter.setPen(QPen(QColor(colours.rule), theme.scaled(0.6)))
                painter.drawRect(place)
            outline_flips(painter, place, picture, flipped[row])
            painter.setPen(QColor(colours.bad if wrong else colours.ink))
            under = QRectF(place.left(), place.bottom(), place.width(), line)
            painter.drawText(under, CENTRE | Qt.TextFlag.TextDontClip, text.strip())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for row, place in enumerate(self.places):
            if place.contains(event.position()):
                self.view.show(row)
