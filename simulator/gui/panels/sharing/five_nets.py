"""Le Cun's five nets: their free weights and test scores, each beside the published figure."""

from collections.abc import Iterator
from dataclasses import replace

from simulator.analysis.experiments.five_nets import (
    NETS,
    Contender,
    accuracy_of,
    contenders,
    place_among_nets,
)
from simulator.errors import UserError
from simulator.gui.actions.background import Background
from simulator.gui.panels.base import Panel
from simulator.gui.panels.sharing.score_chart import ScoreChart
from simulator.gui.widgets.common import column, label, row
from simulator.i18n import tr
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs
from simulator.workspace.state import SetRole


class FiveNetsPanel(Panel):
    """The open net is scored as it stands. The others are trained here, with its settings."""

    def __init__(self, documents: Documents, runs: Runs) -> None:
        super().__init__()
        self.documents, self.runs = documents, runs
        self.contenders: list[Contender] = []
        self._looks_ahead = True  # It also shows the nets that come after the open one.
        self._asked: tuple[object, ...] = ()
        self._goal = 0, 0  # So many of the contenders are on show, at this epoch.
        self._own_score: float | None = None
        self.worker = Background(self)
        self.worker.result.connect(self._receive)
        self.worker.idle.connect(self._show_scores)
        self.canvas = ScoreChart(self)
        note = tr("The other nets are trained meanwhile, with the settings of the open one.")
        notes = self.backstage(row(label(note, wrap=True, faint=True)))
        self.setLayout(column(self.canvas, self.canvas.key, notes, margin=2))

    def go_on_stage(self, view: str) -> None:
        super().go_on_stage(view)
        self._looks_ahead = view != "so-far"

    def refresh(self) -> None:
        state, epoch = self.documents.state, self.runs.epoch
        test, rule = state.presented(state.with_role(SetRole.TEST)), state.network.learning_function
        asked = rule, replace(state.training, epochs=1), state.training_patterns, test
        if asked != self._asked:
            self._asked, self._goal, self.canvas.problem = asked, (0, 0), ""
            self.worker.cancel()
            try:
                self.contenders = contenders(*asked)
            except UserError as error:
                self.contenders, self.canvas.problem = [], str(error)
        own = self.canvas.current = place_among_nets(state.network)
        count = len(NETS) if self._looks_ahead or own is None else own + 1
        if own is None:
            epoch = state.training.epochs
        elif not self._looks_ahead:
            epoch = max(epoch, state.training.epochs)
        self._train(min(count, len(self.contenders)), epoch)
        is_scored = own is not None and self.contenders
        layout = self.runs.current.trainer.layout if self.runs.current else None
        self._own_score = accuracy_of(state.network, test, layout) if test and is_scored else None
        self._show_scores()

    def _train(self, count: int, epochs: int) -> None:
        """The open net's twin trains too, so that its score is ready when the next net opens."""
        if (count, epochs) == self._goal or not count:
            return
        self._goal, chosen = (count, epochs), self.contenders[:count]

        def job() -> Iterator[float | str]:
            try:
                for epoch in range(epochs + 1):  # They keep abreast.
                    for contender in chosen:
                        yield from contender.train_until(epoch)
            except UserError as error:  # Such as a rule that is not for stacks.
                yield str(error)

        self.worker.start(job)

    def _receive(self, outcome: float | str) -> None:
        if isinstance(outcome, str):
            self.canvas.problem = outcome
        self._show_scores()

    def _show_scores(self) -> None:
        count, epoch = self._goal
        scores = [
            self._own_score if at == self.canvas.current else contender.score_at(epoch)
            for at, contender in enumerate(self.contenders[:count])
        ]
        self.canvas.show_scores(scores)
