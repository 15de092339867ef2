"""The flag `copy`."""

import pytest

from simulator.workspace.coursework.fitting import Assignment, Wishes
from simulator.workspace.state import Source
from tests.workspace.marking.classes import (
    altered,
    few_irises,
    fitted,
    flags_of,
    opened,
    rows_of,
    saved,
    scale_weights,
    train,
)

ESSAY = (
    "With more hidden units the training error fell faster, but the error on the test set stayed "
    "much the same, so I kept the smaller network, which is also easier to read."
)


def renamed(path):
    return altered(path, lambda r: r.update(notes="My own work."), "copy")


def trained_further(path):
    return saved(train(opened(path), 20), path.with_stem("copy"), "window")


def nudged_by_hand(path):
    session = opened(path)
    session.training.move_to(session.runs.current.trainer.state.vector * 1.001)
    return saved(session, path.with_stem("copy"))


def nudged_everywhere(path):
    def change(record):
        scale_weights(record, 1.01, True, [record["run"]["shown"], *record["run"]["checkpoints"]])

    return altered(path, change, "copy")


def without_its_run(path):
    def change(record):
        record["run"], record["training"]["seed"] = None, 31

    return altered(path, change, "copy")


def network_taken_over(path):
    session = fitted(8, 3)
    session.editing.replace_network(opened(path).documents.network, Source("own.net"))
    return saved(train(session, 2), path.with_stem("copy"))


@pytest.mark.parametrize("seed", [2, 500])
@pytest.mark.parametrize(
    "disguise",
    [
        renamed,
        trained_further,
        nudged_by_hand,
        nudged_everywhere,
        without_its_run,
        network_taken_over,
    ],
)
def test_both_of_two_hand_ins_with_the_same_work_are_flagged(disguise, seed, handout, tmp_path):
    original, other = saved(fitted(seed, 80), tmp_path / "a"), saved(fitted(3, 80), tmp_path / "b")
    first, second, third = rows_of(handout, original, disguise(original), other)
    assert [(flag.kind, flag.others) for flag in first.flags] == [("copy", ("copy.snnslab",))]
    assert second.flags[0].others == ("a.snnslab",) and not third.flags


def after_new_weights(handout, path, presses):
    session = opened(handout)
    for _ in range(presses):
        session.training.new_weights()
    return saved(train(session, 10), path)


@pytest.mark.parametrize("presses", [0, 1, 30])
def test_the_same_steps_from_the_given_seed_are_no_copy(presses, handout, tmp_path):
    twins = [after_new_weights(handout, tmp_path / name, presses) for name in "ab"]
    assert flags_of(handout, *twins) == ["", ""]


def test_twins_without_stamps_are_no_copy(handout, tmp_path):
    def as_of_old(record):
        del record["stamps"]
        record["layout"] = "window"

    twins = [altered(after_new_weights(handout, tmp_path / name, 2), as_of_old) for name in "ab"]
    twins += [saved(fitted(), tmp_path / name) for name in "cd"]
    assert flags_of(handout, *twins) == [""] * 4


def test_a_file_that_was_passed_on_is_a_copy_even_from_the_given_seed(handout, tmp_path):
    original, twin = (after_new_weights(handout, tmp_path / name, 0) for name in "ab")
    assert flags_of(handout, original, trained_further(original), twin) == ["copy", "copy", ""]


def test_own_work_in_a_borrowed_file_gets_only_a_remark(handout, tmp_path):
    lent = after_new_weights(handout, tmp_path / "a", 0)
    rows = rows_of(handout, lent, after_new_weights(lent, tmp_path / "b", 1))
    assert not rows[0].flags and "the work differs" in rows[0].remarks[0]


def test_the_same_chosen_seed_with_other_steps_is_no_copy(handout, tmp_path):
    (other := fitted(42, 0)).settings.choose_rule("Rprop")
    files = saved(fitted(42), tmp_path / "a"), saved(train(other, 30), tmp_path / "b")
    assert flags_of(handout, *files) == ["", ""]


def test_a_seed_that_the_teacher_named_is_given(tmp_path):
    (teacher := fitted(epochs=0)).editing.set_notes("Use a semente 42.")
    twins = (saved(fitted(42), tmp_path / name) for name in "ab")
    assert flags_of(saved(teacher, tmp_path / "handout"), *twins) == ["", ""]


def test_one_student_who_hands_in_twice_is_no_copy(handout, tmp_path):
    original = saved(fitted(7), tmp_path / "a")
    assert flags_of(handout, original, renamed(original), senders=["Student 1"] * 2) == ["", ""]


@pytest.mark.parametrize("kind", ["adaline", "hopfield", "dda"])
def test_a_problem_that_leads_everyone_to_the_same_weights_makes_no_copies(kind, tmp_path):
    def work(seed):
        session = Assignment(few_irises(tmp_path), kind=kind, wishes=Wishes(seed=seed)).session()
        return saved(train(session, 300 if kind == "adaline" else 3), tmp_path / str(seed))

    handout, *files = map(work, (1, 50, 60, 70))
    altered(files[0], lambda record: scale_weights(record, 1.0001))
    assert flags_of(handout, *files) == ["replay", "", ""]


def test_the_same_long_text_is_a_copy_unless_it_came_with_the_handout(handout, tmp_path):
    def noted(name, seed, notes):
        return altered(saved(fitted(seed, 2), tmp_path / name), lambda r: r.update(notes=notes))

    files = noted("a", 2, ESSAY), noted("b", 3, f"So: {ESSAY.upper()}"), noted("c", 4, ESSAY[:60])
    assert flags_of(handout, *files) == ["copy", "copy", ""]
    assert flags_of(noted("handout", 1, ESSAY), *files) == ["", "", ""]
