"""Lists of checks, actions and the like: shown in words, and picked from lists."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from simulator.errors import UserError
from simulator.gui.dialogs.forms import ok_or_cancel
from simulator.gui.widgets.common import action, button, choice, column, heading, label, row
from simulator.i18n import localised, readable, tr
from simulator.workspace.authoring.blanks import Blank, Context, Vocabulary
from simulator.workspace.authoring.phrases import context_at, sentences


class LinePicker(QDialog):
    def __init__(
        self, parent: QWidget, title: str, vocabulary: Vocabulary, context: Context, line: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.vocabulary, self.context = vocabulary, context
        heads = dict[object, str](vocabulary.heads(context).items())
        head = line.split()[0] if line.strip() else str(next(iter(heads)))
        heads.setdefault(head, head)
        self.head = choice(tr(vocabulary.subject), heads)
        self.head.setMaxVisibleItems(20)
        self.head.setCurrentIndex(self.head.findData(head))
        self.head.activated.connect(lambda: self._show(self.head.currentData()))
        self.fields: list[tuple[Blank, QComboBox | QLineEdit]] = []
        self._last_chosen = -1  # Fields after it still hold the usual words.
        self.form, self.sentence = QFormLayout(), label(wrap=True)
        self.form.addRow(label(self.head.accessibleName()), self.head)
        self.sentence.setMinimumHeight(3 * self.fontMetrics().height())
        self.setLayout(
            column(self.form, self.sentence, None, ok_or_cancel(self, self._accept), margin=10)
        )
        self.setMinimumWidth(26 * self.fontMetrics().height())
        self._show(line or head, is_own=bool(line))

    def _words(self) -> list[str]:
        return [
            field.currentData() if isinstance(field, QComboBox) else blank.word_for(field.text())
            for blank, field in self.fields
        ]

    @property
    def line(self) -> str:
        return " ".join(filter(None, [self.head.currentData(), *self._words()]))

    def _show(self, line: str, first: int = 0, is_own: bool = False) -> None:
        """The fields from `first` on are made again, since they depend on those before."""
        while len(self.fields) > first:
            self.fields.pop()
            self.form.removeRow(len(self.fields) + 1)
        try:
            filled = self.vocabulary.filled(self.context, line)
        except (UserError, KeyError):  # A line from a file may be anything.
            filled = []
        if not first:
            self._last_chosen = len(filled) if is_own else -1
        for at, (blank, word) in enumerate(filled[first:], first):
            self.fields.append((blank, field := self._field(at, blank, word)))
            self.form.addRow(label(blank.label), field)
            self.setTabOrder(self.fields[at - 1][1] if at else self.head, field)
        self._describe()

    def _field(self, at: int, blank: Blank, word: str) -> QComboBox | QLineEdit:
        if blank.options:
            box = choice(blank.label, dict(blank.options.items()))
            box.setCurrentIndex(box.findData(word))
            box.activated.connect(partial(self._choose, at))
            return box
        field = QLineEdit(localised(word) if word.endswith("%") else readable(word))
        field.setAccessibleName(blank.label)
        field.textEdited.connect(partial(self._type, at))
        return field

    def _choose(self, at: int, _: int) -> None:
        self._last_chosen = max(self._last_chosen, at)
        words = self._words()[: self._last_chosen + 1]
        self._show(" ".join(filter(None, [self.head.currentData(), *words])), at + 1)

    def _type(self, at: int, _: str) -> None:
        self._last_chosen = max(self._last_chosen, at)
        self._describe()

    def _describe(self) -> bool:
        try:
            self.sentence.setText(self.vocabulary.sentence(self.context, self.line))
        except UserError as error:
            self.sentence.setText(f"⚠ {error.__cause__ or error}")
            return False
        return True

    def _accept(self) -> None:
        if self._describe():
            self.accept()


def pick(parent: QWidget, title: str, vocabulary: Vocabulary, context: Context, line: str) -> str:
    """Empty if the user cancels."""
    dialog = LinePicker(parent, title, vocabulary, context, line)
    picked = dialog.line if dialog.exec() else ""
    dialog.deleteLater()
    return picked


class _Row(QWidget):
    def __init__(self, edit: Callable[[], None], remove: Callable[[], None]) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self.edit = action(self, "✎", edit, tip=tr("Change"))
        self.remove = action(self, "×", remove, tip=tr("Remove"))
        layout = row(self.text, button(self.edit), button(self.remove))
        layout.setStretch(0, 1)
        self.setLayout(layout)


class LineList(QWidget):
    def __init__(
        self,
        title: str,
        vocabulary: Vocabulary,
        most: int,
        changed: Callable[[list[str]], None],
        when_empty: str = "",
    ) -> None:
        super().__init__()
        self.vocabulary, self._most, self._changed = vocabulary, most, changed
        self.lines: list[str] = []
        self.rows: list[_Row] = []
        self._context: Context | None = None
        self.title, self._hint = heading(title), label(when_empty, wrap=True, faint=True)
        self.add = action(self, tr("Add…"), lambda: self._edit(len(self.lines)))
        top = row(self.title, button(self.add))
        top.setStretch(0, 1)
        self._page = column(top, self._hint)
        self._page.setSpacing(1)
        self.setLayout(self._page)

    def show_lines(self, lines: list[str], context: Context) -> None:
        self.lines, self._context = lines, context
        for at in range(len(self.rows), len(lines)):
            self.rows.append(_Row(partial(self._edit, at), partial(self._remove, at)))
            self._page.addWidget(self.rows[-1])
        for shown, text in zip(self.rows, sentences(self.vocabulary, context, lines), strict=False):
            shown.text.setText(text)
        for at, shown in enumerate(self.rows):
            shown.setVisible(at < len(lines))
        self._hint.setVisible(bool(self._hint.text()) and not lines)
        self.add.setEnabled(len(lines) < self._most)

    def _edit(self, at: int) -> None:
        assert self._context
        lines, context = self.lines, context_at(self.vocabulary, self._context, self.lines[:at])
        old = lines[at] if at < len(lines) else ""
        if line := pick(self, self.title.text(), self.vocabulary, context, old):
            self._changed([*lines[:at], line, *lines[at + 1 :]])

    def _remove(self, at: int) -> None:
        self._changed(self.lines[:at] + self.lines[at + 1 :])
