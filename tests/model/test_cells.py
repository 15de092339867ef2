import numpy as np
import pytest

from simulator.model.cells.column import Cells
from simulator.model.cells.writing import among_texts, exact_texts, number_cells, rounded_texts


@pytest.mark.parametrize("stem", ["", "é", "a rather long name ", "far too long a name " * 3])
@pytest.mark.parametrize("kinds", [3, 100, 10**9])
def test_cells_are_told_apart_in_the_order_of_their_rows(stem, kinds):
    texts = ["", *(f"{stem}{n}" for n in np.random.default_rng(0).integers(0, kinds, 9000))]
    cells = Cells.of(texts)
    words, indices = cells.distinct
    assert list(cells) == texts == [words[at] for at in indices]
    assert words == list(dict.fromkeys(texts))
    assert cells.equal_to(texts[-1]).tolist() == [n for n, x in enumerate(texts) if x == texts[-1]]


def test_a_stored_number_is_not_changed():
    cells = Cells.of(["1.5", "1.5", "a"], np.array([True, False, False])).changed({"1.5": "b"})
    assert (list(cells), cells.stored.tolist()) == (["1.5", "b", "a"], [True, False, False])


def test_numbers_are_written_as_python_writes_them():
    rng = np.random.default_rng(0)
    usual = rng.normal(size=600) * 10 ** rng.uniform(-9, 20, 600)
    for values in (np.append(usual, [0, -0.0, 10, 1e-4, np.inf, 5e-324]), usual[abs(usual) < 1e5]):
        assert list(number_cells(values)) == [repr(x).removesuffix(".0") for x in values.tolist()]
        for digits in (6, 13, 17):
            rounded = (float(f"{x:z.{digits}g}") for x in values.tolist())
            assert rounded_texts(values, digits) == [repr(x).removesuffix(".0") for x in rounded]
    assert exact_texts(np.array([np.nan, 2])) == ["", "2"]


def test_texts_among_numbers_stay_as_they_are():
    values = np.array([1.0, np.nan, 2.5, np.nan, np.nan, -0.0])
    assert among_texts(values, ["100%s", "null", "1.0,"], "|") == "1|100%s|2.5|null|1.0,|-0|"
