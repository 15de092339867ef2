"""Turning a table into pattern sets. Whatever is fitted sees the training part only."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from simulator.analysis.categories import categories_of, category_key
from simulator.analysis.recipes import Missing, Recipe, Scaling, places
from simulator.analysis.splitting import Parts, split_in_order, split_stratified
from simulator.errors import FileError, UserError, quoted
from simulator.i18n import tr, trn
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.coding import Coding, ColumnCoding
from simulator.model.limits import MAX_CATEGORIES, check_pattern_size
from simulator.model.patterns import PatternSet
from simulator.model.table import Column, Role, Table, listed


class _Values(NamedTuple):
    coding: ColumnCoding
    values: Floats  # Numbers or indices of categories; NaN where missing.


@dataclass(frozen=True, eq=False)
class Plan:
    """All that is decided about an import. Unlike the patterns, it is cheap enough to preview."""

    coding: Coding
    columns: list[_Values]
    parts: Parts  # The table's row for each pattern; in a series, the row after the window.
    names: list[str]
    notices: list[str]

    @property
    def output_count(self) -> int:
        return sum(each.coding.width for each in self.columns if each.coding.is_target)

    def sets(self) -> list[PatternSet | None]:
        """Training, validation and test; None for a part that was not asked for."""
        return [self._patterns(rows) if len(rows) else None for rows in self.parts]

    def _patterns(self, rows: Indices) -> PatternSet:
        def units(columns: list[_Values], at: Indices) -> list[Floats]:
            return [
                coding.encode(np.nan_to_num(values[at], nan=coding.fill or 0.0))
                for coding, values in columns
            ]

        inputs = [each for each in self.columns if not each.coding.is_target]
        targets = [each for each in self.columns if each.coding.is_target]
        lags = range(self.coding.window, 0, -1)
        blocks = [block for lag in lags for block in units(self.columns, rows - lag)]
        return PatternSet(
            np.hstack(blocks or units(inputs, rows)),
            np.hstack([np.zeros((len(rows), 0)), *units(targets, rows)]),
            names=tuple(self.names[row] for row in rows.tolist()) if self.names else (),
            column_names=self.coding.unit_names[: self.coding.input_count + self.output_count],
            coding=self.coding,
        )


def plan_import(table: Table, recipe: Recipe) -> Plan:
    """A fault in a cell is raised as a FileError with its line, but without the path."""
    notices = _unused_notices(table, recipe)
    named = [c for c, use in zip(table.columns, recipe.uses, strict=True) if use.role is Role.NAMES]
    if coding := recipe.like:
        columns = _columns_like(table, coding, notices)
    else:
        columns = _columns(table, recipe, notices)
        header = tuple(column.name for column in table.columns)
        codings = tuple(each.coding for each in columns)
        coding = Coding(codings, recipe.window, named[0].name if named else "", header)
    if not coding.input_count:
        raise UserError(tr("No column is an input. For a single series, set a window length."))
    if coding.window >= len(table):
        message = tr("A window of {window} needs more rows than the table's {rows}.")
        raise UserError(message.format(window=coding.window, rows=len(table)))

    rows = _usable_rows(table, columns, recipe.missing, coding.window, notices)
    check_pattern_size(len(rows), coding.input_count + coding.output_count)
    parts = _split(rows, columns, recipe, coding.window)
    if not recipe.like:
        training = _rows_seen(parts[0], coding.window, len(table))
        columns = [_fitted(each, training, recipe) for each in columns]
        coding = replace(coding, columns=tuple(each.coding for each in columns))
    seen = _rows_seen(rows, coding.window, len(table))
    for each in columns:
        _check_range(table, each)
        notices += _fill_notices(table, each, seen)
    return Plan(coding, columns, parts, named[0].cells if named else [], notices)


def _unused_notices(table: Table, recipe: Recipe) -> list[str]:
    notices = []
    for role, note in (
        (Role.NAMES, tr("The patterns are named after {names}, which is not an input.")),
        (Role.IGNORED, tr("Columns left out: {names}.")),
    ):
        pairs = zip(table.columns, recipe.uses, strict=True)
        if names := [quoted(column.name) for column, use in pairs if use.role is role]:
            notices.append(note.format(names=listed(names)))
    return notices


def _numbers(table: Table, column: Column) -> Floats:
    if column.fault:
        raise FileError(column.fault.cause, table.lines[column.fault.row])
    return column.numbers


def _columns(table: Table, recipe: Recipe, notices: list[str]) -> list[_Values]:
    columns = []
    for column, use in zip(table.columns, recipe.uses, strict=True):
        if not use.is_coded:
            continue
        coding, name = ColumnCoding(column.name, use.role is Role.TARGET), quoted(column.name)
        if column.missing.all():
            raise UserError(tr("The column {name} is empty; ignore it.").format(name=name))
        if not use.nominal:
            columns.append(_Values(coding, _numbers(table, column)))
            continue
        categories, indices, merged = categories_of(column)
        if len(categories) > MAX_CATEGORIES:
            message = tr(
                "The column {name} has {count} categories, and the limit is {limit}. "
                "Ignore it, or use it as the pattern names."
            )
            raise UserError(message.format(name=name, count=len(categories), limit=MAX_CATEGORIES))
        note = tr("The column {name} became 1-of-{count}: {categories}.")
        shown = listed([quoted(each) for each in categories])
        notices.append(note.format(name=name, count=len(categories), categories=shown))
        note = tr("In the column {name}, {text} was taken for {category}.")
        notices += [
            note.format(name=name, text=quoted(a), category=quoted(b)) for a, b in merged[:5]
        ]
        columns.append(_Values(replace(coding, categories=categories, off=recipe.off), indices))
    return columns


def _columns_like(table: Table, like: Coding, notices: list[str]) -> list[_Values]:
    found = [None if at is None else table.columns[at] for at in places(table, like)]
    pairs = list(zip(like.columns, found, strict=True))
    lacking = any(c.is_target and (not column or column.missing.all()) for c, column in pairs)
    if lacking := lacking and not like.window:
        notices.append(tr("The table lacks the targets, so the patterns have inputs only."))
    return [
        _Values(
            coding,
            _known_indices(table, column, coding) if coding.categories else _numbers(table, column),
        )
        for coding, column in pairs
        if column and not (lacking and coding.is_target)
    ]


def _known_indices(table: Table, column: Column, coding: ColumnCoding) -> Floats:
    known = {category_key(name): at for at, name in enumerate(coding.categories)}
    known |= {name: at for at, name in enumerate(coding.categories)}
    names, indices, _ = categories_of(column)
    moved = np.array(
        [known.get(name, known.get(category_key(name), -1)) for name in names] + [np.nan]
    )
    values = moved[np.nan_to_num(indices, nan=-1).astype(np.intp)]
    for row in np.flatnonzero(values == -1)[:1].tolist():
        cause = tr(
            "{value} in the column {name} is not among the training set's categories ({known}); "
            "correct it or count it as missing"
        )
        shown = listed([quoted(each) for each in coding.categories])
        value, name = quoted(column.cells[row]), quoted(column.name)
        raise FileError(cause.format(value=value, name=name, known=shown), table.lines[row])
    return values


def _usable_rows(
    table: Table, columns: list[_Values], missing: Missing, window: int, notices: list[str]
) -> Indices:
    """A target is never made up, so a row without one is dropped whatever the choice."""
    gaps, dropped = np.zeros((2, len(table)), dtype=bool)
    for coding, values in columns:
        gaps |= np.isnan(values)
        dropped |= np.isnan(values) & coding.is_target
    if missing is Missing.DROP:
        before = np.concatenate([[0], np.cumsum(gaps)])
        dropped[window:] = before[window + 1 :] > before[: len(table) - window]
    rows = np.arange(window, len(table))
    if lines := [table.lines[row] for row in rows[dropped[window:]].tolist()]:
        if len(lines) == len(rows):
            raise UserError(tr("Every row has a missing value, so no pattern is left."))
        note = trn(
            "{count} row was dropped for a missing value (line {lines}).",
            "{count} rows were dropped for missing values (lines {lines}).",
            len(lines),
        )
        notices.append(note.format(count=len(lines), lines=listed(lines)))
    return rows[~dropped[window:]]


def _rows_seen(rows: Indices, window: int, count: int) -> Flags:
    """The rows that these patterns draw on."""
    steps = np.bincount(rows - window, minlength=count + 1) - np.bincount(
        rows + 1, minlength=count + 1
    )
    return np.cumsum(steps)[:count] > 0


def _split(rows: Indices, columns: list[_Values], recipe: Recipe, window: int) -> Parts:
    if window or not (recipe.validation or recipe.test):
        parts = split_in_order(len(rows), recipe.validation, recipe.test)
    else:
        classes = np.zeros(len(rows), dtype=np.intp)
        for coding, values in columns:
            if coding.is_target:
                kinds, which = np.unique(values[rows], return_inverse=True)
                if coding.categories or len(kinds) <= 10:  # Classes are often written as numbers.
                    classes = np.unique(classes * len(kinds) + which, return_inverse=True)[1]
        parts = split_stratified(classes, recipe.validation, recipe.test, recipe.seed)
    return rows[parts[0]], rows[parts[1]], rows[parts[2]]


def _fitted(column: _Values, training: Flags, recipe: Recipe) -> _Values:
    coding, values = column.coding, column.values[training & ~np.isnan(column.values)]
    if not len(values):
        message = tr("The column {name} has no value in the training part; ignore it.")
        raise UserError(message.format(name=quoted(coding.name)))
    if coding.categories:
        commonest = float(np.bincount(values.astype(np.intp)).argmax())
        return column._replace(coding=replace(coding, fill=commonest))
    with np.errstate(all="ignore"):  # _check_range reports an overflow.
        low, high = float(values.min()), float(values.max())
        fill = float(np.median(values) if recipe.missing is Missing.MEDIAN else values.mean())
        offset, scale = 0.0, 1.0
        if recipe.scaling is Scaling.SYMMETRIC:
            offset, scale = (high + low) / 2, (high - low) / 2
        elif recipe.scaling is Scaling.STANDARD and not coding.is_target:
            offset, scale = float(values.mean()), float(values.std()) * (high > low)
        elif recipe.scaling is not Scaling.NONE:  # A logistic output cannot leave 0 to 1.
            offset, scale = low, high - low
    return column._replace(coding=replace(coding, fill=fill, offset=offset, scale=scale or 1.0))


def _check_range(table: Table, column: _Values) -> None:
    coding, values = column
    with np.errstate(all="ignore"):
        overflows = np.isinf((values - coding.offset) / coding.scale).any()
    if overflows or not np.isfinite([coding.offset, coding.scale, coding.fill or 0]).all():
        cause = tr("the numbers in the column {name} are too large")
        line = table.lines[int(np.nanargmax(np.abs(values)))]
        raise FileError(cause.format(name=quoted(coding.name)), line)


def _fill_notices(table: Table, column: _Values, seen: Flags) -> list[str]:
    coding, values = column
    lines = [table.lines[row] for row in np.flatnonzero(seen & np.isnan(values)).tolist()]
    if not lines:
        return []
    fill = coding.fill or 0.0
    value = quoted(coding.categories[int(fill)]) if coding.categories else f"{fill:.6g}"
    note = trn(
        "In the column {name}, {count} missing value was filled with {value} (line {lines}).",
        "In the column {name}, {count} missing values were filled with {value} (lines {lines}).",
        len(lines),
    )
    return [
        note.format(name=quoted(coding.name), count=len(lines), value=value, lines=listed(lines))
    ]
