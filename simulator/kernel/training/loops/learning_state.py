"""What a run carries from one pattern to the next."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from simulator.model.arrays import Floats, Indices

_NOTHING = np.zeros(0)
_LARGE = 100_000


def _copied(values: Floats) -> Floats:
    """Most rules leave the memory empty, and zeros take no room until they are written to."""
    is_empty = values.size > _LARGE and not values.view(np.int64).any()
    return np.zeros(values.shape) if is_empty else values.copy()


class OpenBlock(NamedTuple):
    """The first patterns of a block that a pause has cut, so that it can be redone as a whole."""

    rows: Indices
    gradient_before: Floats


@dataclass
class LearningState:
    vector: Floats
    activations: Floats
    gradient: Floats  # Added up over the pending patterns.
    memory: Floats  # Two rows, for the rule's own use.
    pending: int = 0  # Patterns presented since the last update.
    updates: int = 0
    position: int = 0  # Patterns presented in this epoch.
    # For a rule's own loop, which replaces it.
    notes: Floats = field(default_factory=_NOTHING.view)
    block: OpenBlock | None = None

    @classmethod
    def starting_at(cls, vector: Floats, activations: Floats) -> Self:
        size = len(vector)
        return cls(vector.copy(), activations.copy(), np.zeros(size), np.zeros((2, size)))

    def copy(self) -> "LearningState":
        arrays = (self.vector, self.activations, self.gradient, self.memory)
        vector, activations, gradient, memory = map(_copied, arrays)
        counts = self.pending, self.updates, self.position
        return LearningState(vector, activations, gradient, memory, *counts, self.notes, self.block)
