"""From many runs to a few figures: success rates, held-out errors and median curves."""

import math
from collections.abc import Callable, Sequence
from statistics import NormalDist
from typing import NamedTuple, Self

import numpy as np

from simulator.analysis.experiments.runs import RunRow, Score
from simulator.analysis.experiments.variations import Setup
from simulator.i18n import localised, tr_later
from simulator.kernel.training.stopping import Reason
from simulator.model.arrays import Floats, Indices

_Z = NormalDist().inv_cdf(0.975)
_BEYOND_ANY_ERROR = 1e300


class Rate(NamedTuple):
    successes: int
    runs: int

    @property
    def share(self) -> float:
        return self.successes / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval. Unlike share ± 2σ, it does not shrink to nothing at 0 or 100%."""
        share, pull = self.share, _Z**2 / self.runs
        middle = (share + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return max(0.0, middle - reach), min(1.0, middle + reach)

    def __str__(self) -> str:
        low, high = (100 * end for end in self.interval)
        return localised(f"{100 * self.share:.3g}% ({low:.1f}–{high:.1f})")


class Success(NamedTuple):
    label: str
    applies: Callable[[RunRow, Setup], bool]
    holds: Callable[[RunRow], bool]


SUCCESSES = {
    "correct": Success(
        tr_later("Every output on its side, in all patterns"),
        lambda row, setup: row.training.correct is not None,
        lambda row: row.training.correct == row.training.patterns,
    ),
    "codes": Success(
        tr_later("All codes differ"),
        lambda row, setup: row.binary is not None,
        lambda row: row.distinct_codes == row.training.patterns,
    ),
    "binary": Success(
        tr_later("Clean binary code"),
        lambda row, setup: row.binary is not None,
        lambda row: bool(row.binary),
    ),
    "target": Success(
        tr_later("Target reached"),
        lambda row, setup: setup.stopping.target_sse > 0,
        lambda row: row.reason is Reason.TARGET,
    ),
}


def success_rate(name: str, rows: Sequence[RunRow], setup: Setup) -> Rate | None:
    """None where the question has no meaning. A run that diverged is a failure."""
    success = SUCCESSES[name]
    asked = [row for row in rows if success.applies(row, setup)]
    passed = sum(success.holds(row) and row.reason is not Reason.DIVERGED for row in asked)
    return Rate(passed, len(asked)) if asked else None


class Pooled(NamedTuple):
    """Several runs' scores on patterns that they did not learn from."""

    mse: float  # The mean over the runs of the SSE for each pattern.
    deviation: float  # Of that, between the runs.
    correct: float | None  # The share of all their answers.

    @classmethod
    def of(cls, scores: Sequence[Score | None]) -> Self | None:
        if not (known := [score for score in scores if score]):
            return None
        errors = np.array([score.sse / score.patterns for score in known])
        with np.errstate(all="ignore"):
            mse, deviation = float(errors.mean()), float(errors.std(ddof=int(len(known) > 1)))
        share = sum(each.correct or 0 for each in known) / sum(each.patterns for each in known)
        return cls(mse, deviation, None if known[0].correct is None else share)


class Band(NamedTuple):
    """The quartiles of the training SSE over the runs; NaN where too many have diverged."""

    epochs: Floats
    lower: Floats
    median: Floats
    upper: Floats

    @classmethod
    def of(cls, epochs: Indices, curves: Floats) -> Self:
        if not curves.size:
            return cls(*np.zeros((4, 0)))
        # Interpolating towards infinity itself would spoil even a quartile that lies beside it.
        quartiles = np.quantile(curves.clip(max=_BEYOND_ANY_ERROR), [0.25, 0.5, 0.75], axis=0)
        quartiles[quartiles > _BEYOND_ANY_ERROR / 10] = np.nan
        return cls(epochs.astype(float), *quartiles)
