"""Questions about a network's wiring as a directed graph."""

from itertools import pairwise
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.network import Links

Numbers = TypeVar("Numbers", Indices, Floats)

IN_OR_AFTER_CYCLE = -1

_depths: WeakKeyDictionary[Links, Indices] = WeakKeyDictionary()


def grouped(keys: Indices, count: int) -> list[Indices]:
    """For each key from 0 to count - 1, the places where it occurs."""
    order = keys.astype(np.min_scalar_type(count)).argsort(kind="stable")  # Short is quick.
    ends = np.bincount(keys, minlength=count).cumsum().tolist()
    return [order[start:stop] for start, stop in pairwise([0, *ends])]


def distinct(numbers: Numbers) -> Numbers:
    """As np.unique, which takes several times as long, and loads more of NumPy."""
    rising = np.sort(numbers)
    is_new = np.ones(len(rising), dtype=bool)
    is_new[1:] = rising[1:] != rising[:-1]
    return rising[is_new]


def without(units: Indices, others: Indices) -> Indices:
    return units[~np.isin(units, others)] if len(others) else units


def depths(unit_count: int, sources: Indices, targets: Indices) -> Indices:
    """The length of the longest path that ends at each unit (Kahn's algorithm)."""
    leaving = grouped(sources, unit_count)
    waiting_for = np.bincount(targets, minlength=unit_count)
    depth = np.full(unit_count, IN_OR_AFTER_CYCLE)
    ready = np.flatnonzero(waiting_for == 0)
    level = 0
    while len(ready):
        depth[ready] = level
        reached = targets[np.concatenate([leaving[unit] for unit in ready.tolist()])]
        np.subtract.at(waiting_for, reached, 1)
        ready = distinct(reached[waiting_for[reached] == 0])
        level += 1
    return depth


def depths_along(unit_count: int, links: Links) -> Indices:
    """Every picture of a network asks, so the answer is kept. It must not be changed."""
    known = _depths.get(links)
    if known is None or len(known) != unit_count:
        known = _depths[links] = depths(unit_count, links.sources, links.targets)
    return known


def on_cycles(unit_count: int, links: Links) -> Indices:
    """The units that lie on a cycle, or between two."""
    if (links.sources < links.targets).all():
        return np.zeros(0, dtype=np.intp)
    after = depths_along(unit_count, links) == IN_OR_AFTER_CYCLE
    if not after.any():
        return np.flatnonzero(after)
    before = depths(unit_count, links.targets, links.sources) == IN_OR_AFTER_CYCLE
    return np.flatnonzero(after & before)


def reachable(unit_count: int, start: Indices, sources: Indices, targets: Indices) -> Flags:
    """Which units can be reached from the start units. Swap the ends to go backwards."""
    leaving = grouped(sources, unit_count)
    seen = np.zeros(unit_count, dtype=bool)
    front = start
    while len(front):
        seen[front] = True
        reached = targets[np.concatenate([leaving[unit] for unit in front.tolist()])]
        front = distinct(reached[~seen[reached]])
    return seen
