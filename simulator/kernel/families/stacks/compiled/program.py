"""The calls that take a block of patterns through a stack and back."""

from typing import Any, NamedTuple

import numpy as np

from simulator.kernel.batch_normalisation import FEWEST_PATTERNS
from simulator.kernel.families.stacks.compiled import TILE, pieces, products
from simulator.kernel.families.stacks.compiled.calls import Call, Calls, piece
from simulator.kernel.families.stacks.compiled.maps import Maps, Weights, zeros
from simulator.kernel.families.stacks.passes import ACTIVATIONS, is_dropped_by_rule
from simulator.model.arrays import Floats
from simulator.model.picture_shape import PictureShape
from simulator.model.stacks import layers
from simulator.model.stacks.stack import Level, Stack


class Purpose(NamedTuple):
    """All that decides a program, besides the stack."""

    patterns: int
    goes_back: bool = False
    is_training: bool = False  # Units are dropped, and the block's own statistics normalise.
    dropout: float = 0.0
    flat_spot: float = 0.0


class Program:
    """`forward` gets from `inputs` to `z`, and `backward` adds the gradient for `slopes`, ∂E/∂z.

    The outputs' activation function and the loss are little work, and are left to NumPy.
    """

    def __init__(self, stack: Stack, weights: Weights, purpose: Purpose) -> None:
        self._weights, self._purpose = weights, purpose
        self.draw = np.zeros(2, np.uint64)  # For dropout: the run's key, and the first place.
        self._forward: list[Call] = []
        self._backward: list[Call] = []
        self._wants_errors = False  # Of the maps so far. Those below the first weights need none.
        maps = first = Maps(stack.input, purpose.patterns, is_tiled=False)
        first_unit = 0
        for level in stack.levels[:-1]:
            maps = self._layer(level, maps, first_unit)
            if level.layer.activation != "linear":
                maps = self._activated(maps, level.layer.activation)
            if purpose.dropout and is_dropped_by_rule(stack, level):
                maps = self._dropped(maps, first_unit, purpose.dropout)
            first_unit += level.shape.size
        last = self._moved(self._weighted(stack.levels[-1], maps), stack.output, is_tiled=False)
        tables = (
            each.reshape(purpose.patterns, -1) for each in (first.values, last.values, last.errors)
        )
        self.inputs, self.z, self.slopes = tables
        self.forward, self.backward = Calls(self._forward), Calls(self._backward)

    def _on(self, template: Any, *arguments: Any) -> None:
        self._forward.append((piece(template), *arguments))

    def _back(self, *calls: Call) -> None:
        """These come before the calls of the layers below."""
        self._backward[:0] = calls

    def _layer(self, level: Level, below: Maps, first_unit: int) -> Maps:
        layer = level.layer
        if isinstance(layer, layers.BatchNormalisation):
            return self._normalised(level, self._tiled(below))
        if isinstance(layer, layers.Pooling | layers.Dropout):
            own = below
            if isinstance(layer, layers.Pooling):
                own = self._pooled(level, layer, below)
            elif self._purpose.is_training:
                own = self._dropped(below, first_unit, layer.share)
            # An activation function works in place, and the way back may need these very maps.
            return own if layer.activation == "linear" else self._moved(own, own.shape)
        own = self._weighted(level, below)
        return own if own.shape == level.shape else self._moved(own, level.shape)

    def _moved(
        self, old: Maps, shape: PictureShape, is_tiled: bool = True, padding: int = 0
    ) -> Maps:
        new = Maps(shape, old.count, is_tiled, padding)
        sizes, here, there = (
            (old.count, shape.size),
            (old.stride, old.places),
            (new.stride, new.places),
        )
        self._on(pieces.move, *sizes, old.values, *here, new.values, *there)
        if self._wants_errors:
            self._back((piece(pieces.move), *sizes, new.errors, *there, old.errors, *here))
        return new

    def _tiled(self, maps: Maps) -> Maps:
        return maps if maps.is_tiled else self._moved(maps, maps.shape)

    def _activated(self, maps: Maps, name: str) -> Maps:
        function, derivative = ACTIVATIONS[name]
        self._forward.append((piece(pieces.activate, function), maps.size, maps.values))
        if self._wants_errors:
            through, flat_spot = (
                piece(pieces.through_activation, derivative),
                self._purpose.flat_spot,
            )
            self._back((through, maps.size, maps.values, maps.errors, np.array([flat_spot], float)))
        return maps

    def _dropped(self, below: Maps, first_unit: int, share: float) -> Maps:
        below = self._tiled(below)
        own, mask = Maps(below.shape, below.count, is_tiled=True), zeros(below.size)
        drawn = first_unit, self.draw, np.array([share], float)
        self._on(pieces.draw_mask, own.count, own.shape.size, *drawn, mask, own.stride, own.places)
        self._on(pieces.multiply, own.size, below.values, mask, own.values)
        if self._wants_errors:
            self._back((piece(pieces.multiply), own.size, own.errors, mask, below.errors))
        return own

    def _pooled(self, level: Level, layer: layers.Pooling, below: Maps) -> Maps:
        is_max = isinstance(layer, layers.MaxPooling)
        if layer.padding or not below.is_tiled:
            below = self._moved(below, below.shape, padding=layer.padding)
            below.values[:] = -np.inf if is_max and layer.padding else 0.0
        own = Maps(level.shape, below.count, is_tiled=True)
        corners = below.corners(layer.size, layer.size, layer.stride)
        corners = np.add.outer(below.channels[::TILE], corners).ravel()
        pixels = below.pixels[: layer.size, : layer.size].ravel()
        windows = len(corners), len(pixels), corners, pixels
        values = below.values, own.values
        self._on(pieces.max_pool if is_max else pieces.mean_pool, *windows, *values)
        if self._wants_errors:
            through = piece(pieces.through_max_pool if is_max else pieces.through_mean_pool)
            given = (*windows, *values) if is_max else windows  # The winners are found again.
            self._back(_clearing(below), (through, *given, below.errors, own.errors))
        return own

    def _normalised(self, level: Level, below: Maps) -> Maps:
        own, purpose = Maps(level.shape, below.count, is_tiled=True), self._purpose
        width, uses_batch = own.tiles * TILE, purpose.is_training and own.count >= FEWEST_PATTERNS
        parameters = self._weights.values(level, "scales")
        shared = width, own.tile_rows, uses_batch, parameters, zeros(width), zeros(own.size)
        self._on(pieces.normalise, *shared, below.values, own.values)
        if purpose.goes_back:
            through, gradient = (
                pieces.through_normalisation,
                self._weights.gradient(level, "scales"),
            )
            self._back((piece(through), *shared, below.errors, own.errors, gradient))
        self._wants_errors = purpose.goes_back
        return own

    def _weighted(self, level: Level, below: Maps) -> Maps:
        """A dense layer is a convolution whose one window is all that is below."""
        layer, weights = level.layer, self._weights
        shape, (_, rows, columns), stride = layers.flat(level.shape.size), below.shape, 1
        if isinstance(layer, layers.Convolution):
            shape, rows, columns, stride = level.shape, layer.size, layer.size, layer.stride
            if layer.padding:
                below = self._moved(below, below.shape, below.is_tiled, layer.padding)
        own = Maps(shape, below.count, is_tiled=True)
        corners, pixels = below.corners(rows, columns, stride), below.pixels[:rows, :columns]
        seen = np.add.outer(below.channels, pixels).ravel()
        windows, depth = len(corners), len(seen)

        filters = weights.values(level, "weights")
        self._on(products.fill, own.tiles, windows, weights.values(level, "biases"), own.values)
        sizes, into = (
            (windows, own.tiles, depth, depth * TILE),
            _tiles(own.values, own.tiles, windows),
        )
        self._on(products.product, *sizes, below.values, corners, seen, filters, *into)
        if self._wants_errors:
            self._errors_below(below, own, filters, corners, pixels.ravel())
        if self._purpose.goes_back:
            sizes = depth, own.tiles, windows, windows * TILE
            into = _tiles(weights.gradient(level, "weights"), own.tiles, depth)
            for_biases = weights.gradient(level, "biases")
            self._back(
                (piece(products.product), *sizes, below.values, seen, corners, own.errors, *into),
                (piece(products.add_rows), own.tiles, windows, own.errors, for_biases),
            )
        self._wants_errors = self._purpose.goes_back
        return own

    def _errors_below(
        self, below: Maps, own: Maps, filters: Floats, corners: Any, pixels: Any
    ) -> None:
        """The lanes are now the channels below, so the weights are first turned about."""
        channels, area, width = below.shape.channels, len(pixels), own.tiles * TILE
        channel, pixel, lane = np.indices((channels, area, TILE)).reshape(3, -1)
        places = ((channel // TILE * area + pixel) * width + lane) * TILE + channel % TILE
        turned, order = zeros(below.tiles * area * width * TILE), np.argsort(places)
        old, new = (filters, len(order), order), (turned, TILE * TILE, places[order])
        targets = np.add.outer(below.channels[::TILE], pixels).ravel()
        sizes = len(corners), len(targets), own.shape.channels, width * TILE
        deltas = own.errors, TILE * np.arange(len(corners)), own.channels
        self._back(
            (piece(pieces.move), own.tiles, len(order), *old, *new),
            _clearing(below),
            (piece(products.product), *sizes, *deltas, turned, below.errors, corners, targets),
        )


def _tiles(values: Floats, tiles: int, rows: int) -> tuple[Any, ...]:
    """As the result of a product."""
    return values, TILE * np.arange(rows), rows * TILE * np.arange(tiles)


def _clearing(maps: Maps) -> Call:
    return piece(products.fill), 1, maps.size // TILE, zeros(TILE), maps.errors
