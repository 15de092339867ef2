"""Round numbers for axes, and places for labels that would otherwise overlap."""

import math
from collections.abc import Sequence

import numpy as np

from simulator.i18n import decimal, with_minus_signs

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def round_up(value: float, digits: Sequence[float] = (1, 2, 5, 10)) -> float:
    """The least number from this positive one on that is one of the digits times a power of 10."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(digit * power for digit in digits if digit * power >= value * (1 - 1e-9))


def ticks(low: float, high: float, most: float, finest: float = 0.0) -> list[float]:
    """At most so many round numbers within a span, but two if there is any room."""
    if not 0 < high - low < math.inf:
        return []
    step = round_up(max((high - low) / max(most, 2), finest))
    while True:
        steps = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        if len(steps) <= max(most, 3):
            return [each * step for each in steps]
        step = round_up(1.1 * step)


def log_ticks(low: float, high: float, most: float) -> list[float]:
    """As `ticks`, for positive numbers on a logarithmic axis."""
    first, last = math.floor(math.log10(low)), math.floor(math.log10(high) + 1e-9)
    for digits in ((1, 2, 5), (1, 3), (1,)):
        every = (digit * 10.0**power for power in range(first, last + 1) for digit in digits)
        found = [each for each in every if low * (1 - 1e-9) <= each <= high * (1 + 1e-9)]
        if len(found) <= max(most, 2):
            return found if len(found) > 1 else [each for each in ticks(low, high, 2) if each]
    stride = math.ceil(len(found) / max(int(most), 2))
    return [each for each in found if round(math.log10(each)) % stride == 0]


def tick_text(value: float) -> str:
    if value == 0 or 1e-3 <= abs(value) < 1e6:
        return with_minus_signs(decimal(value, "z.6g"))
    digits, power = f"{value:.1e}".replace("-", "−", int(value < 0)).split("e")
    factor = (
        "" if digits == "1.0" else digits.removesuffix(".0").replace(".", decimal(0.5)[1]) + "·"
    )
    return f"{factor}10{str(int(power)).translate(_RAISED)}"


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Places near the wanted ones, in the same order, a gap apart and within the limits."""
    order = np.argsort(wanted, kind="stable")
    offsets = gap * np.arange(len(order))
    crowds: list[list[float]] = []  # Neighbours that touch move together, to their mean.
    for place in np.clip(wanted, low, high)[order] - offsets:
        crowds.append([place])
        while len(crowds) > 1 and np.mean(crowds[-2]) > np.mean(crowds[-1]):
            crowds[-2:] = [crowds[-2] + crowds[-1]]
    means = np.array([np.mean(crowd) for crowd in crowds for _ in crowd])
    places = np.empty(len(order))
    places[order] = np.maximum(np.minimum(means, high - gap * (len(order) - 1)), low) + offsets
    return list(places)
