"""First prototypes. Each function writes into the vector."""

from __future__ import annotations

import numpy as np

from simulator.kernel.families.common.competition import unit_length
from simulator.kernel.families.common.growth import without_hidden_units
from simulator.kernel.families.common.placing import random_directions, sample, sampled_patterns
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.training.starting_weights import Start
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet


def class_samples(
    layout: Layout,
    vector: Floats,
    patterns: PatternSet,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    """The classes take the prototypes in turn, and each starts on a pattern of its own class."""
    vector[:] = 0
    (_, prototypes), (_, labels) = (layer.split(vector) for layer in layout.layers)
    classes = np.unique(patterns.targets, axis=0)[::-1]
    for at, target in enumerate(classes[: len(labels)]):
        own = slice(at, None, len(classes))
        members = patterns.inputs[(patterns.targets == target).all(axis=1)]
        labels[own] = target
        prototypes[:, own] = sample(members, len(labels[own]), random).T


def sampled_directions(
    layout: Layout,
    vector: Floats,
    patterns: PatternSet,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    sampled_patterns(layout, vector, patterns, settings, random)
    (_, directions), (_, answers) = (layer.split(vector) for layer in layout.layers)
    directions[:], answers[:] = unit_length(directions.T).T, 1


STARTS = (
    Start("LVQ_Class_Samples", class_samples, "LVQ1", usual=True),
    Start("CPN_Rand_Pat", sampled_directions, "Counterpropagation", usual=True),
    Start("CPN_Weights_v3.2", random_directions, "Counterpropagation"),
    Start("CPN_Weights_v3.3", random_directions, "Counterpropagation"),
    Start("DLVQ_Weights", draw=without_hidden_units),
)
