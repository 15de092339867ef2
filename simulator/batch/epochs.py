"""Handing out a run's epochs one at a time, nearly as fast as training them in one go.

Entering the compiled loop costs more than an epoch of a small network. So several are trained at
once, and their errors wait for the script to ask. If it wants the weights before it has taken them
all, the run goes back and repeats just the ones taken; training is repeatable, so nothing differs.
"""

import time

from simulator.errors import UserError
from simulator.kernel.training.trainer import Trainer

_SECONDS_AHEAD = 0.01


class Epochs:
    def __init__(self, trainer: Trainer) -> None:
        self._trainer, self._before = trainer, trainer
        self._waiting: list[float] = []  # The next one is last.
        self._settled_at = trainer.epoch
        self._habit = 0  # Epochs between the last two looks at the weights.
        self._most = 1

    def next_error(self) -> float:
        if not self._waiting:
            self._train_ahead()
        return self._waiting.pop()

    def _train_ahead(self) -> None:
        trainer = self._trainer
        done = trainer.epoch - self._settled_at
        likely = self._habit - done if done < self._habit else (done - self._habit) // 2
        count = max(1, min(likely, self._most)) if trainer.is_compiled else 1
        if count > 1:
            self._before = trainer.copy()
        started = time.perf_counter()
        self._waiting = trainer.train(count).tolist()[::-1]
        self._most = int(count * _SECONDS_AHEAD / max(time.perf_counter() - started, 1e-6))
        if not self._waiting:
            raise UserError(trainer.divergence_message())

    def settled(self) -> Trainer:
        """The trainer, at the end of the last epoch that was handed out."""
        trainer = self._trainer
        epoch = trainer.epoch - len(self._waiting)
        if self._waiting or trainer.diverged:
            trainer.return_to(self._before)
            trainer.train(epoch - trainer.epoch)
            self._waiting = []
        self._habit, self._settled_at = epoch - self._settled_at or self._habit, epoch
        return trainer
