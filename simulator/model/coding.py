"""How the columns of a user's table became the numbers that a network sees, and the way back."""

import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from simulator.i18n import readable
from simulator.model.arrays import Floats
from simulator.model.cells.writing import rounded_texts
from simulator.model.picture_shape import PictureShape
from simulator.model.table import column_title, folded
from simulator.properties import cached_property

UNKNOWN = "?"  # Shown where no category stands out.
_TIE = 1e-12  # So near to halfway between a yes and a no, only rounding would decide.
_REBUILT = "_rebuilt"  # It ends the name of an autoencoder's target.


def category_key(text: str) -> str:
    """Case and a full stop are ignored, except in short codes such as a and A, or Aa and AA."""
    return folded(unicodedata.normalize("NFKC", text)).removesuffix(".") if len(text) > 2 else text


@dataclass(frozen=True)
class ColumnCoding:
    """A nominal column takes a unit per category; a number becomes (value − offset) / scale."""

    name: str
    is_target: bool = False
    categories: tuple[str, ...] = ()
    off: float = 0.0  # What the units of the other categories get: 0 or -1.
    offset: float = 0.0
    scale: float = 1.0
    fill: float | None = None  # For a missing value, in the user's units or as a category's index.
    # A numeric target's two values if it is a yes or a no, and none if it is graded. Where this
    # is not on record, the values have to tell.
    levels: tuple[float, ...] | None = None
    level_names: tuple[str, ...] = ()  # What pictures call those two.
    span: tuple[float, ...] = ()  # The lowest and highest value for pictures, in the user's units.
    derivation: str = ""  # How it follows from the first two columns: a key of `DERIVATIONS`.

    @property
    def width(self) -> int:
        return len(self.categories) or 1

    @property
    def is_scaled(self) -> bool:
        return (self.offset, self.scale) != (0, 1)

    def encode(self, values: Floats) -> Floats:
        """A row of units for each number, or for each index of a category."""
        if self.categories:
            return np.where(values[:, None] == np.arange(self.width), 1.0, self.off)
        return ((values - self.offset) / self.scale)[:, None]

    def in_own_units(self, values: Floats) -> Floats:
        """Undo the scale of a number."""
        with np.errstate(all="ignore"):
            values = values * self.scale + self.offset
            # That leaves rounding noise where there was a zero.
            return np.where(np.abs(values) < abs(self.offset) * 1e-14, 0.0, values)

    def decode(self, units: Floats, digits: int) -> list[str]:
        """The user's value for each row of units. The most active unit names the category."""
        if self.categories:
            clear = (units == units.max(axis=1, keepdims=True)).sum(axis=1) == 1
            winners = np.where(clear, units.argmax(axis=1), self.width)
            names = (*self.categories, UNKNOWN)
            return [names[winner] for winner in winners.tolist()]
        values = self.in_own_units(units[:, 0])
        if self.levels:  # The nearer one, as with categories.
            lead = (values - np.mean(self.levels)) / (np.ptp(self.levels) or 1)
            both = rounded_texts(np.array(self.levels), digits)
            return [UNKNOWN if abs(x) < _TIE else both[x > 0] for x in lead.tolist()]
        return rounded_texts(values, digits)


@lru_cache(maxsize=8)
def pixel_columns(shape: PictureShape) -> tuple[ColumnCoding, ...]:
    """For pictures that came from no table. Each is named by its row and column, from 1."""
    channels = ("red", "green", "blue") if shape.channels == 3 else ("pixel",) * shape.channels
    return tuple(
        ColumnCoding(f"{channels[channel]}_{row + 1}_{column + 1}")
        for channel, row, column in np.ndindex(shape)
    )


class Field(NamedTuple):
    """A column's place among the inputs or the outputs. In a series it has several."""

    label: str
    column: ColumnCoding
    units: slice


@dataclass(frozen=True)
class Coding:
    columns: tuple[ColumnCoding, ...]
    # In a series, the inputs are this many rows of every column, and the targets the next row's.
    window: int = 0
    names_from: str = ""  # The column that names the patterns.
    header: tuple[str, ...] = ()  # All of the table's columns, to read new data that has no header.
    # A series' first and last window of rows, as numbers or indices of categories. By them, a new
    # table can be told from the old one, and can go on where that ended.
    first_rows: tuple[tuple[float, ...], ...] = ()
    last_rows: tuple[tuple[float, ...], ...] = ()
    is_one_of_n: bool = False  # Each target column is a class, and every row has just one on.
    picture: PictureShape | None = None  # If the inputs are its pixels, from 0 to 1.
    background: float | None = None  # The shade round those pictures, if they share one.

    @cached_property
    def input_count(self) -> int:
        if self.window:
            return self.window * sum(column.width for column in self.columns)
        return sum(column.width for column in self.columns if not column.is_target)

    @cached_property
    def output_count(self) -> int:
        return sum(column.width for column in self.columns if column.is_target)

    @cached_property
    def without_targets(self) -> "Coding":
        columns = tuple(column for column in self.columns if not column.is_target)
        return replace(self, columns=columns, is_one_of_n=False)

    @cached_property
    def with_own_targets(self) -> "Coding":
        """An autoencoder's: each input is a target too, as an amount on the same scale."""
        inputs = self.without_targets
        targets = (
            replace(c, name=c.name + _REBUILT, is_target=True, levels=(), derivation="")
            for c in inputs.columns
        )
        return replace(inputs, columns=(*inputs.columns, *targets))

    @cached_property
    def has_own_targets(self) -> bool:
        is_alike = self.input_count == self.output_count and not self.window
        return is_alike and self.columns == self.with_own_targets.columns

    def fits(self, inputs: int, outputs: int) -> bool:
        """New data may lack the targets."""
        return inputs == self.input_count and outputs in (0, self.output_count)

    @cached_property
    def input_fields(self) -> tuple[Field, ...]:
        if not self.window:
            return _fields([(each.name, each) for each in self.columns if not each.is_target])
        lags = range(self.window, 0, -1)
        return _fields([(f"{each.name} (t-{lag})", each) for lag in lags for each in self.columns])

    @cached_property
    def output_fields(self) -> tuple[Field, ...]:
        return _fields([(each.name, each) for each in self.columns if each.is_target])

    @property
    def unit_names(self) -> tuple[str, ...]:
        """Inputs, then targets."""
        names: list[str] = []
        for label, column, _ in self.input_fields + self.output_fields:
            names += [f"{label}={category}" for category in column.categories] or [label]
        return tuple(names)

    @cached_property
    def unit_columns(self) -> tuple[ColumnCoding, ...]:
        """The column behind each input and target."""
        fields = self.input_fields + self.output_fields
        return tuple(field.column for field in fields for _ in range(field.column.width))

    @cached_property
    def column_units(self) -> dict[ColumnCoding, list[slice]]:
        """Each column's places among the inputs and then the targets. A series' has several."""
        places: dict[ColumnCoding, list[slice]] = {column: [] for column in self.columns}
        for start, fields in ((0, self.input_fields), (self.input_count, self.output_fields)):
            for _, column, units in fields:
                places[column].append(slice(start + units.start, start + units.stop))
        return places

    @property
    def is_scaled(self) -> bool:
        return any(column.is_scaled for column in self.columns)

    @property
    def target_levels(self) -> tuple[float, float] | None:
        """What the outputs' off and on are, if all targets are classes and agree on that."""
        found = {
            (c.off, 1.0)
            if c.categories
            else tuple(c.encode(np.array(c.levels or ())).ravel().round(9))
            for c in self.columns
            if c.is_target
        }
        levels = found.pop() if len(found) == 1 else ()
        return (float(levels[0]), float(levels[1])) if levels else None

    @property
    def is_graded(self) -> bool:
        """Whether the targets are known to be amounts, even if a set has only two of those."""
        return {column.levels for column in self.columns if column.is_target} == {()}

    def unit_scales(self) -> tuple[Floats, Floats]:
        """For each input and target, the user's value is the unit's · scale + offset.

        To the user, a category's unit is 1 or 0, whatever `off` is.
        """
        pairs = (
            (1 / (1 - c.off), 1 - 1 / (1 - c.off)) if c.categories else (c.scale, c.offset)
            for c in self.unit_columns
        )
        scales, offsets = np.array(list(pairs), dtype=float).reshape(-1, 2).T
        return scales, offsets

    def scales_like(self, other: "Coding") -> bool:
        """Whether each unit means the same in both."""
        return self.unit_names == other.unit_names and all(
            map(np.array_equal, self.unit_scales(), other.unit_scales())
        )

    def unit_fills(self) -> Floats:
        """What replaces each missing input or target, as the user would write it, or NaN."""
        fills: list[float] = []
        for _, column, _ in self.input_fields + self.output_fields:
            if column.fill is None:
                fills += [np.nan] * column.width
            elif column.categories:
                fills += [float(at == column.fill) for at in range(column.width)]
            else:
                fills.append(column.fill)
        return np.array(fills)

    def rearranged(self, order: list[int], inputs: int) -> "Coding":
        """For the set's columns taken in this order, with -1 for a new one.

        Every scale is kept. Categories stay one column only while their units stay together.
        """
        columns, at = [], 0
        names = (*self.unit_names, "")
        while at < len(order):
            old = self.unit_columns[order[at]] if order[at] >= 0 else ColumnCoding("")
            run = list(range(order[at], order[at] + old.width))
            together = order[at : at + old.width] == run and not at < inputs < at + old.width
            if old.categories and not (
                together and names[order[at]].endswith(f"={old.categories[0]}")
            ):
                old = ColumnCoding("")
            name = old.name if old.categories else names[order[at]] or f"x{at + 1}"
            derivation = old.derivation if order[:2] == [0, 1] and at < inputs else ""
            columns.append(replace(old, name=name, is_target=at >= inputs, derivation=derivation))
            at += old.width
        coding = Coding(tuple(columns), names_from=self.names_from)
        if order[:inputs] != list(range(self.input_count)):
            return coding
        return replace(coding, picture=self.picture, background=self.background)

    def describe_inputs(self, row: Floats) -> list[str]:
        """Such as "price = 1520.5"; nothing if the row has another width."""
        return _describe(self.input_fields, row) if len(row) == self.input_count else []

    def describe_outputs(self, row: Floats) -> list[str]:
        """For a row of targets or of the network's outputs."""
        return _describe(self.output_fields, row) if len(row) == self.output_count else []

    def renamed(self, column: int, name: str) -> "Coding":
        """Follow a new name for one of the set's columns, counting inputs and then targets.

        Only a plain number is renamed: a category or a step of a window is part of a column.
        """
        fields = self.input_fields
        if column >= self.input_count:
            fields, column = self.output_fields, column - self.input_count
        old = next((f.column for f in fields if f.units.start == column), None)
        taken = {*self.header, *(each.name for each in self.columns)}
        if old is None or old.categories or self.window or not name or name in taken:
            return self
        return replace(
            self,
            columns=tuple(replace(c, name=name) if c is old else c for c in self.columns),
            header=tuple(name if title == old.name else title for title in self.header),
        )


def _fields(columns: list[tuple[str, ColumnCoding]]) -> tuple[Field, ...]:
    fields, start = [], 0
    for label, column in columns:
        fields.append(Field(label, column, slice(start, start + column.width)))
        start += column.width
    return tuple(fields)


def _describe(fields: tuple[Field, ...], row: Floats) -> list[str]:
    units = np.asarray(row, dtype=float)[None]
    return [
        f"{column_title(f.label)} = {readable(f.column.decode(units[:, f.units], 7)[0])}"
        for f in fields
    ]
