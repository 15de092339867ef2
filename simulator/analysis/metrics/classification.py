"""Scoring a classifier: right, wrong or unknown by SNNS's rules, and who is confused with whom."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.patterns import levels

NO_CLASS = -1


class Criterion(Enum):
    WINNER = "wta"
    FORTY_TWENTY_FORTY = "402040"
    BAND = "band"


class Limits(NamedTuple):
    """`low` and `high` mean what they mean in SNNS's analyze."""

    low: float
    high: float


def usual_limits(criterion: Criterion, off: float, on: float) -> Limits:
    """SNNS's defaults assume targets of 0 and 1. For others, such as ±1, they are stretched."""
    if off >= 0 and on <= 1:
        off, on = 0.0, 1.0
    span = on - off
    if criterion is Criterion.WINNER:
        return Limits(0.0, 0.0 if off == 0 else -np.inf)
    if criterion is Criterion.BAND:
        return Limits(0.1 * span, 0.1 * span)
    return Limits(off + 0.4 * span, off + 0.6 * span)


class ClassErrors(NamedTuple):
    """Each array has an entry per class."""

    members: Indices
    rejected: Indices  # Type I: its own patterns that were not given to it.
    accepted: Indices  # Type II: other patterns that were given to it.

    @property
    def rejection_rates(self) -> Floats:
        return self.rejected / np.maximum(self.members, 1)

    @property
    def acceptance_rates(self) -> Floats:
        return self.accepted / np.maximum(self.members.sum() - self.members, 1)


@dataclass(frozen=True, eq=False)
class Classification:
    names: list[str]
    actual: Indices  # Each pattern's class.
    predicted: Indices  # NO_CLASS where the outputs name none.
    unknown: Flags  # The rule leaves the pattern undecided.

    @property
    def right(self) -> int:
        return int((self.actual == self.predicted).sum())

    @property
    def wrong(self) -> int:
        return len(self.actual) - self.right - int(self.unknown.sum())

    @property
    def accuracy(self) -> float:
        return self.right / len(self.actual)

    def in_cell(self, row: int, column: int) -> Indices:
        """The patterns behind a cell of the confusion matrix, or of the error columns."""
        own, given, classes = self.actual == row, self.predicted == row, len(self.names)
        if column > classes:
            return np.flatnonzero(own & ~given if column == classes + 1 else given & ~own)
        return np.flatnonzero(own & (self.predicted == (column if column < classes else NO_CLASS)))

    @cached_property
    def confusion(self) -> Indices:
        """A row per true class and a column per predicted one, with a last column for none."""
        matrix = np.zeros((len(self.names), len(self.names) + 1), dtype=np.intp)
        np.add.at(matrix, (self.actual, self.predicted), 1)
        return matrix

    @cached_property
    def class_errors(self) -> ClassErrors:
        members, hits = self.confusion.sum(axis=1), self.confusion.diagonal()
        return ClassErrors(members, members - hits, self.confusion[:, :-1].sum(axis=0) - hits)


def classify(
    targets: Floats,
    outputs: Floats,
    class_names: list[str],
    criterion: Criterion,
    limits: Limits,
    off_on: tuple[float, float] | None = None,
) -> Classification:
    """With one target on per pattern, each output is a class, as in SNNS.

    Otherwise, as with a single output, each combination of on and off that occurs is a class.
    """
    off, on = off_on or levels(targets)
    wanted = targets > (off + on) / 2
    one_of_n = targets.shape[1] > 1 and (wanted.sum(axis=1) == 1).all()
    if one_of_n:
        codes, names = np.eye(targets.shape[1], dtype=bool), class_names
    elif targets.shape[1] == 1:
        codes, names = np.array([[False], [True]]), class_names
    else:
        codes = np.unique(wanted, axis=0)
        names = [" ".join(f"{level:g}" for level in np.where(code, on, off)) for code in codes]
    actual = _class_of(wanted, codes)

    if criterion is Criterion.BAND:
        within = (outputs >= targets - limits.low) & (outputs <= targets + limits.high)
        near_on, near_off = (
            (outputs >= t - limits.low) & (outputs <= t + limits.high) for t in (on, off)
        )
        rival = np.where((near_on != near_off).all(axis=1), _class_of(near_on, codes), NO_CLASS)
        predicted = np.where(within.all(axis=1), actual, np.where(rival == actual, NO_CLASS, rival))
        partly = np.logical_and(within.any(axis=1), ~within.all(axis=1))
        return Classification(names, actual, predicted, np.asarray(partly))
    if criterion is Criterion.FORTY_TWENTY_FORTY:
        active = outputs >= limits.high
        decided = (active | (outputs <= limits.low)).all(axis=1)
        decided &= (active.sum(axis=1) == 1) | (not one_of_n)
    elif one_of_n:
        second, first = np.sort(outputs, axis=1)[:, -2:].T
        active, decided = (
            outputs == first[:, None],
            (first > limits.high) & (second < first - limits.low),
        )
    else:
        active, decided = outputs > (off + on) / 2, (outputs != (off + on) / 2).all(axis=1)
    return Classification(
        names, actual, np.where(decided, _class_of(active, codes), NO_CLASS), ~decided
    )


def _class_of(active: Flags, codes: Flags) -> Indices:
    index = {code.tobytes(): at for at, code in enumerate(codes)}
    distinct, rows = np.unique(active, axis=0, return_inverse=True)
    return np.array([index.get(row.tobytes(), NO_CLASS) for row in distinct])[rows.ravel()]
