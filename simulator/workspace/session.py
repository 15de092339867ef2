"""The one object that the window shows and sends its commands to."""

from __future__ import annotations

import copy
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from simulator.analysis.views.damage import Damage
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.graph.updates import update_of
from simulator.kernel.training.defaults import usual_config
from simulator.kernel.training.parameters import Wanted
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.start import TrainingConfig, able_to_learn
from simulator.kernel.training.stopping import Reason, Stopping, Watcher
from simulator.kernel.training.trainer import Sampling, Trainer
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.bookkeeping import Bookkeeping
from simulator.workspace.interactive.answers import same_wiring
from simulator.workspace.runs.curve import a_few, finer_than_a_screen
from simulator.workspace.runs.run import Run
from simulator.workspace.state import OpenSet, SetRole, Source, State, with_set

if TYPE_CHECKING:
    from simulator.analysis.experiments.results import ExperimentResult

_AT_ONCE_SECONDS = 0.1


def _with_the_names_of(named: Network, grown: Network) -> Network:
    """A moment of another size may be from before the inputs and outputs got their names."""
    units = list(grown.units)
    ends = ([*each.inputs, *each.outputs] for each in (named, grown))
    if len(named.inputs) == len(grown.inputs):
        for old, new in zip(*ends, strict=True):
            if units[new].name != named.units[old].name:
                units[new] = replace(units[new], name=named.units[old].name)
    return replace(grown, units=tuple(units), name=named.name)


def _following(before: State, usual: TrainingConfig) -> TrainingConfig:
    """What the user has not chosen follows the new defaults. An example's choices count as made."""
    if before.source.is_example:
        return before.training
    own, old = vars(before.training), vars(before.usual_training)
    return replace(usual, **{name: value for name, value in own.items() if value != old[name]})


class Session(Bookkeeping):
    # Changes.

    @property
    def _work(self) -> tuple[object, ...]:
        return self.state, self.earlier, self.experiment

    def keep_as_project(self, path: Path, saved: bool = True) -> None:
        """From now on the project file stands for all the documents."""
        self.project.title, self.project.path = path.name, path.resolve()
        self._in_project_file = self._work if saved and not self.under_way else ()
        self.announce()

    @property
    def project_unsaved(self) -> bool:
        """Before there is a project file, notes, experiments and imported work need one."""
        if self.under_way or self.unsaved_experiment:
            return True
        if not self.project.path:
            return bool(self.state.notes.strip()) or self.state.is_fresh_from_a_table
        return list(map(id, self._work)) != list(map(id, self._in_project_file))

    @property
    def unsaved_experiment(self) -> ExperimentResult | None:
        is_saved = any(each is self.experiment for each in self._in_project_file)
        return None if is_saved else self.experiment

    def keep_experiment(self, result: ExperimentResult | None) -> None:
        """Undo brings back the one that it replaces."""
        if self.experiment and self.experiment is not result:
            with self.changing(tr("Replace experiment")):
                self.displace_experiment(result)
        else:
            self.experiment = result
            self.announce()

    def end_experiment(self, result: ExperimentResult | None = None) -> None:
        """The finished runs of the one under way become the experiment. Pass them if at hand."""
        if ending := self.under_way:
            self.drop_under_way()
            result = result or ending.result()
            self.keep_experiment(result if result.rows else self.experiment)

    def with_runs_so_far(self) -> Self:
        """For saving: the same work, as if the experiment under way had been cancelled now."""
        twin = copy.copy(self)
        twin.forget_listeners()
        if self.under_way and self.under_way.finished:
            twin.experiment = self.under_way.result()
        return twin

    @property
    def own_experiment(self) -> ExperimentResult | None:
        """The experiment, unless it was made with another network or other patterns."""
        experiment, state = self.experiment, self.state
        sets = [patterns for each in state.sets if (patterns := state.presented(each))]
        return experiment if experiment and experiment.plan.is_about(state.start, sets) else None

    def edit_network(
        self, label: str, edit: Callable[[Network], Network], gesture: object = None
    ) -> None:
        """The edit also applies to the starting weights, so that Reset keeps it.

        Not so once the network has grown, for then the same numbers mean other units.
        """
        network, start = edit(self.network), self.state.start
        start = edit(start) if start.has_links_of(self.network) else start
        with self.changing(label, gesture):
            self.state = replace(self.state, network=network, start=start, edited=True)

    def replace_network(self, network: Network, source: Source) -> None:
        """Of the settings, only the user's own stopping rules stay."""
        state, stopping = (
            State.afresh(network, source, self.state.sets),
            self.state.training.stopping,
        )
        if stopping != self.state.usual_training.stopping:
            state = replace(state, training=replace(state.training, stopping=stopping))
        with self.changing(tr("Change network")):
            self.running, self.axes = False, ()
            self._end_run()
            if update_of(network).error != update_of(self.network).error:
                self.earlier = ()  # Their curves measure something else.
            self.state = replace(state, notes=self.state.notes)

    def edit_patterns(self, label: str, patterns: PatternSet, gesture: object = None) -> None:
        sets = list(self.state.sets)
        sets[self.shown] = replace(sets[self.shown], patterns=patterns)
        self.change_sets(label, tuple(sets), self.shown, gesture)

    def change_sets(
        self, label: str, sets: tuple[OpenSet, ...], shown: int, gesture: object = None
    ) -> None:
        """Settings that are still the usual ones follow a new training set."""
        before, state = self.state, replace(self.state, sets=sets)
        old, new = (each.with_role(SetRole.TRAINING) for each in (before, state))
        if (old and old.source) is not (new and new.source):
            state = replace(state, training=_following(before, state.usual_training))
        with self.changing(label, gesture):
            self.state, self.shown = state, shown

    def choose_rule(self, name: str) -> None:
        network = replace(self.network, learning_function=rule_named(name).name)
        usual = usual_config(network, self.state.training_patterns)
        training = replace(_following(self.state, usual), settings=usual.settings)
        with self.changing(tr("Change rule")):
            self.state = replace(self.state, network=network, training=training)

    def set_parameters(self, named: Wanted) -> None:
        rule = rule_named(self.network.learning_function)
        settings = rule.settings(named={**self.state.training.settings, **named})
        with self.changing(tr("Change parameter"), gesture=tuple(named)):
            self.state = replace(
                self.state,
                network=rule.with_recall(self.network, settings),
                training=replace(self.state.training, settings=settings),
            )

    def set_epochs(self, epochs: int) -> None:
        with self.changing(tr("Change epochs"), gesture="epochs"):
            if self.goal > self.epoch:
                self.goal += epochs - self.state.training.epochs
            self.state = replace(self.state, training=replace(self.state.training, epochs=epochs))

    def set_shuffle(self, shuffle: bool) -> None:
        with self.changing(tr("Change pattern order")):
            self.state = replace(self.state, training=replace(self.state.training, shuffle=shuffle))

    def set_stopping(self, stopping: Stopping) -> None:
        Watcher(stopping, self.state.validation_patterns)  # It refuses what cannot work.
        with self.changing(tr("Change when to stop")):
            training = replace(self.state.training, stopping=stopping)
            self.state = replace(self.state, training=training)

    def set_notes(self, notes: str) -> None:
        with self.changing(tr("Edit notes"), gesture="notes"):
            self.state = replace(self.state, notes=notes)

    def load_run(
        self,
        network: Network,
        training: TrainingConfig,
        patterns: PatternSet | None = None,
        validation: PatternSet | None = None,
    ) -> None:
        """Set up one of an experiment's runs. Sets that it replaces stay open."""
        sets = self.state.sets
        for role, chosen in ((SetRole.TRAINING, patterns), (SetRole.VALIDATION, validation)):
            if chosen is not None:
                sets = with_set(sets, chosen, role)
        with self.changing(tr("Load run")):
            self.running = False
            self._end_run()
            self.state = replace(
                self.state, network=network, start=network, sets=sets, training=training
            )
            self.shown = self._training_index()

    def new_weights(self, seed: int | None = None) -> None:
        """Start again from random weights, drawn with this seed or else with the next one."""
        seed = self.state.training.seed + 1 if seed is None else seed
        network = self._drawn(seed)
        with self.changing(tr("New weights")):
            training = replace(self.state.training, seed=seed)
            self.state = replace(self.state, network=network, start=network, training=training)
            self._end_run()

    def learn_afresh(self, named: Wanted) -> None:
        """For a slider: start again with other parameters, and finish at once if that is quick."""
        rule, training = rule_named(self.network.learning_function), self.state.training
        training = replace(training, settings=rule.settings(named={**training.settings, **named}))
        network = rule.with_recall(self._drawn(training.seed), training.settings)
        with self.changing(tr("Change parameter"), gesture=tuple(named)):
            self.state = replace(self.state, network=network, start=network, training=training)
            self.run, self.notice = None, ""
        if self.run:
            self.goal, self.running = min(training.epochs, rule.usual_epochs), True
            self.advance(seconds=_AT_ONCE_SECONDS)

    def _drawn(self, seed: int) -> Network:
        """New weights owe nothing to an earlier coding, so they meet the patterns as those are."""
        state = replace(self.state, network=replace(self.network, coding=None))
        config = replace(state.training, seed=seed)
        return config.with_new_weights(state.network, state.training_patterns)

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

    # Training.

    def start(self) -> None:
        """Train to the goal if it is still ahead, and otherwise for as many epochs again."""
        watcher = self._watcher or self._new_watcher()
        run = self.ready_to_train(tr("Training"))
        if run.rewound and watcher.stopping != Stopping():
            run.forget_future()  # The rules have to see each epoch as it happens.
        self._watcher = watcher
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
        self.run.advance(int(min(self.goal, self.epoch + epochs)) * size, seconds, self.watcher)
        self.adopt(self.run, self.watcher)

    @property
    def watcher(self) -> Watcher:
        self._watcher = self._watcher or self._new_watcher()
        return self._watcher

    def adopt(self, run: Run, watcher: Watcher) -> None:
        """Take over the progress of started training, which may have been made on copies."""
        assert self.run
        self.run.become(run)
        self._watcher = watcher
        if watcher.reason or self.run.trainer.epoch >= self.goal:
            self._stop(self.run, watcher)
        self._after_training(self.run)

    def _new_watcher(self, sampling: Sampling = finer_than_a_screen) -> Watcher:
        return Watcher(self.state.training.stopping, self.state.validation_patterns, sampling)

    def stop_watching(self) -> None:
        """Let the training that has just been started keep only an outline, which is faster."""
        assert self.run
        self.run.keep_few_moments(self.goal)
        self._watcher = self._new_watcher(a_few)

    def _stop(self, run: Run, watcher: Watcher) -> None:
        self.running, self._watcher = False, None
        if watcher.has_news and not run.trainer.diverged:
            self.notice, self.goal = watcher.message(run.trainer), 0
            run.seek(watcher.result(run.trainer).presented)
        run.note_stop(watcher.reason or Reason.EPOCHS)

    @property
    def stop_reason(self) -> Reason | None:
        return self.run.stop_reason if self.run and not self.running else None

    def step_epoch(self) -> None:
        run = self.ready_to_train(tr("Step"))
        run.advance((self.epoch + 1) * len(run.trainer.patterns))
        self._after_training(run)

    def step_pattern(self) -> None:
        run = self.ready_to_train(tr("Step"))
        self.shown, self.pattern = self._training_index(), run.trainer.next_pattern
        run.advance(run.trainer.presented + 1)
        self._after_training(run)

    def rewind(self, presented: int) -> None:
        """Go to the moment after so many patterns. Changing anything there starts a branch."""
        if self.run:
            self.running, self._watcher = False, None
            with self.changing(tr("Rewind"), gesture="rewind"):
                self.run.seek(presented)
                self._follow_run(self.run)
                self.goal = max(self.goal, self.run.curve.epochs)

    def _follow_run(self, run: Run) -> Trainer:
        """Take over the weights, and the settings too, since those may differ in the past."""
        trainer = run.trainer
        if same_wiring(self.network, trainer.wiring):
            network = trainer.layout.with_vector(self.network, trainer.state.vector)
        else:
            network = _with_the_names_of(self.network, trainer.network)
        network = trainer.rule.with_recall(network, trainer.settings)
        training = replace(
            self.state.training, settings=trainer.settings, shuffle=trainer.order.shuffle
        )
        patterns = self.state.training_patterns
        coding = (patterns and trainer.presented and patterns.coding) or network.coding
        network = replace(network, learning_function=trainer.rule.name, coding=coding)
        self.state, self.walk = replace(self.state, network=network, training=training), None
        return trainer

    def ready_to_train(self, label: str) -> Run:
        if not self.run:
            raise UserError(self.obstacle)
        self.running, self.by_hand, self.notice, self.damage = False, False, "", Damage()
        with self.changing(label):
            self.run.stopped = None
            patterns = self.run.trainer.patterns
            network, notices = able_to_learn(self.network, patterns, self.state.training)
            if network is not self.network:
                self.state, self.run = replace(self.state, network=network, start=network), None
            self.notice = "\n".join(notices)
        assert self.run
        return self.run

    def _after_training(self, run: Run) -> None:
        if self._follow_run(run).diverged:
            self.notice = run.trainer.divergence_message()
            run.note_stop(Reason.DIVERGED)
        self.announce()
