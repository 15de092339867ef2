"""The five exercises that come with the program."""

import pytest

from simulator.i18n import LANGUAGES
from simulator.workspace.exercises.exercise import Exercise
from simulator.workspace.exercises.files import bundled_keys
from simulator.workspace.exercises.sitting import Sitting, begin_exercise
from simulator.workspace.exercises.solving import right_answer, solving
from simulator.workspace.lessons.tasks import TaskKind
from simulator.workspace.session import Session

each_key = pytest.mark.parametrize("lesson", bundled_keys(), ids=lambda lesson: lesson.key)


def sitting_of(key, number):
    sitting = Sitting(Session())
    begin_exercise(sitting.session, key)
    sitting.sign_in("Student", number)
    return sitting


def test_there_are_five():
    assert len({Exercise(lesson).id for lesson in bundled_keys()}) == 5


@each_key
def test_its_solutions_hold_and_students_get_answers_of_their_own(lesson):
    key, answers = Exercise(lesson), {}
    for number in ("1001", "1002"):
        for question, case in solving(key, sitting_of(key, number)):
            failed = [r.text for c in question.step.checks if not (r := c.result(case)).holds]
            assert not failed
            if question.task.kind is TaskKind.NUMBER:
                answers.setdefault(number, []).append(right_answer(question, case))
    assert None not in answers["1001"] and answers["1001"] != answers["1002"]


@each_key
def test_no_goal_is_reached_before_any_work(lesson):
    sitting = sitting_of(key := Exercise(lesson), "1001")
    for scene in key.scenes:
        sitting.set_up(scene)
        sitting.keep_goals()
    assert not sitting.attempt.works


@each_key
def test_all_its_words_are_in_every_language(lesson):
    texts = [*lesson.texts.values(), *(t for s in lesson.steps for t in (s.text, s.result))]
    assert all(set(text.versions) == set(LANGUAGES) for text in texts if text.versions)
