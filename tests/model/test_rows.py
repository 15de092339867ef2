import numpy as np
import pytest

from simulator.model.rows import distinct_rows


@pytest.mark.parametrize("width", [0, 1, 2, 7])
def test_distinct_rows_are_numpys_in_the_same_order(width):
    values = [-np.inf, -2.5, -1e-300, -0.0, 0.0, 1e-310, 1.0, 256.0, np.inf]
    table = np.asfortranarray(np.random.default_rng(width).choice(values, (300, width)))
    rows, places, counts = np.unique(table + 0.0, axis=0, return_inverse=True, return_counts=True)
    found = distinct_rows(table)
    assert np.array_equal(found.rows, rows) and np.array_equal(found.counts, counts)
    assert np.array_equal(found.places, places.ravel())
