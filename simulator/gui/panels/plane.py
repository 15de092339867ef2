"""The input plane: the patterns as points, the decision regions, and clicks that place points."""

import html
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QCheckBox

from simulator.analysis.classes import class_names, class_threshold, classes_of
from simulator.analysis.regions import (
    InputPlane,
    dividing_lines,
    input_plane,
    signals_over,
    varying_inputs,
)
from simulator.gui import theme
from simulator.gui.panels.base import Panel, Plot
from simulator.gui.widgets import choice, column, label, row
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.pattern_editing import levels
from simulator.model.patterns import PatternSet
from simulator.workspace.pattern_editor import PatternEditor
from simulator.workspace.session import Session

SYMBOLS = {"o": "●", "t1": "▲", "s": "■", "d": "◆", "t": "▼", "star": "★", "+": "✚", "x": "✖"}
_MOST_POINTS = 3000
_PICK_PIXELS = 8


class PlanePanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editor = PatternEditor(session)
        self.across, self.up = choice(tr("Input across")), choice(tr("Input upwards"))
        self.placing = choice(tr("What a click does"))
        self.show_lines = QCheckBox(tr("Lines"))
        self.show_lines.setToolTip(tr("Where each unit of the first layer switches"))
        self.show_lines.setChecked(True)
        self.show_lines.toggled.connect(self.refresh_soon)
        for box in (self.across, self.up):
            box.activated.connect(self._choose_inputs)
        self.plot = Plot(self, tr("Decision regions"))
        self.regions = pg.ImageItem(axisOrder="row-major")
        self.points, self.presented = pg.ScatterPlotItem(), pg.ScatterPlotItem(size=19, brush=None)
        self.plot.addItem(self.regions)
        self.lines = self.plot.plot(connect="pairs", antialias=True)
        self.plot.addItem(self.points)
        self.plot.addItem(self.presented)
        self.legend = self.plot.addLegend(offset=(-2, 2), verSpacing=-6)
        self.plot.scene().sigMouseClicked.connect(self._click)
        self.caption = label(wrap=True, faint=True)
        self.plane: InputPlane | None = None
        self._patterns: PatternSet | None = None
        self._source: object = None
        self._threshold: float | None = None
        self.setLayout(
            column(
                row(self.across, self.up, self.show_lines, None, self.placing),
                self.plot,
                self.caption,
                margin=2,
            )
        )

    def restyle(self) -> None:
        colours = theme.current()
        self.plot.restyle()
        self.lines.setPen(pg.mkPen(colours.ink, width=1.5, style=Qt.PenStyle.DashLine))
        self.presented.setPen(pg.mkPen(colours.ink, width=2))
        self.legend.setLabelTextColor(colours.ink)
        self.legend.setBrush(theme.translucent(colours.paper, 0.75))
        self._patterns = None

    def _choose_inputs(self) -> None:
        if self.across.currentIndex() == self.up.currentIndex():
            other = self.up if self.sender() is self.across else self.across
            other.setCurrentIndex((other.currentIndex() + 1) % other.count())
        self._patterns = self.plane = None
        self.refresh()

    def refresh(self) -> None:
        answers, patterns = self.session.answers, self.session.answers.patterns
        usable = patterns is not None and patterns.input_count >= 2 and not patterns.variable_inputs
        for widget in (self.plot, self.across, self.up, self.placing, self.show_lines):
            widget.setVisible(usable)
        if patterns is None or not usable:
            self.caption.setText(tr("The plane needs patterns with at least two inputs."))
            self._patterns = self.plane = None
            return
        if patterns is not self._patterns:
            self._show_patterns(patterns)
        assert self.plane
        row = slice(self.session.pattern, self.session.pattern + 1)
        self.presented.setData(pos=patterns.inputs[row][:, self.plane.inputs])
        fits = answers.layout is not None and len(answers.layout.inputs) == patterns.input_count
        self.regions.setVisible(fits)
        self.lines.setVisible(fits and self.show_lines.isChecked())
        if answers.layout and fits:
            outputs = signals_over(
                self.plane, answers.layout, answers.vector, answers.layout.outputs
            ).output
            self.regions.setImage(self._region_pixels(outputs, patterns), levels=(0, 255))
            (left, right), (bottom, top) = self.plane.x_span, self.plane.y_span
            self.regions.setRect(QRectF(left, bottom, right - left, top - bottom))
            lines = dividing_lines(self.plane, answers.network, answers.layout).values()
            self.lines.setData(*np.vstack([np.zeros((0, 2)), *lines]).T)

    def _region_pixels(self, outputs: Floats, patterns: PatternSet) -> theme.Pixels:
        """The winning class's colour, paler where the network is unsure."""
        low, high = levels(patterns.targets)
        shares = ((outputs - low) / (high - low)).clip(0, 1)
        if self._threshold is None:
            return theme.current().activity_pixels(0.6 * shares[..., 0])
        if outputs.shape[-1] == 1:
            lead = abs(2 * shares[..., 0] - 1)
        else:
            lead = np.diff(np.sort(shares, axis=-1)[..., -2:])[..., 0]
        return theme.current().class_pixels(classes_of(outputs, self._threshold), 0.12 + 0.3 * lead)

    def _show_patterns(self, patterns: PatternSet) -> None:
        shown = self.session.shown_set
        source = (shown and shown.source, patterns.input_count)
        names = [self.editor.column_name(at) for at in range(patterns.input_count)]
        inputs = self.across.currentIndex(), self.up.currentIndex()
        if source != self._source:
            inputs, self.plane = varying_inputs(patterns), None
        self._patterns, self._source, self._threshold = patterns, source, class_threshold(patterns)
        for box, chosen in zip((self.across, self.up), inputs, strict=True):
            box.clear()
            box.addItems(names)
            box.setCurrentIndex(chosen)
        self.plane = input_plane(patterns, inputs, self.plane)
        self.plot.setRange(xRange=self.plane.x_span, yRange=self.plane.y_span, padding=0)
        self.plot.name_axes(names[inputs[0]], names[inputs[1]])
        self._show_points(patterns)

        classes = [] if self._threshold is None else class_names(patterns, self.session.network)
        chosen = self.placing.currentIndex()
        self.placing.clear()
        self.placing.addItem(tr("Click presents"))
        for at, name in enumerate(classes if patterns.input_count == 2 else []):
            symbol = list(SYMBOLS.values())[at % len(SYMBOLS)]
            self.placing.addItem(tr("Click adds {name}").format(name=f"{symbol} {name}"))
        self.placing.setCurrentIndex(chosen if 0 <= chosen < self.placing.count() else 0)
        self.placing.setEnabled(self.placing.count() > 1)
        notes = [tr("Right-click a point to remove it.")] * (self.placing.count() > 1)
        notes += [tr("The other inputs are held at their means.")] * (patterns.input_count > 2)
        notes += [tr("Only some patterns are drawn.")] * (len(patterns) > _MOST_POINTS)
        self.caption.setText(" ".join(notes))

    def _show_points(self, patterns: PatternSet) -> None:
        assert self.plane
        colours, rows = theme.current(), slice(None, None, 1 + len(patterns) // _MOST_POINTS)
        places = patterns.inputs[rows][:, self.plane.inputs]
        outline, size = pg.mkPen(colours.paper), 12 if len(patterns) <= 30 else 8
        self.points.clear()
        self.legend.clear()
        if self._threshold is None:
            low, high = levels(patterns.targets)
            shares = (patterns.targets[rows, :1].sum(axis=1) - low) / (high - low)
            fills = [
                pg.mkBrush(*fill) for fill in colours.activity_pixels(shares.round(1)).tolist()
            ]
            self.points.addPoints(pos=places, brush=fills, pen=pg.mkPen(colours.faint), size=size)
            return
        classes = classes_of(patterns.targets[rows], self._threshold)
        for at, name in enumerate(class_names(patterns, self.session.network)):
            style = {
                "symbol": list(SYMBOLS)[at % len(SYMBOLS)],
                "brush": colours.series_colour(at),
                "pen": outline,
                "size": size,
            }
            self.points.addPoints(pos=places[classes == at], **style)
            if at < len(SYMBOLS):
                self.legend.addItem(pg.ScatterPlotItem(**style), html.escape(name))

    def _click(self, click: Any) -> None:
        box = self.plot.getViewBox()
        if (
            not self.plane
            or self._patterns is None
            or not box.sceneBoundingRect().contains(click.scenePos())
        ):
            return
        point = box.mapSceneToView(click.scenePos())
        offsets = self._patterns.inputs[:, self.plane.inputs] - [point.x(), point.y()]
        distances = np.hypot(*(offsets / box.viewPixelSize()).T)
        near = int(distances.argmin()) if distances.min(initial=np.inf) <= _PICK_PIXELS else None
        if click.button() == Qt.MouseButton.RightButton:
            if near is not None and self.placing.isEnabled():
                self.editor.delete_rows(np.array([near]))
        elif self.placing.currentIndex() > 0:
            self.editor.add_point(
                self.plane.pattern_at(point.x(), point.y()), self.placing.currentIndex() - 1
            )
        elif near is not None:
            self.session.show(near)
