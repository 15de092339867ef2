"""Trying a lesson or an exercise out, to tell its author what cannot be right."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError
from simulator.i18n import in_a_list, tr
from simulator.kernel.training.stopping import Stopping
from simulator.model.patterns import PatternSet
from simulator.workspace.authoring.draft import percentages_in
from simulator.workspace.authoring.measure_phrases import ON_SHOW
from simulator.workspace.exercises.exercise import Exercise, Question
from simulator.workspace.exercises.locks import Locked
from simulator.workspace.exercises.sitting import Sitting, begin_exercise
from simulator.workspace.exercises.solving import right_answer, solving
from simulator.workspace.lessons.checks import CheckResult
from simulator.workspace.lessons.file import Lesson, Step
from simulator.workspace.lessons.measures.catalogue import MEASURES
from simulator.workspace.lessons.measures.measure import Case
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.lessons.tasks import Quantity, TaskKind
from simulator.workspace.lessons.words import Scope
from simulator.workspace.session import Session
from simulator.workspace.state import SetRole, State

SAMPLE_NUMBERS = "1001", "1002", "1003"
_RESTARTS = "reset", "new_weights", "hidden", "race", "rewind"
_LEAKED_SHARE = 0.2  # Real tables have a few rows twice.


class Finding(NamedTuple):
    step: int | None  # From 0.
    text: str
    is_fault: bool = True  # Otherwise it may well be meant.
    is_of_solution: bool = False  # Whether another solution would mend it.

    def __str__(self) -> str:
        if self.step is None:
            return self.text
        return tr("Step {number}: {text}").format(number=self.step + 1, text=self.text)


class Tried(NamedTuple):
    """A step's checks, just after its actions."""

    at: int
    step: Step
    results: list[CheckResult]
    student: str = ""
    answer: float | None = None  # That student's right number.


def rehearsal(lesson: Lesson) -> Iterator[Finding | Tried]:
    if lesson.terms:
        key = Exercise(lesson)
        yield from _on_paper(key)
        yield from _with_students(key)
        return
    for tried in _followed(lesson):
        yield tried
        # A step with nothing to do is left to the student, so its checks cannot fail here.
        if tried.step.actions and (failed := _failed(tried.results)):
            yield Finding(tried.at, tr("Its actions do not reach: {checks}.").format(checks=failed))


def findings_in(reports: list[Finding | Tried]) -> list[Finding]:
    found = dict.fromkeys(each for each in reports if isinstance(each, Finding))
    return sorted(found, key=lambda each: -1 if each.step is None else each.step)


def _failed(results: list[CheckResult]) -> str:
    return in_a_list(text for holds, text in results if not holds)


def _followed(lesson: Lesson) -> Iterator[Tried]:
    progress = Progress(Session(), lesson)
    progress.begin()
    for at, step in enumerate(progress.steps):
        if step.actions:
            progress.do_it()
        yield Tried(at, step, progress.results())
        progress.forwards()


def _on_paper(key: Exercise) -> Iterator[Finding]:
    """What shows without any training."""
    if not key.questions:
        yield Finding(None, tr("No step has a task, so there is nothing to mark."), False)
    for at, scene in key.given.items():
        yield from (Finding(at, text, is_fault) for text, is_fault in _of_scene(key, scene))
        if key.terms.hide_test and _is_given_away(scene, list(key.given.values())):
            yield Finding(at, tr("Students get the hidden test patterns in another set."))
    yield from _over_budget(key)
    for question in key.questions:
        yield from (Finding(question.at, text) for text in _of_question(key, question))
        if _names_another_accuracy(key, question):
            text = tr("Its text names a percentage that none of its checks has.")
            yield Finding(question.at, text, False)


def _names_another_accuracy(key: Exercise, question: Question) -> bool:
    """The check that the editor suggests is easily left as it is."""
    step, scene = question.step, key.given[question.scene]
    scope = Scope(scene.network, scene.sets)
    checks = (each for each in step.checks if each.measure is MEASURES["accuracy"])
    wanted = {round(100 * each.values(scope)[1], 6) for each in checks}
    named = percentages_in(" ".join(step.text.versions.values()))
    return bool(wanted and named) and wanted.isdisjoint(named)


def _of_scene(key: Exercise, scene: State) -> Iterator[tuple[str, bool]]:
    network, most = scene.network, key.terms.most_hidden
    if most is not None and network.hidden_count > most:
        text = tr("The given network has {count} hidden units, and the budget is {most}.")
        yield text.format(count=network.hidden_count, most=most), True
    drawn = scene.drawn_with(scene.training.seed).weights if key.terms.own_seed else network.weights
    is_typed = network.weights.any() and np.array_equal(network.weights, network.weights.round(3))
    if is_typed and not np.array_equal(drawn, network.weights):
        yield tr("Its weights seem set by hand, but each student's own seed replaces them."), False


def _is_given_away(scene: State, scenes: list[State]) -> bool:
    def rows(patterns: PatternSet) -> set[bytes]:
        return {row.tobytes() for row in np.hstack([patterns.inputs, patterns.targets])}

    if not (test := scene.with_role(SetRole.TEST)):
        return False
    given = {each.patterns for other in scenes for each in other.sets if each.role is not test.role}
    secret = rows(test.patterns)
    return any(len(secret & rows(each)) > _LEAKED_SHARE * len(secret) for each in given)


def _over_budget(key: Exercise) -> Iterator[Finding]:
    """Training stops at the budget without complaint, so solving would not show this."""
    most, epochs, may_stop = key.terms.most_epochs, 0, False
    for at, step in enumerate(key.steps):
        if step.scene:
            epochs, may_stop = 0, step.scene.training.stopping != Stopping()
        for action in step.actions:
            verb = action.verb.form.split()[0]
            epochs, may_stop = epochs * (verb not in _RESTARTS), may_stop or verb == "stop"
            epochs += int(action.arguments[0]) if verb in ("train", "race") else 0
            if most and epochs > most and not may_stop:
                text = tr("The solution trains for {count} epochs, and the budget is {most}.")
                yield Finding(at, text.format(count=epochs, most=most))
                return


def _of_question(key: Exercise, question: Question) -> Iterator[str]:
    answer = question.task.answer
    measures = [check.measure for check in question.step.checks]
    if isinstance(answer, Quantity):
        measures.append(answer.measure)
        if key.terms.hide_test and answer.on is SetRole.TEST:
            yield tr("The answer is measured on the hidden test set, which students cannot see.")
    begun = next(step for step in key.steps[question.at :: -1] if step.scene)
    if question.follows_the_key and begun.gives != "all":
        yield tr("The answer is measured on a network or settings that students do not get.")
    if any(MEASURES[name] in measures for name in ON_SHOW):
        yield tr("It depends on what is on show, which a hand-in does not keep.")
    choices = [str(each).casefold() for each in question.task.choices]
    if question.task.kind is TaskKind.CHOICE and len(set(choices)) < len(choices):
        yield tr("Two of its choices are the same.")


def _with_students(key: Exercise) -> Iterator[Finding | Tried]:
    numbers = SAMPLE_NUMBERS if key.is_personal else SAMPLE_NUMBERS[:1]
    missed: dict[int, list[str]] = {}
    for number in numbers:
        yield from _reached_at_once(key, number)
        for report in _solved_by(key, number):
            yield report
            if isinstance(report, Tried) and (failed := _failed(report.results)):
                missed.setdefault(report.at, []).append(failed)
    for at, misses in missed.items():
        if _has_solution(key, at):
            text = tr("The solution misses for {count} of {total} sample students: {checks}.")
            text = text.format(count=len(misses), total=len(numbers), checks=misses[0])
            yield Finding(at, text, is_of_solution=True)
        else:
            yield Finding(
                at, tr("It has no solution, so nothing shows that it can be done."), False
            )


def _has_solution(key: Exercise, at: int) -> bool:
    """A goal needs one of its own. Other tasks ask about the work so far."""
    task, first = key.steps[at].task, key.scene_of(at)
    first = at if task and task.kind is TaskKind.GOAL else first
    return any(step.actions for step in key.steps[first : at + 1])


def _reached_at_once(key: Exercise, number: str) -> Iterator[Finding]:
    for at in key.scenes:
        session, scene = Session(), key.scene_for(at, number)
        session.begin(scene)
        for question in key.questions:
            is_goal = question.scene == at and question.task.kind is TaskKind.GOAL
            if is_goal and all(c.result(Case(session, scene)).holds for c in question.step.checks):
                yield Finding(question.at, tr("The goal holds before any work is done."))


def _solved_by(key: Exercise, number: str) -> Iterator[Finding | Tried]:
    sitting = Sitting(Session())
    begin_exercise(sitting.session, key)
    sitting.sign_in(tr("Student 1"), number)
    done = -1
    try:
        for question, case in solving(key, sitting):
            done, is_number = question.at, question.task.kind is TaskKind.NUMBER
            answer = right_answer(question, case) if is_number else None
            results = [check.result(case) for check in question.step.checks]
            yield Tried(done, question.step, results, number, answer)
            if is_number and answer is None:
                text = tr("Its answer has no value after the solution.")
                yield Finding(done, text, _has_solution(key, done))
    except UserError as error:
        busy = (k for k, step in enumerate(key.steps) if step.actions or step.gives != "all")
        at = next((k for k in busy if k > done), None)
        text = tr("The solution cannot be done: {reason}")
        if isinstance(error.__cause__ or error, Locked):
            text = tr("A lock contradicts the solution: {reason}")
        yield Finding(at, text.format(reason=error))
