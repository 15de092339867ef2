"""Deciding from all its cells whether a column holds numbers, and how they are written."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator.errors import quoted
from simulator.formats.tables.cells.grid import ReadOptions
from simulator.formats.tables.cells.numbers import (
    CURRENCY,
    INFINITY,
    Readings,
    is_missing,
    read_cells,
    readings,
)
from simulator.formats.tables.cells.suffixes import (
    are_bit_strings,
    find_suffixes,
    hold_several_numbers,
)
from simulator.i18n import tr, tr_later
from simulator.model.arrays import Flags, Floats
from simulator.model.table import Column, Fault, NumberCells

_FEW_VALUES = 12
_REGIONS = {"EU", "EMEA", "APAC", "LATAM"}
_NOT_A_NUMBER = tr_later(
    "{value} in the column {name} is not a number; "
    "correct it, count it as missing, or mark the column as nominal"
)
_ENDLESS = tr_later(
    "{value} in the column {name} is not a finite number; correct it or count it as missing"
)
_UNCLEAR = tr_later(
    "{value} in the column {name} could have decimals or thousands; "
    "choose the decimal sign (--decimal)"
)
_SEVERAL = tr_later(
    "{value} in the column {name} is not a number, but several; choose the separator (--separator)"
)
_BITS = tr_later(
    "{value} in the column {name} looks like a row of bits; "
    "put a separator between them, or mark the column as nominal"
)
_CURRENCIES = tr_later("{value} in the column {name} is in another currency than the rows above")


class _Read(NamedTuple):
    cells: list[str]
    both: Readings
    marks: set[str]  # The decimal signs that its cells prove.
    are_measures: bool = False
    suffixed: int | None = None  # The first row whose suffix was understood.


def typed_columns(
    names: Sequence[str], columns: list[Sequence[str]], separator: str, options: ReadOptions
) -> tuple[list[Column], list[str]]:
    """The columns with their numbers, and notes on how these were read."""
    read = {at: _read(list(c)) for at, c in enumerate(columns) if not isinstance(c, NumberCells)}
    in_file = set().union(*(each.marks for each in read.values()))
    typed, notices = [], []
    for at, (name, cells) in enumerate(zip(names, columns, strict=True)):
        if isinstance(cells, NumberCells):
            cells.values[_listed_as_missing(cells.values, options.missing)] = np.nan
            typed.append(Column(name, cells, cells.values, np.isnan(cells.values), True))
            continue
        marks = {options.decimal} if options.decimal else _marks(read[at], in_file, separator)
        column, notes = _column(name, read[at], marks, options.missing)
        typed.append(column)
        notices += notes
    return _with_na_as_code(typed, options, notices), notices


def _read(cells: list[str]) -> _Read:
    both = read_cells(cells)
    unread = np.flatnonzero(np.isnan(both.point) & np.isnan(both.comma)).tolist()
    if not any(re.search(r"\d", cells[row][:8]) for row in unread):
        return _Read(cells, both, both.marks(cells))
    bare, are_measures = find_suffixes(cells)
    plain = [bare.get(cell, cell) for cell in cells]
    both = read_cells(plain) if bare else both
    suffixed = next((row for row in unread if cells[row] in bare), None)
    return _Read(cells, both, both.marks(plain), are_measures, suffixed)


def _unclear(both: Readings) -> list[int]:
    return np.flatnonzero(np.abs(both.point - both.comma) > 0).tolist()


def _marks(read: _Read, in_file: set[str], separator: str) -> set[str]:
    """The column's decimal sign, if anything tells."""
    unclear = [read.cells[row] for row in _unclear(read.both)]
    if read.marks or not unclear:
        return read.marks or in_file
    if in_file != {","} and all("." in cell for cell in unclear):
        if all("R$" in cell for cell in unclear):
            return {","}
        # No program writes 250.000 beside 900 if the point is decimal.
        is_padded = any(cell.endswith("00") for cell in unclear)
        has_bare = any(re.fullmatch(r"[1-9]\d\d?", cell) for cell in read.cells)
        if re.search(CURRENCY, unclear[0]) or (is_padded and has_bare):
            return set()
    # Semicolons go with decimal commas; elsewhere a point is hardly ever for thousands.
    usual = "," if separator == ";" else "."
    return in_file or ({usual} if all(usual in cell for cell in unclear) else set())


def _listed_as_missing(numbers: Floats, words: tuple[str, ...]) -> Flags:
    return np.isin(numbers, [readings(word.strip())[0] for word in words])


def _column(
    name: str, read: _Read, marks: set[str], missing_words: tuple[str, ...]
) -> tuple[Column, list[str]]:
    cells, both = read.cells, read.both
    first, second = (both.comma, both.point) if marks == {","} else both
    numbers = np.where(np.isnan(first), second, first)
    missing = np.zeros(len(cells), dtype=bool)
    if missing_words:
        words = {word.strip().lower() for word in missing_words}
        missing |= [cell.lower() in words for cell in cells]
        missing |= _listed_as_missing(numbers, missing_words)
        numbers[missing] = np.nan

    others = np.flatnonzero(np.isnan(numbers) & ~missing).tolist()
    blanks = {cell for cell in {cells[row] for row in others} if is_missing(cell)}
    texts = [row for row in others if cells[row] not in blanks]
    is_packed = bool(texts) and hold_several_numbers(cells)
    is_numeric = read.are_measures or is_packed or _are_numbers(numbers, [cells[r] for r in texts])
    if not is_numeric:
        blanks = {cell for cell in blanks if is_missing(cell, among_numbers=False)}
        texts = [row for row in others if cells[row] not in blanks]
    # Infinity is a value, and the column's mean would be no stand-in for it.
    endless = {cell for cell in blanks if INFINITY.fullmatch(cell)}
    blanks -= endless
    missing[[row for row in others if cells[row] in blanks]] = True

    unclear = _unclear(both)
    column = Column(name, cells, numbers, missing, is_numeric)
    for cause, rows in (
        (_ENDLESS, [row for row in others if cells[row] in endless]),
        (_SEVERAL if is_packed else _NOT_A_NUMBER, texts),
        (_UNCLEAR, unclear if len(marks) != 1 else []),
        (_BITS, [0] if are_bit_strings(cells) else []),
        (_CURRENCIES, _other_currencies(cells) if is_numeric else []),
    ):
        if rows:
            text = tr(cause).format(value=quoted(cells[rows[0]]), name=quoted(name))
            return replace(column, fault=Fault(rows[0], text)), []
    grouped = [row for row in unclear if not marks & set(cells[row]) and not missing[row]]
    percent = [row for row, cell in enumerate(cells) if cell.endswith("%")]
    shown = [*grouped[:1], *percent[:1], *([] if read.suffixed is None else [read.suffixed])]
    note = tr("In the column {name}, {text} was read as {value:.15g}, and others alike.")
    return column, [
        note.format(name=quoted(name), text=cells[row], value=numbers[row])
        for row in dict.fromkeys(shown if is_numeric else ())
    ]


def _are_numbers(numbers: Floats, words: list[str]) -> bool:
    """2, 3, 4 and "5more" are categories, but a word among measurements is a fault."""
    values = numbers[~np.isnan(numbers)]
    if not words or not len(values):
        return len(values) > 0
    distinct, counts = len(np.unique(values)), Counter(words)
    if distinct <= _FEW_VALUES and len(values) >= 2 * distinct and max(counts.values()) > 1:
        return False
    return len(values) >= len(words) or (distinct > _FEW_VALUES and len(counts) <= 2)


def _other_currencies(cells: list[str]) -> list[int]:
    if not re.search(CURRENCY, " ".join(cells[:50])):
        return []
    found = {row: sign[0] for row, c in enumerate(cells) if (sign := re.search(CURRENCY, c))}
    first = next(iter(found.values()))
    return [row for row, sign in found.items() if sign != first]


def _with_na_as_code(
    columns: list[Column], options: ReadOptions, notices: list[str]
) -> list[Column]:
    """Among EU and AS, NA is North America, unless it marks the gaps of other columns."""
    spelt = {
        at: found
        for at, column in enumerate(columns)
        if not isinstance(column.cells, NumberCells) and column.missing.any()
        if (found := {"NA", "Na"}.intersection(column.cells))
    }
    codes = [at for at, found in spelt.items() if _are_codes_like(columns[at], min(found))]
    if len(codes) < len(spelt) or "na" in (word.strip().lower() for word in options.missing):
        return columns
    for at in codes:
        column, code = columns[at], min(spelt[at])
        missing = column.missing & [cell != code for cell in column.cells]
        columns[at] = replace(column, missing=missing)
        note = tr("In the column {name}, {text} was read as a category and not as a missing value.")
        notices.append(note.format(name=quoted(column.name), text=quoted(code)))
    return columns


def _are_codes_like(column: Column, code: str) -> bool:
    others = {cell for cell, gap in zip(column.cells, column.missing, strict=True) if not gap}
    like = "[A-Z]{2,5}" if code.isupper() else "[A-Z][a-z]?"  # Regions, or chemical elements.
    if not others or not all(re.fullmatch(like, cell) for cell in others):
        return False
    if {cell.upper() for cell in others} & {"YES", "SIM", "SI"} and len(others) <= 2:
        return False
    return bool(others & _REGIONS) or sum(len(cell) == 2 for cell in others) * 2 >= len(others)
