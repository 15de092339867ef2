"""Learning-rate schedules. Each lowers the rate to a share of itself over a number of epochs.

That number is a setting of its own, so the rate of an epoch is the same however long the run gets.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from simulator.i18n import tr_later
from simulator.kernel.graph.parameters import Choice, Parameter, Settings


def _cosine(p: float, f: float) -> float:
    return f + (1 - f) * (1 + math.cos(math.pi * p)) / 2


# Loshchilov and Hutter's warm restarts. Training on is then as brisk as the first time.
_RESTARTS = Choice("restarts", tr_later("Cosine, repeated"))
# From the progress p, which goes from 0 to 1, and the final share f, to the share of the rate.
# Projects keep a schedule by its place here, so new ones go at the end.
_CURVES: dict[Choice, Callable[[float, float], float]] = {
    Choice("constant", tr_later("Constant")): lambda p, f: 1.0,
    Choice("step", tr_later("In steps")): lambda p, f: f ** (min(math.floor(3 * p), 2) / 2),
    Choice("exponential", tr_later("Exponential")): lambda p, f: f**p,
    Choice("cosine", tr_later("Cosine")): _cosine,
    Choice("1/t", "1/t"): lambda p, f: 1 / (1 + (1 / f - 1) * p),
    _RESTARTS: _cosine,
}

SCHEDULE = Parameter.of_choices(
    "schedule",
    tr_later("Rate schedule"),
    tr_later("How the learning rate falls: long steps at first, and short ones to settle."),
    *_CURVES,
)
HORIZON = Parameter(
    "horizon",
    tr_later("Falls over epochs"),
    tr_later(
        "After this many epochs the rate stays as it is, or a repeated schedule starts again. "
        "0 takes the length of the run."
    ),
    0,
    highest=1e9,
    whole=True,
)
FINAL_SHARE = Parameter(
    "final_share",
    tr_later("Falls to the share"),
    tr_later("The rate at the end of the schedule, as a share of the first."),
    0.01,
    lowest=1e-12,
    highest=1.0,
)


class RateSchedule(NamedTuple):
    curve: Callable[[float, float], float]
    horizon: int
    final_share: float
    repeats: bool

    def share_in(self, epoch: int) -> float:
        """Of the learning rate, once so many epochs are complete."""
        epoch = epoch % self.horizon if self.repeats else epoch
        return self.curve(min(epoch / self.horizon, 1.0), self.final_share)


def chosen_schedule(settings: Settings, usual_epochs: int) -> RateSchedule | None:
    if not (place := int(settings.get("schedule", 0))):
        return None
    horizon = int(settings["horizon"]) or usual_epochs
    choice, curve = list(_CURVES.items())[place]
    return RateSchedule(curve, horizon, settings["final_share"], choice is _RESTARTS)
