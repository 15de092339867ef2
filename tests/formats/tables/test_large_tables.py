"""A large table of numbers is read by NumPy, and gives what the ordinary reading gives."""

import numpy as np
import pytest

from simulator.errors import FileError
from simulator.formats.tables import large_tables
from simulator.model import limits
from simulator.model.table import NumberCells

ROWS = [f"{n % 7},{n / 8},{-n},{'ab'[n % 2]}" for n in range(1, 1001)]
PLAIN = "Title\n\nk,x,y,kind\n" + "\n".join(ROWS) + "\n"
ARFF = "@attribute k {0,1,2,3,4,5,6}\n@attribute x real\n@attribute y real\n@attribute c {b,a}\n"


def with_row(row):
    return PLAIN.replace(ROWS[500], row)


VARIANTS = {
    "plain": PLAIN,
    "no header": "\n".join(ROWS),
    "semicolons": PLAIN.replace(",", ";").replace(".", ",").replace(";a", ";a.1,b"),
    "whole numbers": PLAIN.replace(".", "").replace("-", ""),
    "huge numbers": with_row(f"1,{10**30},2,a").replace(".", "").replace("-", ""),
    "tabs": PLAIN.replace(",", "\t"),
    "blanks": PLAIN.replace(",", "  "),
    "padded": PLAIN.replace("\n", ",\n"),
    "quoted": PLAIN.replace(",a", ',"a, b"'),
    "total": PLAIN + "Total,1,2,\n\nSource: none\n",
    "gaps": with_row("NA,,nan,?"),
    "other gaps": with_row("-,#DIV/0!,-999,a"),
    "a typing error": with_row("1,2x,inf,a"),
    "things to skip": with_row("# a comment\n\n,,,\nk,x,y,kind"),
    "ARFF": ARFF + "@data\n" + "\n".join(ROWS),
}


@pytest.fixture
def as_large(read, monkeypatch):
    def as_large(text, **options):
        monkeypatch.setattr(large_tables, "LARGE", 1000)
        return read(text, **options)

    return as_large


@pytest.mark.parametrize("variant", VARIANTS)
def test_both_ways_agree(read, as_large, variant):
    slow, fast = (each(VARIANTS[variant], missing=("-999",)) for each in (read, as_large))
    assert any(isinstance(column.cells, NumberCells) for column in fast.columns)
    assert (fast.lines, fast.has_header) == (slow.lines, slow.has_header)
    for ours, theirs in zip(fast.columns, slow.columns, strict=True):
        for field in ("name", "numbers", "missing", "is_numeric", "fault", "declared"):
            np.testing.assert_equal(getattr(ours, field), getattr(theirs, field))
        assert ours.is_numeric or ours.cells == theirs.cells


def test_cells_are_written_out_when_asked_for():
    cells = NumberCells(np.array([1, np.nan, 0.25]))
    assert (list(cells), cells[-1], cells[:2]) == (["1", "", "0.25"], "0.25", ["1", ""])


def test_a_short_row_is_refused_with_its_line(as_large):
    with pytest.raises(FileError, match="line 504: this row has 3 cells"):
        as_large(with_row("1,2,a"))


@pytest.mark.parametrize(
    "text",
    [PLAIN + ",62562.5,-500500,\n", with_row('1,2,3,"a\nb"'), "# a comment\n" * 400 + PLAIN],
    ids=["sums", "line break", "preamble"],
)
def test_what_the_ends_do_not_show_is_read_the_ordinary_way(as_large, text):
    assert len(as_large(text)) == 1000


def test_numbers_have_a_limit_of_their_own(as_large, monkeypatch):
    assert limits.MAX_NUMBER_CELLS >= 70_000 * 785
    monkeypatch.setattr(limits, "MAX_TABLE_CELLS", 3000)
    assert len(as_large(PLAIN)) == 1000
    monkeypatch.setattr(limits, "MAX_NUMBER_CELLS", 3999)
    with pytest.raises(FileError, match="3999 numbers"):
        as_large(PLAIN)
