"""Cross-validation: each part of the training set is held out in turn."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator.analysis.classes import classes_of
from simulator.analysis.scores import decision_threshold
from simulator.model.arrays import Floats, Indices
from simulator.model.coding import Coding
from simulator.model.pattern_editing import take_rows
from simulator.model.patterns import PatternSet


class Sets(NamedTuple):
    training: PatternSet
    validation: PatternSet | None = None  # It may stop the training.
    held_out: PatternSet | None = None  # It is only scored.


def fold_numbers(patterns: PatternSet, folds: int, seed: int) -> Indices:
    """The fold of each pattern, from 0. Every fold gets its share of each class."""
    count = len(patterns)
    if patterns.coding and patterns.coding.window:  # Neighbours in a series share their values.
        return np.arange(count) * folds // count
    threshold, targets = decision_threshold(patterns.targets), patterns.targets
    # Unlike the newer generators, this one is promised to be the same in every version of NumPy.
    shuffled = np.random.RandomState(np.random.PCG64(seed)).permutation(count)
    if threshold is None:  # Patterns with similar targets count as a class.
        strata = np.argsort(np.argsort(targets[:, 0], kind="stable")) // folds
    else:
        strata = classes_of(targets, threshold)
    numbers = np.empty(count, dtype=np.intp)
    numbers[shuffled[np.argsort(strata[shuffled], kind="stable")]] = np.arange(count) % folds
    return numbers


def fold_sets(whole: Sets, numbers: Indices, fold: int) -> Sets:
    """The sets for one fold, scaled by what its training part alone shows."""
    patterns, held = whole.training, np.flatnonzero(numbers == fold)
    trains = numbers != fold
    if patterns.coding:  # The next windows of a series have held-out targets among their inputs.
        trains[held[-1] : held[-1] + 1 + patterns.coding.window] = False
    training, held_out = take_rows(patterns, np.flatnonzero(trains)), take_rows(patterns, held)
    if not (patterns.coding and patterns.coding.is_scaled and len(training)):
        return Sets(training, whole.validation, held_out)
    refit = _refitted(patterns.coding, patterns, training)
    validation = refit.applied_to(whole.validation) if whole.validation else None
    return Sets(refit.applied_to(training), validation, refit.applied_to(held_out))


class _Refit(NamedTuple):
    coding: Coding
    offsets: Floats  # For each input and target, on top of the old scaling.
    scales: Floats

    def applied_to(self, patterns: PatternSet) -> PatternSet:
        values = (_values(patterns) - self.offsets) / self.scales
        inputs, targets = map(np.ascontiguousarray, np.hsplit(values, [patterns.input_count]))
        return replace(patterns, inputs=inputs, targets=targets, coding=self.coding)


def _values(patterns: PatternSet) -> Floats:
    return np.hstack([patterns.inputs, patterns.targets])


def _refitted(coding: Coding, whole: PatternSet, part: PatternSet) -> _Refit:
    before, after = _values(whole), _values(part)
    offsets, scales, columns = np.zeros(before.shape[1]), np.ones(before.shape[1]), []
    has_classes = decision_threshold(whole.targets) is not None
    for column in coding.columns:
        if column.is_scaled and not (column.is_target and has_classes):
            units = [at for at, each in enumerate(coding.unit_columns) if each is column]
            offset, scale = _fit_alike(before[:, units], after[:, units])
            offsets[units], scales[units] = offset, scale
            column = replace(
                column, offset=column.offset + offset * column.scale, scale=column.scale * scale
            )
        columns.append(column)
    return _Refit(replace(coding, columns=tuple(columns)), offsets, scales)


def _fit_alike(whole: Floats, part: Floats) -> tuple[float, float]:
    """A coding does not say how it was fitted, but the values that it gave do."""
    ends, low, high = (whole.min(), whole.max()), float(part.min()), float(part.max())
    if low == high:
        return low, 1.0
    if np.allclose(ends, (0, 1)):
        return low, high - low
    if np.allclose(ends, (-1, 1)):
        return (high + low) / 2, (high - low) / 2
    # Loosely, because filled-in values and the ends of a series shift these a little.
    if abs(whole.mean()) < 0.25 and abs(whole.std() - 1) < 0.25:
        return float(part.mean()), float(part.std())
    return 0.0, 1.0  # It was fitted on other patterns, so it tells nothing about these.
