"""A stack: an input shape and the layers above it. Its parameters are kept apart, in one vector."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.model import limits
from simulator.model.arrays import Flags, Floats
from simulator.model.picture_shape import PictureShape
from simulator.model.stacks.layers import Dense, Layer, Part, Use
from simulator.properties import cached_property


class LayerError(UserError):
    """A layer that does not fit where it stands."""

    def __init__(self, index: int, layer: Layer, cause: str) -> None:
        text = tr("Layer {number} ({kind}): {cause}.")
        super().__init__(text.format(number=index + 1, kind=tr(layer.title), cause=cause))
        self.index, self.cause = index, cause  # From 0, without the input.


class Level(NamedTuple):
    """A layer in its place in a stack."""

    layer: Layer
    below: PictureShape
    shape: PictureShape  # Of its own maps.
    parts: tuple[
        Part, ...
    ]  # They lie in the vector in this order, each with its last axis fastest.
    start: int
    stop: int

    @property
    def weight_count(self) -> int:
        return self.layer.weight_count(self.below)

    def split(self, vector: Floats) -> dict[str, Floats]:
        """Its parts by name, in their shapes. They are views, so writing changes the vector."""
        arrays, start = {}, self.start
        for part in self.parts:
            arrays[part.name] = vector[start : start + part.size].reshape(part.shape)
            start += part.size
        return arrays


@dataclass(frozen=True)
class Stack:
    """One that exists is sound: making any other raises a UserError."""

    input: PictureShape
    layers: tuple[Layer, ...]

    def __post_init__(self) -> None:
        if len(self.layers) > limits.MAX_STACK_LAYERS:
            message = tr("The network would have {count} layers; the limit is {most}.")
            raise UserError(message.format(count=len(self.layers), most=limits.MAX_STACK_LAYERS))
        if not (self.levels and isinstance(self.layers[-1], Dense)):
            raise UserError(
                tr("The last layer is the number of outputs, as in 28x28-conv8x5-pool2-10.")
            )
        for index, layer in enumerate(self.layers[:-1]):
            if layer.activation == "softmax":
                raise LayerError(index, layer, tr("only the outputs can be a softmax"))
        if self.layers[-1].activation == "softmax" and self.output.size == 1:
            cause = tr("the softmax of one output is always 1; make it logistic")
            raise LayerError(len(self.layers) - 1, self.layers[-1], cause)
        units = self.input.size + self.output.size
        limits.check_stack_size(units, self.size, self.values_held, self.work)

    @cached_property
    def levels(self) -> tuple[Level, ...]:
        levels, below, start = [], self.input, 0
        for index, layer in enumerate(self.layers):
            try:
                shape, parts = layer.shape(below), layer.parts(below)
            except UserError as error:
                raise LayerError(index, layer, str(error)) from error
            stop = start + sum(part.size for part in parts)
            levels.append(Level(layer, below, shape, parts, start, stop))
            below, start = shape, stop
        return tuple(levels)

    @property
    def shapes(self) -> tuple[PictureShape, ...]:
        """By the numbers that users see: the input is 0, and the first layer is 1."""
        return self.input, *(level.shape for level in self.levels)

    @property
    def output(self) -> PictureShape:
        return self.levels[-1].shape

    @property
    def size(self) -> int:
        """Of its vector of parameters."""
        return self.levels[-1].stop

    @cached_property
    def weight_count(self) -> int:
        return sum(level.weight_count for level in self.levels)

    @property
    def link_count(self) -> int:
        weights = sum(part.size for part in self._parts if part.use is Use.WEIGHT)
        return weights - int(self.absent.sum())

    @property
    def hidden_count(self) -> int:
        """The units of the hidden layers that have weights."""
        weighted = (each for each in self.levels[:-1] if each.parts)
        return sum(each.shape.size for each in weighted if each.parts[0].use is Use.WEIGHT)

    @cached_property
    def work(self) -> int:
        """Multiplications, to answer one pattern."""
        return sum(level.layer.work(level.below) for level in self.levels)

    @cached_property
    def values_held(self) -> int:
        """While one pattern goes through."""
        return self.input.size + sum(level.layer.values_held(level.below) for level in self.levels)

    @property
    def cost(self) -> int:
        """Of an answer, in multiplications. Moving a value about takes as long as ten."""
        return self.work + 10 * self.values_held

    def has(self, *kinds: type[Layer]) -> bool:
        return any(isinstance(layer, kinds) for layer in self.layers)

    def places_of(self, use: Use) -> Flags:
        """In the vector."""
        parts = self._parts
        return np.repeat([part.use is use for part in parts], [part.size for part in parts])

    @cached_property
    def absent(self) -> Flags:
        """The places in the vector of the links that local layers do not have."""
        places = np.zeros(self.size, bool)
        for level in self.levels:
            if (own := level.layer.absent(level.below)) is not None:
                places[level.start : level.start + own.size] = own.ravel()
        return places

    def neutral_vector(self) -> Floats:
        """All weights are zero, and normalisation changes nothing."""
        parts = self._parts
        return np.repeat([part.neutral for part in parts], [part.size for part in parts])

    @property
    def _parts(self) -> list[Part]:
        return [part for level in self.levels for part in level.parts]
