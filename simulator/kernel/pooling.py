"""Pooling: each window of a map becomes one number, so the map shrinks.

It keeps that a feature was found, and forgets exactly where. It has nothing to learn.
"""

import numpy as np

from simulator.kernel.convolution import Windows
from simulator.model.arrays import Floats


class MaxPooling:
    def __init__(self, windows: Windows) -> None:
        self.windows = windows

    def forward(self, below: Floats) -> Floats:
        self.below, self.seen = below, self.windows.cut(below, border=-np.inf)  # It never wins.
        self.largest: Floats = self.seen.max(axis=1)
        return self.largest

    def backward(self, delta: Floats) -> Floats:
        """Only the winner had a part in the answer. Of equal ones, the first is the winner."""
        errors, unclaimed = np.empty_like(self.seen), delta.copy()
        for pixel in range(self.windows.size**2):
            errors[:, pixel] = unclaimed * (self.seen[:, pixel] == self.largest)
            unclaimed -= errors[:, pixel]
        return self.windows.add_up(errors, self.below.shape)

    def gradient(self, delta: Floats) -> dict[str, Floats]:
        return {}


class MeanPooling:
    """Padding counts as zeros."""

    def __init__(self, windows: Windows) -> None:
        self.windows = windows

    def forward(self, below: Floats) -> Floats:
        self.below, self.seen = below, self.windows.cut(below)
        means: Floats = self.seen.mean(axis=1)
        return means

    def backward(self, delta: Floats) -> Floats:
        """Every pixel of the window had an equal part."""
        shares = np.broadcast_to(delta[:, None] / self.windows.size**2, self.seen.shape)
        return self.windows.add_up(shares, self.below.shape)

    def gradient(self, delta: Floats) -> dict[str, Floats]:
        return {}
