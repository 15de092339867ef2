"""First weights for stacks: the usual ways, which here go layer by layer."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.training.starting_weights import range_of
from simulator.model.arrays import Flags, Floats
from simulator.model.network import Network

# It writes a layer's weights and biases. The biases are 0 until then.
Draw = Callable[[Floats, Floats, Settings, np.random.Generator], None]


def _uniform(
    weights: Floats, biases: Floats, settings: Settings, random: np.random.Generator
) -> None:
    for values in (weights, biases):
        values[:] = random.uniform(*range_of(settings), values.shape)


def _glorot(
    weights: Floats, biases: Floats, settings: Settings, random: np.random.Generator
) -> None:
    """A pixel below is heard by every filter, once for each pixel of the window."""
    fan_in, fan_out = weights[0].size, weights[:, 0].size
    _uniform(weights, biases, settings, random)
    for values in (weights, biases):
        values *= math.sqrt(6 / (fan_in + fan_out))


def _xavier(
    weights: Floats, biases: Floats, settings: Settings, random: np.random.Generator
) -> None:
    _glorot(weights, biases, settings, random)
    biases[:] = 0


def _he(weights: Floats, biases: Floats, settings: Settings, random: np.random.Generator) -> None:
    weights[:] = random.normal(0, math.sqrt(2 / weights[0].size), weights.shape)


def _keep_local(weights: Floats, absent: Flags, is_scaled: bool) -> None:
    """They were drawn for a dense layer. With fewer links, each has to carry more."""
    weights[absent] = 0
    if is_scaled:
        weights /= math.sqrt(1 - absent.mean())


_DRAWS: dict[str, Draw] = {
    "He_Weights": _he,
    "Xavier_Weights": _xavier,
    "Glorot_Weights": _glorot,
    "Randomize_Weights": _uniform,
}


def with_new_weights(
    network: Network, start: str, settings: Settings, random: np.random.Generator
) -> Network:
    assert network.stack
    if start not in _DRAWS:
        message = tr("{name} is not for stacks of layers. Choose one of {names}.")
        raise UserError(message.format(name=start, names=", ".join(_DRAWS)))
    vector = network.stack.neutral_vector()
    for level in network.stack.levels:
        if "weights" in (parts := level.split(vector)):
            _DRAWS[start](parts["weights"], parts["biases"], settings, random)
            if (absent := level.layer.absent(level.below)) is not None:
                _keep_local(parts["weights"], absent, is_scaled=start != "Randomize_Weights")
    return replace(network, parameters=vector)
