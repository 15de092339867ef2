"""A sortable table of an experiment's columns."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QFont, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QTableView

from simulator.analysis.columns import Column
from simulator.analysis.metrics.assessment import TextTable
from simulator.formats.tables.clipboard import cells_text
from simulator.gui.panels.base import CENTRE

_Index = QModelIndex | QPersistentModelIndex
_Data = Qt.ItemDataRole
_TOP = QModelIndex()
_LONGEST_LINE = 7  # Of a title, in letters.


def _on_two_lines(title: str) -> str:
    """Titles are mostly longer than their figures, and width is scarce."""
    spaces = [at for at, letter in enumerate(title) if letter == " "]
    if len(title) <= _LONGEST_LINE or not spaces:
        return title
    at = min(spaces, key=lambda at: abs(2 * at - len(title)))
    return f"{title[:at]}\n{title[at + 1 :]}"


class ColumnModel(QAbstractTableModel):
    """Cells become text only when they are seen, so the number of runs does not matter."""

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: list[Column] = []
        self.order: list[int] = []
        self.marked: int | None = None

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: _Index, role: int = _Data.DisplayRole) -> Any:
        if role == _Data.DisplayRole:
            return self.columns[index.column()].text(self.order[index.row()])
        if role == _Data.FontRole and self.order[index.row()] == self.marked:
            font = QFont()
            font.setBold(True)
            return font
        return CENTRE if role == _Data.TextAlignmentRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Data.DisplayRole
    ) -> Any:
        is_title = orientation == Qt.Orientation.Horizontal and role == _Data.DisplayRole
        return _on_two_lines(self.columns[section].title) if is_title else None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if 0 <= column < len(self.columns):
            self.beginResetModel()
            self.order = self.columns[column].order(order == Qt.SortOrder.DescendingOrder)
            self.endResetModel()


class ColumnTable(QTableView):
    def __init__(self, name: str, sortable: bool = True) -> None:
        super().__init__(showGrid=False)
        self.setAccessibleName(name)
        self.setAlternatingRowColors(True)
        self.cells = ColumnModel(self)
        self.setModel(self.cells)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setSortingEnabled(sortable)
        self.setWordWrap(False)
        self.setMinimumHeight(60)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(50)

    def show_columns(self, columns: list[Column], marked: int | None = None) -> None:
        """The marked row is in bold."""
        cells = self.cells
        cells.beginResetModel()
        cells.columns, cells.marked = columns, marked
        cells.order = list(range(len(columns[0].values))) if columns else []
        cells.endResetModel()
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.fit()

    def show_text(self, table: TextTable) -> None:
        header, rows = table
        self.show_columns(
            [Column("", name, [r[at] for r in rows]) for at, name in enumerate(header)]
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Copy takes the titles and the selected rows, for a word processor or a spreadsheet."""
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
            return
        columns, chosen = self.cells.columns, set(self.chosen())
        shown = (at for at in self.cells.order if at in chosen or not chosen)
        rows = ([each.text(at) for each in columns] for at in shown)
        QGuiApplication.clipboard().setText(cells_text([[each.title for each in columns], *rows]))

    def fit(self) -> None:
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        self.resizeColumnsToContents()

    def chosen(self) -> list[int]:
        """The selected rows, by their places before sorting."""
        return sorted(self.cells.order[at.row()] for at in self.selectionModel().selectedRows())
