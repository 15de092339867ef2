"""Scores as the cells of a table."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt

from simulator.analysis.metrics.assessment import Scores
from simulator.gui.panels.base import CENTRE
from simulator.gui.panels.data.answers_table import Index
from simulator.gui.widgets import theme


class ScoreTable(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.header: list[str] = []
        self.rows: list[list[str]] = []
        self.is_matrix = False

    def show(self, scores: Scores | None) -> bool:
        """True if it has other rows or columns than before."""
        header, rows = scores.table() if scores else ([], [])
        self.is_matrix = bool(scores and scores.classification)
        if reshaped := header != self.header or [r[0] for r in rows] != [r[0] for r in self.rows]:
            self.beginResetModel()
        self.header, self.rows = header, rows
        if reshaped:
            self.endResetModel()
        return reshaped

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.header[1:])

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        across = orientation == Qt.Orientation.Horizontal
        return (self.header[section + 1] if across else self.rows[section][0])[:20]

    def data(self, index: Index, role: int = 0) -> Any:
        text = self.rows[index.row()][index.column() + 1]
        in_matrix = self.is_matrix and index.column() <= len(self.rows)
        if role == Qt.ItemDataRole.DisplayRole:
            return text
        if role == Qt.ItemDataRole.BackgroundRole and in_matrix and text != "0":
            right = index.row() == index.column()
            return theme.translucent(
                theme.current().positive if right else theme.current().negative, 0.3
            )
        return CENTRE if role == Qt.ItemDataRole.TextAlignmentRole else None
