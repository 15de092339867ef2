"""Random numbers for a step that starts a stream of its own in every round.

Each stream depends only on its key and its number, so a run can stop and go on anywhere.
"""

from typing import Any

import numpy as np
from numpy.random import default_rng
from numpy.typing import NDArray

from simulator.model.arrays import Floats, Indices

Key = NDArray[np.uint32]


def stream_key(seed: int, purpose: int) -> Key:
    """NumPy takes a seed apart into words of 32 bits, lowest first."""
    shifts = range(0, max(1, int(seed).bit_length()), 32)
    return np.array([*(int(seed) >> shift & 0xFFFFFFFF for shift in shifts), purpose], np.uint32)


def stream(key: Key, number: int) -> Any:
    return default_rng([*key, number])


def draw_uniform(random: Any, low: float, high: float, into: Floats) -> None:
    into[:] = low + (high - low) * random.random(len(into))


def draw_below(random: Any, count: int) -> int:
    return int(random.integers(count))


def draw_exponential(random: Any) -> float:
    return float(random.standard_exponential())


def shuffle_rows(key: Key, number: int, table: Indices) -> None:
    """Each in its own way, by a stream that serves nothing else."""
    stream(key, number).permuted(table, axis=1, out=table)
