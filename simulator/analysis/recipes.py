"""The user's choices for turning a table into patterns, and the defaults for them."""

import re
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError, quoted
from simulator.i18n import later, tr
from simulator.model.coding import Coding
from simulator.model.table import Column, Role, Table, listed

_NAME_TITLE = re.compile(r"id|.*[ _]id|id[ _].*|name|nome|index|[íi]ndice", re.IGNORECASE)
# "column 1" is what the reader calls it in a table without a header.
_ROW_NUMBER_TITLE = re.compile(
    r"column 1|unnamed: 0|\.\.\.1|#|n\.?[oº°]?\.?|nr\.?|num\.?|number|n[úu]mero|row(?:names?)?"
    r"|linha|obs\.?|sample|amostra|case|caso|pattern|padr[ãa]o",
    re.IGNORECASE,
)
_DATE_TITLE = re.compile(r"(?:date|data|datum)(?:[ _].*)?|.*[ _]date", re.IGNORECASE)
_DATE = re.compile(
    r"\d{1,4}([-/.])\w{1,3}\1\d{1,4}(?:[ T].*)?|\d\d?:\d\d.*|\d{4}-\d\d|\w{1,3}/\d{4}"
    r"|(?:\d\d?\.? (?:de )?[^\W\d]{3,9}\.?(?: de)?|[^\W\d]{3,9}\.? \d\d?),? \d{4}"
)


class Scaling(Enum):
    NONE = later("None")
    UNIT = later("0 to 1")
    SYMMETRIC = later("−1 to 1")
    STANDARD = later("Mean 0, deviation 1")


class Missing(Enum):
    MEAN = later("Fill with the mean")
    MEDIAN = later("Fill with the median")
    DROP = later("Drop the row")


class Use(NamedTuple):
    role: Role
    nominal: bool = False

    @property
    def is_coded(self) -> bool:
        return self.role in (Role.INPUT, Role.TARGET)


@dataclass(frozen=True)
class Recipe:
    uses: tuple[Use, ...]  # One per column of the table.
    scaling: Scaling = Scaling.NONE
    missing: Missing = Missing.MEAN
    off: float = 0.0  # 1-of-n as 0 and 1, or as −1 and 1.
    validation: float = 0.0  # Shares of the rows, from 0 to 1.
    test: float = 0.0
    seed: int = 1
    window: int = 0
    like: Coding | None = None  # Nothing is fitted: this replaces scaling, `off` and `window`.


def default_uses(
    table: Table, targets: list[int] | None = None, chosen: dict[int, Role] | None = None
) -> tuple[Use, ...]:
    """Unless the caller or the file names the targets, the last usable column is the target."""
    columns, chosen = table.columns, chosen or {}
    roles = [column.role or _default_role(column) for column in columns]
    if len(columns) > 3:  # As the only input, a count may well be the x of a function.
        roles = [Role.NAMES if _numbers_rows(c) else r for c, r in zip(columns, roles, strict=True)]
    if Role.NAMES in chosen.values():
        roles = [Role.IGNORED if role is Role.NAMES else role for role in roles]
    roles = [chosen.get(at, role) for at, role in enumerate(roles)]
    if targets is None and not any(c.role in (Role.INPUT, Role.TARGET) for c in columns):
        free = (at for at in reversed(range(len(columns))) if at not in chosen)
        targets = next(([at] for at in free if _can_be_target(columns[at])), [])
    if targets is not None:
        roles = [Role.INPUT if role is Role.TARGET else role for role in roles]
        roles = [Role.TARGET if at in targets else role for at, role in enumerate(roles)]
    for at in [at for at, role in enumerate(roles) if role is Role.NAMES][1:]:
        roles[at] = Role.IGNORED
    return tuple(Use(role, not c.is_numeric) for role, c in zip(roles, columns, strict=True))


def _numbers_rows(column: Column) -> bool:
    """In a table sorted by class, such an input would give the answer away."""
    titled = _ROW_NUMBER_TITLE.fullmatch(column.name)
    if column.role or column.declared or not (titled and column.is_numeric):
        return False
    numbers = column.numbers[~np.isnan(column.numbers)]
    return len(numbers) >= 4 and numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())


def _default_role(column: Column) -> Role:
    if _is_blank(column):
        return Role.IGNORED
    if column.declared:
        return Role.INPUT
    if _holds_dates(column):
        return Role.NAMES
    count, distinct = _variety(column)
    if distinct == count and _NAME_TITLE.fullmatch(column.name):
        counts = not column.is_numeric or all(cell.isdecimal() for cell in column.cells)
        return Role.NAMES if counts else Role.INPUT
    if column.is_numeric:
        return Role.INPUT
    # A category that hardly recurs teaches a network nothing.
    is_label = distinct == count >= 8 or distinct > max(20, count / 2) or distinct > 200
    return Role.NAMES if is_label else Role.INPUT


def _can_be_target(column: Column) -> bool:
    if column.role or _is_blank(column) or _holds_dates(column):
        return False
    if column.is_numeric or column.declared:
        return True
    count, distinct = _variety(column)
    # The 26 letters, with a pattern each, are still classes.
    return distinct <= max(64, count / 2)


def _is_blank(column: Column) -> bool:
    """Empty, or with no more than a remark here and there."""
    if column.is_numeric or column.declared or not column.missing.any():
        return bool(column.missing.all())
    count, distinct = _variety(column)
    return distinct <= 1 or (distinct == count and count * 2 < len(column.cells))


def _variety(column: Column) -> tuple[int, int]:
    cells = [
        cell for cell, gap in zip(column.cells, column.missing.tolist(), strict=True) if not gap
    ]
    return len(cells), len(set(cells))


def _holds_dates(column: Column) -> bool:
    if column.is_numeric:  # A spreadsheet's days since 1900, or 20240115.
        days = column.numbers[~np.isnan(column.numbers)]
        plausible = ((days > 2e4) & (days < 6e4)) | ((days > 19e6) & (days < 21e6))
        return bool(_DATE_TITLE.fullmatch(column.name) and plausible.all())
    if column.declared:
        return False
    cells = [cell for cell in column.cells[:50] if cell]
    return sum(bool(_DATE.fullmatch(cell)) for cell in cells) * 2 > len(cells)


def places(table: Table, coding: Coding) -> list[int | None]:
    """Where each of a coding's columns is in a table of new data. Only targets may be absent."""
    names = [column.name for column in coding.columns]
    found = [table.find(name) for name in names]
    if not table.has_header or all(at is None for at in found):
        targets = {c.name for c in coding.columns if c.is_target and not coding.window}
        orders = [list(coding.header), [name for name in coding.header if name not in targets]]
        orders += [names, [name for name in names if name not in targets]]
        order = next((each for each in orders if len(each) == len(table.columns)), [])
        unnamed = not table.has_header or all(re.fullmatch(r"column \d+", n) for n in names)
        found = [order.index(name) if unnamed and name in order else None for name in names]
    absent = [
        quoted(column.name)
        for column, at in zip(coding.columns, found, strict=True)
        if at is None and (coding.window or not column.is_target)
    ]
    if absent:
        message = tr("The table lacks columns that the training set has: {names}.")
        raise UserError(message.format(names=listed(absent)))
    return found


def uses_like(table: Table, coding: Coding) -> tuple[Use, ...]:
    uses = [Use(Role.IGNORED, not column.is_numeric) for column in table.columns]
    if coding.names_from and (named := table.find(coding.names_from)) is not None:
        uses[named] = Use(Role.NAMES, True)
    for column, at in zip(coding.columns, places(table, coding), strict=True):
        if at is not None:
            uses[at] = Use(Role.TARGET if column.is_target else Role.INPUT, bool(column.categories))
    return tuple(uses)
