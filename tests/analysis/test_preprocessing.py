import numpy as np
import pytest

from simulator.analysis.categories import histogram
from simulator.analysis.preprocessing import plan_import
from simulator.analysis.recipes import Missing, Recipe, Scaling, default_uses, uses_like
from simulator.analysis.splitting import split_stratified
from simulator.errors import FileError
from simulator.formats.tables import open_table
from simulator.model.table import Role


@pytest.fixture
def table(tmp_path):
    def table(*lines):
        (tmp_path / "t.csv").write_text("\n".join(lines), encoding="utf-8")
        return open_table(tmp_path / "t.csv")

    return table


def plan(table, **choices):
    return plan_import(table, Recipe(default_uses(table), **choices))


def test_the_split_is_stratified_and_seeded():
    classes = np.repeat([0, 1, 2], [60, 40, 1])
    parts = split_stratified(classes, 0.2, 0.2, seed=3)
    assert sorted(np.concatenate(parts)) == list(range(101))
    assert [np.bincount(classes[p]).tolist() for p in parts] == [[36, 24, 1], [12, 8], [12, 8]]
    assert (split_stratified(classes, 0.2, 0.2, seed=3)[2] == parts[2]).all()
    assert (split_stratified(classes, 0.2, 0.2, seed=4)[2] != parts[2]).any()


@pytest.mark.parametrize("scaling", Scaling)
def test_the_test_part_influences_nothing(table, scaling):
    rows = [f"{n * n},{n % 2}" for n in range(20)]
    before = plan(table("x,y", *rows), scaling=scaling, test=0.3)
    for row in before.parts[2]:
        rows[row] = f"9999,{row % 2}"
    assert plan(table("x,y", *rows), scaling=scaling, test=0.3).coding == before.coding


def test_missing_inputs_are_filled_and_missing_targets_dropped(table):
    data = table("x,c,y", "1,red,0", ",Red,1", "5,,1", "3,blue,0", "100,red,")
    filled = plan(data, off=-1.0)
    assert filled.sets()[0].inputs.tolist() == [[1, -1, 1], [3, -1, 1], [5, -1, 1], [3, 1, -1]]
    assert "filled with 3 (line 3)" in " ".join(filled.notices)
    assert "dropped for a missing value (line 6)" in " ".join(filled.notices)
    assert plan(data, missing=Missing.DROP).parts[0].tolist() == [0, 3]


def test_a_series_is_split_in_order_and_no_window_spans_a_gap(table):
    data = table("v", "1", "2", "3", "?", "5", "6", "7", "8")
    training, _, test = plan(data, window=2, missing=Missing.DROP, test=0.3).sets()
    assert training.inputs.tolist() == [[1, 2], [5, 6]]
    assert training.column_names == ("v (t-2)", "v (t-1)", "v")
    assert (test.inputs.tolist(), test.targets.tolist()) == ([[6, 7]], [[8]])


@pytest.mark.parametrize("form", ["person {}", "2024-01-0{}", "{} Mar 2024", "4530{}"])
def test_names_and_dates_are_not_inputs(table, form):
    data = table(
        "data,x,y,notes", *(f"{form.format(n)},{n},1,{'odd' * (n == 2)}" for n in range(1, 10))
    )
    roles = [use.role for use in default_uses(data)]
    assert roles == [Role.NAMES, Role.INPUT, Role.TARGET, Role.IGNORED]


def test_new_data_is_coded_like_the_training_set(table):
    coding = plan(table("x,c,y", "10,a,1", "30,b,2"), scaling=Scaling.UNIT).coding

    def coded(*lines):
        data = table(*lines)
        return plan_import(data, Recipe(uses_like(data, coding), like=coding)).sets()[0]

    assert coded("C,X", "b,50", "b,").inputs.tolist() == [[2, 0, 1], [0.5, 0, 1]]
    assert coded("20,a,2").targets.tolist() == [[1]]
    with pytest.raises(FileError, match="line 3"):
        coded("x,c", "1,a", "1,z")


def test_histograms(table):
    x, y = table("x,y", "0.5,b", "1,a", ",b", "10.5,b").columns
    assert histogram(x, False).counts.tolist() == [2, 0, 0, 0, 1]
    assert histogram(y, True).counts.tolist() == [1, 3]


@pytest.mark.parametrize(
    ("title", "first", "role"),
    [("row", 0, Role.NAMES), ("Nº", 1, Role.NAMES), ("month", 1, Role.INPUT), ("n", 5, Role.INPUT)],
)
def test_row_numbers_are_not_an_input(table, title, first, role):
    rows = (f"{first + n},{n % 3},{n % 2},{'ab'[n > 4]}" for n in range(10))
    assert default_uses(table(f"{title},x,y,class", *rows))[0].role is role
