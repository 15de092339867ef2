"""Running an experiment behind the window, for the experiment panel and for lessons."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from simulator.analysis.experiment import Experiment
from simulator.analysis.experiment_plan import ExperimentPlan
from simulator.analysis.experiment_results import ExperimentResult
from simulator.errors import UserError
from simulator.gui.background import Background
from simulator.gui.player import Player


class Experimenter(QObject):
    changed = Signal()
    ended = Signal(bool)  # Whether every run was done.

    @classmethod
    def of(cls, player: Player) -> "Experimenter":
        """A window has one, as it has one player."""
        return player.findChild(cls) or cls(player)

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.session = player.session
        self.experiment: Experiment | None = None  # The one under way.
        self.finished = 0  # Of its runs.
        self.problem = ""
        self._history = self.session.history
        self._worker = Background(self)
        self._worker.result.connect(self._receive)
        self.session.subscribe(self._follow)

    def start(self, plan: ExperimentPlan) -> None:
        self.abandon()
        experiment = self.experiment = Experiment(plan, shares_time=True)
        self.finished, self.problem, self._history = 0, "", self.session.history

        def job() -> Iterator[int | ExperimentResult | Exception]:
            try:
                yield from experiment.progress()
                yield experiment.result()
            except Exception as error:  # Whatever it is, the panel must not go on waiting.
                yield error

        self._worker.start(job)
        self.changed.emit()

    def cancel(self) -> None:
        """The runs that are finished still become the result."""
        if self.experiment:
            self.experiment.cancelled.set()

    def abandon(self) -> None:
        if self.experiment:
            self.cancel()
            self._worker.cancel()
            self._end(False)

    def _follow(self) -> None:
        if self.session.history is not self._history:  # Other documents were opened.
            self._history, self.problem = self.session.history, ""
            self.abandon()

    def _receive(self, news: int | ExperimentResult | Exception) -> None:
        if isinstance(news, int):
            self.finished = news
            self.changed.emit()
        elif isinstance(news, ExperimentResult):
            if news.rows:
                self.session.keep_experiment(news)
            self._end(news.complete)
        else:
            self.problem = str(news)
            self._end(False)
            if not isinstance(news, UserError):
                raise news

    def _end(self, complete: bool) -> None:
        self.experiment = None
        self.changed.emit()
        self.ended.emit(complete)
