"""The classifiers' picture: each one's regions, with its errors as bars under them."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from simulator.analysis.experiments.classifiers import CONTENDERS, Outcome
from simulator.analysis.metrics.scores import brief
from simulator.analysis.views.plane.field import Field
from simulator.analysis.views.plane.regions import InputPlane
from simulator.gui.panels.base import CENTRE, Canvas, Panel, smaller
from simulator.gui.panels.data.plane_lines import draw_tag, tag_box
from simulator.gui.panels.data.plane_looks import point_looks, point_size
from simulator.gui.panels.families.pattern_tile import draw_frame
from simulator.gui.widgets import theme
from simulator.gui.widgets.plane_frame import PlaneFrame, draw_marks, region_image
from simulator.i18n import decimal, tr
from simulator.workspace.interactive.plane_points import PlanePoints
from simulator.workspace.projects.plot_data import Columns

Result = tuple[Outcome, Field | None]

_MOST_POINTS = 400
_TITLE_LINES, _BAR_LINES = 1.4, 3.0
_LEAST_FULL_BAR = 0.1  # So that a small error looks small.


class ClassifierTiles(Canvas):
    def __init__(self, panel: Panel, columns: Callable[[], Columns]) -> None:
        super().__init__(panel, tr("Classifiers compared"), columns)
        self.problem = ""
        self.results: Sequence[Result] = ()
        self.plane: InputPlane | None = None
        self.points: PlanePoints | None = None
        self.shows_test_errors = True
        self.sizes = ""  # Of the networks' layers.
        self.changed: dict[int, bool] = {}  # Whether a new seed has changed a tile's regions.

    @property
    def best(self) -> list[int]:
        """By the test errors once they are on show, and until then by the training errors."""
        errors = [
            each.test_error if self.shows_test_errors else each.training_error
            for each, _ in self.results
        ]
        # After a new seed, the eye belongs on what has changed.
        is_over = len(errors) == len(CONTENDERS) and not (self.changed and self.panel.on_stage)
        return [at for at, error in enumerate(errors) if is_over and error == min(errors)]

    def draw(self, painter: QPainter) -> None:
        if self.problem:
            self.draw_notice(painter, self.problem)
            return
        line, count = self.fontMetrics().height(), len(CONTENDERS)
        time_lines = 0 if self.panel.on_stage else 1
        words = (_TITLE_LINES + _BAR_LINES + time_lines) * line
        tall = self.height() - 1.2 * line
        self._write(painter, QRectF(0, tall, self.width(), line), tr("Error: lower is better"))

        def side_with(across: int) -> float:
            height = tall / math.ceil(count / across) - words
            return min(self.width() / across - 0.8 * line, height)

        across = max(range(1, count + 1), key=side_with)
        width, height = self.width() / across, tall / math.ceil(count / across)
        side = max(side_with(across), 1) if self.plane else 0
        for at, contender in enumerate(CONTENDERS):
            cell = QRectF(at % across * width, at // across * height, width, height)
            if at in self.best:
                edge = theme.scaled(3)
                draw_frame(
                    painter, cell.adjusted(edge, edge, -edge, -edge), theme.current().good, 2.5
                )
            cell.adjust(0.3 * line, 0.25 * line, -0.3 * line, -0.2 * line)
            title = tr(contender.title) + f" {self.sizes}" * bool(contender.epochs)
            self._write(painter, cell, title, bold=True)
            cell.setTop(cell.top() + (_TITLE_LINES - 0.25) * line)
            outcome, field = self.results[at] if at < len(self.results) else (None, None)
            if self.plane:
                area = QRectF(cell.center().x() - side / 2, cell.top(), side, side)
                self._draw_regions(painter, PlaneFrame(QRectF(area.toRect()), self.plane), field)
                if at in self.changed:
                    self._draw_change(painter, area, self.changed[at])
            cell.setTop(cell.top() + side + 0.2 * line)
            if not outcome:
                self._write(painter, cell, tr("Training…"))
                continue
            self._draw_bars(painter, cell.adjusted(0, 0, 0, -(time_lines + 0.2) * line), outcome)
            if time_lines:
                self._write(painter, cell.adjusted(0, cell.height() - line, 0, 0), _time(outcome))

    def _write(self, painter: QPainter, cell: QRectF, text: str, bold: bool = False) -> None:
        """In the cell's first line."""
        font = QFont(self.font())
        font.setBold(bold)
        painter.setFont(font)
        excess = painter.fontMetrics().horizontalAdvance(text) / cell.width()
        painter.setFont(smaller(font, min(1, 0.95 / excess)))
        painter.setPen(QColor(theme.current().ink if bold else theme.current().faint))
        box = QRectF(cell.x(), cell.y(), cell.width(), self.fontMetrics().height())
        painter.drawText(box, CENTRE, text)
        painter.setFont(self.font())

    def _draw_change(self, painter: QPainter, area: QRectF, is_changed: bool) -> None:
        colours, text = theme.current(), tr("changed") if is_changed else tr("the same")
        if is_changed:
            draw_frame(painter, area, colours.bad, 3)
        box = tag_box(painter, text, QPointF(area.center().x(), area.bottom()))
        box.moveBottom(area.bottom() - box.height() / 5)
        draw_tag(painter, box, text, colours.bad if is_changed else colours.ink)

    def _draw_regions(self, painter: QPainter, frame: PlaneFrame, field: Field | None) -> None:
        with frame.clipping(painter):
            if field:
                frame.draw_image(painter, region_image(field, 0.35), field.plane)
                pen = QPen(QColor(theme.current().ink), theme.scaled(1.1))
                frame.draw_strokes(painter, field.borders, pen)
            if points := self.points:
                some = slice(None, None, 1 + len(points.rows) // _MOST_POINTS)
                size = 1.15 * point_size(len(points.rows[some]), frame.area.height())
                pixels = frame.pixels(points.inputs[some][:, frame.plane.inputs])
                draw_marks(painter, pixels, point_looks(points, size)[some])
        frame.draw_outline(painter)

    def _draw_bars(self, painter: QPainter, room: QRectF, outcome: Outcome) -> None:
        colours, line = theme.current(), self.fontMetrics().height()
        errors = (max(each.training_error, each.test_error) for each, _ in self.results)
        full, pitch = max(_LEAST_FULL_BAR, *errors), min(room.width() / 2, 5 * line)
        font = QFont(self.font())
        font.setBold(True)
        painter.setFont(font)
        growth = min(1.3, 0.92 * pitch / painter.fontMetrics().horizontalAdvance("88.8%"))
        painter.setFont(smaller(font, growth) if growth >= 1 else self.font())
        line = painter.fontMetrics().height()
        bars = (outcome.training_error, colours.faint), (outcome.test_error, colours.highlight)
        for at, (error, colour) in enumerate(bars):
            is_told = not at or self.shows_test_errors
            left = room.center().x() + (at - 1) * pitch
            height = error / full * max(room.height() - 1.1 * line, 0) * is_told
            bar = QRectF(left + 0.12 * pitch, room.bottom() - height, 0.76 * pitch, height)
            painter.fillRect(bar, QColor(colour))
            painter.setPen(QColor(colour))
            box = QRectF(left, bar.top() - 1.05 * line, pitch, line)
            painter.drawText(box, CENTRE, decimal(error, ".1%") if is_told else "?")
        painter.setFont(self.font())
        painter.setPen(QPen(QColor(colours.rule), theme.scaled(1)))
        middle = room.center().x()
        painter.drawLine(QLineF(middle - pitch, room.bottom(), middle + pitch, room.bottom()))


def _time(outcome: Outcome) -> str:
    time = f"{brief(round(1000 * outcome.seconds, 1))} ms"
    epochs = outcome.contender.epochs
    return f"{time} · " + tr("{count} epochs").format(count=epochs) if epochs else time
