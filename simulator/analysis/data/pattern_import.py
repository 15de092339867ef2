"""Scaling and splitting patterns that come from a .pat file, as a table's would be."""

from dataclasses import replace

import numpy as np

from simulator.analysis.data.pictures.pixel_tables import shape_of
from simulator.analysis.data.recipes import Recipe, Scaling
from simulator.analysis.data.scaling import fitted_columns
from simulator.analysis.data.splitting import split_in_order, split_stratified, usual_test_share
from simulator.analysis.metrics.classes import classes_of
from simulator.kernel.graph.targets import threshold_of
from simulator.model.coding import Coding
from simulator.model.editing.pattern_editing import take_rows
from simulator.model.patterns import PatternSet
from simulator.model.picture_shape import PictureShape
from simulator.model.presenting import is_plain
from simulator.model.recoding import plain_coding, recoded

_LARGE = 4.0  # For a column's usual value.


def plan_patterns(patterns: PatternSet, recipe: Recipe) -> list[PatternSet | None]:
    """Training, validation and test. Patterns of variable size, and the like, stay whole."""
    if not (is_plain(patterns) and len(patterns)):
        return [patterns, None, None]
    parts = _split(patterns, recipe)
    own = patterns.coding
    if patterns.picture:
        return parts
    is_scalable = recipe.scaling in (Scaling.AUTOMATIC, Scaling.UNIT) and not (own and own.window)
    if is_scalable and (shape := _picture_in(patterns)):
        own = own or plain_coding(patterns)
        parts = [part and replace(part, coding=own) for part in parts]
        assert parts[0]
        coding = _fitted(replace(own, picture=shape), parts[0], recipe)
        return [part and recoded(part, coding) for part in parts]
    # Someone has prepared such numbers for a network already, unless they are clearly too large.
    values = np.hstack([patterns.inputs, patterns.targets])
    is_raw = not own.is_scaled if own else np.median(abs(values), axis=0).max() > _LARGE
    if recipe.scaling is Scaling.NONE or not is_raw:
        return parts
    own = own or plain_coding(patterns)
    parts = [part and replace(part, coding=own) for part in parts]
    assert parts[0]
    coding = _fitted(own, parts[0], recipe)
    return [part and recoded(part, coding) for part in parts]


def _picture_in(patterns: PatternSet) -> PictureShape | None:
    """Such as a table of pixels that was converted as it stood."""
    own = patterns.coding
    if own and (own.is_scaled or any(field.column.categories for field in own.input_fields)):
        return None
    found = shape_of(patterns.inputs[:: 1 + len(patterns) // 400])
    is_in_order = found and found[1] == sorted(found[1]) and patterns.inputs.min() >= 0
    return found[0] if found and is_in_order else None


def _split(patterns: PatternSet, recipe: Recipe) -> list[PatternSet | None]:
    threshold, count, test = threshold_of(patterns), len(patterns), recipe.test
    classes = np.zeros(count, dtype=np.intp)
    if threshold is not None:
        classes = classes_of(patterns.targets, threshold)
    if test is None:
        test = usual_test_share(count, classes, patterns.inputs) * bool(patterns.output_count)
    if not (test or recipe.validation):
        return [patterns, None, None]
    if recipe.in_order or (patterns.coding and patterns.coding.window):
        parts = split_in_order(count, recipe.validation, test)
    else:
        rows = np.hstack([patterns.inputs, patterns.targets])
        parts = split_stratified(classes, recipe.validation, test, recipe.seed, rows.T)
    return [take_rows(patterns, rows) if len(rows) else None for rows in parts]


def _fitted(coding: Coding, training: PatternSet, recipe: Recipe) -> Coding:
    values, samples = np.hstack([training.inputs, training.targets]), []
    for column, fields in coding.column_units.items():
        present = [values[:, each] for each in fields if each.stop <= values.shape[1]]
        units = np.vstack(present or [np.zeros((1, 1))])  # It may lack its targets.
        samples.append(units.argmax(axis=1) * 1.0 if column.categories else units[:, 0])
    columns = fitted_columns(
        list(coding.columns), samples, recipe.scaling, recipe.missing, bool(coding.picture)
    )
    return replace(coding, columns=tuple(columns))
