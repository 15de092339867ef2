"""The softmax, which turns a layer's inputs into the probabilities of classes.

Unlike the functions in `activations`, it looks at the whole layer: when one output rises, all the
others fall. So it is a layer of its own, whose backward pass has a sum in it.
"""

from dataclasses import dataclass

import numpy as np

from simulator.kernel.graph.elementwise import Values
from simulator.kernel.layers import Deltas, FullyConnected, Signals
from simulator.model.arrays import Floats


def softmax(z: Floats) -> Floats:
    """e^z / Σ e^z, over the last axis. Each is between 0 and 1, and they add up to 1."""
    powers = np.exp(z - z.max(axis=-1, keepdims=True))  # The shares stay, and nothing overflows.
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def softmax_delta(a: Values, error: Values, mean_error: Values) -> Values:
    """δ = a · (error − Σ a·error). An output gains only as far as it is wanted more than most."""
    return a * (error - mean_error)


def through_softmax(a: Floats, errors: Floats) -> Floats:
    """The chain rule, from the errors of a softmax's outputs to their deltas."""
    return np.asarray(softmax_delta(a, errors, (a * errors).sum(axis=-1, keepdims=True)))


@dataclass(frozen=True, eq=False)
class Softmax(FullyConnected):
    """Weighted sums, and then their softmax."""

    def forward(self, parameters: Floats, signals: Signals) -> None:
        biases, weights = self.split(parameters)
        net = signals.output[..., self.sources] @ weights
        signals.net[..., self.units] = net
        a = softmax(net + biases)
        signals.activation[..., self.units] = signals.output[..., self.units] = a

    def backward(self, parameters: Floats, signals: Signals, deltas: Deltas) -> None:
        a = signals.activation[:, self.units]
        deltas.slope[:, self.units] = a * (1 - a)  # Of each output against its own z alone.
        # The cross-entropy gives δ itself, and no error.
        deltas.delta[:, self.units] += through_softmax(a, deltas.error[:, self.units])
        deltas.error[:, self.sources] += deltas.delta[:, self.units] @ self.split(parameters)[1].T
