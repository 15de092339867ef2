"""Checking a run by training it again from its start."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.trainer import Trainer
from simulator.workspace.runs.run import Checkpoint, Run

_PIECE = 20_000  # Patterns between two chances to stop.


class Replay(NamedTuple):
    """The outcome of training again from a run's start."""

    epochs: int
    changes: int  # Of settings, or of weights by hand, along the way.
    moves: int  # Those at which weights had to be taken on trust.
    difference: float  # The largest, between a weight found now and as it was kept.


def replay(run: Run) -> Iterator[Replay | None]:
    """Train again up to the shown moment, trusting only the start and the user's own changes.

    It yields None often, so that the caller can give up.
    """
    before, *later = [
        each for each in run.checkpoints if each.trainer.presented <= run.trainer.presented
    ]
    trainer = before.trainer.copy()
    changes, moves, difference = 0, 0, 0.0
    for kept in (*later, Checkpoint(run.trainer)):
        goal = int(min(kept.trainer.presented, before.repeats_until))
        while trainer.presented < goal and not trainer.diverged:
            trainer.present(min(_PIECE, goal - trainer.presented))
            yield None
        if before.repeats_until <= kept.trainer.presented:
            # The run had no room to keep a change here, so what came of it cannot be checked.
            is_unchecked = _distance(trainer, kept.trainer) > 0
            changes += is_unchecked or kept.after_change
            moves += is_unchecked
            trainer = kept.trainer.copy()
        elif kept.trainer.state.vector.shape != trainer.state.vector.shape:
            difference = math.inf  # It grew otherwise this time.
            break
        elif kept.after_change:
            if _is_move(before.trainer, kept.trainer):
                trainer.move_to(kept.trainer.state.vector)
                moves += 1
            _take_settings(trainer, kept.trainer)
            changes += 1
        difference, before = max(difference, _distance(trainer, kept.trainer)), kept
    yield Replay(trainer.epoch, changes, moves, difference)


def _distance(found: Trainer, kept: Trainer) -> float:
    ours, theirs = found.state.vector, kept.state.vector
    return float(abs(ours - theirs).max()) if ours.shape == theirs.shape else math.inf


def _is_move(before: Trainer, after: Trainer) -> bool:
    """A move by hand is kept as two checkpoints of one moment: before it, and after."""
    return before.presented == after.presented and _distance(before, after) > 0


def _take_settings(trainer: Trainer, kept: Trainer) -> None:
    # Changing the rule and changing it back leaves no trace but the cleared memory.
    if not _remembers(kept.state):
        trainer.move_to(trainer.state.vector)
    trainer.use(kept.rule, kept.settings)
    trainer.order = kept.order


def _remembers(state: LearningState) -> bool:
    """Rules that grow or prune count no updates; what they remember is in the notes."""
    counts = state.updates or state.pending or len(state.notes)
    return bool(counts or np.any(state.memory) or np.any(state.gradient))
