"""After every change: a step for undo, and a run that matches the documents again."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from simulator.analysis.views.damage import Damage
from simulator.errors import UserError
from simulator.i18n import tr, trn
from simulator.kernel.training.rule import Rule
from simulator.kernel.training.stopping import Watcher
from simulator.model.patterns import PatternSet
from simulator.workspace.editing.undo import UndoStack
from simulator.workspace.interactive.answers import Answers, same_wiring
from simulator.workspace.interactive.viewing import Viewing
from simulator.workspace.runs.past_runs import MOST_EARLIER_RUNS, EarlierRun
from simulator.workspace.runs.run import Run
from simulator.workspace.state import (
    Source,
    State,
    no_network,
)

if TYPE_CHECKING:
    from simulator.analysis.experiments.plan import ExperimentPlan
    from simulator.analysis.experiments.results import ExperimentResult
    from simulator.analysis.experiments.running import Experiment


def experiment_name(plan: ExperimentPlan, runs: int) -> str:
    """Such as "40 runs of iris, varying hidden"."""
    text = trn("{count} run of {network}", "{count} runs of {network}", runs)
    name = text.format(count=runs, network=plan.network.name or tr("untitled"))
    varied = ", ".join(each.name for each in plan.variations)
    return tr("{runs}, varying {settings}").format(runs=name, settings=varied) if varied else name


class _Displaced(NamedTuple):
    """What a step took out of the experiment's place.

    Other steps leave that place alone, or undoing an old edit would drop a newer experiment.
    """

    experiment: ExperimentResult | None


class _Snapshot(NamedTuple):
    state: State
    run: Run | None
    earlier: tuple[EarlierRun, ...]
    shown: int
    displaced: _Displaced | None = None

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


class Bookkeeping(Viewing):
    def __init__(self) -> None:
        super().__init__()
        self.under_way: Experiment | None = None  # It is here so that it outlives a window.
        self.begin(self.state)

    def begin(
        self,
        state: State,
        notice: str = "",
        run: Run | None = None,
        earlier: tuple[EarlierRun, ...] = (),
    ) -> None:
        """Start on other documents, with nothing to undo."""
        self.state, self.run, self.earlier, self.running = state, run, earlier, False
        self._look_afresh()
        self.notice = notice
        self.obstacle = ""  # What stops the network from learning.
        self.goal = 0  # The epoch at which training stops.
        self.experiment: ExperimentResult | None = None
        self.drop_under_way()
        self.project = Source(f"{tr('untitled')}.snnslab")
        self._in_project_file: tuple[object, ...] = ()
        self._watcher: Watcher | None = None  # It lasts through pauses, to keep the best epoch.
        self._watched: tuple[object, ...] = ()
        self.history: UndoStack[_Snapshot] = UndoStack(_Snapshot.memory)
        self._settle()

    def drop_under_way(self) -> None:
        if self.under_way:
            self.under_way.cancelled.set()
        self.under_way = None

    def restate(self) -> None:
        """Work out every message again, after the language has changed."""
        self.answers, self.notice = Answers(no_network(), None), ""
        self._settle()

    @contextmanager
    def changing(self, label: str, gesture: object = None) -> Iterator[None]:
        """One step for undo. Whatever can fail belongs before it."""
        self.history.record(label, self._snapshot, gesture)
        yield
        self._settle()

    def displace_experiment(self, successor: ExperimentResult | None) -> None:
        """Within `changing`: that step then brings the present experiment back."""
        if old := self.experiment:
            step = self.history.undoable[-1]
            before = step.value._replace(displaced=_Displaced(old))
            self.history.undoable[-1] = step._replace(value=before)
            self._offer_back(old, tr("Undo brings back the experiment ({name})."))
        self.experiment = successor

    def _offer_back(self, experiment: ExperimentResult, text: str) -> None:
        self.notice = text.format(name=experiment_name(experiment.plan, len(experiment.rows)))

    def undo(self) -> None:
        if self.history.undoable:
            present = self._snapshot_opposite(self.history.undoable[-1].value)
            self._restore(self.history.undo(present))
            if present.displaced and (newer := present.displaced.experiment):
                self._offer_back(newer, tr("Redo brings back the experiment ({name})."))
                self.announce()

    def redo(self) -> None:
        if self.history.redoable:  # A value that was still being typed may just have emptied it.
            present = self._snapshot_opposite(self.history.redoable[-1].value)
            self._restore(self.history.redo(present))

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
            same_net = same_wiring(network, trainer.wiring)
            if same_data and same_net and self.rule and self._fits(self.rule, trainer.patterns):
                self._adjust_run(self.run, self.rule)
            else:
                self._end_run(keep_going=True)
        if not self.run:
            try:
                if not network.units:
                    raise UserError(
                        tr("There is no network yet. Open one, or choose File > New network.")
                    )
                if patterns is None:
                    raise UserError(
                        tr("There are no training patterns. Open a table or a .pat file.")
                    )
                self.run = Run(training.trainer(network, patterns))
            except UserError as error:
                self.obstacle, self.running = str(error), False
                if patterns and self.state.has_learnt_other_data:
                    self.obstacle += " " + tr("To learn these data instead, choose New weights.")
        self.obstacle = "" if self.run else self.obstacle
        watched = (self.run, training.stopping, self.state.validation_patterns)
        if watched != self._watched:
            self._watcher, self._watched = None, watched
        if training.stopping.patience and self.state.validation_patterns is None:
            self.running = False  # Going on would ignore the rule.
        self.announce()

    def _fits(self, rule: Rule, patterns: PatternSet) -> bool:
        return not (
            any(rule.misfits(self.network)) or any(rule.pattern_problems(self.network, patterns))
        )

    def _adjust_run(self, run: Run, rule: Rule) -> None:
        trainer, training = run.trainer, self.state.training
        # Units may have been moved or renamed, which a network that grows must keep.
        trainer.wiring = replace(self.network, recall=trainer.wiring.recall)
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

    def _snapshot(self) -> _Snapshot:
        return _Snapshot(
            self.state, self.run.copy() if self.run else None, self.earlier, self.shown
        )

    def _snapshot_opposite(self, coming: _Snapshot) -> _Snapshot:
        """The present, with its experiment if the coming snapshot takes that one's place."""
        return self._snapshot()._replace(displaced=coming.displaced and _Displaced(self.experiment))

    def _restore(self, snapshot: _Snapshot) -> None:
        self.state, self.run, self.earlier, self.shown, displaced = snapshot
        if displaced:
            self.experiment = displaced.experiment
        self.running, self.goal, self.notice = False, 0, ""
        self._settle()
