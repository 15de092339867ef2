"""Repeating training from new weights, and comparing settings."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QProgressBar, QSplitter, QTableView, QTabWidget, QWidget

from simulator.analysis.columns import filled
from simulator.analysis.experiments.outcomes import outcome_of
from simulator.analysis.experiments.plan import ExperimentPlan
from simulator.analysis.experiments.protocol_notes import notes_on, setting_rows, warnings_of
from simulator.analysis.experiments.protocol_tables import ProtocolTables
from simulator.analysis.experiments.results import ExperimentResult
from simulator.errors import UserError
from simulator.gui.actions.experimenter import Experimenter
from simulator.gui.panels.base import Panel
from simulator.gui.panels.experiments.bars import BarChart
from simulator.gui.panels.experiments.form import ExperimentForm
from simulator.gui.panels.experiments.plot import MOST_CURVES, BandPlot
from simulator.gui.panels.experiments.stage import StagedExperiment
from simulator.gui.panels.experiments.table import ColumnTable
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, as_tooltip, button, column, label, row
from simulator.i18n import tr
from simulator.kernel.graph.verdicts import EVERY_OUTPUT
from simulator.properties import cached_property
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.experiments import Experiments
from simulator.workspace.parts.notices import Notices
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.training import Training
from simulator.workspace.runs.experiments import load_run

_LINES_FOR_BOTH = 48  # In a narrower panel, counted in line heights, the plot becomes a tab.


class ExperimentPanel(Panel):
    export_wanted = Signal()

    def __init__(
        self,
        notices: Notices,
        documents: Documents,
        runs: Runs,
        experiments: Experiments,
        training: Training,
        experimenter: Experimenter,
    ) -> None:
        super().__init__()
        self.notices, self.experiments, self.training = notices, experiments, training
        self.experimenter = experimenter
        self.experimenter.changed.connect(self.refresh)
        self.result: ExperimentResult | None = None  # The one in the tables.
        self.sheet: ProtocolTables | None = None  # Its tables, if it is a textbook protocol.
        self._planned: ExperimentPlan | None = None  # The last one put into the form.
        self.go = action(self, tr("Start"), self._start_or_cancel)
        self.go.setToolTip(tr("Train many times, with the settings in Controls, on all cores"))
        self.load = action(
            self, tr("Load run"), self._load, tip=tr("Train the selected run again in the window")
        )
        self.export = action(self, tr("CSV…"), self.export_wanted.emit)
        self.progress = QProgressBar(format="%v/%m")
        self.progress.setAccessibleName(tr("Runs"))
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        self.progress.setMinimumWidth(50)
        self.form = ExperimentForm(documents, runs, button(self.go), self.progress)
        self.form.submitted.connect(self._start)
        self.setFocusProxy(self.form.run_count)

        self.summary, self.runs = ColumnTable(tr("Summary")), ColumnTable(tr("Runs"))
        self.summary.selectionModel().selectionChanged.connect(self._draw)
        self.summary.cells.modelReset.connect(self._draw)
        self.runs.selectionModel().selectionChanged.connect(self.refresh)
        for signal in (self.runs.selectionModel().selectionChanged, self.runs.cells.modelReset):
            signal.connect(lambda: self.sheet and self._draw())
        self.runs.cells.modelReset.connect(self.refresh_soon)
        self.runs.doubleClicked.connect(self._load)
        self.sheet_tables = {
            name: ColumnTable(title, sortable=False)
            for name, title in (
                ("weights", tr("Weights")),
                ("test", tr("Test")),
                ("predictions", tr("Predictions")),
                ("settings", tr("Settings")),
            )
        }
        self.plot, self.chart = BandPlot(self, experiments), BarChart(self)
        self.curves, self.bars = QWidget(), QWidget(self, accessibleName=tr("Bars"), visible=False)
        for page, figure in ((self.curves, self.plot), (self.bars, self.chart)):
            page.setLayout(column(figure, figure.key))
        self.logarithmic = QCheckBox(tr("Log scale"))
        self.logarithmic.setChecked(True)  # Or else the first epochs dwarf the differences.
        self.logarithmic.toggled.connect(self._draw)
        self.caption = label(wrap=True, faint=True)
        self.problem = label(wrap=True)

        self.tabs, corner = QTabWidget(documentMode=True), QWidget()
        self.tabs.setAccessibleName(tr("Results"))
        corner.setLayout(row(button(self.load), button(self.export)))
        self.tabs.setCornerWidget(corner)
        self.tabs.addTab(self.summary, tr("Summary"))
        self.tabs.addTab(self.runs, tr("Runs"))
        self.tabs.currentChanged.connect(self.refresh_soon)
        self.splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        self.splitter.addWidget(self.tabs)
        self.splitter.addWidget(self.curves)
        self._wide: bool | None = None
        footer = row(self.caption, self.logarithmic)
        footer.setStretch(0, 1)
        layout = column(self.form, self.problem, self.splitter, footer)
        layout.setStretch(2, 1)
        self._column = column(self.backstage(layout), margin=4)
        self.setLayout(self._column)

    @cached_property
    def staged(self) -> StagedExperiment:
        self._column.addWidget(staged := StagedExperiment(self, self.experiments))
        return staged

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        self.staged.look = view or "bars"

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(60 * line, 18 * line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The protocol's tables need all the width."""
        wide = self.width() >= _LINES_FOR_BOTH * self.fontMetrics().height() and not self.sheet
        if wide != self._wide:
            self._wide = wide
            self.form.arrange(3 if wide else 2)
            if wide:
                self.splitter.addWidget(self.curves)  # That takes its tab away.
                self.curves.show()
                self.splitter.setSizes([6200, 3800])
            else:
                self.tabs.addTab(self.curves, tr("Curves"))

    def restyle(self) -> None:
        if self.on_stage:
            self.staged.restyle()
        self.plot.restyle()
        self.problem.setStyleSheet(f"color: {theme.current().bad}")
        for table in (self.summary, self.runs, *self.sheet_tables.values()):
            table.fit()
        self._draw()

    def _start_or_cancel(self) -> None:
        if self.experimenter.experiment:
            self.experimenter.cancel()
        else:
            self._start()

    def _start(self) -> None:
        if self.experimenter.experiment:  # Enter in a field must not throw finished runs away.
            return
        try:
            self._planned = self.form.plan()
        except UserError as error:
            self.experimenter.problem = str(error)
            self.refresh()
        else:
            self.experimenter.start(self._planned)

    def _load(self) -> None:
        if self.result and (chosen := self.runs.chosen()):
            load_run(self.notices, self.training, self.result.plan, self.result.rows[chosen[0]].key)

    def refresh(self) -> None:
        if self.on_stage:
            self.staged.refresh()
            return
        result, running = self.experiments.result, self.experimenter.experiment
        if running and running.plan.protocol:  # Its tables fill as its few runs end.
            shown = self.result if self.result and self.result.plan is running.plan else None
            has_news = self.experimenter.finished > (len(shown.rows) if shown else 0)
            result = running.result() if has_news else shown
        if result is not self.result:
            self._show_result(result)
            if result:
                self._show_plan(result.plan)
        if running:
            self._show_plan(running.plan)
            self.progress.setMaximum(running.plan.total)
            self.progress.setValue(self.experimenter.finished)
        self.progress.setVisible(bool(running))
        self.go.setText(tr("Cancel") if running else tr("Start"))
        self.load.setEnabled(len(self.runs.chosen()) == 1)
        self.export.setEnabled(bool(result) and result is self.experiments.result)
        self.export.setToolTip(
            tr("Save each table as a file") if self.sheet else tr("Save a row for each run")
        )
        warnings = warnings_of(self.sheet) if self.sheet else ()
        self.problem.setText(self.experimenter.problem or " ".join(warnings))
        self.problem.setVisible(bool(self.problem.text()))
        self.logarithmic.setVisible(bool(self._wide) or self.tabs.currentWidget() is self.curves)
        self.caption.setText(self._caption())

    def _show_result(self, result: ExperimentResult | None) -> None:
        self.result = result
        self.sheet = sheet = ProtocolTables(result) if result and result.plan.protocol else None
        texts = {}
        self.runs.setSortingEnabled(not sheet)  # Its few runs need no arrows, which take room.
        if sheet:
            self.summary.show_columns([])
            self.runs.show_columns(sheet.tables[0].columns)
            texts = {each.name: each.text() for each in sheet.tables[1:]}
            texts["settings"] = [tr("Setting"), tr("Value")], setting_rows(sheet)
        else:
            marked = result.best_row if result else None
            self.summary.show_columns(result.summary_columns() if result else [], marked)
            self.runs.show_columns(filled(result.run_columns()) if result else [])
        for table in (self.summary, self.runs):
            is_strict = result and result.counts_strictly and not sheet
            table.horizontalHeader().setToolTip(
                as_tooltip(tr(EVERY_OUTPUT.meaning)) if is_strict else ""
            )
        modes = QTableView.SelectionMode
        self.runs.setSelectionMode(modes.ExtendedSelection if sheet else modes.SingleSelection)
        for name, table in self.sheet_tables.items():
            table.show_text(texts.get(name, ([], [])))
        extra = [self.sheet_tables[name] for name in texts]
        usual = [self.summary, self.runs, *[self.bars] * bool(result)]
        self._show_tabs([self.runs, *extra] if sheet else usual)

    def _show_tabs(self, tables: Sequence[QWidget]) -> None:
        """The plot's own tab, if it has one, stays last."""
        pages = map(self.tabs.widget, range(self.tabs.count()))
        if (shown := [page for page in pages if page is not self.curves]) != tables:
            for _ in shown:
                self.tabs.removeTab(0)
            for at, table in enumerate(tables):
                self.tabs.insertTab(at, table, table.accessibleName())
            self.tabs.setCurrentIndex(0)
        self._arrange()

    def _show_plan(self, plan: ExperimentPlan) -> None:
        """That of a lesson or a project. The user's own is there already, as it was typed."""
        if plan is not self._planned:
            self._planned = plan
            self.form.show_plan(plan)

    def _caption(self) -> str:
        result, tab = self.result, self.tabs.currentWidget()
        running = self.experimenter.experiment
        if running and running.plan.protocol and not result:
            return tr("The protocol's tables appear here as its runs end.")
        if not result:
            return tr("Press Start to train many times, each from new weights.")
        parts = []
        if not result.complete and result is self.experiments.result:
            text = tr("Cancelled after {count} of {total} runs.")
            parts.append(text.format(count=len(result.rows), total=result.plan.total))
        if self.sheet:
            return " ".join([*parts, *self._sheet_caption(self.sheet)])
        if tab is self.runs:
            parts.append(tr("Double-click a run to load it."))
        elif tab is self.bars:
            parts.append(tr("Right-click the chart to save it."))
        elif tab is self.curves:
            parts.append(tr("The median, and the middle half of the runs."))
        elif self.summary.cells.marked is not None:
            parts.append(tr("In bold: the lowest error on unseen patterns."))
        elif result.plan.threshold is not None:
            parts.append(tr("In brackets: 95% confidence intervals."))
        if len(result.groups) > MOST_CURVES and (self._wide or tab is self.curves):
            text = tr("Only {count} curves fit; select rows of the summary.")
            parts.append(text.format(count=MOST_CURVES))
        return " ".join(parts)

    def _sheet_caption(self, sheet: ProtocolTables) -> list[str]:
        tab = self.tabs.currentWidget()
        if tab is self.curves:
            return [self.plot.toolTip()]
        if tab is self.runs:
            return [*notes_on(sheet, "runs"), tr("Double-click a run to load it.")]
        name = next((name for name, table in self.sheet_tables.items() if table is tab), "")
        return list(notes_on(sheet, name))

    def _draw(self) -> None:
        if self.sheet:
            curves = self.sheet.curves()
            selected = [curves[at] for at in self.runs.chosen() if at < len(curves)]
            self.plot.show_runs(selected or curves, self.logarithmic.isChecked())
            return
        self.chart.show_outcome(outcome_of(self.result.plan, self.result) if self.result else None)
        every = list(self.result.groups) if self.result else []
        chosen = [every[at] for at in self.summary.chosen() if at < len(every)]
        self.plot.show_bands(self.result, chosen or every, self.logarithmic.isChecked())
