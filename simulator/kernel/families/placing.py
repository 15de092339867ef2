"""Starting weights that come from the patterns. Each function writes into the vector."""

from __future__ import annotations

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.families.competition import unit_length
from simulator.kernel.families.rbf import radial
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import activity
from simulator.kernel.training.parameters import Settings
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet


def stand_in_patterns(network: Network, random: np.random.Generator) -> PatternSet:
    """For a network without patterns: points from 0 to 1, with the classes in turn."""
    count, outputs = max(1, len(network.hidden)), len(network.outputs)
    classes = np.eye(outputs) if outputs > 1 else np.arange(2.0)[:, None].repeat(outputs, axis=1)
    targets = classes[np.arange(count) % len(classes)]
    return PatternSet(random.uniform(size=(count, len(network.inputs))), targets)


def range_of(settings: Settings) -> tuple[float, float]:
    return min(settings["low"], settings["high"]), max(settings["low"], settings["high"])


def _sample(points: Floats, count: int, random: np.random.Generator) -> Floats:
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
    weights[:] = _sample(patterns.inputs, weights.shape[1], random).T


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
        prototypes[:, own] = _sample(members, len(labels[own]), random).T


def sampled_centres(
    layout: Layout,
    vector: Floats,
    patterns: PatternSet,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    """Widths reach to the two nearest centres, and the outputs start with small weights."""
    sampled_patterns(layout, vector, patterns, settings, random)
    hidden, outputs = layout.layers
    biases, centres = hidden.split(vector)
    widths = radial.nearest_widths(patterns.inputs, centres.T, 2)
    biases[:] = {
        "Act_RBF_Gaussian": radial.gaussian_bias(widths),
        "Act_RBF_MultiQuadratic": widths**2,
    }.get(hidden.activation.name, 1 / widths)
    block = outputs.block(vector)
    block[:] = random.uniform(*range_of(settings), block.shape) / 10


def rbf_weights(
    layout: Layout,
    vector: Floats,
    patterns: PatternSet,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    """As in SNNS: centres evenly through the file, one width, and outputs by least squares."""
    biases, centres = layout.layers[0].split(vector)
    chosen = patterns.inputs[radial.evenly(centres.shape[1], len(patterns))]
    centres[:] = (chosen * (1 + settings["jitter"] * random.uniform(-1, 1, chosen.shape))).T
    biases[:] = settings["width"]
    rbf_outputs(layout, vector, patterns, settings, random)


def rbf_by_kohonen(
    layout: Layout,
    vector: Floats,
    patterns: PatternSet,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    """As in SNNS, it is the centre with the largest dot product that moves, not the nearest."""
    centres, points = layout.layers[0].split(vector)[1].T, patterns.inputs
    chosen = points[radial.evenly(len(centres), len(points))]
    centres[:] = _sample(points, len(centres), random) if settings["shuffle"] else chosen
    for _ in range(int(settings["passes"])):
        for pattern in points:
            winner = (centres * pattern).sum(axis=1).argmax()
            centres[winner] += settings["rate"] * (pattern - centres[winner])


def bumps_and_one(layout: Layout, vector: Floats, inputs: Floats) -> Floats:
    """What reaches the outputs of an RBF net: a 1 for their biases, and then each bump."""
    bumps = activity(layout, vector, inputs, layout.layers[0].units).output
    return np.column_stack([np.ones(len(bumps)), bumps])


def rbf_outputs(
    layout: Layout,
    vector: Floats,
    patterns: PatternSet,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    """`low` and `high` are the net inputs that stand for the targets 0 and 1."""
    hidden, outputs = layout.layers
    features = bumps_and_one(layout, vector, patterns.inputs)
    wanted = settings["low"] + (settings["high"] - settings["low"]) * patterns.targets
    if settings["smoothness"]:
        at_centres = np.tril(
            activity(layout, vector, hidden.split(vector)[1].T, hidden.units).output
        )
        roughness = np.pad(at_centres + np.tril(at_centres, -1).T, (1, 0), constant_values=1)
        wanted = features.T @ wanted
        features = features.T @ features + settings["smoothness"] * roughness
    outputs.block(vector)[:] = radial.least_squares(features, wanted)
    if not np.isfinite(vector).all():
        raise UserError(tr("These widths give no finite weights. Choose a width above 0."))


def least_squares_shortcuts(
    layout: Layout,
    vector: Floats,
    patterns: PatternSet,
    settings: Settings,
    random: np.random.Generator,
) -> None:
    """The shortcuts start as the best linear fit, and the hidden units learn only what is left."""
    for layer in layout.layers:
        block, is_input = layer.block(vector), np.isin(layer.sources, layout.inputs)
        free = layer.block(layout.trainable * 1.0) > 0
        if layer.units[0] in layout.outputs:
            given = patterns.inputs[:, np.searchsorted(layout.inputs, layer.sources[is_input])]
            given = np.column_stack([np.ones(len(given)), given])
            wanted = patterns.targets[:, np.searchsorted(layout.outputs, layer.units)]
            fitted = np.zeros_like(block)
            fitted[np.append(True, is_input)] = np.linalg.lstsq(given, wanted, rcond=1e-5)[0]
        else:
            limit = np.sqrt(6 / (len(layer.sources) + len(layer.units)))
            fitted = np.asarray(random.uniform(-limit, limit, block.shape))
        block[free] = fitted[free]
