"""Starting weights for memories: none at all, or the patterns stored at one stroke, as in SNNS."""

from __future__ import annotations

import numpy as np

from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.training.starting_weights import Placing, Start, number, range_of
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet


def empty_memory(job: Placing) -> None:
    """Only an autoassociator's links from its inputs are not 0."""
    job.vector[:] = 0
    layer = job.layout.layers[0]
    layer.split(job.vector)[1][:] = layer.linked & ~np.isin(layer.sources, layer.units)[:, None]


def _shown(layout: Layout, patterns: PatternSet) -> Floats:
    """Every unit's value in each pattern. A unit that is both input and output takes the target."""
    values = np.zeros((len(patterns), layout.unit_count))
    values[:, layout.inputs] = patterns.inputs
    if patterns.output_count == len(layout.outputs):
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


def hebb(job: Placing) -> None:
    layout = job.layout
    values = _shown(layout, job.patterns)
    for layer in layout.layers:
        layer.split(job.vector)[1][:] = layer.linked * (
            values[:, layer.sources].T @ values[:, layer.units]
        )
    _set_biases(layout, job.vector, job.settings)


def sparse_hebb(job: Placing) -> None:
    """For patterns with a fixed number of ones. The threshold lies between signal and noise."""
    layout = job.layout
    values, share = _shown(layout, job.patterns), job.settings["active"] / layout.unit_count
    for layer in layout.layers:
        thresholds, weights = layer.split(job.vector)
        products = values[:, layer.sources].T @ values[:, layer.units]
        weights[:] = layer.linked * products / layout.unit_count
        thresholds[:] = len(job.patterns) * share**3 + share * (1 - job.settings["noise"] / 100) / 2


def random_memory(job: Placing) -> None:
    """An autoassociator's biases and inner links. Those from its inputs stay."""
    layer = job.layout.layers[0]
    inner = np.vstack(
        [layer.units >= 0, layer.linked & np.isin(layer.sources, layer.units)[:, None]]
    )
    np.copyto(
        layer.block(job.vector),
        job.random.uniform(*range_of(job.settings), inner.shape),
        where=inner,
    )


def clipped_hebb(job: Placing) -> None:
    """Each weight keeps its first product that is not 0."""
    layout = job.layout
    for layer in layout.layers:
        _, weights = layer.split(job.vector)
        weights[:] = 0
        for values in _shown(layout, job.patterns):
            product = np.outer(values[layer.sources], values[layer.units])
            np.copyto(weights, product, where=layer.linked & (weights == 0))
    _set_biases(layout, job.vector, job.settings)


def pseudo_inverse(job: Placing) -> None:
    """The linear map that takes each pattern's inputs closest to its targets."""
    layout = job.layout
    matrix = np.zeros((layout.unit_count, layout.unit_count))
    solved = np.linalg.pinv(job.patterns.inputs) @ _shown(layout, job.patterns)[:, layout.outputs]
    matrix[np.ix_(layout.inputs, layout.outputs)] = solved
    for layer in layout.layers:
        layer.split(job.vector)[1][:] = layer.linked * matrix[np.ix_(layer.sources, layer.units)]


_BIAS_PARAMETERS = (
    number("input_bias", 0),
    number("output_bias", 0),
)


STARTS = (
    Start("Hopfield_Empty", empty_memory, "Hopfield_Hebb", usual=True),
    Start("Auto_Empty", empty_memory, "Hebbian", usual=True),
    Start("RM_Random_Weights", random_memory, "Hebbian"),
    Start(
        "Hebb_Fixed_Act",
        sparse_hebb,
        "Hopfield_Hebb",
        (number("active", 1, 0), number("noise", 0, 0, 100)),
    ),
    Start("Hebb", hebb, parameters=_BIAS_PARAMETERS),
    Start("ClippHebb", clipped_hebb, parameters=_BIAS_PARAMETERS),
    Start("PseudoInv", pseudo_inverse),
)
