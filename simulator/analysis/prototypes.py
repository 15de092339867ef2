"""Hidden units whose weights are points among the inputs: centres, prototypes and maps."""

from typing import NamedTuple

import numpy as np

from simulator.analysis.classes import class_threshold, classes_of
from simulator.analysis.regions import InputPlane
from simulator.kernel.activation import squared_distance
from simulator.kernel.layout import Layout
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import PatternSet

_MOST_RINGS = 100


class Prototypes(NamedTuple):
    units: Indices
    places: Floats  # On the plane.
    classes: Indices | None  # Of those that answer with a class.
    lines: Floats  # Pairs of points: a map's grid, or circles at one width around the centres.


def neighbours(cells: Indices) -> Indices:
    """A row for each two units of a map that stand side by side or one above the other."""
    unit_at = {(row, column): unit for unit, (row, column) in enumerate(cells.tolist())}
    pairs = [
        (unit, unit_at[other])
        for (row, column), unit in unit_at.items()
        for other in ((row, column + 1), (row + 1, column))
        if other in unit_at
    ]
    return np.array(pairs, dtype=np.intp).reshape(-1, 2)


def prototypes(
    plane: InputPlane, layout: Layout, vector: Floats, patterns: PatternSet
) -> Prototypes | None:
    layer = layout.layers[0]
    are_points = layer.activation.combine is squared_distance or layout.update.winner
    if layout.update.settle or not (are_points and np.array_equal(layer.sources, layout.inputs)):
        return None
    biases, weights = layer.split(vector)
    places, classes, lines = weights[list(plane.inputs)].T, None, np.zeros((0, 2))
    if layout.update.is_map:
        lines = places[neighbours(layout.map_cells).ravel()]
    elif layer.activation.name == "Act_RBF_Gaussian" and len(places) <= _MOST_RINGS:
        has_width = biases[0] > 1e-12
        lines = _circles(places[has_width], 1 / np.sqrt(2 * biases[0, has_width]))
    elif layout.update.winner and (threshold := class_threshold(patterns)) is not None:
        outputs = layout.layers[-1]
        if np.array_equal(outputs.sources, layer.units):
            classes = classes_of(outputs.split(vector)[1], threshold)
    return Prototypes(layer.units, places, classes, lines)


def _circles(centres: Floats, radii: Floats) -> Floats:
    angles = np.repeat(np.linspace(0, 2 * np.pi, 41), 2)[1:-1]
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return (centres[:, None] + radii[:, None, None] * circle).reshape(-1, 2)
