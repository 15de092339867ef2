"""Finding a student's rows among the given ones, in whatever order, scaling or coding."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import PatternSet
from simulator.model.recoding import recoded

FOREIGN = -1
_PRECISION = 1e-5  # Of a column's range. Other programs save five or six digits.


class Match(NamedTuple):
    kinds: Indices  # For each row, that of the given row which it is, or FOREIGN.
    slack: int = 0  # So many rows may differ, because a series was cut into other windows.


class GivenRows:
    """Equal rows are of one kind, whichever of the given sets they are in."""

    def __init__(self, sets: Sequence[PatternSet]) -> None:
        """The first is for training, and the others have its columns."""
        self._sets, self._values = sets, np.vstack(list(map(_values, sets)))
        self._kinds = _kinds_of(self._values, self._values[:0])
        self._starts = np.cumsum([0, *map(len, sets)])
        self.kinds = np.split(self._kinds, self._starts[1:-1])  # Those of each set.

    def match(self, own: PatternSet, training: PatternSet | None, first: int = 0) -> Match:
        """`training` is the student's. Of equal rows, those of the set `first` are taken first."""
        for given, kinds in zip(self._sets, self.kinds, strict=True):
            same_units = given.coding == own.coding or not (given.coding and own.coding)
            if same_units and are_equal(own, given):
                return Match(kinds)
        best = Match(np.full(len(own), FOREIGN))
        for ours, theirs, slack in self._views(own, training) if len(own) else ():
            if ours.shape[1] == theirs.shape[1] > 0:
                found = Match(self._paired(ours, theirs, first), slack)
                best = max(best, found, key=lambda each: (each.kinds != FOREIGN).sum())
                if FOREIGN not in best.kinds:
                    break
        return best

    def _views(
        self, own: PatternSet, training: PatternSet | None
    ) -> Iterator[tuple[Floats, Floats, int]]:
        """The student's rows and all the given ones, in each form in which they might agree."""
        model = self._sets[0]
        if own.dimensions or model.dimensions:
            yield _values(own), self._values, 0
            return
        windows = [each.coding.window if each.coding else 0 for each in (own, model)]
        if all(windows) and windows[0] != windows[1]:
            theirs = np.vstack([_in_own_units(each)[:, each.input_count :] for each in self._sets])
            yield _in_own_units(own)[:, own.input_count :], theirs, max(windows)
            return
        with suppress(UserError):
            yield _values(recoded(own, model.coding)), self._values, 0
        yield _values(own), self._values, 0
        yield _in_own_units(own), np.vstack(list(map(_in_own_units, self._sets))), 0
        with suppress(UserError):  # Columns were left out.
            yield _values(own), np.vstack([_values(recoded(s, own.coding)) for s in self._sets]), 0
        if not own.output_count:
            yield own.inputs, self._values[:, : model.input_count], 0
        is_alike = training and _values(training).shape == _values(model).shape
        fits = _values(own).shape[1] == self._values.shape[1]
        if training and is_alike and fits and not (own.coding and model.coding):
            yield _rescaled(_values(own), _values(training), _values(model)), self._values, 0

    def _paired(self, ours: Floats, theirs: Floats, first: int) -> Indices:
        """Rows that differ only in a column that was left out are taken in turn."""
        given, own = np.split(_kinds_of(theirs, ours), [len(theirs)])
        fellows = defaultdict(list)
        for row in np.roll(np.arange(len(given)), -self._starts[first]).tolist():
            fellows[given[row]].append(self._kinds[row])
        taken: dict[int, int] = defaultdict(int)
        kinds = np.full(len(own), FOREIGN)
        for row, kind in enumerate(own.tolist()):
            if equals := fellows.get(kind):
                kinds[row] = equals[taken[kind] % len(equals)]
                taken[kind] += 1
        return kinds


def are_equal(one: PatternSet, other: PatternSet) -> bool:
    """Number for number, and in the same order."""
    return len(one) == len(other) and np.array_equal(_values(one), _values(other))


def _values(patterns: PatternSet) -> Floats:
    """A pattern of variable size is stood in for by a weighted sum of its values."""
    sides = (
        np.array([each.ravel() @ np.cos(np.arange(each.size)) for each in varying.arrays])[:, None]
        if varying
        else fixed
        for fixed, varying in (
            (patterns.inputs, patterns.variable_inputs),
            (patterns.targets, patterns.variable_targets),
        )
    )
    return np.hstack(list(sides))


def _in_own_units(patterns: PatternSet) -> Floats:
    values, coding = _values(patterns), patterns.coding
    if not (coding and coding.fits(patterns.input_count, patterns.output_count)):
        return values
    scales, offsets = (each[: values.shape[1]] for each in coding.unit_scales())
    return values * scales + offsets


def _rescaled(values: Floats, own: Floats, given: Floats) -> Floats:
    """With each column stretched as it takes to bring `own` to the range of `given`."""
    spans = np.ptp(own, axis=0)
    factors = np.divide(np.ptp(given, axis=0), spans, out=np.ones(len(spans)), where=spans > 0)
    return (values - own.min(axis=0)) * factors + given.min(axis=0)


def _kinds_of(given: Floats, others: Floats) -> Indices:
    """A number for each row of both, which is the same for rows that differ only by rounding."""
    kinds = np.zeros(len(given) + len(others), dtype=np.uint64)
    precision = min(_PRECISION, 0.05 / len(given))  # Or close values would all run together.
    factors = np.random.default_rng(0).integers(2**62, size=given.shape[1:]).tolist()
    for known, other, factor in zip(given.T, others.T, factors, strict=True):
        values, places = np.unique(np.append(known, other), return_inverse=True)
        span = np.ptp(known) or max(1.0, abs(known[0]))
        steps = np.append(0, np.cumsum(np.diff(values) > precision * span))
        kinds += steps.astype(np.uint64)[places] * np.uint64(
            factor | 1
        )  # A hash, which wraps around.
    return np.unique(kinds, return_inverse=True)[1]
