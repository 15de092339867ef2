"""First weights for maps. Each function writes into the vector."""

from __future__ import annotations

import numpy as np

from simulator.kernel.families.common.placing import random_directions, sampled_patterns
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.training.starting_weights import Start, range_of
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet


def near_the_mean(
    layout: Layout,
    vector: Floats,
    patterns: PatternSet,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    """A small tangle in the middle of the data, from which a map unfolds."""
    biases, weights = layout.layers[0].split(vector)
    scatter = random.uniform(*range_of(settings), weights.T.shape)
    biases[:] = 0
    weights[:] = (patterns.inputs.mean(axis=0) + scatter * patterns.inputs.std(axis=0) / 2).T


def equal_weights(
    layout: Layout,
    vector: Floats,
    patterns: PatternSet,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    _, weights = layout.layers[0].split(vector)
    weights[:] = 1 / np.sqrt(len(weights))


STARTS = (
    Start("Kohonen_Near_Mean", near_the_mean, "Kohonen", usual=True),
    Start("Kohonen_Rand_Pat", sampled_patterns, "Kohonen"),
    Start("Kohonen_Const", equal_weights, "Kohonen"),
    Start("Kohonen_Weights_v3.2", random_directions, "Kohonen"),
)
