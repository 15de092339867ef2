"""Telling the rows of a table apart."""

from typing import NamedTuple

import numpy as np

from simulator.model.arrays import Floats, Indices


class DistinctRows(NamedTuple):
    rows: Floats  # In rising order.
    places: Indices  # For each of the table's rows, which of those it is.
    counts: Indices


def distinct_rows(table: Floats) -> DistinctRows:
    """As `np.unique` along the first axis, which compares number by number, and so is slow.

    Here a row is one string of bytes, which sorts as its numbers do.
    """
    bits = np.add(table, 0.0, dtype=float, order="C").view(np.int64)  # −0 becomes 0.
    bits ^= bits >> 63 | np.iinfo(np.int64).min
    keys = np.ndarray(len(table), f"V{8 * table.shape[1]}", bits.astype(">i8"))
    _, firsts, places, counts = np.unique(keys, True, True, True)
    return DistinctRows(table[firsts], places, counts)
