"""Tilings: coarse grids over the inputs, each shifted a little against the others.

A point lights one tile in each, so neighbours share most of their tiles, and far points none.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import count as counting
from itertools import islice
from typing import NamedTuple

import numpy as np

from simulator.model.arrays import Floats, Indices
from simulator.model.wiring.topology import distinct

NO_TILE = -1  # No training pattern has visited it, so it has no weight.
_NUDGE = 0.382  # Of a shift. It keeps the edges off round numbers, where data tend to lie.
_FENCE = 1.0  # Values beyond the middle 90% by more than its width do not stretch the grid.


class Tiling(NamedTuple):
    """The outermost tiles reach on for ever, so every point has an address."""

    inputs: tuple[int, ...]  # Those that it sees, in rising order.
    edges: tuple[Floats, ...]  # Along each of them.
    visited: Indices = np.zeros(0, dtype=np.intp)  # The addresses that have a weight, sorted.

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(edges) + 1 for edges in self.edges)

    def addresses(self, points: Floats) -> Indices:
        """The number of each point's tile, counted row by row through the whole grid."""
        address = np.zeros(len(points), dtype=np.intp)
        for column, edges in zip(self.inputs, self.edges, strict=True):
            address = address * (len(edges) + 1) + edges.searchsorted(points[:, column], "right")
        return address

    def tiles(self, points: Floats, first: int = 0) -> Indices:
        """Each point's place among the visited tiles, counted from `first`, or NO_TILE."""
        addresses = self.addresses(points)
        places = self.visited[:-1].searchsorted(addresses)
        return np.where(self.visited[places] == addresses, first + places, NO_TILE)

    def visited_by(self, points: Floats) -> Tiling:
        return self._replace(visited=distinct(np.append(self.visited, self.addresses(points))))


def first_tiles(tilings: list[Tiling]) -> list[int]:
    """The tiles of all tilings are numbered in one run. Its length comes last."""
    return [0, *np.cumsum([len(each.visited) for each in tilings], dtype=int).tolist()]


def lit_tiles(tilings: list[Tiling], points: Floats) -> Indices:
    """A row per point, and a column per tiling."""
    numbered = zip(tilings, first_tiles(tilings), strict=False)
    points = np.asfortranarray(points)  # Tilings read whole columns.
    return np.column_stack([tiling.tiles(points, first) for tiling, first in numbered])


def with_blank(weights: Floats) -> Floats:
    """With a last row of zeros, which is the one that NO_TILE picks."""
    return np.vstack([weights, np.zeros(weights.shape[1])])


def new_tilings(
    points: Floats, count: int, tiles: int, most_seen: int, random: np.random.Generator
) -> list[Tiling]:
    """So many tilings, whose tiles are each 1/`tiles` of an input's range wide."""
    values = [distinct(column) for column in points.T]
    varying = [at for at, each in enumerate(values) if len(each) > 1] or [0]
    ranges = {at: _usual_range(points[:, at]) for at in varying}
    # Shifts of 1, 3, 5… steps spread the tilings more evenly than shifts along the diagonal.
    steps = list(islice((n for n in counting(1, 2) if math.gcd(n, count) == 1), most_seen))
    tilings = []
    for number, inputs in enumerate(islice(_inputs_seen(varying, most_seen, random), count)):
        edges = (
            _edges(values[at], *ranges[at], tiles, (number * step % count + _NUDGE) / count)
            for at, step in zip(inputs, steps, strict=False)
        )
        tilings.append(Tiling(inputs, tuple(edges)))
    return tilings


def _inputs_seen(
    inputs: list[int], most: int, random: np.random.Generator
) -> Iterator[tuple[int, ...]]:
    """Tiles in many inputs at once would nearly all stay empty. Then each tiling sees a few.

    They are dealt like cards, so that every input is seen about equally often.
    """
    deck: list[int] = []
    for number in counting():
        size = len(inputs) if most >= len(inputs) else most - number % most
        if len(deck) < size:
            deck += [at for at in random.permutation(inputs).tolist() if at not in deck]
        hand, deck = deck[:size], deck[size:]
        yield tuple(sorted(hand))


def _usual_range(values: Floats) -> tuple[float, float]:
    """From the least to the greatest, without outliers."""
    low, high = np.quantile(values, [0.05, 0.95], method="nearest")
    reach = _FENCE * (high - low) or np.inf
    usual = values[(values >= low - reach) & (values <= high + reach)]
    return float(usual.min()), float(usual.max())


def _edges(values: Floats, low: float, high: float, tiles: int, shift: float) -> Floats:
    """`values` are sorted. An edge between two empty stretches would tell nothing apart."""
    if len(values) <= 2:
        return values.mean(keepdims=True)
    edges = distinct(low + (np.arange(tiles) + shift) * (high - low) / tiles)
    is_used = np.bincount(edges.searchsorted(values, "right"), minlength=len(edges) + 1) > 0
    return edges[is_used[:-1] | is_used[1:]]
