"""Starting weights that come from the patterns."""

from __future__ import annotations

import numpy as np

from simulator.kernel.families.common.competition import unit_length
from simulator.kernel.training.starting_weights import Placing, range_of
from simulator.model.arrays import Floats
from simulator.model.rows import distinct_rows


def sample(points: Floats, count: int, random: np.random.Generator) -> Floats:
    """Different points, as far as there are enough."""
    points = distinct_rows(points).rows
    return points[np.resize(random.permutation(len(points)), count)]


def sampled_patterns(job: Placing) -> None:
    job.vector[:] = 0
    _, weights = job.layout.layers[0].split(job.vector)
    weights[:] = sample(job.patterns.inputs, weights.shape[1], job.random).T


def random_directions(job: Placing) -> None:
    """Uniform weights, with those of each hidden unit scaled to length 1."""
    for layer in job.layout.layers:
        biases, weights = layer.split(job.vector)
        biases[:], weights[:] = 0, job.random.uniform(*range_of(job.settings), weights.shape)
    _, directions = job.layout.layers[0].split(job.vector)
    directions[:] = unit_length(directions.T).T
