"""The flag `data`."""

from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.data.recipes import ColumnWords, Scaling
from simulator.formats.files import save_file
from simulator.model.editing.pattern_editing import take_rows
from simulator.workspace.coursework.fitting import USUAL_RECIPE, Assignment
from simulator.workspace.runs.experiments import load_run, plan_for
from simulator.workspace.state import SetRole
from tests.workspace.marking.classes import (
    IRIS,
    altered,
    change_set,
    fitted,
    flags_of,
    opened,
    rows_of,
    saved,
    series_in,
    train,
)


def evidence(handout, path, **options):
    (flag,) = rows_of(handout, path, **options)[0].flags
    assert flag.kind == "data"
    return flag.evidence


def changed(handout, tmp_path, **changes):
    def change(record):
        for role, how in changes.items():
            change_set(record, role, how)

    return altered(saved(opened(handout), tmp_path / "a"), change)


def edit_row_5(patterns):
    inputs = patterns.inputs.copy()
    inputs[4, 1] += 0.01
    return replace(patterns, inputs=inputs)


def relabel_row_5(patterns):
    targets = patterns.targets.copy()
    targets[4] = np.roll(targets[4], 1)
    return replace(patterns, targets=targets)


@pytest.mark.parametrize("role", ["training", "test"])
@pytest.mark.parametrize(
    ("change", "words"),
    [
        (edit_row_5, "changed or removed (row 5)"),
        (relabel_row_5, "not in the given set (row 5)"),
        (lambda p: take_rows(p, np.arange(2, len(p))), "changed or removed (rows 1, 2)"),
        (lambda p: take_rows(p, np.r_[: len(p), 0]), "1 row was not in the given set"),
    ],
)
def test_a_changed_set_is_flagged_with_its_rows(role, change, words, handout, tmp_path):
    found = evidence(handout, changed(handout, tmp_path, **{role: change}))
    assert found.lower().startswith(role) and words in found


def sets_of(path):
    state = opened(path).documents.state
    return (state.with_role(role).patterns for role in (SetRole.TRAINING, SetRole.TEST))


def joined(one, other):
    sides = (np.vstack([getattr(s, side) for s in (one, other)]) for side in ("inputs", "targets"))
    return type(one)(*sides, coding=one.coding)


def test_test_rows_that_were_moved_into_training_are_flagged(handout, tmp_path):
    _, test = sets_of(handout)
    path = changed(
        handout,
        tmp_path,
        training=lambda p: joined(p, take_rows(test, np.arange(3))),
        test=lambda p: take_rows(p, np.arange(3, len(p))),
    )
    assert "3 of the 30 test rows are in the training set (rows 121," in evidence(handout, path)


def test_a_test_set_made_of_training_rows_is_flagged(handout, tmp_path):
    training, _ = sets_of(handout)
    path = changed(handout, tmp_path, test=lambda _: take_rows(training, np.arange(30)))
    assert "Test: 30 rows were not in the given set" in evidence(handout, path)


def test_swapped_roles_are_flagged(handout, tmp_path):
    def swap(record):
        first, second = record["sets"]
        first["role"], second["role"] = second["role"], first["role"]

    path = altered(saved(opened(handout), tmp_path / "a"), swap)
    assert "given as “Test” is used as “Training”" in evidence(handout, path)


def test_hidden_rows_in_the_training_set_are_flagged(handout, tmp_path):
    save_file(hidden := list(sets_of(handout))[1], test := tmp_path / "hidden.pat")
    given = altered(saved(opened(handout), tmp_path / "given"), lambda r: r["sets"].pop())
    path = changed(given, tmp_path, training=lambda p: joined(p, hidden))
    assert evidence(given, path, test=test).startswith("30 of the 30 test rows")


def in_own_units(patterns):
    scales, offsets = (each[:4] for each in patterns.coding.unit_scales())
    return replace(patterns, inputs=patterns.inputs * scales + offsets, coding=None)


@pytest.mark.parametrize(
    "change",
    [
        lambda p: take_rows(p, np.random.default_rng(0).permutation(len(p))),
        lambda p: replace(p, coding=None, column_names=()),
        lambda p: replace(p, inputs=p.inputs.round(5)),
        lambda p: replace(p, inputs=3 * p.inputs - 1, coding=None),
        in_own_units,
    ],
)
def test_the_same_data_in_another_form_are_not_flagged(change, handout, tmp_path):
    assert flags_of(handout, changed(handout, tmp_path, training=change, test=change)) == [""]


@pytest.mark.parametrize("recipe", [{"scaling": Scaling.NONE}, {"off": -1.0}])
def test_the_table_imported_again_in_another_coding_is_scored_alike(recipe, handout, tmp_path):
    (row,) = rows_of(handout, saved(fitted(epochs=100, **recipe), tmp_path / "a"))
    assert not row.flags and row.test_accuracy > 0.6


def test_leaving_out_a_column_is_not_flagged(tmp_path):
    handout = saved(fitted(epochs=0, test=0.0), tmp_path / "handout")
    session = Assignment(IRIS, columns=ColumnWords(ignore=["1"])).session()
    (row,) = rows_of(handout, saved(train(session, 2), tmp_path / "a"), test=IRIS)
    assert not row.flags and row.test_accuracy is not None


def test_a_fold_and_a_set_of_ones_own_are_not_flagged(handout, tmp_path):
    fold, own = opened(handout), opened(handout)
    plan = plan_for(fold.documents, fold.runs, 1, folds=3)
    load_run(fold.notices, fold.training, plan, plan.key(1))
    own.pattern_editor.add_set(edit_row_5(next(sets_of(handout))), "own.pat")
    spare = saved(own, tmp_path / "spare")
    own.pattern_editor.set_role(SetRole.TRAINING)
    files = saved(train(fold, 3), tmp_path / "fold"), spare, saved(own, tmp_path / "own")
    rows = rows_of(handout, *files)
    assert [row.flags for row in rows] == [()] * 3
    assert "held out" in rows[0].remarks[0] and "student's own" in rows[2].remarks[0]


def test_holding_out_a_part_of_the_given_rows_is_not_flagged(tmp_path):
    handout = saved(fitted(epochs=0, test=0.0), tmp_path / "handout")
    assert flags_of(handout, saved(fitted(4, split=4, validation=0.2), tmp_path / "a")) == [""]


def test_another_split_is_scored_on_rows_that_it_held_out(handout, tmp_path):
    path, test = saved(fitted(2, split=2), tmp_path / "a"), tmp_path / "hidden.pat"
    hidden = list(sets_of(handout))[1]
    save_file(replace(hidden, inputs=hidden.inputs + 0.01), test)
    (row,) = rows_of(handout, path)
    own = simulator.score(simulator.load(path), list(sets_of(path))[1])
    assert not row.flags and row.test_accuracy == own.accuracy and "own test" in row.remarks[0]
    few = saved(fitted(2, split=2, test=0.04), tmp_path / "few")
    assert "test rows are in the training set" in evidence(handout, few)
    (row,) = rows_of(handout, path, test=test)
    assert not row.flags and "split afresh" in row.remarks[0]


def test_a_series_with_another_window_is_not_flagged(tmp_path):
    def forecast(window):
        recipe = replace(USUAL_RECIPE, window=window)
        session = Assignment(series_in(tmp_path), recipe=recipe).session()
        return saved(session, tmp_path / str(window))

    assert flags_of(forecast(6), forecast(3), forecast(12)) == ["", ""]
