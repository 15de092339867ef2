"""One run of training with its history: the error curve and the path of the weights."""

import copy
import time

import numpy as np

from simulator.i18n import tr
from simulator.kernel.pacing import Pacer
from simulator.kernel.trainer import Trainer
from simulator.model.arrays import Floats
from simulator.workspace.curve import Curve

_MOST_CHECKPOINTS = 1000
_CHECKPOINT_BYTES = 100_000_000
_ARRAYS_PER_CHECKPOINT = 4


class Run:
    def __init__(self, trainer: Trainer) -> None:
        self.trainer = trainer
        self.curve = Curve()
        self.checkpoints = [trainer.copy()]
        self._spacing = 1  # Doubles whenever the checkpoints are thinned out.
        self._pacer = Pacer()

    def copy(self) -> "Run":
        twin = copy.copy(self)
        twin.trainer, twin.checkpoints = self.trainer.copy(), list(self.checkpoints)
        return twin

    @property
    def traits(self) -> tuple[str, ...]:
        """The rule, its settings and the seed, which tell this run from others."""
        trainer = self.trainer
        settings = (f"{name} {value:g}" for name, value in trainer.settings.items() if value)
        return trainer.rule.name, *settings, tr("seed {seed}").format(seed=trainer.order.seed)

    def path(self) -> list[Floats]:
        """The parameter vectors from the start to now."""
        return [*(kept.state.vector for kept in self.checkpoints), self.trainer.state.vector.copy()]

    def advance(self, goal: int, seconds: float = np.inf) -> None:
        """Train until `goal` patterns have been presented, or the time is up."""
        trainer, errors = self.trainer, [np.zeros(0)]
        deadline = time.perf_counter() + seconds
        in_time = True
        while in_time and trainer.presented < goal and not trainer.diverged:
            # Most of the movement happens early, so checkpoints start close and spread out.
            last = self.checkpoints[-1].epoch
            due = max(last + self._spacing * (1 + last // 128), trainer.epoch + 1)
            due *= len(trainer.patterns)
            for piece in self._pacer.pieces(trainer, min(goal, due), min(seconds / 4, 0.05)):
                errors.append(piece)
                if not (in_time := time.perf_counter() < deadline):
                    break
            if trainer.presented == due:
                self.mark()
        self.curve = self.curve.extended(np.concatenate(errors))

    def move_to(self, vector: Floats) -> None:
        """Jump to other weights. What the rule remembers no longer applies there."""
        self.mark()
        self.trainer.move_to(vector)
        self.mark()

    @property
    def bytes_held(self) -> int:
        return len(self.checkpoints) * _ARRAYS_PER_CHECKPOINT * self.trainer.state.vector.nbytes

    def mark(self) -> None:
        self.checkpoints.append(self.trainer.copy())
        count = len(self.checkpoints)
        if count > _MOST_CHECKPOINTS or (count > 4 and self.bytes_held > _CHECKPOINT_BYTES):
            self.checkpoints = [*self.checkpoints[:-1:2], self.checkpoints[-1]]
            self._spacing *= 2
