"""An ART net's templates, the presented pattern's search among them, and the vigilance."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QCheckBox, QSlider

from simulator.gui.panels.base import CENTRE, Panel, smaller, tiled
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import column, label, row, silently
from simulator.gui.widgets.spots import SpotCanvas
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.grid import Picture
from simulator.workspace.interactive.categories import (
    Categories,
    survey_categories,
    vigilance_notches,
)
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.settings import Settings
from simulator.workspace.parts.training import Training
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns

_MOST_TEMPLATES, _MOST_LISTED, _MOST_BARS = 200, 12, 24


class Templates(SpotCanvas):
    def __init__(self, panel: "ArtPanel", view: View, selection: Selection) -> None:
        super().__init__(panel, tr("Category templates"), panel.columns)
        self.view, self.selection = view, selection
        self.owner = panel
        self.places: dict[int, QRectF] = {}

    def draw(self, painter: QPainter) -> None:
        found, self.places = self.owner.found, {}
        if not found:
            self.draw_notice(painter, tr("This needs an ART net, and patterns that fit it."))
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setFont(smaller(self.font()))
        colours, line = theme.current(), painter.fontMetrics().height()
        picture = found.picture
        shape = (picture.columns, picture.rows) if picture.rows > 1 else (4, 3)
        area = QRectF(self.rect()).adjusted(6, 2, -6, -2)
        side = min(area.width() / 5, 5 * line)
        (own,) = tiled(QRectF(area.x(), area.y(), side, area.height()), 1, shape, line, 30)
        self._values(painter, own, found.given, picture)
        self._above(painter, own, found.patterns.label(found.row)[:10])

        numbers = found.numbers[:_MOST_TEMPLATES]
        caption = 2 * line * (len(numbers) <= 40)
        places = tiled(area.adjusted(side + 14, 0, 0, 0), max(1, len(numbers)), shape, caption, 36)
        matches = {trial.category: trial.match for trial in found.search.trials}
        for number, place, template in zip(numbers, places, found.templates, strict=False):
            place = self.places[number] = place.translated(0, -caption / 2)
            self._values(painter, place, template, picture)
            if caption:
                count = len(found.members_of(number))
                self._above(painter, place, f"{number + 1}" + f" ({count})" * bool(count))
            if number in matches:
                wins = number == found.search.winner
                style = Qt.PenStyle.SolidLine if wins else Qt.PenStyle.DotLine
                colour = QColor(colours.good if wins else colours.bad)
                painter.setPen(QPen(colour, theme.scaled(2), style))
                painter.drawRect(place.adjusted(-2, -2, 2, 2))
                mark = ("✓" if wins else "✗") + f"{matches[number]:.3g}" * (
                    place.width() > 2 * line
                )
                below = QRectF(place.x(), place.bottom() + 2, place.width(), line)
                painter.drawText(below, CENTRE | Qt.TextFlag.TextDontClip, mark * bool(caption))

    def _above(self, painter: QPainter, place: QRectF, text: str) -> None:
        line = painter.fontMetrics().height()
        painter.setPen(QColor(theme.current().ink))
        box = QRectF(place.x(), place.y() - line - 2, place.width(), line)
        painter.drawText(box, CENTRE | Qt.TextFlag.TextDontClip, text)

    def _values(self, painter: QPainter, place: QRectF, values: Floats, picture: Picture) -> None:
        """A picture if the inputs form one, and otherwise a bar for each input."""
        colours, values = theme.current(), values / (abs(values).max() or 1)
        if picture.rows > 1 or len(values) > _MOST_BARS:
            painter.drawImage(place, theme.image(colours.sign_pixels(picture.fill(values))))
        else:
            width = place.width() / len(values)
            for at, value in enumerate(values.clip(0, 1).tolist()):
                height = value * place.height()
                bar = QRectF(place.x() + at * width + 1, place.bottom() - height, width - 1, height)
                painter.fillRect(bar, QColor(colours.positive))
        painter.setPen(QColor(colours.rule))
        painter.drawRect(place)

    def _category_at(self, point: QPointF) -> int | None:
        return next((at for at, place in self.places.items() if place.contains(point)), None)

    def hint(self, point: QPointF) -> str:
        at, found = self._category_at(point), self.owner.found
        if at is None or not found:
            return ""
        own = found.members_of(at).tolist()
        listed = ", ".join(map(found.patterns.label, own[:_MOST_LISTED])) + "…" * (
            len(own) > _MOST_LISTED
        )
        text = tr("Category {number}, score {score:.3g}: {names}")
        return text.format(number=at + 1, score=found.search.scores[at], names=listed or "–")

    def spots(self) -> list[QRectF]:
        return list(self.places.values())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, found = self._category_at(event.position()), self.owner.found
        if found and at in found.numbers and found.patterns is self.view.answers.patterns:
            if len(own := found.members_of(at)):  # Each further click presents its next pattern.
                self.view.show(int(np.append(own[own > self.view.pattern], own)[0]))
            self.selection.select((int(found.units[found.numbers.index(at)]),))


class ArtPanel(Panel):
    def __init__(
        self,
        documents: Documents,
        runs: Runs,
        view: View,
        selection: Selection,
        settings: Settings,
        training: Training,
    ) -> None:
        super().__init__()
        self.documents, self.runs, self.view = documents, runs, view
        self.settings, self.training = settings, training
        self.found: Categories | None = None
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(5)
        self.slider.setAccessibleName(tr("Vigilance ρ"))
        self.slider.valueChanged.connect(self._slide)
        self.value = label()
        self.again = QCheckBox(tr("Learn again"))
        self.again.setChecked(True)
        self.again.setToolTip(tr("Each move of the slider empties the categories, and trains."))
        self.canvas, self.caption = Templates(self, view, selection), label(wrap=True)
        options = row(self.value, self.slider, self.again)
        self.setLayout(column(options, self.canvas, self.caption, margin=2))

    def restyle(self) -> None:
        metrics = self.fontMetrics()
        self.caption.setFixedHeight(2 * metrics.lineSpacing() + 2)
        self.value.setMinimumWidth(metrics.horizontalAdvance(tr("Vigilance ρ") + " 0.99999 "))

    def _slide(self, notch: int) -> None:
        named = {"vigilance": float(vigilance_notches(self.documents)[notch])}
        if self.again.isChecked():
            self.training.learn_afresh(named)
        else:
            self.settings.set_parameters(named)

    def refresh(self) -> None:
        self.found = survey_categories(self.runs, self.view)
        layout = self.view.answers.layout
        for widget in (self.slider, self.again, self.value):
            widget.setVisible(bool(self.found))
            widget.setEnabled(bool(self.runs.current))
        if self.found and layout:
            notches, vigilance = vigilance_notches(self.documents), layout.settings["vigilance"]
            self.value.setText(f"{tr('Vigilance ρ')} {vigilance:g}")
            with silently(self.slider):
                self.slider.setRange(0, len(notches) - 1)
                self.slider.setValue(int(abs(notches - vigilance).argmin()))
        self.caption.setText(self.found.story() if self.found else "")
        self.canvas.redraw()

    def columns(self) -> Columns:
        if not (found := self.found):
            return {}
        table = {"category": np.array(found.numbers) + 1.0}
        return table | {f"input {at}": each for at, each in enumerate(found.templates.T, 1)}
