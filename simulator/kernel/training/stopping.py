"""When to stop training, besides the epoch limit."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr, tr_later
from simulator.kernel.graph.propagation import activity, sum_squared_error
from simulator.kernel.graph.targets import threshold_of
from simulator.kernel.graph.verdicts import WINNER_TAKES_ALL
from simulator.kernel.training.trainer import EpochErrors, Sampling, Trainer, every_epoch
from simulator.model.patterns import PatternSet

LEAST_PROGRESS = 0.001  # A smaller fall of the lowest error, as a share of it, counts as no change.


class Reason(Enum):
    EPOCHS = tr_later("the epoch limit was reached")
    TARGET = tr_later("the target error was reached")
    NO_CHANGE = tr_later("the error stopped changing")
    ALL_RIGHT = tr_later("no pattern was wrong")
    VALIDATION = tr_later("the validation error stopped falling")
    DIVERGED = tr_later("training diverged")
    FINISHED = tr_later("the rule has finished")


@dataclass(frozen=True)
class Stopping:
    """Each rule is off at 0. They judge the weights as they are at the end of an epoch."""

    target_sse: float = 0.0
    still_epochs: int = 0  # Stop after this many epochs without progress.
    patience: int = 0  # Stop after this many epochs without a new lowest validation error.
    mse_change: float = 0.0  # The textbook's ε: stop when an epoch changes the MSE by less.
    all_right: bool = False  # Stop when every pattern gets its own class.

    @property
    def watches_error(self) -> bool:
        return bool(self.target_sse or self.still_epochs or self.mse_change)


STOPPING_TITLES = {
    "target_sse": tr_later("Stop at this training SSE"),
    "still_epochs": tr_later("Stop after this many epochs without progress"),
    "patience": tr_later("Stop this many epochs after the best validation"),
    "mse_change": tr_later("Stop when the MSE changes by less than ε"),
    "all_right": tr_later("Stop when no pattern is wrong"),
}


class Watcher:
    """Trains as `Trainer.present` does, but ends with the very epoch at which a rule holds."""

    def __init__(
        self,
        stopping: Stopping,
        validation: PatternSet | None = None,
        sampling: Sampling = every_epoch,
    ) -> None:
        """`sampling` picks the epochs whose error the caller wants."""
        if stopping.patience and validation is None:
            raise UserError(tr("Stopping on the validation error needs a validation set."))
        self.stopping = stopping
        self.validation = validation if stopping.patience else None
        self.reason: Reason | None = None
        self.best: Trainer | None = None  # The moment with the lowest validation error.
        self._sampling = every_epoch if stopping.watches_error else sampling
        self._lowest_validation = self._lowest = np.inf
        self._last_error: float | None = None
        self._still_for = 0

    def present(self, trainer: Trainer, count: int) -> EpochErrors:
        """Present at most this many patterns, and return the errors of each epoch that ends."""
        goal, size, errors = trainer.presented + count, len(trainer.patterns), []
        if self.best is None:
            self._validate(trainer)
        if self.stopping.mse_change and self._last_error is None:
            self._last_error = sum_squared_error(
                trainer.layout, trainer.state.vector, trainer.patterns
            )
        while trainer.presented < goal and not (self.reason or trainer.diverged):
            epoch_end = (trainer.epoch + 1) * size
            by_epochs = self.validation or trainer.rule.procedure or self.stopping.all_right
            errors.append(self._watch(trainer, min(goal, epoch_end) if by_epochs else goal))
            if trainer.presented == epoch_end and not self.reason:
                self._validate(trainer)
                if trainer.finished:
                    self.reason = Reason.FINISHED
                elif self.stopping.all_right and _all_right(trainer):
                    self.reason = Reason.ALL_RIGHT
        if trainer.diverged:
            self.reason = Reason.DIVERGED
        return EpochErrors.joined(errors)

    def _watch(self, trainer: Trainer, goal: int) -> EpochErrors:
        if not self.stopping.watches_error:
            return trainer.present_and_measure(goal - trainer.presented, self._sampling)
        before = trainer.copy()
        errors = trainer.present_and_measure(goal - trainer.presented)
        for epochs, error in enumerate(errors.measured.tolist(), 1):
            self.reason = self._judge(error, len(trainer.patterns))
            if self.reason:  # Many epochs at a time are faster, so it may have gone too far.
                if trainer.epoch - before.epoch > epochs or trainer.state.position:
                    trainer.return_to(before)
                    trainer.train(epochs)
                return EpochErrors(errors.running[:epochs], errors.measured[:epochs])
        return errors

    def _judge(self, error: float, pattern_count: int) -> Reason | None:
        stopping, last_error, self._last_error = self.stopping, self._last_error, error
        progressed = error < self._lowest * (1 - LEAST_PROGRESS)
        self._lowest, self._still_for = (
            (error, 0) if progressed else (self._lowest, self._still_for + 1)
        )
        if stopping.target_sse and error <= stopping.target_sse:
            return Reason.TARGET
        if last_error is not None and abs(error - last_error) / pattern_count < stopping.mse_change:
            return Reason.NO_CHANGE
        return Reason.NO_CHANGE if 0 < stopping.still_epochs <= self._still_for else None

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
        if self.reason is Reason.FINISHED and trainer.remark:
            text += " " + trainer.remark
        if self.best:
            kept = tr(
                "The weights of epoch {epoch} are kept, where the validation error was lowest."
            )
            text += " " + kept.format(epoch=self.best.epoch)
        return text


def _all_right(trainer: Trainer) -> bool:
    """Graded targets are never right or wrong."""
    layout, patterns = trainer.layout, trainer.patterns
    if threshold_of(patterns) is None or len(layout.outputs) != patterns.output_count:
        return False
    outputs = activity(layout, trainer.state.vector, patterns.inputs, layout.outputs).output
    return bool(WINNER_TAKES_ALL.right(patterns, outputs).all())
