"""The order in which patterns are presented."""

import numpy as np

from simulator.model.arrays import Indices

_PRESENTATIONS_PER_BLOCK = 16384


class PatternOrder:
    """An endless sequence of epochs that depends on the seed alone and can be read anywhere.

    Epochs are drawn in blocks, since drawing a short one alone takes longer than learning it.
    """

    def __init__(self, pattern_count: int, seed: int, shuffle: bool) -> None:
        self.seed, self.shuffle = seed, shuffle
        epochs_per_block = max(1, _PRESENTATIONS_PER_BLOCK // pattern_count)
        self._in_file_order = np.tile(np.arange(pattern_count), (epochs_per_block, 1))
        self._block_number = -1
        self._block = self._in_file_order.ravel()

    def read(self, start: int, most: int) -> Indices:
        """The patterns from presentation `start` on: at least one, and at most `most`."""
        number, offset = divmod(start, self._in_file_order.size)
        if self.shuffle and number != self._block_number:
            random = np.random.default_rng([self.seed, 1, number])  # Unrelated to the weights.
            self._block = random.permuted(self._in_file_order, axis=1).ravel()
            self._block_number = number
        return self._block[offset : offset + most]
