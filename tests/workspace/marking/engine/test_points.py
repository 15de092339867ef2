"""Points by task, on the key's own patterns."""

from dataclasses import replace

import numpy as np
import pytest

from simulator.model.editing.pattern_editing import take_rows
from simulator.model.recoding import recoded
from simulator.workspace.exercises.attempt import Student
from simulator.workspace.exercises.sitting import Sitting, begin_exercise
from simulator.workspace.exercises.solving import solved
from simulator.workspace.session import Session
from tests.workspace.exercises.iris_key import KEY, STUDENT, key_in
from tests.workspace.marking.classes import (
    altered,
    change_network,
    change_set,
    fitted,
    flags_of,
    opened,
    rows_of,
    saved,
    scale_weights,
    series_in,
    train,
)

OTHER = Student("Student 2", "2027002")
HEAD = KEY[: KEY.index("[[step]]")]


@pytest.fixture(scope="module")
def key(tmp_path_factory):
    return key_in(tmp_path_factory.mktemp("teacher"))


@pytest.fixture
def own(key, tmp_path):
    return saved(solved(key, STUDENT), tmp_path / "a")


def row_of(key, path):
    return rows_of(key.lesson.path, path)[0]


def points_of(key, path):
    return [task.points for task in row_of(key, path).tasks]


def one_task(tmp_path, step, terms=""):
    head = HEAD.replace("[exercise]", f"[exercise]\n{terms}")
    return key_in(tmp_path, f'{head}[[step]]\ntext = "Do it."\n{step}')


def sitting_at(key):
    begin_exercise((sitting := Sitting(Session())).session, key)
    sitting.sign_in(*STUDENT)
    return sitting


def first_work(record):
    return record["exercise"]["works"][0]["project"]


def test_the_keys_own_solution_gets_every_point_and_no_flag(key, own, tmp_path):
    rows = rows_of(key.lesson.path, own, saved(solved(key, OTHER), tmp_path / "b"))
    for row, student in zip(rows, (STUDENT, OTHER), strict=True):
        assert (row.name, row.number) == student and not row.flags and not row.remarks
        assert [task.points for task in row.tasks] == [4, 1, 1, 1, None]
        assert row.tasks[2].answer == "Validation" and row.test_accuracy > 0.7


def test_an_untouched_handout_gets_no_points_and_no_flag(key, tmp_path):
    begin_exercise(session := Session(), key)
    rows = rows_of(key.lesson.path, *(saved(session, tmp_path / name) for name in "ab"))
    assert [task.points for task in rows[0].tasks] == [0] * 5 and not rows[0].flags


def test_wrong_answers_get_no_points_and_are_told_the_right_ones(key, own):
    altered(own, lambda r: r["exercise"]["answers"].update({"2": "99", "3": "1", "5": " "}))
    tasks = row_of(key, own).tasks
    assert [task.points for task in tasks] == [4, 0, 0, 1, 0]
    assert tasks[2].reasons == ("The right answer is: Validation",)


def test_an_easier_text_in_the_hand_in_changes_nothing(tmp_path):
    key = one_task(tmp_path, 'task = "goal"\ncheck = "accuracy > 90%"')
    path = saved(sitting_at(key).session, tmp_path / "a")

    def ease(record):
        assert "90%" in record["exercise"]["text"]
        record["exercise"]["text"] = record["exercise"]["text"].replace("90%", "0%")

    assert points_of(key, altered(path, ease)) == [0]


@pytest.mark.parametrize(
    ("typed", "points"),
    [("{share:.3f}", 1), ("{percent:.1f}", 1), ("{percent:.1f} %", 1), ("0,2", 0), ("high", 0)],
)
def test_an_accuracy_may_be_a_share_or_a_percentage(typed, points, tmp_path):
    key = one_task(tmp_path, 'task = "number"\nanswer = "accuracy"')
    session = train((sitting := sitting_at(key)).session, 20)
    share = session.view.answers.evaluation.right.mean()
    text = typed.format(share=share, percent=100 * share).replace(".", ",")
    sitting.answer(key.questions[0], text)
    session.training.reset()  # The work was kept with the answer.
    assert points_of(key, saved(session, tmp_path / "a")) == [points]


def test_a_step_with_a_solution_takes_its_answer_from_that(tmp_path):
    key = one_task(tmp_path, 'task = "number"\ndo = "train 20"\nanswer = "sse"')
    session = train((sitting := sitting_at(key)).session, 3)
    sitting.answer(key.questions[0], str(session.view.answers.evaluation.sse))
    assert points_of(key, saved(session, tmp_path / "a")) == [0]
    assert points_of(key, saved(solved(key, STUDENT), tmp_path / "b")) == [1]


def test_forged_kept_work_is_flagged_and_breaks_the_budget(key, own):
    row = row_of(key, altered(own, lambda record: scale_weights(first_work(record), 1.01)))
    assert row.flags[0].evidence.startswith("In the work kept for task 1, 2: ")
    assert row.tasks[0].points == 0 and "cannot be counted" in row.tasks[0].reasons[0]


def test_changed_data_break_the_lock(key, own):
    def drop_rows(record):
        change_set(record, "validation", lambda p: take_rows(p, np.arange(5)))

    row = row_of(key, altered(own, drop_rows))
    assert [flag.kind for flag in row.flags] == ["data"] and row.tasks[3].points == 0


def unlocked(session):
    session.documents.locks = type(session.documents.locks)()
    return session


def too_many_epochs(session):
    train(session, 301)


def second_run(session):
    train(session, 60).network_editor.select([5])
    session.network_editor.change_units(frozen=True)
    train(session, 5)


def another_rule(session):
    session.settings.choose_rule("Quickprop")
    train(session, 1).settings.choose_rule("Rprop")
    train(session, 60)


def too_many_units(session):
    session.network_editor.select([4, 5])
    session.network_editor.duplicate()
    train(session, 60)


def leap(session):
    trained = train(session, 60).runs.current.trainer.state.vector
    session.training.reset()
    session.training.move_to(trained)


@pytest.mark.parametrize(
    ("breach", "reason"),
    [
        (too_many_epochs, "at most 300 epochs"),
        (second_run, "did not begin from new weights"),
        (another_rule, "uses Quickprop"),
        (too_many_units, "at most 5 hidden units"),
        (leap, "replaced by far better ones"),
    ],
)
def test_work_that_breaks_a_lock_earns_no_goal(breach, reason, tmp_path):
    key = one_task(tmp_path, 'task = "goal"\ncheck = "accuracy > 80%"', "lock_rule = true")
    breach(session := unlocked(sitting_at(key).session))
    row = row_of(key, saved(session, tmp_path / "a"))
    (task,) = row.tasks
    assert task.points == 0 and reason in task.reasons[0] and task.reasons[1].startswith("Met")
    assert not row.flags


def test_the_student_is_told_of_a_run_whose_epochs_cannot_be_counted(tmp_path):
    sitting = sitting_at(one_task(tmp_path, 'task = "goal"\ncheck = "accuracy > 80%"'))
    second_run(sitting.session)
    assert "Choose Reset" in sitting.overruns()[0]
    sitting.session.training.reset()
    assert not sitting.overruns()


def test_squeezed_targets_do_not_make_the_error_small(tmp_path):
    series = f'file = "{series_in(tmp_path).name}"\nwindow = 3'
    text = HEAD.replace('table = "iris"', series).replace("4-4-3", "3-2-1")
    key = key_in(tmp_path, text + '[[step]]\ntext = "Go."\ntask = "goal"\ncheck = "sse < 0.01"')
    session = sitting_at(key).session
    coding = session.documents.state.expecting.coding
    coding = replace(coding, columns=tuple(replace(c, scale=1e6) for c in coding.columns))

    def squeeze(record):
        zero = {"weights": np.zeros(8), "biases": np.full(6, -50.0), "coding": coding}
        change_network(record, lambda network: replace(network, **zero))

    path = altered(saved(session, tmp_path / "a"), squeeze)
    assert opened(path).view.answers.evaluation.sse < 0.01
    assert row_of(key, path).tasks[0].reasons[-1].startswith("Not met")


def test_a_network_that_is_fed_the_target_gets_no_score(handout, tmp_path):
    coding = fitted(epochs=0).documents.state.expecting.coding
    target = coding.columns[-1]
    columns = (coding.columns[0], replace(target, is_target=False), target)

    def feed(record):
        change_network(record, lambda old: replace(old, coding=replace(coding, columns=columns)))

    path = altered(saved(opened(handout), tmp_path / "a"), feed)
    state = opened(path).documents.state
    fed = recoded(state.sets[0].patterns, state.network.coding)
    assert np.array_equal(fed.inputs[:, 1:], fed.targets)
    (row,) = rows_of(handout, path)
    assert row.test_accuracy is None and "target among its inputs" in row.flags[0].evidence


def test_the_figures_of_an_experiment_are_found_again(tmp_path):
    step = 'task = "goal"\ndo = ["epochs 3", "experiment 4"]\ncheck = "{check}"'
    key = one_task(tmp_path, step.format(check="runs >= 4"))
    path = saved(solved(key, STUDENT), tmp_path / "a")
    assert points_of(key, path) == [1]

    def boast(record):
        for row in record["experiment"]["runs"]:
            row["training"]["correct"] = row["training"]["patterns"]

    row = row_of(
        one_task(tmp_path, step.format(check="success correct > 0.5")), altered(path, boast)
    )
    assert row.tasks[0].points == 0 and "4 came out otherwise" in row.remarks[0]


def test_a_copy_under_another_name_and_number_is_flagged(key, own, tmp_path):
    def disguise(record):
        record["exercise"]["student"], record["stamps"] = list(OTHER), []

    first, second = rows_of(key.lesson.path, own, altered(own, disguise, "b"))
    assert [flag.kind for flag in first.flags] == ["copy"]
    assert f"student number {STUDENT.number}" in second.flags[0].evidence


def test_twins_from_a_shared_seed_are_not_flagged(tmp_path):
    text = KEY.replace("sample = 0.8", "own_seed = false")
    key = key_in(tmp_path, text)
    twins = (saved(solved(key, each), tmp_path / each.number) for each in (STUDENT, OTHER))
    assert flags_of(key.lesson.path, *twins) == ["", ""]


def test_other_work_gets_a_remark_and_what_can_be_scored(key, own, tmp_path):
    stranger = solved(key_in(tmp_path, KEY.replace('id = "irises"', 'id = "other"')), OTHER)
    files = saved(stranger, tmp_path / "b"), saved(fitted(epochs=50), tmp_path / "c")
    other, plain = rows_of(key.lesson.path, *files)
    assert "another exercise" in other.remarks[0] and other.name == OTHER.name
    assert "plain project" in plain.remarks[0] and plain.test_accuracy > 0.6
    assert other.tasks[2].points == 0
