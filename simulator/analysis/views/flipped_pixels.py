"""Which pixels of a pattern were flipped, by noise or by hand."""

import numpy as np

from simulator.model.arrays import Flags
from simulator.model.patterns import PatternSet, levels


def flipped_inputs(patterns: PatternSet, clean: object) -> Flags:
    """None are, unless `clean` is the same set before the noise: row for row, and on or off."""
    if (
        isinstance(clean, PatternSet)
        and clean.inputs.shape == patterns.inputs.shape
        and np.array_equal(clean.targets, patterns.targets)
        and np.isin(clean.inputs, levels(clean.inputs)).all()
    ):
        return np.asarray(patterns.inputs != clean.inputs)
    return np.zeros(patterns.inputs.shape, dtype=bool)
