"""The error at the end of every epoch, in bounded memory."""

import math
from dataclasses import dataclass, field

import numpy as np

from simulator.model.arrays import Flags, Floats, Indices

_MOST_BUCKETS = 4096


def finer_than_a_screen(epochs: Indices) -> Flags:
    """The epochs worth measuring. The strides are odd, so that a zigzag still shows as one."""
    return (epochs <= 1000) | (epochs % (2 * (epochs // 1000) + 1) == 0)


def a_few(epochs: Indices) -> Flags:
    """For a run that nobody watches: the first, and then about a fifth further each time."""
    return np.floor(5 * np.log(epochs + 3.0)) > np.floor(5 * np.log(epochs + 2.0))


@dataclass(frozen=True, eq=False)
class Curve:
    """Long runs keep only the lowest and highest error of each bucket of epochs.

    That is all a screen can show, and unlike a mean it keeps oscillation visible.
    """

    epochs: int = 0
    width: int = 1  # Epochs per bucket.
    low: Floats = field(default_factory=lambda: np.zeros(0))
    high: Floats = field(default_factory=lambda: np.zeros(0))
    last: float | None = None  # The last epoch's own error, if it has been looked up.

    def extended(self, errors: Floats) -> "Curve":
        if not len(errors):
            return self
        # An epoch that was not measured repeats the last one that was.
        errors = np.append(self.low[-1] if self.epochs else np.nanmax([*errors[:1], 0]), errors)
        known = np.where(np.isnan(errors), 0, np.arange(len(errors)))
        errors = errors[np.maximum.accumulate(known)][1:]
        total, width = self.epochs + len(errors), self.width
        while total > width * _MOST_BUCKETS:
            width *= 2
        first_epochs = np.append(
            np.arange(len(self.low)) * self.width, np.arange(self.epochs, total)
        )
        starts = np.flatnonzero(np.diff(first_epochs // width, prepend=-1))
        low = np.minimum.reduceat(np.append(self.low, errors), starts)
        high = np.maximum.reduceat(np.append(self.high, errors), starts)
        return Curve(total, width, low, high)

    def has_measured(self, epoch: int) -> bool:
        """Whether it surely holds this epoch's own error, and not that of an earlier one."""
        if self.width > 1 or epoch > self.epochs:
            return False
        return epoch == 0 or bool(self.low[epoch - 1] != (self.low[epoch - 2] if epoch > 1 else 0))

    def until(self, epoch: int) -> "Curve":
        if epoch >= self.epochs:
            return self
        kept = math.ceil(epoch / self.width)
        return Curve(epoch, self.width, self.low[:kept], self.high[:kept])

    def points(self, most: int = 2 * _MOST_BUCKETS) -> tuple[Floats, Floats]:
        """Epochs and errors to draw a line through: about `most` of them at most."""
        if self.epochs <= min(most, _MOST_BUCKETS):
            return np.arange(1.0, self.epochs + 1), self._ending(self.low)
        merged = math.ceil(2 * len(self.low) / max(most, 2))
        starts = np.arange(0, len(self.low), merged)
        first = starts * float(self.width) + 1
        last = np.minimum(first + merged * self.width - 1, self.epochs)
        high, low = np.maximum.reduceat(self.high, starts), np.minimum.reduceat(self.low, starts)
        epochs, errors = (np.column_stack(pair).ravel() for pair in ([first, last], [high, low]))
        return epochs, self._ending(errors)

    def _ending(self, errors: Floats) -> Floats:
        return errors if self.last is None else np.append(errors[:-1], self.last)
