"""The one object that the window shows and sends its commands to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator.analysis.damage import Damage
from simulator.analysis.phases import Walk
from simulator.analysis.weight_tables import Weight
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.initialise import initialise, is_blank
from simulator.kernel.parameters import Settings
from simulator.kernel.propagation import Signals
from simulator.kernel.rules import RULES, rule_named
from simulator.kernel.rules.rule import Rule
from simulator.kernel.trainer import Trainer
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.answers import Answers, same_wiring
from simulator.workspace.earlier import MOST_EARLIER_RUNS, EarlierRun
from simulator.workspace.run import Run
from simulator.workspace.state import OpenSet, SetRole, Source, State, no_network
from simulator.workspace.undo import UndoStack


class Selection(NamedTuple):
    units: tuple[int, ...] = ()
    links: tuple[int, ...] = ()
    marked: tuple[int, ...] = ()  # Units set aside as the sources of links to come.


class _Snapshot(NamedTuple):
    state: State
    run: Run | None
    earlier: tuple[EarlierRun, ...]
    shown: int

    def memory(self) -> Iterator[tuple[object, int]]:
        """The large things that it holds on to, with their sizes in bytes."""
        network = self.state.network
        arrays = [network.weights, network.links.sources, network.links.targets]
        for each in self.state.sets:
            arrays += [each.patterns.inputs, each.patterns.targets]
        yield from ((array, array.nbytes) for array in arrays)
        if self.run:
            yield self.run.trainer.layout, self.run.bytes_held
        yield from ((each.path, each.path.nbytes) for each in self.earlier)


class Session:
    def __init__(self) -> None:
        nothing = no_network()
        self.state = State(nothing, nothing, Source("", saved=nothing))
        self.run: Run | None = None  # None while something stops the network from learning.
        self.obstacle = ""  # What that is.
        self.earlier: tuple[EarlierRun, ...] = ()
        self.goal = 0  # The epoch at which training stops.
        self.running = False
        self.shown = 0  # Which pattern set the views show.
        self.pattern = 0  # Which of its patterns is presented.
        self.by_hand = False  # The inputs' own activations are presented, and not a pattern.
        self.walk: Walk | None = None  # Set while stepping through the phases of a pattern.
        self.damage = Damage()  # It affects what the views show, and never the network itself.
        self.selection = Selection()
        self.axes: tuple[Weight, ...] = ()  # Of the error surface; none means the path's own.
        self.plane_inputs: tuple[int, int] | None = None  # The inputs that span the input plane.
        self.notice = ""  # The latest thing that the user should be told.
        self.history: UndoStack[_Snapshot] = UndoStack(_Snapshot.memory)
        self.answers = Answers(nothing, None)
        self._damaged = nothing, self.damage, nothing  # A network, its damage, and the result.
        self._listeners: list[Callable[[], None]] = []
        self._settle()

    def subscribe(self, listener: Callable[[], None]) -> None:
        """The listener is called after every change, and works out for itself what differs."""
        self._listeners.append(listener)

    def restate(self) -> None:
        """Work out every message again, after the language has changed."""
        self.answers, self.notice = Answers(no_network(), None), ""
        self._settle()

    def forget_listeners(self) -> None:
        self._listeners = []

    def announce(self) -> None:
        self.shown = min(self.shown, max(0, len(self.state.sets) - 1))
        patterns = self.shown_set.patterns if self.shown_set else None
        self.pattern = min(self.pattern, max(0, len(patterns or ()) - 1))
        if self.plane_inputs and (
            patterns is None or max(self.plane_inputs) >= patterns.input_count
        ):
            self.plane_inputs = None
        before = self.answers.network
        if self.network.links is not before.links or len(self.network.units) != len(before.units):
            self.selection = Selection()  # Its numbers may now mean other units and links.
        self.answers = self.answers.updated(self._as_shown(), patterns)
        for listener in self._listeners:
            listener()

    def _as_shown(self) -> Network:
        if self._damaged[:2] != (self.network, self.damage):
            self._damaged = self.network, self.damage, self.damage.applied_to(self.network)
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
        self.shown = self.shown if set_index is None else set_index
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
        return signals.activation if signals else self.network.activations

    def targets(self) -> Floats | None:
        """What the outputs should be for what is presented, if that is known."""
        patterns = self.answers.patterns
        known = patterns and patterns.output_count and self.answers.available and not self.by_hand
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

    # Changes.

    def begin(self, state: State, notice: str = "") -> None:
        """Start on other documents, with nothing to undo."""
        self.state, self.run, self.earlier, self.notice = state, None, (), notice
        self.running, self.goal, self.pattern, self.axes = False, 0, 0, ()
        self.shown, self.by_hand = self._training_index(), False
        self.plane_inputs, self.walk, self.damage = None, None, Damage()
        self.history = UndoStack(_Snapshot.memory)
        self._settle()

    @contextmanager
    def changing(self, label: str, gesture: object = None) -> Iterator[None]:
        """One step for undo. Whatever can fail belongs before it."""
        self.history.record(label, self._snapshot, gesture)
        yield
        self._settle()

    def edit_network(
        self, label: str, edit: Callable[[Network], Network], gesture: object = None
    ) -> None:
        """The edit also applies to the starting weights, so that Reset keeps it."""
        network, start = edit(self.network), edit(self.state.start)
        with self.changing(label, gesture):
            self.state = replace(self.state, network=network, start=start, edited=True)

    def edit_patterns(self, label: str, patterns: PatternSet, gesture: object = None) -> None:
        sets = list(self.state.sets)
        sets[self.shown] = replace(sets[self.shown], patterns=patterns)
        self.change_sets(label, tuple(sets), self.shown, gesture)

    def change_sets(
        self, label: str, sets: tuple[OpenSet, ...], shown: int, gesture: object = None
    ) -> None:
        with self.changing(label, gesture):
            self.state, self.shown = replace(self.state, sets=sets), shown

    def choose_rule(self, name: str) -> None:
        rule = rule_named(name)
        with self.changing(tr("Change rule")):
            self.state = replace(
                self.state,
                network=replace(self.network, learning_function=rule.name),
                training=replace(self.state.training, settings=rule.settings()),
            )

    def set_parameters(self, named: Settings) -> None:
        rule = rule_named(self.network.learning_function)
        settings = rule.settings(named={**self.state.training.settings, **named})
        with self.changing(tr("Change parameter"), gesture=tuple(named)):
            self.state = replace(
                self.state, training=replace(self.state.training, settings=settings)
            )

    def set_epochs(self, epochs: int) -> None:
        with self.changing(tr("Change epochs"), gesture="epochs"):
            if self.goal > self.epoch:
                self.goal += epochs - self.state.training.epochs
            self.state = replace(self.state, training=replace(self.state.training, epochs=epochs))

    def set_shuffle(self, shuffle: bool) -> None:
        with self.changing(tr("Change pattern order")):
            self.state = replace(self.state, training=replace(self.state.training, shuffle=shuffle))

    def new_weights(self, seed: int | None = None) -> None:
        """Start again from random weights, drawn with this seed or else with the next one."""
        seed = self.state.training.seed + 1 if seed is None else seed
        network = initialise(self.network, seed)
        with self.changing(tr("New weights")):
            training = replace(self.state.training, seed=seed)
            self.state = replace(self.state, network=network, start=network, training=training)
            self._end_run()

    def reset(self) -> None:
        with self.changing(tr("Reset")):
            self.state = replace(
                self.state,
                network=replace(self.state.start, learning_function=self.network.learning_function),
            )
            self._end_run()

    def move_to(self, vector: Floats, label: str = "") -> None:
        assert self.run
        network = self.run.trainer.layout.with_vector(self.network, vector)
        with self.changing(label or tr("Move on the surface")):
            self.state = replace(self.state, network=network)

    def forget_earlier_runs(self) -> None:
        with self.changing(tr("Clear earlier runs")):
            self.earlier = ()

    def undo(self) -> None:
        self._restore(self.history.undo(self._snapshot()))

    def redo(self) -> None:
        self._restore(self.history.redo(self._snapshot()))

    # Training.

    def start(self) -> None:
        """Train to the goal if it is still ahead, and otherwise for as many epochs again."""
        self.ready_to_train(tr("Training"))
        if self.goal <= self.epoch:
            self.goal = self.epoch + self.state.training.epochs
        self.running = True
        self.announce()

    def pause(self) -> None:
        self.running = False
        self.announce()

    def advance(self, epochs: float = np.inf, seconds: float = np.inf) -> None:
        """Go on with started training, for at most so many epochs and so long."""
        assert self.run and self.running
        size = len(self.run.trainer.patterns)
        self._train(int(min(self.goal, self.epoch + epochs)) * size, seconds)

    def step_epoch(self) -> None:
        run = self.ready_to_train(tr("Step"))
        self._train((self.epoch + 1) * len(run.trainer.patterns))

    def step_pattern(self) -> None:
        run = self.ready_to_train(tr("Step"))
        self.shown, self.pattern = self._training_index(), run.trainer.next_pattern
        self._train(run.trainer.presented + 1)

    def rewind(self, presented: int) -> None:
        """Go to the moment after so many patterns. Changing anything there starts a branch."""
        if self.run:
            self.running = False
            with self.changing(tr("Rewind"), gesture="rewind"):
                self.run.seek(presented)
                self._follow_run(self.run)
                self.goal = max(self.goal, self.run.curve.epochs)

    def _follow_run(self, run: Run) -> Trainer:
        """Take over the weights, and the settings too, since those may differ in the past."""
        trainer = run.trainer
        network = trainer.layout.with_vector(self.network, trainer.state.vector)
        training = replace(
            self.state.training, settings=trainer.settings, shuffle=trainer.order.shuffle
        )
        patterns = self.state.training_patterns
        coding = patterns.coding if patterns and trainer.presented else network.coding
        network = replace(network, learning_function=trainer.rule.name, coding=coding)
        self.state, self.walk = replace(self.state, network=network, training=training), None
        return trainer

    def ready_to_train(self, label: str) -> Run:
        if not self.run:
            raise UserError(self.obstacle)
        self.running, self.by_hand, self.notice, self.damage = False, False, "", Damage()
        with self.changing(label):
            if self.run.trainer.rule.follows_gradient and is_blank(self.network):
                network = initialise(self.network, self.state.training.seed)
                self.state, self.run = replace(self.state, network=network, start=network), None
                self.notice = tr(
                    "All weights were zero, which cannot learn, so random ones were drawn."
                )
        assert self.run
        return self.run

    def _train(self, presentations: int, seconds: float = np.inf) -> None:
        assert self.run
        self.run.advance(presentations, seconds)
        trainer = self._follow_run(self.run)
        self.running &= trainer.epoch < self.goal and not trainer.diverged
        if trainer.diverged:
            self.notice = trainer.divergence_message()
        self.announce()

    # Keeping the run in step with the state.

    def _settle(self) -> None:
        network, training = self.network, self.state.training
        patterns, self.walk = self.state.training_patterns, None
        if network is not self._damaged[0]:
            self.damage = Damage()
        if self.run:
            trainer = self.run.trainer
            same_data = patterns is not None and (
                patterns.inputs is trainer.patterns.inputs
                and patterns.targets is trainer.patterns.targets
            )
            same_net = same_wiring(network, trainer.network)
            if same_data and same_net and self.rule and not any(self.rule.problems(network)):
                self._adjust_run(self.run, self.rule)
            else:
                self._end_run(keep_going=True)
        if not self.run:
            try:
                if not network.units:
                    raise UserError(tr("There is no network yet. Open one, or make a new one."))
                if patterns is None:
                    raise UserError(tr("There are no training patterns. Open a .pat file."))
                self.run = Run(
                    Trainer(
                        network,
                        patterns,
                        rule_named(network.learning_function),
                        training.settings,
                        training.seed,
                        training.shuffle,
                    )
                )
            except UserError as error:
                self.obstacle, self.running = str(error), False
        self.obstacle = "" if self.run else self.obstacle
        self.announce()

    def _adjust_run(self, run: Run, rule: Rule) -> None:
        trainer, training = run.trainer, self.state.training
        vector, settings = (
            trainer.layout.vector(self.network),
            rule.settings(named=training.settings),
        )
        moved = not np.array_equal(vector, trainer.state.vector)
        reordered = training.shuffle != trainer.order.shuffle
        retuned = reordered or rule is not trainer.rule or settings != trainer.settings
        if (moved or retuned) and run.rewound:
            if run.curve.epochs > trainer.epoch:
                self._file_away(run)
            run.forget_future()
        if moved:
            run.move_to(vector)
        if retuned:
            trainer.use(rule, settings)
            trainer.order = trainer.order.with_shuffle(training.shuffle)
            run.note_change()

    def _file_away(self, run: Run) -> None:
        self.earlier = (*self.earlier, EarlierRun.of(run))[-MOST_EARLIER_RUNS:]

    def _end_run(self, keep_going: bool = False) -> None:
        """The next run may have the epochs that this one had left."""
        if self.run and self.run.curve.epochs:
            self._file_away(self.run)
        left = self.goal - self.epoch if keep_going else self.state.training.epochs
        self.run, self.goal, self.notice = None, left if self.running else 0, ""

    def _training_index(self) -> int:
        roles = [each.role for each in self.state.sets]
        return roles.index(SetRole.TRAINING) if SetRole.TRAINING in roles else 0

    def _snapshot(self) -> _Snapshot:
        return _Snapshot(
            self.state, self.run.copy() if self.run else None, self.earlier, self.shown
        )

    def _restore(self, snapshot: _Snapshot) -> None:
        self.state, self.run, self.earlier, self.shown = snapshot
        self.running, self.goal, self.notice = False, 0, ""
        self._settle()
