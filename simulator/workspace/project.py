"""The project file: all of a piece of work as one JSON document. See docs/projects.md."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simulator.errors import FileError, UserError
from simulator.formats.extras import number_in
from simulator.formats.net_reader import parse_network
from simulator.formats.net_writer import network_text
from simulator.formats.pat_reader import parse_patterns
from simulator.formats.pat_writer import patterns_text
from simulator.formats.text import decode, read_bytes, replacing
from simulator.i18n import tr
from simulator.kernel.rules import RULES
from simulator.kernel.stopping import Stopping
from simulator.kernel.training import TrainingConfig
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.earlier import MOST_EARLIER_RUNS, EarlierRun
from simulator.workspace.run import Run
from simulator.workspace.run_record import (
    Record,
    earlier_from,
    earlier_record,
    run_from,
    run_record,
    whole,
)
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, SetRole, Source, State

if TYPE_CHECKING:
    from simulator.analysis.experiment_results import ExperimentResult

SUFFIX, FORMAT, VERSION = ".snnslab", "snnslab project", 1
_FAULTS = (
    UserError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    RecursionError,
)


@dataclass(frozen=True)
class Project:
    """Nothing changes it once it is taken, so another thread may write it."""

    state: State
    run: Run | None
    earlier: tuple[EarlierRun, ...]
    experiment: ExperimentResult | None
    shown: int = 0
    layout: str = ""  # The window's own business.

    @classmethod
    def of(cls, session: Session, layout: str = "") -> Project:
        run = session.run.copy() if session.run and session.run.furthest else None
        return cls(session.state, run, session.earlier, session.experiment, session.shown, layout)

    def begin_in(self, session: Session, notice: str = "") -> None:
        session.begin(self.state, notice, self.run, self.earlier)
        session.experiment = self.experiment
        session.show(0, self.shown)


def text_of(each: OpenSet) -> str | None:
    return "".join(patterns_text(each.patterns))


def project_record(project: Project, set_text: Callable[[OpenSet], str | None] = text_of) -> Record:
    state = project.state
    return {
        "format": FORMAT,
        "version": VERSION,
        "notes": state.notes,
        "network": {"title": state.source.title, "text": "".join(network_text(state.network))},
        "start": "".join(network_text(state.start)),
        "sets": [
            {"title": s.source.title, "role": s.role.name.lower(), "text": set_text(s)}
            for s in state.sets
        ],
        "shown": project.shown,
        "training": asdict(state.training),
        "run": project.run and run_record(project.run),
        "earlier": [earlier_record(each, state.network, state.start) for each in project.earlier],
        "experiment": project.experiment and project.experiment.as_record(),
        "layout": project.layout,
    }


def write_record(record: Record, path: Path) -> None:
    with replacing(path) as stream:
        stream.write(json.dumps(record, indent=1))


def save_project(session: Session, path: Path, layout: str) -> None:
    if path.suffix.lower() != SUFFIX:
        raise FileError(tr("a project's name ends in {suffix}").format(suffix=SUFFIX), path=path)
    write_record(project_record(Project.of(session, layout)), path)
    session.keep_as_project(path)


def read_project(path: Path) -> Project:
    return reading(path, project_from)


def reading(path: Path, understand: Callable[[Record], Any]) -> Any:
    """Whatever is wrong with the file becomes one message that names it."""
    text = decode(read_bytes(path))
    try:
        record = json.loads(text)
        if record["format"] != FORMAT:
            raise ValueError(record["format"])
        if whole(record["version"]) > VERSION:
            raise UserError(tr("saved by a newer SNNS Lab; update SNNS Lab to open it"))
        json.dumps(record, ensure_ascii=False).encode()  # Only text that can be saved again.
        return understand(record)
    except _FAULTS as error:
        reason = tr("{key} is missing").format(key=error) if type(error) is KeyError else str(error)
        cause = tr("the project cannot be read ({reason})").format(reason=reason[:200])
        raise FileError(cause, getattr(error, "lineno", None), path) from error


def _patterns_in(entry: Record) -> PatternSet:
    return parse_patterns(entry["text"])[0]


def project_from(
    record: Record, patterns_in: Callable[[Record], PatternSet] = _patterns_in
) -> Project:
    from simulator.analysis.experiment_results import ExperimentResult  # Not needed to start.

    network = parse_network(record["network"]["text"])[0]
    sets = []
    for entry in record["sets"]:
        patterns, role = patterns_in(entry), SetRole[entry["role"].upper()]
        sets.append(OpenSet(patterns, Source(_title(entry), saved=patterns), role))
    state = State(
        network,
        _on_the_same_links(parse_network(record["start"])[0], network),
        Source(_title(record["network"]), saved=network),
        tuple(sets),
        _training(record["training"], network),
        notes=str(record["notes"]),
    )
    run = None
    if record["run"]:
        if state.training_patterns is None:
            raise ValueError("run")
        run = run_from(record["run"], network, state.training_patterns)
    earlier = tuple(earlier_from(each, network) for each in record["earlier"][-MOST_EARLIER_RUNS:])
    experiment = (
        ExperimentResult.from_record(record["experiment"]) if record["experiment"] else None
    )
    return Project(state, run, earlier, experiment, whole(record["shown"]), str(record["layout"]))


def _title(entry: Record) -> str:
    """It becomes a suggested file name, so it must not lead into another folder."""
    return str(entry["title"]).replace("\\", "/").rpartition("/")[2]


def _on_the_same_links(start: Network, network: Network) -> Network:
    """Unless the network has grown since."""
    return replace(start, links=network.links) if start.has_links_of(network) else start


def _training(kept: Record, network: Network) -> TrainingConfig:
    rule, stopping = RULES.get(network.learning_function), kept["stopping"]
    target = number_in(stopping["target_sse"])
    return TrainingConfig(
        rule.settings(named=kept["settings"]) if rule else {},
        whole(kept["epochs"], 1, 10**9),
        whole(kept["seed"], 0, 2**31 - 1),
        bool(kept["shuffle"]),
        Stopping(
            target if target > 0 else 0.0,
            whole(stopping["still_epochs"], 0, 10**9),
            whole(stopping["patience"], 0, 10**9),
            max(0.0, number_in(stopping.get("mse_change", 0))),
            bool(stopping.get("all_right", False)),
        ),
        str(kept.get("init_method", "")),
        tuple(map(number_in, kept.get("init_limits", ()))),
    )
