"""An experiment on the stage: one picture, which fills in as the runs end."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QWidget

from simulator.analysis.experiments.outcomes import outcome_of
from simulator.analysis.experiments.plan import ExperimentPlan
from simulator.analysis.experiments.results import ExperimentResult
from simulator.gui.panels.base import CENTRE, Panel
from simulator.gui.panels.experiments.bars import BarChart
from simulator.gui.panels.experiments.plot import BandPlot
from simulator.gui.panels.experiments.table import ColumnTable
from simulator.gui.widgets.common import column, label
from simulator.i18n import tr
from simulator.workspace.parts.experiments import Experiments


def _asks_the_same(one: ExperimentPlan, other: ExperimentPlan) -> bool:
    return (one.runs, one.folds, one.variations) == (other.runs, other.folds, other.variations)


class _WideTable(ColumnTable):
    """Its rows and columns share out the room that their contents leave."""

    def __init__(self) -> None:
        super().__init__(tr("Summary"), sortable=False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setFrameShape(ColumnTable.Shape.NoFrame)

    def fit(self) -> None:
        self.resizeColumnsToContents()
        header = self.horizontalHeader()
        spare = max(0, self.viewport().width() - header.length()) // max(1, header.count())
        for at in range(header.count()):
            header.resizeSection(at, header.sectionSize(at) + spare)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()


class StagedExperiment(QWidget):
    def __init__(self, panel: Panel, experiments: Experiments) -> None:
        super().__init__()
        self.experiments, self.look = experiments, "bars"
        self.chart, self.plot = BarChart(panel), BandPlot(panel, experiments)
        self.table = _WideTable()
        self.count = label(faint=True)
        self.count.setAlignment(CENTRE)
        self._shown: object = None
        pictures = self.chart, self.chart.key, self.plot, self.plot.key, self.table
        self.setLayout(column(*pictures, self.count))

    def restyle(self) -> None:
        self.plot.restyle()
        self._shown = None

    def refresh(self) -> None:
        running, upcoming = self.experiments.under_way, self.experiments.upcoming
        result = self.experiments.result
        news = self.look, running, running and running.finished, upcoming, result
        if news == self._shown:
            return
        self._shown = news
        if running:
            result = running.result()
        elif upcoming and not (result and _asks_the_same(result.plan, upcoming)):
            result = None
        self._show(result.plan if result else upcoming, result, filling=bool(running))

    def _show(
        self, plan: ExperimentPlan | None, result: ExperimentResult | None, filling: bool
    ) -> None:
        done = len(result.rows) if result else 0
        has_curves = plan and not plan.protocol
        # A table without rows would be an empty picture, so the bars' frame stands in.
        look = self.look if {"table": done, "curves": has_curves}.get(self.look) else "bars"
        for name, widgets in (
            ("bars", (self.chart, self.chart.key)),
            ("curves", (self.plot, self.plot.key)),
            ("table", (self.table,)),
        ):
            for widget in widgets:
                widget.setVisible(name == look)
        text = tr("{count} of {total} runs, each from new weights")
        self.count.setText(text.format(count=done, total=plan.total) if plan else "")
        if look == "bars":
            self.chart.show_outcome(outcome_of(plan, result) if plan else None, filling)
        elif look == "table" and result:
            self.table.show_columns(result.summary_columns(), result.best_row)
        elif result and done:
            self.plot.show_bands(result, list(result.groups), logarithmic=True)
        elif plan:
            self.plot.show_frame(plan)
