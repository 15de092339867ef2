"""The current run, which is kept in step with the documents, and the runs before it."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.training.rule import Rule
from simulator.kernel.training.stopping import Reason, Watcher
from simulator.model.patterns import PatternSet
from simulator.workspace.interactive.answers import same_wiring
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.notices import Notices
from simulator.workspace.runs.past_runs import MOST_EARLIER_RUNS, EarlierRun, run_labels
from simulator.workspace.runs.run import Run
from simulator.workspace.state import State


def coming_run(state: State, current: Run | None) -> tuple[State, Run | UserError] | None:
    """The run that these documents will begin, or why none, unless the current one may go on."""
    patterns = state.training_patterns
    if not (patterns and state.network.units) or (current and _is_about(current, state)):
        return None
    try:
        return state, Run(state.training.trainer(state.network, patterns))
    except UserError as error:
        return state, error


def _is_about(run: Run, state: State) -> bool:
    patterns, own = state.training_patterns, run.trainer.patterns
    return (
        patterns is not None
        and patterns.inputs is own.inputs
        and patterns.targets is own.targets
        and same_wiring(state.network, run.trainer.wiring)
    )


class Runs:
    """For showing. The commands are in `Training`."""

    def __init__(self, notices: Notices, documents: Documents) -> None:
        self._notices, self._documents = notices, documents
        self.coming: tuple[State, Run | UserError] | None = None  # Set up ahead of a change.
        self.begin()

    def begin(self, current: Run | None = None, earlier: tuple[EarlierRun, ...] = ()) -> None:
        self.current, self.earlier = current, earlier
        self.obstacle = ""  # What stops the network from learning, while there is no current run.
        self.running = False
        self.goal = 0
        self.watcher: Watcher | None = None  # It lasts through pauses, to keep the best epoch.
        self._watched: tuple[object, ...] = ()
        self._standings: tuple[object, tuple[EarlierRun, ...]] = None, ()

    @property
    def goal(self) -> int:
        """The epoch at which training stops."""
        return min(self._goal, self._documents.locks.most_epochs or self._goal)

    @goal.setter
    def goal(self, epoch: int) -> None:
        self._goal = epoch

    @property
    def epoch(self) -> int:
        return self.current.trainer.epoch if self.current else 0

    @property
    def stop_reason(self) -> Reason | None:
        return self.current.stop_reason if self.current and not self.running else None

    def compared(self) -> tuple[EarlierRun, ...]:
        """The runs that are drawn beside the current one. Their places give them their colours."""
        if not ((run := self.current) and run.rivals):
            return self.earlier
        if (moment := (run.rivals, run.trainer.presented)) != self._standings[0]:
            self._standings = moment, tuple(EarlierRun.of(each, moment[1]) for each in run.rivals)
        return self._standings[1]

    def labels(self) -> list[str]:
        """Names for the compared runs, and then for the current one."""
        current = [self.current.traits] if self.current else []
        return run_labels([*(each.traits for each in self.compared()), *current])

    def end_current(self, keep_going: bool = False) -> None:
        """The next run may have the epochs that this one had left."""
        if self.current and self.current.curve.epochs:
            self._file_away(self.current)
        left = self.goal - self.epoch if keep_going else self._documents.state.training.epochs
        self.current, self.goal, self._notices.latest = None, left if self.running else 0, ""

    def end_race(self) -> None:
        """The rivals join the earlier runs."""
        if run := self.current:
            for rival in run.rivals:
                if rival.curve.epochs:
                    self._file_away(rival)
            run.rivals = ()

    def match_documents(self) -> None:
        """The run goes on if it can. Otherwise a new one takes its place, or else an obstacle."""
        state, rule = self._documents.state, self._documents.rule
        patterns = state.training_patterns
        if self.current and rule and self._can_go_on(self.current, rule):
            self._adjust(self.current, rule)
        elif self.current:
            self.end_current(keep_going=True)
        if not self.current:
            self._start_anew(patterns)
        if self.current and not self.current.furthest:
            self._line_up(self.current)
        self.obstacle, self.coming = "" if self.current else self.obstacle, None
        watched = (self.current, state.training.stopping, state.validation_patterns)
        if watched != self._watched:
            self.watcher, self._watched = None, watched
        if state.training.stopping.patience and state.validation_patterns is None:
            self.running = False  # Going on would ignore the rule.

    def _line_up(self, run: Run) -> None:
        """Until the race starts, the rivals follow every change. One that cannot run stays out."""
        entrants = self._documents.state.rivals
        if (wanted := (entrants, run.start)) != run.lined_up:
            run.rivals, run.lined_up = (), wanted
            for entrant in entrants:
                with suppress(UserError):
                    run.rivals += (Run(entrant.trainer(run.start)),)

    def _can_go_on(self, run: Run, rule: Rule) -> bool:
        network, own = self._documents.network, run.trainer.patterns
        return (
            _is_about(run, self._documents.state)
            and not any(rule.misfits(network))
            and not any(rule.pattern_problems(network, own))
            and not any(
                rule.setting_problems(network, own, self._documents.state.training.settings)
            )
        )

    def _start_anew(self, patterns: PatternSet | None) -> None:
        state = self._documents.state
        try:
            if not state.network.units:
                raise UserError(
                    tr("There is no network yet. Open one, or choose File > New network.")
                )
            if patterns is None:
                raise UserError(tr("There are no training patterns. Open a table or a .pat file."))
            if self.coming and self.coming[0] is state:
                if isinstance(found := self.coming[1], UserError):
                    raise found
                self.current = found
            else:
                self.current = Run(state.training.trainer(state.network, patterns))
        except UserError as error:
            self.obstacle, self.running = str(error), False
            if patterns and state.has_learnt_other_data:
                self.obstacle += " " + tr("To learn these data instead, choose New weights.")

    def _adjust(self, run: Run, rule: Rule) -> None:
        trainer, network, config = (
            run.trainer,
            self._documents.network,
            self._documents.state.training,
        )
        # Units may have been moved or renamed, which a network that grows must keep.
        trainer.wiring = replace(network, recall=trainer.wiring.recall)
        vector, settings = trainer.layout.vector(network), rule.settings(named=config.settings)
        moved = not np.array_equal(vector, trainer.state.vector)
        reordered = config.shuffle != trainer.order.shuffle
        retuned = reordered or rule is not trainer.rule or settings != trainer.settings
        if (moved or retuned) and run.rewound:
            if run.curve.epochs > trainer.epoch:
                self._file_away(run)
            run.forget_future()
        if moved:
            run.move_to(vector)
        if retuned:
            trainer.use(rule, settings)
            trainer.order = trainer.order.with_shuffle(config.shuffle)
            run.note_change()

    def _file_away(self, run: Run) -> None:
        self.earlier = (*self.earlier, EarlierRun.of(run))[-MOST_EARLIER_RUNS:]
