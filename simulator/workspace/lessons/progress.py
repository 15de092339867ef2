"""Following a lesson: which step it is, whether that is done, and what "Do it" has to do."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from simulator.analysis.asking.inquiry import Inquiry
from simulator.analysis.experiments.plan import ExperimentPlan
from simulator.analysis.explain.phases import Walk
from simulator.analysis.views.damage import Damage
from simulator.analysis.views.pictures.fooling import Change
from simulator.analysis.views.weight_tables import BIAS, Weight, weight_at
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.graph.layout import Layout
from simulator.model.network import Network
from simulator.workspace.document_files import unsaved_documents
from simulator.workspace.lessons.actions import Action
from simulator.workspace.lessons.checks import CheckResult
from simulator.workspace.lessons.file import SUFFIX, Lesson, Step
from simulator.workspace.lessons.measures.measure import Case
from simulator.workspace.lessons.place import Place, SavedPlace
from simulator.workspace.lessons.scenes import afresh
from simulator.workspace.lessons.staging import bound_controls, figures_of
from simulator.workspace.lessons.writing import lesson_text, self_contained
from simulator.workspace.parts.selection import Numbers
from simulator.workspace.runs.past_runs import EarlierRun
from simulator.workspace.runs.run import Run
from simulator.workspace.session import Session
from simulator.workspace.stage.cast import Cast, usual_figures
from simulator.workspace.stage.controls import TRAIN
from simulator.workspace.state import Source, State


class Bookmark(NamedTuple):
    """The session as it was at the start of a step. An experiment is no part of it, and stays."""

    state: State
    axes: tuple[Weight, ...]
    run: Run | None = None
    earlier: tuple[EarlierRun, ...] = ()
    shown: int = 0
    pattern: int = 0
    selected: tuple[Numbers, Sequence[int], Numbers] = (), (), ()  # Units, links and marked units.
    damage: Damage = Damage()
    walk: Walk | None = None
    change: Change = Change()
    inquiry: Inquiry = Inquiry()

    @classmethod
    def of_scene(cls, scene: State) -> Self:
        """With just two free weights, the surface over them is the whole truth."""
        layout = Layout(scene.network)
        places = np.flatnonzero(layout.trainable).tolist()
        exact = len(places) == 2 and len(scene.network.links)
        free = (weight_at(scene.network, layout, at) for at in places if exact)
        axes = tuple(sorted(free, key=lambda each: each.source == BIAS))
        return cls(afresh(scene), axes)

    @classmethod
    def of(cls, session: Session) -> Self:
        runs, view, selection = session.runs, session.view, session.selection
        run = runs.current.copy() if runs.current else None
        selected = selection.units, selection.links, selection.marked
        views = view.set_index, view.pattern, selected, view.damage, view.walk, view.change
        return cls(session.documents.state, selection.axes, run, runs.earlier, *views, view.inquiry)

    def restore(self, session: Session, clears_experiment: bool = False) -> None:
        """It is one step to undo, so nothing of the student's is lost."""
        had_own_work = bool(unsaved_documents(session.documents))
        run = self.run.copy() if self.run else None
        with session.history.changing(tr("Go to lesson step")):
            session.documents.state = replace(self.state, notes=session.documents.state.notes)
            session.runs.current, session.runs.earlier = run, self.earlier
            session.runs.running, session.runs.goal, session.selection.axes = False, 0, self.axes
            session.notices.latest = (
                tr("Undo brings back your own changes.") if had_own_work else ""
            )
            if clears_experiment:
                session.experiments.displace(None)
            notice = session.notices.latest
        session.view.show(self.pattern, self.shown)
        session.selection.select(*self.selected)
        session.view.show_damage(self.damage)
        session.view.show_change(self.change)
        session.view.show_inquiry(self.inquiry)
        session.view.show_walk(self.walk)
        session.notices.tell(notice)


class Progress:
    def __init__(self, session: Session, lesson: Lesson) -> None:
        """Nothing happens to the session until `begin`."""
        self.session, self.lesson, self.steps = session, lesson, lesson.steps
        self.at = 0
        self._sources: list[Source] = []
        self._bookmarks: dict[int, Bookmark] = {}
        self._tried = self._performed = False
        self._resumed = False  # In the middle of a step, whose start has no bookmark.
        self._text = ""  # For projects.
        self._mark_scenes()

    @classmethod
    def resumed(cls, session: Session, place: SavedPlace) -> Self:
        """In a project that has just been opened, whose work stays as it is."""
        progress = cls(session, Lesson(Path(place.name + SUFFIX), place.text))
        progress._text, progress._resumed = place.text, place.is_caught_up
        progress.at = min(place.step, len(progress.steps) - 1)
        progress._sources.append(session.documents.state.source)
        _restore_aliases(session, progress._case.original.network)
        session.documents.place = Place(place, tuple(progress._sources))
        axes = progress._bookmarks[progress._last_bookmark()].axes
        session.selection.choose_axes(*axes, frame=progress.lesson.frame)
        progress._look_ahead()
        return progress

    def _mark_scenes(self) -> None:
        scenes = ((at, step.scene) for at, step in enumerate(self.steps))
        self._bookmarks = {at: Bookmark.of_scene(scene) for at, scene in scenes if scene}
        self._sources += [each.state.source for each in self._bookmarks.values()]

    def begin(self) -> None:
        self._text = lesson_text(self_contained(self.lesson.tables, self.lesson.home))
        self.session.begin(self._bookmarks[0].state)
        self.session.selection.choose_axes(*self._bookmarks[0].axes, frame=self.lesson.frame)
        self._arrive(self.at)

    @property
    def is_open(self) -> bool:
        """Whether the session still has the lesson's network, however much it was changed."""
        return self.session.documents.state.source in self._sources

    @property
    def step(self) -> Step:
        return self.steps[self.at]

    def results(self, may_lag: bool = False) -> list[CheckResult]:
        case = self._case._replace(may_lag=may_lag)
        return [check.result(case) for check in self.step.checks]

    @property
    def _case(self) -> Case:
        scene = next(step.scene for step in self.steps[self.at :: -1] if step.scene)
        return Case(self.session, scene)

    def cast(self, shows_outcome: bool) -> Cast:
        """For the stage. A step without a headline lends the first sentence of its text."""
        step, session = self.step, self.session
        caption = tr("{lesson}  ·  step {number} of {count}").format(
            lesson=self.lesson.title, number=self.at + 1, count=len(self.steps)
        )
        headline = str(step.headline) or _first_sentence(str(step.text))
        finding = str(step.finding) or _first_sentence(str(step.result)) or headline
        controls = tuple(bound_controls(step.controls, session))
        if step.figures is None:
            figures = usual_figures(
                session, with_epoch=bool(session.runs.epoch) or TRAIN in controls
            )
        else:
            figures = figures_of(step.figures, self._case._replace(may_lag=True))
        shown = finding if shows_outcome else headline
        return Cast(caption, shown, step.pictures, controls, figures, str(step.formula), step.image)

    @property
    def was_done_for_them(self) -> bool:
        """Whether "Do it" has been through this step, even if a check still fails."""
        return self._performed

    @property
    def done(self) -> bool:
        """For commands, which may wait."""
        self.session.slow_figures.catch_up()
        return self.is_done()

    def is_done(self, may_lag: bool = False) -> bool:
        if self.step.checks:
            return all(result.holds for result in self.results(may_lag))
        return self._performed or not self.step.actions

    def forwards(self) -> None:
        """A step may be skipped. "Do it" makes up for that later."""
        following = self.at + 1
        if following == len(self.steps):
            return
        if self.done and not self.steps[following].scene:
            self._bookmarks[following] = Bookmark.of(self.session)
        elif following in self._bookmarks:
            self._bookmarks[following].restore(self.session)
        self._arrive(following)

    def back(self) -> None:
        """To the start of the step before, so that it can be done again."""
        if self.at:
            self.at -= 1
            self._bookmarks[self._last_bookmark()].restore(self.session)
            self._arrive(self.at)

    def restart(self) -> None:
        self._mark_scenes()
        self.at = 0
        self._bookmarks[0].restore(self.session, clears_experiment=True)
        self._arrive(0)

    def _arrive(self, at: int) -> None:
        self.at, self._tried, self._performed, self._resumed = at, False, False, False
        self._note_place()
        if at in self._bookmarks:  # Otherwise steps were skipped, and "Do it" has to catch up.
            with suppress(UserError):  # The student may have removed what it is about.
                for action in self.step.preparations:
                    action.perform(self.session)
        self._look_ahead()

    def _note_place(self) -> None:
        is_caught_up = self._resumed or self.at in self._bookmarks
        saved = SavedPlace(self.lesson.key, self._text, self.at, is_caught_up)
        self.session.documents.place = Place(saved, tuple(self._sources))

    def _look_ahead(self) -> None:
        plans = (action.plan(self.session) for action in self.step.actions)
        self.session.experiments.upcoming = next(filter(None, plans), None)
        self.session.listeners.announce()

    def _last_bookmark(self) -> int:
        return max(at for at in self._bookmarks if at <= self.at)

    def actions(self) -> Iterator[Action]:
        """What "Do it" does. Perform each, and let its training end, before taking the next.

        The first try works on whatever the student has set up. Another starts the step afresh.
        """
        goes_on = self._resumed and not (self._tried or self.done)
        first = self.at if goes_on else self._last_bookmark()
        if starts_again := first < self.at or self._tried or self.done:
            self._bookmarks[first].restore(self.session)
        self._tried, self._performed = True, False
        for at in range(first, self.at + 1):
            if at > first:
                self._bookmarks[at] = Bookmark.of(self.session)
                self._note_place()
            yield from self.steps[at].preparations if starts_again else ()
            yield from self.steps[at].actions
        self._performed = True

    def perform(self, action: Action, carry_out: Callable[[ExperimentPlan], None]) -> None:
        """One of `actions`. An experiment is left to `carry_out`."""
        action.perform(self.session, carry_out)

    def do_it(self) -> None:
        """All of it at once, with no one watching."""
        for action in self.actions():
            action.perform(self.session)
            while self.session.runs.running:
                self.session.training.advance()


def _restore_aliases(session: Session, given: Network) -> None:
    """A project keeps each unit's name in one language, and the steps may use the other."""
    state, project_file = session.documents.state, session.project_file
    aliases = {name: unit.aliases for unit in given.units for name in unit.aliases}
    if not any(len(set(each)) > 1 for each in aliases.values()):
        return

    def known(network: Network) -> Network:
        units = (replace(unit, aliases=aliases.get(unit.name, ())) for unit in network.units)
        return replace(network, units=tuple(units))

    was_saved = not project_file.unsaved
    session.documents.state = replace(state, network=known(state.network), start=known(state.start))
    session.history.settle()
    if project_file.source.path:
        project_file.keep_at(project_file.source.path, was_saved)


def _first_sentence(text: str) -> str:
    return re.split(r"(?<=[.?!])\s", text, maxsplit=1)[0]
