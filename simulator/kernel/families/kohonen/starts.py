"""First weights for maps."""

from __future__ import annotations

import numpy as np

from simulator.kernel.families.common.placing import random_directions, sampled_patterns
from simulator.kernel.training.starting_weights import Placing, Start, range_of


def near_the_mean(job: Placing) -> None:
    """A small tangle in the middle of the data, from which a map unfolds."""
    biases, weights = job.layout.layers[0].split(job.vector)
    scatter = job.random.uniform(*range_of(job.settings), weights.T.shape)
    biases[:] = 0
    weights[:] = (
        job.patterns.inputs.mean(axis=0) + scatter * job.patterns.inputs.std(axis=0) / 2
    ).T


def equal_weights(job: Placing) -> None:
    _, weights = job.layout.layers[0].split(job.vector)
    weights[:] = 1 / np.sqrt(len(weights))


STARTS = (
    Start("Kohonen_Near_Mean", near_the_mean, "Kohonen", usual=True),
    Start("Kohonen_Rand_Pat", sampled_patterns, "Kohonen"),
    Start("Kohonen_Const", equal_weights, "Kohonen"),
    Start("Kohonen_Weights_v3.2", random_directions, "Kohonen"),
)
