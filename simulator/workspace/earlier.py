"""Runs that have ended, kept for comparison."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from simulator.model.arrays import Floats
from simulator.model.network import Links
from simulator.workspace.curve import Curve
from simulator.workspace.run import Run

MOST_EARLIER_RUNS = 6
_MOST_PATH_VALUES = 1_000_000


class EarlierRun(NamedTuple):
    traits: tuple[str, ...]
    curve: Curve
    pattern_count: int
    path: Floats  # A row per kept moment.
    wiring: Links  # Paths can be compared only between runs of the same links.

    @classmethod
    def of(cls, run: Run) -> Self:
        trainer, path = run.trainer, run.path(whole=True)
        stride = 1 + len(path) * trainer.layout.size // _MOST_PATH_VALUES
        kept = np.array([*path[:-1:stride], path[-1]])
        return cls(run.traits, run.curve, len(trainer.patterns), kept, trainer.network.links)

    def label(self, others: Iterable[tuple[str, ...]]) -> str:
        """What tells it from the others: its rule, or else up to two of its settings."""
        shared = set(self.traits).intersection(*others)
        own = [trait for trait in self.traits if trait not in shared]
        return self.traits[0] if self.traits[0] in own else ", ".join(own[:2]) or self.traits[-1]
