"""The hidden space: the patterns as a hidden layer represents them."""

import numpy as np
from PySide6.QtCore import QPointF

from simulator.analysis.views.hidden_space import HiddenSpace, hidden_layers, hidden_space
from simulator.gui.panels.base import Panel, Plot
from simulator.gui.widgets.class_points import ClassPoints
from simulator.gui.widgets.common import choice, column, label, row
from simulator.i18n import tr
from simulator.model.arrays import Indices
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns


class HiddenPanel(Panel):
    def __init__(self, documents: Documents, view: View) -> None:
        super().__init__()
        self.documents, self.view = documents, view
        self.layer = choice(tr("Hidden layer"))
        self.layer.activated.connect(self.refresh_soon)
        self.plot = Plot(self, tr("Hidden space"), self._columns)
        self.points = ClassPoints(self.plot)
        self.plot.clicked.connect(self._present)
        self.caption = label(wrap=True, faint=True)
        self.space: HiddenSpace | None = None
        self._layers: list[Indices] = []
        self._layout: object = None
        self.setLayout(
            column(row(self.layer, None), self.plot, self.points.legend, self.caption, margin=2)
        )

    def restyle(self) -> None:
        self.plot.restyle()
        self._layout = None

    def refresh(self) -> None:
        answers, network = self.view.answers, self.documents.network
        layout, patterns = answers.layout, answers.patterns
        usable = answers.available and len(network.hidden) > 0
        self.plot.setVisible(usable)
        if not (usable and layout and patterns):
            self.space = self._layout = None
            self.points.legend.hide()
            self.caption.setText(tr("This needs hidden units, and patterns that fit the network."))
            return
        if renewed := layout is not self._layout:
            self._layout, self._layers = layout, hidden_layers(network)
            if self.layer.count() != len(self._layers):
                self.layer.clear()
                names = (
                    tr("Hidden layer {number}").format(number=at + 1)
                    for at in range(len(self._layers))
                )
                self.layer.addItems(list(names))
                self.layer.setCurrentIndex(len(self._layers) - 1)
        self.layer.setVisible(len(self._layers) > 1)
        units = self._layers[self.layer.currentIndex()]
        self.space = space = hidden_space(
            layout, answers.vector, patterns, units, self.space.axes if self.space else None
        )
        if renewed:
            self.points.choose(patterns, space.rows, network)
        self.points.place(space.points, self.view.pattern)
        low, high = space.points.min(axis=0), space.points.max(axis=0)
        margin = np.maximum(0.15 * (high - low), 0.05)
        x_span, y_span = np.transpose([low - margin, high + margin])
        self.plot.setRange(xRange=x_span, yRange=y_span, padding=0)
        if len(units) <= 2:
            across, up, *_ = [tr("unit {number}").format(number=u + 1) for u in units] + [""]
            self.plot.name_axes(across, up)
            self.caption.setText(tr("Each pattern, placed by its hidden activations."))
        else:
            self.plot.name_axes(tr("direction 1"), tr("direction 2"))
            text = tr(
                "The two main directions of {count} units; they show {share:.0%} of the spread."
            )
            self.caption.setText(text.format(count=len(units), share=space.share_shown))

    def _present(self, point: QPointF) -> None:
        if (pattern := self.points.pattern_at(point)) is not None:
            self.view.show(pattern)

    def _columns(self) -> Columns:
        space = self.space
        return (
            {
                "pattern": space.rows.astype(float) + 1,
                "x": space.points[:, 0],
                "y": space.points[:, 1],
            }
            if space
            else {}
        )
