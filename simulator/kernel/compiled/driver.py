"""Packing a layout into the plain arrays that the compiled loop works on."""

import numpy as np

from simulator.kernel.compiled import loop
from simulator.kernel.compiled.pieces import activation_piece, update_piece
from simulator.kernel.layout import Layout
from simulator.kernel.learning import LearningState, Plan
from simulator.kernel.rules.backpropagation import plain_step
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import PatternSet


class CompiledLoop:
    def __init__(self, layout: Layout, patterns: PatternSet) -> None:
        given = np.concatenate([layout.inputs, layout.constants])
        self._units = np.concatenate([given, *(layer.units for layer in layout.layers)])
        self._slots = np.argsort(self._units)
        sources = [self._slots[layer.sources] for layer in layout.layers]
        first_sources = np.cumsum([0, *map(len, sources)])
        outputs = set(layout.outputs.tolist())
        layers = [
            (
                self._slots[layer.units[0]],
                len(layer.units),
                first_source,
                len(slots),
                np.logical_and.accumulate(slots < len(given)).sum(),
                layer.start,
                layer.units[0] in outputs,
                layout.trainable[layer.start : layer.stop].all(),
                activation_piece(layer.activation, layer.output).address,
                layer.steepness,
                layer.activation.bias_input,
            )
            for layer, slots, first_source in zip(
                layout.layers, sources, first_sources, strict=False
            )
        ]
        self._trainable = layout.trainable.astype(float)
        self._fixed = (
            np.array(layers, dtype=loop.LAYER),
            np.concatenate(sources),
            self._slots[layout.outputs],
            self._trainable,
            layout.is_bias.astype(float),
            np.require(layout.sent_by(layout.inputs, patterns.inputs), float, ["C", "W"]),
            np.require(patterns.targets, float, ["C", "W"]),
        )
        self._signals = np.zeros((6, layout.unit_count))
        self._signals[loop.OUTPUT, self._slots[layout.constants]] = layout.sent_by(
            layout.constants, layout.resting[layout.constants]
        )

    def learn(self, state: LearningState, plan: Plan, order: Indices) -> Floats:
        """Present these patterns in turn, and return each one's squared error."""
        direct = plan.rule.step is plain_step and plan.per_pattern
        # `direct` needs no piece, but any address other than 0 keeps the updates counted.
        update = 1 if direct else update_piece(plan.rule.step).address if plan.rule.step else 0
        signals = self._signals.copy()
        signals[loop.ACTIVATION] = state.activations[self._units]
        counters = np.array([state.pending, state.updates, state.position])
        squared_errors = np.empty(len(order))
        loop.learn(
            *self._fixed,
            signals,
            self._trainable.copy() if plan.per_pattern and not direct else self._trainable,
            state.vector,
            state.descent,
            state.memory,
            counters,
            order,
            squared_errors,
            update,
            np.array(plan.step_arguments, dtype=float),
            plan.chunk,
            plan.rule.averages,
            plan.per_pattern,
            direct,
            plan.dmax,
            plan.flat_spot,
        )
        state.activations = signals[loop.ACTIVATION, self._slots]
        state.pending, state.updates, state.position = counters.tolist()
        return squared_errors
