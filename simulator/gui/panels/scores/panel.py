"""The scores of the shown set or a result file: a confusion matrix, or errors and a plot."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget

from simulator.analysis.columns import Column
from simulator.analysis.metrics.assessment import Scores, assess
from simulator.analysis.metrics.scored_files import score_columns
from simulator.gui.panels.base import Panel
from simulator.gui.panels.pictures.cell_pictures import CellPictures
from simulator.gui.panels.scores.confusion import ConfusionMatrix
from simulator.gui.panels.scores.regression_plots import PredictionPlot
from simulator.gui.panels.scores.result_files import ResultFiles
from simulator.gui.panels.scores.score_table import ScoreTable
from simulator.gui.panels.scores.scoring import Scoring, is_small, set_title
from simulator.gui.widgets.common import action, button, choice, column, label, row
from simulator.gui.widgets.saving import has_decimal_comma
from simulator.gui.widgets.set_bar import SetBar
from simulator.i18n import tr
from simulator.kernel.graph.verdicts import CRITERIA, Verdict
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.properties import cached_property
from simulator.workspace.editing.pattern_editor import PatternEditor
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.notices import Notices
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.view import View
from simulator.workspace.projects.result_tables import error_types, save_result_columns

_MOST_LISTED = 1000


def _in_full(
    patterns: PatternSet, outputs: Floats, network: Network | None, criterion: Verdict
) -> Scores:
    scores = assess(patterns, outputs, network, criterion)
    _ = scores.classification and scores.classification.error_texts  # Not on the window's thread.
    return scores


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
        self.runs, self.view = runs, view
        self.bar, self.files = SetBar(documents, view, pattern_editor), ResultFiles(notices)
        self.bar.role.hide()
        self.files.changed.connect(self.refresh)
        self.files.export_wanted.connect(self.export_wanted)
        self.criterion = choice(
            tr("When a pattern counts as right"),
            {each: tr(each.title) for each in CRITERIA.values()},
        )
        self.criterion.activated.connect(self.refresh_soon)
        self.headline, self.caption = label(wrap=True), label(wrap=True, faint=True)
        self.table, self.members = ScoreTable(), QListWidget()
        self.table.selectionModel().currentChanged.connect(self._show_details)
        self.members.setAccessibleName(tr("The patterns in this cell"))
        self.members.currentRowChanged.connect(self._present)
        self.plot = PredictionPlot(self)
        self.plot.caption = self.headline.text
        self.plot.picked.connect(self._present_value)
        self.as_picture = action(
            self, tr("Picture"), lambda: self._show_scores(self.scores), tip=tr("Confusion matrix")
        )
        self.as_picture.setCheckable(True)
        self._picture_button = button(self.as_picture)

        self.scores: Scores | None = None
        self.listed: Indices = np.zeros(0, dtype=np.intp)
        self._had_pictures = False
        self.worker = Scoring(self, runs)
        self.worker.result.connect(self._take)
        self.setFocusProxy(self.table)
        self._row = row(self.table, self.members)
        self._column = column(
            self.backstage(row(self.bar, self.files, None, self.criterion, self._picture_button)),
            self.headline,
            self._row,
            self.files.table,
            self.plot,
            self.plot.key,
            self.caption,
            margin=2,
        )
        self.setLayout(self._column)

    @cached_property
    def matrix(self) -> ConfusionMatrix:
        matrix = ConfusionMatrix(self)
        matrix.caption = self.headline.text
        matrix.cell_clicked.connect(
            lambda *cell: self.table.setCurrentIndex(self.table.cells.index(*cell))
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
        return self.files.chosen.patterns if self.files.chosen else self.view.answers.patterns

    def _picture_patterns(self) -> PatternSet | None:
        """If the scores on show are those of pictures. They may lag behind another set."""
        patterns, scores = self._scored_patterns(), self.scores
        if not (patterns and patterns.picture and scores):
            return None
        return patterns if scores.classification and scores.patterns == len(patterns) else None

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        self.as_picture.setChecked(True)
        self.worker.forget()

    def showEvent(self, event: QShowEvent) -> None:
        if self.frames and not (self.on_stage or self.files.are_open):
            self.view.prefer_held_out()
        super().showEvent(event)

    def restyle(self) -> None:
        self.plot.restyle()
        self.table.restyle()
        self.files.table.fit()
        self.members.setFixedWidth(8 * self.fontMetrics().height())

    def open_files(self, paths: Sequence[Path]) -> None:
        """Score result files instead of the network: one in full, or several in one table."""
        self.files.open(paths, self.view.answers.patterns)

    def save_files_table(self, path: Path) -> None:
        save_result_columns(self.files.table.cells.columns, path, has_decimal_comma())

    def refresh(self) -> None:
        answers, files, criterion = self.view.answers, self.files, self.criterion.currentData()
        self.bar.refresh()
        self.bar.setVisible(not files.are_open)
        files.setVisible(files.are_open)
        if "pictures" in vars(self):
            self.pictures.grid.redraw()  # It marks the presented one.
        if files.is_reading:
            self.worker.forget()
            self._take(tr("Working out the scores…"))
        elif file := files.chosen:
            work = partial(_in_full, file.patterns, file.outputs, None, criterion)
            self.worker.ask(file, file.patterns, criterion, work, is_small(file.patterns))
        elif files.all:
            is_quick = all(is_small(each.patterns) for each in files.all)
            self.worker.ask(
                files.all, None, criterion, partial(score_columns, files.all, criterion), is_quick
            )
        else:

            def scored() -> Scores:
                found = answers.evaluation
                return _in_full(found.patterns, found.outputs, answers.network, criterion)

            self.worker.follow(answers, criterion, scored)

    def _take(self, found: Scores | list[Column] | str) -> None:
        self._show_scores(found if isinstance(found, Scores) else None)
        small_print = self.files.show_table(found if isinstance(found, list) else None)
        if isinstance(found, str):
            self.headline.setText(found)
        elif isinstance(found, list):
            self.headline.hide()
            self.caption.setText(small_print)
            self.caption.show()
            self.criterion.setVisible(any(each.name == "accuracy" for each in found))

    def _show_scores(self, scores: Scores | None) -> None:
        self.scores = scores
        classes = bool(scores and scores.classification)
        self.table.show_scores(scores, holds_still=self.runs.running)
        self.headline.setText(scores.headline() if scores else "")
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
            self.matrix.show_classes(scores.classification, set_title(self.view) * self.on_stage)
        self.members.setVisible(classes and not (is_drawn or has_pictures))
        self.headline.setVisible(not (scores and self.on_stage))
        for figure in (self.plot, self.plot.key):
            figure.setVisible(bool(scores) and not classes)
        for widget in (self.table, self.caption):
            widget.setVisible(bool(scores) and not (is_drawn or self.on_stage))
        self._show_details()

    def _show_details(self) -> None:
        at, scores = self.table.currentIndex(), self.scores
        if scores and scores.regressions:
            self.plot.show_regression(scores.reported[max(0, at.row())])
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
        if 0 <= at < len(self.listed) and not self.files.are_open:
            self.view.show(int(self.listed[at]))

    def _present_value(self, place: int) -> None:
        if self.scores and not self.files.are_open:
            self.view.show(self.scores.pattern_of(place))
