"""The cue that a memory is asked with: a copy of the presented pattern, to be spoilt freely."""

import math
from dataclasses import replace

import numpy as np

from simulator.analysis.families.recall import Cue, Recollection, energy_of, recollect
from simulator.i18n import tr, tr_later
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.patterns import levels
from simulator.workspace.parts.editing import Editing
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.view import View
from simulator.workspace.state import State

WAYS = {
    "Hopfield_Asynchronous": tr_later("One unit at a time"),
    "Hopfield_Synchronous": tr_later("All units at once"),
}
_NOISE_SHARE = 0.1


def choose_way(editing: Editing, name: str) -> None:
    editing.edit_network(tr("How units update"), lambda net: replace(net, update_function=name))


def stored_count(state: State, runs: Runs | None) -> float:
    """So many patterns, from the first, have been stored. Infinite if they may all have been."""
    if not state.network.weights.any():
        return 0
    trainer = runs.current.trainer if runs and runs.current else None
    is_in_order = not (state.training.shuffle or state.start.weights.any())
    return trainer.presented if trainer and trainer.presented and is_in_order else math.inf


class RecallInput:
    """The cue itself is the view's, so that the stage, the workbench and a lesson share it."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._found: tuple[object, Recollection | None] = None, None
        self._rests: tuple[object, dict[int, Floats]] = None, {}

    @property
    def cue(self) -> Cue | None:
        """It starts afresh when another pattern is presented. None unless the net is a memory."""
        answers, row, cue = self.view.answers, self.view.pattern, self.view.cue
        layout, patterns = answers.layout, answers.patterns
        if not (answers.available and layout and layout.update.view == "recall" and patterns):
            return None
        return cue if cue and (cue.patterns, cue.row) == (patterns, row) else Cue(patterns, row)

    @property
    def found(self) -> Recollection | None:
        answers, cue = self.view.answers, self.cue
        if not (cue and answers.layout):
            return None
        if self._found[0] != (wanted := (answers, cue.row, cue.flipped)):
            self._found = wanted, recollect(answers.layout, answers.vector, cue.values)
        return self._found[1]

    @property
    def last(self) -> int:
        return len(found.states) - 1 if (found := self.found) else 0

    @property
    def at(self) -> int:
        """The state on show."""
        cue = self.cue
        return self.last if not cue or cue.reached is None else min(cue.reached, self.last)

    @property
    def changes_left(self) -> int | None:
        return self.last - self.at if self.found else None

    @property
    def energy(self) -> float | None:
        return float(found.energies[self.at]) if (found := self.found) else None

    @property
    def stored_energy(self) -> float | None:
        """That of the unspoilt pattern, where a pattern is a state of the whole net."""
        answers, cue = self.view.answers, self.cue
        if not (cue and answers.layout) or answers.layout.unit_count != len(cue.values):
            return None
        return energy_of(answers.layout, answers.vector, cue.patterns.inputs[cue.row])

    def rest_of(self, row: int) -> Floats:
        """Where the net comes to rest from that pattern, unspoilt."""
        answers = self.view.answers
        assert answers.layout and answers.patterns
        if self._rests[0] is not answers:
            self._rests = answers, {}
        if row not in (rests := self._rests[1]):
            found = recollect(answers.layout, answers.vector, answers.patterns.inputs[row])
            rests[row] = found.states[-1]
        return rests[row]

    def mistakes(self, state: Floats, row: int) -> Flags:
        """The units that are on where that pattern is off, or the reverse."""
        patterns = self.view.answers.patterns
        assert patterns
        if len(state) != patterns.input_count:
            return np.zeros(len(state), dtype=bool)
        middle = sum(levels(patterns.inputs)) / 2
        return np.asarray((state > middle) != (patterns.inputs[row] > middle))

    def other_pattern(self, state: Floats, row: int) -> int | None:
        """The pattern that this state is, if it is one but not that one."""
        patterns = self.view.answers.patterns
        if not (patterns and self.mistakes(state, row).any()):
            return None
        middle = sum(levels(patterns.inputs)) / 2
        same = np.flatnonzero(((patterns.inputs > middle) == (state > middle)).all(axis=1))
        return int(same[0]) if len(same) else None

    @property
    def wrong(self) -> int | None:
        found = self.found
        return int(self.mistakes(found.states[self.at], self.view.pattern).sum()) if found else None

    @property
    def noise(self) -> float:
        return len(cue.flipped) / cue.patterns.input_count if (cue := self.cue) else 0.0

    def flip(self, inputs: Indices) -> None:
        """A changed cue waits to be recalled."""
        if cue := self.cue:
            flipped = cue.flipped ^ frozenset(inputs.tolist())
            self.view.show_cue(cue._replace(flipped=flipped, reached=0))

    def spoil(self, share: float) -> None:
        """Flip just this share of the pattern. A larger share includes a smaller one."""
        if cue := self.cue:
            order = np.random.default_rng(cue.row).permutation(cue.patterns.input_count)
            flipped = frozenset(order[: round(share * len(order))].tolist())
            self.view.show_cue(cue._replace(flipped=flipped, reached=0))

    def add_noise(self) -> None:
        if cue := self.cue:
            size, random = cue.patterns.input_count, np.random.default_rng(len(cue.flipped))
            intact = np.setdiff1d(np.arange(size), list(cue.flipped))
            self.flip(random.permutation(intact)[: max(1, round(_NOISE_SHARE * size))])

    def go_to(self, at: float) -> None:
        if cue := self.cue:
            self.view.show_cue(cue._replace(reached=min(max(round(at), 0), self.last)))

    def advance(self) -> None:
        self.go_to(self.at + 1)
