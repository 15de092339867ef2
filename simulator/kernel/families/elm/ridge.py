"""Ridge regression, and the error that it would make on each pattern if that were left out."""

from collections.abc import Callable, Iterator

import numpy as np

from simulator.model.arrays import Floats
from simulator.model.rows import distinct_rows

RIDGES = 10.0 ** np.arange(-7, 4.1, 0.5)  # Those to choose from.
_VALUES_AT_ONCE = 4_000_000


class RidgeProblem:
    """Least Σ(t − h·β − b)² + λ·|β|², where h are a pattern's features.

    Along the eigenvectors of HᵀH, every λ is only a division. Patterns with the same inputs count
    as one heavier pattern, or else a twin would give away the one that is left out.
    """

    def __init__(self, features: Callable[[Floats], Floats], inputs: Floats, targets: Floats):
        self.points, groups, counts = distinct_rows(inputs)
        sums = np.column_stack([np.bincount(groups, column) for column in targets.T])
        self._features, self._shares, self._roots = features, counts / len(inputs), counts**0.5
        self._mean_target = targets.mean(axis=0)
        self._targets = (sums / counts[:, None] - self._mean_target) * self._roots[:, None]
        size = features(self.points[:1]).shape[1]
        step = max(1, _VALUES_AT_ONCE // size)
        self._blocks = [slice(start, start + step) for start in range(0, len(counts), step)]
        self._mean = sum(self._shares[rows] @ features(self.points[rows]) for rows in self._blocks)

        gram, pull = np.zeros((size, size)), np.zeros((size, targets.shape[1]))
        for rows, centred in self._centred():
            gram += centred.T @ centred
            pull += centred.T @ self._targets[rows]
        strengths, axes = np.linalg.eigh(gram)
        is_real = strengths > 1e-14 * max(strengths[-1], 1e-6)  # The rest is rounding.
        self._strengths, self._axes = strengths[is_real], axes[:, is_real]
        self._pull = self._axes.T @ pull

    def _centred(self) -> Iterator[tuple[slice, Floats]]:
        """Without their means, which the biases take care of."""
        for rows in self._blocks:
            yield rows, (self._features(self.points[rows]) - self._mean) * self._roots[rows, None]

    def solution(self, ridge: float) -> Floats:
        """The biases b, and under them the weights β = (HᵀH + λI)⁻¹·Hᵀt."""
        weights = self._axes @ (self._pull / (self._strengths + ridge)[:, None])
        return np.vstack([self._mean_target - self._mean @ weights, weights])

    def left_out_errors(self, ridges: Floats = RIDGES) -> Floats:
        """Allen's PRESS for each λ: a pattern's miss, divided by 1 − its leverage, squared."""
        inverses, errors = 1 / (self._strengths[:, None] + ridges), np.zeros(len(ridges))
        for rows, centred in self._centred():
            turned = centred @ self._axes
            rest = (1 - self._shares[rows, None] - turned**2 @ inverses).clip(min=1e-12)
            for targets, pull in zip(self._targets[rows].T, self._pull.T, strict=True):
                misses = targets[:, None] - turned @ (inverses * pull[:, None])
                errors += ((misses / rest) ** 2).sum(axis=0)
        return errors
