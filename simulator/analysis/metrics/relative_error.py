"""The mean relative error and its variance, as course sheets ask for them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from simulator.analysis.columns import Column, figure
from simulator.i18n import tr
from simulator.model.arrays import Floats

_ROUNDING = 1e-12  # Of the largest target. Undoing a scale leaves this much of a zero.


class RelativeError(NamedTuple):
    """Of 100·|target − output| / |target|. A figure is None if too few targets differ from 0."""

    mean: float | None
    variance: float | None
    left_out: int  # Targets of 0, which have no relative error.

    @classmethod
    def of(cls, actual: Floats, predicted: Floats) -> Self:
        usable = abs(actual) > _ROUNDING * abs(actual).max(initial=0)
        with np.errstate(all="ignore"):
            errors = 100 * abs((actual - predicted)[usable] / actual[usable])
            mean = float(errors.mean()) if len(errors) else None
            variance = float(errors.var(ddof=1)) if len(errors) > 1 else None
        return cls(mean, variance, int((~usable).sum()))


def relative_error_columns(errors: Sequence[RelativeError | None], ending: str) -> list[Column]:
    """`ending` tells one output's columns from another's."""
    means = [each.mean if each else None for each in errors]
    variances = [each.variance if each else None for each in errors]
    return [
        Column(f"relative_error{ending}", tr("Mean relative error (%)") + ending, means, figure),
        Column(f"variance{ending}", tr("Variance (%²)") + ending, variances, figure),
    ]


def relative_error_means() -> str:
    return tr(
        "The relative error is 100·|target − output| / |target|. "
        "Its variance is that of these percentages, divided by n − 1."
    )
