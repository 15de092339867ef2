"""A recurrent net over time: its outputs, its contexts, and a forecast on its own."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt

from simulator.analysis.families.sequences import Course, follow
from simulator.gui.panels.base import Panel, Plot
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import choice, column, label, row, whole_number_box
from simulator.i18n import tr
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns


class SequencePanel(Panel):
    def __init__(self, view: View) -> None:
        super().__init__()
        self.view = view
        self.output = choice(tr("Output"))
        self.steps = whole_number_box(tr("Steps shown"), 2, 2000, 100)
        self.ahead = whole_number_box(tr("Steps ahead"), 0, 200, 30)
        for changed in (self.output.activated, self.steps.valueChanged, self.ahead.valueChanged):
            changed.connect(self.refresh_soon)
        self.plot = Plot(self, tr("Outputs over time"), self._columns)
        self.targets = self.plot.plot(pen=None, symbol="o", symbolPen=None)
        self.line, self.forecast = self.plot.plot(antialias=True), self.plot.plot(antialias=True)
        self.strip = Plot(self, tr("Contexts over time"), self._columns)
        self.strip.setMinimumHeight(70)
        self.contexts = pg.ImageItem(axisOrder="row-major")
        self.strip.addItem(self.contexts)
        self.plot.name_axes("", tr("Output"))
        self.strip.name_axes(tr("time step"), tr("context"))
        self.strip.getAxis("left").setStyle(showValues=False)
        self.plot.getAxis("bottom").setStyle(showValues=False)
        self.cursors = [pg.InfiniteLine(0), pg.InfiniteLine(0)]
        for plot, cursor in zip((self.plot, self.strip), self.cursors, strict=True):
            plot.addItem(cursor)
            plot.clicked.connect(lambda point: view.show(round(point.x()) - 1))
        self.caption = label(wrap=True, faint=True)
        self.course: Course | None = None
        self._layout: object = None
        options = row(
            self.output,
            label(tr("Steps shown")),
            self.steps,
            label(tr("Steps ahead")),
            self.ahead,
            None,
        )
        layout = column(options, self.plot, self.strip, self.caption, margin=2)
        layout.setStretch(1, 3)
        layout.setStretch(2, 2)
        self.setLayout(layout)

    def restyle(self) -> None:
        colours, dashed = theme.current(), Qt.PenStyle.DashLine
        for plot, cursor in zip((self.plot, self.strip), self.cursors, strict=True):
            plot.restyle()
            plot.getAxis("left").setWidth(3.2 * self.fontMetrics().height())
            cursor.setPen(pg.mkPen(colours.highlight, width=theme.scaled(1)))
        self.targets.setSymbolBrush(colours.faint)
        self.targets.setSymbolSize(theme.scaled(5))
        self.line.setPen(pg.mkPen(colours.positive, width=theme.scaled(2)))
        self.forecast.setPen(pg.mkPen(colours.negative, width=theme.scaled(2), style=dashed))

    def refresh(self) -> None:
        answers, self.course = self.view.answers, None
        layout, patterns = answers.layout, answers.patterns
        usable = bool(answers.available and layout and layout.update.follows_sequences)
        for widget in (self.plot, self.strip):
            widget.setVisible(usable)
        self.output.setVisible(usable and len(answers.network.outputs) > 1)
        if not (usable and layout and patterns):
            self.caption.setText(tr("This needs a recurrent network, and patterns that fit it."))
            return
        if layout is not self._layout:
            self._layout = layout
            self.output.clear()
            self.output.addItems(list(map(answers.network.label, layout.outputs.tolist())))
        inputs, at = patterns.inputs[: self.steps.value()], self.output.currentIndex()
        self.course = course = follow(layout, answers.vector, inputs, self.ahead.value())
        shown, both = len(inputs), np.append(course.outputs[:, at], course.forecast[:, at])
        times, both = np.arange(1, len(both) + 1), np.nan_to_num(both).clip(-1e30, 1e30)
        known = patterns.targets[: len(both), at : at + 1].ravel()
        self.targets.setData(times[: len(known)], known)
        self.line.setData(times[:shown], both[:shown])
        self.forecast.setData(times[shown - 1 :], both[shown - 1 :])
        contexts = np.nan_to_num(course.contexts.T)
        pixels = theme.current().sign_pixels(contexts / max(1, abs(contexts).max()))
        self.contexts.setImage(pixels, levels=(0, 255))
        self.contexts.setRect(QRectF(0.5, 0, shown, 1))
        self.strip.setYRange(0, 1, padding=0)
        for plot, cursor in zip((self.plot, self.strip), self.cursors, strict=True):
            plot.setXRange(0.5, len(both) + 0.5, padding=0)
            cursor.setValue(self.view.pattern + 1)
        self.caption.setText(
            tr("Dots: data. Line: one step ahead. Dashes: forecast from its own predictions.")
            if len(course.forecast)
            else tr("Dots: the patterns. Line: the network's output.")
        )

    def _columns(self) -> Columns:
        if not self.course:
            return {}
        parts = {"output": self.course.outputs, "context": self.course.contexts}
        return {"step": np.arange(1.0, len(self.course.outputs) + 1)} | {
            f"{name} {at}": each
            for name, part in parts.items()
            for at, each in enumerate(part.T, 1)
        }
