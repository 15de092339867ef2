"""The fields in which the teacher gives points and comments. Each keystroke is kept."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QPushButton

from simulator.errors import UserError
from simulator.formats.text import number
from simulator.gui.widgets import theme
from simulator.gui.widgets.common import label
from simulator.i18n import tr
from simulator.workspace.gradebook.entries import Item, points_text
from simulator.workspace.gradebook.gradebook import Gradebook

_HISTORY_KEYS = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


def push_button(text: str, do: Callable[[], object]) -> QPushButton:
    made = QPushButton(text)
    made.clicked.connect(lambda: do())
    return made


class Field(QLineEdit):
    """It leaves Undo to the window. What is typed in one visit is undone as one."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.gesture = object()

    def show_text(self, text: str) -> None:
        self.gesture = object()
        self.setText(text)
        self.setCursorPosition(0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.gesture = object()
        super().focusInEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY_KEYS)):
            event.ignore()
            return False
        return super().event(event)


class MarkFields(QObject):
    """The points and the comment for one task of one student."""

    edited = Signal()

    def __init__(self, book: Gradebook, parent: QObject) -> None:
        super().__init__(parent)
        self.book = book
        self.points, self.comment = Field(tr("Points")), Field(tr("Comment"))
        self.most, self.complaint = label(), label(wrap=True)
        self.points.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.points.setFixedWidth(4 * self.points.fontMetrics().height())
        self.points.setToolTip(tr("Type your own mark. Leave it empty for the computed one."))
        self.comment.setPlaceholderText(tr("Comment for the student"))
        self.complaint.hide()
        self.points.textEdited.connect(self._take_points)
        self.comment.textEdited.connect(self.take_comment)
        self._place, self._item = 0, book.items[0]
        self._before: float | None = None

    @property
    def is_valid(self) -> bool:
        return self.complaint.isHidden()

    def show_mark(self, place: int, item: Item) -> None:
        """`place` is among the gradebook's entries."""
        self._place, self._item = place, item
        entry, at = self.book.entries[place], self.book.items.index(item)
        self._before, computed = self.book.own_points(entry, item), entry.computed[at]
        self.points.show_text("" if self._before is None else points_text(self._before))
        self.points.setPlaceholderText("?" if computed is None else points_text(computed))
        self.most.setText(f"/ {points_text(item.most)}")
        self.comment.show_text(entry.marks[at].comment)
        self.complaint.hide()

    def _take_points(self, text: str) -> None:
        text = text.strip()
        try:
            points = number(f"0{text}") if text else None  # So that ",5" can be begun.
        except UserError:
            points = -1.0
        is_valid = points is None or 0 <= points <= self._item.most
        sentence = tr("Give a number from 0 to {most}.").format(most=self._item.most)
        self.complaint.setText(sentence)
        self.complaint.setStyleSheet(f"color: {theme.current().bad}")
        self.complaint.setVisible(not is_valid)
        # Of a mistyped 15, the 1 must not stay as the mark.
        points = points if is_valid else self._before
        entry = self.book.entries[self._place]
        self.book.give_points(entry, self._item, points, self.points.gesture)
        self.edited.emit()

    def take_comment(self, text: str) -> None:
        self.book.comment(self.book.entries[self._place], self._item, text, self.comment.gesture)
        self.edited.emit()
