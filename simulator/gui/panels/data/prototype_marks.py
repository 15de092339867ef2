"""Centres, prototypes and maps, drawn among the patterns."""

import numpy as np
import pyqtgraph as pg

from simulator.analysis.families.prototypes import Prototypes
from simulator.gui.panels.base import Plot
from simulator.gui.widgets import theme
from simulator.gui.widgets.class_points import SYMBOLS

_LARGE_MARKS_UP_TO = 40


class PrototypeMarks:
    def __init__(self, plot: Plot) -> None:
        self.lines = plot.plot(connect="pairs", antialias=True)
        self.marks, self.chosen = pg.ScatterPlotItem(), pg.ScatterPlotItem(brush=None)
        for item in (self.lines, self.marks, self.chosen):
            item.setZValue(2.5)  # Above the patterns.
        plot.addItem(self.marks)
        plot.addItem(self.chosen)

    def show(self, found: Prototypes | None, selected: tuple[int, ...], with_lines: bool) -> None:
        self.lines.setVisible(bool(found) and with_lines)
        for item in (self.marks, self.chosen):
            item.setVisible(bool(found))
        if not found:
            return
        colours, few = theme.current(), len(found.places) <= _LARGE_MARKS_UP_TO
        self.lines.setPen(pg.mkPen(theme.translucent(colours.ink, 0.6), width=theme.scaled(1)))
        self.lines.setData(*found.lines.T)
        size = (13 if few else 5) * theme.scaled(1) ** 0.5
        style = {"symbol": "+" if few else "o", "brush": colours.ink, "pen": None, "size": size}
        if found.classes is not None:
            shapes = list(SYMBOLS)
            style = {
                "symbol": [shapes[at % len(shapes)] for at in found.classes],
                "brush": [pg.mkBrush(colours.class_colour(at)) for at in found.classes],
                "pen": pg.mkPen(colours.ink, width=theme.scaled(2)),
                "size": size + 4,
            }
        self.marks.setData(pos=found.places, **style)
        ring = pg.mkPen(colours.highlight, width=theme.scaled(3))
        self.chosen.setData(
            pos=found.places[np.isin(found.units, selected)], pen=ring, size=size + 10
        )
