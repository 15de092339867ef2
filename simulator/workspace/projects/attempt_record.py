"""A student's attempt as plain JSON data. Each kept work is a small project within the project."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from simulator.formats.validation import Count, Record
from simulator.workspace.exercises.attempt import Attempt, Handout, Student, Work

if TYPE_CHECKING:  # The window starts without it.
    from simulator.analysis.experiments.results import ExperimentResult


class SavedWork(Struct):
    tasks: list[str]
    scene: Count
    project: Record  # A set without text is the project's own set of that role.
    same_experiment: bool = False


class SavedAttempt(Struct):
    name: str
    text: str
    student: tuple[str, str] | None = None
    scene: Count = 0
    answers: dict[str, str] = {}
    works: Annotated[list[SavedWork], Meta(max_length=100)] = []


def attempt_record(
    attempt: Attempt, experiment: ExperimentResult | None, record_of: Callable[[Work], Record]
) -> Record:
    """`experiment` is the project's own, which is not written again."""
    works = [
        {
            "tasks": [task for task, kept in attempt.works.items() if kept is work],
            "scene": work.scene,
            "project": record_of(work),
            "same_experiment": work.experiment is experiment,
        }
        for work in dict.fromkeys(attempt.works.values())
    ]
    return attempt.handout._asdict() | {
        "student": attempt.student,
        "scene": attempt.scene,
        "answers": dict(attempt.answers),
        "works": works,
    }


def attempt_from(saved: SavedAttempt, name: str, work_in: Callable[[SavedWork], Work]) -> Attempt:
    from simulator.workspace.exercises.exercise import handed_out  # Not needed to start.

    exercise = handed_out(handout := Handout(name, saved.text))
    if not {saved.scene, *(each.scene for each in saved.works)} <= set(exercise.scenes):
        raise ValueError("exercise: scene")
    works: dict[str, Work] = {}
    for each in saved.works:
        works |= dict.fromkeys(each.tasks, work_in(each))
    student = saved.student and Student(*saved.student)
    return Attempt(handout, exercise.locks, student, saved.scene, saved.answers, works)
