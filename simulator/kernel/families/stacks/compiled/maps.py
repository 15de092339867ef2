"""Where the compiled pieces keep maps and weights.

Both are cut into tiles of channels. A tile of maps has the axes (pattern, row, column, channel),
and one of weights has (weight of a filter, filter). So the lanes are filters, and are full however
few the patterns are. Spare channels fill up the last tile, and no real one ever hears them.
"""

import numpy as np

from simulator.kernel.families.stacks.compiled import TILE, tiles
from simulator.kernel.jit import tables
from simulator.kernel.jit.tables import aligned_zeros
from simulator.model.arrays import Floats, Indices
from simulator.model.picture_shape import PictureShape
from simulator.model.stacks.stack import Level, Stack
from simulator.properties import cached_property


def zeros(size: int) -> Floats:
    return np.asarray(aligned_zeros(1, size)[0])


def in_tiles(count: int, tile_size: int) -> Indices:
    """The offsets of so many channels."""
    tile, lane = np.divmod(np.arange(count), TILE)
    return np.asarray(tile * tile_size + lane)


class Maps:
    """Of a block of patterns. A value lies at its pattern's, channel's and pixel's offsets."""

    def __init__(self, shape: PictureShape, count: int, is_tiled: bool, padding: int = 0) -> None:
        """Unless tiled, they are a table with a row per pattern."""
        self.shape, self.count, self.is_tiled, self.padding = shape, count, is_tiled, padding
        rows, columns = shape.rows + 2 * padding, shape.columns + 2 * padding
        area = rows * columns
        self.tiles, self.tile_rows = tiles(shape.channels), count * area
        self.pixels = np.arange(area).reshape(rows, columns) * (TILE if is_tiled else 1)
        if is_tiled:
            self.channels = in_tiles(shape.channels, self.tile_rows * TILE)
            self.stride, self.size = area * TILE, self.tiles * self.tile_rows * TILE
        else:
            self.channels = np.arange(shape.channels) * area
            self.stride = shape.channels * area
            self.size = count * self.stride
        self.values = zeros(self.size)

    @cached_property
    def errors(self) -> Floats:
        return zeros(self.size)

    @cached_property
    def places(self) -> Indices:
        """Of the first pattern's units, in their usual order. The border has none."""
        inside = slice(self.padding, -self.padding or None)
        return np.add.outer(self.channels, self.pixels[inside, inside]).ravel()

    def corners(self, rows: int, columns: int, stride: int) -> Indices:
        """Of the windows of this size, in all patterns."""
        spare_rows, spare_columns = np.subtract(self.pixels.shape, (rows, columns))
        own = self.pixels[: spare_rows + 1 : stride, : spare_columns + 1 : stride]
        return np.add.outer(self.stride * np.arange(self.count), own).ravel()


class Weights:
    """The table that the compiled step works on, with the parameters in tiles."""

    def __init__(self, stack: Stack) -> None:
        places, self._starts, size = [], {}, 0
        for level in stack.levels:
            for part in level.parts:
                self._starts[level.start, part.name] = size
                channels = part.shape[0]
                depth = part.size // channels
                first = size + in_tiles(channels, depth * TILE)
                places.append(np.add.outer(first, TILE * np.arange(depth)).ravel())
                size += tiles(channels) * depth * TILE
        self.places = np.concatenate(places)  # Of each of the vector's parameters.
        self.table = aligned_zeros(tables.IS_BIAS + 1, size)

    def values(self, level: Level, part: str) -> Floats:
        """From this part on."""
        return np.asarray(self.table[tables.VECTOR, self._starts[level.start, part] :])

    def gradient(self, level: Level, part: str) -> Floats:
        return np.asarray(self.table[tables.GRADIENT, self._starts[level.start, part] :])
