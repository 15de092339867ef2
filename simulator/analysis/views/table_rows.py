"""Patterns as the rows of the user's table, and as a call of the exported C function."""

from typing import NamedTuple

import numpy as np

from simulator.i18n import readable, tr
from simulator.model.arrays import Floats
from simulator.model.coding import Coding, ColumnCoding
from simulator.model.patterns import PatternSet

_DIGITS = 5
_MOST_LISTED = 8


def _coding_of(patterns: PatternSet) -> Coding:
    """Patterns that came from no table stand for themselves."""
    names = patterns.column_names or (
        *(f"x{at + 1}" for at in range(patterns.input_count)),
        *(f"y{at + 1}" for at in range(patterns.output_count)),
    )
    plain = (ColumnCoding(name, at >= patterns.input_count) for at, name in enumerate(names))
    return patterns.coding or Coding(tuple(plain))


def rows_around(row: int, count: int, total: int) -> range:
    """So many of all the rows, with that one in the middle where the ends allow."""
    first = max(0, min(row - count // 2, total - count))
    return range(first, min(total, first + count))


class TableColumn(NamedTuple):
    title: str
    cells: list[str]


def table_columns(patterns: PatternSet, rows: range, most: int) -> list[TableColumn]:
    """In the user's units. Of too many columns, the last inputs are left out first."""
    coding, chosen = _coding_of(patterns), slice(rows.start, rows.stop)
    targets = coding.output_fields[: max(1, most // 2)] if patterns.output_count else ()
    sides = (
        (coding.input_fields[: most - len(targets)], patterns.inputs[chosen]),
        (targets, patterns.targets[chosen]),
    )
    return [
        TableColumn(
            readable(field.label),
            list(map(readable, field.column.decode(values[:, field.units], _DIGITS))),
        )
        for fields, values in sides
        for field in fields
    ]


class CodeLine(NamedTuple):
    code: str = ""
    comment: str = ""
    is_answer: bool = False


def c_call(patterns: PatternSet, row: int, outputs: Floats) -> list[CodeLine]:
    """For a network exported as network.c: a call with this row, and what it leaves in `out`."""
    coding, count = _coding_of(patterns), patterns.input_count
    scales, offsets = coding.unit_scales()
    inputs = patterns.inputs[row] * scales[:count] + offsets[:count]
    names = [name.rpartition("=")[2] for name in coding.unit_names[count:]]
    if len(names) == len(outputs):
        outputs = outputs * scales[count:] + offsets[count:]
    else:
        names = [""] * len(outputs)
    numbers = [f"{value:z.{_DIGITS}g}" for value in inputs[:_MOST_LISTED].round(12)]
    numbers += ["..."] * (count > _MOST_LISTED)
    winner = int(np.argmax(outputs))
    listed = rows_around(winner, _MOST_LISTED, len(outputs))
    return [
        CodeLine('#include "network.h"'),
        CodeLine(),
        CodeLine(f"float in[{count}] = {{{', '.join(numbers)}}};"),
        CodeLine(f"float out[{len(outputs)}];"),
        CodeLine("int reset = 0;", "// " + tr("unused here")),
        CodeLine("network(in, out, reset);"),
        CodeLine(),
        *(
            CodeLine(f"// out[{at}] = {outputs[at]:z.2f}  {names[at]}", "", at == winner)
            for at in listed
        ),
    ]
