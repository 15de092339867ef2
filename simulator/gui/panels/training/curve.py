"""The error curve."""

import html
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCheckBox

from simulator.gui.actions.background import Background
from simulator.gui.panels.base import Panel, Plot, smaller
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, as_tooltip, button, choice, column, row, silently
from simulator.i18n import tr
from simulator.kernel.graph.updates import update_of
from simulator.model.arrays import Floats
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.training import Training
from simulator.workspace.projects.plot_data import curve_columns
from simulator.workspace.runs.curve import Curve
from simulator.workspace.runs.past_runs import EarlierRun, run_labels
from simulator.workspace.runs.validation import ValidationCurve

_LOG_FLOOR = 1e-30
_DASHES = (None, [1, 2], [8, 2, 1, 2], [10, 4], [4, 2, 1, 2, 1, 2], [1, 5])


class TimePlot(Plot):
    """Dragging along it, or the arrow keys, go back and forth in the run."""

    def __init__(self, panel: Panel, documents: Documents, runs: Runs, training: Training) -> None:
        super().__init__(panel, tr("Error curve"), partial(curve_columns, documents, runs))
        self.runs, self.training = runs, training
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.setToolTip(tr("Drag along the curve to rewind."))
        self.clicked.connect(lambda point: self._go_to(point.x()))

    def _go_to(self, epoch: float) -> None:
        run = self.runs.current
        if run and run.curve.epochs:
            presented = min(max(0, round(epoch)) * len(run.trainer.patterns), run.furthest)
            if presented != run.trainer.presented or self.runs.running:
                self.training.rewind(presented)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._go_to(self.value_at(event.position().toPoint()).x())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, float] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Home: -1e18,
            Qt.Key.Key_End: 1e18,
        }
        if step := steps.get(event.key()):
            fast = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._go_to(self.runs.epoch + step * (25 if fast else 1))
        else:
            event.ignore()


class CurvePanel(Panel):
    def __init__(self, documents: Documents, runs: Runs, training: Training) -> None:
        super().__init__()
        self.documents, self.runs = documents, runs
        self.measure = choice(tr("Error measure"), {"sse": tr("SSE"), "mse": tr("MSE")})
        self.measure.setToolTip(
            tr("SSE is Σ(target − output)², without the textbook's ½. MSE is SSE per pattern.")
        )
        self.measure.setSizeAdjustPolicy(self.measure.SizeAdjustPolicy.AdjustToContents)
        self.logarithmic = QCheckBox(tr("Log scale"))
        self.clear = action(
            self, tr("Clear"), training.forget_earlier_runs, tip=tr("Remove the earlier runs")
        )
        self.measure.currentIndexChanged.connect(self._redraw_all)
        self.logarithmic.toggled.connect(self._redraw_all)

        self.plot = TimePlot(self, documents, runs, training)
        self.plot.setLabel("bottom", tr("epoch"))
        self.line = self.plot.plot()
        self.line.setZValue(1)
        self.future = self.plot.plot()
        self.validation = self.plot.plot(antialias=True)
        self.validation.setZValue(1)
        self.name_measure = False  # On screen, the list above the plot names it.
        self._validated: object = None  # The validation set, if there is one.
        self._own_scale: tuple[int, bool] | None = None  # The user's, while there is such a set.
        self.worker = Background(self)
        self.worker.idle.connect(self.refresh_soon)
        self.cursor_line = pg.InfiniteLine(0)
        self.plot.addItem(self.cursor_line)
        self.head = self.plot.plot(symbol="o", symbolSize=8, symbolPen=None)
        self.invitation = pg.TextItem(tr("Press Train to see\nthe error fall."), anchor=(0.5, 0.5))
        self.invitation.setParentItem(self.plot.getViewBox())
        self.plot.getViewBox().sigResized.connect(
            lambda box: self.invitation.setPos(box.rect().center())
        )
        self.legend = self.plot.addLegend(offset=(-2, 2), verSpacing=-8)
        self.earlier_lines: list[Any] = []
        self._earlier: tuple[EarlierRun, ...] | None = None
        self._traits: tuple[str, ...] = ()
        self.setLayout(
            column(
                row(self.measure, self.logarithmic, None, button(self.clear)), self.plot, margin=2
            )
        )

    def restyle(self) -> None:
        self.plot.restyle()
        colours = theme.current()
        self.invitation.setColor(colours.faint)
        self.line.setPen(pg.mkPen(colours.ink, width=theme.scaled(2)))
        self.future.setPen(pg.mkPen(colours.rule, width=theme.scaled(2)))
        self.validation.setPen(
            pg.mkPen(colours.bad, width=theme.scaled(2), style=Qt.PenStyle.DashLine)
        )
        self.cursor_line.setPen(pg.mkPen(colours.highlight, width=theme.scaled(1)))
        self.invitation.setFont(self.font())
        self.head.setSymbolBrush(colours.ink)
        self.legend.setLabelTextColor(colours.faint)
        self.legend.setLabelTextSize(f"{smaller(self.font()).pointSizeF()}pt")
        self.legend.setBrush(theme.translucent(colours.paper, 0.7))
        self._earlier = None

    def _redraw_all(self) -> None:
        self._earlier = None
        self.plot.setLogMode(y=self.logarithmic.isChecked())
        self.refresh()

    def _scaled(self, errors: Floats, pattern_count: int) -> Floats:
        errors = errors / pattern_count if self.measure.currentData() == "mse" else errors
        return errors.clip(_LOG_FLOOR if self.logarithmic.isChecked() else 0, 1e100)

    def _show(self, line: Any, curve: Curve, pattern_count: int) -> None:
        epochs, errors = curve.points(most=self.plot.width())
        # Smoothing a thick line that zigzags hundreds of times would take a whole frame.
        jagged = abs(np.diff(errors)).sum() > 8 * np.ptp(errors) if len(errors) else False
        line.setData(epochs, self._scaled(errors, pattern_count), antialias=not jagged)

    def refresh(self) -> None:
        run = self.runs.current
        validation = ValidationCurve(self.documents, self.runs)
        if validation.patterns is not self._validated:
            self._validated, self._earlier = validation.patterns, None
            if not self.name_measure:
                self._suit_the_scale(bool(validation.patterns))
        if not (self.worker.busy or validation.complete):
            self.worker.start(validation.measure)
        epochs, errors = validation.points()
        validated = self._scaled(errors, len(validation.patterns or [0]))
        self.validation.setData(epochs, validated)
        error = update_of(self.documents.network).error
        names = tr(error.sum_name), tr(error.mean_name)
        if self.measure.itemText(0) != names[0]:
            for index, name in enumerate(names):
                self.measure.setItemText(index, name)
        if self.name_measure:
            self.plot.name_axes(tr("epoch"), self.measure.currentText())
        if self.runs.earlier is not self._earlier or (run and run.traits != self._traits):
            self._show_earlier()
        curve, count = (run.curve, len(run.trainer.patterns)) if run else (Curve(), 1)
        past = run.curve_so_far if run and not self.runs.running else curve.until(self.runs.epoch)
        self._show(self.line, past, count)
        self._show(self.future, curve if past.epochs < curve.epochs else Curve(), count)
        self.cursor_line.setVisible(past.epochs < curve.epochs)
        self.cursor_line.setValue(self.runs.epoch)
        self.head.setData([past.epochs][: past.epochs], self._scaled(past.points()[1][-1:], count))
        self.invitation.setVisible(bool(run) and not curve.epochs and not self.runs.earlier)

        curves = [(curve, count), *((each.curve, each.pattern_count) for each in self.runs.earlier)]
        last = max(self.runs.goal, *(each.epochs for each, _ in curves))
        self.plot.setXRange(0, last or self.documents.state.training.epochs, padding=0.02)
        extremes = np.concatenate(
            [validated, *(self._scaled(np.append(c.low, c.high), size) for c, size in curves)]
        )
        low, high = (extremes.min(), extremes.max()) if len(extremes) else (0.01, 1)
        # An error of 0 leaves the plot, and does not flatten the rest.
        if low <= _LOG_FLOOR < high:
            low = extremes[extremes > _LOG_FLOOR].min() / 10
        span = np.log10([low / 1.1, high * 1.1]) if self.logarithmic.isChecked() else (0, high or 1)
        self.plot.setYRange(*span, padding=0.03)

    def _suit_the_scale(self, validating: bool) -> None:
        """Only errors per pattern compare between sets, and the first epochs dwarf the gap."""
        now = self.measure.currentIndex(), self.logarithmic.isChecked()
        before = self._own_scale or now
        self._own_scale = before if validating else None
        index, logarithmic = (self.measure.findData("mse"), True) if validating else before
        with silently(self.measure), silently(self.logarithmic):
            self.measure.setCurrentIndex(index)
            self.logarithmic.setChecked(logarithmic)
        self.plot.setLogMode(y=logarithmic)

    def _show_earlier(self) -> None:
        self._earlier = earlier = self.runs.earlier
        for line in self.earlier_lines:
            self.plot.removeItem(line)
        self.earlier_lines = []
        self.legend.clear()
        traits = [each.traits for each in earlier]
        self._traits = self.runs.current.traits if self.runs.current else ()
        labels = run_labels([*traits, self._traits] if self._traits else traits)
        for index, each in enumerate(earlier):
            line = self.plot.plot(
                pen=pg.mkPen(
                    theme.current().series_colour(index),
                    width=theme.scaled(1),
                    dash=_DASHES[index % len(_DASHES)],
                )
            )
            self._show(line, each.curve, each.pattern_count)
            self.legend.addItem(line, html.escape(labels[index]))
            self.earlier_lines.append(line)
        if self._traits and (earlier or self._validated):
            self.legend.addItem(self.line, html.escape(labels[-1]) if earlier else tr("Training"))
        if self._validated:
            self.legend.addItem(self.validation, tr("Validation"))
        self.legend.setVisible(bool(self.legend.items))
        self.legend.setToolTip(as_tooltip("\n".join(map(", ".join, traits))))
        self.clear.setEnabled(bool(earlier))
