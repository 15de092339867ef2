"""Columns of results: values for programs and files, and their text for reading."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from simulator.analysis.metrics.assessment import TextTable
from simulator.i18n import decimal


class Column(NamedTuple):
    name: str  # For programs, the same in every language.
    title: str
    values: Sequence[Any]  # None where there is none.
    write: Callable[[Any], str] = str

    def text(self, row: int) -> str:
        return "" if self.values[row] is None else self.write(self.values[row])

    def order(self, descending: bool) -> list[int]:
        """The rows by value, with the empty ones last either way."""
        keys = {at: _sort_key(value) for at, value in enumerate(self.values) if value is not None}
        empty = [at for at in range(len(self.values)) if at not in keys]
        return sorted(keys, key=keys.__getitem__, reverse=descending) + empty


def filled(columns: list[Column]) -> list[Column]:
    """For reading, without the columns that are empty. Files keep them, for programs."""
    return [each for each in columns if any(x is not None for x in each.values)] or columns[:1]


def as_text(columns: list[Column]) -> TextTable:
    rows = range(len(columns[0].values))
    return [each.title for each in columns], [[each.text(at) for each in columns] for at in rows]


def as_records(columns: list[Column]) -> list[dict[str, Any]]:
    """A row each, for JSON, which has no infinity."""

    def plain(value: Any) -> Any:
        return None if isinstance(value, float) and not math.isfinite(value) else value

    rows = range(len(columns[0].values))
    return [{each.name: plain(each.values[at]) for each in columns} for at in rows]


def figure(value: float) -> str:
    """Four decimals, as on a course sheet, unless those would hide the number or add nothing."""
    if abs(value) < 1e9 and value == round(value):
        return f"{value:z.0f}"
    return decimal(value, "z.4f" if 0.001 <= abs(value) < 1e6 else "z.3g")


def percentage(share: float) -> str:
    return decimal(share, ".1%")


def _sort_key(value: Any) -> Any:
    """Settings are text, but 10 belongs after 9, and 4-4 after 4. A rate counts by its share."""
    if not isinstance(value, str):
        return getattr(value, "share", value)
    for parts in ([value], value.split("-")):
        try:
            return [float(part) for part in parts], ""
        except ValueError:
            continue
    return [math.inf], value
