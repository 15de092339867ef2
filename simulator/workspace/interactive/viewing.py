"""What the user is looking at. None of it is work, so undo and saving leave it alone."""

import copy
from collections.abc import Callable
from enum import IntEnum, auto
from operator import itemgetter
from typing import NamedTuple, Self

import numpy as np

from simulator.analysis.explain.phases import Walk
from simulator.analysis.views.damage import Damage
from simulator.analysis.views.weight_tables import Weight
from simulator.kernel.layers import Signals
from simulator.kernel.training.rule import Rule
from simulator.kernel.training.rules import RULES
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.workspace.interactive.answers import Answers
from simulator.workspace.runs.run import Run
from simulator.workspace.state import OpenSet, SetRole, Source, State, no_network


class Selection(NamedTuple):
    units: tuple[int, ...] = ()
    links: tuple[int, ...] = ()
    marked: tuple[int, ...] = ()  # Units set aside as the sources of links to come.


class Turn(IntEnum):
    """The order in which listeners hear of a change."""

    FIRST = auto()  # Tables, which others may make ask for their rows.
    USUAL = auto()
    LAST = auto()  # What moves panels, which must be up to date by then.


class Viewing:
    def __init__(self) -> None:
        nothing = no_network()
        self.state = State(nothing, nothing, Source("", saved=nothing))
        self.run: Run | None = None  # None while something stops the network from learning.
        self.running = False
        self.answers = Answers(nothing, None)
        self._listeners: list[tuple[Turn, Callable[[], None]]] = []
        self._look_afresh()
        self._damaged = nothing, self.damage, nothing  # A network, its damage, and the result.

    def _look_afresh(self) -> None:
        self.shown = self._training_index()  # Which pattern set the views show.
        self.pattern = 0  # Which of its patterns is presented.
        self._row: tuple[int, int] | None = None  # A pattern, and the row chosen along with it.
        self.by_hand = False  # The inputs' own activations are presented, and not a pattern.
        self.walk: Walk | None = None  # Set while stepping through the phases of a pattern.
        self.damage = Damage()  # It affects what the views show, and never the network itself.
        self.selection = Selection()
        self.axes: tuple[Weight, ...] = ()  # Of the error surface; none means the path's own.
        self.plane_inputs: tuple[int, int] | None = None  # The inputs that span the input plane.
        self.notice = ""  # The latest thing that the user should be told.

    def onlooker(self) -> Self:
        """The same work with nothing selected or damaged, for views that come and go."""
        twin = copy.copy(self)
        twin.forget_listeners()
        twin._look_afresh()
        twin.announce()
        return twin

    def subscribe(self, listener: Callable[[], None], turn: Turn = Turn.USUAL) -> None:
        """The listener is called after every change, and works out for itself what differs."""
        self._listeners = sorted([*self._listeners, (turn, listener)], key=itemgetter(0))

    def unsubscribe(self, listener: Callable[[], None]) -> None:
        self._listeners = [each for each in self._listeners if each[1] != listener]

    def forget_listeners(self) -> None:
        self._listeners = []

    def announce(self) -> None:
        self.shown = min(self.shown, max(0, len(self.state.sets) - 1))
        patterns = self.state.presented(self.shown_set)
        self.pattern = min(self.pattern, max(0, len(patterns or ()) - 1))
        if self.plane_inputs and (
            patterns is None or max(self.plane_inputs) >= patterns.input_count
        ):
            self.plane_inputs = None
        before = self.answers.network
        if self.network.links is not before.links or len(self.network.units) != len(before.units):
            self.selection = Selection()  # Its numbers may now mean other units and links.
        self.answers = self.answers.updated(self._as_shown(), patterns)
        for _, listener in self._listeners:
            listener()

    def _as_shown(self) -> Network:
        if self._damaged[:2] != (self.network, self.damage):
            self._damaged = self.network, self.damage, self.damage.applied_to(self.network)
        if self.rule and self.rule.sets_recall:
            shown = self.rule.with_recall(self._damaged[2], self.state.training.settings)
            self._damaged = self.network, self.damage, shown
        return self._damaged[2]

    def tell(self, notice: str) -> None:
        self.notice = notice
        self.announce()

    @property
    def network(self) -> Network:
        return self.state.network

    @property
    def shown_set(self) -> OpenSet | None:
        return self.state.sets[self.shown] if self.state.sets else None

    @property
    def rule(self) -> Rule | None:
        return RULES.get(self.network.learning_function)

    @property
    def epoch(self) -> int:
        return self.run.trainer.epoch if self.run else 0

    def show(self, pattern: int, set_index: int | None = None) -> None:
        self.pattern, self.by_hand, self.walk = max(0, pattern), False, None
        self.shown, self._row = self.shown if set_index is None else set_index, None
        self.announce()

    @property
    def row(self) -> int:
        """The presented pattern's place in its file, where a redistribution makes that differ."""
        shown, presented = self.shown_set, self.state.presented(self.shown_set)
        if not (shown and presented) or presented.origins is None:
            return self.pattern
        if self._row and self._row[0] == self.pattern:
            return min(self._row[1], len(shown.patterns) - 1)
        return int(presented.origins[min(self.pattern, len(presented) - 1), 0])

    def show_row(self, row: int) -> None:
        """A row whose class is left out can still be edited, though it is never presented."""
        presented = self.state.presented(self.shown_set)
        if not presented or presented.origins is None:
            self.show(row)
            return
        self.pattern = int(np.append(np.flatnonzero(presented.origins[:, 0] == row), 0)[0])
        self._row, self.by_hand, self.walk = (self.pattern, row), False, None
        self.announce()

    def signals(self) -> Signals | None:
        """Every unit's signals for what is presented, if the network can run."""
        answers = self.answers
        if self.walk:
            return Signals(*(rows[0] for rows in self.walk.trace.work.signals))
        if answers.available and not self.by_hand:
            return answers.signals(self.pattern)
        return answers.signals_for(self.network.activations[self.network.inputs][None])

    def activations(self) -> Floats:
        if self.walk:
            return self.walk.activations()
        signals = self.signals()
        activations = signals.activation if signals else self.network.activations
        if self.damage:
            activations = activations.copy()
            activations[self.damage.silent_units(self.network)] = 0
        return activations

    def targets(self) -> Floats | None:
        """What the outputs should be for what is presented, if that is known."""
        patterns = self.answers.patterns
        known = self.answers.has_targets and not self.by_hand
        return patterns.targets[self.pattern] if patterns and known else None

    def show_neighbour(self, step: int) -> None:
        self.show(self.pattern + step)

    def show_walk(self, walk: Walk | None) -> None:
        self.walk, self.running, self.by_hand = walk, False, False
        if walk:
            self.shown, self.pattern = self._training_index(), walk.trace.pattern
        self.announce()

    def show_damage(self, damage: Damage) -> None:
        """It lasts until the network is trained or changed."""
        self.damage, self.walk, self.running = damage, None, False
        self.announce()

    def select(self, selection: Selection) -> None:
        self.selection = selection
        self.announce()

    def choose_plane(self, across: int, up: int) -> None:
        self.plane_inputs = across, up
        self.announce()

    def choose_axes(self, *weights: Weight) -> None:
        """Slice the error surface along the last two different weights."""
        self.axes = tuple(dict.fromkeys(reversed(weights)))[:2][::-1]
        self.announce()

    def _training_index(self) -> int:
        roles = [each.role for each in self.state.sets]
        return roles.index(SetRole.TRAINING) if SetRole.TRAINING in roles else 0
