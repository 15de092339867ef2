"""The order in which patterns are presented."""

from functools import lru_cache

import numpy as np

from simulator.model.arrays import Indices

_PRESENTATIONS_PER_BLOCK = 16384


class PatternOrder:
    """An endless sequence of epochs that depends on the seed alone and can be read anywhere.

    Epochs are drawn in blocks, since drawing a short one alone takes longer than learning it.
    """

    def __init__(self, pattern_count: int, seed: int, shuffle: bool) -> None:
        self._pattern_count, self.seed, self.shuffle = pattern_count, seed, shuffle
        self._epochs_per_block = max(1, _PRESENTATIONS_PER_BLOCK // pattern_count)
        self._block = lru_cache(maxsize=1)(self._draw_block)

    def with_shuffle(self, shuffle: bool) -> "PatternOrder":
        return PatternOrder(self._pattern_count, self.seed, shuffle)

    def read(self, start: int, most: int) -> Indices:
        """The patterns from presentation `start` on: at least one, and at most `most`."""
        number, offset = divmod(start, self._epochs_per_block * self._pattern_count)
        return self._block(number if self.shuffle else 0)[offset : offset + most]

    def _draw_block(self, number: int) -> Indices:
        epochs = np.tile(np.arange(self._pattern_count), (self._epochs_per_block, 1))
        random = np.random.default_rng([self.seed, 1, number])  # Unrelated to the weights' draws.
        return (random.permuted(epochs, axis=1) if self.shuffle else epochs).ravel()
