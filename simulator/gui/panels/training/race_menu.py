"""Choosing who races the network."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from simulator.gui.widgets.common import action
from simulator.i18n import tr
from simulator.kernel.training.rules import RULES
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.training import Training
from simulator.workspace.runs.race import MOST_RIVALS, racing_rules


class RaceMenu(QMenu):
    def __init__(self, parent: QWidget, documents: Documents, training: Training) -> None:
        super().__init__(tr("Race"), parent)
        self.documents, self.training = documents, training
        self.aboutToShow.connect(self.fill)

    def fill(self) -> None:
        self.clear()
        network, rivals = self.documents.network, self.documents.state.rivals
        has_room = len(rivals) < MOST_RIVALS
        for name in racing_rules(network):
            entry = action(self, tr(RULES[name].title), partial(self.training.toggle_rival, name))
            entry.setCheckable(True)
            entry.setChecked(any(each.rule == name for each in rivals))
            entry.setEnabled(has_room or entry.isChecked())
            self.addAction(entry)
        self.addSeparator()
        own = action(self, tr("Enter the present settings"), self.training.enter_own_settings)
        own.setEnabled(has_room and self.documents.rule is not None)
        end = action(self, tr("End the race"), partial(self.training.line_up, ()))
        end.setEnabled(bool(rivals))
        self.addActions([own, end])
