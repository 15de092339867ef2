"""The class as a table, beside everything about the chosen student."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QTableView, QWidget

from simulator.gui.marking.fields import Field, MarkFields, push_button
from simulator.gui.marking.students_table import StudentsTable
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import column, heading, label, row, scrolling
from simulator.gui.widgets.prose import Prose
from simulator.i18n import tr
from simulator.workspace.gradebook.entries import FLAG_NAMES, Entry
from simulator.workspace.gradebook.gradebook import Gradebook

_MOST_LETTERS = 600  # Of an answer or of notes. The whole is a click away.


def _shortened(text: str) -> str:
    return text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS]}…"


class StudentsPage(QSplitter):
    edited = Signal()
    work_wanted = Signal(Entry)

    def __init__(self, book: Gradebook) -> None:
        super().__init__(childrenCollapsible=False)
        self.book, self.model, self.table = book, StudentsTable(book), QTableView()
        self._set_up_table()
        self.name, self.file = heading(), label(wrap=True, faint=True)
        self.number = Field(tr("Student number"))
        self.number.setToolTip(tr("Moodle finds the student by it. Correct it if it is mistyped."))
        self.number.textEdited.connect(self._correct_number)
        self.open_work = push_button(tr("Open this work"), self._open_work)
        self.let_count = push_button(tr("Count this file"), self._let_count)
        self.flags, self.remarks = label(wrap=True), label(wrap=True)
        self.caution = label(
            tr("A flag is a reason to look, and not a verdict."), wrap=True, faint=True
        )
        self.marks = [MarkFields(book, self) for _ in book.items]
        self._findings = [label(wrap=True) for _ in book.items]
        details = column(
            self.name,
            self.file,
            row(label(tr("Student number")), self.number, self.open_work),
            self.let_count,
            self.flags,
            self.caution,
            self.remarks,
            margin=8,
        )
        for item, fields, findings in zip(book.items, self.marks, self._findings, strict=True):
            fields.edited.connect(self.edited)
            (text := Prose(faint=True)).show_text(item.text)
            details.addSpacing(self.fontMetrics().height() // 2)
            title = row(heading(item.title), None, fields.points, fields.most)
            details.addLayout(column(title, fields.complaint, text, findings, fields.comment))
        details.addStretch()
        self.details = scrolling(tr("Student"), details)
        for each in (self.name, self.file, self.flags, self.remarks, *self._findings):
            each.setMinimumWidth(1)  # A word without an end must not push the fields out of sight.
            each.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.notices = label("\n".join(book.collection.notices), wrap=True)
        self.notices.setVisible(bool(self.notices.text()))
        self.notices.setMinimumWidth(1)
        (left := QWidget()).setLayout(column(self.table, self.notices, margin=4))
        self.addWidget(left)
        self.addWidget(self.details)
        self.setSizes([2000, 1000])
        self.table.selectionModel().currentRowChanged.connect(self.show_again)
        self.table.selectRow(0)

    def _set_up_table(self) -> None:
        table, line = self.table, self.fontMetrics().height()
        table.setModel(self.model)
        table.setAccessibleName(tr("Students"))
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(round(1.5 * line))
        table.horizontalHeader().setStretchLastSection(True)
        table.horizontalHeader().setHighlightSections(False)
        table.setSortingEnabled(True)
        table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        table.resizeColumnsToContents()
        for at in range(self.model.columnCount()):
            table.setColumnWidth(at, min(table.columnWidth(at) + line // 4, 14 * line))
        table.doubleClicked.connect(self._open_work)

    @property
    def place(self) -> int:
        return self.model.places[max(0, self.table.currentIndex().row())]

    @property
    def entry(self) -> Entry:
        return self.book.entries[self.place]

    def choose(self, place: int) -> None:
        self.table.selectRow(self.model.places.index(place))

    def refresh(self) -> None:
        """Everything but the fields, in which the teacher may be typing."""
        self.model.refresh()
        entry = self.entry
        self.name.setText(entry.name)
        self.file.setText(entry.file.replace("/", "/\u200b"))  # So that it can wrap.
        self.open_work.setEnabled(entry.is_readable)
        self.let_count.setVisible(not entry.counts)
        flags = (f"⚑ {tr(FLAG_NAMES[each.kind])}: {each.evidence}" for each in entry.row.flags)
        self.flags.setStyleSheet(f"color: {theme.current().bad}")
        self.caution.setVisible(entry.is_readable and bool(entry.flags))
        notes = entry.row.notes.strip() and f"{tr('Notes')}: {_shortened(entry.row.notes)}"
        texts = {self.flags: [*flags], self.remarks: [*entry.remarks, notes]}
        for mark, findings in zip(entry.marks, self._findings, strict=True):
            texts[findings] = [mark.answer and f"“{_shortened(mark.answer)}”", *mark.reasons]
        for widget, lines in texts.items():
            widget.setText("\n".join(filter(None, lines)))
            widget.setVisible(any(lines))

    def show_again(self) -> None:
        self.refresh()
        self.number.show_text(self.entry.number)
        for item, fields in zip(self.book.items, self.marks, strict=True):
            fields.show_mark(self.place, item)

    def _open_work(self) -> None:
        if self.entry.is_readable:
            self.work_wanted.emit(self.entry)

    def _correct_number(self, text: str) -> None:
        self.book.correct_number(self.entry, text, self.number.gesture)
        self.edited.emit()

    def _let_count(self) -> None:
        self.book.let_count(self.entry)
        self.edited.emit()
