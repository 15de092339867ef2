"""Stacks: layers that each hear only the one below, as in today's deep networks.

Read this after `softmax` and `dropout`, and before `convolution`, `pooling` and
`batch_normalisation`. The mathematics is the same. But a picture gives thousands of units, so
they are not numbered: a layer is handed the maps of the layer below, and hands on its own.

Maps are an array with four axes: (channel, row, column, pattern). A grey picture has one channel,
a colour picture three, and a convolution one for each filter. A dense layer has a channel for each
unit, of one pixel. With the patterns last, a layer's weighted sums are one matrix product, W @ x.

The signs are those of `layers`: error = −∂E/∂a, and δ = −∂E/∂z.
"""

from collections.abc import Sequence
from typing import Protocol

from simulator.kernel.activations import Activation
from simulator.kernel.softmax import softmax, through_softmax
from simulator.model.arrays import Floats
from simulator.model.picture_shape import PictureShape


def as_maps(rows: Floats, shape: PictureShape) -> Floats:
    """From a table with a row per pattern."""
    return rows.T.copy().reshape(*shape, len(rows))


def as_rows(maps: Floats) -> Floats:
    return maps.reshape(-1, maps.shape[-1]).T


class MapLayer(Protocol):
    """It serves for one pass, and keeps from the way forward what the way back needs."""

    def forward(self, below: Floats) -> Floats:
        """Its z, from the maps below."""

    def backward(self, delta: Floats) -> Floats:
        """From its δ to the errors of the maps below."""

    def gradient(self, delta: Floats) -> dict[str, Floats]:
        """∂E/∂w for each of its arrays that learns, summed over the patterns."""


class DenseMaps:
    """z = W·x + b, where W has a row for each unit. It is `layers.Dense` again, for maps."""

    def __init__(self, weights: Floats, biases: Floats, shape: PictureShape) -> None:
        self.weights, self.biases, self.shape = weights, biases, shape

    def forward(self, below: Floats) -> Floats:
        self.below = below
        z = as_rows(below) @ self.weights.T + self.biases
        return as_maps(z, self.shape)

    def backward(self, delta: Floats) -> Floats:
        return (self.weights.T @ as_rows(delta).T).reshape(self.below.shape)

    def gradient(self, delta: Floats) -> dict[str, Floats]:
        minus_delta = -as_rows(delta)
        return {"weights": minus_delta.T @ as_rows(self.below), "biases": minus_delta.sum(axis=0)}


class DropoutMaps:
    """The mask comes from `dropout` in training. In answering, it is just 1."""

    def __init__(self, mask: Floats | float) -> None:
        self.mask = mask

    def forward(self, below: Floats) -> Floats:
        return below * self.mask

    def backward(self, delta: Floats) -> Floats:
        return delta * self.mask

    def gradient(self, delta: Floats) -> dict[str, Floats]:
        return {}


class Stage:
    """A layer and its activation function, with what was found on the way forward and back."""

    z: Floats
    a: Floats
    delta: Floats

    def __init__(self, layer: MapLayer, activation: Activation) -> None:
        self.layer, self.activation = layer, activation

    def forward(self, below: Floats) -> Floats:
        self.z = self.layer.forward(below)
        self.a = self.activation.function(self.z)
        return self.a

    def delta_from(self, error: Floats) -> Floats:
        """δ = error · f′(z)."""
        delta: Floats = error * self.activation.derivative(self.a)
        return delta


class DroppingStage(Stage):
    """It silences some of its own units, as if a dropout layer came after it."""

    def __init__(self, layer: MapLayer, activation: Activation, mask: Floats) -> None:
        super().__init__(layer, activation)
        self.mask = mask

    def forward(self, below: Floats) -> Floats:
        return super().forward(below) * self.mask

    def delta_from(self, error: Floats) -> Floats:
        return super().delta_from(error * self.mask)


class SoftmaxStage(Stage):
    """Each of its outputs depends on every z, so f′(z) alone does not give its δ."""

    def __init__(self, layer: MapLayer) -> None:
        # a·(1 − a) is the slope of an output against its own z alone. The way back needs more.
        of_maps = Activation(lambda z: softmax(as_rows(z)).T.reshape(z.shape), lambda a: a - a * a)
        super().__init__(layer, of_maps)

    def delta_from(self, error: Floats) -> Floats:
        return through_softmax(as_rows(self.a), as_rows(error)).T.reshape(error.shape)


def forward(stages: Sequence[Stage], maps: Floats) -> Floats:
    for stage in stages:
        maps = stage.forward(maps)
    return maps


def backward(stages: Sequence[Stage], delta: Floats) -> None:
    """From the δ of the outputs to that of every stage. The inputs need no error."""
    stages[-1].delta = delta
    for at in reversed(range(1, len(stages))):
        above, stage = stages[at], stages[at - 1]
        stage.delta = stage.delta_from(above.layer.backward(above.delta))
