"""Choosing which pattern set is shown, and what it is for."""

from PySide6.QtWidgets import QWidget

from simulator.gui.widgets.common import choice, row
from simulator.i18n import tr
from simulator.workspace.editing.pattern_editor import PatternEditor
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.view import View
from simulator.workspace.state import OpenSet, SetRole


class SetBar(QWidget):
    def __init__(self, documents: Documents, view: View, pattern_editor: PatternEditor) -> None:
        super().__init__()
        self.documents, self.view = documents, view
        self.sets = choice(tr("Pattern set"))
        self.role = choice(tr("What this set is for"), {role: tr(role.value) for role in SetRole})
        self.sets.activated.connect(lambda index: view.show(0, index))
        self.role.activated.connect(lambda _: pattern_editor.set_role(self.role.currentData()))
        self.setLayout(row(self.sets, self.role))

    def _size(self, each: OpenSet) -> str:
        """In the file, and as presented if that differs."""
        sizes = len(each.patterns), len(self.documents.state.presented(each) or ())
        return " → ".join(map(str, dict.fromkeys(sizes)))

    def refresh(self) -> None:
        self.setEnabled(self.view.shown_set is not None)
        locks = self.documents.locks
        self.role.setEnabled(not locks.data)
        self.role.setToolTip(locks.data_sentence if locks.data else self.role.accessibleName())
        if self.sets.view().isVisible() or self.role.view().isVisible():
            return
        titles = [f"{each.source.title} ({self._size(each)})" for each in self.documents.state.sets]
        if titles != [self.sets.itemText(at) for at in range(self.sets.count())]:
            self.sets.clear()
            self.sets.addItems(titles)
        self.sets.setCurrentIndex(self.view.set_index)
        self.role.setCurrentIndex(
            self.role.findData(self.view.shown_set and self.view.shown_set.role)
        )
