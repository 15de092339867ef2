"""The user's choices for turning a table into patterns."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from simulator.errors import UserError, quoted
from simulator.i18n import tr, tr_later
from simulator.model.coding import Coding
from simulator.model.table import Role, Table


class Scaling(Enum):
    AUTOMATIC = tr_later("Automatic")
    NONE = tr_later("None")
    UNIT = tr_later("0 to 1")
    SYMMETRIC = tr_later("−1 to 1")
    STANDARD = tr_later("Mean 0, deviation 1")


class Missing(Enum):
    MEAN = tr_later("Fill with the mean")
    MEDIAN = tr_later("Fill with the median")
    DROP = tr_later("Drop the row")


SCALINGS = {
    "auto": Scaling.AUTOMATIC,
    "none": Scaling.NONE,
    "0..1": Scaling.UNIT,
    "-1..1": Scaling.SYMMETRIC,
    "standard": Scaling.STANDARD,
}


class Use(NamedTuple):
    role: Role
    nominal: bool = False

    @property
    def is_coded(self) -> bool:
        return self.role in (Role.INPUT, Role.TARGET)


@dataclass(frozen=True)
class Choices:
    """What the user says about columns, which are counted from 0. The rest is guessed."""

    targets: tuple[int, ...] | None = None
    roles: Mapping[int, Role] = field(default_factory=dict)  # Of columns that are not targets.
    nominal: Mapping[int, bool] = field(default_factory=dict)


class ColumnWords(NamedTuple):
    """The same choices as they are typed: names, numbers from 1, lists and ranges."""

    target: Iterable[str] | None = None
    input: Iterable[str] = ()
    ignore: Iterable[str] = ()
    names: Iterable[str] = ()
    nominal: Iterable[str] = ()
    numeric: Iterable[str] = ()

    def choices(self, table: Table) -> Choices:
        roles: dict[int, Role] = {}
        named = (Role.INPUT, self.input), (Role.IGNORED, self.ignore), (Role.NAMES, self.names)
        for role, words in named:
            roles |= dict.fromkeys(columns_meant(table, words), role)
        targets = None if self.target is None else tuple(columns_meant(table, self.target))
        if roles.keys() & set(targets or ()):
            raise UserError(tr("A target cannot also be an input, ignored or the pattern names."))
        nominal = dict.fromkeys(columns_meant(table, self.nominal), True)
        nominal |= dict.fromkeys(columns_meant(table, self.numeric), False)
        return Choices(targets, roles, nominal)


class PictureChoices(NamedTuple):
    """What the user says about pictures. The rest follows from the pictures themselves."""

    size: tuple[int, ...] = ()  # Width and height, or only the longer side.
    colour: bool | None = None
    rows: int = 0  # Take only so many, of all classes alike. A test folder stays whole.


def parse_size(text: str) -> tuple[int, ...]:
    found = re.fullmatch(r"\s*([1-9]\d{0,5})\s*(?:[x×*]\s*([1-9]\d{0,5})\s*)?", text.lower())
    if not found:
        message = tr(
            "{text} is not a picture size. Write 32, or a width and a height, as in 32x24."
        )
        raise UserError(message.format(text=quoted(text)))
    return tuple(int(side) for side in found.groups() if side)


@dataclass(frozen=True)
class Recipe:
    choices: Choices = field(default_factory=Choices)
    scaling: Scaling = Scaling.NONE
    missing: Missing = Missing.MEAN
    off: float = 0.0  # 1-of-n as 0 and 1, or as −1 and 1.
    validation: float = 0.0  # Shares of the rows, from 0 to 1.
    test: float | None = 0.0  # None for the usual share, if the table can spare it.
    seed: int = 1
    window: int | None = 0  # None where the table may show that it is a series.
    in_order: bool = False  # The rows are a sequence, so the parts are stretches of it.
    like: Coding | None = None  # Nothing is guessed or fitted: this says it all, but the shares.
    pictures: PictureChoices = field(default_factory=PictureChoices)


def columns_meant(table: Table, words: Iterable[str]) -> list[int]:
    """Such as "price", "3", "a,b", "2-785" or "x1-x4". A column's own name always comes first."""
    found: list[int] = []
    for word in words:
        for part in [word] if table.find(word) is not None else word.split(","):
            found += _range_meant(table, part.strip())
    return found


def _range_meant(table: Table, word: str) -> range:
    def is_column(name: str) -> bool:
        return name.isdecimal() or table.find(name) is not None

    for dash in () if is_column(word) else re.finditer(r"\s*(?:[-–:]|\.\.)\s*", word[:200]):
        ends = word[: dash.start()], word[dash.end() :]
        if all(ends) and all(map(is_column, ends)):
            first, last = map(table.index, ends)
            if first > last:
                raise UserError(tr("The range {word} runs backwards.").format(word=quoted(word)))
            return range(first, last + 1)
    return range(table.index(word), table.index(word) + 1)
