"""Batch normalisation (Ioffe and Szegedy, 2015): each map gets a mean of 0 and a variance of 1.

    x̂ = (x − mean) / √(variance + ε)          z = scale · x̂ + shift

Signals then neither die out nor blow up on their way through many layers. The scale and the shift
are learnt, so the layer can still give whatever range is best.

In training, the mean and the variance are those of the mini-batch. An answer must not depend on
which other patterns are asked about, so it uses running averages that training has left behind.
"""

import numpy as np

from simulator.model.arrays import Floats

EPSILON = 1e-5
MOMENTUM = 0.1  # How far each mini-batch moves the running averages.
# One pattern has no variance, and two always become −1 and 1. A mini-batch of fewer than this is
# normalised as in answering, and leaves the running averages alone.
FEWEST_PATTERNS = 4


def _by_map(maps: Floats) -> Floats:
    """A row for each map, with all its pixels in all the patterns."""
    return maps.reshape(len(maps), -1)


class BatchNormalisation:
    def __init__(
        self, scales: Floats, shifts: Floats, means: Floats, variances: Floats, is_training: bool
    ) -> None:
        """Each array has a number for each map. The last two are the running averages."""
        self.scales, self.shifts, self.means, self.variances = scales, shifts, means, variances
        self.is_training = is_training

    def forward(self, below: Floats) -> Floats:
        x, mean, variance = _by_map(below), self.means, self.variances
        self.uses_batch = self.is_training and below.shape[-1] >= FEWEST_PATTERNS
        if self.uses_batch:
            mean, variance = x.mean(axis=1), x.var(axis=1)
            unbiased = variance * x.shape[1] / (x.shape[1] - 1)
            self.means = self.means + MOMENTUM * (mean - self.means)
            self.variances = self.variances + MOMENTUM * (unbiased - self.variances)
        self.deviation = np.sqrt(variance + EPSILON)[:, None]
        self.normal = (x - mean[:, None]) / self.deviation
        z: Floats = self.scales[:, None] * self.normal + self.shifts[:, None]
        return z.reshape(below.shape)

    def backward(self, delta: Floats) -> Floats:
        error = _by_map(delta)
        if self.uses_batch:
            # Each x also moves the mean and the variance, and so every other x̂. Whatever would
            # only shift or stretch the whole map is undone by the layer, and is taken out here.
            shift = error.mean(axis=1, keepdims=True)
            stretch = (error * self.normal).mean(axis=1, keepdims=True)
            error = error - shift - stretch * self.normal
        errors: Floats = error * (self.scales[:, None] / self.deviation)
        return errors.reshape(delta.shape)

    def gradient(self, delta: Floats) -> dict[str, Floats]:
        deltas = _by_map(delta)
        return {"scales": -(deltas * self.normal).sum(axis=1), "shifts": -deltas.sum(axis=1)}
