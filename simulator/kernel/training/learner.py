"""The loop for rules that do not backpropagate through the ordinary layers."""

import numpy as np

from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.graph.propagation import HeldErrors
from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.rule import Loop, Plan
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import PatternSet


class Learner:
    """A rule overrides `present` to learn from each pattern, or `end_epoch` to learn from all.

    Whatever changes belongs in the state, so that a run can be copied and rewound.
    """

    def __init__(self, layout: Layout, patterns: PatternSet) -> None:
        self.layout, self.patterns = layout, patterns
        self.held_errors = HeldErrors(patterns)

    @ignoring_overflow
    def learn(self, state: LearningState, plan: Plan, order: Indices) -> Floats:
        errors, done, size = np.empty(len(order)), 0, len(self.patterns)
        while done < len(order):
            rows = order[done : done + size - state.position]
            errors[done : done + len(rows)] = self.present(state, plan.settings, rows)
            done, state.position = done + len(rows), (state.position + len(rows)) % size
            if state.position == 0:
                self.end_epoch(state, plan.settings)
        return errors

    def compiled(self) -> Loop:
        """The same loop for Numba, if the rule has one."""
        return self

    def present(self, state: LearningState, settings: Settings, rows: Indices) -> Floats:
        """Each pattern's error, measured before learning from it."""
        return self.held_errors.of(self.layout, state.vector)[rows]

    def end_epoch(self, state: LearningState, settings: Settings) -> None:
        pass
