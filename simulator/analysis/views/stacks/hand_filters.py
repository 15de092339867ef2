"""Filters set by hand, as they were before networks learnt them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from simulator.analysis.views.stacks.feature_maps import stack_of
from simulator.errors import UserError
from simulator.i18n import tr, tr_later
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.stacks.layers import Convolution
from simulator.model.stacks.stack import Level


def _spot(y: Floats, x: Floats) -> Floats:
    """A bright middle on a dark ground. Its weights add up to 0."""
    distance = np.hypot(y, x)
    middle = (distance == distance.min()).astype(float)
    return middle - middle.sum() * (1 - middle) / max(1, (1 - middle).sum())


# Each has a title, and gives the weights from the distances down and right of the middle.
HAND_FILTERS: dict[str, tuple[str, Callable[[Floats, Floats], Floats]]] = {
    "vertical": (tr_later("Vertical edge"), lambda y, x: np.sign(x)),
    "horizontal": (tr_later("Horizontal edge"), lambda y, x: np.sign(y)),
    "rising": (tr_later("Rising edge"), lambda y, x: np.sign(x + y)),
    "falling": (tr_later("Falling edge"), lambda y, x: np.sign(x - y)),
    "spot": (tr_later("Spot"), _spot),
    "blur": (tr_later("Blur"), lambda y, x: np.full(x.shape, 1 / x.size)),
}


def convolution_at(network: Network, layer: int) -> tuple[Level, Convolution]:
    level = stack_of(network).levels[layer - 1]
    if not isinstance(level.layer, Convolution):
        raise UserError(tr("Layer {number} is no convolution.").format(number=layer))
    return level, level.layer


def hand_filter(name: str, size: int) -> Floats:
    offsets = np.arange(size) - (size - 1) / 2
    return HAND_FILTERS[name][1](*np.meshgrid(offsets, offsets, indexing="ij"))


def with_filter(network: Network, layer: int, channel: int, weights: Floats) -> Network:
    """It looks at the mean of the maps below, such as a colour picture in grey. Its bias is 0."""
    level, vector = convolution_at(network, layer)[0], network.parameters.copy()
    parts = level.split(vector)
    parts["weights"][channel], parts["biases"][channel] = weights / level.below.channels, 0
    return replace(network, parameters=vector)
