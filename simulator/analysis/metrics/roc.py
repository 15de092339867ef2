"""One class against the rest: the errors at every threshold, and the curves that they make.

A pattern is accepted as the class when its output is beyond the threshold. As in the courses, a
type I error is a false rejection, and a type II error a false acceptance.
"""

import copy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulator.kernel.graph.verdicts import Levels
from simulator.model.arrays import Floats, Indices
from simulator.properties import cached_property

_MARGIN = 0.01  # By so much, the first and the last threshold lie outside the outputs.
_DRAWABLE = 1e30


@dataclass(frozen=True)
class Cutoff:
    """What the user has chosen. None stands for the usual one."""

    positive: str | None = None  # The name of the class.
    threshold: float | None = None


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


class Counts(NamedTuple):
    """The 2×2 table. A rate is None where there is nothing to take a share of."""

    threshold: float
    true_positives: int
    false_negatives: int  # Type I.
    false_positives: int  # Type II.
    true_negatives: int

    @property
    def type_1_rate(self) -> float | None:
        return _share(self.false_negatives, self.true_positives + self.false_negatives)

    @property
    def type_2_rate(self) -> float | None:
        return _share(self.false_positives, self.false_positives + self.true_negatives)

    @property
    def recall(self) -> float | None:
        return _share(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def precision(self) -> float | None:
        return _share(self.true_positives, self.true_positives + self.false_positives)


class Curve(NamedTuple):
    """An entry for each gap between different outputs, from accepting none to accepting all.

    A rate is NaN where there is nothing to take a share of.
    """

    thresholds: Floats
    true_positives: Indices
    false_positives: Indices
    recall: Floats  # The true positive rate.
    false_positive_rate: Floats
    precision: Floats

    def thinned(self, steps: int) -> "Curve":
        """For drawing: the entries at which a rate has moved on by one of so many steps."""
        way = np.nan_to_num([self.recall, self.false_positive_rate])
        moves = np.diff(np.floor(steps * way)).any(axis=0)
        kept = np.append(True, moves) | np.append(moves, True)
        return Curve(*(each[kept] for each in self))


@dataclass(frozen=True, eq=False)
class Roc:
    positive: str
    rest: str  # What the other patterns are called.
    # Their outputs times `sign`, in rising order.
    members: Floats
    others: Floats
    levels: Levels
    threshold: float
    sign: int = 1  # It is −1 for a single output's off class, which lies below the threshold.

    @property
    def counts(self) -> Counts:
        return self.at(self.threshold)

    def moved_to(self, cutoff: Cutoff) -> "Roc":
        """At that threshold, if it is one for this class. The curve is not worked out again."""
        if cutoff.positive != self.positive or cutoff.threshold is None:
            return self
        moved = copy.copy(self)
        vars(moved)["threshold"] = cutoff.threshold
        return moved

    def at(self, threshold: float) -> Counts:
        missed, refused = (
            int(np.searchsorted(each, self.sign * threshold, side="right"))
            for each in (self.members, self.others)
        )
        hits, alarms = len(self.members) - missed, len(self.others) - refused
        return Counts(float(threshold), hits, missed, alarms, refused)

    @property
    def has_both(self) -> bool:
        return bool(len(self.members) and len(self.others))

    @cached_property
    def auc(self) -> float | None:
        """The area under the ROC curve: how often a member outranks another. A tie counts half."""
        if not self.has_both:
            return None
        below = np.searchsorted(self.others, self.members, side="left").sum()
        not_above = np.searchsorted(self.others, self.members, side="right").sum()
        return float(below + not_above) / (2 * len(self.members) * len(self.others))

    @cached_property
    def average_precision(self) -> float | None:
        """The mean of the precisions at which each member is first accepted."""
        if not len(self.members):
            return None
        hits, alarms = self._reaching(self.members)
        return float(np.mean(hits / (hits + alarms)))

    def _reaching(self, values: Floats) -> list[Indices]:
        """How many members, and how many others, are at least as high as each value."""
        return [len(each) - np.searchsorted(each, values) for each in (self.members, self.others)]

    @cached_property
    def curve(self) -> Curve:
        """Each threshold lies midway between two outputs, so equal outputs move together."""
        values = np.sort(np.append(self.members, self.others))
        values = values[np.append(True, values[1:] > values[:-1])]
        middles = values[:-1] / 2 + values[1:] / 2
        middles = np.where(middles < values[1:], middles, values[:-1])  # No float lies between.
        ends = values[[0, -1]]
        lowest, highest = ends + _MARGIN * np.maximum(abs(ends), 1) * [-1, 1]
        thresholds = self.sign * np.concatenate([[lowest], middles, [highest]])[::-1]
        hits, alarms = (np.append(each, 0)[::-1] for each in self._reaching(values))
        with np.errstate(invalid="ignore"):
            rates = hits / len(self.members), alarms / len(self.others), hits / (hits + alarms)
        return Curve(thresholds, hits, alarms, *rates)

    @cached_property
    def best_threshold(self) -> float:
        """The one at which the two error rates have the least sum. The usual one wins a tie."""
        usual, curve = self.at(sum(self.levels) / 2), self.curve
        hits = np.append(usual.true_positives, curve.true_positives)
        alarms = np.append(usual.false_positives, curve.false_positives)
        gains = hits * len(self.others) - alarms * len(self.members)
        best = np.append(usual.threshold, curve.thresholds)[gains == gains.max()]
        return self._shortened(best[abs(best - usual.threshold).argmin()])

    def threshold_near(self, across: Floats, up: Floats, point: tuple[float, float]) -> float:
        """That of the nearest entry, where two of the curve's rates are drawn as these axes."""
        distances = np.nan_to_num(np.hypot(across - point[0], up - point[1]), nan=np.inf)
        return self._shortened(self.curve.thresholds[distances.argmin()])

    def _shortened(self, threshold: float) -> float:
        """With as few decimals as give the same counts, so that it can be typed again."""
        counts = self.at(threshold)[1:]
        roundings = (round(float(threshold), decimals) + 0.0 for decimals in range(2, 17))
        return next((each for each in roundings if self.at(each)[1:] == counts), float(threshold))

    @property
    def span(self) -> tuple[float, float]:
        """From the off target to the on target, and as far as any output lies outside."""
        ends = [
            self.sign * float(each[at].clip(-_DRAWABLE, _DRAWABLE))
            for each in (self.members, self.others)
            for at in (0, -1)
            if len(each)
        ]
        return min(self.levels[0], *ends), max(self.levels[1], *ends)

    def histograms(self, bars: int) -> tuple[Floats, list[Indices]]:
        """The bars' edges, and their counts for each cell of the 2×2 table, in its order."""
        counts, edges = self.counts, np.linspace(*self.span, bars + 1)
        missed, hits = np.split(self.members, [counts.false_negatives])
        refused, alarms = np.split(self.others, [counts.true_negatives])
        inner = (self.sign * edges[1:-1])[:: self.sign]
        return edges, [
            np.diff(np.searchsorted(cell, inner, "right"), prepend=0, append=len(cell))[
                :: self.sign
            ]
            for cell in (hits, missed, alarms, refused)
        ]

    def as_json(self) -> dict[str, object]:
        counts = self.counts
        return {
            "positive": self.positive,
            "auc": self.auc,
            "average_precision": self.average_precision,
            **counts._asdict(),
            "type_1_rate": counts.type_1_rate,
            "type_2_rate": counts.type_2_rate,
            "precision": counts.precision,
            "recall": counts.recall,
        }
