"""The table of answers reads only the rows that are on show."""

import numpy as np
from PySide6.QtCore import Qt

from simulator.gui.panels.base import Panel
from simulator.gui.panels.data.answers_table import AnswersModel, AnswersTable
from simulator.model.patterns import PatternSet
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, Source, State
from tests.builders import layered


def test_also_when_a_shorter_set_follows_the_end_of_a_long_one(qtbot):
    asked = set()

    class Noting(AnswersModel):
        def headerData(self, section, orientation, role=0):
            if orientation == Qt.Orientation.Vertical:
                asked.add(section)
            return super().headerData(section, orientation, role)

    sets = (OpenSet(PatternSet(np.ones((9000, 2)), np.ones((9000, 1))), Source("")),)
    (session := Session()).begin(State.afresh(layered("2-1"), Source(""), sets))
    qtbot.addWidget(panel := Panel())
    table, model = AnswersTable(panel, session.view), Noting(session.documents, session.view)
    qtbot.addWidget(table)
    table.setModel(model)
    model.resize(9000)
    table.show()
    table.scrollToBottom()
    qtbot.waitUntil(lambda: 8999 in asked)
    asked.clear()
    model.resize(3000)
    table.verticalHeader().viewport().grab()
    assert 0 < len(asked) < 500
