"""An experiment's median error curves, with their spread."""

import html

import numpy as np
import pyqtgraph as pg

from simulator.analysis.experiment_plan import ExperimentPlan
from simulator.analysis.experiment_results import ExperimentResult
from simulator.gui import theme
from simulator.gui.panels.base import Panel, Plot, smaller
from simulator.i18n import tr
from simulator.kernel.updates import update_of
from simulator.workspace.experiments import band_columns

MOST_CURVES = 8  # There are no more colours.


def _title(plan: ExperimentPlan, combination: int) -> str:
    """The values alone, in the order of the table's columns, so that the legend stays small."""
    values, setup = plan.combinations[combination]
    return " · ".join(filter(None, values)) or setup.rule


class BandPlot(Plot):
    def __init__(self, panel: Panel) -> None:
        super().__init__(panel, tr("Median curves"), lambda: band_columns(panel.session.experiment))
        self.setToolTip(
            tr(
                "The median training error, and the middle half of the runs. "
                "Select rows of the summary to see only their curves."
            )
        )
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
        self.clear()
        self.key.clear()
        if result:
            self.name_axes(tr("epoch"), tr(update_of(result.plan.network).error.sum_name))
        # Only the axis is told, since the plot's own log mode does not reach filled areas.
        self.getAxis("left").setLogMode(logarithmic)
        for index, at in enumerate(combinations[:MOST_CURVES]):
            assert result
            epochs, *quartiles = result.bands[at]
            errors = np.clip(quartiles, 0, 1e100)
            if logarithmic:  # An error of 0 is drawn just below the others.
                errors = errors.clip(min=errors[errors > 0].min(initial=1) / 10)
            lower, median, upper = np.log10(errors) if logarithmic else errors
            colour, known = theme.current().series_colour(index), np.isfinite(upper)
            edges = (pg.PlotCurveItem(epochs[known], edge[known]) for edge in (lower, upper))
            self.addItem(pg.FillBetweenItem(*edges, brush=theme.translucent(colour, 0.2)))
            pen = pg.mkPen(colour, width=theme.thick(2))
            line = self.plot(epochs, median, pen=pen, antialias=True, connect="finite")
            self.key.addItem(line, html.escape(_title(result.plan, at)))
        self.key.setVisible(bool(combinations))
        self.autoRange(padding=0.03)
