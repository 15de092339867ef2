"""A pattern set's coding and its filled gaps, as the JSON values of `# snnslab 1` lines."""

from dataclasses import asdict
from typing import Any, TypeVar

import numpy as np

from simulator.model.arrays import Flags, Floats
from simulator.model.coding import Coding, ColumnCoding
from simulator.model.limits import MAX_UNITS

T = TypeVar("T")


def coding_value(coding: Coding) -> dict[str, Any]:
    return asdict(coding)


def parse_coding(value: Any) -> Coding:
    """Raises what `extras.reading_extra` reports as a damaged line."""
    value = _typed(value, dict)
    coding = Coding(
        tuple(_column(_typed(each, dict)) for each in _typed(value["columns"], list)),
        _typed(value.get("window", 0), int),
        _typed(value.get("names_from", ""), str),
        _texts(value.get("header", [])),
        _rows(value.get("first_rows", [])),
        _rows(value.get("last_rows", [])),
        _typed(value.get("is_one_of_n", False), bool),
    )
    if not 0 <= coding.window <= MAX_UNITS:
        raise ValueError(coding.window)
    for rows in filter(None, (coding.first_rows, coding.last_rows)):
        if len(rows) != coding.window or {len(row) for row in rows} != {len(coding.columns)}:
            raise ValueError(rows)
    return coding


def gaps_value(gaps: Flags, inputs: Floats) -> list[list[Any]]:
    """For each input with gaps: its number, what fills them, and their patterns. All from 1."""
    found = ((unit, np.flatnonzero(gaps[:, unit])) for unit in np.flatnonzero(gaps.any(axis=0)))
    return [[int(unit) + 1, inputs[rows[0], unit], (rows + 1).tolist()] for unit, rows in found]


def parse_gaps(value: Any, inputs: Floats) -> Flags:
    """Where the patterns were edited since, they win."""
    gaps = np.zeros(inputs.shape, dtype=bool)
    for unit, fill, numbers in _typed(value, list):
        rows = np.array([_typed(each, int) - 1 for each in numbers], dtype=np.intp)
        rows = rows[(rows >= 0) & (rows < len(inputs))]
        if 1 <= _typed(unit, int) <= inputs.shape[1]:
            gaps[rows, unit - 1] = inputs[rows, unit - 1] == _number(fill)
    return gaps


def _column(value: dict[str, Any]) -> ColumnCoding:
    fill = value.get("fill")
    column = ColumnCoding(
        _typed(value["name"], str),
        _typed(value.get("is_target", False), bool),
        _texts(value.get("categories", [])),
        _number(value.get("off", 0)),
        _number(value.get("offset", 0)),
        _number(value.get("scale", 1)),
        None if fill is None else _number(fill),
        None if value.get("levels") is None else _numbers(value["levels"]),
    )
    is_category = not column.categories or fill in (None, *range(column.width))
    if not (column.scale and column.off < 1 and is_category and len(column.levels or ()) in (0, 2)):
        raise ValueError(column)
    return column


def _typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def _texts(value: object) -> tuple[str, ...]:
    return tuple(_typed(each, str) for each in _typed(value, list))


def _rows(value: object) -> tuple[tuple[float, ...], ...]:
    return tuple(map(_numbers, _typed(value, list)))


def _numbers(value: object) -> tuple[float, ...]:
    return tuple(map(_number, _typed(value, list)))


def _number(value: object) -> float:
    return float(value) if isinstance(value, int) else _typed(value, float)
