"""What a compilable step does to whole vectors. Each result goes `into` an array that it is given.

Weights have a row for each source and a column for each unit. Rounding depends on the order of a
sum, so that order is fixed here, and the compiled forms in `jit.vectors` keep to it.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from simulator.kernel.graph.elementwise import Values
from simulator.model.arrays import Floats, Indices

PARTS = 8  # A long sum is made in so many interleaved parts, which a processor adds all at once.


def sum_in_parts(terms: Floats) -> Floats:
    """Over the first axis."""
    whole, found = len(terms) // PARTS * PARTS, np.zeros(terms.shape[1:])
    if whole:
        parts = _sum_in_turn(terms[:whole].reshape(whole // PARTS, PARTS, *terms.shape[1:]))
        four = parts[:4] + parts[4:]
        two = four[:2] + four[2:]
        found = two[0] + two[1]
    for term in terms[whole:]:
        found = found + term
    return found


def _sum_in_turn(terms: Floats) -> Floats:
    """Over the first axis, one after another. NumPy would take single numbers in pairs."""
    return np.asarray(np.ascontiguousarray(terms).sum(axis=0))


def sum_down_columns(terms: Floats) -> Floats:
    return sum_in_parts(terms) if terms.shape[-1] == 1 else _sum_in_turn(terms)


def dot(one: Floats, other: Floats) -> float:
    return np.float64(sum_in_parts(one * other))


def total(values: Floats) -> float:
    return np.float64(sum_in_parts(values))


def squared_distance(one: Floats, other: Floats) -> float:
    return np.float64(sum_in_parts((one - other) * (one - other)))


def weighted_sums(outputs: Floats, weights: Floats, into: Floats) -> None:
    """Each unit's net input."""
    into[:] = sum_down_columns(outputs[:, None] * weights)


def squared_distances(pattern: Floats, centres: Floats, into: Floats) -> None:
    """From the pattern to each column."""
    offsets = pattern[:, None] - centres
    into[:] = sum_down_columns(offsets * offsets)


def weighted_errors(weights: Floats, deltas: Floats, into: Floats) -> None:
    """What each source is to blame for: the weighted sums again, backwards."""
    into[:] = sum_in_parts((weights * deltas).T)


def add_outer(into: Floats, scale: float, rows: Floats, columns: Floats) -> None:
    """The change that most rules make: Δw = scale · source · unit."""
    into += (scale * rows)[:, None] * columns


def add_outers(into: Floats, rows: Floats, columns: Floats) -> None:
    """The same for several moments, each of which has a row in both."""
    for sources, units in zip(rows, columns, strict=True):
        into += sources[:, None] * units


def part(values: Any, first: int, count: int) -> Any:
    """A slice that is known to fit, of an array that the function was given.

    In machine code it costs nothing, and would not keep a function's own array from being freed.
    """
    return values[first : first + count]


def table_at(values: Any, first: int, rows: int, columns: int) -> Any:
    """Likewise, and reshaped."""
    return values[first : first + rows * columns].reshape(rows, columns)


def add_at(into: Floats, places: Indices, values: Floats) -> None:
    """A place may come twice."""
    np.add.at(into, places, values)


def add_scaled(into: Floats, scale: float, values: Floats) -> None:
    into += scale * values


def each(formula: Callable[..., Values], into: Floats, *values: Values) -> None:
    """Apply a formula of `elementwise`'s kind to numbers, and to arrays of the same shape."""
    into[...] = formula(*values)


def each_to_several(
    formula: Callable[..., tuple[Values, ...]], into: tuple[Floats, ...], values: tuple[Values, ...]
) -> None:
    """As `each`, for several new results. The vectors come in whole fours, and it uses no `exp`."""
    for vector, found in zip(into, formula(*values), strict=True):
        vector[:] = found


def copy(into: Floats, values: Values) -> None:
    into[...] = values


@cache
def one_of(formulas: tuple[Callable[..., Values], ...]) -> Callable[..., Values]:
    """Several formulas as one, whose first argument is the number of the one that is meant."""
    first = formulas[0]
    if len(formulas) == 1:
        return lambda number, *values: first(*values)
    rest = one_of(formulas[1:])
    return lambda number, *values: rest(number - 1, *values) if number else first(*values)
