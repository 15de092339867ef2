"""The figures by layer that can be looked at, and axes that hold still while they change."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simulator.analysis.explain.layer_figures import LayerMoment
from simulator.analysis.views.ticks import log_ticks, round_up, ticks
from simulator.i18n import tr_later
from simulator.model.arrays import Floats

_LEAST_GRADIENT = 1e-30
_USUAL_POWERS = -6, 0  # Different networks get the same axis, and so can be compared.


class Subject(NamedTuple):
    figure: str  # Of `LayerFigures`.
    name: str
    now: str  # The title of the shown moment.
    by_epoch: str
    absent: str = ""  # Why no layer has it.
    is_share: bool = False


SUBJECTS = {
    "gradient": Subject(
        "gradient",
        tr_later("Gradients"),
        tr_later("Size of the gradient, log scale"),
        tr_later("Gradient by epoch, log scale"),
        tr_later("No weight of this network follows a gradient."),
    ),
    "activations": Subject(
        "spread",
        tr_later("Activations"),
        tr_later("Where the activations lie"),
        tr_later("Their standard deviation by epoch"),
    ),
    "saturated": Subject(
        "saturated",
        tr_later("Saturated units"),
        tr_later("Saturated units (%)"),
        tr_later("Saturated by epoch (%)"),
        tr_later("No unit of this network can saturate."),
        is_share=True,
    ),
    "dead": Subject(
        "dead",
        tr_later("Dead ReLUs"),
        tr_later("Dead ReLUs (%)"),
        tr_later("Dead by epoch (%)"),
        tr_later("This network has no ReLUs."),
        is_share=True,
    ),
}


class Scale(NamedTuple):
    low: float
    high: float
    logarithmic: bool = False

    def share_of(self, value: float) -> float:
        """How far up it lies, from 0 to 1."""
        value = min(max(value, self.low), self.high)
        if self.logarithmic:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def ticks(self, most: float) -> list[float]:
        return (log_ticks if self.logarithmic else ticks)(self.low, self.high, most)


def values_of(subject: Subject, moment: LayerMoment) -> Floats:
    return moment.figures(subject.figure) * (100 if subject.is_share else 1)


def lines_of(subject: Subject, moments: Sequence[LayerMoment]) -> Floats:
    """A row for each moment, and a column for each layer. A cascade gains layers as it goes."""
    table = np.full((len(moments), max((len(m.layers) for m in moments), default=1)), np.nan)
    for row, moment in zip(table, moments, strict=True):
        *hidden, row[-1] = values_of(subject, moment)
        row[: len(hidden)] = hidden
    return table


def scale_of(subject: Subject, values: Floats) -> Scale:
    if subject.is_share:
        return Scale(0, 100)
    positive = values[values > _LEAST_GRADIENT]
    if subject.figure != "gradient":
        return Scale(0, round_up(positive.max(initial=0.5)))
    powers = np.log10(positive)
    low, high = _USUAL_POWERS
    # The smallest still needs a bar.
    low = math.floor((powers - 0.2).min(initial=low))
    return Scale(10.0**low, 10.0 ** math.ceil(powers.max(initial=high)), logarithmic=True)


def activation_scale(moment: LayerMoment) -> Scale:
    edges = np.concatenate([layer.histogram.edges for layer in moment.layers])
    low, high = (round_up(each) if each > 0 else 0.0 for each in (-edges.min(), edges.max()))
    return Scale(-low, high if low or high else 1.0)
