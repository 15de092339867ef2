"""Patterns that are in two sets at once. A score on those shows memory, and not learning."""

import numpy as np

from simulator.i18n import trn
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet


def _rows(values: Floats) -> list[bytes]:
    """Rounded, because scaling and saving change the last digits."""
    with np.errstate(all="ignore"):
        return [row.tobytes() for row in (values.round(8) + 0.0).astype(np.float32)]


def shared_count(training: PatternSet, other: PatternSet) -> int:
    """How many of the other's patterns have the inputs of a training pattern, in one coding."""
    if training.dimensions or other.dimensions:
        return 0
    ours, theirs = training.inputs, other.inputs
    if training.coding and training.coding.window and other.output_count:
        # A series passes the same value many times, so what follows must agree too.
        ours, theirs = (np.hstack([each.inputs, each.targets]) for each in (training, other))
    seen = set(_rows(ours))
    return sum(row in seen for row in _rows(theirs))


def overlap_notices(training: PatternSet, other: PatternSet, role: str) -> list[str]:
    if not (count := shared_count(training, other)):
        return []
    message = trn(
        "{role}: {count} of {total} rows is also in the training set, which flatters the score.",
        "{role}: {count} of {total} rows are also in the training set, which flatters the score.",
        count,
    )
    return [message.format(count=count, total=len(other), role=role)]
