"""How the columns of a user's table became the numbers that a network sees, and the way back."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from simulator.model.arrays import Floats

UNKNOWN = "?"  # Shown where no category stands out.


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

    def decode(self, units: Floats, digits: int) -> list[str]:
        """The user's value for each row of units. The most active unit names the category."""
        if self.categories:
            clear = (units == units.max(axis=1, keepdims=True)).sum(axis=1) == 1
            winners = np.where(clear, units.argmax(axis=1), self.width)
            names = (*self.categories, UNKNOWN)
            return [names[winner] for winner in winners.tolist()]
        with np.errstate(all="ignore"):
            values = units[:, 0] * self.scale + self.offset
            # Undoing a scale leaves rounding noise where there was a zero.
            values[np.abs(values) < abs(self.offset) * 1e-14] = 0
        rounded = (float(f"{value:z.{digits}g}") for value in values.tolist())
        return [repr(value).removesuffix(".0") for value in rounded]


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

    @property
    def input_count(self) -> int:
        if self.window:
            return self.window * sum(column.width for column in self.columns)
        return sum(column.width for column in self.columns if not column.is_target)

    @property
    def output_count(self) -> int:
        return sum(column.width for column in self.columns if column.is_target)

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

    @property
    def is_scaled(self) -> bool:
        return any(column.is_scaled for column in self.columns)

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
            columns.append(replace(old, name=name, is_target=at >= inputs))
            at += old.width
        return Coding(tuple(columns), names_from=self.names_from)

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
    return [f"{f.label} = {f.column.decode(units[:, f.units], 7)[0]}" for f in fields]
