"""The looks of the error curve that a lesson can ask for, and the limits that suit them."""

from typing import NamedTuple

import numpy as np

from simulator.analysis.views.ticks import round_up
from simulator.model.arrays import Floats
from simulator.model.coding import ColumnCoding
from simulator.model.patterns import PatternSet

LOG_FLOOR = 1e-30
_TOPS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 10)


class CurveView(NamedTuple):
    logarithmic: bool | None = None  # None leaves it to whether there is a validation set.
    at_minimum: bool = False  # A close look at where the validation error turns.
    in_units: bool = False
    of_loss: bool = False  # The run's own loss, where that is not the squared error.


_VIEWS = {
    "log": CurveView(logarithmic=True),
    "linear": CurveView(logarithmic=False),
    "tall": CurveView(logarithmic=False),
    "tall-log": CurveView(logarithmic=True),
    "loss": CurveView(logarithmic=False, of_loss=True),
    "tall-loss": CurveView(logarithmic=False, of_loss=True),
    "minimum": CurveView(logarithmic=False, at_minimum=True),
    "rmse": CurveView(logarithmic=False, at_minimum=True, in_units=True),
}


def curve_view(word: str) -> CurveView:
    return _VIEWS.get(word, CurveView())


def measured_target(patterns: PatternSet) -> ColumnCoding | None:
    """The only target, if it is an amount from a table. Only then does the SSE give its RMSE."""
    coding = patterns.coding
    if not (coding and patterns.output_count == 1):
        return None
    column = coding.output_fields[0].column
    return None if column.categories or column.levels else column


def error_span(errors: Floats, logarithmic: bool, least_ratio: float) -> tuple[float, float]:
    """Round limits, which move far more seldom than the errors do."""
    # An error of 0 leaves a logarithmic plot, and does not flatten the rest.
    positive = errors[errors > LOG_FLOOR]
    low, high = (positive.min(), positive.max()) if len(positive) else (0.01, 1)
    top = round_up(high * 1.001, _TOPS)
    if not logarithmic:
        return 0, top
    low = min(low / (10 if len(positive) < len(errors) else 1.001), top / least_ratio)
    return 1 / round_up(1 / low, (1, 10) if top > 100 * low else (1, 2, 5, 10)), top


def span_of_the_turn(held_out: Floats, training: Floats) -> tuple[float, float]:
    """Limits that leave out the first steep fall, and keep all that follows the lowest error."""
    lowest = int(held_out.argmin())
    kept = np.concatenate([[1.7 * held_out[lowest]], 1.1 * held_out[lowest:], training[-1:]])
    return error_span(kept, logarithmic=False, least_ratio=1)


def turning_point(held_out: Floats) -> int | None:
    """The place of the lowest error, once a higher one has followed it."""
    if not len(held_out):
        return None
    lowest = int(held_out.argmin())
    return lowest if held_out[-1] > held_out[lowest] else None
