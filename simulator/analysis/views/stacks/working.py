"""The arithmetic of one unit of a stack. Its z and its activation are the kernel's own."""

import math
from typing import NamedTuple

import numpy as np

from simulator.analysis.views.stacks.feature_maps import FeatureMaps
from simulator.analysis.views.stacks.probe import Spot
from simulator.analysis.views.stacks.receptive_fields import Region, covered
from simulator.i18n import tr, trn
from simulator.kernel.batch_normalisation import EPSILON
from simulator.kernel.families.stacks.inspection import LayerSignals
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.model.arrays import Floats
from simulator.model.stacks.layers import (
    FUNCTION_TITLES,
    BatchNormalisation,
    Dense,
    MaxPooling,
    Pooling,
    Sliding,
    is_flat,
)


class Step(NamedTuple):
    words: str
    value: float
    is_result: bool = False  # Of the steps above it.


class Working(NamedTuple):
    """Its tables are for one map below. NaN marks a cell that takes no part."""

    spot: Spot
    source: int
    window: Region  # It may reach into the padding.
    seen: Floats
    weights: Floats | None
    steps: list[Step]

    @property
    def products(self) -> Floats | None:
        with np.errstate(all="ignore"):
            return None if self.weights is None else self.seen * self.weights


@ignoring_overflow
def working_of(found: FeatureMaps, spot: Spot, source: int) -> Working:
    signals = found.layers[spot.layer - 1]
    layer, z = signals.level.layer, float(signals.z[0][spot[1:]])
    if isinstance(layer, Pooling):
        window, seen = _window(signals, layer, spot)
        words = tr("the largest") if isinstance(layer, MaxPooling) else tr("the mean")
        working = Working(spot, spot.channel, window, seen[spot.channel], None, [])
        if not isinstance(layer, MaxPooling):
            working.steps.append(Step(tr("the sum"), working.seen.sum()))
        working.steps.append(Step(words, z, True))
    elif isinstance(layer, Sliding | Dense):
        working = _weighted_sum(signals, spot, source)
        working.steps.append(Step("z", z, True))
    else:
        working = _unit_by_unit(signals, spot, z)
    if layer.activation != "linear":
        words = f"{tr(FUNCTION_TITLES[layer.activation])}(z)"
        working.steps.append(Step(words, found.value(spot), True))
    return working


def _window(signals: LayerSignals, layer: Sliding, spot: Spot) -> tuple[Region, Floats]:
    rows, columns = (covered(layer, range(at, at + 1)) for at in (spot.row, spot.column))
    border, width = np.nan if isinstance(layer, MaxPooling) else 0.0, (layer.padding,) * 2
    padded = np.pad(signals.below[0], ((0, 0), width, width), constant_values=border)
    top, left = rows.start + layer.padding, columns.start + layer.padding
    return Region(rows, columns), padded[:, top : top + layer.size, left : left + layer.size]


def _weighted_sum(signals: LayerSignals, spot: Spot, source: int) -> Working:
    layer, below, shape, *_ = signals.level
    if isinstance(layer, Sliding):
        unit, (window, seen) = spot.channel, _window(signals, layer, spot)
    else:
        unit = int(np.ravel_multi_index(spot[1:], shape))
        window, seen = Region(range(below.rows), range(below.columns)), signals.below[0]
    weights = signals.parameters["weights"][unit].reshape(seen.shape)
    sums = (seen * weights).sum(axis=(1, 2))
    if is_flat(below):
        steps = [Step(tr("sum of the products"), sums.sum())]
        tables = folded(seen.ravel()), folded(weights.ravel())
    else:
        steps = [Step(tr("sum of the products"), sums[source])]
        tables = seen[source], weights[source]
        if others := len(sums) - 1:
            words = trn("+ from {count} other map", "+ from {count} other maps", others)
            steps.append(Step(words.format(count=others), np.delete(sums, source).sum()))
    steps.append(Step("+ " + tr("bias"), signals.parameters["biases"][unit]))
    return Working(spot, source, window, *tables, steps)


def _unit_by_unit(signals: LayerSignals, spot: Spot, z: float) -> Working:
    value = signals.below[0][spot[1:]]
    steps = [Step(tr("unchanged, except in training"), z, True)]
    if isinstance(signals.level.layer, BatchNormalisation):
        own = {name: values[spot.channel] for name, values in signals.parameters.items()}
        steps = [
            Step("x", value),
            Step("− " + tr("running mean"), own["means"]),
            Step("÷ " + tr("running deviation"), np.sqrt(own["variances"] + EPSILON)),
            Step("× " + tr("scale"), own["scales"]),
            Step("+ " + tr("shift"), own["shifts"]),
            Step("z", z, True),
        ]
    return Working(spot, spot.channel, Region.of(spot), np.array([[value]]), None, steps)


def folded(values: Floats, across: int = 0) -> Floats:
    """A list as a table, which is about square unless told. NaN fills its last row."""
    across = across or math.ceil(math.sqrt(len(values)))
    return np.append(values, np.full(-len(values) % across, np.nan)).reshape(-1, across)
