"""The order in which patterns are presented."""

import numpy as np

from simulator.kernel.graph.compiling.compilable import compilable
from simulator.kernel.graph.compiling.draws import Key, shuffle_rows, stream_key
from simulator.model.arrays import Indices
from simulator.properties import cached_property

ORDER_STREAM = 1  # It sets these random numbers apart from those of the weights.
_PRESENTATIONS_PER_BLOCK = 16384
_FIRST_PRESENTATIONS = 2048  # A short run needs no more of its block than these.
_PER_ROUND = 4000  # NumPy shuffles so many while Python takes one small step.
_MOST_AT_ONCE = 16 * _PRESENTATIONS_PER_BLOCK


def epochs_per_block(pattern_count: int) -> int:
    return max(1, _PRESENTATIONS_PER_BLOCK // pattern_count)


class PatternOrder:
    """An endless sequence of epochs that depends on the seed alone and can be read anywhere.

    Epochs are drawn in blocks, since drawing a short one alone takes longer than learning it.
    `jit/abreast/random_numbers.py` draws the same for many seeds.
    """

    def __init__(self, pattern_count: int, seed: int, shuffle: bool) -> None:
        self._pattern_count, self.seed, self.shuffle = pattern_count, seed, shuffle
        self._epochs_per_block = epochs_per_block(pattern_count)
        self._begun: Indices = np.zeros(0, dtype=np.intp)
        self._last_block = -1, self._begun  # With its number.

    @cached_property
    def _in_order(self) -> Indices:
        return np.tile(np.arange(self._pattern_count), self._epochs_per_block)

    def with_shuffle(self, shuffle: bool) -> "PatternOrder":
        return PatternOrder(self._pattern_count, self.seed, shuffle)

    def read(self, start: int, most: int, keeps_order: bool = False) -> Indices:
        """The patterns from presentation `start` on: at least one, and at most `most`."""
        first_epochs = _FIRST_PRESENTATIONS // self._pattern_count
        if self.shuffle and not keeps_order and start + most <= first_epochs * self._pattern_count:
            return self._beginning(start + most)[start : start + most]
        size, most = self._epochs_per_block * self._pattern_count, min(most, _MOST_AT_ONCE)
        numbers = range(start // size, (start + most - 1) // size + 1)
        blocks = [
            self._block(n) if self.shuffle and not keeps_order else self._in_order for n in numbers
        ]
        return (np.concatenate(blocks) if blocks[1:] else blocks[0])[start % size :][:most]

    def _beginning(self, length: int) -> Indices:
        """At least so much of the first block. A run that asks twice is likely to ask again."""
        count, begun = self._pattern_count, self._begun
        if len(begun) < length:
            epochs = _FIRST_PRESENTATIONS // count if len(begun) else -(-length // count)
            self._begun = begun = self._shuffled(0, np.arange(count)[None].repeat(epochs, axis=0))
        return begun

    def _block(self, number: int) -> Indices:
        if (last := self._last_block)[0] != number:
            self._last_block = last = number, self._shuffled(number, self._in_order)
        return last[1]

    def _shuffled(self, number: int, epochs: Indices) -> Indices:
        table = epochs.reshape(-1, self._pattern_count).copy()
        _shuffle(stream_key(self.seed, ORDER_STREAM), number, table, table.size // _PER_ROUND)
        return table.ravel()


@compilable(over="rounds")
def _shuffle(key: Key, number: int, table: Indices, rounds: int) -> None:
    shuffle_rows(key, number, table)
