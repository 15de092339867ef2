"""The patterns panel: what the network makes of each pattern, a row each."""

import numpy as np
from PySide6.QtCore import (
    QModelIndex,
    Qt,
)

from simulator.analysis.views.labels import answer_names
from simulator.gui.panels.base import CENTRE, Panel, smaller
from simulator.gui.panels.data.answers_table import (
    CODE_ON_STAGE,
    NUMBERS_UP_TO,
    AnswersDelegate,
    AnswersModel,
    AnswersTable,
    Column,
)
from simulator.gui.panels.data.gallery import Gallery
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import action, button, column, label, row
from simulator.gui.widgets.plots.legend import Entry, Mark
from simulator.gui.widgets.plots.steady_legend import SteadyLegend
from simulator.gui.widgets.set_bar import SetBar
from simulator.i18n import tr
from simulator.kernel.graph.updates import update_of
from simulator.model.arrays import Indices
from simulator.model.wiring.grid import Picture, picture_of
from simulator.workspace.editing.pattern_editor import PatternEditor
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.listeners import Listeners, Turn
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.view import View

_ROWS_IN_SIGHT = 30


class PatternsPanel(Panel):
    def __init__(
        self,
        listeners: Listeners,
        documents: Documents,
        runs: Runs,
        view: View,
        pattern_editor: PatternEditor,
    ) -> None:
        super().__init__()
        self.documents, self.runs, self.view = documents, runs, view
        self.model = AnswersModel(documents, view)
        self.delegate = AnswersDelegate(self.model)
        self._shown: tuple[object, ...] = (None,) * 3
        self._given: object = None
        self._needs: dict[Column, float] = {}
        self.table = AnswersTable(self, view)
        self.table.setModel(self.model)
        self.table.resized.connect(self.share_out_space)
        self.table.setItemDelegate(self.delegate)
        self.table.selectionModel().currentRowChanged.connect(self._present)
        self.table.clicked.connect(lambda index: view.show(index.row()))
        self.table.verticalHeader().sectionPressed.connect(view.show)
        self.bar = SetBar(documents, view, pattern_editor)
        self.edit = action(self, tr("Edit"), self._open_editor, tip=tr("Open the pattern editor"))
        self.table.doubleClicked.connect(self._open_editor)
        self.empty = label(
            tr("No patterns are open. Open a table or a .pat file."), wrap=True, faint=True
        )
        self.empty.setAlignment(CENTRE)
        self.gallery, self.legend = Gallery(self, documents, view), SteadyLegend()
        self.gallery.legend, self._as_gallery = self.legend, False
        self.gallery.hide()
        tools = self.backstage(row(self.bar, None, button(self.edit)))
        self.setLayout(column(tools, self.table, self.gallery, self.empty, self.legend, margin=2))
        listeners.subscribe(self._rebuild_if_needed, Turn.FIRST)

    def _present(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() != self.view.pattern:
            self.view.show(index.row())

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        self._as_gallery, self.delegate.on_stage = view == "gallery", True
        self.table.setFrameShape(self.table.Shape.NoFrame)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The arrow keys are the presenter's.
        self.restyle()

    def restyle(self) -> None:
        self._shown = (None,) * 3
        if self.on_stage:
            colours, font = theme.current(), smaller(self.font(), 1.15)
            self.table.setStyleSheet(
                f"QHeaderView, QHeaderView::section, QTableCornerButton::section, QTableView"
                f" {{ background: {colours.paper}; color: {colours.ink}; border: none;"
                f" font-size: {font.pointSizeF()}pt }}"
            )

    def _show_legend(self) -> None:
        entries = self.gallery.entries() if self._as_gallery else self._table_entries()
        if self.on_stage:
            self.legend.keep_room_for(list(entries))
        shown = [entry for entry, is_drawn in entries.items() if is_drawn]
        self.legend.show_entries(shown if self.model.rows else [])

    def _table_entries(self) -> dict[Entry, object]:
        colours, on_stage = theme.current(), self.on_stage
        rows = range(min(self.model.rows, _ROWS_IN_SIGHT) if on_stage else 0)
        kinds = Column.INPUT, Column.HIDDEN, Column.OUTPUT, Column.TARGET
        cells = (self.model.values(row, kind) for row in rows for kind in kinds)
        has_negatives = any(cell is not None and (cell < 0).any() for cell in cells)
        return {
            Mark(tr("above zero"), colours.positive, "s"): True,
            Mark(tr("below zero"), colours.negative, "s"): has_negatives or not on_stage,
            Mark(tr("presented"), colours.highlight, "s"): True,
            Mark(tr("changed"), colours.ink, "s", hollow=True): any(
                map(self.model.has_new_target, rows)
            ),
        }

    def _open_editor(self) -> None:
        if not self.on_stage:
            self.panel_wanted.emit("sheet")

    def refresh(self) -> None:
        self._rebuild_if_needed()
        self.bar.refresh()
        self.gallery.redraw()
        if self.on_stage:
            self._show_legend()
        if self.model.rows and self.table.currentIndex().row() != self.view.pattern:
            self.table.setCurrentIndex(self.model.index(self.view.pattern, 0))
        viewport = self.table.viewport()
        given = self._shown, self.view.pattern, self.view.by_hand
        if given == self._given and self.runs.running:  # Then only the answers change.
            for kind in set(Column) - {Column.INPUT, Column.TARGET}:
                left, width = self.table.columnViewportPosition(kind), self.table.columnWidth(kind)
                viewport.update(left, 0, width, viewport.height())
        else:
            viewport.update()
        self._given = given

    def _rebuild_if_needed(self) -> None:
        """This cannot wait for the next frame: Qt may paint rows that no longer exist."""
        answers, network = self.view.answers, self.documents.network
        shown = (network.units, answers.patterns, answers.layout)
        if all(new is old for new, old in zip(shown, self._shown, strict=True)):
            return
        self._shown = shown
        patterns = answers.patterns
        self.table.setVisible(patterns is not None and not self._as_gallery)
        self.gallery.setVisible(patterns is not None and self._as_gallery)
        self.empty.setVisible(patterns is None)
        units: dict[Column, Indices] = {
            Column.INPUT: network.inputs,
            Column.HIDDEN: update_of(network).answering(network)
            if update_of(network).has_categories
            else network.hidden,
            Column.OUTPUT: answers.layout.outputs if answers.layout else network.outputs,
            Column.TARGET: answers.layout.outputs if answers.layout else network.outputs,
        }
        self.delegate.pictures = {kind: picture_of(network, each) for kind, each in units.items()}
        if patterns and (shape := patterns.picture):
            cells = np.arange(shape.rows * shape.columns)
            self.delegate.pictures[Column.INPUT] = Picture(shape.rows, shape.columns, cells)
        for kind in (Column.HIDDEN, Column.OUTPUT, Column.TARGET):
            # Few units are easier to compare in a strip, but a memory answers with a picture.
            if update_of(network).has_categories or (
                len(units[kind]) <= 40 and update_of(network).needs_targets
            ):
                size = len(units[kind])
                self.delegate.pictures[kind] = Picture(1, size, np.arange(size))
        taught = patterns if answers.has_targets else self.documents.state.training_patterns
        self.delegate.output_names = tuple(answer_names(network, taught))
        if self.model.rows != len(patterns or ()):
            self.model.resize(len(patterns or ()))
        self.model.headerDataChanged.emit(Qt.Orientation.Vertical, 0, max(0, self.model.rows - 1))

        count = patterns.output_count if patterns else 0
        has_targets = bool(count) and (update_of(network).needs_targets or answers.has_targets)
        line = self.table.fontMetrics().height()
        self._needs = {kind: self._width_needed(kind, line) for kind in units}
        heading = self.table.horizontalHeader().sectionSizeFromContents(Column.CODE).width()
        code = line * (0.55 * len(network.hidden) * answers.has_codes + 1.6)
        self._needs[Column.CODE] = max(heading, code * (CODE_ON_STAGE if self.on_stage else 1))
        self._needs[Column.VERDICT] = line * (1.5 if answers.has_verdicts else 4.8)
        for kind, wanted in (
            (Column.HIDDEN, len(network.hidden)),
            (Column.CODE, answers.has_codes or update_of(network).has_categories),
            (Column.OUTPUT, update_of(network).has_outputs),
            (Column.TARGET, has_targets and not (self.on_stage and answers.has_codes)),
            (Column.VERDICT, has_targets),
        ):
            self.table.setColumnHidden(kind, not wanted)
        if not self.on_stage:  # There it depends on the answers, so it waits for `refresh`.
            self._show_legend()
        self.share_out_space()

    def _width_needed(self, kind: Column, line: int) -> float:
        picture, names = self.delegate.pictures[kind], self.delegate.output_names
        if picture.rows > 1:
            return 3.5 * line
        is_named = kind in (Column.OUTPUT, Column.TARGET)
        name = 0.4 * min(10, max(map(len, names), default=0)) * is_named
        if picture.columns <= NUMBERS_UP_TO:
            each = 1.2 if name else 2.8 if self.on_stage and kind is Column.HIDDEN else 1.9
            return line * max(3.5, each * picture.columns + 0.5 + name)
        return line * (min(7, 3 + picture.columns / 6) + name)

    def share_out_space(self) -> None:
        line = self.table.fontMetrics().height()
        tall = any(picture.rows > 1 for picture in self.delegate.pictures.values())
        fitting = self.table.viewport().height() / max(1, self.model.rows)
        # Rows shrink a little if that shows them all.
        height = (
            2.8 * line
            if tall
            else min((3.2 if self.on_stage else 1.9) * line, fitting)
            if fitting > 1.25 * line
            else 1.9 * line
        )
        self.table.verticalHeader().setDefaultSectionSize(int(height))
        needs = {k: need for k, need in self._needs.items() if not self.table.isColumnHidden(k)}
        fixed = {k: needs.pop(k) for k in (Column.CODE, Column.VERDICT) if k in needs}
        room = self.table.viewport().width() - sum(fixed.values())
        widths = {kind: need * room / sum(needs.values()) for kind, need in needs.items()}
        for kind, width in (widths | fixed).items():
            self.table.setColumnWidth(kind, int(width))
