"""Convolution (Le Cun, 1989): a small filter slides over the picture.

All the units of a map share that filter's weights, so a feature that is learnt in one place is
found in every place. As in all the libraries, the filter is not flipped first.

Done window by window, it would be slow in Python. So the contents of all the windows are first
copied into a table, with a column for each window. What is left is a dense layer: one product.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from simulator.model.arrays import Floats


class Windows(NamedTuple):
    """Square windows on maps whose axes are (channel, row, column, pattern)."""

    size: int
    stride: int  # From one window to the next.
    padding: int  # The width of a border around the maps, which lets windows reach the edge.

    def cut(self, maps: Floats, border: float = 0.0) -> Floats:
        """What the windows see: (channel, pixel of the window, row, column, pattern)."""
        padded = self._blank(maps.shape, border) if self.padding else maps
        if self.padding:
            self._inside(padded)[:] = maps
        return np.stack(list(self._pixels(padded)), axis=1)

    def add_up(self, seen: Floats, shape: tuple[int, ...]) -> Floats:
        """The way back from `cut`. A pixel that lies in several windows gets a share from each."""
        padded = self._blank(shape, 0.0)
        for at, pixels in enumerate(self._pixels(padded)):
            pixels += seen[:, at]
        return self._inside(padded)

    def _pixels(self, padded: Floats) -> Iterator[Floats]:
        """The top left pixel of every window, then the next pixel of every window, and so on."""
        # A window's top left corner lies in the first so many rows and columns.
        rows, columns = (side - self.size + 1 for side in padded.shape[1:3])
        for y in range(self.size):
            for x in range(self.size):
                yield padded[:, y : y + rows : self.stride, x : x + columns : self.stride]

    def _blank(self, shape: tuple[int, ...], value: float) -> Floats:
        channels, rows, columns, patterns = shape
        return np.full(
            (channels, rows + 2 * self.padding, columns + 2 * self.padding, patterns), value
        )

    def _inside(self, padded: Floats) -> Floats:
        inside = slice(self.padding, -self.padding or None)
        return padded[:, inside, inside]


class Convolution:
    """z = Σ w·x + b over each window. The weights' axes are (filter, channel, row, column)."""

    def __init__(self, weights: Floats, biases: Floats, windows: Windows) -> None:
        self.weights, self.biases, self.windows = weights, biases, windows
        self.filters = weights.reshape(len(weights), -1)  # A row for each.

    def forward(self, below: Floats) -> Floats:
        self.below, self.seen = below, self.windows.cut(below)
        z = self.filters @ self._table
        z += self.biases[:, None]
        return z.reshape(len(z), *self.seen.shape[2:])

    @property
    def _table(self) -> Floats:
        """A row for each weight of a filter, and a column for each window of each pattern."""
        return self.seen.reshape(self.filters.shape[1], -1)

    def backward(self, delta: Floats) -> Floats:
        """Σ w·δ, over all the filters and all the windows that saw the pixel."""
        errors = self.filters.T @ delta.reshape(len(delta), -1)
        return self.windows.add_up(errors.reshape(self.seen.shape), self.below.shape)

    def gradient(self, delta: Floats) -> dict[str, Floats]:
        """A shared weight was used in every window, so its gradient is the sum of −δ·x over all."""
        deltas = delta.reshape(len(delta), -1)
        for_weights = -(deltas @ self._table.T)
        return {"weights": for_weights.reshape(self.weights.shape), "biases": -deltas.sum(axis=1)}
