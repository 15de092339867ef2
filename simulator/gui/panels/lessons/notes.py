"""The student's notes, which go into the project and the report."""

from PySide6.QtWidgets import QPlainTextEdit

from simulator.gui.panels.base import Panel
from simulator.gui.widgets.common import column, silently
from simulator.i18n import tr
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.editing import Editing


class NotesPanel(Panel):
    def __init__(self, documents: Documents, editing: Editing) -> None:
        super().__init__()
        self.documents = documents
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName(tr("Notes"))
        self.text.setPlaceholderText(
            tr("What you tried and found. It goes into the project and the report.")
        )
        self.text.textChanged.connect(lambda: editing.set_notes(self.text.toPlainText()))
        self.setFocusProxy(self.text)
        self.setLayout(column(self.text, margin=2))

    def refresh(self) -> None:
        if self.text.toPlainText() != self.documents.state.notes:
            with silently(self.text):
                self.text.setPlainText(self.documents.state.notes)
