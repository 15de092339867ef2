"""The figure that a student reports."""

import numpy as np

from simulator.analysis.metrics.assessment import assess
from simulator.model.patterns import PatternSet


def test_one_mistake_in_thousands_is_not_rounded_away():
    targets = np.eye(2)[np.arange(4000) % 2]
    patterns, outputs = PatternSet(targets, targets), targets.copy()
    assert "100.0%" in assess(patterns, outputs).headline()
    outputs[0] = 0, 1
    scores = assess(patterns, outputs)
    assert "99.9%" in scores.headline() and scores.accuracy == 3999 / 4000
