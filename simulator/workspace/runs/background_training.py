"""Training on copies, in another thread, a little ahead of what the session shows.

Training is repeatable, so when the user changes anything, what was done ahead is simply dropped.
"""

import copy
from collections.abc import Iterator

from simulator.kernel.training.stopping import Watcher
from simulator.workspace.runs.run import Run
from simulator.workspace.session import Session

_PIECE_SECONDS = 0.021  # A little less than a frame, so that every frame has news.


class BackgroundTraining:
    def __init__(self, session: Session, epochs: float) -> None:
        assert session.run
        self._session, self._expected = session, self._situation(session)
        self._run, self._watcher = session.run.copy(), copy.copy(session.watcher)
        self._goal = int(min(session.goal, session.epoch + epochs)) * len(
            self._run.trainer.patterns
        )
        self._latest: tuple[Run, Watcher, bool] | None = None
        self._handed_over: object = None

    @staticmethod
    def _situation(session: Session) -> tuple[object, ...]:
        return session.state, session.run, session.goal

    def train(self) -> Iterator[None]:
        """For the other thread. It offers to stop after each piece."""
        run, watcher, finished = self._run, self._watcher, False
        while not finished:
            run.advance(self._goal, _PIECE_SECONDS / 3, watcher, longest_piece=_PIECE_SECONDS)
            finished = run.trainer.presented >= self._goal or bool(watcher.reason)
            finished |= run.trainer.diverged
            self._latest = run.copy(), copy.copy(watcher), finished
            yield

    def hand_over(self) -> bool:
        """Give the session what is new, and tell whether more is to come."""
        session, latest = self._session, self._latest
        state, run, goal = self._expected
        if not (
            session.running
            and session.state is state
            and session.run is run
            and session.goal == goal
        ):
            return False
        if latest and latest is not self._handed_over:
            self._handed_over = latest
            session.adopt(*latest[:2])
            self._expected = self._situation(session)
        return not (latest and latest[2])
