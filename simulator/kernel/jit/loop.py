"""One general loop over patterns, layers and weights. It mirrors `NumpyLoop`.

Units are renumbered into slots, so that each layer's lie side by side, padded to whole lanes. The
weights are taken four rows at a time, and a given source that sends 0 is passed over.
"""

from typing import Any

import numpy as np

from simulator.kernel.graph.elementwise import one_if, where
from simulator.kernel.jit.caching import cached_loop
from simulator.kernel.jit.lanes import load, spread, store, total, totals
from simulator.kernel.jit.machine import (
    LANES,
    call,
    inlined,
    pointer,
    without_unrolling,
)

LAYER = np.dtype(
    [
        ("first_slot", np.intp),
        ("width", np.intp),
        ("first_source", np.intp),  # In the list of all layers' source slots.
        ("source_count", np.intp),  # A silent source follows, with a spare row of weights.
        # For each pattern, a list of the sources that do not send 0, with their count in front.
        ("first_list", np.intp),
        ("list_stride", np.intp),  # 0 where one list serves all patterns.
        ("start", np.intp),  # In the vector.
        ("first_target", np.intp),  # In a row of targets, or -1 if these are no outputs.
        ("passes_errors", np.intp),
        ("is_in_a_row", np.intp),  # Its sources are one whole layer.
        ("is_masked", np.intp),  # Some of its weights do not learn.
        ("activate", np.intp),  # The address of its compiled piece.
        ("through_softmax", np.intp),  # Likewise, or 0 for any other layer.
        ("steepness", np.float64),
        ("bias_input", np.float64),
    ]
)

PLAN = np.dtype(
    [
        ("pass_count", np.intp),  # The layers of the forward pass. Those of contexts follow.
        ("learns", np.intp),
        ("direct", np.intp),  # The step of plain descent goes straight into the weights.
        ("update", np.intp),  # The address of the rule's piece, or 0 to just add up the gradient.
        ("chunk", np.intp),
        ("averages", np.intp),
        ("passes_over", np.intp),  # An output without error does not move.
        # The addresses of the pieces in `extras`, or 0 for those that are not in use.
        ("compare", np.intp),
        ("drop", np.intp),
        ("penalise", np.intp),
        ("includes_activation", np.intp),
        ("dropout_key", np.uint64),
        ("first_place", np.intp),  # In the run, of the epoch's first pattern.
        ("pending", np.intp),
        ("updates", np.intp),
        ("position", np.intp),
        ("dmax", np.float64),
        ("flat_spot", np.float64),
        ("own_output", np.float64),
        ("dropout", np.float64),
        ("l1", np.float64),
        ("l2", np.float64),
    ]
)

# The rows of `signals`, and of `weights`.
NET, ACTIVATION, OUTPUT, SLOPE, ERROR, DELTA, IS_UNIT, RESTING, RESTING_OUTPUT = range(9)
# A softmax or a cross-entropy gives a delta outright, which is added to error · slope.
GIVEN_DELTA, LOSS, KEPT, UNIT_NUMBER, SIGNAL_ROWS = range(9, 14)
VECTOR, GRADIENT, FIRST_MEMORY, SECOND_MEMORY, MOVING, TRAINABLE, IS_BIAS = range(7)


@inlined
def _four_rows(layer: Any, live: Any, at: int) -> tuple[int, int, int, int]:
    first, width = layer.start + layer.width, layer.width
    a, b, c, d = live[at], live[at + 1], live[at + 2], live[at + 3]
    return first + a * width, first + b * width, first + c * width, first + d * width


@inlined
def _sources(layer: Any, all_sources: Any, lists: Any, pattern: int) -> tuple[Any, Any]:
    """The layer's sources, and which of them are live."""
    live = pointer(lists, layer.first_list + pattern * layer.list_stride + 1)
    return pointer(all_sources, layer.first_source), live


@inlined
def _forward(layer: Any, sources: Any, live: Any, signals: Any, slots: int, vector: Any) -> None:
    without_unrolling()
    output, own = pointer(signals, OUTPUT * slots), pointer(signals, layer.first_slot)
    for at in range(0, max(live[-1], 1), 4):
        a, b, c, d = _four_rows(layer, live, at)
        from_a, from_b = output[sources[live[at]]], output[sources[live[at + 1]]]
        from_c, from_d = output[sources[live[at + 2]]], output[sources[live[at + 3]]]
        for j in range(0, layer.width, LANES):
            net = from_a * load(vector, a + j) + from_b * load(vector, b + j)
            net += from_c * load(vector, c + j) + from_d * load(vector, d + j)
            store(own, j, net + load(own, j) if at else net)
    call(layer.activate, (layer.width, slots, layer.steepness, own, pointer(vector, layer.start)))


@inlined
def _misses(layer: Any, plan: Any, target: Any, signals: Any, slots: int) -> Any:
    """Set the layer's errors, and return their squares."""
    without_unrolling()
    own, squared = pointer(signals, layer.first_slot), spread(0.0)
    for j in range(0, layer.width, LANES):
        miss = spread(0.0)
        if layer.first_target >= 0:
            miss = load(target, layer.first_target + j) - load(own, OUTPUT * slots + j)
            miss = where(abs(miss) <= plan.dmax, 0.0, miss) * load(own, IS_UNIT * slots + j)
            squared += miss * miss
        store(own, ERROR * slots + j, miss)
    return squared


@inlined
def _extras(layer: Any, plan: Any, target: Any, signals: Any, slots: int) -> Any:
    """Dropout for a hidden layer; for outputs, their loss and deltas. It returns that loss."""
    own, loss = pointer(signals, layer.first_slot), spread(0.0)
    if layer.first_target < 0:
        if plan.drop:
            place = plan.first_place + plan.position
            call(plan.drop, (layer.width, slots, plan.dropout_key, place, plan.dropout, own))
        return loss
    if plan.compare:
        wanted = pointer(target, layer.first_target)
        call(plan.compare, (layer.width, slots, plan.dmax, layer.steepness, own, wanted))
        for j in range(0, layer.width, LANES):
            loss += load(own, LOSS * slots + j)
    if layer.through_softmax and not plan.includes_activation:
        call(layer.through_softmax, (layer.width, slots, own))
    return loss


@inlined
def _add(into: Any, at: int, change: Any, mask: Any, is_masked: bool) -> None:
    change = where(load(mask, at) != 0.0, change, 0.0) if is_masked else change
    store(into, at, load(into, at) + change)


@inlined
def _backward(
    layer: Any,
    plan: Any,
    sources: Any,
    live: Any,
    signals: Any,
    slots: int,
    weights: Any,
    size: int,
    scale: float,
    has_extras: bool,
) -> None:
    """A row of weights passes the errors on before it changes."""
    without_unrolling()
    output, error = pointer(signals, OUTPUT * slots), pointer(signals, ERROR * slots)
    own, delta = (pointer(signals, layer.first_slot), pointer(signals, DELTA * slots))
    into, mask = (
        pointer(weights, 0 if plan.direct else GRADIENT * size),
        pointer(weights, TRAINABLE * size),
    )
    width, is_masked, passes_errors = layer.width, layer.is_masked, layer.passes_errors
    for j in range(0, width, LANES):
        slope = load(own, SLOPE * slots + j) + plan.flat_spot
        deltas = load(own, ERROR * slots + j) * slope
        if has_extras:
            deltas = deltas * load(own, KEPT * slots + j) + load(own, GIVEN_DELTA * slots + j)
        store(delta, j, deltas)
        _add(into, layer.start + j, scale * layer.bias_input * deltas, mask, is_masked)

    for at in range(
        (live[-1] - 1) & -4, -1, -4
    ):  # Backwards, as the last rows are still in the cache.
        a, b, c, d = _four_rows(layer, live, at)
        slot_a, slot_b = sources[live[at]], sources[live[at + 1]]
        slot_c, slot_d = sources[live[at + 2]], sources[live[at + 3]]
        from_a, from_b = scale * output[slot_a], scale * output[slot_b]
        from_c, from_d = scale * output[slot_c], scale * output[slot_d]
        error_a = error_b = error_c = error_d = spread(0.0)
        for j in range(0, width, LANES):
            deltas = load(delta, j)
            if passes_errors:
                error_a += deltas * load(weights, a + j)
                error_b += deltas * load(weights, b + j)
                error_c += deltas * load(weights, c + j)
                error_d += deltas * load(weights, d + j)
            _add(into, a + j, from_a * deltas, mask, is_masked)
            _add(into, b + j, from_b * deltas, mask, is_masked)
            _add(into, c + j, from_c * deltas, mask, is_masked)
            _add(into, d + j, from_d * deltas, mask, is_masked)
        if passes_errors and layer.is_in_a_row:
            store(error, slot_a, load(error, slot_a) + totals(error_a, error_b, error_c, error_d))
        elif passes_errors:
            error[slot_a] += total(error_a)
            error[slot_b] += total(error_b)
            error[slot_c] += total(error_c)
            error[slot_d] += total(error_d)

    if plan.passes_over and not plan.direct and layer.first_target >= 0:
        for j in range(0, width, LANES):  # An output without error is passed over.
            is_wrong = one_if(load(own, ERROR * slots + j) != 0.0)
            for at in range(layer.start + j, layer.start + (1 + layer.source_count) * width, width):
                store(weights, MOVING * size + at, load(mask, at) * is_wrong)


@inlined
def _force(layer: Any, plan: Any, target: Any, signals: Any, slots: int) -> None:
    """What the contexts hear of the outputs is mixed with the targets."""
    output, share = pointer(signals, OUTPUT * slots + layer.first_slot), plan.own_output
    for j in range(0, layer.width if layer.first_target >= 0 else 0, LANES):
        store(
            output, j, share * load(output, j) + (1 - share) * load(target, layer.first_target + j)
        )


def _run(
    layers: Any,
    plans: Any,
    arguments: Any,
    all_sources: Any,
    lists: Any,
    all_signals: Any,
    all_weights: Any,
    inputs: Any,
    targets: Any,
    order: Any,
    losses: Any,
    kept_epochs: Any,
    kept_weights: Any,
) -> None:
    without_unrolling()
    plan, slots, size = plans[0], all_signals.shape[1], all_weights.shape[1]
    signals, weights = pointer(all_signals, 0), pointer(all_weights, 0)
    pattern_count, input_count = inputs.shape
    scale = arguments[0] if plan.direct else -1.0  # The gradient is −output · delta.
    has_contexts, epoch, kept = len(layers) > plan.pass_count, 0, 0
    has_softmax = False
    for index in range(plan.pass_count):
        has_softmax |= layers[index].through_softmax != 0
    has_extras = plan.learns != 0 and (has_softmax or plan.compare != 0 or plan.drop != 0)

    for presentation in range(len(order)):
        if not plan.learns:  # Each epoch measures another row of weights.
            weights = pointer(all_weights, presentation // pattern_count * size)
        if plan.position == 0 and (has_contexts or not plan.learns):
            for j in range(0, 2 * slots, LANES):  # The activations, and the outputs after them.
                store(signals, ACTIVATION * slots + j, load(signals, RESTING * slots + j))
        row = order[presentation]
        pattern, target = (
            pointer(inputs, row * input_count),
            pointer(targets, row * targets.shape[1]),
        )
        for j in range(0, input_count, LANES):
            store(signals, OUTPUT * slots + j, load(pattern, j))

        squared = other_loss = spread(0.0)
        for index in range(plan.pass_count):
            layer = layers[index]
            sources, live = _sources(layer, all_sources, lists, row)
            _forward(layer, sources, live, signals, slots, weights)
            squared += _misses(layer, plan, target, signals, slots)
            if has_extras:
                other_loss += _extras(layer, plan, target, signals, slots)
        losses[presentation] = total(other_loss if plan.compare else squared)

        for index in range(plan.pass_count - 1 if plan.learns else -1, -1, -1):
            layer = layers[index]
            sources, live = _sources(layer, all_sources, lists, row)
            _backward(layer, plan, sources, live, signals, slots, weights, size, scale, has_extras)

        for index in range(len(layers) if has_contexts else 0):
            layer = layers[index]
            sources, live = _sources(layer, all_sources, lists, row)
            if index < plan.pass_count:
                _force(layer, plan, target, signals, slots)
            else:
                _forward(layer, sources, live, signals, slots, weights)

        plan.pending += 1
        plan.position = plan.position + 1 if plan.position + 1 < pattern_count else 0
        if plan.update and (plan.pending >= plan.chunk or plan.position == 0):
            plan.updates += 1
            if plan.penalise:
                call(plan.penalise, (size, float(plan.pending), plan.l1, plan.l2, weights))
            if not plan.direct:
                mean = 1 / plan.pending if plan.averages else 1.0
                call(plan.update, (size, mean, float(plan.updates), pointer(arguments, 0), weights))
            plan.pending = 0
        if plan.position == 0 and kept < len(kept_epochs):
            if kept_epochs[kept] == epoch:
                for j in range(0, size, LANES):
                    store(pointer(kept_weights, kept * size), j, load(weights, j))
                kept += 1
            epoch += 1


run = cached_loop(_run)
