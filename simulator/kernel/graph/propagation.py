"""Running a layout: the plain passes of `backprop`, or whatever its family does instead.

Every array has a row per pattern and a column per unit.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from simulator.kernel import backprop
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.unit_functions import weighted_sum
from simulator.kernel.layers import Deltas, Signals
from simulator.kernel.losses import SQUARED_ERROR
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import PatternSet


@ignoring_overflow
def forward(
    layout: Layout, vector: Floats, inputs: Floats, previous: Floats | None = None
) -> Signals:
    """Present the patterns in turn. `previous` holds the activations before the first one.

    With a stack of vectors, the signals come as a stack too.
    """
    if layout.is_plain:
        return backprop.predict(layout.model(), vector, inputs)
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

    model, update = layout.model(), layout.update
    signals = backprop.present(model, vector, inputs)
    signals.activation[:] = previous
    for units, values in (
        (layout.inputs, update.prepare(inputs) if update.prepare else inputs),
        (layout.constants, previous[..., layout.constants]),
    ):
        signals.activation[..., units] = values
        signals.output[..., units] = layout.sent_by(units, values)

    layers = model.layers
    if update.winner and len(layout.hidden):
        rivals, layers = layout.layers[0], layers[1:]
        net, _ = rivals.respond(vector, signals.output, previous)
        wins = update.winner(net, -1)[..., None] == np.arange(len(rivals.units))
        rivals.record(signals, net, 1.0 * wins)
    backprop.forward(layers, vector, signals)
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


def tolerant_targets(targets: Floats, outputs: Floats, dmax: float) -> Floats:
    """An output within dmax of its target is taken to be just what was wanted."""
    return np.where(abs(targets - outputs) <= dmax, outputs, targets) if dmax else targets


@ignoring_overflow
def output_errors(layout: Layout, signals: Signals, targets: Floats, dmax: float = 0.0) -> Floats:
    """Target minus output, with a column per output unit. Errors within dmax count as none."""
    outputs = signals.output[..., layout.outputs]
    return -SQUARED_ERROR.gradient(tolerant_targets(targets, outputs, dmax), outputs)


@ignoring_overflow
def backward(layout: Layout, vector: Floats, signals: Signals, errors: Floats) -> Deltas:
    return backprop.backward(layout.model(), vector, signals, errors)


@ignoring_overflow
def gradient_of(layout: Layout, signals: Signals, delta: Floats) -> Floats:
    """∂E/∂w, summed over the patterns, and 0 for what cannot learn."""
    return np.where(layout.trainable, backprop.gradient_from(layout.model(), signals, delta), 0.0)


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


@ignoring_overflow
def pattern_errors(layout: Layout, vector: Floats, inputs: Floats, targets: Floats) -> Floats:
    if layout.circuit:
        everything = activity(layout, vector, inputs, np.arange(layout.unit_count)).activation
        return layout.circuit.errors(vector, everything)
    answers = activity(layout, vector, inputs, layout.answering).output
    return layout.update.error.of(inputs, targets, answers)


@ignoring_overflow
def sum_squared_error(layout: Layout, vector: Floats, patterns: PatternSet) -> float:
    return float(pattern_errors(layout, vector, patterns.inputs, patterns.targets).sum())


class HeldErrors:
    """All patterns' errors, kept until the weights move.

    Rounding depends on which patterns are computed together, and so must not be left to pauses.
    """

    def __init__(self, patterns: PatternSet) -> None:
        self._patterns = patterns
        self._last: tuple[object, Floats] = None, np.zeros(0)

    def of(self, layout: Layout, vector: Floats, dmax: float = 0.0) -> Floats:
        (known, errors), wanted = self._last, (layout, vector.tobytes(), dmax)
        if known != wanted:
            inputs, targets = self._patterns.inputs, self._patterns.targets
            if dmax:
                outputs = activity(layout, vector, inputs, layout.outputs).output
                errors = SQUARED_ERROR.value(tolerant_targets(targets, outputs, dmax), outputs)
            else:
                errors = pattern_errors(layout, vector, inputs, targets)
            self._last = wanted, errors
        return errors
