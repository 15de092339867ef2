"""A project: all of a piece of work, and its way to and from one JSON document."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from simulator.analysis.metrics.roc import Cutoff
from simulator.errors import FileError
from simulator.formats.long_json import write_json
from simulator.formats.pictures.packing import can_pack, is_too_large_for_text, packed, unpacked
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.formats.snns.pat.reader import parse_patterns
from simulator.formats.snns.pat.writer import patterns_text
from simulator.formats.text import check_file_size, replacing
from simulator.formats.validation import Record, checked, member_named
from simulator.i18n import tr
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.start import TrainingConfig
from simulator.kernel.training.stopping import Stopping
from simulator.long_work import opening, saving, wait_for
from simulator.model.limits import MAX_FILE_BYTES
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.exercises.attempt import Attempt, Work
from simulator.workspace.lessons.place import Place, SavedPlace
from simulator.workspace.projects.attempt_record import (
    SavedAttempt,
    SavedWork,
    attempt_from,
    attempt_record,
)
from simulator.workspace.projects.saved_project import (
    FORMAT,
    VERSION,
    SavedProject,
    SavedSet,
    SavedTraining,
    reading,
)
from simulator.workspace.projects.stamps import Stamps
from simulator.workspace.runs.past_runs import MOST_EARLIER_RUNS, EarlierRun
from simulator.workspace.runs.race import entrant_record, entrants_from
from simulator.workspace.runs.records.run_record import (
    earlier_from,
    earlier_record,
    run_from,
    run_record,
)
from simulator.workspace.runs.run import Run
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, SetRole, Source, State

if TYPE_CHECKING:
    from simulator.analysis.experiments.results import ExperimentResult

SUFFIX = ".snnslab"


@dataclass(frozen=True)
class Project:
    """Nothing changes it once it is taken, so another thread may write it."""

    state: State
    run: Run | None
    earlier: tuple[EarlierRun, ...]
    experiment: ExperimentResult | None
    shown: int = 0
    layout: str = ""  # The window's own business.
    attempt: Attempt | None = None
    lesson: SavedPlace | None = None
    stamps: tuple[str, ...] = ()

    @classmethod
    def of(cls, session: Session, layout: str = "") -> Project:
        state, runs, shown = session.documents.state, session.runs, session.view.set_index
        run = runs.current.copy() if runs.current and runs.current.has_history else None
        experiment, attempt = session.experiments.result, session.exercise.attempt
        has_trained = bool(run or runs.earlier or (attempt and attempt.works))
        stamps = session.project_file.stamps.on(state.network, has_trained)
        lesson = session.documents.lesson
        return cls(state, run, runs.earlier, experiment, shown, layout, attempt, lesson, stamps)

    def begin_in(self, session: Session, notice: str = "") -> None:
        lesson, sources = self.lesson, (self.state.source,)
        session.history.prepare(self.state, self.state.training_index, self.run)
        session.documents.place = Place(lesson, sources) if lesson else None
        session.begin(self.state, notice, self.run, self.earlier, self.attempt)
        session.experiments.result = self.experiment
        session.project_file.stamps = Stamps(self.stamps, self.state.network)
        session.view.show(0, self.shown)


def content_of(each: OpenSet) -> Record:
    if can_pack(each.patterns) or is_too_large_for_text(each.patterns):
        return {"text": None, "pictures": packed(each.patterns, smallest=False)}
    return {"text": "".join(patterns_text(each.patterns))}


def project_record(project: Project, content: Callable[[OpenSet], Record] = content_of) -> Record:
    state = project.state
    extras: Record = {
        key: asdict(each) for key in ("recipe", "playground") if (each := getattr(state, key))
    }
    if state.cutoff != Cutoff():
        extras["cutoff"] = asdict(state.cutoff)
    if project.stamps:
        extras["stamps"] = list(project.stamps)
    if state.edited:
        extras["edited"] = True
    if project.lesson:
        extras["lesson"] = structs.asdict(project.lesson)
    if project.attempt:
        extras["exercise"] = _attempt_record(project.attempt, project)
    text = "".join(network_text(state.network))
    return {
        "format": FORMAT,
        "version": VERSION,
        "notes": state.notes,
        "network": {"title": state.source.title, "text": text},
        "start": text if state.start is state.network else "".join(network_text(state.start)),
        "sets": [
            {"title": s.source.title, "role": s.role.name.lower(), **content(s)} for s in state.sets
        ],
        "shown": project.shown,
        "training": asdict(state.training),
        "rivals": list(map(entrant_record, state.rivals)),
        "run": project.run and run_record(project.run),
        "earlier": [earlier_record(each, state.network, state.start) for each in project.earlier],
        "experiment": project.experiment and project.experiment.as_record(),
        "layout": project.layout,
    } | extras


def _attempt_record(attempt: Attempt, project: Project) -> Record:
    def content(each: OpenSet) -> Record:
        own = project.state.with_role(each.role)
        return {"text": None} if own and own.patterns is each.patterns else content_of(each)

    def work_record(work: Work) -> Record:
        is_same = work.experiment is project.experiment
        part = Project(
            replace(work.state, notes=""), work.run, (), None if is_same else work.experiment
        )
        return project_record(part, content)

    return attempt_record(attempt, project.experiment, work_record)


def write_record(record: Record, path: Path) -> None:
    with replacing(path) as stream:
        write_json(record, stream.buffer)
        if stream.seekable():  # A larger file would not open again.
            check_file_size(stream.buffer.tell(), MAX_FILE_BYTES, path)


def check_project_name(path: Path) -> None:
    if path.suffix.lower() != SUFFIX:
        raise FileError(tr("a project's name ends in {suffix}").format(suffix=SUFFIX), path=path)


def save_project(session: Session, path: Path, layout: str) -> None:
    check_project_name(path)
    project = replace(Project.of(session, layout), experiment=session.experiments.result_so_far())
    if not (layout or project.attempt or session.project_file.stamps.opened_with):
        project = replace(project, stamps=())  # The same command is to write the same file.
    with session.project_file.saving_at(path):
        wait_for(saving(path), lambda: write_record(project_record(project), path))


def read_project(path: Path) -> Project:
    return wait_for(opening(path), reading, path, project_from)


def saved_patterns(entry: SavedSet) -> PatternSet:
    if entry.pictures:
        return unpacked(entry.pictures)
    return parse_patterns(checked(entry.text, str, "sets: text"))[0]


def project_from(
    saved: SavedProject, patterns_in: Callable[[SavedSet], PatternSet] = saved_patterns
) -> Project:
    from simulator.analysis.experiments.results import ExperimentResult  # Not needed to start.

    network = parse_network(checked(saved.network.text, str, "network: text"))[0]
    start = network if saved.start == saved.network.text else parse_network(saved.start)[0]
    sets = []
    for entry in saved.sets:
        patterns, role = patterns_in(entry), member_named(entry.role, SetRole)
        sets.append(OpenSet(patterns, Source(_file_name(entry.title), saved=patterns), role))
    state = State(
        network,
        _on_the_same_links(start, network),
        Source(_file_name(saved.network.title), saved=network),
        tuple(sets),
        _training(saved.training, network),
        edited=saved.edited,
        notes=saved.notes,
        rivals=entrants_from(saved.rivals),
        recipe=saved.recipe,
        playground=saved.playground,
        cutoff=Cutoff(*structs.astuple(saved.cutoff)),
    )
    if saved.recipe:
        saved.recipe.check()
    if saved.playground:
        from simulator.workspace.playground.networks import check_offered  # Not needed to start.

        check_offered(saved.playground)
    run = None
    if saved.run:
        if state.training_patterns is None:
            raise ValueError("run")
        run = run_from(saved.run, network, state.training_patterns)
    earlier = tuple(earlier_from(each, network) for each in saved.earlier[-MOST_EARLIER_RUNS:])
    experiment = ExperimentResult.from_record(saved.experiment) if saved.experiment else None
    project = Project(state, run, earlier, experiment, saved.shown, saved.layout)
    attempt = _attempt_from(saved.exercise, project) if saved.exercise else None
    return replace(project, attempt=attempt, lesson=saved.lesson, stamps=saved.stamps)


def _attempt_from(saved: SavedAttempt, project: Project) -> Attempt:
    def patterns_in(entry: SavedSet) -> PatternSet:
        own = project.state.with_role(member_named(entry.role, SetRole))
        return (
            own.patterns
            if own and entry.text is None and not entry.pictures
            else saved_patterns(entry)
        )

    def work_in(kept: SavedWork) -> Work:
        part = project_from(checked(kept.project | {"exercise": None}, SavedProject), patterns_in)
        experiment = project.experiment if kept.same_experiment else part.experiment
        return Work(part.state, part.run, experiment, kept.scene)

    return attempt_from(saved, _file_name(saved.name), work_in)


def _file_name(title: str) -> str:
    """It becomes a suggested file name, so it must not lead into another folder."""
    return title.replace("\\", "/").rpartition("/")[2]


def _on_the_same_links(start: Network, network: Network) -> Network:
    """Unless the network has grown since."""
    return replace(start, links=network.links) if start.has_links_of(network) else start


def _training(kept: SavedTraining, network: Network) -> TrainingConfig:
    rule, stop = RULES.get(network.learning_function), kept.stopping
    target, change = max(0.0, stop.target_sse), max(0.0, stop.mse_change)
    return TrainingConfig(
        rule.settings(named=kept.settings) if rule else {},
        kept.epochs,
        kept.seed,
        kept.shuffle,
        Stopping(target, stop.still_epochs, stop.patience, change, stop.all_right),
        kept.init_method,
        kept.init_limits,
    )
