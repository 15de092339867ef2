"""Whatever coding a set was given, it must meet a network as if it had been coded like it."""

from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.data.preprocessing import plan_import
from simulator.analysis.data.recipes import ColumnWords, Recipe, Scaling
from simulator.errors import UserError
from simulator.formats.tables.opening import open_table
from simulator.model.editing.pattern_editing import name_columns
from simulator.model.patterns import PatternSet
from simulator.model.recoding import recoded

TRAINING = [
    "size,colour,class",
    *(f"{100 + 7 * n},{'rgb'[n % 3]},{1 + n // 3 % 3}" for n in range(12)),
]


@pytest.fixture
def imported(tmp_path):
    def imported(lines, words=None, **recipe):
        (tmp_path / "t.csv").write_text("\n".join(lines))
        table = open_table(tmp_path / "t.csv")
        choices = (words or ColumnWords()).choices(table)
        return plan_import(table, Recipe(choices, **recipe)).training()

    return imported


@pytest.mark.parametrize(
    "lines",
    [
        ["colour,class,size", "b,3,150", "r,1,90", "g,2,120", "b,3,101", "r,1,99", "g,2,7"],
        ["SIZE,Colour,Class", "150,b,3", "90,r,2", "95,r,2"],
        ["size,colour,class,extra", "150,b,3,1.5", "?,r,1,2.5", "80,?,1,0.5", "81,b,3,0.5"],
        ["150,b,3", "90,r,2", "95,g,2"],
    ],
    ids=["another order", "classes missing", "gaps and more columns", "no header"],
)
@pytest.mark.parametrize("own", [{}, {"scaling": Scaling.STANDARD, "off": -1.0}])
def test_a_set_in_another_coding_becomes_what_importing_alike_gives(imported, lines, own):
    coding = imported(TRAINING, scaling=Scaling.UNIT).coding
    found, alike = recoded(imported(lines, **own), coding), imported(lines, like=coding)
    assert found.inputs == pytest.approx(alike.inputs)
    assert np.array_equal(found.targets, alike.targets)
    assert (found.coding, found.column_names) == (coding, alike.column_names)


@pytest.mark.parametrize(
    ("lines", "difference"),
    [
        (["weight,colour,class", "1.5,r,1", "2.5,g,2"], '"size".*"weight"'),
        (["size,colour,grade", "1.5,r,1", "2.5,g,2"], '"class".*"grade"'),
        (["size,colour,class", "1.5,r,1", "2.5,y,2"], '"y" in the column "colour"'),
        (["size,colour,class", "1.5,r,1", "2.5,g,7"], '"7" in the column "class"'),
        (["size,colour,class", "big,r,1", "small,g,2"], '"size"'),
    ],
)
def test_what_does_not_fit_is_refused_with_the_difference(imported, lines, difference):
    coding = imported(TRAINING).coding
    with pytest.raises(UserError, match=difference):
        recoded(imported(lines), coding)
    with pytest.raises(UserError, match=difference):
        imported(lines, like=coding)


def test_rows_without_targets_get_their_last_input_back(imported):
    coding = imported(TRAINING).coding
    found = recoded(imported(["size,colour", "150,b", "90,r"]), coding)
    assert (found.inputs.tolist(), found.output_count) == ([[150, 1, 0, 0], [90, 0, 0, 1]], 0)


def test_a_series_is_rescaled_step_by_step_and_keeps_its_window(imported):
    lines = ["u,v", *(f"{n * n},{50 - n * 1.5}" for n in range(9))]
    scaled = imported(lines, window=2, scaling=Scaling.STANDARD)
    found = recoded(imported(lines, window=2), scaled.coding)
    assert found.inputs == pytest.approx(scaled.inputs)
    assert found.targets == pytest.approx(scaled.targets)
    with pytest.raises(UserError, match="window of 3"):
        recoded(imported(lines, window=3), scaled.coding)


def test_a_renamed_column_is_still_the_same(imported):
    patterns = imported(TRAINING, scaling=Scaling.UNIT)
    renamed = name_columns(patterns, 0, ["length"])
    assert np.array_equal(recoded(renamed, patterns.coding).inputs, patterns.inputs)


def test_plain_patterns_are_scaled_only_if_they_clearly_are_not_yet(imported):
    scaled, raw = imported(TRAINING, scaling=Scaling.UNIT), imported(TRAINING)
    for each in (scaled, raw):
        found = recoded(PatternSet(each.inputs, each.targets), scaled.coding)
        assert found.inputs == pytest.approx(scaled.inputs)


def test_exported_patterns_are_not_scaled_twice(imported, tmp_path):
    patterns = imported(TRAINING, scaling=Scaling.UNIT)
    network = replace(simulator.new("4-3"), coding=patterns.coding)
    simulator.save(patterns, tmp_path / "seen.csv")
    for again in (tmp_path / "seen.csv", simulator.load_table(tmp_path / "seen.csv")[0]):
        assert simulator.score(network, again).sse == simulator.score(network, patterns).sse


def test_a_yes_or_no_in_other_numbers_is_recoded_or_refused(imported):
    def lines(no, yes):
        return ["x,d", f"1.5,{no}", f"2.5,{yes}", f"0.5,{no}"]

    coding = imported(lines(0, 1)).coding
    for found in (imported(lines(-1, 1), like=coding), recoded(imported(lines(-1, 1)), coding)):
        assert found.targets.ravel().tolist() == [0, 1, 0]
    with pytest.raises(UserError, match='"2" in the column "d"'):
        imported(lines(1, 2), like=coding)
    with pytest.raises(UserError, match='"2" in the column "d"'):
        recoded(imported(lines(1, 2)), coding)


@pytest.mark.parametrize("training_counts", [False, True])
@pytest.mark.parametrize("first", [None, 1, 101])
@pytest.mark.parametrize("labelled", [False, True])
def test_row_numbers_never_shift_a_table_without_a_header(
    imported, training_counts, first, labelled
):
    inputs = [[0.5, 7.5], [2.5, 1.5], [1.5, 3.5], [4.5, 0.5], [3.5, 2.5]]

    def lines(first, labelled):
        rows = ([*row, *[n % 2] * labelled] for n, row in enumerate(inputs))
        return [
            ",".join(map(str, [first + n, *row] if first else row)) for n, row in enumerate(rows)
        ]

    coding = imported(lines(1 if training_counts else None, True)).coding
    found = imported(lines(first, labelled), like=coding)
    assert (found.inputs.tolist(), found.output_count) == (inputs, labelled)


def test_raw_arrays_are_known_by_their_distance_from_what_was_learnt(imported):
    lines = ["a,b,class", *(f"{5 + n % 7 / 4},{3 + n % 5 / 5},{'ab'[n % 2]}" for n in range(20))]
    scaled, raw = imported(lines, scaling=Scaling.STANDARD), imported(lines)
    found = recoded(PatternSet(raw.inputs, raw.targets), scaled.coding)
    assert found.inputs == pytest.approx(scaled.inputs)
