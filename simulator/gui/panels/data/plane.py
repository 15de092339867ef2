"""The input plane: the patterns as points, the decision regions, and clicks that place points."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtWidgets import QCheckBox

from simulator.analysis.families.prototypes import prototypes
from simulator.analysis.metrics.classes import class_names, class_threshold, classes_of, confidence
from simulator.analysis.views.regions import (
    InputPlane,
    dividing_lines,
    input_plane,
    signals_over,
    varying_inputs,
)
from simulator.gui.panels.base import Panel, Plot
from simulator.gui.panels.data.prototype_marks import PrototypeMarks
from simulator.gui.widgets import theme
from simulator.gui.widgets.class_points import SYMBOLS, ClassPoints
from simulator.gui.widgets.common import choice, column, label, row
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet, levels
from simulator.workspace.editing.pattern_editor import PatternEditor
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.selection import Selection
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns

_MOST_POINTS = 3000
_CLEAR_LINES = 8  # More lines than this are drawn faintly.


class PlanePanel(Panel):
    def __init__(
        self, documents: Documents, view: View, selection: Selection, pattern_editor: PatternEditor
    ) -> None:
        super().__init__()
        self.documents, self.view, self.selection = documents, view, selection
        self.editor = pattern_editor
        self.across, self.up = choice(tr("Input across")), choice(tr("Input upwards"))
        self.placing = choice(tr("What a click does"))
        self.show_lines = QCheckBox(tr("Lines"))
        self.show_lines.setToolTip(
            tr("Where each unit of the first layer switches, how far it reaches, or its neighbours")
        )
        self.show_lines.setChecked(True)
        self.show_lines.toggled.connect(self.refresh_soon)
        for box in (self.across, self.up):
            box.activated.connect(self._choose_inputs)
        self.plot = Plot(self, tr("Decision regions"), self._columns)
        self.regions = pg.ImageItem(axisOrder="row-major")
        self.plot.addItem(self.regions)
        self.lines, self.chosen_lines = (
            self.plot.plot(connect="pairs", antialias=True) for _ in "ab"
        )
        self.points, self.prototypes = ClassPoints(self.plot), PrototypeMarks(self.plot)
        self.plot.clicked.connect(self._click)
        self.plot.takes_right_click = self._remove_point
        self.caption = label(wrap=True, faint=True)
        self.plane: InputPlane | None = None
        self.outputs: Floats | None = None  # By row, column and output.
        self._patterns: PatternSet | None = None
        self._source: object = None
        self._threshold: float | None = None
        options = row(self.across, self.up, self.placing, None, self.show_lines)
        self.setLayout(column(options, self.plot, self.points.legend, self.caption, margin=2))

    def restyle(self) -> None:
        self.plot.restyle()
        self.chosen_lines.setPen(pg.mkPen(theme.current().highlight, width=theme.scaled(3)))
        self._patterns = None

    def _choose_inputs(self) -> None:
        if self.across.currentIndex() == self.up.currentIndex():
            other = self.up if self.sender() is self.across else self.across
            other.setCurrentIndex((other.currentIndex() + 1) % other.count())
        self.view.choose_plane(self.across.currentIndex(), self.up.currentIndex())

    def refresh(self) -> None:
        answers, patterns = self.view.answers, self.view.answers.patterns
        usable = patterns is not None and patterns.input_count >= 2 and not patterns.variable_inputs
        for widget in (self.plot, self.show_lines):
            widget.setVisible(usable)
        if patterns is None or not usable:
            self.caption.setText(tr("The plane needs patterns with at least two inputs."))
            self._patterns = self.plane = self.outputs = None
            for option in (self.across, self.up, self.placing, self.points.legend):
                option.hide()
            return
        chosen = self.view.plane_inputs
        if (
            patterns is not self._patterns
            or not self.plane
            or chosen not in (None, self.plane.inputs)
        ):
            self._show_patterns(patterns, chosen or varying_inputs(patterns))
        assert self.plane
        self.points.place(
            patterns.inputs[self.points.rows][:, self.plane.inputs], self.view.pattern
        )
        layout, self.outputs, lines = answers.layout, None, {}
        fitting = layout and len(layout.inputs) == patterns.input_count
        self.prototypes.show(
            prototypes(self.plane, answers.network, layout, answers.vector, patterns)
            if layout and fitting
            else None,
            self.selection.units,
            self.show_lines.isChecked(),
        )
        if layout and fitting and answers.is_function:
            self.outputs = signals_over(self.plane, layout, answers.vector, layout.outputs).output
            self.regions.setImage(self._region_pixels(self.outputs, patterns), levels=(0, 255))
            (left, right), (bottom, top) = self.plane.x_span, self.plane.y_span
            self.regions.setRect(QRectF(left, bottom, right - left, top - bottom))
            lines = dividing_lines(self.plane, answers.network, layout)
        self.regions.setVisible(self.outputs is not None)
        self._show_lines(lines)

    def _show_lines(self, lines: dict[int, Floats]) -> None:
        few, nothing = len(lines) <= _CLEAR_LINES, np.zeros((0, 2))
        ink = theme.translucent(theme.current().ink, 1 if few else 0.3)
        self.lines.setPen(
            pg.mkPen(ink, width=theme.scaled(1.5 if few else 1), style=Qt.PenStyle.DashLine)
        )
        self.lines.setData(*np.vstack([nothing, *lines.values()]).T)
        self.lines.setVisible(self.show_lines.isChecked())
        selected = [lines[unit] for unit in self.selection.units if unit in lines]
        self.chosen_lines.setData(*np.vstack([nothing, *selected]).T)

    def _region_pixels(self, outputs: Floats, patterns: PatternSet) -> theme.Pixels:
        """The winning class's colour, paler where the network is unsure."""
        low, high = levels(patterns.targets)
        shares = ((outputs - low) / (high - low)).clip(0, 1)
        if self._threshold is None:
            return theme.current().sign_pixels(0.6 * shares[..., 0])
        classes = classes_of(outputs, self._threshold)
        return theme.current().class_pixels(classes, 0.12 + 0.3 * confidence(shares))

    def _show_patterns(self, patterns: PatternSet, inputs: tuple[int, int]) -> None:
        shown, count = self.view.shown_set, patterns.input_count
        source = (shown and shown.source, inputs)
        self.plane = input_plane(patterns, inputs, self.plane if source == self._source else None)
        self._patterns, self._source, self._threshold = patterns, source, class_threshold(patterns)
        names = [patterns.column_name(at) for at in range(count)]
        for box, chosen in zip((self.across, self.up), inputs, strict=True):
            box.clear()
            box.addItems(names)
            box.setCurrentIndex(chosen)
            box.setVisible(count > 2)
        self.plot.setRange(xRange=self.plane.x_span, yRange=self.plane.y_span, padding=0)
        self.plot.name_axes(names[inputs[0]], names[inputs[1]])
        rows = np.arange(0, len(patterns), 1 + len(patterns) // _MOST_POINTS)
        self.points.choose(patterns, rows, self.documents.network)

        placeable = count == 2 and self._threshold is not None
        doing = self.placing.currentIndex()
        self.placing.clear()
        self.placing.addItem(tr("Click presents"))
        for at, name in enumerate(
            class_names(patterns, self.documents.network) if placeable else []
        ):
            symbol = list(SYMBOLS.values())[at % len(SYMBOLS)]
            self.placing.addItem(tr("Click adds {name}").format(name=f"{symbol} {name}"))
        self.placing.setCurrentIndex(doing if 0 <= doing < self.placing.count() else 0)
        self.placing.setVisible(placeable)
        notes = [tr("Right-click a point to remove it.")] * placeable
        notes += [tr("The other inputs are held at their means.")] * (count > 2)
        notes += [tr("Only some patterns are drawn.")] * (len(rows) < len(patterns))
        self.caption.setText(" ".join(notes))

    def _click(self, point: QPointF) -> None:
        if self.plane and self.placing.currentIndex() > 0:
            self.editor.add_point(
                self.plane.pattern_at(point.x(), point.y()), self.placing.currentIndex() - 1
            )
        elif (pattern := self.points.pattern_at(point)) is not None:
            self.view.show(pattern)

    def _remove_point(self, at: QPoint) -> bool:
        pattern = (
            self.points.pattern_at(self.plot.value_at(at)) if self.placing.count() > 1 else None
        )
        if pattern is not None:
            self.editor.delete_rows(np.array([pattern]))
        return pattern is not None

    def _columns(self) -> Columns:
        if not self.plane or self.outputs is None:
            return {}
        x, y = self.plane.grid(len(self.outputs))[:, self.plane.inputs].T
        values = self.outputs.reshape(len(x), -1).T
        return {"x": x, "y": y} | {f"output {at}": each for at, each in enumerate(values, 1)}
