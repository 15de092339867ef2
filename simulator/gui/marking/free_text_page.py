"""Marking free text one question at a time across the class, from the keyboard."""

from functools import partial

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtWidgets import QCompleter, QGridLayout, QListWidget, QPlainTextEdit, QWidget

from simulator.gui.marking.fields import MarkFields, push_button
from simulator.gui.widgets.common import (
    choice,
    column,
    heading,
    label,
    local_action,
    row,
    scrolling,
    silently,
)
from simulator.gui.widgets.prose import Prose
from simulator.i18n import tr
from simulator.model.names import natural_key
from simulator.workspace.gradebook.entries import Entry, Item, points_text
from simulator.workspace.gradebook.gradebook import Gradebook


class FreeTextPage(QWidget):
    edited = Signal()
    work_wanted = Signal(Entry)

    def __init__(self, book: Gradebook) -> None:
        super().__init__()
        self.book = book
        self._places: list[int] = []  # Of each line of the list, among the entries.
        self.question = choice(tr("Question"), {at: "" for at, _ in enumerate(book.free_text)})
        self.students = QListWidget()
        self.students.setAccessibleName(tr("Students"))
        self.students.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.students.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text, self.model_answer, self.name = Prose(), Prose(), heading()
        self.answer, self.reasons = QPlainTextEdit(readOnly=True), label(wrap=True, faint=True)
        self.answer.setAccessibleName(tr("Answer"))
        self.answer.setPlaceholderText(tr("No answer."))
        self.answer.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.fields = MarkFields(book, self)
        self.fields.edited.connect(self.edited)
        self._comments = QStringListModel(self)
        completer = QCompleter(self._comments, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.fields.comment.setCompleter(completer)
        for signal in (completer.highlighted, completer.activated):
            signal.connect(self.fields.take_comment)
        self._lay_out()
        for field in (self.fields.points, self.fields.comment):
            # Later, so that a comment which Enter picks from the list goes to this student.
            field.returnPressed.connect(self.go_on, Qt.ConnectionType.QueuedConnection)
        for text, key, step in ((tr("Previous"), "PgUp", -1), (tr("Next"), "PgDown", 1)):
            local_action(self, text, partial(self._step, step), key)
        self.setFocusProxy(self.fields.points)
        self.question.currentIndexChanged.connect(self._begin_question)
        self.students.currentRowChanged.connect(self.show_again)
        self._begin_question()

    def _lay_out(self) -> None:
        fields, line = self.fields, self.fontMetrics().height()
        larger = self.font()
        larger.setPointSizeF(1.2 * self.fontInfo().pointSizeF())
        for each in (self.text, self.model_answer, self.answer):
            each.setFont(larger)
        self.name.setMinimumWidth(1)
        self.students.setFixedWidth(16 * line)
        self.question.setFixedWidth(16 * line)
        open_work = push_button(tr("Open this work"), lambda: self.work_wanted.emit(self.entry))
        answers = QGridLayout()
        answers.setHorizontalSpacing(line)
        answers.addLayout(row(self.name, open_work), 0, 0)
        open_work.setFixedWidth(open_work.sizeHint().width())
        answers.addWidget(heading(tr("Model answer")), 0, 1)
        answers.addWidget(self.answer, 1, 0)
        answers.addWidget(
            scrolling(tr("Model answer"), column(self.model_answer, None, margin=4)), 1, 1
        )
        answers.setColumnStretch(0, 3)
        answers.setColumnStretch(1, 2)
        keys = tr(
            "Type the points, and Tab for a comment. Enter goes to the next unmarked answer; "
            "Page Up and Page Down go through them all."
        )
        right = column(
            self.text,
            answers,
            self.reasons,
            row(label(tr("Points")), fields.points, fields.most, fields.comment),
            fields.complaint,
            label(keys, wrap=True, faint=True),
        )
        right.setSpacing(line // 2)
        right.setStretch(1, 1)
        whole = row(column(self.question, self.students), right, margin=8)
        whole.setSpacing(line)
        self.setLayout(whole)
        self.setTabOrder(fields.points, fields.comment)

    @property
    def item(self) -> Item:
        return self.book.free_text[self.question.currentIndex()]

    @property
    def place(self) -> int:
        return self._places[max(0, self.students.currentRow())]

    @property
    def entry(self) -> Entry:
        return self.book.entries[self.place]

    def choose(self, place: int, item: Item) -> None:
        self.question.setCurrentIndex(self.book.free_text.index(item))
        if place in self._places:
            self.students.setCurrentRow(self._places.index(place))

    def _unmarked_lines(self, item: Item) -> list[int]:
        marks = (self.book.entries[place].mark_for(item) for place in self._places)
        return [line for line, mark in enumerate(marks) if mark.points is None]

    def refresh(self) -> None:
        """Everything but the fields, in which the teacher may be typing."""
        entries = self.book.entries
        places = (at for at, each in enumerate(entries) if each.counts and each.is_readable)
        self._places = sorted(places, key=lambda at: natural_key(entries[at].name))
        with silently(self.students):
            while self.students.count() > len(self._places):
                self.students.takeItem(0)
            self.students.addItems([""] * (len(self._places) - self.students.count()))
        for line, place in enumerate(self._places):
            points = entries[place].mark_for(self.item).points
            mark = "?" if points is None else points_text(points)
            self.students.item(line).setText(f"{mark}  ·  {entries[place].name}")
        for at, item in enumerate(self.book.free_text):
            done = len(self._places) - len(self._unmarked_lines(item))
            text = tr("{task}: {done} of {total} marked")
            text = text.format(task=item.title, done=done, total=len(self._places))
            self.question.setItemText(at, text)

    def show_again(self) -> None:
        self.refresh()
        item, mark = self.item, self.entry.mark_for(self.item)
        self.text.show_text(item.text)
        self.model_answer.show_text(item.result or tr("The key has none."))
        self.name.setText(self.entry.name)
        self.answer.setPlainText(mark.answer)
        self.reasons.setText("\n".join(mark.reasons))
        self.reasons.setVisible(bool(mark.reasons))
        comments = {entry.mark_for(item).comment for entry in self.book.entries}
        self._comments.setStringList(sorted(comments - {""}))
        self.fields.show_mark(self.place, item)
        self.fields.points.selectAll()
        if self.isVisible():
            self.fields.points.setFocus()

    def go_on(self) -> None:
        """To the next answer that awaits a mark, in this question or else in another."""
        if not self.fields.is_valid:
            return
        line, waiting = self.students.currentRow(), self._unmarked_lines(self.item)
        others = [at for at, each in enumerate(self.book.free_text) if self._unmarked_lines(each)]
        if waiting:
            self.students.setCurrentRow(next((at for at in waiting if at > line), waiting[0]))
        elif others:
            self.question.setCurrentIndex(others[0])
        else:
            self._step(1)
        self.show_again()

    def _step(self, lines: int) -> None:
        line = self.students.currentRow() + lines
        self.students.setCurrentRow(min(max(line, 0), len(self._places) - 1))

    def _begin_question(self) -> None:
        self.refresh()
        self.students.setCurrentRow(next(iter(self._unmarked_lines(self.item)), 0))
        self.show_again()
