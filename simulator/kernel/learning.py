"""The learning loop in NumPy. It is the definition; `compiled` does the same, faster."""

import importlib.util
import os
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, Protocol, Self

import numpy as np

from simulator.kernel.activation import weighted_sum
from simulator.kernel.layout import Layout
from simulator.kernel.parameters import Settings
from simulator.kernel.propagation import (
    Blame,
    Signals,
    backward,
    descent,
    forward,
    output_errors,
    quietly,
)
from simulator.kernel.rule import Link, Rule, Schedule
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.patterns import PatternSet

_NOTHING = np.zeros(0)


class Plan(NamedTuple):
    """A rule with its settings filled in. Without a step, the descent is only added up."""

    rule: Rule
    step_arguments: tuple[float, ...]
    chunk: int  # Patterns per update. The end of an epoch ends a chunk too.
    per_pattern: bool
    dmax: float
    flat_spot: float
    settings: Settings
    seed: int

    @classmethod
    def of(cls, rule: Rule, settings: Settings, pattern_count: int, seed: int) -> Self:
        usual_chunk = 1 if rule.schedule is Schedule.PATTERN else pattern_count
        return cls(
            rule,
            tuple(settings[name] for name in rule.step_parameters),
            int(settings.get("chunk", usual_chunk)),
            rule.schedule is Schedule.PATTERN,
            settings.get("dmax", 0.0),
            settings.get("flat_spot", rule.flat_spot),
            settings,
            seed,
        )


@dataclass
class LearningState:
    """Everything that changes from one pattern to the next."""

    vector: Floats
    activations: Floats
    descent: Floats  # Added up over the pending patterns.
    memory: Floats  # Two rows, for the rule's own use.
    pending: int = 0  # Patterns presented since the last update.
    updates: int = 0
    position: int = 0  # Patterns presented in this epoch.
    notes: Floats = field(
        default_factory=_NOTHING.view
    )  # For a rule's own loop, which replaces it.

    @classmethod
    def starting_at(cls, vector: Floats, activations: Floats) -> Self:
        size = len(vector)
        return cls(vector.copy(), activations.copy(), np.zeros(size), np.zeros((2, size)))

    def copy(self) -> "LearningState":
        arrays = (self.vector, self.activations, self.descent, self.memory)
        vector, activations, summed, memory = (array.copy() for array in arrays)
        counts = self.pending, self.updates, self.position
        return LearningState(vector, activations, summed, memory, *counts, self.notes)


class Loop(Protocol):
    def learn(self, state: LearningState, plan: Plan, order: Indices) -> Floats:
        """Present these patterns in turn, and return each one's squared error."""


class Pass(NamedTuple):
    """What some patterns ask of the weights."""

    signals: Signals
    errors: Floats
    blame: Blame
    descent: Floats


class NumpyLoop:
    rows_at_once = 256  # Bounds the memory that a large batch takes.

    def __init__(self, layout: Layout, patterns: PatternSet) -> None:
        self.layout, self.patterns = layout, patterns
        self._movable: dict[str, Flags] = {}  # By rule. Finding it takes longer than a pattern.

    @quietly
    def learn(self, state: LearningState, plan: Plan, order: Indices) -> Floats:
        """Present these patterns in turn, and return each one's squared error."""
        patterns = self.patterns
        squared_errors = np.empty(len(order))
        done = 0
        while done < len(order):
            # Until the next update the weights stay the same, so those patterns can go together.
            until_update = min(max(1, plan.chunk - state.pending), len(patterns) - state.position)
            rows = order[done : done + min(until_update, self.rows_at_once)]

            work = self.work_through(state, plan, rows)
            state.descent += work.descent

            squared_errors[done : done + len(rows)] = (work.errors**2).sum(axis=1)
            done += len(rows)
            state.activations = work.signals.activation[-1]
            state.pending += len(rows)
            state.position = (state.position + len(rows)) % len(patterns)
            if len(rows) == until_update:
                self._update(state, plan, self.moving(plan, work))
        return squared_errors

    def compiled(self) -> Loop:
        from simulator.kernel.compiled.driver import CompiledLoop  # Numba is slow to import.

        return CompiledLoop(self.layout, self.patterns)

    def signals(self, state: LearningState, plan: Plan, rows: Indices) -> Signals:
        return forward(self.layout, state.vector, self.patterns.inputs[rows], state.activations)

    @quietly
    def work_through(self, state: LearningState, plan: Plan, rows: Indices) -> Pass:
        layout, targets = self.layout, self.patterns.targets[rows]
        signals = self.signals(state, plan, rows)
        if plan.rule.blame:
            blame = plan.rule.blame(layout, state.vector, signals, targets)
            errors = blame.error[:, layout.outputs]
        else:
            errors = output_errors(layout, signals, targets, plan.dmax)
            blame = backward(layout, state.vector, signals, errors, plan.flat_spot)
        return Pass(signals, errors, blame, descent(layout, signals, blame.delta))

    def moving(self, plan: Plan, work: Pass) -> Flags:
        """SNNS passes over an output with no error: it gets no momentum and no decay either."""
        layout = self.layout
        satisfied = np.zeros(layout.unit_count, dtype=bool)
        if plan.per_pattern and plan.rule.follows_gradient:
            satisfied[layout.outputs] = work.blame.error[0, layout.outputs] == 0
        if plan.rule.name not in self._movable:
            self._movable[plan.rule.name] = plan.rule.movable(layout)
        return self._movable[plan.rule.name] & ~satisfied[layout.owners]

    def _update(self, state: LearningState, plan: Plan, moving: Flags) -> None:
        if plan.rule.step is None:
            return
        state.updates += 1
        direction = state.descent / state.pending if plan.rule.averages else state.descent
        first, second = state.memory
        link = Link(state.vector, direction, (first, second), self.layout.is_bias, state.updates)
        change, memory = plan.rule.step(link, *plan.step_arguments)
        state.vector = np.where(moving, state.vector + change, state.vector)
        state.memory = np.where(moving, memory, state.memory)
        state.descent, state.pending = np.zeros_like(state.descent), 0


@cache
def _has_numba() -> bool:
    return importlib.util.find_spec("numba") is not None


def can_compile(layout: Layout) -> bool:
    """The compiled loops know weighted sums, and maps."""
    sums = all(layer.activation.combine is weighted_sum for layer in layout.all_layers)
    wanted = os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0")
    return (sums or layout.update.is_map) and not layout.update.shares and wanted and _has_numba()
