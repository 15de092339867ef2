"""Commands for handing in work and checking it: the hand-in, the report, and replaying a run."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from simulator.analysis.metrics.scores import brief
from simulator.gui.actions.background import Background
from simulator.gui.dialogs.forms import ChooseName
from simulator.gui.shell.workbench.panel_set import PanelSet
from simulator.gui.widgets.common import action
from simulator.i18n import tr
from simulator.workspace.runs.records.replay import Replay, replay
from simulator.workspace.session import Session


class HandingIn:
    def __init__(
        self, window: QWidget, session: Session, panels: PanelSet, choose_name: ChooseName
    ) -> None:
        self.session, self.panels, self._choose_name = session, panels, choose_name
        self.window = window
        tip = tr("See what is still missing, and write the file and the report for your teacher")
        self.hand_in = action(window, tr("&Hand in…"), self._hand_in, tip=tip)
        self.report = action(window, tr("Save report…"), self._save_report, "Ctrl+R")
        self.replay = action(window, tr("Replay and check the run"), self._replay)
        self.worker = Background(window)
        self.worker.result.connect(self._tell)
        self.session.listeners.subscribe(
            lambda: self.replay.setEnabled(bool(self.session.runs.epoch))
        )

    def _hand_in(self) -> None:
        from simulator.gui.actions.coursework.hand_in_steps import (
            lead_through_hand_in,  # Not needed to start.
        )

        lead_through_hand_in(self.window, self.session, self.panels, self._choose_name)

    def _save_report(self) -> None:
        from simulator.gui.actions.coursework.reporting import save_report
        from simulator.gui.panels.experiments.panel import ExperimentPanel
        from simulator.gui.panels.scores.panel import ScoresPanel
        from simulator.gui.panels.training.curve import CurvePanel

        if path := self._choose_name(Path(tr("report")), {".html": tr("Web page"), ".pdf": "PDF"}):
            criterion = self.panels.of(ScoresPanel).criterion.currentData()
            save_report(self.session, path, criterion, self.panels.of(CurvePanel))
            text = tr("The report is saved as {path}.").format(path=path)
            if self.panels.of(ExperimentPanel).experimenter.experiment:
                text += " " + tr("It lacks the experiment that is still running.")
            elif self.session.experiments.result and not self.session.experiments.own_result:
                text += " " + tr("It lacks the experiment, which is about another network.")
            self.session.notices.tell(text)

    def _replay(self) -> None:
        self.session.training.pause()
        if self.session.runs.current:
            run = self.session.runs.current.copy()
            self.session.notices.tell(tr("Training again from the starting weights…"))
            self.worker.start(lambda: replay(run))

    def _tell(self, outcome: Replay) -> None:
        if outcome.difference == 0:
            text = tr("Replayed to epoch {epoch}: the weights are exactly the same.")
        elif outcome.altered:
            text = tr(
                "Replayed to epoch {epoch}: the weights differ by up to {difference}. The run or "
                "its data were altered."
            )
        else:
            text = tr("Replayed to epoch {epoch}: the weights are the same, apart from rounding.")
        text = text.format(epoch=outcome.epochs, difference=brief(outcome.difference))
        if outcome.changes:
            note = tr("Changes along the way: {changes}, of which {moves} set weights by hand.")
            text += " " + note.format(changes=outcome.changes, moves=outcome.moves)
        self.session.notices.tell(text)
