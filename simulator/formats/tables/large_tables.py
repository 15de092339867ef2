"""Large tables of numbers, read without making a string of every cell.

Their first and last lines are read as any table is. That settles the separator, the header, the
totals and the decimal sign, and NumPy reads what lies between.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from simulator.formats.tables.cells.comments import SIGN
from simulator.formats.tables.cells.grid import Body, Stored
from simulator.formats.tables.cells.layout import wrong_width
from simulator.formats.tables.cells.numbers import is_missing
from simulator.formats.tables.separators import split_line
from simulator.formats.text import lines_of, pieces_of
from simulator.model.limits import check_number_count, check_table_size
from simulator.model.table import NumberCells

LARGE = 1_000_000  # Characters.
_FIRST_LINES, _LAST_LINES = 300, 40
_SWAPPED_SIGNS = str.maketrans(".,", ",.")
_SURELY_DECIMAL = re.compile(
    r"[-+]?(?:(?:0?|\d{4,})[.,]\d+|\d+[.,](?:\d\d?|\d{4,}))(?:[eE][-+]?\d+)?"
)


def both_ends(text: str) -> str | None:
    """A large text with its middle lines emptied, so that the others keep their numbers."""
    if len(text) < LARGE:
        return None
    data = re.search(r"^@data", text[:LARGE], re.IGNORECASE | re.MULTILINE)
    head, tail = data.end() if data else 0, len(text)
    for _ in range(_FIRST_LINES):
        head = text.find("\n", head) + 1 or len(text)
    for _ in range(_LAST_LINES):
        tail = max(0, text.rfind("\n", 0, tail))
    if head >= tail:
        return None
    check_table_size(lines := text.count("\n", head, tail), 0)
    return text[:head] + "\n" * lines + text[tail:]


def whole_body(text: str, ends: Body, separator: str, decimal: str) -> Body | None:
    """None unless the ends are mostly plain numbers, in rows of one line each."""
    first, last = ends.lines[0], ends.lines[-1]
    if not ends.places or len(ends.lines) <= _LAST_LINES or last <= text.count("\n") - _LAST_LINES:
        return None
    *above, model = islice(lines_of(text), first)
    row = split_line(model, separator)
    pairs = list(zip(ends.places, ends.columns, strict=True))
    if any(row[place : place + 1] != [cells[0]] for place, cells in pairs):
        return None
    distinct = {place: set(cells) for place, cells in pairs}
    sign = decimal or _decimal_sign(set().union(*distinct.values()), separator)
    if sign in ("", separator):
        return None
    plain = re.compile(rf"[-+]?(?:(?:0|[1-9]\d*)(?:[{sign}]\d*)?|[{sign}]\d+)(?:[eE][-+]?\d+)?")
    numeric = {
        place
        for place, heading in zip(ends.places, ends.headings, strict=True)
        if not heading.is_nominal
        if all(plain.fullmatch(cell) or is_missing(cell, False) for cell in distinct[place])
    }
    if len(numeric) * 2 < len(pairs):
        return None
    check_number_count((last - first + 1) * len(row))
    loader = _Loader(last - first + 1, len(row), numeric, separator, sign)
    start, header = 1, set(above)
    for piece in pieces_of(text):
        lines = piece.split("\n")
        rows = {
            number: line
            for number, line in enumerate(lines, start)
            if first <= number <= last and line.strip(" \t;,") and line not in header
            if not _is_comment(line, 0 in numeric)
        }
        if any(line.count('"') % 2 for line in rows.values() if '"' in line):
            return None
        loader.add(rows)
        start += len(lines)
    return loader.body(ends)


def _is_comment(line: str, starts_with_number: bool) -> bool:
    if not (sign := SIGN.match(line)) or not sign["usual"]:
        return False
    return line[sign.end() :][:1].isspace() or (
        starts_with_number and not re.match("#[A-Z#]", line)
    )


def _decimal_sign(cells: set[str], separator: str) -> str:
    """None if there are only such as 1.234, which are left to the ordinary reading."""
    proofs = "".join(filter(_SURELY_DECIMAL.fullmatch, cells))
    if separator != "," and "," in proofs:
        return ","
    if "." in proofs:
        return "."
    if any(re.fullmatch(r"[-+]?\d+[.,]\d+", cell) for cell in cells):
        return ""
    return "," if separator == ";" else "."


class _Loader:
    """A matrix of the numbers. In a column of words it holds each word's index."""

    def __init__(self, rows: int, width: int, numeric: set[int], separator: str, sign: str) -> None:
        self.words: dict[int, dict[str, int]] = {at: {} for at in range(width) if at not in numeric}
        check_table_size(rows * len(self.words), width)
        self.values = np.empty((rows, width), order="F")
        self.separator, self.has_commas = separator, sign == ","
        self.lines: list[int] = []
        self.strays = defaultdict[int, dict[int, str]](dict)  # Other text among numbers.

    def add(self, rows: dict[int, str]) -> None:
        start = len(self.lines)
        self.lines += rows
        if rows and not self._add_plain(list(rows.values()), start):
            for row, (number, line) in enumerate(rows.items(), start):
                self._add_cells(split_line(line, self.separator), row, number)

    def _swapped(self, text: str) -> str:
        return text.translate(_SWAPPED_SIGNS) if self.has_commas else text

    def _indexer(self, column: int) -> Callable[[str], int]:
        known = self.words[column]
        return lambda word: known.setdefault(self._swapped(word).strip(), len(known))

    def _add_plain(self, lines: list[str], start: int) -> bool:
        text = "".join(lines := list(map(self._swapped, lines)))
        # Pixels are read several times faster as whole numbers.
        are_whole = not any(sign in text for sign in ".eEnN-")
        try:
            found = np.loadtxt(
                lines,
                dtype=np.uint64 if are_whole else np.float64,
                delimiter=self.separator.strip(" ") or None,
                comments=None,
                quotechar='"',
                ndmin=2,
                converters={at: self._indexer(at) for at in self.words} or None,
            )
        except (ValueError, IndexError):
            return False
        if found.shape != (len(lines), self.values.shape[1]) or np.isinf(found).any():
            return False
        self.values[start : start + len(lines)] = found
        return True

    def _add_cells(self, cells: list[str], row: int, line: int) -> None:
        width = self.values.shape[1]
        if len(cells) < width or any(cells[width:]):
            raise wrong_width(len(cells), width, line)
        self.values[row] = [self._value(cell, row, at) for at, cell in enumerate(cells[:width])]

    def _value(self, cell: str, row: int, column: int) -> float:
        if column in self.words:
            return self.words[column].setdefault(cell, len(self.words[column]))
        try:
            value = float(self._swapped(cell))
        except ValueError:
            value = math.nan
        if math.isfinite(value) and "_" not in cell:
            return value
        if not is_missing(cell, among_numbers=False):
            if column not in self.strays:
                check_table_size(len(self.values) * (len(self.words) + len(self.strays) + 1), 0)
            self.strays[column][row] = cell
        return math.nan

    def body(self, ends: Body) -> Body | None:
        """None if the ends hid something: a further column, or that the last row holds sums."""
        if any(any(words) for at, words in self.words.items() if at not in ends.places):
            return None
        measured = [at for at in ends.places if at not in self.words][-3:]
        values = self.values[: len(self.lines), measured]
        with np.errstate(all="ignore"):
            sums = np.nansum(values[:-1], axis=0)
            if (np.isclose(sums, values[-1], 1e-9, 0) & (sums != 0)).sum() > 1:
                return None
        return ends._replace(columns=list(map(self._column, ends.places)), lines=self.lines)

    def _column(self, at: int) -> Sequence[str]:
        values = self.values[: len(self.lines), at]
        if at in self.words:
            words = list(self.words[at])
            return [words[index] for index in values.astype(np.intp).tolist()]
        if at not in self.strays:
            return NumberCells(values)
        cells = enumerate(NumberCells(values))
        return [self.strays[at].get(row) or Stored(cell) for row, cell in cells]
