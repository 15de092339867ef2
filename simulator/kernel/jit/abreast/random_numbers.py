"""NumPy's own random numbers, for many seeds at once.

A seed must give the run that it gives alone, but making a `default_rng` for each, and shuffling
with it, would take longer than the training. This is the same SeedSequence, PCG64 and shuffle.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from simulator.kernel.jit.entries import draw_for_each, seed_each, shuffle_each
from simulator.kernel.training.loops.shuffling import ORDER_STREAM
from simulator.model.arrays import Floats

_WORDS = 4  # A seed sequence fills up a shorter key to so many, with zeros.


def _generators(seeds: Sequence[int], *stream: int) -> NDArray[np.uint64]:
    """For `default_rng([seed, *stream])`, a row of its state and its increment, in halves."""
    rows = [[*divmod(seed, 2**32)[::-1][: 1 + (seed >= 2**32)], *stream, 0, 0, 0] for seed in seeds]
    generators = np.empty((len(seeds), 4), np.uint64)
    seed_each(np.array([row[:_WORDS] for row in rows], np.int64).reshape(-1, _WORDS), generators)
    return generators


def uniform(seeds: Sequence[int], low: float, high: float, count: int) -> Floats:
    """A row for each, as from `default_rng(seed).uniform`."""
    drawn = np.empty((len(seeds), count), np.uint64)
    draw_for_each(_generators(seeds), drawn)
    return np.asarray(low + (high - low) * ((drawn >> 11) * 2.0**-53))


def block_orders(
    size: int, seeds: Sequence[int], block: int, epochs: int, shuffles: bool
) -> NDArray[np.uint16]:
    """For each seed, the first epochs of this block of a `PatternOrder` of so many patterns."""
    orders = np.tile(np.tile(np.arange(size, dtype=np.uint16), epochs), (len(seeds), 1))
    if shuffles and size > 1:
        shuffle_each(_generators(seeds, ORDER_STREAM, block), orders.reshape(-1, epochs, size))
    return orders
