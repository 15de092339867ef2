"""A line for each hand-in, which sorts by any column."""

from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont

from simulator.gui.widgets import theme
from simulator.gui.widgets.common import as_tooltip
from simulator.i18n import tr
from simulator.model.names import natural_key
from simulator.workspace.gradebook.entries import FLAG_NAMES, Entry, hidden_score, points_text
from simulator.workspace.gradebook.gradebook import Gradebook

Role = Qt.ItemDataRole
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class _Cell(NamedTuple):
    text: str
    order: Any
    tip: str = ""
    colour: str = ""
    is_own: bool = False


class StudentsTable(QAbstractTableModel):
    """Lines move only when a heading is clicked, and not under the teacher's typing."""

    def __init__(self, book: Gradebook) -> None:
        super().__init__()
        self.book = book
        self.places = list(range(len(book.entries)))  # Of each line, among the entries.
        self._tasks = book.items if book.key else ()
        self._titles = [
            (tr("Student"), ""),
            (tr("Student number"), ""),
            *(
                (str(item.number), f"{item.title} ({points_text(item.most)}): {item.text}")
                for item in self._tasks
            ),
            (f"{tr('Total') if book.key else tr('Grade')} / {points_text(book.most)}", ""),
            (tr("Test score"), tr("On the test set, computed again from the saved network")),
            (tr("To look at"), tr("A flag is a reason to look, and not a verdict.")),
        ]
        self._cells = list(map(self._line, book.entries))

    def refresh(self) -> None:
        self._cells = list(map(self._line, self.book.entries))
        last = self.index(self.rowCount() - 1, self.columnCount() - 1)
        self.dataChanged.emit(self.index(0, 0), last)

    def _line(self, entry: Entry) -> list[_Cell]:
        colours, row = theme.current(), entry.row
        cells = [
            # With many tasks, the column of flags is out of sight.
            _Cell("⚑ " * bool(entry.flags) + entry.name, natural_key(entry.name), entry.file),
            _Cell(entry.number, natural_key(entry.number)),
        ]
        for item, mark in zip(self._tasks, entry.marks, strict=False):
            if mark.points is None:
                text = "?" if entry.is_readable else ""
                cells.append(_Cell(text, -1, tr("not marked yet"), colours.highlight))
                continue
            colour = colours.bad if mark.points < item.most else ""
            tip = "\n".join(filter(None, [*mark.reasons, mark.comment]))
            is_own = self.book.own_points(entry, item) is not None
            cells.append(_Cell(points_text(mark.points), mark.points, tip, colour, is_own))
        total = points_text(entry.points_so_far) + " + ?" * bool(entry.unmarked)
        if entry.unmarked == len(entry.marks):
            total = "?" if entry.is_readable else ""
        # The best sort to the same end, whether by accuracy or by error.
        scores = row.test_accuracy, *(x and -x for x in (row.test_rmse, row.test_error))
        score = next((each for each in scores if each is not None), -float("inf"))
        words = [f"⚑ {tr(FLAG_NAMES[kind])}" for kind in entry.flags]
        words += [tr("not counted")] * (not entry.counts) or [tr("note")] * bool(entry.remarks)
        evidence = "\n".join([*(flag.evidence for flag in row.flags), *entry.remarks])
        colour = colours.bad if entry.flags else colours.faint
        cells += [
            _Cell(total, entry.points_so_far),
            _Cell(hidden_score(row), score),
            _Cell("  ".join(words), (not entry.flags, not words, words), evidence, colour),
        ]
        return cells if entry.counts else [each._replace(colour=colours.faint) for each in cells]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.places)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._titles)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        is_words = column in (0, 1, len(self._titles) - 1)
        across = Qt.AlignmentFlag.AlignLeft if is_words else Qt.AlignmentFlag.AlignHCenter
        return across | Qt.AlignmentFlag.AlignVCenter

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        title, tip = self._titles[section]
        by_role: dict[int, object] = {
            Role.DisplayRole: title,
            Role.ToolTipRole: as_tooltip(tip),
            Role.TextAlignmentRole: self._alignment(section),
        }
        return by_role.get(role)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        cell = self._cells[self.places[index.row()]][index.column()]
        match role:
            case Role.DisplayRole:
                return cell.text
            case Role.ToolTipRole:
                return as_tooltip(cell.tip)
            case Role.TextAlignmentRole:
                return self._alignment(index.column())
            case Role.ForegroundRole if cell.colour:
                return QColor(cell.colour)
            case Role.FontRole if cell.is_own:
                font = QFont()
                font.setBold(True)
                return font
        return None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.layoutAboutToBeChanged.emit()
        before = list(self.places)
        is_descending = order == Qt.SortOrder.DescendingOrder
        self.places.sort(key=lambda at: self._cells[at][column].order, reverse=is_descending)
        for index in self.persistentIndexList():  # The chosen student stays chosen.
            line = self.places.index(before[index.row()])
            self.changePersistentIndex(index, self.index(line, index.column()))
        self.layoutChanged.emit()
