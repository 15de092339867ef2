"""The error curve."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from simulator.gui.actions.background import Background
from simulator.gui.panels.base import Panel
from simulator.gui.panels.training.curve_plot import End, counted, run_colour
from simulator.gui.panels.training.curve_scale import CurveScale
from simulator.gui.panels.training.time_plot import TimePlot
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, as_tooltip, button, column, row
from simulator.i18n import tr
from simulator.kernel.training.stopping import Reason
from simulator.model.arrays import Floats
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.training import Training
from simulator.workspace.projects.plot_data import Columns, curve_columns, loss_columns
from simulator.workspace.runs.curve import Curve
from simulator.workspace.runs.long_epochs import EpochEstimates
from simulator.workspace.runs.naming import count_of_runs, in_words
from simulator.workspace.runs.plots.curve_views import (
    LOG_FLOOR,
    CurveView,
    curve_view,
    error_span,
    span_of_the_turn,
    turning_point,
)
from simulator.workspace.runs.plots.line_up import LineUp
from simulator.workspace.runs.validation import Measure, ValidationCurve


class CurvePanel(Panel):
    def __init__(self, documents: Documents, runs: Runs, training: Training) -> None:
        super().__init__()
        self.documents, self.runs = documents, runs
        self.scale = CurveScale(documents, runs, self)
        self.scale.chosen.connect(self.refresh)
        self.clear = action(
            self, tr("Clear"), training.forget_earlier_runs, tip=tr("Remove the earlier runs")
        )

        self.plot = TimePlot(self, self._columns, runs, training)
        self.line, self.future = self.plot.plot(), self.plot.plot()
        self.validation = self.plot.plot(antialias=True)
        self.estimated, self._estimates = self.plot.plot(antialias=True), EpochEstimates()
        self.line.setZValue(1)
        self.validation.setZValue(2)
        self.earlier_lines: list[Any] = []
        # Emptied lines stay for later runs, so no item is deleted while the scene may refer to it.
        self._spare_lines: list[Any] = []
        self._line_up = LineUp()
        self._view = CurveView()
        self._drawn: dict[object, tuple[object, ...]] = {}  # What each line shows.
        self.worker = Background(self)
        self.worker.idle.connect(self.refresh_soon)
        self.estimator = Background(self)
        self.estimator.idle.connect(self.refresh_soon)
        self.cursor_line = pg.InfiniteLine(0)
        self.plot.addItem(self.cursor_line)
        tools = self.backstage(
            row(self.scale.measure, self.scale.logarithmic, None, button(self.clear))
        )
        self.setLayout(column(tools, self.plot, margin=2))

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        self._view = self.scale.stage_view = curve_view(view)
        self.plot.stretches_start = self._view.at_minimum
        self._drawn.clear()

    def copy_scale(self, other: "CurvePanel") -> None:
        """For a still picture, which cannot wait for anything to be measured."""
        self.scale.copy(other.scale)
        ValidationCurve(self.documents, self.runs, loss=self.scale.loss).measured()
        if self.scale.loss:
            ValidationCurve(
                self.documents, self.runs, loss=self.scale.loss, of_training=True
            ).measured()

    def restyle(self) -> None:
        self.plot.restyle()
        colours, line_up = theme.current(), self._line_up
        self.line.setPen(pg.mkPen(run_colour(line_up.number(None)), width=theme.scaled(2.2)))
        self.estimated.setPen(pg.mkPen(self.line.opts["pen"]))
        self.estimated.opts["pen"].setStyle(Qt.PenStyle.DotLine)
        self.future.setPen(pg.mkPen(colours.rule, width=theme.scaled(2.2)))
        self.validation.setPen(pg.mkPen(colours.highlight, width=theme.scaled(2.2)))
        self.cursor_line.setPen(pg.mkPen(colours.rule, width=theme.scaled(1)))
        for at, line in enumerate(self.earlier_lines):
            colour = theme.translucent(
                run_colour(line_up.number(at)), 1 if line_up.is_race else 0.5
            )
            line.setPen(pg.mkPen(colour, width=theme.scaled(1.8)))

    def _show(self, line: Any, curve: Curve, first: float | None, pattern_count: int) -> None:
        scale = self.scale.measure.currentIndex(), self.scale.is_logarithmic, self.plot.width()
        if self._drawn.get(line) == (wanted := (curve, first, pattern_count, scale)):
            return
        self._drawn[line] = wanted
        width = self.plot.width()
        epochs, errors = curve.points() if self.plot.stretches_start else curve.points(most=width)
        if first is not None:
            epochs, errors = np.append(0, epochs), np.append(first, errors)
        places, errors = self.plot.across(epochs), self.scale.scaled(errors, pattern_count)
        if self.plot.stretches_start and len(places) > width:  # A point to a pixel is enough.
            apart = np.diff(places * width // places[-1], append=np.inf) > 0
            places, errors = places[apart], errors[apart]
        # Smoothing a thick line that zigzags hundreds of times would take a whole frame.
        jagged = len(errors) > 150 and abs(np.diff(errors)).sum() > 8 * np.ptp(errors)
        line.setData(places, errors, antialias=not jagged)

    def refresh(self) -> None:
        held_out = ValidationCurve(self.documents, self.runs, or_test=self.on_stage)
        self.scale.suit(held_out.patterns)
        if loss := self.scale.loss:
            held_out = ValidationCurve(self.documents, self.runs, self.on_stage, loss)
        if not (self.worker.busy or held_out.complete):
            self.worker.start(held_out.measure)
        epochs, errors = held_out.points(from_start=True)
        errors = self.scale.scaled(errors, len(held_out.patterns or [0]))
        self.validation.setData(self.plot.across(epochs), errors)

        # Other runs have kept only their SSE.
        others, run = self.runs.compared()[: 0 if loss else None], self.runs.current
        self._keep_lines(LineUp() if loss else LineUp.of(self.runs))
        for line, other in zip(self.earlier_lines, others, strict=True):
            self._show(line, other.curve, other.first_error, other.pattern_count)
        curve, count = (run.curve, len(run.trainer.patterns)) if run else (Curve(), 1)
        past = run.curve_so_far if run and not self.runs.running else curve.until(self.runs.epoch)
        first, is_rewound = self._first_error(), past.epochs < curve.epochs
        if loss:
            self._show_loss(loss, count)
        else:
            self._show(self.line, past, first, count)
            self._show(self.future, *((curve, first) if is_rewound else (Curve(), None)), count)
        self._show_estimates(loss, count)
        self._dot_across_gaps(bool(run and run.has_wide_gaps), loss)
        self.cursor_line.setVisible(is_rewound)
        self.cursor_line.setValue(now := float(self.plot.across(self.runs.epoch)))
        self.plot.stop = self._stop()

        names = self.runs.labels() if others else [tr("training")]
        lines = [*self.earlier_lines, self.line]
        ends = [end for pair in zip(names, lines, strict=False) if (end := _end(*pair))]
        is_counted = self.on_stage and self._line_up.is_crowd
        self.plot.coming_name = count_of_runs(len(lines)) + ":" if is_counted else ""
        self.plot.ends = [
            *(counted(ends) if is_counted else ends),
            *filter(None, [_end(held_out.name, self.validation, now)]),
        ]
        self.plot.labels_follow = not (others or is_rewound)
        is_new = run and not (
            curve.epochs or others or self.on_stage or len(_data(self.estimated)[0])
        )
        self.plot.notice = tr("Press Train to see\nthe error fall.") if is_new else ""
        self._describe()
        last = max(self.runs.goal, curve.epochs, *(each.curve.epochs for each in others))
        if not (self.runs.goal or (run and run.stopped)):
            last = max(last, self.documents.state.training.epochs)
        span = self._error_span([*lines, self.future, self.validation, self.estimated])
        self.plot.set_spans(max(last, 1), *span, self.scale.is_logarithmic)

    def _dot_across_gaps(self, has_gaps: bool, loss: Measure | None) -> None:
        """Lines through the kept moments must not pass for what happened between them."""
        for line, is_guess in ((self.validation, has_gaps), (self.line, has_gaps and loss)):
            pen = pg.mkPen(line.opts["pen"])
            style = Qt.PenStyle.DotLine if is_guess else Qt.PenStyle.SolidLine
            if pen.style() != style:
                pen.setStyle(style)
                line.setPen(pen)

    def _first_error(self) -> float | None:
        run = self.runs.current
        first = run.first_error_at_hand if run else None
        if run and first is None and not self.worker.busy:
            unchanging = copy.copy(run)  # Only its start is read, which never changes.

            def job() -> Iterator[float]:
                yield unchanging.first_error

            self.worker.start(job)
        return first

    def _show_estimates(self, loss: Measure | None, pattern_count: int) -> None:
        """Within a long epoch, a dotted line goes on from the last error that was measured."""
        run = self.runs.current
        if not self.estimator.busy and (job := self._estimates.job_for(run, loss)):
            self.estimator.start(job)
        epochs, errors = self._estimates.points(run, loss)
        if len(epochs):
            places, known = _data(self.line)
            errors = np.append(known[-1:], self.scale.scaled(errors, pattern_count))
            self.estimated.setData(np.append(places[-1:], self.plot.across(epochs)), errors)
        elif len(_data(self.estimated)[0]):
            self.estimated.setData([], [])

    def _show_loss(self, loss: Measure, pattern_count: int) -> None:
        own = ValidationCurve(self.documents, self.runs, loss=loss, of_training=True)
        if not (self.worker.busy or own.complete):
            self.worker.start(own.measure)
        epochs, sums = own.points(from_start=True)
        places, means = self.plot.across(epochs), self.scale.scaled(sums, pattern_count)
        now = self.runs.epoch
        for line, part in ((self.line, epochs <= now), (self.future, epochs >= now)):
            self._drawn.pop(line, None)
            line.setData(places[part], means[part], antialias=True)

    def _columns(self) -> Columns:
        if loss := self.scale.loss:
            return loss_columns(self.documents, self.runs, loss)
        return curve_columns(self.documents, self.runs)

    def _keep_lines(self, line_up: LineUp) -> None:
        if line_up == self._line_up:
            return
        self._line_up, count = line_up, line_up.compared
        lines = self.earlier_lines + self._spare_lines
        lines += [self.plot.plot() for _ in range(count - len(lines))]
        self.earlier_lines, self._spare_lines = lines[:count], lines[count:]
        for line in self._spare_lines:
            self._show(line, Curve(), None, 1)
        self.restyle()

    def _describe(self) -> None:
        self.plot.title = self.scale.title
        earlier = [each.traits for each in self.runs.earlier]
        tips = [" · ".join(in_words(traits, among=earlier)) for traits in earlier]
        self.plot.setToolTip(as_tooltip("\n".join([tr("Drag along the curve to rewind."), *tips])))
        self.clear.setEnabled(bool(self.runs.earlier))

    def _error_span(self, lines: list[Any]) -> tuple[float, float]:
        held_out = _data(self.validation)[1]
        if self._view.at_minimum and len(held_out):
            return span_of_the_turn(held_out, _data(self.line)[1])
        errors = np.concatenate([[], *(_data(line)[1] for line in lines)])
        # Room to fall into. A held-out error stays too near the other for that.
        least = 2 if len(held_out) or not self.on_stage else 101
        return error_span(errors, self.scale.is_logarithmic, least)

    def _stop(self) -> tuple[float, float] | None:
        """A test set must have no say in when to stop, so it gets no mark."""
        run, (places, errors) = self.runs.current, _data(self.validation)
        stopped_early = bool(run and run.stopped and run.stopped[0] is Reason.VALIDATION)
        is_wanted = self._view.at_minimum or (self.on_stage and stopped_early)
        if not (is_wanted and self.documents.state.validation_patterns):
            return None
        if (at := turning_point(errors)) is None:
            return None
        is_fresh = self.runs.running and self.plot.epoch_at(places[at]) > self.runs.epoch / 2
        return None if is_fresh else (places[at], errors[at])  # A fresh one would flit about.


def _data(line: Any) -> tuple[Floats, Floats]:
    epochs, errors = line.getOriginalDataset()
    return (np.zeros(0), np.zeros(0)) if epochs is None else (epochs, errors)


def _end(name: str, line: Any, latest: float = np.inf) -> End | None:
    places, errors = _data(line)
    if not (count := np.searchsorted(places, latest, side="right")):
        return None
    error = errors[count - 1]
    colour = theme.translucent(pg.mkPen(line.opts["pen"]).color(), 1)
    return End(name, colour, places[count - 1], error if error > LOG_FLOOR else 0.0)
