"""The learning loop in NumPy. It is the definition; `jit` does the same, faster."""

import numpy as np

from simulator.kernel import backprop
from simulator.kernel.backprop import Model, Pass, backpropagate
from simulator.kernel.dropout import Dropout, dropout_mask
from simulator.kernel.graph.compiling.compilable import has_compiler
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import (
    forward,
    gradient_of,
    tolerant_targets,
)
from simulator.kernel.graph.updates import TOPOLOGICAL_ORDER
from simulator.kernel.layers import Layer, Signals
from simulator.kernel.losses import Loss
from simulator.kernel.training.loops.learning_state import LearningState, OpenBlock
from simulator.kernel.training.options.loss_choice import reported
from simulator.kernel.training.options.penalties import penalty_gradient
from simulator.kernel.training.rule import Loop, Plan
from simulator.kernel.training.weight_state import WeightState
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.patterns import PatternSet
from simulator.properties import cached_property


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
            work, own = self.add_to_block(state, plan, rows, room - len(rows))
            losses[done : done + len(rows)] = own
            self.note_losses(state, own)
            done += len(rows)
            state.activations = work.signals.activation[-1]
            state.pending += len(rows)
            state.position = (state.position + len(rows)) % size
            if len(rows) == until_update:
                self.update(state, plan, work)
        return losses

    def add_to_block(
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
        from simulator.kernel.jit.driver import CompiledLoop  # LLVM is slow to import.

        return CompiledLoop(self.layout, self.patterns)

    def dropout_mask(self, state: LearningState, plan: Plan, count: int, units: Indices) -> Floats:
        """For the block that is being worked through, which has so many patterns."""
        position = state.position - (len(state.block.rows) if state.block else 0)
        place = plan.epoch * len(self.patterns) + position
        return dropout_mask(plan.seed, place, count, units, plan.dropout)

    def model(self, state: LearningState, plan: Plan, rows: Indices) -> Model:
        """The layers as they are while learning: under dropout, one follows each hidden layer."""
        model, layers = self.layout.model(plan.flat_spot), list[Layer]()
        if not plan.dropout:
            return model
        for layer, own in zip(model.layers, self.layout.layers, strict=True):
            layers.append(layer)
            if own.units[0] in self.layout.hidden:
                mask = self.dropout_mask(state, plan, len(rows), own.units)
                layers.append(Dropout(own.units, mask))
        return model._replace(layers=layers)

    def signals(self, state: LearningState, plan: Plan, rows: Indices) -> Signals:
        layout, inputs = self.layout, self.patterns.inputs[rows]
        if not plan.dropout:
            return forward(layout, state.vector, inputs, state.activations)
        return self.signals_after(state.activations, state, plan, rows)

    def signals_after(
        self, previous: Floats, state: LearningState, plan: Plan, rows: Indices
    ) -> Signals:
        """One pass through the layers as they are while learning."""
        inputs = self.patterns.inputs[rows]
        signals = TOPOLOGICAL_ORDER.present(self.layout, state.vector, inputs, previous)
        backprop.forward(self.model(state, plan, rows).layers, state.vector, signals)
        return signals

    @ignoring_overflow
    def work_through(self, state: LearningState, plan: Plan, rows: Indices) -> Pass:
        """The gradient of a block of patterns. A network of another make overrides this."""
        layout, targets = self.layout, self.patterns.targets[rows]
        signals = self.signals(state, plan, rows)
        if plan.rule.own_deltas:
            deltas = plan.rule.own_deltas(layout, state.vector, signals, targets)
            errors = deltas.error[:, layout.outputs]
            gradient = gradient_of(layout, signals, deltas.delta)
            return Pass(signals, (errors**2).sum(axis=1), errors, deltas, gradient)
        targets = tolerant_targets(targets, signals.output[:, layout.outputs], plan.dmax)
        model = self.model(state, plan, rows)
        work = backpropagate(model, state.vector, signals, targets, self.loss(plan))
        work.losses[:] = reported(plan.loss, work.losses)
        work.gradient[~layout.trainable] = 0.0
        return work

    def loss(self, plan: Plan) -> Loss:
        """A loss that includes the activation function must include its steepness too."""
        loss = plan.loss
        if not loss.includes_activation or (self._steepness == 1).all():
            return loss
        return loss._replace(gradient=lambda t, o: self._steepness * loss.gradient(t, o))

    @cached_property
    def _steepness(self) -> Floats:
        """Of the output units."""
        steepness = np.ones(self.layout.unit_count)
        for layer in self.layout.layers:
            steepness[layer.units] = layer.steepness
        return steepness[self.layout.outputs]

    def note_losses(self, state: LearningState, losses: Floats) -> None:
        """For a rule whose update depends on them."""

    def moving(self, plan: Plan, work: Pass) -> Flags:
        layout = self.layout
        if plan.rule.name not in self._movable:
            self._movable[plan.rule.name] = plan.rule.movable(layout)
        if not plan.passes_over_right_outputs(layout):
            return self._movable[plan.rule.name]
        satisfied = np.zeros(layout.unit_count, dtype=bool)
        satisfied[layout.outputs] = work.deltas.error[0, layout.outputs] == 0
        return self._movable[plan.rule.name] & ~satisfied[layout.owners]

    def gradient_for_step(self, state: LearningState, plan: Plan) -> Floats:
        gradient = state.gradient
        if plan.penalties:
            pull = state.pending * penalty_gradient(state.vector, *plan.penalties)
            gradient = gradient + np.where(self.layout.is_bias, 0.0, pull)
        return gradient / state.pending if plan.averages else gradient

    def update(self, state: LearningState, plan: Plan, work: Pass) -> None:
        if plan.rule.step is None:
            return
        state.updates += 1
        gradient = self.gradient_for_step(state, plan)
        (first, second), is_bias = state.memory, self.layout.is_bias
        weights = WeightState(state.vector, gradient, (first, second), is_bias, state.updates)
        change, memory = plan.rule.step(weights, *plan.step_arguments)
        moving = self.moving(plan, work)
        state.vector = np.where(moving, state.vector + change, state.vector)
        state.memory = np.where(moving, memory, state.memory)
        state.gradient, state.pending = np.zeros_like(state.gradient), 0


def can_compile(layout: Layout) -> bool:
    return layout.update.has_compiled_loop(layout) and has_compiler()
