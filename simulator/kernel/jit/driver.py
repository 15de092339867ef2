"""Packing a layout into the plain arrays that the compiled loop works on."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.kernel.dropout import run_key
from simulator.kernel.graph.compiling.looping import OpenLoop
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.units.unit_layers import UnitLayer
from simulator.kernel.jit import entries
from simulator.kernel.jit.tables import (
    ACTIVATION,
    IS_UNIT,
    KEPT,
    LAYER,
    MOVING,
    OUTPUT,
    PLAN,
    RESTING,
    RESTING_OUTPUT,
    SIGNAL_ROWS,
    UNIT_NUMBER,
    aligned_zeros,
    in_whole_lanes,
    padded,
)
from simulator.kernel.losses import SQUARED_ERROR
from simulator.kernel.training.loops.learning_state import LearningState
from simulator.kernel.training.rule import Plan
from simulator.kernel.training.weight_state import sgd_step
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.patterns import PatternSet
from simulator.model.wiring.topology import without

_MOST_LISTS = 4  # Together they take no more than about this many entries for each input value.


class _Kept(NamedTuple):
    """The epochs whose last weights are wanted, and a row for each."""

    epochs: Indices
    weights: Floats


_NOTHING_KEPT = _Kept(np.zeros(0, dtype=np.intp), np.zeros((0, 0)))


def _record(kind: np.dtype, **fields: Any) -> tuple[Any, ...]:
    """The other fields are 0."""
    return tuple([fields.get(name, 0) for name in kind.names or ()])


def live_lists(is_live: Flags) -> NDArray[np.int32]:
    """For each row its count, and then its live places. The silent source fills up to fours."""
    counts, silent = is_live.sum(axis=1, keepdims=True), is_live.shape[1]
    lists = np.full((len(is_live), 1 + padded(max(1, counts.max()))), silent, np.int32)
    lists[:, :1] = counts
    places = np.broadcast_to(np.arange(silent, dtype=np.int32), is_live.shape)
    lists[:, 1:][np.arange(lists.shape[1] - 1) < counts] = places[is_live]
    return lists


def _pieces_of(layer: UnitLayer) -> dict[str, int]:
    if not layer.activation.is_softmax:
        return {"activate": entries.activation_piece(layer.activation, layer.output).address}
    forward, backward = entries.softmax_piece(), entries.softmax_delta_piece()
    return {"activate": forward.address, "through_softmax": backward.address}


def _options_of(plan: Plan, pattern_count: int) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if plan.loss is not SQUARED_ERROR:
        fields["compare"] = entries.loss_piece(plan.loss).address
        fields["includes_activation"] = plan.loss.includes_activation
    if plan.dropout:
        fields |= {"drop": entries.dropout_piece().address, "dropout": plan.dropout}
        fields |= {"dropout_key": run_key(plan.seed), "first_place": plan.epoch * pattern_count}
    if plan.penalties:
        fields["penalise"] = entries.penalty_piece().address
        fields["l1"], fields["l2"] = plan.penalties
    return fields


def _changing(state: LearningState, direct: bool) -> list[Floats]:
    return [state.vector, state.gradient, *state.memory][: 1 if direct else 4]


class CompiledLoop:
    """Nothing in it changes, so that several threads can share one."""

    def __init__(self, layout: Layout, patterns: PatternSet) -> None:
        constants = without(layout.constants, layout.contexts)
        given = [layout.inputs, constants, *(layer.units for layer in layout.context_layers)]
        self._slots, slot_count = np.zeros(layout.unit_count, dtype=np.intp), 0
        for units in (*given, *(layer.units for layer in layout.layers)):
            self._slots[units] = slot_count + np.arange(len(units))
            slot_count += padded(len(units))
        first_computed = sum(padded(len(units)) for units in given)
        self._pass_count = len(layout.layers)

        self.signals = aligned_zeros(SIGNAL_ROWS, padded(slot_count + 1))  # The last is silent.
        self.signals[IS_UNIT, self._slots] = 1
        self.signals[KEPT] = 1
        self.signals[UNIT_NUMBER, self._slots] = np.arange(layout.unit_count)
        self.signals[RESTING, self._slots] = layout.resting
        self._layout, self._units = layout, np.arange(layout.unit_count)
        self.signals[RESTING_OUTPUT, self._slots] = layout.sent_by(self._units, layout.resting)

        records, sources, places, targets = [], list[Indices](), [], list[Floats]()
        self.inputs = in_whole_lanes([layout.sent_by(layout.inputs, patterns.inputs)])
        lists, sends = [], self.inputs != 0
        whole_layers = {layer.units.tobytes() for layer in layout.layers}
        size = source_count = list_size = 0
        for layer in layout.all_layers:
            slots, width = self._slots[layer.sources], padded(len(layer.units))
            is_output = layer.units[0] in layout.outputs
            is_input = slots < len(layout.inputs)
            skips = is_input.any() and list_size < _MOST_LISTS * sends.size
            is_live = np.ones((len(patterns) if skips else 1, len(slots)), dtype=bool)
            if skips:
                is_live[:, is_input] = sends[:, slots[is_input]]
            lists.append(live_lists(is_live))
            record = _record(
                LAYER,
                first_slot=self._slots[layer.units[0]],
                width=width,
                first_source=source_count,
                source_count=len(slots),
                first_list=list_size,
                list_stride=lists[-1].shape[1] * skips,
                start=size,
                first_target=sum(padded(t.shape[1]) for t in targets) if is_output else -1,
                passes_errors=(slots >= first_computed).any(),
                is_in_a_row=layer.sources.tobytes() in whole_layers,
                is_masked=not layout.trainable[layer.start : layer.stop].all(),
                **_pieces_of(layer),
                steepness=layer.steepness,
                bias_input=layer.activation.bias_input,
            )
            rows = size + width * np.arange(1 + len(slots))
            records.append(record)
            places.append((rows[:, None] + np.arange(len(layer.units))).ravel())
            sources.append(np.append(slots, slot_count))
            size, source_count = size + (2 + len(slots)) * width, source_count + len(sources[-1])
            list_size += lists[-1].size
            if is_output:
                targets.append(patterns.targets[:, np.searchsorted(layout.outputs, layer.units)])
        self.layers = np.array(records, LAYER)
        self.sources, self.places = np.concatenate(sources), np.concatenate(places)
        self.marks = np.zeros((3, size))
        self.marks[:, self.places] = layout.trainable, layout.trainable, layout.is_bias
        self.lists = np.concatenate(lists, axis=None)
        self.targets = in_whole_lanes(targets)

    def _plan(self, **fields: float) -> Any:
        return np.array([_record(PLAN, pass_count=self._pass_count, **fields)], PLAN)

    def _fresh_signals(self, activations: Floats) -> Floats:
        signals = aligned_zeros(*self.signals.shape)
        signals[:] = self.signals
        signals[ACTIVATION, self._slots] = activations
        signals[OUTPUT, self._slots] = self._layout.sent_by(self._units, activations)
        return signals

    def _run(
        self,
        plans: Any,
        arguments: Floats,
        signals: Floats,
        weights: Floats,
        order: Indices,
        kept: _Kept = _NOTHING_KEPT,
    ) -> Floats:
        losses = np.empty(len(order))
        entries.run_loop(
            self.layers,
            plans,
            arguments,
            self.sources,
            self.lists,
            signals,
            weights,
            self.inputs,
            self.targets,
            order,
            losses,
            *kept,
        )
        return losses

    def learn(self, state: LearningState, plan: Plan, order: Indices) -> Floats:
        """Present these patterns in turn, and return each one's loss."""
        return self._learn(state, plan, order, _NOTHING_KEPT)

    def learn_and_keep(
        self, state: LearningState, plan: Plan, order: Indices, wanted: Indices
    ) -> tuple[Floats, Floats]:
        """As `learn`, and also return the vector after some of its epochs, counted from 0."""
        ends = aligned_zeros(len(wanted), self.marks.shape[1])
        squared = self._learn(state, plan, order, _Kept(wanted, ends))
        return squared, ends.take(self.places, axis=1)

    def plan_records(
        self, plan: Plan, pending: int, updates: int, position: int, alone: bool = False
    ) -> Any:
        """The plan as the loops read it, with the counts of a `LearningState`.

        Only a run that goes `alone`, and not abreast of others, can update layer by layer.
        """
        step = plan.rule.step
        at_once = bool(step) and plan.per_pattern and not plan.penalties
        direct = at_once and step is sgd_step
        by_layer = at_once and alone and not direct
        piece = entries.layer_update_piece if by_layer else entries.update_piece
        return self._plan(
            learns=True,
            direct=direct,
            # `direct` needs no piece, but any address other than 0 keeps the updates counted.
            update=1 if direct else piece(step).address if step else 0,
            by_layer=by_layer,
            chunk=plan.chunk,
            averages=plan.averages,
            passes_over=plan.passes_over_right_outputs(self._layout),
            pending=pending,
            updates=updates,
            position=position,
            dmax=plan.dmax,
            flat_spot=plan.flat_spot,
            own_output=min(1.0, plan.settings.get("own_output", 1.0)),
            **_options_of(plan, len(self.inputs)),
        )

    def _learn(self, state: LearningState, plan: Plan, order: Indices, kept: _Kept) -> Floats:
        plans = self.plan_records(plan, state.pending, state.updates, state.position, alone=True)
        direct = plans["direct"][0]
        weights, signals = self._weights_of(state, direct), self._fresh_signals(state.activations)
        arguments = np.array([plan.step_arguments], float)
        errors = self._run(plans, arguments, signals, weights, order, kept)
        self._store(state, plans, signals, weights)
        return errors

    def _weights_of(self, state: LearningState, direct: bool) -> Floats:
        weights = aligned_zeros(7, self.marks.shape[1])
        weights[MOVING:] = self.marks
        for row, values in zip(weights, _changing(state, direct), strict=False):
            row[self.places] = values
        return weights

    def _store(self, state: LearningState, plans: Any, signals: Floats, weights: Floats) -> None:
        for row, values in zip(weights, _changing(state, plans["direct"][0]), strict=False):
            values[:] = row[self.places]
        state.activations = signals[ACTIVATION, self._slots]
        counts = (int(plans[name][0]) for name in ("pending", "updates", "position"))
        state.pending, state.updates, state.position = counts
        state.block = None  # Another loop may have left one open.

    def opened(self, state: LearningState, plan: Plan | None) -> OpenLoop:
        """For a step to run. Without a plan it only answers."""
        counts = state.pending, state.updates, state.position
        plans = self.plan_records(plan, *counts, alone=True) if plan else self._plan(own_output=1.0)
        numbers = np.array([plan.step_arguments if plan else ()], float)
        weights, signals = self._weights_of(state, False), self._fresh_signals(state.activations)
        wiring, data = (self.sources, self.lists), (self.inputs, self.targets)
        arguments = self.layers, plans, numbers, *wiring, signals, weights, *data
        learnt = self.places, weights[0], weights[1], weights[2:4]
        met = self._slots, signals[OUTPUT], signals[KEPT], signals, signals.copy()
        rest = _NOTHING_KEPT.epochs, np.zeros(0), *_NOTHING_KEPT
        address = entries.run_loop.address_for((*arguments, *rest))
        return OpenLoop._make((address, arguments, *learnt, *met))

    def close(self, opened: OpenLoop, state: LearningState) -> None:
        _, plans, *_, signals, weights, _, _ = opened.arguments
        self._store(state, plans, signals, weights)

    def errors_at(self, vectors: Floats, dmax: float = 0.0) -> Floats:
        """The SSE over all patterns, for each of these parameter vectors."""
        weights = aligned_zeros(len(vectors), self.marks.shape[1])
        weights[:, self.places] = vectors
        order = np.tile(np.arange(len(self.inputs)), len(weights))
        signals = self._fresh_signals(self._layout.resting)
        plans = self._plan(own_output=1.0, dmax=dmax)
        errors = self._run(plans, np.zeros((0, 0)), signals, weights, order)
        return np.asarray(errors.reshape(len(weights), len(self.inputs)).sum(axis=1))
