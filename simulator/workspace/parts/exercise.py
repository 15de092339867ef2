"""The student's attempt at an exercise, if one is open. Its commands are in `Sitting`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from simulator.workspace.exercises.attempt import Attempt
from simulator.workspace.exercises.locks import UNLOCKED
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.experiments import Experiments
from simulator.workspace.parts.history import Displaced, History

if TYPE_CHECKING:  # The window starts without it.
    from simulator.analysis.experiments.results import ExperimentResult


class OpenExercise:
    """It is no part of the documents, so that no other network or lesson step can displace it."""

    def __init__(self, documents: Documents, history: History, experiments: Experiments) -> None:
        self._documents, self._history, self._experiments = documents, history, experiments
        self.attempt: Attempt | None = None
        # Without the goals that were kept since, which follow from the rest and need no saving.
        self.as_commanded: Attempt | None = None

    def begin(self, attempt: Attempt | None = None) -> None:
        self.attempt, self._documents.locks = attempt, attempt.locks if attempt else UNLOCKED
        self.as_commanded = attempt
        self._documents.in_exercise = attempt is not None

    @contextmanager
    def changing(self, label: str, attempt: Attempt, gesture: object = None) -> Iterator[None]:
        """One step for undo. The locks do not hold within it, since they are the exercise's own."""
        with self._replacing(label, attempt, gesture, _DisplacedAttempt(self.attempt, self)):
            yield

    @contextmanager
    def starting(
        self, label: str, attempt: Attempt, result: ExperimentResult | None, gesture: object = None
    ) -> Iterator[None]:
        """As `changing`, for other work, which has an experiment of its own or none."""
        experiments = self._experiments
        old = _DisplacedWork(_DisplacedAttempt(self.attempt, self), experiments.result, experiments)
        with self._replacing(label, attempt, gesture, old):
            experiments.result = result
            yield

    @contextmanager
    def _replacing(
        self, label: str, attempt: Attempt, gesture: object, displaced: Displaced
    ) -> Iterator[None]:
        self._documents.locks = UNLOCKED
        with self._history.changing(label, gesture):
            self._history.note_displaced(displaced)
            self.begin(attempt)
            yield


class _DisplacedAttempt(NamedTuple):
    attempt: Attempt | None
    exercise: OpenExercise

    def successor(self) -> _DisplacedAttempt:
        return self._replace(attempt=self.exercise.attempt)

    def put_back(self) -> None:
        self.exercise.begin(self.attempt)

    def offer_redo(self) -> None:
        pass


class _DisplacedWork(NamedTuple):
    attempt: _DisplacedAttempt
    result: ExperimentResult | None
    experiments: Experiments

    def successor(self) -> _DisplacedWork:
        return self._replace(attempt=self.attempt.successor(), result=self.experiments.result)

    def put_back(self) -> None:
        self.attempt.put_back()
        self.experiments.result = self.result

    def offer_redo(self) -> None:
        pass
