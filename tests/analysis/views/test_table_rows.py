import numpy as np

from simulator.analysis.views.fitted_curve import widest_fork
from simulator.analysis.views.table_rows import c_call, rows_around, table_columns
from simulator.model.coding import Coding, ColumnCoding
from simulator.model.patterns import PatternSet


def test_the_rows_stay_within_the_table():
    found = [rows_around(row, 5, 20) for row in (0, 10, 19)]
    assert found == [range(5), range(8, 13), range(15, 20)]
    assert rows_around(1, 5, 3) == range(3)


def test_the_cells_are_in_the_users_units():
    kind = ColumnCoding("kind", True, ("oak", "elm"))
    coding = Coding((ColumnCoding("height", offset=10, scale=4), kind))
    patterns = PatternSet(np.array([[0.0], [0.5]]), np.eye(2), coding=coding)
    assert table_columns(patterns, range(2), 5) == [
        ("height", ["10", "12"]),
        ("kind", ["oak", "elm"]),
    ]


def test_a_wide_pattern_without_a_table_is_cut_short():
    patterns = PatternSet(np.ones((1, 30)), np.eye(1, 20, 19))
    titles = [each.title for each in table_columns(patterns, range(1), 4)]
    assert titles == ["x1", "x2", "y1", "y2"]
    lines = c_call(patterns, 0, patterns.targets[0])
    assert lines[2].code.endswith("1, ...};") and lines[-1].is_answer


def test_a_fork_needs_a_value_with_two_successors():
    wave = np.array([[0, 1], [1, 2], [2, 1], [1, 0.0]])
    assert widest_fork(wave).tolist() == [[1, 2], [1, 0]]
    assert not len(widest_fork(wave[:2])) and not len(widest_fork(wave[2:]))
