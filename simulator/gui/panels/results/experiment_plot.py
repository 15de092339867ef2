"""An experiment's median error curves, with their spread."""

import html

import numpy as np
import pyqtgraph as pg

from simulator.analysis.experiments.plan import ExperimentPlan
from simulator.analysis.experiments.results import ExperimentResult
from simulator.gui.panels.base import Panel, Plot, smaller
from simulator.gui.widgets import theme
from simulator.i18n import tr
from simulator.kernel.graph.updates import update_of
from simulator.model.arrays import Floats
from simulator.workspace.parts.experiments import Experiments
from simulator.workspace.runs.experiments import band_columns

MOST_CURVES = 8  # There are no more colours.


def _title(plan: ExperimentPlan, combination: int) -> str:
    """The values alone, in the order of the table's columns, so that the legend stays small."""
    values, setup = plan.combinations[combination]
    return " · ".join(filter(None, values)) or setup.rule


class BandPlot(Plot):
    def __init__(self, panel: Panel, experiments: Experiments) -> None:
        super().__init__(panel, tr("Median curves"), lambda: band_columns(experiments.result))
        self.name_axes(tr("epoch"), tr("SSE"))
        self.key = self.addLegend(offset=(-2, 2), verSpacing=-8)

    def restyle(self) -> None:
        super().restyle()
        self.key.setLabelTextColor(theme.current().faint)
        self.key.setLabelTextSize(f"{smaller(self.font()).pointSizeF()}pt")
        self.key.setBrush(theme.translucent(theme.current().paper, 0.7))

    def show_bands(
        self, result: ExperimentResult | None, combinations: list[int], logarithmic: bool
    ) -> None:
        self._begin(logarithmic)
        self.setToolTip(
            tr(
                "The median training error, and the middle half of the runs. "
                "Select rows of the summary to see only their curves."
            )
        )
        if result:
            self.name_axes(tr("epoch"), tr(update_of(result.plan.network).error.sum_name))
        for index, at in enumerate(combinations[:MOST_CURVES]):
            assert result
            epochs, *quartiles = result.bands[at]
            lower, median, upper = _heights(np.array(quartiles), logarithmic)
            colour, known = theme.current().series_colour(index), np.isfinite(upper)
            edges = (pg.PlotCurveItem(epochs[known], edge[known]) for edge in (lower, upper))
            self.addItem(pg.FillBetweenItem(*edges, brush=theme.translucent(colour, 0.2)))
            self._add_line(index, _title(result.plan, at), epochs, median)
        self.key.setVisible(bool(combinations))
        self.autoRange(padding=0.03)

    def show_runs(self, curves: list[tuple[str, Floats]], logarithmic: bool) -> None:
        """Each has a name, and a row of epoch and MSE for each point."""
        self._begin(logarithmic)
        self.setToolTip(tr("Select runs in their table to see only their curves."))
        self.name_axes(tr("epoch"), tr("MSE"))
        shown = curves[:MOST_CURVES]
        # One floor for all, so that an error of 0 is at the same height in each.
        heights = _heights(np.concatenate([points[:, 1] for _, points in shown]), logarithmic)
        parts = np.split(heights, np.cumsum([len(points) for _, points in shown[:-1]], dtype=int))
        for index, ((name, points), own) in enumerate(zip(shown, parts, strict=True)):
            self._add_line(index, name, points[:, 0], own)
        self.key.setVisible(True)
        self.autoRange(padding=0.03)

    def _begin(self, logarithmic: bool) -> None:
        self.clear()
        self.key.clear()
        # Only the axis is told, since the plot's own log mode does not reach filled areas.
        self.getAxis("left").setLogMode(logarithmic)

    def _add_line(self, index: int, title: str, epochs: Floats, heights: Floats) -> None:
        pen = pg.mkPen(theme.current().series_colour(index), width=theme.scaled(2))
        line = self.plot(epochs, heights, pen=pen, antialias=True, connect="finite")
        self.key.addItem(line, html.escape(title))


def _heights(errors: Floats, logarithmic: bool) -> Floats:
    errors = errors.clip(0, 1e100)
    if not logarithmic:
        return errors
    # An error of 0 is drawn just below the others.
    return np.asarray(np.log10(errors.clip(min=errors[errors > 0].min(initial=1) / 10)))
