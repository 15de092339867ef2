"""The editor's fields for texts."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QPlainTextEdit

from simulator.gui.widgets.common import silently
from simulator.i18n import tr
from simulator.workspace.authoring.author import Author
from simulator.workspace.authoring.draft import Part, any_version, version_of, with_version
from simulator.workspace.lessons.tables import Prose

_UNDOING = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class ProseField(QPlainTextEdit):
    """A text in one of its languages. While that is empty, the other shows through."""

    def __init__(
        self, name: str, lines: int, edited: Callable[[str], None], hint: str = ""
    ) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self._lines, self._hint = lines, hint
        self.setAccessibleName(name)
        self.setToolTip(hint)
        self.textChanged.connect(lambda: edited(self.toPlainText()))
        self._fit()

    def show_prose(self, prose: Prose, language: str) -> None:
        self.setPlaceholderText(any_version(prose, language) or self._hint)
        wanted = version_of(prose, language)
        # A space or a line that has only just been typed is not in the draft yet.
        if version_of(with_version("", language, self.toPlainText()), language) != wanted:
            with silently(self):
                self.setPlainText(wanted)

    def _fit(self) -> None:
        self.setFixedHeight(self._lines * self.fontMetrics().lineSpacing() + 14)

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and any(map(event.matches, _UNDOING)):
            return False  # The window's Undo covers the texts too.
        if event.type() == QEvent.Type.FontChange and hasattr(self, "_lines"):
            self._fit()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._lines > 2 or event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)


class KeyField(ProseField):
    """For one key of the lesson, or of the selected step."""

    def __init__(self, author: Author, key: str, name: str, lines: int, hint: str = "") -> None:
        super().__init__(name, lines, self._edit, hint)
        self.author, self.key = author, key
        self.part: Part = None

    def show_part(self, part: Part) -> None:
        self.part = part
        self.show_prose(self.author.draft.table(part).get(self.key, ""), self.author.language)

    def _edit(self, text: str) -> None:
        author, where = self.author, (self.part, self.key, self.author.language)
        author.change(tr("Edit text"), author.draft.with_text(*where, text), where)
