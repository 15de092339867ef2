"""Gradients and activations by layer: at the shown moment, and over the run."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from simulator.analysis.explain.layer_figures import LayerMoment, layer_columns
from simulator.analysis.views.layer_scales import SUBJECTS, Scale, Subject, lines_of, scale_of
from simulator.gui.actions.background import Background
from simulator.gui.panels.base import Panel
from simulator.gui.panels.layers.bars import LayerBars, layer_colour, layer_name
from simulator.gui.panels.training.curve_plot import End
from simulator.gui.panels.training.time_plot import TimePlot
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import as_tooltip, choice, column, row, silently
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.training import Training
from simulator.workspace.projects.plot_data import Columns
from simulator.workspace.runs.layer_history import LayerHistory

_WIDE = 1.3  # From this shape on, the two pictures stand side by side.


class LayersPanel(Panel):
    def __init__(self, documents: Documents, runs: Runs, training: Training) -> None:
        super().__init__()
        self.documents, self.runs = documents, runs
        names: dict[object, str] = {key: tr(each.name) for key, each in SUBJECTS.items()}
        self.subject = choice(tr("What is shown of each layer"), names)
        self.subject.currentIndexChanged.connect(self.refresh)
        self.bars = LayerBars(self, self._columns_now)
        self.plot = TimePlot(self, self._columns_by_epoch, runs, training)
        self.plot.setAccessibleName(tr("Layers by epoch"))
        self.plot.setToolTip(as_tooltip(tr("Drag along the curve to rewind.")))
        # Emptied lines stay, so no item is deleted while the scene may refer to it.
        self.lines: list[Any] = []
        self.cursor_line = pg.InfiniteLine(0)
        self.plot.addItem(self.cursor_line)
        self.worker = Background(self)
        self.worker.result.connect(self._take)
        self.worker.idle.connect(self.refresh_soon)
        # A large network's latest figures stay on show until newer ones are ready.
        self._latest: LayerMoment | None = None
        self._run: object = None
        self._pictures = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        for picture in (self.bars, self.plot):
            self._pictures.addWidget(picture, 1)
        self.setLayout(column(self.backstage(row(self.subject, None)), self._pictures, margin=2))

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        subject, _, part = view.partition("-")
        with silently(self.subject):
            self.subject.setCurrentIndex(max(0, self.subject.findData(subject)))
        self.bars.setHidden(part == "history")
        self.plot.setHidden(part == "now")

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways, is_wide = QBoxLayout.Direction, self.width() >= _WIDE * self.height()
        self._pictures.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        self.refresh_soon()

    def restyle(self) -> None:
        self.plot.restyle()
        self.cursor_line.setPen(pg.mkPen(theme.current().faint, width=theme.scaled(1)))

    def _take(self, moment: LayerMoment) -> None:
        self._latest = moment
        self.refresh_soon()

    def refresh(self) -> None:
        run, subject = self.runs.current, SUBJECTS[self.subject.currentData()]
        if run is not self._run:
            self._run, self._latest = run, None
            self.worker.cancel()
        moments = []
        if history := LayerHistory.of(run, self.runs.running):
            self._latest = history.now_if_quick() or self._latest
            if not (self.worker.busy or history.complete):
                self.worker.start(history.measure)
            moments = history.known()
        table = lines_of(subject, moments)
        scale, bars = scale_of(subject, table), self.bars
        bars.moment, bars.subject, bars.scale = self._latest, subject, scale
        if not history:
            bars.notice = tr("for feed-forward networks") if run else self.runs.obstacle
        elif not self._latest:
            bars.notice = tr("Measuring the layers…")
        else:
            bars.notice = tr(subject.absent) if moments and np.isnan(table).all() else ""
        bars.redraw()
        self._show_history(subject, np.array([each.epoch for each in moments]), table, scale)

    def _show_history(self, subject: Subject, epochs: Floats, table: Floats, scale: Scale) -> None:
        run, count, plot = self.runs.current, table.shape[1], self.plot
        self.lines += [plot.plot() for _ in range(count - len(self.lines))]
        now = self._latest.epoch if self._latest else 0.0
        shown, ends = int(np.searchsorted(epochs, now, side="right")) - 1, []
        for line in self.lines[count:]:
            line.setData([], [])
        for at, (line, values) in enumerate(zip(self.lines, table.T, strict=False)):
            colour, known = layer_colour(at, count), ~np.isnan(values)
            pen = pg.mkPen(colour, width=theme.scaled(2))
            line.setData(epochs[known], values[known].clip(scale.low), pen=pen, antialias=True)
            if shown >= 0 and known[shown]:
                value = round(values[shown]) if subject.is_share else float(f"{values[shown]:.1e}")
                ends.append(End(layer_name(at, count), colour, epochs[shown], value))
        # Where not all the names fit, those of the first and the last layer matter most.
        room = max(2, int(plot.height() / plot.fontMetrics().height()) - 3)
        picked = np.linspace(0, len(ends) - 1, min(room, len(ends))).round().astype(int)
        plot.ends, plot.title = [ends[at] for at in picked], tr(subject.by_epoch)
        is_rewound = bool(run and run.rewound)
        self.cursor_line.setVisible(is_rewound)
        self.cursor_line.setValue(now)
        last = max(self.runs.goal, run.curve.epochs if run else 0)
        plot.set_spans(max(1, last or self.documents.state.training.epochs), *scale)

    def _columns_now(self) -> Columns:
        history = LayerHistory.of(self.runs.current)
        return layer_columns([history.now()]) if history else {}

    def _columns_by_epoch(self) -> Columns:
        history = LayerHistory.of(self.runs.current)
        return layer_columns(history.measured()) if history else {}
