"""When to stop training, besides the epoch limit."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from simulator.errors import UserError
from simulator.i18n import later, tr
from simulator.kernel.trainer import Trainer
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet

LEAST_PROGRESS = 0.001  # A smaller fall of the lowest error, as a share of it, counts as no change.


class Reason(Enum):
    EPOCHS = later("the epoch limit was reached")
    TARGET = later("the target error was reached")
    NO_CHANGE = later("the error stopped changing")
    VALIDATION = later("the validation error stopped falling")
    DIVERGED = later("training diverged")
    FINISHED = later("the rule has finished")


@dataclass(frozen=True)
class Stopping:
    """Each rule is off at 0."""

    target_sse: float = 0.0
    still_epochs: int = 0  # Stop after this many epochs without progress.
    patience: int = 0  # Stop after this many epochs without a new lowest validation error.


STOPPING_TITLES = {
    "target_sse": later("Stop at this training SSE"),
    "still_epochs": later("Stop after this many epochs without progress"),
    "patience": later("Stop this many epochs after the best validation"),
}


class Watcher:
    """Trains as `Trainer.present` does, but ends with the very epoch at which a rule holds."""

    def __init__(self, stopping: Stopping, validation: PatternSet | None = None) -> None:
        if stopping.patience and validation is None:
            raise UserError(tr("Stopping on the validation error needs a validation set."))
        self.stopping = stopping
        self.validation = validation if stopping.patience else None
        self.reason: Reason | None = None
        self.best: Trainer | None = None  # The moment with the lowest validation error.
        self._lowest_validation = self._lowest = np.inf
        self._still_for = 0

    def present(self, trainer: Trainer, count: int) -> Floats:
        """Present at most this many patterns, and return the SSE of each epoch that ends."""
        goal, size, errors = trainer.presented + count, len(trainer.patterns), [np.zeros(0)]
        if self.best is None:
            self._validate(trainer)
        while trainer.presented < goal and not (self.reason or trainer.diverged):
            epoch_end = (trainer.epoch + 1) * size
            by_epochs = self.validation or trainer.rule.builder
            errors.append(self._watch(trainer, min(goal, epoch_end) if by_epochs else goal))
            if trainer.presented == epoch_end and not self.reason:
                self._validate(trainer)
                self.reason = Reason.FINISHED if trainer.finished else self.reason
        if trainer.diverged:
            self.reason = Reason.DIVERGED
        return np.concatenate(errors)

    def _watch(self, trainer: Trainer, goal: int) -> Floats:
        if not (self.stopping.target_sse or self.stopping.still_epochs):
            return trainer.present(goal - trainer.presented)
        before = trainer.copy()
        errors = trainer.present(goal - trainer.presented)
        for epochs, error in enumerate(errors.tolist(), 1):
            self.reason = self._judge(error)
            if self.reason:  # Many epochs at a time are faster, so it may have gone too far.
                trainer.return_to(before)
                return trainer.train(epochs)
        return errors

    def _judge(self, error: float) -> Reason | None:
        progressed = error < self._lowest * (1 - LEAST_PROGRESS)
        self._lowest, self._still_for = (
            (error, 0) if progressed else (self._lowest, self._still_for + 1)
        )
        if self.stopping.target_sse and error <= self.stopping.target_sse:
            return Reason.TARGET
        return Reason.NO_CHANGE if 0 < self.stopping.still_epochs <= self._still_for else None

    def _validate(self, trainer: Trainer) -> None:
        if self.validation is None:
            return
        error = trainer.error_on(self.validation)
        if self.best is None or error < self._lowest_validation:
            self.best, self._lowest_validation = trainer.copy(), error
        elif trainer.epoch - self.best.epoch >= self.stopping.patience:
            self.reason = Reason.VALIDATION

    def result(self, trainer: Trainer) -> Trainer:
        """The moment to keep: if validation is watched, its best, whatever ended the run."""
        return self.best or trainer

    @property
    def has_news(self) -> bool:
        """Whether the user could not know beforehand when the run would end."""
        return self.stopping != Stopping() or self.reason is Reason.FINISHED

    def message(self, trainer: Trainer) -> str:
        text = tr("Stopped after epoch {epoch}: {reason}.")
        text = text.format(epoch=trainer.epoch, reason=tr((self.reason or Reason.EPOCHS).value))
        if self.best:
            kept = tr(
                "The weights of epoch {epoch} are kept, where the validation error was lowest."
            )
            text += " " + kept.format(epoch=self.best.epoch)
        return text
