"""Losses: how wrong the outputs are, as one number E for each pattern, and the gradient of E.

A pattern is one example: some inputs, and the targets t that the outputs o should match. Both
`targets` and `outputs` have a row per pattern and a column per output unit.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from simulator.model.arrays import Floats


class Loss(NamedTuple):
    name: str
    unit: str  # What its value is measured in.
    value: Callable[[Floats, Floats], Floats]  # From targets and outputs, E for each pattern.
    gradient: Callable[[Floats, Floats], Floats]  # From the same, ∂E/∂o for each output.
    # Some losses are made for one activation function, and the two are differentiated together.
    # Then `gradient` gives ∂E/∂z, where z is what went into that function.
    includes_activation: bool = False


def squared_error(targets: Floats, outputs: Floats) -> Floats:
    """Σ (t − o)². Added up over all patterns, it is the sum of squared errors, or SSE."""
    return ((targets - outputs) ** 2).sum(axis=-1)


def squared_error_gradient(targets: Floats, outputs: Floats) -> Floats:
    """That of ½ Σ (t − o)². The half is customary, and only rescales the learning rate."""
    return outputs - targets


def cross_entropy(targets: Floats, outputs: Floats) -> Floats:
    """Σ t·ln(t / o), for outputs that are the probabilities of classes and add up to 1.

    With a target of 1 for the right class and 0 for the others, it is −ln(o) of the right class.
    """
    return (targets * (_log(targets) - _log(outputs))).sum(axis=-1)


def binary_cross_entropy(targets: Floats, outputs: Floats) -> Floats:
    """Each output is a question of its own, with probability o for yes and 1 − o for no."""
    return cross_entropy(targets, outputs) + cross_entropy(1 - targets, 1 - outputs)


def cross_entropy_gradient(targets: Floats, outputs: Floats) -> Floats:
    """∂E/∂z, for softmax outputs or, in the binary case, logistic ones.

    The derivative of the logarithm cancels that of the activation function. So an output that
    is saturated and wrong still learns quickly, which it does not under the squared error.
    """
    return outputs - targets


def _log(x: Floats) -> Floats:
    """The logarithm of 0 is not finite, so it is left out."""
    return np.log(np.where(x > 0, x, 1.0))


SQUARED_ERROR = Loss("sse", "squared units of the targets", squared_error, squared_error_gradient)
CROSS_ENTROPY = Loss(
    "cross_entropy", "nats", cross_entropy, cross_entropy_gradient, includes_activation=True
)
BINARY_CROSS_ENTROPY = CROSS_ENTROPY._replace(
    name="binary_cross_entropy", value=binary_cross_entropy
)
