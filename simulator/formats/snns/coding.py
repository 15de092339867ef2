"""A pattern set's coding and its filled gaps, as the JSON values of `# snnslab 1` lines."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from simulator.formats.validation import checked
from simulator.model.arrays import Flags, Floats
from simulator.model.coding import Coding, ColumnCoding, pixel_columns
from simulator.model.limits import MAX_UNITS
from simulator.model.picture_shape import PictureShape

_OPTIONAL = "level_names", "span", "derivation"


def coding_value(coding: Coding) -> dict[str, Any]:
    pixels = pixel_columns(coding.picture) if coding.picture else ()
    if coding.columns[: len(pixels)] == pixels:  # These follow from the shape.
        coding = replace(coding, columns=coding.columns[len(pixels) :])
    value = {key: each for key, each in asdict(coding).items() if each is not None}
    for column in value["columns"]:
        for key in _OPTIONAL:
            if not column[key]:
                del column[key]
    return value


def parse_coding(value: Any) -> Coding:
    """Raises what `extras.reading_extra` reports as a damaged line."""
    coding = checked(value, Coding)
    if shape := coding.picture:
        if all(column.is_target for column in coding.columns):
            coding = replace(coding, columns=pixel_columns(parse_picture(shape)) + coding.columns)
        if parse_picture(shape).size != coding.input_count:
            raise ValueError(shape)
    if not all(map(_is_possible, coding.columns)):
        raise ValueError(coding.columns)
    if not 0 <= coding.window <= MAX_UNITS:
        raise ValueError(coding.window)
    for rows in filter(None, (coding.first_rows, coding.last_rows)):
        if len(rows) != coding.window or {len(row) for row in rows} != {len(coding.columns)}:
            raise ValueError(rows)
    return coding


def parse_picture(value: Any) -> PictureShape:
    shape = checked(value, PictureShape)
    if min(shape) < 1 or shape.size > MAX_UNITS:
        raise ValueError(shape)
    return shape


def gaps_value(gaps: Flags, inputs: Floats) -> list[list[Any]]:
    """For each input with gaps: its number, what fills them, and their patterns. All from 1."""
    found = ((unit, np.flatnonzero(gaps[:, unit])) for unit in np.flatnonzero(gaps.any(axis=0)))
    return [[int(unit) + 1, inputs[rows[0], unit], (rows + 1).tolist()] for unit, rows in found]


def parse_gaps(value: Any, inputs: Floats) -> Flags:
    """Where the patterns were edited since, they win."""
    gaps = np.zeros(inputs.shape, dtype=bool)
    for unit, fill, numbers in checked(value, list[tuple[int, float, list[int]]]):
        rows = [number - 1 for number in numbers if 1 <= number <= len(inputs)]
        if 1 <= unit <= inputs.shape[1]:
            gaps[rows, unit - 1] = inputs[rows, unit - 1] == fill
    return gaps


def _is_possible(column: ColumnCoding) -> bool:
    fills = not column.categories or column.fill in (None, *range(column.width))
    pairs = {len(each or ()) for each in (column.levels, column.level_names, column.span)} <= {0, 2}
    rises = len(column.span) != 2 or -1e30 < column.span[0] < column.span[1] < 1e30
    return fills and pairs and rises and column.scale != 0 and column.off < 1
