"""Losses: how wrong the outputs are, as one number E for each pattern, and the gradient of E.

A pattern is one example: some inputs, and the targets t that the outputs o should match. Each
formula here is for one output, and E is its sum over the outputs.

`Floats` is a NumPy array, here with a row per pattern and a column per output unit, and
`sum(axis=-1)` adds up each of its rows.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from simulator.kernel.graph.elementwise import Values, sign, where
from simulator.model.arrays import Floats


class Loss(NamedTuple):
    name: str
    measured_in: str  # This and the name are only for showing.
    term: Callable[[Values, Values], Values]  # From a target and an output, their part of E.
    gradient: Callable[[Values, Values], Values]  # From the same, ∂E/∂o.
    # Some losses are made for one activation function, and the two are differentiated together.
    # Then `gradient` gives ∂E/∂z, where z is what went into that function.
    includes_activation: bool = False

    def value(self, targets: Floats, outputs: Floats) -> Floats:
        """E for each pattern."""
        return self.term(targets, outputs).sum(axis=-1)


def squared_error(t: Values, o: Values) -> Values:
    """½ (t − o)². The half cancels the 2 in the derivative.

    The SSE on the program's screen is this over all outputs and patterns, and without the half.
    """
    return (t - o) ** 2 / 2


def squared_error_gradient(t: Values, o: Values) -> Values:
    return o - t


def absolute_error(t: Values, o: Values) -> Values:
    """|t − o|. An outlier pulls no harder than any other pattern."""
    return abs(t - o)


def absolute_error_gradient(t: Values, o: Values) -> Values:
    return sign(o - t)


def cross_entropy(t: Values, o: Values) -> Values:
    """−t·ln(o), for outputs that are the probabilities of classes and add up to 1.

    With targets of 0 and 1, the sum is −ln(o) of the right class. For targets in between, adding
    t·ln(t) makes a perfect answer score 0.
    """
    return t * (_log(t) - _log(o))


def binary_cross_entropy(t: Values, o: Values) -> Values:
    """Each output is a question of its own, with probability o for yes and 1 − o for no."""
    return cross_entropy(t, o) + cross_entropy(1 - t, 1 - o)


def cross_entropy_gradient(t: Values, o: Values) -> Values:
    """∂E/∂z. The derivative of the logarithm cancels that of the activation function.

    So an output that is saturated and wrong still learns quickly, which it does not under the
    squared error.
    """
    return o - t


def _log(x: Values) -> Values:
    """The logarithm of 0 is −∞, so a tiny number stands in for 0."""
    return np.log(where(x < 1e-300, 1e-300, x))


SQUARED_ERROR = Loss("squared_error", "squared target units", squared_error, squared_error_gradient)
ABSOLUTE_ERROR = Loss("absolute_error", "target units", absolute_error, absolute_error_gradient)
# Only for logistic outputs. With any others, its gradient is wrong.
BINARY_CROSS_ENTROPY = Loss(
    "binary_cross_entropy",
    "nats",
    binary_cross_entropy,
    cross_entropy_gradient,
    includes_activation=True,
)
# Only for softmax outputs, o = exp(z) / Σ exp(z), and targets that add up to 1.
CROSS_ENTROPY = Loss(
    "cross_entropy", "nats", cross_entropy, cross_entropy_gradient, includes_activation=True
)
