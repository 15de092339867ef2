"""What the cells of a column are as numbers, with either decimal sign."""

import string
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from simulator.formats.tables.cells.dressed_numbers import all_readings
from simulator.formats.tables.cells.numbers import (
    MAY_BE_NUMBER,
    is_missing,
    is_number,
)
from simulator.formats.tables.cells.plain_numbers import (
    COMMA,
    COMMA_OR_THOUSANDS,
    OTHER,
    POINT,
    POINT_OR_THOUSANDS,
    STORED_POINT,
    Plain,
    plain_numbers,
)
from simulator.model.arrays import Flags, Floats
from simulator.model.cells.column import Cells
from simulator.properties import cached_property

UNCLEAR_WITH = {".": POINT_OR_THOUSANDS, ",": COMMA_OR_THOUSANDS}
_FEW_WORDS = 200
_EACH_BYTE = np.uint64(0x0101010101010101)  # Times this, eight bytes add up in the highest.
# By its first byte, how long a missing value can be. That rules out names and dates at once.
_LONGEST_GAP = np.full(256, 2**62)
_LONGEST_GAP[list((string.ascii_letters + string.digits).encode())] = len("none")
_LONGEST_GAP[list(b"EIMeim")] = len("infinity")


class Readings(NamedTuple):
    point: Floats
    comma: Floats


class ColumnNumbers:
    """Plain numbers are read all at once, and each different word among the others by itself."""

    def __init__(self, cells: Cells, plain: Plain) -> None:
        self.cells, self.plain = cells, plain
        self.is_plain = not plain.found & OTHER

    @cached_property
    def is_other(self) -> Flags:
        return np.equal(self.plain.forms, OTHER)

    @cached_property
    def others(self) -> Cells:
        return self.cells if self.is_other.all() else self.cells[self.is_other]

    def where(self, test: Callable[[str], object], among: Flags | None = None) -> Flags:
        """Which cells pass a test that no plain number would."""
        if self.others is self.cells:
            return self.cells.where(test, among)
        found = np.zeros(len(self.cells), dtype=bool)
        if not self.is_plain and (among is None or among.any()):
            found[self.is_other] = self.others.where(
                test, None if among is None else among[self.is_other]
            )
        return found

    @cached_property
    def may_hold_number(self) -> Flags:
        """Which of the others do not begin with a word. Among many names, that spares a search."""
        if self.is_plain or len(self.others.distinct.words) < _FEW_WORDS:
            return self.is_other
        openings, found = self.others.openings, self.is_other.copy()
        letters = (openings | np.uint8(0x20)) - np.uint8(ord("a")) < 26
        digits = openings - np.uint8(ord("0")) < 10
        letter_count = (letters.view(np.uint64) * _EACH_BYTE >> np.uint64(56)).ravel()
        found[self.is_other] = (letter_count < 4) | (digits.view(np.uint64).ravel() > 0)
        return found

    @cached_property
    def gaps(self) -> Flags:
        """What would be a missing value among numbers."""
        starts, lengths = self.cells.store.spans(self.cells.places)
        longest = _LONGEST_GAP.take(self.cells.store.bytes.take(starts))
        return self.where(is_missing, self.is_other & (lengths <= longest))

    @cached_property
    def both(self) -> Readings:
        both = Readings(
            self._plain_unless(COMMA, COMMA_OR_THOUSANDS),
            self._plain_unless(POINT | STORED_POINT, POINT_OR_THOUSANDS),
        )
        if (likely := self.where(MAY_BE_NUMBER.fullmatch, self.may_hold_number)).any():
            words, indices = self.others.distinct
            indices = indices[likely[self.is_other]]
            found, used = np.empty((len(words), 2)), np.bincount(indices).nonzero()[0]
            found[used] = all_readings([words[at] for at in used.tolist()])
            both.point[likely], both.comma[likely] = found[indices].T
            both.comma[self.where(lambda cell: "." in cell, likely & self.cells.stored)] = np.nan
        return both

    def _plain_unless(self, impossible: int, thousands: int) -> Floats:
        values, forms, found = self.plain
        values = (
            np.where(forms & impossible, np.nan, values) if found & impossible else values.copy()
        )
        if found & thousands:
            values = np.where(forms == thousands, np.rint(values * 1000), values)
        return values

    def values(self, mark: str = ".") -> Floats:
        """With this decimal sign, or else with the other."""
        if self.is_plain and not self.plain.found & UNCLEAR_WITH["," if mark == "." else "."]:
            return self.plain.values
        first, second = self.both if mark == "." else self.both[::-1]
        return np.where(np.isnan(first), second, first)

    @cached_property
    def unclear(self) -> Flags:
        """Where the decimal sign matters."""
        if self.is_plain:
            return self.plain.forms & (POINT_OR_THOUSANDS | COMMA_OR_THOUSANDS) > 0
        return np.abs(self.both.point - self.both.comma) > 0

    def marks(self) -> set[str]:
        """The decimal signs that some cell proves. A stored number says nothing of typed ones."""
        if self.is_plain:
            return {mark for mark, form in ((".", POINT), (",", COMMA)) if self.plain.found & form}
        no_point, no_comma = map(np.isnan, self.both)
        unread = np.count_nonzero(no_point & no_comma)
        if unread - np.count_nonzero(self.others.lengths == 0) > len(no_point) - unread:
            return set()
        found = {"."} if (no_comma & ~no_point & ~self.cells.stored).any() else set()
        return found | ({","} if (no_point & ~no_comma).any() else set())


def read_column(cells: Cells) -> ColumnNumbers:
    return ColumnNumbers(cells, plain_numbers([cells])[0])


def numbers_and_gaps(cells: Cells) -> tuple[Flags, Flags]:
    """Which cells are numbers, and which are missing values."""
    column = read_column(cells)
    return ~column.is_other | column.where(is_number), column.gaps
