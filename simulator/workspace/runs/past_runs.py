"""Runs that have ended, kept for comparison."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.network import Links, Network
from simulator.workspace.runs.curve import Curve
from simulator.workspace.runs.naming import in_words
from simulator.workspace.runs.run import Run

MOST_EARLIER_RUNS = 6
_MOST_PATH_VALUES = 1_000_000
_MOST_TRAITS_NAMED = 3


class EarlierRun(NamedTuple):
    traits: tuple[str, ...]
    curve: Curve
    pattern_count: int
    path: Floats  # A row per kept moment.
    wiring: Links  # Paths can be compared only between runs of the same links.
    first_error: float | None = None  # At epoch 0. Older projects lack it.

    def is_about(self, *networks: Network) -> bool:
        return any(self.wiring is each.links for each in networks)

    @classmethod
    def of(cls, run: Run, until: int | None = None) -> Self:
        """All of it, or as it was after so many patterns."""
        trainer, path, curve = run.trainer, run.path(whole=True, from_start=True), run.curve
        if until is not None and until < run.furthest:
            past = [each.state.vector for each in run.moments() if each.presented <= until]
            path = [*past, run.trainer_at(until).state.vector]
            curve = curve.until(until // len(trainer.patterns))
        stride = 1 + len(path) * trainer.layout.size // _MOST_PATH_VALUES
        kept = np.array([*path[:-1:stride], path[-1]])
        links = trainer.wiring.links
        return cls(run.traits, curve, len(trainer.patterns), kept, links, run.first_error_at_hand)


def run_labels(runs: Sequence[tuple[str, ...]]) -> list[str]:
    """For each run's traits, what tells it from the others, or else just its number."""
    labels, runs = [], [in_words(each, among=runs) for each in runs]
    for rule, *traits in runs:
        relatives = [other for other in runs if other[0] == rule]
        own, alike = [rule] * (len(relatives) < len(runs)), relatives
        # The traits come in order of weight, so a seed is named only where nothing else tells.
        for trait in traits:
            if any(trait not in other for other in alike):
                own.append(trait)
                alike = [other for other in alike if trait in other]
        labels.append(" · ".join(own[:_MOST_TRAITS_NAMED]))
    numbered = (tr("run {number}").format(number=at + 1) for at in range(len(runs)))
    return [
        text if text and labels.count(text) == 1 else " · ".join(filter(None, [number, text]))
        for text, number in zip(labels, numbered, strict=True)
    ]
