"""Layers: groups of units that are computed together.

All units of a network are numbered. A layer knows the numbers of its own `units`, and of the
`sources` that they listen to. It reads the sources' columns in the tables below, and fills in
its own. Every table has a row per pattern and a column per unit of the whole network.

All weights and biases lie in one flat vector, `parameters`, of which each layer owns a part.
The gradient is a vector of the same shape, so learning needs to know nothing about layers.

`table[:, units]` picks those columns of all rows, `@` is the matrix product, and `.T` transposes.
Read `[..., units]` as `[:, units]`: the dots let a forward pass try several vectors of parameters
at once, which is how the error surface is drawn. `Indices` is an array of unit numbers.
"""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from simulator.kernel.activations import Activation
from simulator.model.arrays import Floats, Indices


class Signals(NamedTuple):
    """What the forward pass finds."""

    net: Floats  # Σ w·o over the sources, without the bias. Many books count that in too.
    activation: Floats  # a = f(z), where z = net + bias.
    output: Floats  # o, which the unit sends on. Here it is just a; some units clip it first.


class Deltas(NamedTuple):
    """What the backward pass finds. Mind the signs: these say which way lowers the loss E."""

    error: Floats  # −∂E/∂output: how much more the unit should have sent.
    slope: Floats  # f′(z), kept so that the program can show it.
    delta: Floats  # δ = −∂E/∂z = error · slope: how much more it should have received.


class Layer(Protocol):
    """Any class with these three methods is a layer.

    It may keep what it needs between them, such as the units that dropout has silenced.
    """

    def forward(self, parameters: Floats, signals: Signals) -> None:
        """Fill in the signals of its units, from the outputs of its sources."""

    def backward(self, parameters: Floats, signals: Signals, deltas: Deltas) -> None:
        """Turn the errors of its units into deltas, and add to the errors of its sources."""

    def fill_gradient(self, gradient: Floats, signals: Signals, delta: Floats) -> None:
        """Fill in ∂E/∂w for its own parameters, if it has any, summed over the patterns."""


@dataclass(frozen=True, eq=False)
class FullyConnected:
    """A bias for each unit, and a weight from each source to each unit.

    This is only the bookkeeping, which other layers share. `Dense`, below, does the computing.
    Its part of the parameters is this table, row after row:

                     unit 0   unit 1
        biases         b        b
        source 0       w        w
        source 1       w        w
    """

    units: Indices
    sources: Indices
    start: int  # Where its part of the parameters begins.

    @property
    def stop(self) -> int:
        return self.start + (1 + len(self.sources)) * len(self.units)

    def block(self, vector: Floats) -> Floats:
        """Its table. This is a view, so writing to it changes the vector."""
        own, others = vector[..., self.start : self.stop], vector.shape[:-1]  # Usually no others.
        return own.reshape(*others, 1 + len(self.sources), len(self.units))

    def split(self, vector: Floats) -> tuple[Floats, Floats]:
        """The row of biases, and the rows of weights."""
        block = self.block(vector)
        return block[..., :1, :], block[..., 1:, :]

    def fill_gradient(self, gradient: Floats, signals: Signals, delta: Floats) -> None:
        """∂E/∂w = −(output of the source) · (δ of the unit). A bias has a source that sends 1."""
        for_biases, for_weights = self.split(gradient)
        minus_delta = -delta[:, self.units]
        for_biases[:] = minus_delta.sum(axis=0)  # [:] writes into the gradient itself.
        # (sources by patterns) @ (patterns by units) adds up over the patterns.
        for_weights[:] = signals.output[:, self.sources].T @ minus_delta


@dataclass(frozen=True, eq=False)
class Dense(FullyConnected):
    """The layer of a multilayer perceptron: a weighted sum, and then an activation function."""

    activation: Activation  # f and f′

    def forward(self, parameters: Floats, signals: Signals) -> None:
        biases, weights = self.split(parameters)
        net = signals.output[..., self.sources] @ weights
        a = self.activation.function(net + biases)
        signals.net[..., self.units] = net
        signals.activation[..., self.units] = signals.output[..., self.units] = a

    def backward(self, parameters: Floats, signals: Signals, deltas: Deltas) -> None:
        """The chain rule, once through the activation function and once through the weights."""
        _, weights = self.split(parameters)
        slope = self.activation.derivative(signals.activation[:, self.units])
        # For an output unit the error is t − o, so δ = (t − o) · f′(z).
        # For a hidden unit it is Σ w·δ from later layers, so δ = Σ w·δ · f′(z).
        delta = deltas.error[:, self.units] * slope
        delta += deltas.delta[:, self.units]  # 0, unless a cross-entropy gave δ and no error.
        deltas.slope[:, self.units], deltas.delta[:, self.units] = slope, delta
        # Σ w·δ for the sources. It is added, since a source may feed several layers.
        deltas.error[:, self.sources] += delta @ weights.T
