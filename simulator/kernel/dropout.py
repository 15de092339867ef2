"""Dropout (Srivastava and others, 2014): for each pattern, some units are silenced at random.

No unit can then rely on a particular other one, which makes it harder to learn the noise. This is
inverted dropout: the units that stay send more, so nothing needs scaling once training is over.

The draws come from a hash of where they are needed, and not from a generator that has a state.
So a run is the same however it is paused, rewound or cut into blocks.
"""

from dataclasses import dataclass

import numpy as np

from simulator.kernel.graph.elementwise import Values, where
from simulator.kernel.layers import Deltas, Signals
from simulator.model.arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class Dropout:
    """A layer that follows the one whose units it silences. It is there only during training."""

    units: Indices
    mask: Floats  # From `dropout_mask`, for the patterns that are going through.

    def forward(self, parameters: Floats, signals: Signals) -> None:
        signals.output[..., self.units] *= self.mask

    def backward(self, parameters: Floats, signals: Signals, deltas: Deltas) -> None:
        """A silent unit had no part in the error, and so learns nothing from it."""
        deltas.error[:, self.units] *= self.mask

    def fill_gradient(self, gradient: Floats, signals: Signals, delta: Floats) -> None:
        """It has no parameters."""


def dropout_factor(pattern_key: Values, unit: Values, share: float) -> Values:
    """What a unit's output is multiplied by: 0 with probability `share`, else 1 / (1 − share)."""
    draw = (scrambled(pattern_key, unit) >> np.uint64(11)) * 2.0**-53  # From 0 to 1.
    return where(draw < share, 0.0, 1 / (1 - share))


def dropout_mask(seed: int, first_place: int, count: int, units: Indices, share: float) -> Floats:
    """The factors, a row per pattern. A place is the number of patterns presented before."""
    keys = scrambled(run_key(seed), np.arange(first_place, first_place + count, dtype=np.uint64))
    return np.asarray(dropout_factor(keys[:, None], units.astype(np.uint64), share))


def run_key(seed: int) -> np.uint64:
    return np.uint64(scrambled(np.zeros(1, np.uint64), np.array([seed % 2**64], np.uint64))[0])


# The constants of SplitMix64 (Steele, Lea and Flood, 2014).
_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def scrambled(key: Values, count: Values) -> Values:
    """64 bits that look unrelated to those of any other key or count."""
    bits = key + (count + np.uint64(1)) * _STRIDE
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return bits ^ (bits >> np.uint64(31))
