"""Patterns as points on a plot, told apart by colour and by shape."""

import html

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt

from simulator.analysis.metrics.classes import class_names, class_threshold, classes_of
from simulator.gui.panels.base import CENTRE, Plot
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import label
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet, levels

SYMBOLS = {"o": "●", "s": "■", "t1": "▲", "d": "◆", "t": "▼", "star": "★", "+": "✚", "x": "✖"}
_PICK_PIXELS = 8
_SHADES = 6  # For graded targets.


def class_symbol(index: int) -> str:
    return list(SYMBOLS)[index % len(SYMBOLS)]


class ClassPoints:
    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        self.legend = label(wrap=True)  # For the panel to place, where it hides no point.
        self.legend.setTextFormat(Qt.TextFormat.RichText)
        self.legend.setAlignment(CENTRE)
        self.presented = pg.ScatterPlotItem(brush=None)
        self.presented.setZValue(3)
        plot.addItem(self.presented)
        self.rows: Indices = np.zeros(0, dtype=np.intp)
        self.places = np.zeros((0, 2))
        self._groups: list[tuple[pg.ScatterPlotItem, Indices]] = []
        self._tags: list[pg.TextItem] = []

    def choose(self, patterns: PatternSet, rows: Indices, network: Network) -> None:
        """Which patterns to show, and so how they look."""
        colours, threshold, targets = (
            theme.current(),
            class_threshold(patterns),
            patterns.targets[rows],
        )
        for item in (*(item for item, _ in self._groups), *self._tags):
            self.plot.removeItem(item)
        keys = []
        size = theme.scaled(14 if len(rows) <= 30 else 8)
        self.presented.setPen(pg.mkPen(colours.ink, width=theme.scaled(2)))
        self.presented.setSize(size + theme.scaled(8))
        self.rows, self._groups, self._tags = rows, [], []
        if threshold is None:
            low, high = levels(patterns.targets)
            shades = np.rint((targets[:, :1].sum(axis=1) - low) / (high - low) * _SHADES)
            for shade in np.unique(shades):
                fill = tuple(colours.sign_pixels(np.array(shade / _SHADES)).tolist())
                self._add(shades == shade, brush=fill, pen=colours.faint, size=size)
        else:
            classes, names = classes_of(targets, threshold), class_names(patterns, network)
            looks = len(SYMBOLS)
            for at in range(min(len(names), looks)):
                style = {"brush": colours.class_colour(at), "pen": colours.paper, "size": size}
                shape, glyph = list(SYMBOLS.items())[at]
                self._add(classes % looks == at, symbol=shape, **style)
                marker = f'<font color="{colours.class_colour(at).name()}">{glyph}</font>'
                keys.append(f"{marker}&nbsp;{html.escape(names[at][:20])}")
            if len(names) > 4 and len(rows) <= 40:  # Too many classes for a legend.
                self._tags = [
                    pg.TextItem(names[at][:6], colours.ink, anchor=(0, 1)) for at in classes
                ]
        for tag in self._tags:
            self.plot.addItem(tag)
        self.legend.setText(" &nbsp; ".join(keys))
        self.legend.setVisible(bool(keys) and not self._tags)

    def _add(self, members: np.ndarray, **style: object) -> None:
        item = pg.ScatterPlotItem(**style)
        item.setZValue(2)
        self.plot.addItem(item)
        self._groups.append((item, np.flatnonzero(members)))

    def place(self, places: Floats, presented: int) -> None:
        if not np.array_equal(places, self.places) or not any(
            len(item.data) for item, _ in self._groups
        ):
            self.places = places
            for item, members in self._groups:
                item.setData(pos=places[members])
            for tag, (x, y) in zip(self._tags, places, strict=False):
                tag.setPos(x, y)
        self.presented.setData(pos=places[self.rows == presented])

    def pattern_at(self, point: QPointF) -> int | None:
        offsets = (self.places - [point.x(), point.y()]) / self.plot.getViewBox().viewPixelSize()
        distances = np.hypot(*offsets.T)
        return (
            int(self.rows[distances.argmin()])
            if distances.min(initial=np.inf) <= theme.scaled(_PICK_PIXELS)
            else None
        )
