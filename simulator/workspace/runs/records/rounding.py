"""What another computer, which rounds the last digits otherwise, could make of the same work."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.scores import Evaluation, evaluate
from simulator.model.arrays import Flags, Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet

# As shares of a number. A long sum gathers more than the last digit.
DISTURBANCES = 1e-15, 1e-15, 1e-14, 1e-13, 1e-13, 1e-12, 1e-12, 1e-11
MARGIN = 10  # A few tries seldom find the furthest that rounding can go.
_TIE, _TIE_TRIES = 1e-13, 3  # A disturbance that decides a tie, and how many are tried both ways.
_JUMP = 1e-6  # Of an output. No slope turns such a disturbance into so much.


@np.errstate(over="ignore", invalid="ignore")
def _are_exact(values: Floats) -> Flags:
    """Such numbers as 1 and 0.25 come out exactly on every processor."""
    return np.asarray(values * 1024 % 1 == 0)


def all_disturbed(values: Floats, size: float, random: np.random.Generator) -> Floats:
    """Each column of a table is disturbed as one, so that equal rows stay equal."""
    return values * (1 + size * random.normal(size=values.shape[-1]))


def disturbed(values: Floats, size: float, random: np.random.Generator) -> Floats:
    return np.where(_are_exact(values), values, all_disturbed(values, size, random))


class Ties(NamedTuple):
    """The answers if every tie goes against the targets, and if every one goes their way."""

    worst: Evaluation
    best: Evaluation


def ties_in(network: Network, found: Evaluation) -> Ties:
    """Whether 0.05 + 0.05 + 0.05 is above 0.15 depends on the order of a sum, and so on the BLAS.

    A perceptron that begins at zero on binary inputs is full of such ties.
    """
    patterns, random = found.patterns, np.random.default_rng(0)
    if not found.outputs.size or found.outputs.shape != patterns.targets.shape:
        return Ties(found, found)
    one = other = found.outputs
    for _ in range(_TIE_TRIES):
        change = disturbed(network.weights, _TIE, random) - network.weights
        for weights in (network.weights + change, network.weights - change):
            outputs = evaluate(replace(network, weights=weights), patterns).outputs
            one, other = np.minimum(one, outputs), np.maximum(other, outputs)
    has_order = np.count_nonzero(patterns.inputs, axis=1) > 2  # Two terms have only one sum.
    is_tied = (other - one > _JUMP) & has_order[:, None]
    if not is_tied.any():
        return Ties(found, found)
    is_better = abs(one - patterns.targets) < abs(other - patterns.targets)
    extremes = np.where(is_better, other, one), np.where(is_better, one, other)
    return Ties(*(replace(found, outputs=np.where(is_tied, x, found.outputs)) for x in extremes))


def leeway_of_ties(network: Network, patterns: PatternSet) -> float:
    """How far they can move the SSE."""
    worst, best = ties_in(network, evaluate(network, patterns))
    return (worst.sse or 0.0) - (best.sse or 0.0)
