"""The learning loop in NumPy. It is the definition; `jit` does the same, faster."""

import importlib.util
import os
from functools import cache

import numpy as np

from simulator.kernel.backprop import Pass, backpropagate
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import (
    forward,
    gradient_of,
    tolerant_targets,
)
from simulator.kernel.layers import Signals
from simulator.kernel.losses import SQUARED_ERROR, Loss
from simulator.kernel.training.learning_state import LearningState, OpenBlock
from simulator.kernel.training.rule import Loop, Plan
from simulator.kernel.training.weight_state import WeightState
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.patterns import PatternSet


class NumpyLoop:
    """Until the next update the weights stay the same, so patterns go through in blocks.

    Rounding depends on the shape of a block. So a pause never ends one: the rows that are still
    to come are filled with others, and the whole block is done again when the run goes on.
    """

    rows_at_once = 256  # Bounds the memory that a large batch takes.

    def __init__(self, layout: Layout, patterns: PatternSet) -> None:
        self.layout, self.patterns = layout, patterns
        self._movable: dict[str, Flags] = {}  # By rule. Finding it takes longer than a pattern.
        if layout.remembers:  # Each pattern needs the activations of the one before.
            self.rows_at_once = 1

    @ignoring_overflow
    def learn(self, state: LearningState, plan: Plan, order: Indices) -> Floats:
        """Present these patterns in turn, and return each one's loss."""
        losses, done, size = np.empty(len(order)), 0, len(self.patterns)
        while done < len(order):
            until_update = min(max(1, plan.chunk - state.pending), size - state.position)
            room = min(until_update, self.rows_at_once - state.pending % self.rows_at_once)
            rows = order[done : done + room]
            work, own = self._add_to_block(state, plan, rows, room - len(rows))
            losses[done : done + len(rows)] = own
            self.note_losses(state, own)
            done += len(rows)
            state.activations = work.signals.activation[-1]
            state.pending += len(rows)
            state.position = (state.position + len(rows)) % size
            if len(rows) == until_update:
                self.update(state, plan, work)
        return losses

    def _add_to_block(
        self, state: LearningState, plan: Plan, rows: Indices, missing: int
    ) -> tuple[Pass, Floats]:
        """The pass over the block so far, and the losses of these rows."""
        known, before = rows, state.gradient
        if state.block:
            known, before = np.append(state.block.rows, rows), state.block.gradient_before
        work = whole = self.work_through(state, plan, known)
        if missing:
            whole = self.work_through(state, plan, np.resize(known, len(known) + missing))
        state.gradient = before + work.gradient
        state.block = OpenBlock(known, before) if missing else None
        return work, whole.losses[len(known) - len(rows) : len(known)]

    def has_lost_its_block(self, state: LearningState) -> bool:
        """A saved run keeps only the sum of its pending patterns."""
        is_within_a_block = state.pending % self.rows_at_once and state.pending <= state.position
        return bool(is_within_a_block and not state.block)

    def restore_block(self, state: LearningState, plan: Plan, pending: Indices) -> None:
        again = LearningState.starting_at(state.vector, state.activations)
        again.position = state.position - len(pending)
        self.learn(again, plan, pending)
        # The sum that was saved has the last word, as the settings may have changed within it.
        agrees = again.block and np.array_equal(again.gradient, state.gradient)
        state.block = again.block if agrees else OpenBlock(pending[:0], state.gradient.copy())

    def compiled(self) -> Loop:
        from simulator.kernel.jit.driver import CompiledLoop  # Numba is slow to import.

        return CompiledLoop(self.layout, self.patterns)

    def signals(self, state: LearningState, plan: Plan, rows: Indices) -> Signals:
        return forward(self.layout, state.vector, self.patterns.inputs[rows], state.activations)

    @ignoring_overflow
    def work_through(self, state: LearningState, plan: Plan, rows: Indices) -> Pass:
        layout, targets = self.layout, self.patterns.targets[rows]
        signals = self.signals(state, plan, rows)
        if plan.rule.own_deltas:
            deltas = plan.rule.own_deltas(layout, state.vector, signals, targets)
            errors = deltas.error[:, layout.outputs]
            gradient = gradient_of(layout, signals, deltas.delta)
            return Pass(signals, (errors**2).sum(axis=1), errors, deltas, gradient)
        targets = tolerant_targets(targets, signals.output[:, layout.outputs], plan.dmax)
        model, loss = layout.model(plan.flat_spot), self.loss(plan)
        work = backpropagate(model, state.vector, signals, targets, loss)
        if loss is SQUARED_ERROR:
            work.losses[:] *= 2  # The SSE has no ½.
        work.gradient[~layout.trainable] = 0.0
        return work

    def loss(self, plan: Plan) -> Loss:
        return plan.loss

    def note_losses(self, state: LearningState, losses: Floats) -> None:
        """For a rule whose update depends on them."""

    def moving(self, plan: Plan, work: Pass) -> Flags:
        """SNNS passes over an output with no error: it gets no momentum and no decay either."""
        layout = self.layout
        satisfied = np.zeros(layout.unit_count, dtype=bool)
        if plan.per_pattern and plan.rule.follows_gradient:
            errors = (
                work.errors
                if plan.loss.includes_activation
                else work.deltas.error[:, layout.outputs]
            )
            satisfied[layout.outputs] = errors[0] == 0
        if plan.rule.name not in self._movable:
            self._movable[plan.rule.name] = plan.rule.movable(layout)
        return self._movable[plan.rule.name] & ~satisfied[layout.owners]

    def update(self, state: LearningState, plan: Plan, work: Pass) -> None:
        if plan.rule.step is None:
            return
        state.updates += 1
        gradient = state.gradient / state.pending if plan.rule.averages else state.gradient
        (first, second), is_bias = state.memory, self.layout.is_bias
        weights = WeightState(state.vector, gradient, (first, second), is_bias, state.updates)
        change, memory = plan.rule.step(weights, *plan.step_arguments)
        moving = self.moving(plan, work)
        state.vector = np.where(moving, state.vector + change, state.vector)
        state.memory = np.where(moving, memory, state.memory)
        state.gradient, state.pending = np.zeros_like(state.gradient), 0


@cache
def _has_numba() -> bool:
    return importlib.util.find_spec("numba") is not None


def can_compile(layout: Layout) -> bool:
    wanted = os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0")
    return layout.update.has_compiled_loop(layout) and wanted and _has_numba()
