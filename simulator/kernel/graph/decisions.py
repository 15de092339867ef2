"""From a network's outputs to a decision: did a pattern get its own class?"""

import numpy as np

from simulator.kernel.families.competition import outvoted
from simulator.model.arrays import Flags, Floats
from simulator.model.patterns import PatternSet


def decision_threshold(targets: Floats) -> float | None:
    """Halfway between off and on (0 and 1, ±1, 0.1 and 0.9), or None for graded targets."""
    if not targets.size:
        return None
    off, on = float(targets.min()), float(targets.max())
    if off == on:
        return {0.0: 0.5, 1.0: 0.5, -1.0: 0.0}.get(on)
    graded = np.minimum(targets - off, on - targets) > 0.02 * (on - off)
    return None if graded.any() else (off + on) / 2


def threshold_of(patterns: PatternSet) -> float | None:
    """As `decision_threshold`, but also for a set that happens to hold only one of two classes."""
    targets = patterns.targets
    if patterns.coding and patterns.coding.is_graded:
        return None
    if targets.size and patterns.coding and patterns.target_levels == patterns.coding.target_levels:
        return sum(patterns.target_levels) / 2
    return decision_threshold(targets)


def is_one_of_n(targets: Floats, threshold: float) -> bool:
    """Whether each output is a class, because every pattern has exactly one of them on."""
    return targets.shape[1] > 1 and bool(((targets > threshold).sum(axis=1) == 1).all())


def are_on_their_sides(targets: Floats, outputs: Floats, threshold: float) -> Flags:
    """For each pattern, whether every output is on its target's side of the threshold."""
    right = np.where(targets > threshold, outputs > threshold, outputs < threshold)
    return np.asarray(right.all(axis=1))


def are_right(targets: Floats, outputs: Floats, threshold: float) -> Flags:
    """Winner takes all. Where the outputs do not compete, each is judged by itself."""
    if is_one_of_n(targets, threshold):
        return ~outvoted(targets, outputs)
    return are_on_their_sides(targets, outputs, threshold)
