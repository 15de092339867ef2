"""A stack while it is being built, when its layers need not fit one another yet."""

from typing import NamedTuple

from simulator.errors import UserError
from simulator.model.picture_shape import PictureShape
from simulator.model.stacks.layers import (
    BatchNormalisation,
    Convolution,
    Dense,
    Dropout,
    Layer,
    MaxPooling,
    MeanPooling,
    Sliding,
    altered,
    flat,
)
from simulator.model.stacks.stack import LayerError, Stack

# What can be added, each as it starts out.
NEW_LAYERS: tuple[Layer, ...] = (
    Convolution(8, 3, padding=1),
    MaxPooling(2, 2),
    MeanPooling(2, 2),
    Dense(flat(32)),
    Dropout(0.2),
    BatchNormalisation("linear"),
)


class Fit(NamedTuple):
    """How a layer fares where it stands. Above one that does not fit, nothing is known."""

    shape: PictureShape | None = None
    weight_count: int = 0
    problem: str = ""


class Draft(NamedTuple):
    input: PictureShape
    layers: tuple[Layer, ...]

    def stack(self) -> Stack:
        return Stack(self.input, self.layers)

    def fits(self) -> list[Fit]:
        fits, below = [Fit()] * len(self.layers), self.input
        for at, layer in enumerate(self.layers):
            try:
                fits[at] = Fit(shape := layer.shape(below), layer.weight_count(below))
            except UserError as error:
                fits[at] = Fit(problem=str(error))
                return fits
            below = shape
        try:
            self.stack()
        except LayerError as error:
            fits[error.index] = fits[error.index]._replace(problem=error.cause)
        except UserError:
            pass  # A limit of the whole is no one layer's fault.
        return fits

    def place_for(self, layer: Layer) -> int:
        """Windows need maps, and so go below the first dense layer. All go below the outputs."""
        dense = [at for at, each in enumerate(self.layers) if isinstance(each, Dense)]
        if not dense:
            return len(self.layers)
        return dense[0] if isinstance(layer, Sliding) else len(self.layers) - 1

    def with_added(self, layer: Layer) -> "Draft":
        """A normalisation comes between the weighted sum below it and that sum's function."""
        at, layers = self.place_for(layer), list(self.layers)
        if isinstance(layer, BatchNormalisation) and self._sums_up(at - 1):
            layer = altered(layer, activation=layers[at - 1].activation)
            layers[at - 1] = altered(layers[at - 1], activation="linear")
        return self._replace(layers=(*layers[:at], layer, *layers[at:]))

    def without(self, at: int) -> "Draft":
        """A normalisation hands its function back, or the layer below would be left linear."""
        layers = list(self.layers)
        gone = layers.pop(at)
        hands_back = isinstance(gone, BatchNormalisation) and self._sums_up(at - 1)
        if hands_back and layers[at - 1].activation == "linear":
            layers[at - 1] = altered(layers[at - 1], activation=gone.activation)
        return self._replace(layers=tuple(layers))

    def with_moved(self, at: int, to: int) -> "Draft":
        layers = list(self.layers)
        layers.insert(to, layers.pop(at))
        return self._replace(layers=tuple(layers))

    def with_layer(self, at: int, layer: Layer) -> "Draft":
        return self._replace(layers=(*self.layers[:at], layer, *self.layers[at + 1 :]))

    def _sums_up(self, at: int) -> bool:
        return at >= 0 and isinstance(self.layers[at], Dense | Convolution)
