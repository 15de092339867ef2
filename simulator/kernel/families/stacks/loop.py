"""The learning loop for stacks. It is the definition; a compiled twin belongs in `compiled`."""

import numpy as np

from simulator.kernel import backprop
from simulator.kernel.backprop import Pass
from simulator.kernel.families.stacks.passes import Batch, Stacked, rows_at_once
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import tolerant_targets
from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.numpy_loop import NumpyLoop
from simulator.kernel.training.options.loss_choice import reported
from simulator.kernel.training.rule import Loop, Plan
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.patterns import PatternSet
from simulator.model.stacks.layers import BatchNormalisation
from simulator.model.stacks.stack import Stack

# A mini-batch that is normalised goes through whole, unless it is larger than either of these.
_MOST_NORMALISED_ROWS, _MOST_NORMALISED_VALUES = 1024, 40_000_000


def block_size(stack: Stack) -> int:
    if not stack.has(BatchNormalisation):
        return rows_at_once(stack)
    return min(_MOST_NORMALISED_ROWS, _MOST_NORMALISED_VALUES // stack.values_held)


class StackLoop(NumpyLoop):
    """Patterns wait until their block is complete, and then go through together.

    With batch normalisation no pattern has a loss before all its fellows are known. So a pause
    within a block computes nothing, and the last pattern of a block reports the loss of them all.
    The waiting patterns are the state's `notes`, which are copied and saved with it.
    """

    def __init__(self, layout: Layout, patterns: PatternSet) -> None:
        super().__init__(layout, patterns)
        self.stack: Stack = layout.structure
        self.rows_at_once = block_size(self.stack)

    @ignoring_overflow
    def learn(self, state: LearningState, plan: Plan, order: Indices) -> Floats:
        losses, done, size = np.zeros(len(order)), 0, len(self.patterns)
        state.notes = state.notes[: state.pending]  # A change of settings may drop a mini-batch.
        while done < len(order):
            until_update = min(max(1, plan.chunk - state.pending), size - state.position)
            room = min(until_update, max(1, self.rows_at_once - len(state.notes)))
            rows = order[done : done + room]
            done += len(rows)
            state.notes = np.append(state.notes, rows)
            state.pending += len(rows)
            state.position = (state.position + len(rows)) % size
            if len(rows) < room:
                break
            block, state.notes = state.notes.astype(np.intp).clip(0, size - 1), np.zeros(0)
            work = self.work_through(state, plan, block)
            losses[done - 1], state.gradient = work.losses.sum(), state.gradient + work.gradient
            if len(rows) == until_update:
                self.update(state, plan, work)
        return losses

    @ignoring_overflow
    def work_through(self, state: LearningState, plan: Plan, rows: Indices) -> Pass:
        """It moves the running averages. A plan without a step only measures, as in answering."""
        place = state.updates * plan.chunk + state.pending - len(rows)
        batch = Batch(plan.seed, place, len(rows), plan.dropout) if plan.rule.step else None
        layer, loss = Stacked(self.stack, batch, plan.flat_spot), self.loss(plan)
        model = self.layout.model()._replace(layers=[layer])
        signals = backprop.forward_pass(model, state.vector, self.patterns.inputs[rows])
        outputs = signals.output[:, model.outputs]
        targets = tolerant_targets(self.patterns.targets[rows], outputs, plan.dmax)
        work = backprop.backpropagate(model, state.vector, signals, targets, loss)
        work.losses[:] = reported(loss, work.losses)
        state.vector = layer.with_new_averages(state.vector)
        return work

    def moving(self, plan: Plan, work: Pass) -> Flags:
        return self.layout.trainable

    def has_lost_its_block(self, state: LearningState) -> bool:
        return False

    def compiled(self) -> Loop:
        """It is asked for once `StackOrder.has_compiled_loop` says that there is one."""
        return self
