"""Running a layout: the plain passes of `backprop`, or whatever its family does instead.

Every array has a row per pattern and a column per unit.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from simulator.kernel import backprop
from simulator.kernel.graph.chains import chain_of, signals_of
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.error_measures import sum_of_squares
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.units.net_inputs import weighted_sum
from simulator.kernel.layers import Deltas, Signals
from simulator.kernel.losses import SQUARED_ERROR
from simulator.long_work import stoppable
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import PatternSet

_MANY_VALUES = 20_000


@ignoring_overflow
def forward(
    layout: Layout, vector: Floats, inputs: Floats, previous: Floats | None = None
) -> Signals:
    """Present the patterns in turn. `previous` holds the activations before the first one.

    With a stack of vectors, the signals come as a stack too.
    """
    if layout.is_plain:
        return backprop.forward_pass(layout.model(), vector, inputs)
    previous = layout.resting if previous is None else previous
    if not layout.remembers:
        return layout.update.respond(layout, vector, inputs, previous)
    steps = []
    for pattern in inputs:
        steps.append(layout.update.step(layout, vector, pattern, previous))
        previous = steps[-1].activation
    return Signals(*(np.concatenate(rows, axis=-2) for rows in zip(*steps, strict=True)))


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


def row_batches(layout: Layout, count: int) -> Iterator[slice]:
    """Rows that can go forward together without taking too much memory."""
    # Only a weighted sum is found without first making a number for each link.
    per_link = (y.linked.size for y in layout.layers if y.activation.combine is not weighted_sum)
    rows_at_once = max(1, 2_000_000 // (layout.unit_count + sum(per_link)))
    return (slice(start, start + rows_at_once) for start in range(0, count, rows_at_once))


def _in_batches(
    layout: Layout, vector: Floats, inputs: Floats, units: Indices
) -> Iterator[Signals]:
    if found := layout.update.quick_activity(layout, vector, inputs, units):
        yield found
        return
    is_much = inputs.size > _MANY_VALUES and not np.isin(units, layout.inputs).any()
    chain, previous = chain_of(layout) if is_much else [], None
    for rows in stoppable(row_batches(layout, len(inputs))):
        if chain:
            yield signals_of(chain, vector, inputs[rows], units)
            continue
        signals = forward(layout, vector, inputs[rows], previous)
        yield Signals(*(values[:, units] for values in signals))
        previous = signals.activation[-1]


def _joined(tables: Sequence[Floats]) -> Floats:
    return np.concatenate(tables) if tables[1:] else tables[0]


@ignoring_overflow
def activity(layout: Layout, vector: Floats, inputs: Floats, units: Indices) -> Signals:
    """The signals of some units, for any number of patterns."""
    nets, activations, outputs = zip(*_in_batches(layout, vector, inputs, units), strict=True)
    joined = _joined(activations)
    return Signals(
        _joined(nets), joined, joined if outputs[0] is activations[0] else _joined(outputs)
    )


@ignoring_overflow
def activations_and_answers(
    layout: Layout, vector: Floats, inputs: Floats, units: Indices
) -> tuple[Floats, Floats]:
    """These units' activations, and what the outputs send, without keeping the other signals."""
    count, batches = len(units), []
    for signals in _in_batches(layout, vector, inputs, np.append(units, layout.outputs)):
        batches.append((signals.activation[:, :count], signals.output[:, count:].copy("K")))
    activations, answers = zip(*batches, strict=True)
    return _joined(activations), _joined(answers)


@ignoring_overflow
def pattern_errors(layout: Layout, vector: Floats, inputs: Floats, targets: Floats) -> Floats:
    outputs = activity(layout, vector, inputs, layout.update.scored_units(layout)).output
    return layout.update.errors(layout, vector, inputs, targets, outputs)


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
                errors = sum_of_squares(tolerant_targets(targets, outputs, dmax), outputs)
            else:
                errors = pattern_errors(layout, vector, inputs, targets)
            self._last = wanted, errors
        return errors
