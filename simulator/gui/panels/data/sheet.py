"""The pattern editor: a table that behaves like a spreadsheet."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QLocale, QModelIndex, QPoint, Qt
from PySide6.QtGui import QCursor, QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QLineEdit,
    QMenu,
    QTableView,
    QToolButton,
    QWidget,
)

from simulator.gui.dialogs.forms import ask
from simulator.gui.panels.base import Panel, smaller
from simulator.gui.panels.data.sheet_model import SheetModel
from simulator.gui.widgets.common import column, label, local_action, row
from simulator.gui.widgets.set_bar import SetBar
from simulator.i18n import tr
from simulator.model.arrays import Indices
from simulator.workspace.editing.pattern_editor import NAMES, PatternEditor
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.listeners import Listeners, Turn
from simulator.workspace.parts.notices import Notices
from simulator.workspace.parts.view import View

Keys = QKeySequence.StandardKey


class Sheet(QTableView):
    def __init__(self, model: SheetModel) -> None:
        super().__init__(wordWrap=False)
        self.setAccessibleName(tr("Pattern editor"))
        self.setModel(model)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # To highlight a selected column, a header would ask about each of its rows.
            header.setSelectionModel(QItemSelectionModel(model, header))

    def fit_columns(self) -> None:
        """Columns share the room, if that shows them all."""
        line = self.fontMetrics().height()
        fitting = self.viewport().width() / max(1, self.model().columnCount())
        width = int(min(fitting, 8 * line) if fitting > 3 * line else 5.4 * line)
        if width != self.horizontalHeader().defaultSectionSize():
            self.horizontalHeader().setDefaultSectionSize(width)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        with_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.key() == Qt.Key.Key_Escape or (event.key() == Qt.Key.Key_Tab and with_control):
            self.window().focusNextChild()  # Tab itself goes from cell to cell.
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.state() != self.State.EditingState:
            self._step_down()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:  # Enter was pressed.
            self._step_down()

    def _step_down(self) -> None:
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        if below.isValid():
            self.setCurrentIndex(below)

    def blocks(self) -> list[tuple[range, range]]:
        """The selection's rows and columns, with columns counted as the editor counts them."""
        selection = self.selectionModel().selection()
        parts = map(selection.at, range(selection.count()))
        spans = [(part.top(), part.bottom(), part.left(), part.right()) for part in parts]
        if not spans and (current := self.currentIndex()).isValid():
            spans = [(current.row(), current.row(), current.column(), current.column())]
        return [
            (range(top, bottom + 1), range(left - 1, right)) for top, bottom, left, right in spans
        ]

    def chosen(self, axis: int) -> Indices:
        spans = [np.arange(block[axis].start, block[axis].stop) for block in self.blocks()]
        return np.unique(np.concatenate([np.zeros(0, dtype=np.intp), *spans]))

    def choose(self, blocks: list[tuple[range, range]]) -> None:
        selection, index = QItemSelection(), self.model().index
        for rows, columns in blocks:
            selection.select(index(rows[0], columns[0] + 1), index(rows[-1], columns[-1] + 1))
        self.setCurrentIndex(index(blocks[0][0][0], blocks[0][1][0] + 1))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)


class SheetPanel(Panel):
    def __init__(
        self,
        listeners: Listeners,
        notices: Notices,
        documents: Documents,
        view: View,
        pattern_editor: PatternEditor,
    ) -> None:
        super().__init__()
        self.view = view
        self.editor = pattern_editor
        self.model = SheetModel(notices, view, pattern_editor)
        self.sheet = Sheet(self.model)
        self.bar = SetBar(documents, view, pattern_editor)
        self.note = label(wrap=True, faint=True)
        self._column = 1
        self._shown_set: object = None
        self.rows_menu, self.columns_menu = QMenu(tr("Rows"), self), QMenu(tr("Columns"), self)
        self.menu = QMenu(self)
        self._commands()
        buttons = []
        for menu in (self.rows_menu, self.columns_menu):
            buttons.append(QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup))
            buttons[-1].setText(menu.title() + "  ")
            buttons[-1].setMenu(menu)
        for widget, menu in (
            (self.sheet, self.menu),
            (self.sheet.verticalHeader(), self.rows_menu),
            (self.sheet.horizontalHeader(), self.columns_menu),
        ):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(partial(self._pop_up, widget, menu))
        self.sheet.horizontalHeader().sectionDoubleClicked.connect(lambda at: self._rename(at - 1))
        self.sheet.selectionModel().currentChanged.connect(self._present)
        tools = self.backstage(row(self.bar, None, *buttons))
        self.setLayout(column(tools, self.sheet, self.backstage(column(self.note)), margin=2))
        self.setFocusProxy(self.sheet)
        listeners.subscribe(self._follow, Turn.FIRST)
        self._follow()

    def _pop_up(self, widget: QWidget, menu: QMenu, at: QPoint) -> None:
        if isinstance(widget, QHeaderView) and (section := widget.logicalIndexAt(at)) >= 0:
            across = widget.orientation() == Qt.Orientation.Horizontal
            if section - across not in self.sheet.chosen(across):
                (self.sheet.selectColumn if across else self.sheet.selectRow)(section)
        menu.popup(QCursor.pos() if widget.underMouse() else widget.mapToGlobal(at))

    def _follow(self) -> None:
        """This cannot wait for the next frame: Qt may ask for rows that no longer exist."""
        self.model.follow()
        is_locked = self.editor.documents.locks.data
        for command in self.actions():
            is_allowed = not is_locked or command.text() == tr("Copy")
            command.setEnabled(bool(self.model.columns) and is_allowed)
        # The Patterns menu acts on this selection even while the sheet is hidden.
        if self.model.rows and self.sheet.currentIndex().row() != self.view.row:
            at = self.model.index(self.view.row, min(self._column, self.model.columns - 1))
            self.sheet.setCurrentIndex(at)

    def restyle(self) -> None:
        if self.on_stage:
            self.sheet.setFrameShape(QTableView.Shape.NoFrame)
            self.sheet.setFont(smaller(self.font(), 1.3))
        line = self.sheet.fontMetrics().height()
        self.sheet.verticalHeader().setDefaultSectionSize(
            round((2.2 if self.on_stage else 1.5) * line)
        )
        self.sheet.fit_columns()

    def refresh(self) -> None:
        self.bar.refresh()
        shown = self.view.shown_set
        if shown is not self._shown_set:
            self._shown_set = shown
            self.sheet.fit_columns()
            self.sheet.viewport().update()
        note = tr("Tinted columns are targets. Double-click a heading to name it.")
        if shown and shown.patterns.coding and shown.patterns.coding.is_scaled:
            note = tr("Values are in your own units; the network gets them scaled.")
        if not shown:
            note = tr("No patterns are open. Open a file, or choose File > New patterns.")
        elif self.editor.documents.locks.data:
            note = self.editor.documents.locks.data_sentence
        elif not self.model.columns:
            note = tr("Patterns of variable size cannot be edited here.")
        elif not self.model.rows:
            note = tr("Press Ctrl+Enter to add a row.")
        self.note.setText(note)

    def _present(self, index: QModelIndex) -> None:
        if index.isValid():
            self._column = index.column()
            if index.row() != self.view.row:
                self.view.show_row(index.row())

    def _commands(self) -> None:
        editor, sheet = self.editor, self.sheet
        for menu, text, do, keys in (
            (self.menu, tr("Cut"), self._cut, Keys.Cut),
            (self.menu, tr("Copy"), self._copy, Keys.Copy),
            (self.menu, tr("Paste"), self._paste, Keys.Paste),
            (self.menu, tr("Clear cells"), lambda: editor.fill(sheet.blocks()), Keys.Delete),
            (
                self.rows_menu,
                tr("Add row below"),
                lambda: editor.add_rows(self._below()),
                "Ctrl+Return",
            ),
            (
                self.rows_menu,
                tr("Duplicate rows"),
                lambda: editor.add_rows(self._below(), sheet.chosen(0)),
                "Ctrl+D",
            ),
            (self.rows_menu, tr("Move rows up"), partial(self._move, 0, -1), "Alt+Shift+Up"),
            (self.rows_menu, tr("Move rows down"), partial(self._move, 0, 1), "Alt+Shift+Down"),
            (
                self.rows_menu,
                tr("Delete rows"),
                lambda: editor.delete_rows(sheet.chosen(0)),
                "Ctrl+Del",
            ),
            (
                self.columns_menu,
                tr("Add input column"),
                lambda: editor.add_column(self._column - 1, True),
                None,
            ),
            (
                self.columns_menu,
                tr("Add target column"),
                lambda: editor.add_column(self._column - 1, False),
                None,
            ),
            (
                self.columns_menu,
                tr("Duplicate columns"),
                lambda: editor.duplicate_columns(self._columns()),
                None,
            ),
            (
                self.columns_menu,
                tr("Move columns left"),
                partial(self._move, 1, -1),
                "Alt+Shift+Left",
            ),
            (
                self.columns_menu,
                tr("Move columns right"),
                partial(self._move, 1, 1),
                "Alt+Shift+Right",
            ),
            (self.columns_menu, tr("Rename column…"), lambda: self._rename(self._column - 1), None),
            (
                self.columns_menu,
                tr("Delete columns"),
                lambda: editor.delete_columns(self._columns()),
                None,
            ),
        ):
            menu.addAction(local_action(self, text, do, keys))
        self.menu.addSeparator()
        self.menu.addMenu(self.rows_menu)
        self.menu.addMenu(self.columns_menu)

    def _below(self) -> int:
        return int(self.sheet.chosen(0).max(initial=-1)) + 1 or self.model.rows

    def _columns(self) -> Indices:
        columns = self.sheet.chosen(1)
        return columns[columns != NAMES]

    def _move(self, axis: int, step: int) -> None:
        blocks = self.sheet.blocks()
        if axis and self.editor.move_columns(self._columns(), step):
            spans = ((rows, range(max(0, span.start), span.stop)) for rows, span in blocks)
            self.sheet.choose([(r, range(c.start + step, c.stop + step)) for r, c in spans if c])
        elif not axis and self.editor.move_rows(self.sheet.chosen(0), step):
            self.sheet.choose([(range(r.start + step, r.stop + step), c) for r, c in blocks])

    def _rename(self, at: int) -> None:
        if 0 <= at < self.editor.width:
            name = QLineEdit(self.editor.column_name(at))
            name.setAccessibleName(tr("Name"))
            name.selectAll()
            if ask(self, tr("Rename column"), name):
                self.editor.rename_column(at, name.text())

    def _copy(self) -> None:
        text = self.editor.copied_text(
            self.sheet.chosen(0), self.sheet.chosen(1), QLocale.system().decimalPoint()
        )
        QGuiApplication.clipboard().setText(text)

    def _cut(self) -> None:
        self._copy()
        self.editor.fill(self.sheet.blocks())

    def _paste(self) -> None:
        rows, columns = (self.sheet.blocks() or [(range(0), range(1))])[0]
        self.editor.paste(
            QGuiApplication.clipboard().text(), rows, columns, QLocale.system().decimalPoint()
        )
