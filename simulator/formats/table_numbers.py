"""Numbers and missing values as people write them in tables: 1.520,50, R$ 3, 12%, n/a."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simulator.errors import quoted
from simulator.formats.table_grid import ReadOptions, Stored
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.table import Column, Fault

_MISSING = frozenset(["", "?", "na", "n/a", "n/d", "nan", "null", "<na>", "#n/a", "#n/d", "\\n"])
# Among words, these may well be categories.
_MISSING_NUMBER = re.compile(
    r"[-–—.…]+|none|nil|missing|n\.[ad]\.?|nd|[-+]?(?:inf|infinity|∞|nan)|#[\w/]+[!?]", re.I
)
_INFINITY = re.compile(r"[-+]?(?:inf|infinity|∞)", re.I)
_CURRENCY = r"(?:R\$|US\$|[$€£¥]|BRL|USD|EUR)"
_DRESSED = re.compile(
    rf"([-+]?) ?{_CURRENCY}? ?([-+]?)([\d.,](?:[\d.,' ]*[\d.,])?)(?:e([-+]?\d{{1,4}}))?"
    rf" ?(%?){_CURRENCY}?(-?)",
    re.IGNORECASE,
)
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}([{other}' ])\d{{3}}(?:\1\d{{3}})*)(?:[{mark}]\d*)?(?<=[\d.])"
    )
    for mark, other in (".,", ",.")
}
_LOOKALIKES = str.maketrans("−–－\xa0\u202f\u2009’．，", "---   '.,")
_NOT_PLAIN = re.compile(r"[^-+0-9.,eE\n]")
_THOUSANDS = re.compile(r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$", re.MULTILINE)


def is_missing(cell: str, among_numbers: bool = True) -> bool:
    return cell.lower() in _MISSING or (among_numbers and bool(_MISSING_NUMBER.fullmatch(cell)))


def readings(cell: str) -> tuple[float, float]:
    """A cell's value if the decimal sign is a point, and if it is a comma. NaN for none."""
    text = cell.translate(_LOOKALIKES).removeprefix("'")
    if text.startswith("(") and text.endswith(")"):  # An accountant's minus.
        text = f"-{text[1:-1]}"
    found = _DRESSED.fullmatch(text) if len(text) < 400 else None
    if not found or len(sign := found[1] + found[2] + found[6]) > 1:
        return math.nan, math.nan
    digits, exponent = found[3], int(found[4] or 0) - 2 * bool(found[5])
    values = []
    for mark, other in (".,", ",."):
        value = math.nan
        if _DIGITS[mark].fullmatch(digits) and digits != mark:
            plain = digits.replace(other, "").replace("'", "").replace(" ", "").replace(",", ".")
            value = float(f"{sign}{plain}e{exponent}")
        values.append(value if math.isfinite(value) else math.nan)
    return values[0], math.nan if isinstance(cell, Stored) and "." in cell else values[1]


def is_number(cell: str) -> bool:
    return not all(map(math.isnan, readings(cell)))


class _Readings(NamedTuple):
    point: Floats
    comma: Floats

    def marks(self, cells: list[str]) -> set[str]:
        """The decimal signs that some cell proves. A stored number says nothing of typed ones."""
        no_point, no_comma = np.isnan(self.point), np.isnan(self.comma)
        if (no_point & no_comma).sum() - cells.count("") > (~no_point | ~no_comma).sum():
            return set()
        points = np.flatnonzero(no_comma & ~no_point).tolist()
        found = {"."} if any(not isinstance(cells[row], Stored) for row in points) else set()
        return found | ({","} if (no_point & ~no_comma).any() else set())


def _read(cells: list[str]) -> _Readings:
    if (plain := _read_plain(cells)) is not None:
        return plain
    known: dict[tuple[str, type], tuple[float, float]] = {}
    for cell in cells:
        if (key := (cell, type(cell))) not in known:
            known[key] = readings(cell)
    return _Readings(*np.array([known[cell, type(cell)] for cell in cells]).T)


def _read_plain(cells: list[str]) -> _Readings | None:
    """The same as `readings` for each cell, but many times faster, for the usual column."""
    text = "\n".join(cells)
    if _NOT_PLAIN.search(text) or ("." in text and "," in text):
        return None
    try:
        values = np.array([float(cell.replace(",", ".") or "nan") for cell in cells])
    except ValueError:
        return None
    values[np.isinf(values)] = np.nan
    mark = "," if "," in text else "."
    other = np.where([mark in cell for cell in cells], np.nan, values)
    if _THOUSANDS.search(text):
        for row, cell in enumerate(cells):
            if _THOUSANDS.match(cell) and not isinstance(cell, Stored):
                other[row] = float(cell.replace(mark, ""))
    return _Readings(values, other) if mark == "." else _Readings(other, values)


def typed_columns(
    names: Sequence[str], columns: list[list[str]], separator: str, options: ReadOptions
) -> tuple[list[Column], list[str]]:
    """The columns with their numbers, and notes on how these were read."""
    read = [_read(cells) for cells in columns]
    proven = [each.marks(cells) for each, cells in zip(read, columns, strict=True)]
    in_file = set().union(*proven)
    typed, notices = [], []
    for name, cells, both, in_column in zip(names, columns, read, proven, strict=True):
        marks = {options.decimal} if options.decimal else in_column or in_file
        column, notes = _column(name, cells, both, marks, separator, options.missing)
        typed.append(column)
        notices += notes
    return typed, notices


def _column(
    name: str,
    cells: list[str],
    both: _Readings,
    marks: set[str],
    separator: str,
    missing_words: tuple[str, ...],
) -> tuple[Column, list[str]]:
    unclear = np.flatnonzero(np.abs(both.point - both.comma) > 0).tolist()
    if unclear and not marks:
        # Semicolons go with decimal commas; elsewhere a point is hardly ever for thousands.
        usual = "," if separator == ";" else "."
        marks = {usual} if all(usual in cells[row] for row in unclear) else set()
    first, second = (both.comma, both.point) if marks == {","} else both
    numbers = np.where(np.isnan(first), second, first)
    missing = np.zeros(len(cells), dtype=bool)
    if missing_words:
        words = {word.strip().lower() for word in missing_words}
        missing |= [cell.lower() in words for cell in cells]
        missing |= np.isin(numbers, [value for word in words for value in readings(word)[:1]])
        numbers[missing] = np.nan

    others = np.flatnonzero(np.isnan(numbers) & ~missing).tolist()
    distinct = {cells[row] for row in others}
    blanks = {cell for cell in distinct if is_missing(cell)}
    texts = [row for row in others if cells[row] not in blanks]
    count = int(np.isfinite(numbers).sum())
    is_numeric = count > 0 and count >= len(texts)
    if not is_numeric:
        blanks = {cell for cell in blanks if is_missing(cell, among_numbers=False)}
        texts = [row for row in others if cells[row] not in blanks]
    # Infinity is a value, and the column's mean would be no stand-in for it.
    endless = {cell for cell in blanks if _INFINITY.fullmatch(cell)}
    blanks -= endless
    missing[[row for row in others if cells[row] in blanks]] = True

    fault, notes = None, []
    if endless:
        row = next(row for row in others if cells[row] in endless)
        cause = tr(
            "{value} in the column {name} is not a finite number; correct it or count it as missing"
        )
        fault = Fault(row, cause.format(value=quoted(cells[row]), name=quoted(name)))
    elif texts:
        cause = tr(
            "{value} in the column {name} is not a number; "
            "correct it, count it as missing, or mark the column as nominal"
        )
        fault = Fault(texts[0], cause.format(value=quoted(cells[texts[0]]), name=quoted(name)))
    elif unclear and len(marks) != 1:
        cause = tr(
            "{value} in the column {name} could have decimals or thousands; "
            "choose the decimal sign (--decimal)"
        )
        fault = Fault(unclear[0], cause.format(value=quoted(cells[unclear[0]]), name=quoted(name)))
    elif is_numeric:
        grouped = [row for row in unclear if not marks & set(cells[row]) and not missing[row]]
        percent = [row for row, cell in enumerate(cells) if cell.endswith("%")]
        for row in grouped[:1] + percent[:1]:
            note = tr("In the column {name}, {text} was read as {value:.15g}, and others alike.")
            notes.append(note.format(name=quoted(name), text=cells[row], value=numbers[row]))
    return Column(name, cells, numbers, missing, is_numeric, fault), notes
