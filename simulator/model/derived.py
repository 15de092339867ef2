"""Inputs that are computed from the first two, such as x² and x·y."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from simulator.model.arrays import Floats
from simulator.model.coding import Coding


class Derivation(NamedTuple):
    form: str  # With {x} and {y} for the names of those two.
    compute: Callable[[Floats, Floats], Floats]


DERIVATIONS = {
    "xx": Derivation("{x}²", lambda x, y: x * x),
    "yy": Derivation("{y}²", lambda x, y: y * y),
    "xy": Derivation("{x}·{y}", lambda x, y: x * y),
    "sinx": Derivation("sin {x}", lambda x, y: np.sin(x)),
    "siny": Derivation("sin {y}", lambda x, y: np.sin(y)),
}


def derived_places(coding: Coding | None) -> list[int]:
    """Among the inputs."""
    columns = coding.unit_columns[: coding.input_count] if coding else ()
    return [at for at, each in enumerate(columns) if at >= 2 and each.derivation in DERIVATIONS]


def with_derived_values(inputs: Floats, coding: Coding | None) -> Floats:
    """The formulas apply to the user's own units, and the results are scaled like any column."""
    if not (coding and (places := derived_places(coding))):
        return inputs
    columns, inputs = coding.unit_columns, inputs.copy()
    x, y = (columns[at].in_own_units(inputs[:, at]) for at in (0, 1))
    for at in places:
        inputs[:, at] = columns[at].encode(DERIVATIONS[columns[at].derivation].compute(x, y))[:, 0]
    return inputs
