"""Writing tables, pattern sets and predictions as CSV that spreadsheets open safely."""

import csv
import math
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simulator.errors import FileError
from simulator.formats.clipboard import neutralised
from simulator.formats.tables import ROLE_MARKS, check_table_name
from simulator.formats.text import exact, replacing
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.coding import Field
from simulator.model.patterns import PatternSet
from simulator.model.table import Role, Table

_DIGITS = 13  # Enough for any measurement, and few enough to hide the rounding of scaling.


class _Column(NamedTuple):
    title: str
    cells: Iterable[str]
    is_numeric: bool = True

    def marked(self, role: Role) -> "_Column":
        return self._replace(title=ROLE_MARKS[role] + self.title)


def save_table(table: Table, path: Path, decimal_comma: bool = False) -> None:
    """The same table, clean."""
    columns = []
    for each in table.columns:
        if each.is_numeric and each.fault:
            raise FileError(each.fault.cause, table.lines[each.fault.row])
        words = ["" if gap else cell for cell, gap in zip(each.cells, each.missing, strict=True)]
        column = _Column(
            each.name, _numbers(each.numbers) if each.is_numeric else words, each.is_numeric
        )
        columns.append(column.marked(each.role) if each.role else column)
    _write(columns, path, decimal_comma)


def save_patterns(patterns: PatternSet, path: Path, decimal_comma: bool = False) -> None:
    """The numbers that the network sees, with marks in the header so that they import the same."""
    if patterns.variable_inputs or patterns.variable_targets:
        raise FileError(tr("patterns of variable size do not fit in a table"), path=path)
    inputs, targets = _titles(patterns, patterns.output_count)
    columns = [each.marked(Role.NAMES) for each in _names(patterns)]
    if patterns.classes:
        columns.append(_Column("class", patterns.classes, False).marked(Role.IGNORED))
    # Unmarked, the last column would be taken for a target, and one called "id" for names.
    columns += [each.marked(Role.INPUT) for each in _plain(inputs, patterns.inputs)]
    columns += [each.marked(Role.TARGET) for each in _plain(targets, patterns.targets)]
    _write(columns, path, decimal_comma)


def save_predictions(
    patterns: PatternSet, outputs: Floats, path: Path, decimal_comma: bool = False
) -> None:
    """Inputs, targets and predictions, in the user's units if the set has a coding."""
    coding = patterns.coding
    if coding and coding.input_count != patterns.input_count:
        coding = None
    input_titles, output_titles = _titles(patterns, outputs.shape[1])
    inputs = _plain(input_titles, patterns.inputs)
    targets, answers = _plain(output_titles, patterns.targets), _plain(output_titles, outputs)
    if coding:
        inputs = _decoded(coding.input_fields, patterns.inputs)
    if coding and coding.output_count == outputs.shape[1]:
        targets = _decoded(coding.output_fields, patterns.targets) if targets else []
        answers = _decoded(coding.output_fields, outputs)
    title = tr("predicted {name}")
    answers = [each._replace(title=title.format(name=each.title)) for each in answers]
    _write(_names(patterns) + inputs + targets + answers, path, decimal_comma)


def save_columns(
    columns: dict[str, Sequence[str] | Floats], path: Path, decimal_comma: bool
) -> None:
    """Columns of one length, by title: arrays of numbers, or lists of text."""
    _write(
        [
            _Column(title, _numbers(cells))
            if isinstance(cells, np.ndarray)
            else _Column(title, cells, False)
            for title, cells in columns.items()
        ],
        path,
        decimal_comma,
    )


def _titles(patterns: PatternSet, outputs: int) -> tuple[list[str], list[str]]:
    count = patterns.input_count
    given = dict(enumerate(patterns.column_names))
    return (
        [given.get(at) or f"x{at + 1}" for at in range(count)],
        [given.get(count + at) or f"y{at + 1}" for at in range(outputs)],
    )


def _names(patterns: PatternSet) -> list[_Column]:
    title = (patterns.coding and patterns.coding.names_from) or "pattern"
    return [_Column(title, patterns.names, False)] if patterns.names else []


def _numbers(values: Floats) -> Iterable[str]:
    return ("" if math.isnan(value) else exact(value) for value in values)


def _plain(titles: list[str], matrix: Floats) -> list[_Column]:
    return [_Column(titles[at], _numbers(values)) for at, values in enumerate(matrix.T)]


def _decoded(fields: tuple[Field, ...], matrix: Floats) -> list[_Column]:
    return [
        _Column(label, column.decode(matrix[:, units], _DIGITS), not column.categories)
        for label, column, units in fields
    ]


def _write(columns: list[_Column], path: Path, decimal_comma: bool) -> None:
    check_table_name(path)
    separator = "\t" if path.suffix.lower() == ".tsv" else ";" if decimal_comma else ","

    def cells(column: _Column) -> Iterable[str]:
        if not column.is_numeric:
            return list(map(neutralised, column.cells))
        return (cell.replace(".", ",") for cell in column.cells) if decimal_comma else column.cells

    titles, body = [neutralised(column.title) for column in columns], list(map(cells, columns))
    texts = [each for each, column in zip(body, columns, strict=True) if not column.is_numeric]
    rows = chain([titles], zip(*body, strict=True))  # Numbers become text only as they are written.
    with replacing(path) as stream:
        # Excel shows accents rightly only after a byte-order mark.
        if not all("".join(each).isascii() for each in (titles, *texts)):
            stream.write("\ufeff")
        csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(rows)
