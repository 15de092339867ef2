"""Something that stops a network from running, and the questions that find such things."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError
from simulator.model.arrays import Indices
from simulator.model.network import Network


class Problem(NamedTuple):
    message: str
    units: tuple[int, ...] = ()  # Where to mark it.


def refuse(problems: Iterable[Problem]) -> None:
    if messages := [problem.message for problem in problems]:
        raise UserError(" ".join(messages))


def problem_at(network: Network, message: str, units: Sequence[int] | Indices) -> Iterator[Problem]:
    """The problem with its {units} filled in, if any unit has it."""
    if len(units):
        listed = ", ".join(str(unit + 1) for unit in units[:6]) + ("…" if len(units) > 6 else "")
        yield Problem(message.replace("{units}", listed), tuple(map(int, units)))


def is_one_layer(network: Network, units: Indices) -> bool:
    members = [network.units[unit] for unit in units]
    alike = len({(unit.role, unit.functions) for unit in members}) == 1
    return alike and not any(unit.sites for unit in members)


def is_one_full_layer(network: Network, units: Indices, sources: Indices) -> bool:
    """Whether the units compute alike, each from all these sources and from no others."""
    incoming = network.links.sources[np.isin(network.links.targets, units)]
    is_full = len(incoming) == len(units) * len(sources) > 0
    return is_one_layer(network, units) and is_full and bool(np.isin(incoming, sources).all())
