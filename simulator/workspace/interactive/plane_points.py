"""Which patterns the input plane shows, of which sets, and what their targets make of them."""

from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.classes import class_names, class_threshold, classes_of
from simulator.analysis.views.surface import Span
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet, levels
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.view import View
from simulator.workspace.state import SetRole, State

_MOST_POINTS, _MOST_HELD_OUT = 3000, 400
_HELD_OUT = SetRole.VALIDATION, SetRole.TEST


def is_stepping(runs: Runs, view: View) -> bool:
    """Whether training rests within an epoch, as it does after Step pattern."""
    trainer = runs.current.trainer if runs.current and not runs.running else None
    is_shown = trainer is not None and trainer.patterns is view.answers.patterns
    return bool(trainer and is_shown and trainer.presented % len(trainer.patterns))


class PlaneSet(NamedTuple):
    number: int  # Among the open sets.
    role: SetRole
    patterns: PatternSet


def plane_sets(state: State, shown: int) -> tuple[PlaneSet, ...]:
    """The training set, and then those held out. Any other set on show stands alone."""

    def taken(number: int) -> PlaneSet | None:
        patterns = state.presented(state.sets[number])
        if patterns is None or patterns.input_count < 2 or patterns.variable_inputs:
            return None
        return PlaneSet(number, state.sets[number].role, patterns)

    own = taken(shown) if state.sets else None
    if not own:
        return ()
    partners = {SetRole.TRAINING: _HELD_OUT} | dict.fromkeys(_HELD_OUT, (SetRole.TRAINING,))
    others = [
        other
        for number, each in enumerate(state.sets)
        if each.role in partners.get(own.role, ())
        and (other := taken(number))
        and other.patterns.input_count == own.patterns.input_count
        and other.patterns.output_count == own.patterns.output_count
    ]
    return tuple(sorted((own, *others), key=lambda each: each.role is not SetRole.TRAINING))


class PlanePoints:
    """A row for each point that is drawn. Those of the first set are solid, and the rest hollow."""

    def __init__(self, sets: tuple[PlaneSet, ...], network: Network) -> None:
        self.sets, self.patterns = sets, sets[0].patterns
        rows = [
            np.arange(0, size, 1 + size // (_MOST_HELD_OUT if at else _MOST_POINTS))
            for at, size in enumerate(len(each.patterns) for each in sets)
        ]
        chosen = [(each.patterns, own) for each, own in zip(sets, rows, strict=True)]
        self.rows = np.concatenate(rows)
        self.set_numbers = np.repeat([each.number for each in sets], [len(own) for own in rows])
        self.hollow = self.set_numbers != sets[0].number
        self.inputs = np.vstack([patterns.inputs[own] for patterns, own in chosen])
        targets = np.vstack([patterns.targets[own] for patterns, own in chosen])
        self.are_all = len(self.rows) == sum(len(each.patterns) for each in sets)
        self.threshold = class_threshold(self.patterns)
        self.levels = self.patterns.target_levels
        self.classes: Indices | None = None
        self.class_names: list[str] = []
        self.amounts: Floats | None = None  # The first target, where that is graded.
        if self.threshold is not None:
            self.classes = classes_of(targets, self.threshold)
            self.class_names = class_names(self.patterns, network)
        elif targets.shape[1]:
            self.amounts = targets[:, 0]

    @property
    def amount_span(self) -> Span:
        return levels(np.zeros(0) if self.amounts is None else self.amounts)
