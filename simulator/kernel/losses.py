"""Losses: how wrong the outputs are, as one number E for each pattern, and the gradient of E.

A pattern is one example: some inputs, and the targets t that the outputs o should match. Both
`targets` and `outputs` have a row per pattern and a column per output unit.

`Floats` is a NumPy array of numbers, and `sum(axis=-1)` adds up each of its rows.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from simulator.model.arrays import Floats


class Loss(NamedTuple):
    name: str
    measured_in: str  # This and the name are only for showing.
    value: Callable[[Floats, Floats], Floats]  # From targets and outputs, E for each pattern.
    gradient: Callable[[Floats, Floats], Floats]  # From the same, ∂E/∂o for each output.
    # Some losses are made for one activation function, and the two are differentiated together.
    # Then `gradient` gives ∂E/∂z, where z is what went into that function.
    includes_activation: bool = False


def squared_error(targets: Floats, outputs: Floats) -> Floats:
    """½ Σ (t − o)². The half cancels the 2 in the derivative.

    The SSE on the program's screen is this over all patterns, and without the half.
    """
    return ((targets - outputs) ** 2).sum(axis=-1) / 2


def squared_error_gradient(targets: Floats, outputs: Floats) -> Floats:
    return outputs - targets


def cross_entropy(targets: Floats, outputs: Floats) -> Floats:
    """−Σ t·ln(o), for outputs that are the probabilities of classes and add up to 1.

    With targets of 0 and 1, that is −ln(o) of the right class. For targets in between, adding
    Σ t·ln(t) makes a perfect answer score 0.
    """
    return (targets * (_log(targets) - _log(outputs))).sum(axis=-1)


def binary_cross_entropy(targets: Floats, outputs: Floats) -> Floats:
    """Each output is a question of its own, with probability o for yes and 1 − o for no."""
    return cross_entropy(targets, outputs) + cross_entropy(1 - targets, 1 - outputs)


def cross_entropy_gradient(targets: Floats, outputs: Floats) -> Floats:
    """∂E/∂z. The derivative of the logarithm cancels that of the activation function.

    So an output that is saturated and wrong still learns quickly, which it does not under the
    squared error.
    """
    return outputs - targets


def _log(x: Floats) -> Floats:
    """The logarithm of 0 is −∞, so a tiny number stands in for 0."""
    return np.log(np.maximum(x, 1e-300))


SQUARED_ERROR = Loss("squared_error", "squared target units", squared_error, squared_error_gradient)
# Only for logistic outputs. With any others, its gradient is wrong.
BINARY_CROSS_ENTROPY = Loss(
    "binary_cross_entropy",
    "nats",
    binary_cross_entropy,
    cross_entropy_gradient,
    includes_activation=True,
)
# Only for softmax outputs: o = exp(z) / Σ exp(z), over the output layer.
CROSS_ENTROPY = Loss(
    "cross_entropy", "nats", cross_entropy, cross_entropy_gradient, includes_activation=True
)
