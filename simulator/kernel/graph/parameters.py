"""Named parameters, declared once. Forms, command-line help and the reference derive from them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from simulator.errors import UserError, quoted
from simulator.i18n import decimal, tr

Settings = Mapping[str, float]
Wanted = Mapping[str, float | str]  # Not yet checked. A choice may be given by its word.

_SNNS_LIST_LENGTH = 5  # SNNS takes this many numbers and ignores those it has no use for.


class Choice(NamedTuple):
    word: str  # In commands and files.
    label: str


@dataclass(frozen=True)
class Parameter:
    name: str
    label: str
    help: str
    default: float
    lowest: float = 0.0
    highest: float = math.inf
    whole: bool = False
    zero_means: float = 0.0  # SNNS reads some zeros as "the usual value".
    choices: tuple[Choice, ...] = ()  # If there are any, the value is a place among them.
    rare: bool = False  # Forms keep it out of sight at first.
    header: str = ""  # The line of a .net file that holds it, if there is one.

    @classmethod
    def of_choices(
        cls, name: str, label: str, help: str, *choices: Choice, header: str = ""
    ) -> Self:
        return cls(name, label, help, 0, 0, len(choices) - 1, True, choices=choices, header=header)

    def written(self, value: float) -> str:
        """As it is typed."""
        return self.choices[int(value)].word if self.choices else f"{value:g}"

    def shown(self, value: float) -> str:
        return tr(self.choices[int(value)].label) if self.choices else decimal(value)

    def described(self, value: float) -> str:
        """Its label and its value."""
        return f"{tr(self.label)}: {self.shown(value)}"

    @property
    def symbol(self) -> str:
        """The letter that ends its label, as in "Momentum μ", if there is one."""
        last = self.label.split()[-1]
        return last if len(last) <= 2 else ""

    def checked(self, value: float | str) -> float:
        if isinstance(value, str):
            words = [choice.word for choice in self.choices]
            if value.lower() in (lower := [word.lower() for word in words]):
                return float(lower.index(value.lower()))
            message = tr("{name} must be a number, but is {value}.")
            if words:
                message = tr("{name} must be one of {words}, but is {value}.")
            raise UserError(
                message.format(name=self.name, words=", ".join(words), value=quoted(value))
            )
        value = value or self.zero_means
        if not (self.lowest <= value <= self.highest and math.isfinite(value)):
            message = tr("{name} must be between {lowest:g} and {highest:g}, but is {value:g}.")
            if self.highest == math.inf:
                message = tr("{name} must be at least {lowest:g}, but is {value:g}.")
            raise UserError(
                message.format(
                    name=self.name, lowest=self.lowest, highest=self.highest, value=value
                )
            )
        return float(int(value) if self.whole else value)


def settings_for(
    parameters: Sequence[Parameter],
    listed: Sequence[float] | None = None,
    named: Wanted | None = None,
    *,
    listed_like_snns: bool = True,
) -> dict[str, float]:
    """Complete, checked settings, from a positional list and from values given by name.

    As in SNNS, whatever a list leaves out of its five is 0. Without a list, the defaults apply.
    """
    values: dict[str, float | str] = {each.name: each.default for each in parameters}
    if listed is not None:
        if len(listed) > max(len(parameters), _SNNS_LIST_LENGTH):
            message = tr("Too many parameters: expected {names}.")
            raise UserError(message.format(names=", ".join(values)))
        if listed_like_snns:
            values |= dict.fromkeys(list(values)[:_SNNS_LIST_LENGTH], 0.0)
        values.update(zip(list(values), listed, strict=False))
    for name, value in (named or {}).items():
        if name not in values:
            message = tr("There is no parameter {name}; choose from {names}.")
            raise UserError(message.format(name=quoted(name), names=", ".join(values)))
        values[name] = value
    return {parameter.name: parameter.checked(values[parameter.name]) for parameter in parameters}
