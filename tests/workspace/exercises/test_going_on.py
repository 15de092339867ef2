"""What a student's work survives: a late number, another scene, another network, a budget."""

from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.experiments.running import run_experiment
from simulator.errors import UserError
from simulator.workspace.document_files import Loaded
from simulator.workspace.exercises.locks import Locked
from simulator.workspace.exercises.overview import statuses, still_missing
from simulator.workspace.exercises.sitting import Sitting, begin_exercise
from simulator.workspace.exercises.typed_numbers import typed_number
from simulator.workspace.runs.experiments import plan_for
from simulator.workspace.session import Session
from simulator.workspace.state import Source
from tests.workspace.exercises.iris_key import KEY, STUDENT, key_in
from tests.workspace.exercises.test_sitting import train


def sit(folder, text=KEY, student=STUDENT):
    sitting = Sitting(Session())
    begin_exercise(sitting.session, key_in(folder, text))
    sitting.session.listeners.subscribe(sitting.keep_goals)
    if student:
        sitting.sign_in(*student)
    return sitting


def take(session, network):
    session.install(Loaded(network, Source("mine.net"), (), []))


@pytest.mark.parametrize("text", ["0.93", " 0,93 ", "93%", "93,0 %", "9.3e-1"])
def test_a_number_is_read_as_students_type_it(text):
    assert typed_number(text) == pytest.approx(0.93)


@pytest.mark.parametrize("text", ["", "%", "many", "1 or 2", "nan"])
def test_anything_else_is_no_number(text):
    with pytest.raises(UserError):
        typed_number(text)


def test_signing_in_at_once_gives_the_students_own_scene(tmp_path):
    sitting = sit(tmp_path, student=None)
    assert not sitting.would_lose_work(STUDENT.number)
    sitting.sign_in("Student 1", "20")
    assert not sitting.would_lose_work(STUDENT.number)
    sitting.sign_in(*STUDENT)
    ours, given = sitting.session.documents.state, sitting.given
    assert np.array_equal(ours.network.weights, given.network.weights)
    assert np.array_equal(ours.training_patterns.inputs, given.training_patterns.inputs)
    assert ours.training == given.training


def test_a_late_number_keeps_design_and_answers_and_undo_brings_back_the_rest(tmp_path):
    sitting = sit(tmp_path, student=None)
    session = sitting.session
    take(session, replace(simulator.new("4-5-3"), learning_function="Rprop"))
    train(session)
    sitting.answer(sitting.exercise.questions[2], "2")
    assert sitting.would_lose_work(STUDENT.number)
    sitting.sign_in(*STUDENT)
    assert len(session.documents.network.hidden) == 5 and sitting.attempt.answers == {"3": "2"}
    assert (session.runs.epoch, sitting.attempt.works) == (0, {})
    session.history.undo()
    assert session.runs.epoch == 60 and "1" in sitting.attempt.works


def test_mending_the_name_or_the_dots_of_the_number_costs_nothing(tmp_path):
    sitting = sit(tmp_path)
    train(sitting.session)
    assert not sitting.would_lose_work("2027.001")
    sitting.sign_in("Student One", "2027.001")
    assert sitting.session.runs.epoch == 60 and "1" in sitting.attempt.works


def test_kept_work_comes_back_from_another_scene_with_its_experiment(tmp_path):
    sitting = sit(tmp_path)
    session, questions = sitting.session, sitting.exercise.questions
    train(session)
    session.experiments.keep(result := run_experiment(plan_for(session.documents, session.runs, 1)))
    weights = session.documents.network.weights
    sitting.set_up(3)
    assert statuses(sitting)[0].is_done and session.experiments.result is None
    sitting.answer(questions[1], "1,5")  # From paper.
    assert sitting.attempt.works["2"].state.network.weights is weights
    sitting.bring_back(questions[0])
    assert (sitting.attempt.scene, session.runs.epoch) == (0, 60)
    assert session.documents.network.weights is weights and session.experiments.result is result
    session.history.undo()
    assert sitting.attempt.scene == 3 and session.experiments.result is None


def test_idle_play_does_not_replace_work_that_would_pass_the_hidden_check(tmp_path):
    sitting = sit(tmp_path, KEY.replace('"accuracy > 90%", ', ""))
    train(sitting.session)
    sitting.session.training.new_weights()
    sitting.session.training.step_epoch()
    assert sitting.attempt.works["1"].run.trainer.epoch == 60
    assert statuses(sitting)[0].can_keep_present
    sitting.keep_present(sitting.exercise.questions[0])
    assert sitting.attempt.works["1"].run.trainer.epoch == 1


def test_another_network_joins_the_exercise_with_the_students_seed_and_the_locked_rule(tmp_path):
    sitting = sit(tmp_path, KEY.replace("most_hidden", "lock_rule = true\nmost_hidden"))
    session, before = sitting.session, sitting.session.documents.state
    take(session, simulator.new("4-2-3"))
    state = session.documents.state
    assert session.exercise.attempt and state.network.learning_function == "Rprop"
    assert (state.sets, state.training) == (before.sets, before.training)
    for layers, cause in (("4-6-3", "at most 5 hidden"), ("2-2-1", "data stay.*4 inputs")):
        with pytest.raises(Locked, match=cause):
            take(session, simulator.new(layers))
    assert session.documents.state is state


def test_a_growing_rule_stops_at_the_budget(tmp_path):
    sitting = sit(tmp_path, KEY.replace("most_hidden = 5", "most_hidden = 1"))
    session = sitting.session
    take(session, simulator.new("4-3"))
    session.settings.choose_rule("CC")
    train(session)
    assert len(session.documents.network.hidden) == 1 and not sitting.overruns()
    assert "at most 1 hidden unit" in session.notices.latest


def test_what_is_missing_is_named(tmp_path):
    sitting = sit(tmp_path, student=None)
    sitting.answer(sitting.exercise.questions[1], "many")
    assert still_missing(sitting) == [
        "You have not given your name and your student number.",
        "Task 1: the goal has not been reached.",
        "Task 2: the answer is not a number.",
        "Task 3: it has no answer.",
        "Task 4: the goal has not been reached.",
        "Task 5: it has no answer.",
        "No training is on record for these weights.",
    ]
    sitting.session.training.start()
    assert "still running" in still_missing(sitting)[-1]


def test_looking_at_one_tasks_work_leaves_the_others_alone(tmp_path):
    sitting = sit(tmp_path)
    train(sitting.session)
    sitting.answer(number := sitting.exercise.questions[1], "1")
    train(sitting.session)
    sitting.bring_back(number)
    assert sitting.session.runs.epoch == 60
    assert sitting.attempt.works["1"].run.trainer.epoch == 120
