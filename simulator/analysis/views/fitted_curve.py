"""The curve that a network has fitted to one input, and its forecast of a series."""

from typing import NamedTuple

import numpy as np

from simulator.analysis.views.regions import span_of
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import activity
from simulator.model.arrays import Floats
from simulator.model.coding import Field
from simulator.model.patterns import PatternSet

_CURVE_POINTS = 300
_MOST_STEPS_SHOWN = 2000


class Fit(NamedTuple):
    """Each array has a row per point: x and y, in the user's units where those are known."""

    data: Floats
    fitted: Floats
    forecast: Floats  # Empty unless it is a series.
    x_name: str
    y_name: str


def is_series(patterns: PatternSet) -> bool:
    """Whether each pattern is the one before, moved on by its own target."""
    step = patterns.output_count
    if len(patterns) < 3 or not 0 < step <= patterns.input_count:
        return False
    moved_on = np.hstack([patterns.inputs[:50, step:], patterns.targets[:50]])[: len(patterns) - 1]
    return bool(np.allclose(moved_on, patterns.inputs[1:51]))


def can_fit(patterns: PatternSet) -> bool:
    windowed = bool(patterns.coding and patterns.coding.window)
    return bool(patterns.output_count) and (
        patterns.input_count == 1 or windowed or is_series(patterns)
    )


def _in_units(fields: tuple[Field, ...], values: Floats) -> Floats:
    if not fields or fields[0].column.categories:
        return values
    return values * fields[0].column.scale + fields[0].column.offset


def fit(
    layout: Layout,
    vector: Floats,
    patterns: PatternSet,
    steps_ahead: int,
    steps_shown: int = _MOST_STEPS_SHOWN,
) -> Fit:
    """For the first output. A forecast feeds the network its own predictions."""

    def answer(inputs: Floats) -> Floats:
        return activity(layout, vector, inputs, layout.outputs).output

    coding, names = patterns.coding, patterns.column_names
    x_fields, y_fields = (coding.input_fields, coding.output_fields) if coding else ((), ())
    y_name = names[patterns.input_count] if names else ""

    def points(x: Floats, y: Floats) -> Floats:
        return np.column_stack([x, _in_units(y_fields, np.nan_to_num(y).clip(-1e30, 1e30))])

    if not (is_series(patterns) or (coding and coding.window)):
        grid = np.linspace(*span_of(patterns.inputs[:, 0]), _CURVE_POINTS)
        data = points(_in_units(x_fields, patterns.inputs[:, 0]), patterns.targets[:, 0])
        fitted = points(_in_units(x_fields, grid), answer(grid[:, None])[:, 0])
        return Fit(
            data[:: 1 + len(data) // _MOST_STEPS_SHOWN],
            fitted,
            np.zeros((0, 2)),
            names[0] if names else "x",
            y_name,
        )

    shown = slice(-steps_shown, None)
    times = np.arange(1.0, len(patterns) + 1)[shown]
    window, latest, ahead = patterns.inputs[-1], patterns.targets[-1], [patterns.targets[-1, 0]]
    for _ in range(steps_ahead if is_series(patterns) else 0):
        window = np.append(window[len(latest) :], latest)
        latest = answer(window[None])[0]
        ahead.append(latest[0])
    return Fit(
        points(times, patterns.targets[shown, 0]),
        points(times, answer(patterns.inputs[shown])[:, 0]),
        points(times[-1] + np.arange(len(ahead)), np.array(ahead)),
        "",
        y_name,
    )
