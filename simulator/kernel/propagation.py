"""Backpropagation in three steps: signals go forward, errors go back, and weights get a direction.

Every array has a row per pattern and a column per unit.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from simulator.kernel.activation import weighted_sum
from simulator.kernel.layout import Layout
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import PatternSet

# Overflow is expected: e^1000 in a saturated logistic gives the right answer, and the trainer
# notices real divergence by itself.
quietly = np.errstate(all="ignore")


class Signals(NamedTuple):
    net: Floats
    activation: Floats
    output: Floats


@quietly
def forward(
    layout: Layout, vector: Floats, inputs: Floats, previous: Floats | None = None
) -> Signals:
    """Present the patterns in turn. `previous` holds the activations before the first one.

    With a stack of vectors, the signals come as a stack too.
    """
    previous = layout.resting if previous is None else previous
    if not layout.remembers:
        return forward_at_once(layout, vector, inputs, previous)
    steps = []
    for pattern in inputs:
        given = _fed_back(layout, previous) if layout.update.feeds_back else pattern[None]
        steps.append(step := forward_at_once(layout, vector, given, previous))
        next_contexts(layout, vector, step.activation, step.output)
        previous = step.activation
    return Signals(*(np.concatenate(rows, axis=-2) for rows in zip(*steps, strict=True)))


def _fed_back(layout: Layout, previous: Floats) -> Floats:
    """The last inputs, shifted so that the last outputs fill their end."""
    units = np.append(layout.inputs, layout.outputs)[len(layout.outputs) :]
    return layout.sent_by(units, np.atleast_2d(previous)[..., units])


def forward_at_once(layout: Layout, vector: Floats, inputs: Floats, previous: Floats) -> Signals:
    if layout.update.settle:
        signals = starting_signals(layout, inputs, previous, vector.shape[:-1])
        for _ in layout.update.settle(layout, vector, signals, previous, layout.recall.steps):
            pass
        return signals

    if art := layout.circuit:
        searches = (art.search(vector, pattern, layout.settings) for pattern in inputs)
        activation = np.array(list(map(partial(art.activations, vector), inputs, searches)))
        return Signals(np.zeros_like(activation), activation, activation)

    shape, update = (*vector.shape[:-1], len(inputs), layout.unit_count), layout.update
    net, activation, output = np.zeros(shape), np.empty(shape), np.empty(shape)

    for units, values in (
        (layout.inputs, update.prepare(inputs) if update.prepare else inputs),
        (layout.constants, previous[..., layout.constants]),
    ):
        activation[..., units] = values
        output[..., units] = layout.sent_by(units, values)

    for layer in layout.layers:
        received, active = layer.respond(vector, output, previous)
        if update.winner and layer is layout.layers[0] and len(layout.hidden):
            active = 1.0 * (update.winner(received, -1)[..., None] == np.arange(len(layer.units)))
        net[..., layer.units] = received
        activation[..., layer.units] = active
        output[..., layer.units] = layer.output.value(active)

    signals = Signals(net, activation, output)
    if update.finish:
        update.finish(layout, vector, signals)
    return signals


def starting_signals(
    layout: Layout, inputs: Floats, previous: Floats, stack: tuple[int, ...] = ()
) -> Signals:
    """For a net that settles: the inputs take the patterns, and all others are as they were."""
    activation = np.broadcast_to(previous, (*stack, len(inputs), layout.unit_count)).copy()
    activation[..., layout.inputs] = inputs
    output = layout.sent_by(np.arange(layout.unit_count), activation).copy()
    return Signals(np.zeros_like(activation), activation, output)


def next_contexts(
    layout: Layout, vector: Floats, activation: Floats, output: Floats, in_turn: bool = False
) -> None:
    """Step the context units, in place. SNNS steps them together, but in turn while learning."""
    heard = output if in_turn else output.copy()
    for layer in layout.context_layers:
        activation[..., layer.units] = active = layer.respond(vector, heard, activation)[1]
        output[..., layer.units] = layer.output.value(active)


@quietly
def output_errors(layout: Layout, signals: Signals, targets: Floats, dmax: float = 0.0) -> Floats:
    """Target minus output, with a column per output unit. Errors within dmax count as none."""
    errors = targets - signals.output[..., layout.outputs]
    return np.where(abs(errors) <= dmax, 0.0, errors)


class Blame(NamedTuple):
    error: Floats  # How much more each unit should have sent.
    slope: Floats
    delta: Floats  # error · slope: how much more net input each unit should have had.


@quietly
def backward(
    layout: Layout, vector: Floats, signals: Signals, errors: Floats, flat_spot: float = 0.0
) -> Blame:
    """The chain rule: each unit passes its delta to its sources, in proportion to the weights."""
    error, slope, delta = (np.zeros_like(signals.net) for _ in range(3))
    error[:, layout.outputs] = errors

    for layer in reversed(layout.layers):
        if not layer.activation.backpropagates:
            continue
        biases, weights = layer.split(vector)
        units, steepness = layer.units, layer.steepness
        slope[:, units] = flat_spot + steepness * layer.activation.slope(
            signals.activation[:, units], steepness * signals.net[:, units], steepness * biases
        )
        delta[:, units] = error[:, units] * slope[:, units]
        layer.blame_sources(error, delta[:, units] @ weights.T)

    return Blame(error, slope, delta)


@quietly
def descent(layout: Layout, signals: Signals, delta: Floats) -> Floats:
    """The way downhill, −∂E/∂w for E = ½ Σ (target − output)², summed over the patterns.

    For a weight, that is the output of its source times the delta of its target.
    """
    direction = np.zeros(layout.size)
    for layer in layout.layers:
        for_biases, for_weights = layer.split(direction)
        for_biases[:] = layer.activation.bias_input * delta[:, layer.units].sum(axis=0)
        for_weights[:] = signals.output[:, layer.sources].T @ delta[:, layer.units]
    return np.where(layout.trainable, direction, 0.0)


def pieces_of(layout: Layout, count: int) -> Iterator[slice]:
    """Rows that can go forward together without taking too much memory."""
    # Only a weighted sum is found without first making a number for each link.
    per_link = (y.linked.size for y in layout.layers if y.activation.combine is not weighted_sum)
    rows_at_once = max(1, 2_000_000 // (layout.unit_count + sum(per_link)))
    return (slice(start, start + rows_at_once) for start in range(0, count, rows_at_once))


def activity(layout: Layout, vector: Floats, inputs: Floats, units: Indices) -> Signals:
    """The signals of some units, for any number of patterns."""
    pieces, previous = [], None
    for rows in pieces_of(layout, len(inputs)):
        signals = forward(layout, vector, inputs[rows], previous)
        pieces.append([values[:, units] for values in signals])
        previous = signals.activation[-1]
    return Signals(*map(np.concatenate, zip(*pieces, strict=True)))


@quietly
def pattern_errors(layout: Layout, vector: Floats, inputs: Floats, targets: Floats) -> Floats:
    if layout.circuit:
        everything = activity(layout, vector, inputs, np.arange(layout.unit_count)).activation
        return layout.circuit.errors(vector, everything)
    answers = activity(layout, vector, inputs, layout.answering).output
    return layout.update.error.of(inputs, targets, answers)


@quietly
def sum_squared_error(layout: Layout, vector: Floats, patterns: PatternSet) -> float:
    return float(pattern_errors(layout, vector, patterns.inputs, patterns.targets).sum())
