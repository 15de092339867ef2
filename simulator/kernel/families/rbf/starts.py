"""First centres, widths and output weights."""

from __future__ import annotations

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.families.common.growth import without_hidden_units
from simulator.kernel.families.common.placing import sample, sampled_patterns
from simulator.kernel.families.rbf import radial
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import activity
from simulator.kernel.training.starting_weights import Placing, Start, number, range_of
from simulator.model.arrays import Floats

_PARAMETERS = (
    number("low", 0),
    number("high", 1),
    number("smoothness", 0, 0),
    number("width", 1, 0),
    number("jitter", 0, 0),
)


def sampled_centres(job: Placing) -> None:
    """Widths reach to the two nearest centres, and the outputs start with small weights."""
    sampled_patterns(job)
    hidden, outputs = job.layout.layers
    biases, centres = hidden.split(job.vector)
    widths = radial.nearest_widths(job.patterns.inputs, centres.T, 2)
    biases[:] = {
        "Act_RBF_Gaussian": radial.gaussian_bias(widths),
        "Act_RBF_MultiQuadratic": widths**2,
    }.get(hidden.activation.name, 1 / widths)
    block = outputs.block(job.vector)
    block[:] = job.random.uniform(*range_of(job.settings), block.shape) / 10


def rbf_weights(job: Placing) -> None:
    """As in SNNS: centres evenly through the file, one width, and outputs by least squares."""
    biases, centres = job.layout.layers[0].split(job.vector)
    chosen = job.patterns.inputs[radial.evenly(centres.shape[1], len(job.patterns))]
    centres[:] = (chosen * (1 + job.settings["jitter"] * job.random.uniform(-1, 1, chosen.shape))).T
    biases[:] = job.settings["width"]
    rbf_outputs(job)


def rbf_by_kohonen(job: Placing) -> None:
    """As in SNNS, it is the centre with the largest dot product that moves, not the nearest."""
    settings = job.settings
    centres, points = job.layout.layers[0].split(job.vector)[1].T, job.patterns.inputs
    chosen = points[radial.evenly(len(centres), len(points))]
    centres[:] = sample(points, len(centres), job.random) if settings["shuffle"] else chosen
    for _ in range(int(settings["passes"])):
        for pattern in points:
            winner = (centres * pattern).sum(axis=1).argmax()
            centres[winner] += settings["rate"] * (pattern - centres[winner])


def bumps_and_one(layout: Layout, vector: Floats, inputs: Floats) -> Floats:
    """What reaches the outputs of an RBF net: a 1 for their biases, and then each bump."""
    bumps = activity(layout, vector, inputs, layout.layers[0].units).output
    return np.column_stack([np.ones(len(bumps)), bumps])


def rbf_outputs(job: Placing) -> None:
    """`low` and `high` are the net inputs that stand for the targets 0 and 1."""
    layout, vector, settings = job.layout, job.vector, job.settings
    hidden, outputs = layout.layers
    features = bumps_and_one(layout, vector, job.patterns.inputs)
    wanted = settings["low"] + (settings["high"] - settings["low"]) * job.patterns.targets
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


_RULE = "RadialBasisLearning"

STARTS = (
    Start("RBF_Sampled_Centres", sampled_centres, _RULE, usual=True),
    Start("RBF_Weights", rbf_weights, _RULE, _PARAMETERS),
    Start("RBF_Weights_Redo", rbf_outputs, _RULE, _PARAMETERS[:3], keeps_hidden_units=True),
    Start(
        "RBF_Weights_Kohonen",
        rbf_by_kohonen,
        _RULE,
        (number("passes", 10, 0, 10_000), number("rate", 0.1, 0, 1), number("shuffle", 0)),
    ),
    Start("No_Hidden_Units", draw=without_hidden_units),
)
