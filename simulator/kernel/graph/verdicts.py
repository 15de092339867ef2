"""Whether a pattern counts as right. Every such count comes from one of these named rules.

Targets and outputs have a row per pattern. `levels` are the targets that mean off and on.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulator.i18n import tr_later
from simulator.kernel.graph.targets import is_one_of_n
from simulator.model.arrays import Flags, Floats
from simulator.model.patterns import PatternSet

Levels = tuple[float, float]


class Limits(NamedTuple):
    """`low` and `high` mean what they mean in SNNS's analyze."""

    low: float = 0.0
    high: float = 0.0


class Judgement(NamedTuple):
    """Each array has a row per pattern."""

    right: Flags
    unknown: Flags  # The rule calls it neither right nor wrong.
    on: Flags  # Which outputs count as on,
    is_clear: Flags  # if the rule can tell.


@dataclass(frozen=True)
class Verdict:
    name: str  # As `--rule` takes it.
    title: str
    rule: Callable[[Floats, Floats, Levels, Limits], Judgement]
    usual_limits: Callable[[float, float], Limits] = lambda off, on: Limits()
    meaning: str = ""  # For where its count is shown without its title.

    def limits(self, levels: Levels, low: float | None = None, high: float | None = None) -> Limits:
        """SNNS's usual ones assume targets of 0 and 1. For others, such as ±1, they stretch."""
        usual = self.usual_limits(*((0.0, 1.0) if levels[0] >= 0 and levels[1] <= 1 else levels))
        return Limits(usual.low if low is None else low, usual.high if high is None else high)

    def right(self, patterns: PatternSet, outputs: Floats) -> Flags:
        levels = patterns.target_levels
        return self.rule(patterns.targets, outputs, levels, self.limits(levels)).right


def _reading(on: Flags, is_clear: Flags, targets: Floats, levels: Levels) -> Judgement:
    """A pattern is right when just those outputs are on whose targets are."""
    agrees = (on == (targets > sum(levels) / 2)).all(axis=1)
    return Judgement(is_clear & agrees, ~is_clear, on, is_clear)


def _by_sides(targets: Floats, outputs: Floats, levels: Levels, limits: Limits) -> Judgement:
    on, off = outputs > sum(levels) / 2, outputs < sum(levels) / 2
    return _reading(on, np.asarray((on | off).all(axis=1)), targets, levels)


def _by_winner(targets: Floats, outputs: Floats, levels: Levels, limits: Limits) -> Judgement:
    """Where the outputs do not compete, each is judged by itself."""
    if not is_one_of_n(targets, sum(levels) / 2):
        return _by_sides(targets, outputs, levels, limits)
    second, first = np.sort(outputs, axis=1)[:, -2:].T
    is_clear = (first > limits.high) & (second < first - limits.low)
    return _reading(outputs == first[:, None], is_clear, targets, levels)


def _by_margins(targets: Floats, outputs: Floats, levels: Levels, limits: Limits) -> Judgement:
    on = outputs >= limits.high
    is_clear = np.asarray((on | (outputs <= limits.low)).all(axis=1))
    if is_one_of_n(targets, sum(levels) / 2):
        is_clear &= on.sum(axis=1) == 1
    return _reading(on, is_clear, targets, levels)


def _by_band(targets: Floats, outputs: Floats, levels: Levels, limits: Limits) -> Judgement:
    def near(wanted: Floats | float) -> Flags:
        return (outputs >= wanted - limits.low) & (outputs <= wanted + limits.high)

    within, (off, on) = near(targets), map(near, levels)
    right, is_clear = (np.asarray(each.all(axis=1)) for each in (within, on != off))
    return Judgement(right, within.any(axis=1) & ~right, on, is_clear)


WINNER_TAKES_ALL = Verdict(
    "wta",
    tr_later("Winner takes all"),
    _by_winner,
    lambda off, on: Limits(0.0, 0.0 if off == 0 else -np.inf),
    tr_later(
        "A pattern is correct when its own class has the highest output. "
        "A single output must be on its target's side."
    ),
)
EVERY_OUTPUT = Verdict(
    "sides",
    tr_later("Every output on its side"),
    _by_sides,
    meaning=tr_later(
        "Here a pattern is correct when every output is on its target's side. "
        "That is stricter than winner takes all."
    ),
)
FORTY_TWENTY_FORTY = Verdict(
    "402040",
    tr_later("402040 rule"),
    _by_margins,
    lambda off, on: Limits(off + 0.4 * (on - off), off + 0.6 * (on - off)),
)
BAND = Verdict(
    "band",
    tr_later("Band rule"),
    _by_band,
    lambda off, on: Limits(0.1 * (on - off), 0.1 * (on - off)),
)
# Those that scores can be asked for by.
CRITERIA = {each.name: each for each in (WINNER_TAKES_ALL, FORTY_TWENTY_FORTY, BAND)}
