"""Recall in nets whose hidden units compete for the pattern."""

from collections.abc import Iterator

import numpy as np

from simulator.i18n import tr
from simulator.kernel.graph.problems import Problem, is_one_full_layer
from simulator.kernel.graph.unit_layers import Layered
from simulator.kernel.layers import Signals
from simulator.model.arrays import Flags, Floats
from simulator.model.network import Network


def unit_length(rows: Floats) -> Floats:
    """Each row divided by its length. Zero stays zero."""
    lengths = np.sqrt((rows**2).sum(axis=-1, keepdims=True))
    return np.asarray(rows / np.where(lengths == 0, 1.0, lengths))


def name_the_class(layout: Layered, vector: Floats, signals: Signals) -> None:
    """In dynamic LVQ, a lone output gives the winner's bias, which is its class."""
    if len(layout.outputs) == 1:
        labels = vector[..., layout.bias_places[layout.hidden], None]
        answer = signals.activation[..., layout.hidden] @ labels
        signals.activation[..., layout.outputs] = signals.output[..., layout.outputs] = answer


def nearest_distances(inputs: Floats, targets: Floats, distances: Floats) -> Floats:
    return np.asarray(distances.min(axis=1) ** 2)


def wrong_classes(inputs: Floats, targets: Floats, answers: Floats) -> Floats:
    return np.asarray(~np.isclose(targets, answers, atol=1e-4).all(axis=1), dtype=float)


def outvoted(targets: Floats, votes: Floats) -> Flags:
    """For each pattern, whether its own class fails to have the most votes."""
    is_own = targets == targets.max(axis=1, keepdims=True)
    own, others = (np.where(side, votes, -np.inf).max(axis=1) for side in (is_own, ~is_own))
    return np.asarray(own <= others)


def layer_problems(network: Network) -> Iterator[Problem]:
    if not is_one_full_layer(network, network.hidden, network.inputs):
        message = tr("{name} needs one layer of alike hidden units, each linked to every input.")
        yield Problem(message.format(name=network.update_function))


def growing_layer_problems(network: Network) -> Iterator[Problem]:
    if len(network.hidden) or len(network.links):
        yield from layer_problems(network)


def distance_problems(network: Network) -> Iterator[Problem]:
    if problems := list(layer_problems(network)):
        yield from problems
    elif network.units[network.hidden[0]].activation_function != "Act_Euclid":
        message = tr("{name} needs hidden units with the function {function}.")
        yield Problem(message.format(name=network.update_function, function="Act_Euclid"))
