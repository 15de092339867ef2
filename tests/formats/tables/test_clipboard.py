import pytest

from simulator.formats.tables.clipboard import cells_text, parse_cells


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1,5\t2\r\n3\t\r\n", [["1,5", "2"], ["3", ""]]),
        ('"a\tb"\t"say ""x"""\n', [["a\tb", 'say "x"']]),
        ("1,5;2\n3", [["1,5", "2"], ["3", ""]]),
        ("0  1\n-1 0,5\n", [["0", "1"], ["-1", "0,5"]]),
        ("sepal length", [["sepal length"]]),
        ("", []),
    ],
)
def test_parse_cells(text, cells):
    assert parse_cells(text) == cells


def test_formulas_stay_text_and_come_back():
    rows = [["=cmd()", "-1.5", "@x"]]
    assert cells_text(rows) == "'=cmd()\t-1.5\t'@x\n"
    assert parse_cells(cells_text(rows)) == rows
