"""Starting weights that come from the patterns. Each function writes into the vector."""

from __future__ import annotations

import numpy as np

from simulator.kernel.families.common.competition import unit_length
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.training.starting_weights import range_of
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet


def sample(points: Floats, count: int, random: np.random.Generator) -> Floats:
    """Different points, as far as there are enough."""
    points = np.unique(points, axis=0)
    return points[np.resize(random.permutation(len(points)), count)]


def sampled_patterns(
    layout: Layout,
    vector: Floats,
    patterns: PatternSet,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    vector[:] = 0
    _, weights = layout.layers[0].split(vector)
    weights[:] = sample(patterns.inputs, weights.shape[1], random).T


def random_directions(
    layout: Layout,
    vector: Floats,
    patterns: PatternSet,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    """Uniform weights, with those of each hidden unit scaled to length 1."""
    for layer in layout.layers:
        biases, weights = layer.split(vector)
        biases[:], weights[:] = 0, random.uniform(*range_of(settings), weights.shape)
    _, directions = layout.layers[0].split(vector)
    directions[:] = unit_length(directions.T).T
