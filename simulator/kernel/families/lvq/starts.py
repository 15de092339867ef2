"""First prototypes."""

from __future__ import annotations

from simulator.kernel.families.common.competition import unit_length
from simulator.kernel.families.common.growth import without_hidden_units
from simulator.kernel.families.common.placing import random_directions, sample, sampled_patterns
from simulator.kernel.training.starting_weights import Placing, Start
from simulator.model.rows import distinct_rows


def class_samples(job: Placing) -> None:
    """The classes take the prototypes in turn, and each starts on a pattern of its own class."""
    patterns = job.patterns
    job.vector[:] = 0
    (_, prototypes), (_, labels) = (layer.split(job.vector) for layer in job.layout.layers)
    classes = distinct_rows(patterns.targets).rows[::-1]
    for at, target in enumerate(classes[: len(labels)]):
        own = slice(at, None, len(classes))
        members = patterns.inputs[(patterns.targets == target).all(axis=1)]
        labels[own] = target
        prototypes[:, own] = sample(members, len(labels[own]), job.random).T


def sampled_directions(job: Placing) -> None:
    sampled_patterns(job)
    (_, directions), (_, answers) = (layer.split(job.vector) for layer in job.layout.layers)
    directions[:], answers[:] = unit_length(directions.T).T, 1


STARTS = (
    Start("LVQ_Class_Samples", class_samples, "LVQ1", usual=True),
    Start("CPN_Rand_Pat", sampled_directions, "Counterpropagation", usual=True),
    Start("CPN_Weights_v3.2", random_directions, "Counterpropagation"),
    Start("CPN_Weights_v3.3", random_directions, "Counterpropagation"),
    Start("DLVQ_Weights", draw=without_hidden_units),
)
