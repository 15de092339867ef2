"""Changes to a pattern set, seen as one table: the input columns, then the target columns."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.model.arrays import Floats, Indices
from simulator.model.limits import check_pattern_size
from simulator.model.patterns import PatternSet

T = TypeVar("T")

BLANK = -1  # In a list of rows or columns to take: a new one, of zeros.


def blank_patterns(rows: int, inputs: int, outputs: int) -> PatternSet:
    check_pattern_size(rows, inputs + outputs)
    return PatternSet(np.zeros((rows, inputs)), np.zeros((rows, outputs)))


def _check_fixed_size(patterns: PatternSet) -> None:
    if patterns.dimensions:
        raise UserError(tr("Patterns of variable size cannot be edited here."))


def _picked(items: Sequence[T], order: Indices, blank: T) -> tuple[T, ...]:
    padded = (*items, blank)
    return tuple(padded[at] for at in order.tolist()) if items else ()


def take_rows(patterns: PatternSet, rows: Sequence[int] | Indices) -> PatternSet:
    """These rows in this order. That adds, duplicates, moves and deletes them."""
    _check_fixed_size(patterns)
    order = np.asarray(rows, dtype=np.intp)
    check_pattern_size(len(order), patterns.input_count + patterns.output_count)
    inputs, targets = (_taken(values, order) for values in (patterns.inputs, patterns.targets))
    classes = _picked(patterns.classes, order, patterns.classes[0] if patterns.classes else "")
    shares = dict(zip(sorted(set(patterns.classes)), patterns.class_distribution, strict=False))
    return replace(
        patterns,
        inputs=inputs,
        targets=targets,
        names=_unless_blank(_picked(patterns.names, order, "")),
        notes=_unless_blank(_picked(patterns.notes, order, "")),
        classes=classes,
        gaps=None if patterns.gaps is None else np.pad(patterns.gaps, ((0, 1), (0, 0)))[order],
        origins=None if patterns.origins is None else patterns.origins[order],
        class_distribution=tuple(shares[name] for name in sorted(set(classes)) if shares),
    )


def _taken(values: Floats, order: Indices) -> Floats:
    taken = values[order] if len(values) else np.zeros((len(order), values.shape[1]))
    taken[order == BLANK] = 0
    return taken


def _unless_blank(texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(texts) if any(texts) else ()


def take_columns(patterns: PatternSet, columns: Sequence[int] | Indices, inputs: int) -> PatternSet:
    """These columns in this order; the first `inputs` of them are the inputs."""
    _check_fixed_size(patterns)
    if inputs < 1:
        raise UserError(tr("Patterns need at least one input column."))
    order = np.asarray(columns, dtype=np.intp)
    check_pattern_size(len(patterns), len(order))
    table = np.hstack([patterns.inputs, patterns.targets, np.zeros((len(patterns), 1))])
    keeps_inputs = np.array_equal(order[:inputs], np.arange(patterns.input_count))
    gaps = patterns.gaps
    if gaps is not None:
        gaps = np.pad(gaps, ((0, 0), (0, patterns.output_count + 1)))[:, order[:inputs]]
    return replace(
        patterns,
        gaps=gaps,
        inputs=table[:, order[:inputs]],
        targets=table[:, order[inputs:]],
        column_names=_unless_blank(_picked(patterns.column_names, order, "")),
        coding=patterns.coding and patterns.coding.rearranged(order.tolist(), inputs),
        picture=patterns.picture if keeps_inputs else None,
    )


def inserted(count: int, at: int, new: Sequence[int] | Indices) -> Indices:
    """The order of `count` rows or columns with others put in at this place."""
    return np.insert(np.arange(count), at, new)


def shifted(count: int, chosen: Indices, step: int) -> Indices:
    """The order with the chosen ones moved by one place, if there is room."""
    if not len(chosen) or not 0 <= chosen.min() + step <= chosen.max() + step < count:
        return np.arange(count)
    order = np.empty(count, dtype=np.intp)
    order[chosen + step] = chosen
    order[np.setdiff1d(np.arange(count), chosen + step)] = np.setdiff1d(np.arange(count), chosen)
    return order


def set_cells(patterns: PatternSet, row: int, column: int, block: Floats) -> PatternSet:
    """Write a block of values, adding rows as needed. NaN leaves a cell as it is."""
    _check_fixed_size(patterns)
    height, width = block.shape
    if column + width > patterns.input_count + patterns.output_count:
        message = tr("{width} columns do not fit here, where {room} are left. Add columns first.")
        room = patterns.input_count + patterns.output_count - column
        raise UserError(message.format(width=width, room=room))
    if (missing := row + height - len(patterns)) > 0:
        patterns = take_rows(patterns, inserted(len(patterns), len(patterns), [BLANK] * missing))
    sides = []
    for values, first in ((patterns.inputs, 0), (patterns.targets, patterns.input_count)):
        start, stop = max(column, first), min(column + width, first + values.shape[1])
        if start < stop:
            values, part = values.copy(), block[:, start - column : stop - column]
            place = values[row : row + height, start - first : stop - first]
            np.copyto(place, part, where=~np.isnan(part))
        sides.append(values)
    gaps = None if patterns.gaps is None else patterns.gaps & (sides[0] == patterns.inputs)
    return replace(patterns, inputs=sides[0], targets=sides[1], gaps=gaps)


def name_rows(patterns: PatternSet, row: int, names: Sequence[str]) -> PatternSet:
    every = list(patterns.names or [""] * len(patterns))
    every[row : row + len(names)] = (" ".join(name.split()) for name in names)
    return replace(patterns, names=_unless_blank(every))


def name_columns(patterns: PatternSet, column: int, names: Sequence[str]) -> PatternSet:
    every = list(patterns.column_names or [""] * (patterns.input_count + patterns.output_count))
    coding = patterns.coding
    for at, name in enumerate(names, column):
        every[at] = name.strip()
        coding = coding and coding.renamed(at, name.strip())
    return replace(patterns, column_names=_unless_blank(every), coding=coding)


def with_noise(values: Floats, share: float, off_on: tuple[float, float], seed: int) -> Floats:
    """With this share of the values, and at least one, turned into their opposite."""
    count = min(len(values), max(1, round(share * len(values))))
    flipped = np.random.default_rng(seed).choice(len(values), count, replace=False)
    noisy = values.copy()
    noisy[flipped] = sum(off_on) - noisy[flipped]
    return noisy
