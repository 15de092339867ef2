"""Where units stand on the display grid."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network, Position, Role
from simulator.model.stacks.notation import stack_text
from simulator.model.wiring.topology import depths_along

TALLEST_COLUMN = 13
LAYER_GAP = 3
# Pixels and columns of the pictures in courses and well-known data sets that are not square.
_USUAL_PICTURES = {15: 3, 35: 5, 45: 5, 48: 6, 63: 7, 128: 8, 192: 12, 240: 15, 960: 32, 10304: 92}
_PICTURES_FROM = 35  # Smaller layers are more often lists of features.


def picture_columns(size: int) -> int | None:
    """The width that a picture of so many pixels most likely has."""
    side = math.isqrt(size)
    return _USUAL_PICTURES.get(size, side if side >= 5 and side**2 == size else None)


def block_shape(size: int) -> tuple[int, int]:
    """Columns and rows for a layer: one column, folded when it gets too tall to read."""
    columns = picture_columns(size) if size >= _PICTURES_FROM else None
    columns = columns or math.ceil(size / max(TALLEST_COLUMN, math.sqrt(2 * size)))
    return columns, math.ceil(size / columns)


def side_by_side(layers: Sequence[tuple[int, int]]) -> list[list[Position]]:
    """Positions for layers given as (size, columns), left to right and centred."""
    heights = [math.ceil(size / columns) for size, columns in layers]
    places, left = [], 1
    for (size, columns), height in zip(layers, heights, strict=True):
        top = 1 + (max(heights) - height) // 2
        places.append([Position(left + i % columns, top + i // columns) for i in range(size)])
        left += columns + LAYER_GAP
    return places


class Picture(NamedTuple):
    """Units seen as the pixels of an image."""

    rows: int
    columns: int
    cells: Indices  # Each unit's pixel, counted row by row.

    def fill(self, values: Floats) -> Floats:
        """The image with one value per unit; pixels without a unit are NaN."""
        pixels = np.full((*values.shape[:-1], self.rows * self.columns), np.nan)
        pixels[..., self.cells] = values
        return pixels.reshape(*values.shape[:-1], self.rows, self.columns)


def picture_of(network: Network, units: Indices) -> Picture:
    """The image that the units' positions form, or a single row if they form none."""
    xs = np.unique([network.units[u].position.x for u in units], return_inverse=True)[1]
    ys = np.unique([network.units[u].position.y for u in units], return_inverse=True)[1]
    columns, rows = int(xs.max(initial=0)) + 1, int(ys.max(initial=0)) + 1
    cells = ys * columns + xs
    is_image = min(rows, columns) > 1 and rows * columns < 1.5 * len(units)
    if is_image and len(np.unique(cells)) == len(units):
        return Picture(rows, columns, cells)
    return Picture(1, max(len(units), 1), np.arange(len(units)))


def layers_of(network: Network) -> list[Indices]:
    """The units by layer: inputs, the others by their depth, and outputs last."""
    roles = np.array([unit.role.value for unit in network.units], dtype=str)
    depth = depths_along(len(roles), network.links).clip(min=1)
    depth[roles == Role.OUTPUT.value] = depth.max(initial=0) + 1
    depth[network.inputs] = 0
    return [np.flatnonzero(depth == level) for level in np.unique(depth)]


def layer_sizes(network: Network) -> str:
    """Such as 8-3-8, or the text of a stack."""
    if network.stack:
        return stack_text(network.stack)
    return "-".join(str(len(units)) for units in layers_of(network))


def is_cascade(network: Network) -> bool:
    """Whether every hidden unit hears all the inputs and all the hidden units before it."""
    inputs, hidden, links = network.inputs, network.hidden, network.links
    counts = len(inputs), len(hidden), len(network.outputs)
    if not all(counts) or sum(counts) != len(network.units):
        return False
    heard = np.bincount(links.targets, minlength=len(network.units))
    is_stair = np.array_equal(heard[hidden], len(inputs) + np.arange(len(hidden)))
    return is_stair and bool((heard[network.outputs] == len(inputs) + len(hidden)).all())


def tidy_positions(network: Network) -> list[Position]:
    """A position for every unit, layer by layer. Layers that are images keep their shape."""
    layers = layers_of(network)
    pictures = [picture_of(network, layer) for layer in layers]
    blocks = [
        (picture.rows * picture.columns, picture.columns)
        if picture.rows > 1
        else (len(layer), block_shape(len(layer))[0])
        for layer, picture in zip(layers, pictures, strict=True)
    ]
    positions = [Position()] * len(network.units)
    for layer, picture, places in zip(layers, pictures, side_by_side(blocks), strict=True):
        for unit, cell in zip(layer.tolist(), picture.cells.tolist(), strict=True):
            positions[unit] = places[cell]
    return positions


def display_positions(network: Network) -> Indices:
    """Each unit's (x, y). Generated files often pile units up; those are shown tidied."""
    cells = [unit.position[:2] for unit in network.units]
    if len(set(cells)) < len(cells):
        cells = [position[:2] for position in tidy_positions(network)]
    return np.array(cells, dtype=np.intp).reshape(-1, 2)
