"""Choosing which pattern set is shown, and what it is for."""

from PySide6.QtWidgets import QWidget

from simulator.gui.widgets.common import choice, row
from simulator.i18n import tr
from simulator.workspace.editing.pattern_editor import PatternEditor
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, SetRole


class SetBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.sets = choice(tr("Pattern set"))
        self.role = choice(tr("What this set is for"), {role: tr(role.value) for role in SetRole})
        self.sets.activated.connect(lambda index: session.show(0, index))
        self.role.activated.connect(
            lambda _: PatternEditor(session).set_role(self.role.currentData())
        )
        self.setLayout(row(self.sets, self.role))

    def _size(self, each: OpenSet) -> str:
        """In the file, and as presented if that differs."""
        sizes = len(each.patterns), len(self.session.state.presented(each) or ())
        return " → ".join(map(str, dict.fromkeys(sizes)))

    def refresh(self) -> None:
        session = self.session
        self.setEnabled(session.shown_set is not None)
        if self.sets.view().isVisible() or self.role.view().isVisible():
            return
        titles = [f"{each.source.title} ({self._size(each)})" for each in session.state.sets]
        if titles != [self.sets.itemText(at) for at in range(self.sets.count())]:
            self.sets.clear()
            self.sets.addItems(titles)
        self.sets.setCurrentIndex(session.shown)
        self.role.setCurrentIndex(self.role.findData(session.shown_set and session.shown_set.role))
