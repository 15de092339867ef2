"""Five classifiers side by side: their regions, test errors and training times."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter

from simulator.analysis.experiments.classifiers import CONTENDERS, Contest, Outcome, hidden_count
from simulator.analysis.metrics.classes import class_threshold, classes_of
from simulator.analysis.metrics.scores import brief
from simulator.analysis.views.regions import InputPlane, input_plane, varying_inputs
from simulator.errors import UserError
from simulator.gui.actions.background import Background
from simulator.gui.panels.base import CENTRE, Canvas, Panel, smaller, tiled
from simulator.gui.widgets import theme
from simulator.gui.widgets.class_points import SYMBOLS
from simulator.gui.widgets.common import column, label
from simulator.i18n import tr
from simulator.model.arrays import Indices
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns
from simulator.workspace.state import SetRole

_SIDE, _MOST_POINTS = 90, 400


class Regions(Canvas):
    def __init__(self, panel: "ClassifiersPanel", view: View) -> None:
        super().__init__(panel, tr("Classifiers compared"), panel.columns)
        self.view = view
        self.owner = panel

    def draw(self, painter: QPainter) -> None:
        if self.owner.problem or not self.owner.results:
            self.draw_notice(painter, self.owner.problem or tr("Training…"))
            return
        line, bold = self.fontMetrics().height(), QFont(self.font())
        bold.setBold(True)
        area = QRectF(self.rect()).adjusted(4, 2, -4, -2)
        places = tiled(area, len(CONTENDERS), (1, 1), 4 * line + 4, 600)
        for place, (outcome, regions) in zip(places, self.owner.results, strict=False):
            if self.owner.plane:
                self._regions(painter, place, regions, self.owner.plane)
            time = f"{brief(round(1000 * outcome.seconds, 1))} ms"
            if epochs := outcome.contender.epochs:
                time += " · " + tr("{count} epochs").format(count=epochs)
            learnt = tr("training error {share:.1%}").format(share=outcome.training_error)
            tested = tr("test error {share:.1%}").format(share=outcome.test_error)
            painter.setPen(QColor(theme.current().ink))
            for at, text in enumerate((tr(outcome.contender.title), learnt, tested, time)):
                painter.setFont(self.font() if at else bold)
                box = QRectF(
                    place.x() - 3, place.y() - (4 - at) * line - 2, place.width() + 6, line
                )
                excess = painter.fontMetrics().horizontalAdvance(text) / box.width()
                painter.setFont(smaller(painter.font(), min(1, 0.97 / excess)))
                painter.drawText(box, CENTRE, text)

    def _regions(
        self, painter: QPainter, place: QRectF, regions: Indices, plane: InputPlane
    ) -> None:
        colours, patterns = theme.current(), self.view.answers.patterns
        pixels = colours.class_pixels(regions[::-1], np.full(regions.shape, 0.3))
        painter.drawImage(place, theme.image(pixels))
        painter.setPen(QColor(colours.rule))
        painter.drawRect(place)
        threshold = class_threshold(patterns) if patterns else None
        if not patterns or threshold is None or patterns.input_count != len(plane.rest):
            return
        rows = slice(None, None, 1 + len(patterns) // _MOST_POINTS)
        low, high = np.transpose([plane.x_span, plane.y_span])
        shares = (patterns.inputs[rows][:, plane.inputs] - low) / (high - low)
        small, glyphs = QFont(self.font()), list(SYMBOLS.values())
        small.setPixelSize(max(6, int(place.width() / 30)))
        painter.setFont(small)
        for (x, y), at in zip(shares, classes_of(patterns.targets[rows], threshold), strict=True):
            point = QPointF(place.x() + x * place.width(), place.bottom() - y * place.height())
            if place.contains(point):
                painter.setPen(colours.class_colour(at))
                box = QRectF(point.x() - 10, point.y() - 10, 20, 20)
                painter.drawText(box, CENTRE, glyphs[at % len(glyphs)])


class ClassifiersPanel(Panel):
    def __init__(self, documents: Documents, view: View) -> None:
        super().__init__()
        self.documents, self.view = documents, view
        self.results: list[tuple[Outcome, Indices]] = []
        self.plane: InputPlane | None = None
        self.problem = ""
        self._asked: object = None
        self.worker = Background(self)
        self.worker.result.connect(self._receive)
        self.canvas, self.caption = Regions(self, view), label(wrap=True, faint=True)
        self.setLayout(column(self.canvas, self.caption, margin=2))

    def refresh(self) -> None:
        state = self.documents.state
        test, patterns = state.presented(state.with_role(SetRole.TEST)), state.training_patterns
        asked = patterns, test, state.training.seed, self.view.plane_inputs
        if asked != self._asked:
            self._asked, self.results, self.problem = asked, [], ""
            self.worker.cancel()
            self.caption.clear()
            try:
                if not patterns:
                    raise UserError(tr("This needs patterns with classes as targets."))
                contest = Contest(patterns, test, state.training.seed)
                plane = None
                if patterns.input_count > 1:
                    plane = input_plane(
                        patterns, self.view.plane_inputs or varying_inputs(patterns)
                    )
                self._start(contest, plane)
            except UserError as error:
                self.problem = str(error)
        self.canvas.redraw()

    def _start(self, contest: Contest, plane: InputPlane | None) -> None:
        def job() -> Iterator[tuple[Outcome, Indices] | None]:
            grid = plane.grid(_SIDE) if plane else contest.test[0][:1].repeat(_SIDE**2, axis=0)
            for each in contest.outcomes():
                yield each and (each, each.classify(grid).reshape(_SIDE, _SIDE))

        self.plane = plane
        self.worker.start(job)
        text = tr(
            "Trained on {training} patterns and tested on {test} others. "
            "Each network has {hidden} hidden units; the open one takes no part."
        )
        classes, others = contest.training[1], contest.test[1]
        notes = [text.format(training=len(classes), test=len(others), hidden=hidden_count(classes))]
        notes += [tr("The other inputs are held at their means.")] * (contest.test[0].shape[1] > 2)
        self.caption.setText(" ".join(notes))

    def _receive(self, result: tuple[Outcome, Indices]) -> None:
        self.results.append(result)
        self.canvas.redraw()

    def columns(self) -> Columns:
        if not (self.plane and self.results):
            return {}
        x, y = self.plane.grid(_SIDE)[:, self.plane.inputs].T
        classes = {tr(each.contender.title): at.ravel() + 1 for each, at in self.results}
        return {name: values.astype(float) for name, values in ({"x": x, "y": y} | classes).items()}
