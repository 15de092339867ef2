"""The status line with the headline figures."""

from collections.abc import Iterator

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QSizePolicy

from simulator.gui.actions.player import Player
from simulator.gui.actions.resting import RestingBackground
from simulator.gui.panels.base import Panel
from simulator.gui.widgets.common import label, row
from simulator.i18n import tr
from simulator.kernel.graph.verdicts import WINNER_TAKES_ALL
from simulator.workspace.interactive.answers import Answers
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.view import View
from simulator.workspace.runs.long_epochs import can_be_estimated, estimated_summary
from simulator.workspace.state import SetRole


class StatusLine(Panel):
    def __init__(self, runs: Runs, view: View, player: Player) -> None:
        super().__init__()
        self.runs, self.view = runs, view
        self.player = player
        self.figures, self.activity = label(), label(faint=True)
        self.figures.setToolTip(
            tr("SSE is Σ(target − output)², without the textbook's ½.")
            + "\n"
            + tr(WINNER_TAKES_ALL.meaning)
        )
        self.figures.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        layout = row(self.figures, self.activity, margin=2)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._summary: list[str] = []
        self._summarised: Answers | None = None
        self._is_estimate = False
        self.worker = RestingBackground(self)
        self.worker.result.connect(self._receive)
        self.worker.idle.connect(self.refresh_soon)
        player.changed.connect(self.refresh_soon)

    def restyle(self) -> None:
        font = QFont(self.font())
        font.setBold(True)
        font.setPointSizeF(font.pointSizeF() * 1.25)
        self.figures.setFont(font)

    def refresh(self) -> None:
        answers, run = self.view.answers, self.runs.current
        if self._summarised and self._summarised.layout is not answers.layout:
            self.worker.cancel()
            self._summary = []
        if answers.available and answers.quick:
            self._summary, self._summarised = answers.evaluation.summary(), answers
        elif answers.available and not self.worker.busy:
            self._score_in_background(answers)
        parts = [tr("Epoch {epoch}").format(epoch=self.runs.epoch)]
        if run and (position := run.trainer.state.position):
            parts[0] += f" + {position}/{len(run.trainer.patterns)}"
        if run and run.rewound and run.curve.epochs > self.runs.epoch:
            parts[0] += " " + tr("of {total}").format(total=run.curve.epochs)
        if self.view.damage:
            parts.append(tr("damaged"))
        if self.view.shown_set and self.view.shown_set.role is not SetRole.TRAINING:
            parts.append(self.view.shown_set.source.title)
        self.figures.setText(" · ".join(parts + (self._summary if answers.available else [])))
        if self.player.waiting:
            self.activity.setText(
                tr("Preparing the fast training loop; the first time is slowest…")
            )
        elif self.runs.running:
            self.activity.setText(tr("Training to epoch {goal}").format(goal=self.runs.goal))
        elif self.runs.stop_reason:
            self.activity.setText(
                tr("Stopped: {reason}").format(reason=tr(self.runs.stop_reason.value))
            )
        elif run and run.curve.epochs > self.runs.epoch:
            self.activity.setText(tr("Rewound: Train replays; changing a setting branches"))
        else:
            self.activity.setText("")

    def _score_in_background(self, answers: Answers) -> None:
        """Scoring all of a large set would lag far behind training, and take a core from it."""
        run = self.runs.current
        is_busy = bool(self.runs.running and run and run.has_long_epochs)
        estimates = is_busy and can_be_estimated(answers)
        is_known = answers is self._summarised and (estimates or not self._is_estimate)
        if is_known or (estimates and self._is_estimate and self.worker.is_resting):
            return
        self._summarised, self._is_estimate = answers, estimates

        def job() -> Iterator[list[str]]:
            yield estimated_summary(answers) if estimates else answers.evaluation.summary()

        self.worker.start(job)

    def _receive(self, summary: list[str]) -> None:
        self._summary = summary
