"""Backpropagation (Rumelhart, Hinton and Williams, 1986): the gradient of the loss.

Signals go forward through the layers, the loss compares the outputs with the targets, and
errors go backward. A weight's gradient then follows from the signal at one of its ends and
the delta at the other.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simulator.kernel.layers import Deltas, Layer, Signals
from simulator.kernel.losses import Loss
from simulator.model.arrays import Floats, Indices


class Model(NamedTuple):
    """The shape of a network. Its weights and biases are kept apart, in `parameters`."""

    layers: Sequence[Layer]  # Each comes after the layers that it listens to.
    inputs: Indices  # The numbers of the input units.
    outputs: Indices
    unit_count: int
    parameter_count: int


class Pass(NamedTuple):
    """All that is found on the way forward and back."""

    signals: Signals
    losses: Floats  # One for each pattern.
    errors: Floats  # Of the output units: minus the gradient of the loss.
    deltas: Deltas
    gradient: Floats


def present(model: Model, parameters: Floats, inputs: Floats) -> Signals:
    """Show the patterns to the network: new tables, with values for the input units alone."""
    inputs = np.atleast_2d(inputs)  # A row per pattern, even if there is only one.
    # Several vectors of parameters may be tried at once, and then each gets its own tables.
    shape = (*parameters.shape[:-1], len(inputs), model.unit_count)
    signals = Signals(np.zeros(shape), np.zeros(shape), np.zeros(shape))
    signals.activation[..., model.inputs] = signals.output[..., model.inputs] = inputs
    return signals


def forward(layers: Sequence[Layer], parameters: Floats, signals: Signals) -> None:
    for layer in layers:
        layer.forward(parameters, signals)


def forward_pass(model: Model, parameters: Floats, inputs: Floats) -> Signals:
    """The signals of all units. The network's answers are `.output[:, model.outputs]`."""
    signals = present(model, parameters, inputs)
    forward(model.layers, parameters, signals)
    return signals


def backward(
    model: Model,
    parameters: Floats,
    signals: Signals,
    errors: Floats,
    includes_activation: bool = False,
) -> Deltas:
    """From the errors of the output units to the deltas of all units, last layer first."""
    shape = signals.net.shape
    deltas = Deltas(np.zeros(shape), np.zeros(shape), np.zeros(shape))
    if includes_activation:  # The loss has taken the first step of the chain rule by itself.
        deltas.delta[:, model.outputs] = errors
    else:
        deltas.error[:, model.outputs] = errors
    for layer in reversed(model.layers):
        layer.backward(parameters, signals, deltas)
    return deltas


def gradient_from(model: Model, signals: Signals, delta: Floats) -> Floats:
    """∂E/∂w for every weight and bias, summed over the patterns."""
    gradient = np.zeros(model.parameter_count)
    for layer in model.layers:
        layer.fill_gradient(gradient, signals, delta)
    return gradient


def backpropagate(
    model: Model, parameters: Floats, signals: Signals, targets: Floats, loss: Loss
) -> Pass:
    """Everything that follows the forward pass: the loss, the deltas and the gradient."""
    outputs = signals.output[:, model.outputs]
    losses = loss.value(targets, outputs)
    errors = -loss.gradient(targets, outputs)  # Under the squared error, t − o.
    deltas = backward(model, parameters, signals, errors, loss.includes_activation)
    return Pass(signals, losses, errors, deltas, gradient_from(model, signals, deltas.delta))
