"""The student's attempt at an exercise, if one is open. Its commands are in `Sitting`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from simulator.workspace.exercises.attempt import Attempt
from simulator.workspace.exercises.locks import UNLOCKED
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.history import History


class OpenExercise:
    """It is no part of the documents, so that no other network or lesson step can displace it."""

    def __init__(self, documents: Documents, history: History) -> None:
        self._documents, self._history = documents, history
        self.attempt: Attempt | None = None

    def begin(self, attempt: Attempt | None = None) -> None:
        self.attempt, self._documents.locks = attempt, attempt.locks if attempt else UNLOCKED

    @contextmanager
    def changing(self, label: str, attempt: Attempt, gesture: object = None) -> Iterator[None]:
        """One step for undo. The locks do not hold within it, since they are the exercise's own."""
        self._documents.locks = UNLOCKED
        with self._history.changing(label, gesture):
            self._history.note_displaced(_DisplacedAttempt(self.attempt, self))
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
