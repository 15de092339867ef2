"""First weights for feed-forward networks."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from simulator.i18n import tr_later
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.training.starting_weights import (
    RANDOM_WEIGHTS,
    Placing,
    Start,
    fixed_units,
    uniform_weights,
)
from simulator.model.network import Network


def _glorot(network: Network, settings: Settings, random: np.random.Generator) -> Network:
    """Glorot and Bengio (2010): the more links a layer has, the smaller each one starts."""
    sources, targets, count = network.links.sources, network.links.targets, len(network.units)
    fan_in, fan_out = (np.bincount(ends, minlength=count) for ends in (targets, sources))
    limits, bias_limits = np.sqrt(6 / (fan_in[targets] + fan_out[sources])), np.zeros(count)
    np.maximum.at(bias_limits, targets, limits)
    drawn, kept = uniform_weights(network, settings, random), fixed_units(network)
    return replace(
        network,
        weights=np.where(kept[targets], network.weights, limits * drawn.weights),
        biases=np.where(kept, network.biases, bias_limits * drawn.biases),
    )


def _xavier(network: Network, settings: Settings, random: np.random.Generator) -> Network:
    """Glorot's weights, with the biases at 0 as his paper has them."""
    return _without_biases(_glorot(network, settings, random))


def _he(network: Network, settings: Settings, random: np.random.Generator) -> Network:
    """He and others (2015): a variance of 2 / inputs makes up for the half that a ReLU cuts off."""
    sources, targets = network.links.sources, network.links.targets
    weights = np.empty(len(targets))
    weights[np.lexsort((sources, targets))] = random.standard_normal(len(targets))
    weights *= np.sqrt(2 / np.bincount(targets)[targets])
    kept = fixed_units(network)[targets]
    return _without_biases(replace(network, weights=np.where(kept, network.weights, weights)))


def _without_biases(network: Network) -> Network:
    return replace(network, biases=np.where(fixed_units(network), network.biases, 0.0))


def least_squares_shortcuts(job: Placing) -> None:
    """The shortcuts start as the best linear fit, and the hidden units learn only what is left."""
    layout = job.layout
    for layer in layout.layers:
        block, is_input = layer.block(job.vector), np.isin(layer.sources, layout.inputs)
        free = layer.block(layout.trainable * 1.0) > 0
        if layer.units[0] in layout.outputs:
            given = job.patterns.inputs[:, np.searchsorted(layout.inputs, layer.sources[is_input])]
            given = np.column_stack([np.ones(len(given)), given])
            wanted = job.patterns.targets[:, np.searchsorted(layout.outputs, layer.units)]
            fitted = np.zeros_like(block)
            fitted[np.append(True, is_input)] = np.linalg.lstsq(given, wanted, rcond=1e-5)[0]
        else:
            limit = np.sqrt(6 / (len(layer.sources) + len(layer.units)))
            fitted = np.asarray(job.random.uniform(-limit, limit, block.shape))
        block[free] = fitted[free]


# Those that the window offers.
START_TITLES = {
    "": tr_later("As suits the network"),
    RANDOM_WEIGHTS.name: tr_later("Uniform"),
    "Xavier_Weights": tr_later("Xavier, for tanh"),
    "He_Weights": tr_later("He, for ReLU"),
}
STARTS = (
    RANDOM_WEIGHTS,
    Start("Glorot_Weights", draw=_glorot),
    Start("Xavier_Weights", draw=_xavier),
    Start("He_Weights", draw=_he, parameters=()),
    Start("Least_Squares_Shortcuts", least_squares_shortcuts, parameters=()),
    Start("Random_Weights_Perc", draw=partial(uniform_weights, divide=True)),
)
