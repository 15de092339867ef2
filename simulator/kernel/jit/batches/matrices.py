"""Mini-batches of wide networks as matrix products, with the compiled step after each.

The compiled loop reads all the weights once for each pattern. A matrix product reads them once for
a whole mini-batch, which wins when they no longer fit the processor's nearest cache.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from simulator.kernel.backprop import Pass
from simulator.kernel.graph.chains import Stage, answers_of, chain_of, stages_of
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import tolerant_targets
from simulator.kernel.jit import tables
from simulator.kernel.jit.batches.functions import TableFunction
from simulator.kernel.jit.batches.sparse import SparseBatch, SparseRows, is_sparse
from simulator.kernel.jit.stepping import Stepper
from simulator.kernel.jit.tables import TILE, aligned_zeros, padded
from simulator.kernel.layers import Deltas, Signals
from simulator.kernel.softmax import softmax, through_softmax
from simulator.kernel.training.loops.learning_state import LearningState
from simulator.kernel.training.loops.numpy_loop import NumpyLoop
from simulator.kernel.training.options.loss_choice import reported
from simulator.kernel.training.rule import Plan
from simulator.kernel.training.running.one_thread import ONE_THREAD
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import PatternSet
from simulator.properties import cached_property

# Measured costs, where 1 is what the compiled loop spends on one weight for one pattern.
_PER_WEIGHT_AND_PATTERN, _PER_WEIGHT_AND_BATCH, _PER_BATCH = 0.35, 3.0, 500_000.0
_SAMPLE_ROWS = 200


@dataclass(kw_only=True)
class _TableState(LearningState):
    """Its arrays are the rows of one table, as the compiled step wants them."""

    stages: list[Stage]
    stepper: Stepper


def _through(stage: Stage, a: Floats, slope: Floats, flat_spot: float) -> Floats:
    """The chain rule, through the layer's activation function."""
    if not isinstance(stage.function, TableFunction):
        return through_softmax(a, slope) + flat_spot * slope
    derivative = stage.function.slopes(a)
    return slope * (derivative + flat_spot if flat_spot else derivative)


class MatrixLoop(NumpyLoop):
    def __init__(self, layout: Layout, patterns: PatternSet) -> None:
        super().__init__(layout, patterns)
        self._fixed, self._chain = np.flatnonzero(~layout.trainable), chain_of(layout)
        sample, first = patterns.inputs[:: 1 + len(patterns) // _SAMPLE_ROWS], layout.layers[0]
        # The compiled loop passes over the weights from inputs that are 0.
        self._live_weights = layout.size - (sample == 0).mean() * first.linked.size
        self._is_sparse = is_sparse(sample) and len(first.units) >= TILE

    def can_follow(self, plan: Plan) -> bool:
        """Only where it is the faster."""
        size, rows = self.layout.size, min(plan.chunk, len(self.patterns), self.rows_at_once)
        multiplied = self._live_weights if self._is_sparse else size
        cost = _PER_WEIGHT_AND_PATTERN * multiplied
        cost += (_PER_WEIGHT_AND_BATCH * size + _PER_BATCH) / rows
        return bool(self._chain and plan.rule.step and cost < self._live_weights)

    @cached_property
    def _sparse(self) -> SparseRows:
        return SparseRows.of(self.patterns.inputs)

    def _batch(self, rows: Indices) -> Floats | SparseBatch:
        return self._sparse.batch(rows) if self._is_sparse else self.patterns.inputs[rows]

    def _stages(self, vector: Floats) -> list[Stage]:
        pairs = zip(stages_of(self._chain, vector), self.layout.layers, strict=True)
        return [
            stage
            if stage.function is softmax
            else stage._replace(function=TableFunction(layer, self.rows_at_once))
            for stage, layer in pairs
        ]

    @ignoring_overflow
    def errors_at(self, vectors: Floats) -> Floats:
        """The SSE over all patterns, for each of these parameter vectors."""
        errors, every = np.zeros(len(vectors)), np.arange(len(self.patterns))
        stages = self._stages(vector := aligned_zeros(1, self.layout.size)[0])
        with ONE_THREAD:
            for at in range(len(vectors)):
                vector[:] = vectors[at]
                for rows in np.split(every, range(0, len(every), self.rows_at_once)[1:]):
                    answers = answers_of(stages, self._batch(rows))
                    errors[at] += ((self.patterns.targets[rows] - answers) ** 2).sum()
        return errors

    def learn(self, state: LearningState, plan: Plan, order: Indices) -> Floats:
        return self.learn_and_keep(state, plan, order, order[:0])[0]

    def learn_and_keep(
        self, state: LearningState, plan: Plan, order: Indices, wanted: Indices
    ) -> tuple[Floats, Floats]:
        own, losses = self._in_a_table(state, plan), []
        *stretches, rest = np.split(order, (wanted + 1) * len(self.patterns) - state.position)
        kept = np.empty((len(wanted), self.layout.size))
        with ONE_THREAD:
            if not len(order):  # So that preparing a run compiles all that it will need.
                self.work_through(own, plan, np.zeros(1, np.intp))
            for rows, vector in zip(stretches, kept, strict=True):
                losses.append(super().learn(own, plan, rows))
                vector[:] = own.vector
            losses.append(super().learn(own, plan, rest))
        vars(state).update(vars(own.copy()))
        return np.concatenate(losses), kept

    def _in_a_table(self, state: LearningState, plan: Plan) -> _TableState:
        layout = self.layout
        rows = aligned_zeros(tables.IS_BIAS + 1, padded(layout.size))[:, : layout.size]
        own = {"vector": rows[tables.VECTOR], "gradient": rows[tables.GRADIENT]}
        own["memory"] = rows[tables.FIRST_MEMORY : tables.MOVING]
        for name, values in own.items():
            values[:] = getattr(state, name)
        rows[tables.MOVING], rows[tables.IS_BIAS] = layout.trainable, layout.is_bias
        stages = self._stages(own["vector"])
        return _TableState(**vars(state) | own, stages=stages, stepper=Stepper(plan, own["vector"]))

    def add_to_block(
        self, state: LearningState, plan: Plan, rows: Indices, missing: int
    ) -> tuple[Pass, Floats]:
        gradient = state.gradient
        if not (missing or state.block or state.pending):  # A whole block, with nothing to add to.
            work = self._pass(state, plan, rows, gradient)
            return work, work.losses
        state.gradient = gradient.copy()  # An open block holds on to the one that it found.
        found = super().add_to_block(state, plan, rows, missing)
        gradient[:], state.gradient = state.gradient, gradient
        return found

    def work_through(self, state: LearningState, plan: Plan, rows: Indices) -> Pass:
        return self._pass(state, plan, rows, np.empty(self.layout.size))

    def _pass(self, state: LearningState, plan: Plan, rows: Indices, gradient: Floats) -> Pass:
        """Of the signals it keeps only the last pattern's activations, and of the deltas none."""
        assert isinstance(state, _TableState)
        layout, loss, layers = self.layout, plan.loss, self._chain
        sent, steps = self._batch(rows), list[Any]()
        last = np.zeros((1, layout.unit_count))
        last[0, layout.inputs] = self.patterns.inputs[rows[-1]]
        for layer, stage in zip(layers, state.stages, strict=True):
            _, a = stage.respond(sent)
            drops = plan.dropout and layer is not layers[-1]
            mask = self.dropout_mask(state, plan, len(rows), layer.units) if drops else None
            steps.append((layer, stage, sent, a, mask))
            sent, last[0, layer.units] = a if mask is None else a * mask, a[-1]

        outputs = a
        targets = tolerant_targets(self.patterns.targets[rows], outputs, plan.dmax)
        slope = found = loss.gradient(targets, outputs)  # ∂E/∂o of a layer, and then its ∂E/∂z.
        for layer, stage, heard, a, mask in reversed(steps):
            slope = slope if mask is None else slope * mask
            if not (layer is layers[-1] and loss.includes_activation):
                slope = _through(stage, a, slope, plan.flat_spot)
            for_biases, for_weights = layer.split(gradient)
            for_biases[:] = slope.sum(axis=0)
            if isinstance(heard, SparseBatch):
                heard.transposed_times(slope, for_weights)
            else:
                np.matmul(heard.T, slope, out=for_weights)
            if layer is not layers[0]:
                slope = slope @ stage.weights.T
        gradient[self._fixed] = 0.0
        losses, none = reported(loss, loss.value(targets, outputs)), last[:0]
        return Pass(Signals(none, last, none), losses, -found, Deltas(none, none, none), gradient)

    def update(self, state: LearningState, plan: Plan, work: Pass) -> None:
        assert isinstance(state, _TableState)
        state.stepper.step(state)
