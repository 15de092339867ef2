"""Starting weights for memories: none at all, or the patterns stored at one stroke, as in SNNS."""

import numpy as np
from numpy.random import Generator

from simulator.kernel.layout import Layout
from simulator.kernel.parameters import Settings
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet


def empty_memory(
    layout: Layout, vector: Floats, patterns: PatternSet, settings: Settings, random: Generator
) -> None:
    """Only an autoassociator's links from its inputs are not 0."""
    vector[:] = 0
    layer = layout.layers[0]
    layer.split(vector)[1][:] = layer.linked & ~np.isin(layer.sources, layer.units)[:, None]


def _shown(layout: Layout, patterns: PatternSet) -> Floats:
    """Every unit's value in each pattern. A unit that is both input and output takes the target."""
    values = np.zeros((len(patterns), layout.unit_count))
    values[:, layout.inputs] = patterns.inputs
    if patterns.output_count:
        values[:, layout.outputs] = patterns.targets
    return values


def _set_biases(layout: Layout, vector: Floats, settings: Settings) -> None:
    """In SNNS, 1 and −1 stand for the logarithm of the other side's size."""
    first, second = settings["input_bias"], settings["output_bias"]
    for units, bias in (
        (layout.outputs, np.log(len(layout.inputs)) if second == -1 else second),
        (layout.inputs, np.log(len(layout.outputs)) if first == 1 else first),
    ):
        places = layout.bias_places[units]
        vector[places[places >= 0]] = bias


def hebb(
    layout: Layout, vector: Floats, patterns: PatternSet, settings: Settings, random: Generator
) -> None:
    values = _shown(layout, patterns)
    for layer in layout.layers:
        layer.split(vector)[1][:] = layer.linked * (
            values[:, layer.sources].T @ values[:, layer.units]
        )
    _set_biases(layout, vector, settings)


def clipped_hebb(
    layout: Layout, vector: Floats, patterns: PatternSet, settings: Settings, random: Generator
) -> None:
    """Each weight keeps its first product that is not 0."""
    for layer in layout.layers:
        _, weights = layer.split(vector)
        weights[:] = 0
        for values in _shown(layout, patterns):
            product = np.outer(values[layer.sources], values[layer.units])
            np.copyto(weights, product, where=layer.linked & (weights == 0))
    _set_biases(layout, vector, settings)


def pseudo_inverse(
    layout: Layout, vector: Floats, patterns: PatternSet, settings: Settings, random: Generator
) -> None:
    """The linear map that takes each pattern's inputs closest to its targets."""
    matrix = np.zeros((layout.unit_count, layout.unit_count))
    solved = np.linalg.pinv(patterns.inputs) @ _shown(layout, patterns)[:, layout.outputs]
    matrix[np.ix_(layout.inputs, layout.outputs)] = solved
    for layer in layout.layers:
        layer.split(vector)[1][:] = layer.linked * matrix[np.ix_(layer.sources, layer.units)]
