"""All that happens inside a stack, for showing it. The stack answers, so nothing is dropped.

`inputs` is one row or several, in the network's own numbers. The axes of every map here are
(pattern, channel, row, column). All the maps are kept, so give these functions only a few rows.
"""

from typing import NamedTuple

import numpy as np

from simulator.kernel import stacking
from simulator.kernel.families.stacks.passes import stages_of
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.losses import BINARY_CROSS_ENTROPY, CROSS_ENTROPY, SQUARED_ERROR, Loss
from simulator.kernel.stacking import Stage, as_maps, as_rows
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.stacks.stack import Level, Stack

_USUAL_LOSSES = {"softmax": CROSS_ENTROPY, "logistic": BINARY_CROSS_ENTROPY}


class LayerSignals(NamedTuple):
    level: Level  # Its description and its shapes.
    parameters: dict[str, Floats]  # "weights" and "biases", or those of a normalisation.
    below: Floats  # The maps that it was given.
    z: Floats
    maps: Floats  # f(z)


class Gradients(NamedTuple):
    """Of a number E for each pattern: the loss, or one output. The lists go layer by layer."""

    values: Floats  # E.
    inputs: Floats  # ∂E/∂pixel.
    layers: list[LayerSignals]
    deltas: list[Floats]  # δ = −∂E/∂z.
    parameters: list[dict[str, Floats]]  # ∂E/∂w, summed over the patterns.


def usual_loss(stack: Stack) -> Loss:
    """The one that is made for its outputs."""
    return _USUAL_LOSSES.get(stack.layers[-1].activation, SQUARED_ERROR)


@ignoring_overflow
def layer_signals(network: Network, inputs: Floats) -> list[LayerSignals]:
    return _forward(network, inputs)[1]


@ignoring_overflow
def loss_gradients(
    network: Network, inputs: Floats, targets: Floats, loss: Loss | None = None
) -> Gradients:
    assert network.stack
    stages, layers = _forward(network, inputs)
    loss, targets = loss or usual_loss(network.stack), np.atleast_2d(targets)
    outputs = as_rows(stages[-1].a)
    errors = as_maps(-loss.gradient(targets, outputs), network.stack.output)
    delta = errors if loss.includes_activation else stages[-1].delta_from(errors)
    return _backward(stages, layers, loss.value(targets, outputs), delta)


@ignoring_overflow
def output_gradients(
    network: Network, inputs: Floats, output: int | Floats, of_z: bool = False
) -> Gradients:
    """An output that is sure has hardly any slope. Its z, the class's score, always has one.

    In place of one output's number, a row of factors for each pattern gives a weighted sum of all.
    """
    assert network.stack
    stages, layers = _forward(network, inputs)
    values = as_rows(stages[-1].z if of_z else stages[-1].a)
    factors = output if np.ndim(output) else np.arange(values.shape[1]) == output
    chosen = np.zeros(values.shape) + factors
    errors = as_maps(-chosen, network.stack.output)
    delta = errors if of_z else stages[-1].delta_from(errors)
    return _backward(stages, layers, (values * chosen).sum(axis=1), delta)


def _by_pattern(maps: Floats) -> Floats:
    return np.moveaxis(maps, -1, 0)


def _forward(network: Network, inputs: Floats) -> tuple[list[Stage], list[LayerSignals]]:
    assert network.stack
    stack, vector = network.stack, network.parameters.copy()
    stages, below = stages_of(stack, vector), as_maps(np.atleast_2d(inputs), stack.input)
    stacking.forward(stages, below)
    layers = []
    for level, stage in zip(stack.levels, stages, strict=True):
        maps = map(_by_pattern, (below, stage.z, stage.a))
        layers.append(LayerSignals(level, level.split(vector), *maps))
        below = stage.a
    return stages, layers


def _backward(
    stages: list[Stage], layers: list[LayerSignals], values: Floats, delta: Floats
) -> Gradients:
    stacking.backward(stages, delta)
    return Gradients(
        values,
        -_by_pattern(stages[0].layer.backward(stages[0].delta)),
        layers,
        [_by_pattern(stage.delta) for stage in stages],
        [stage.layer.gradient(stage.delta) for stage in stages],
    )
