"""The scores of the shown set or a result file: a confusion matrix, or errors and a plot."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QListWidget, QTableView

from simulator.analysis.metrics.assessment import Scores, assess
from simulator.analysis.metrics.relative_error import relative_error_means
from simulator.analysis.metrics.scored_files import ResultFile, open_result_files, score_columns
from simulator.gui.actions.resting import RestingBackground
from simulator.gui.panels.base import Panel, Plot
from simulator.gui.panels.experiments.table import ColumnTable
from simulator.gui.panels.pictures.cell_pictures import CellPictures
from simulator.gui.panels.results.confusion import ConfusionMatrix
from simulator.gui.panels.results.score_table import ScoreTable
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, button, choice, column, label, row
from simulator.gui.widgets.legend import Legend, Line, Mark
from simulator.gui.widgets.saving import has_decimal_comma
from simulator.gui.widgets.set_bar import SetBar
from simulator.i18n import tr, trn
from simulator.kernel.graph.verdicts import CRITERIA
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import PatternSet
from simulator.workspace.editing.pattern_editor import PatternEditor
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.notices import Notices
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.view import View
from simulator.workspace.projects.plot_data import Columns
from simulator.workspace.projects.result_tables import error_types, save_result_columns

_MOST_LISTED, _MOST_POINTS = 1000, 3000


class ScoresPanel(Panel):
    export_wanted = Signal()

    def __init__(
        self,
        notices: Notices,
        documents: Documents,
        runs: Runs,
        view: View,
        pattern_editor: PatternEditor,
    ) -> None:
        super().__init__()
        self.notices, self.runs, self.view = notices, runs, view
        self.bar, self.file_name = SetBar(documents, view, pattern_editor), label()
        self.bar.role.hide()
        self.criterion = choice(
            tr("When a pattern counts as right"),
            {each: tr(each.title) for each in CRITERIA.values()},
        )
        self.criterion.activated.connect(self.refresh_soon)
        self.close_file = action(self, tr("Close"), self._close)
        self._close_button = button(self.close_file)
        self.export = action(
            self, tr("CSV…"), self.export_wanted.emit, tip=tr("Save a row for each file")
        )
        self._export_button = button(self.export)
        self.file_table = ColumnTable(tr("Scores of the result files"))
        self.file_table.doubleClicked.connect(self._show_chosen_file)
        self.headline, self.caption = label(wrap=True), label(wrap=True, faint=True)
        self.model, self.table = ScoreTable(), QTableView()
        self.table.setAccessibleName(tr("Scores"))
        self.table.setModel(self.model)
        self.table.setTabKeyNavigation(False)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.selectionModel().currentChanged.connect(self._show_details)
        self.members = QListWidget()
        self.members.setAccessibleName(tr("The patterns in this cell"))
        self.members.currentRowChanged.connect(self._present)
        self.plot = Plot(self, tr("Predicted against actual"), self._columns)
        self.plot.legend = self.key = Legend()
        self.plot.caption = self.headline.text
        self.diagonal = self.plot.plot(antialias=True)
        self.points = pg.ScatterPlotItem(pen=None, antialias=True)
        self.as_picture = action(
            self, tr("Picture"), lambda: self._show_scores(self.scores), tip=tr("Confusion matrix")
        )
        self.as_picture.setCheckable(True)
        self._picture_button = button(self.as_picture)
        self.plot.addItem(self.points)
        self.plot.clicked.connect(self._present_nearest)

        self.scores: Scores | None = None
        self.listed: Indices = np.zeros(0, dtype=np.intp)
        self._file: tuple[PatternSet, Floats] | Scores | None = None
        self._files: list[ResultFile] = []  # In one table, unless one of them is being shown.
        self._scored: tuple[object, object] = (None, None)
        self.worker = RestingBackground(self)
        self.worker.result.connect(self._show_scores)
        self.worker.idle.connect(self.refresh_soon)
        top = row(
            self.bar, self.file_name, self._close_button, self._export_button, None, self.criterion
        )
        top.addWidget(self._picture_button)
        self.setFocusProxy(self.table)
        self._had_pictures = False
        self._awaited_for: PatternSet | None = None
        self._row = row(self.table, self.members)
        self._column = column(
            self.backstage(column(top)),
            self.headline,
            self._row,
            self.file_table,
            self.plot,
            self.key,
            self.caption,
            margin=2,
        )
        self.setLayout(self._column)

    @cached_property
    def matrix(self) -> ConfusionMatrix:
        matrix = ConfusionMatrix(self)
        matrix.caption = self.headline.text
        matrix.cell_clicked.connect(
            lambda *cell: self.table.setCurrentIndex(self.model.index(*cell))
        )
        self._row.insertWidget(0, matrix, 3)
        self._column.addWidget(matrix.key)
        return matrix

    @cached_property
    def pictures(self) -> CellPictures:
        pictures = CellPictures(self, self.view)
        self._row.addWidget(pictures, 2)
        self._row.setStretchFactor(self.table, 3)
        return pictures

    def _scored_patterns(self) -> PatternSet | None:
        return self._file[0] if isinstance(self._file, tuple) else self.view.answers.patterns

    def _picture_patterns(self) -> PatternSet | None:
        """If the scores on show are those of pictures. They may lag behind another set."""
        patterns, scores = self._scored_patterns(), self.scores
        if isinstance(self._file, Scores) or not (patterns and patterns.picture and scores):
            return None
        return patterns if scores.classification and scores.patterns == len(patterns) else None

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        self.as_picture.setChecked(True)
        self._scored = None, None

    def restyle(self) -> None:
        colours, line = theme.current(), self.fontMetrics().height()
        self.plot.restyle()
        self.diagonal.setPen(
            pg.mkPen(colours.faint, width=theme.scaled(1), style=Qt.PenStyle.DashLine)
        )
        self.points.setBrush(theme.translucent(colours.positive, 0.7))
        self.points.setSize(theme.scaled(7))
        perfect = Line(tr("perfect"), colours.faint, Qt.PenStyle.DashLine)
        self.key.show_entries([Mark(tr("a pattern"), colours.positive), perfect])
        self.file_table.fit()
        self.members.setFixedWidth(8 * line)
        self.table.verticalHeader().setDefaultSectionSize(round(1.6 * line))
        self.table.horizontalHeader().setMinimumSectionSize(2 * line)

    def show_file(self, title: str, answers: tuple[PatternSet, Floats] | Scores | None) -> None:
        """Score a file's patterns and outputs instead of the network, or with None, go back."""
        self._files = []
        self._show_one(title, answers)

    def open_files(self, paths: Sequence[Path]) -> None:
        """Score result files instead of the network: one in full, or several in one table."""
        files, repairs = open_result_files(paths, self.view.answers.patterns)
        if len(files) == 1:
            self.show_file(files[0].name, files[0][1:])
        else:
            self._files = files
            self._show_one("", None)
        self.notices.tell("\n".join(repairs))

    def save_files_table(self, path: Path) -> None:
        decimal_comma = has_decimal_comma()
        save_result_columns(self.file_table.cells.columns, path, decimal_comma)

    def _show_one(self, title: str, answers: tuple[PatternSet, Floats] | Scores | None) -> None:
        self._file = answers
        self.file_name.setText(title)
        self.refresh()

    def _show_chosen_file(self) -> None:
        for at in self.file_table.chosen()[:1]:
            self._show_one(self._files[at].name, self._files[at][1:])

    def _close(self) -> None:
        """One file of several gives way to their table."""
        self._files = self._files if self._file else []
        self._show_one("", None)

    def _show_files_table(self) -> None:
        columns, count = score_columns(self._files, self.criterion.currentData()), len(self._files)
        names = {each.name.partition(" ")[0] for each in columns}
        self._show_scores(None)
        self.headline.hide()
        self.file_table.show_columns(columns)
        title = trn("{count} result file", "{count} result files", count)
        self.file_name.setText(title.format(count=count))
        notes = [relative_error_means()] * ("relative_error" in names)
        self.caption.setText(" ".join([tr("Double-click a file for its details."), *notes]))
        self.caption.show()
        self.criterion.setVisible("accuracy" in names)

    def refresh(self) -> None:
        answers, file, criterion = self.view.answers, self._file, self.criterion.currentData()
        self.bar.refresh()
        subject = file or self._files or answers
        self.bar.setVisible(subject is answers)
        for widget in (self.file_name, self._close_button):
            widget.setVisible(subject is not answers)
        for part in (self.file_table, self._export_button):
            part.setVisible(subject is self._files)
        if "pictures" in vars(self):
            self.pictures.grid.redraw()  # It marks the presented one.
        if self._scored[0] is subject and self._scored[1] is criterion:
            return
        patterns = answers.patterns
        if subject is not answers:
            self.worker.cancel()  # Or the network's scores would arrive later, and replace these.
        if subject is self._files:
            self._show_files_table()
        elif file:
            self._show_scores(file if isinstance(file, Scores) else assess(*file, None, criterion))
        elif not (answers.has_targets and patterns):
            self._show_scores(None)
        elif not self._may_score(patterns):
            return
        else:

            def job() -> Iterator[Scores]:
                yield assess(patterns, answers.evaluation.outputs, answers.network, criterion)

            if answers.quick:
                self._show_scores(next(job()))
            else:
                self.worker.start(job)
        self._scored = subject, criterion

    def _may_score(self, patterns: PatternSet) -> bool:
        """Meanwhile the last scores stay on show, unless they are those of another set."""
        is_other = patterns is not self._awaited_for
        if is_other:
            self._awaited_for = patterns
            self.worker.cancel()
            if not self.view.answers.quick:
                self._show_scores(None)
                self.headline.setText(tr("Working out the scores…"))
        rests = self.runs.running and self.worker.is_resting and self.scores and not is_other
        return not (self.worker.busy or rests)

    def _show_scores(self, scores: Scores | None) -> None:
        self.scores = scores
        classes = bool(scores and scores.classification)
        if self.model.show(scores) or not self.runs.running:
            self.table.resizeColumnsToContents()
        self.table.viewport().update()
        self.headline.setText(
            scores.headline()
            if scores
            else tr("Scores need patterns with targets, and a network that fits them.")
        )
        hint = tr("Rows are true classes, columns predicted ones. Click a cell for its patterns.")
        self.caption.setText(
            hint if classes else tr("Errors are in your own units, where those are known.")
        )
        self.table.setToolTip(error_types() if classes else "")
        self.criterion.setVisible(classes)
        self._picture_button.setVisible(classes)
        has_pictures = self._picture_patterns() is not None
        if classes and has_pictures != self._had_pictures and not self.on_stage:
            self._had_pictures = has_pictures
            self.as_picture.setChecked(has_pictures)  # That leaves room for them.
        is_drawn = classes and self.as_picture.isChecked()
        if is_drawn or "matrix" in vars(self):
            self.matrix.setVisible(is_drawn)
            self.matrix.key.setVisible(is_drawn)
        if is_drawn and scores and scores.classification:
            self.matrix.show_classes(scores.classification, self._set_title(scores))
        self.members.setVisible(classes and not (is_drawn or has_pictures))
        self.headline.setVisible(not (scores and self.on_stage))
        for figure in (self.plot, self.key):
            figure.setVisible(bool(scores) and not classes)
        for widget in (self.table, self.caption):
            widget.setVisible(bool(scores) and not (is_drawn or self.on_stage))
        rows = 1.3 + min(3, self.model.rowCount())
        self.table.setMaximumHeight(
            10_000 if classes else round(rows * self.table.verticalHeader().defaultSectionSize())
        )
        self._show_details()

    def _set_title(self, scores: Scores) -> str:
        """On the stage, where no bar names the set."""
        if not (self.on_stage and (shown := self.view.shown_set)):
            return ""
        title = trn("{role}: {count} pattern", "{role}: {count} patterns", scores.patterns)
        return title.format(role=tr(shown.role.value), count=scores.patterns)

    def _show_details(self) -> None:
        at, scores = self.table.currentIndex(), self.scores
        if scores and scores.regressions:
            name, actual, predicted = scores.regressions[max(0, at.row())]
            self.plot.name_axes(
                tr("actual {name}").format(name=name), tr("predicted {name}").format(name=name)
            )
            shown = slice(None, None, 1 + len(actual) // _MOST_POINTS)
            self.points.setData(actual[shown], np.nan_to_num(predicted[shown]).clip(-1e30, 1e30))
            self.diagonal.setData(*[[actual.min(), actual.max()]] * 2)
            if self.on_stage:  # The axes stand still while the points move towards the line.
                span = actual.min(), actual.max()
                self.plot.setRange(xRange=span, yRange=span, padding=0.1)
        self._show_cell((at.row(), at.column()) if at.isValid() else None)
        found, listed = scores and scores.classification, np.zeros(0, dtype=np.intp)
        if found and at.isValid():
            listed = found.in_cell(at.row(), at.column())[:_MOST_LISTED]
        if not np.array_equal(listed, self.listed):
            patterns = self._scored_patterns()
            self.listed = listed
            self.members.clear()
            names = (
                patterns.names if patterns and len(patterns.names) > listed.max(initial=0) else ()
            )
            for pattern in listed:
                number, name = str(pattern + 1), names[pattern] if names else ""
                self.members.addItem(number if name == number else f"{number}  {name}")

    def _show_cell(self, cell: tuple[int, int] | None) -> None:
        if "matrix" in vars(self):
            self.matrix.chosen = cell
            self.matrix.redraw()
        found, patterns = self.scores and self.scores.classification, self._picture_patterns()
        if found and patterns and (cell or not self.on_stage):
            self.pictures.show_cell(patterns, found, cell)
            self.pictures.show()
        elif "pictures" in vars(self):
            self.pictures.hide()

    def _present(self, at: int) -> None:
        if 0 <= at < len(self.listed) and not self._file:
            self.view.show(int(self.listed[at]))

    def _present_nearest(self, point: QPointF) -> None:
        if self.scores and self.scores.regressions and not self._file:
            _, actual, predicted = self.scores.regressions[max(0, self.table.currentIndex().row())]
            self.view.show(int(np.hypot(actual - point.x(), predicted - point.y()).argmin()))

    def _columns(self) -> Columns:
        columns: Columns = {}
        for name, actual, predicted in self.scores.regressions if self.scores else ():
            columns |= {name: actual, tr("predicted {name}").format(name=name): predicted}
        return columns
