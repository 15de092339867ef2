"""Runs that have ended, kept for comparison."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.network import Links, Network
from simulator.workspace.runs.curve import Curve
from simulator.workspace.runs.run import Run

MOST_EARLIER_RUNS = 6
_MOST_PATH_VALUES = 1_000_000


class EarlierRun(NamedTuple):
    traits: tuple[str, ...]
    curve: Curve
    pattern_count: int
    path: Floats  # A row per kept moment.
    wiring: Links  # Paths can be compared only between runs of the same links.

    def is_about(self, *networks: Network) -> bool:
        return any(self.wiring is each.links for each in networks)

    @classmethod
    def of(cls, run: Run) -> Self:
        trainer, path = run.trainer, run.path(whole=True)
        stride = 1 + len(path) * trainer.layout.size // _MOST_PATH_VALUES
        kept = np.array([*path[:-1:stride], path[-1]])
        return cls(run.traits, run.curve, len(trainer.patterns), kept, trainer.wiring.links)


def run_labels(runs: Sequence[tuple[str, ...]]) -> list[str]:
    """For each run's traits, what tells it from the others, or else just its number."""
    labels = []
    for traits in runs:
        rule, relatives = traits[0], [other for other in runs if other[0] == traits[0]]
        own = [trait for trait in traits if not all(trait in other for other in relatives)]
        labels.append(", ".join([rule] * (len(relatives) < len(runs)) + own[:2]))
    numbered = (tr("run {number}").format(number=at + 1) for at in range(len(runs)))
    return [
        text if text and labels.count(text) == 1 else ", ".join(filter(None, [number, text]))
        for text, number in zip(labels, numbered, strict=True)
    ]
