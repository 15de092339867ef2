"""Doing an exercise by the key's own solutions: the `do` of each step."""

from collections.abc import Iterator
from dataclasses import replace

from simulator.formats.text import exact
from simulator.i18n import tr
from simulator.workspace.exercises.attempt import Student
from simulator.workspace.exercises.exercise import Exercise, Question
from simulator.workspace.exercises.sitting import Sitting, begin_exercise
from simulator.workspace.lessons.measures.measure import Case
from simulator.workspace.lessons.tasks import Quantity, TaskKind
from simulator.workspace.session import Session
from simulator.workspace.state import State


def right_answer(question: Question, case: Case) -> float | None:
    """Of a number or a choice."""
    answer = question.task.answer
    return answer.of(case) if isinstance(answer, Quantity) else answer


def solving(key: Exercise, sitting: Sitting) -> Iterator[tuple[Question, Case]]:
    """Each question just after its step has been done, with the key's sets to judge it on."""
    session, student = sitting.session, sitting.attempt.student
    number = student and student.number
    questions = {question.at: question for question in key.questions}
    for at, step in enumerate(key.steps):
        if at in key.scenes:
            scene = key.scene_for(at, number)
            sitting.set_up(at)
        if step.scene and step.gives != "all":
            _arrive_at(session, key.personal(step.scene, number))
        for action in (*step.preparations, *step.actions):
            action.perform(session)
            while session.runs.running:
                session.training.advance()
        sitting.keep_goals()
        if at in questions:
            yield questions[at], Case(session, scene, trusted_sets=scene.sets)


def _arrive_at(session: Session, scene: State) -> None:
    """As a student who finds the teacher's own network and settings, so the locks hold."""
    with session.history.changing(tr("New network")):
        state = session.documents.state
        session.documents.state = replace(scene, source=state.source, sets=state.sets, recipe=None)
        session.runs.end_current()


def solved(key: Exercise, student: Student) -> Session:
    """The attempt of a student who does just what the key does."""
    sitting = Sitting(Session())
    begin_exercise(sitting.session, key)
    sitting.sign_in(*student)
    for question, case in solving(key, sitting):
        if question.task.kind is TaskKind.TEXT:
            sitting.answer(question, str(question.step.result))
        elif (right := right_answer(question, case)) is not None:
            sitting.answer(question, exact(right))
    return sitting.session
