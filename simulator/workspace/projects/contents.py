"""A project where a network or patterns are wanted, and what `snnslab info` tells of one."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simulator.errors import FileError
from simulator.formats.files import Opened
from simulator.i18n import decimal, tr
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.exercises.exercise import handed_out
from simulator.workspace.projects.project import Project, read_project
from simulator.workspace.state import SetRole


def network_of(project: Project, path: Path) -> Network:
    """With the coding of its training data, even if it has not been trained yet."""
    if not project.state.network.units:
        raise FileError(tr("the project has no network"), path=path)
    return project.state.expecting


def network_in(path: Path) -> Opened[Network]:
    return Opened(network_of(read_project(path), path), [])


def patterns_in(path: Path) -> Opened[PatternSet]:
    if not (training := read_project(path).state.with_role(SetRole.TRAINING)):
        raise FileError(tr("the project has no training set"), path=path)
    return Opened(training.patterns, [tr("Using the project's training set.")])


def summary_of(path: Path) -> tuple[Network, dict[str, Any], list[str]]:
    """Its network, and all the rest both as JSON and as lines for people."""
    facts = _facts(project := read_project(path))
    # A stranger's file must not send commands to the terminal.
    lines = [
        "".join(c if c.isprintable() else " " for c in line) for line in _lines(project, facts)
    ]
    return project.state.network, facts, lines


def _facts(project: Project) -> dict[str, Any]:
    """What the project lacks is null."""
    run, attempt = project.run, project.attempt
    sets = [
        {"title": each.source.title, "role": each.role.name.lower(), "patterns": len(each.patterns)}
        for each in project.state.sets
    ]
    facts: dict[str, Any] = {"sets": sets, "run": None, "student": None, "exercise": None}
    facts["experiment_runs"] = len(project.experiment.rows) if project.experiment else 0
    if run:
        facts["run"] = {
            "epoch": run.trainer.epoch,
            "rules": list(dict.fromkeys(each.rule.name for each in run.phases())),
            "seed": run.trainer.order.seed,
            "stopped": run.stop_reason and run.stop_reason.name.lower(),
        }
    if attempt:
        exercise = handed_out(attempt.handout)
        answers = (attempt.answers.get(each.task.id, "") for each in exercise.questions)
        facts["student"] = attempt.student and attempt.student._asdict()
        facts["exercise"] = {
            "id": exercise.id,
            "title": exercise.lesson.title,
            "tasks": len(exercise.questions),
            "points": exercise.points,
            "answers": sum(bool(each.strip()) for each in answers),
        }
    return facts


def _lines(project: Project, facts: dict[str, Any]) -> Iterator[str]:
    for each in project.state.sets:
        yield f"{tr(each.role.value).lower()}: {each.source.title} ({len(each.patterns)})"
    if run := facts["run"]:
        text = tr("run: epoch {epoch} of {rules}, with seed {seed}")
        yield text.format(**run | {"rules": " → ".join(run["rules"]) or "–"})
    else:
        yield tr("run: none")
    if runs := facts["experiment_runs"]:
        yield f"{tr('Runs of the experiment').lower()}: {runs}"
    if exercise := facts["exercise"]:
        text = tr("exercise: {title} (tasks: {tasks}; points: {points}; answers: {answers})")
        yield text.format(**exercise | {"points": decimal(exercise["points"])})
    if student := facts["student"]:
        yield tr("student: {name}, number {number}").format(**student)
