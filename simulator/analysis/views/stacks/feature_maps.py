"""The maps that one picture makes in every layer, and the filters that make them."""

from functools import lru_cache

import numpy as np

from simulator.analysis.views.stacks.probe import Spot
from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.families.stacks.inspection import layer_signals
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.stacks.layers import Convolution, Dense, is_flat
from simulator.model.stacks.stack import Stack

_FULL_COLOUR = (
    0.98  # Of the active units, this share is paler. A few peaks must not dim all others.
)


def stack_of(network: Network) -> Stack:
    if not network.stack:
        raise UserError(tr("This needs a stack of layers, such as 8x8-conv8x3-pool2-10."))
    return network.stack


class FeatureMaps:
    """The axes of each of its arrays are (channel, row, column)."""

    def __init__(self, network: Network, inputs: Floats) -> None:
        self.network, self.stack = network, stack_of(network)
        self.layers = layer_signals(network, inputs)
        self.maps = [self.layers[0].below[0], *(each.maps[0] for each in self.layers)]
        self._limits: dict[int, float] = {}

    def value(self, spot: Spot) -> float:
        return float(self.maps[spot.layer][spot[1:]])

    def limit(self, layer: int) -> float:
        """The size of an activation that gets the full colour."""
        if layer not in self._limits:
            self._limits[layer] = full_colour(self.maps[layer], _FULL_COLOUR)
        return self._limits[layer]

    def strongest(self, layer: int, channel: int) -> Spot:
        values = np.nan_to_num(self.maps[layer][channel])
        return Spot(layer, channel, *divmod(int(values.argmax()), values.shape[1]))

    def strongest_signals(self, layer: int, most: int) -> list[tuple[int, int, float]]:
        """Into a dense layer: the source, the unit, and w·x as a share of the largest."""
        signals = self.layers[layer - 1]
        values = np.nan_to_num(self.maps[layer].ravel())
        units = np.argsort(-values, kind="stable")[: 1 if layer == len(self.layers) else most]
        with np.errstate(all="ignore"):
            products = signals.parameters["weights"][units] * signals.below.ravel()
            shares = np.nan_to_num(products / full_colour(products), posinf=0, neginf=0)
        rows, sources = np.unravel_index(np.argsort(abs(shares), axis=None)[-most:], shares.shape)
        found = zip(sources.tolist(), units[rows].tolist(), shares[rows, sources], strict=True)
        return [each for each in found if each[2]]


def feature_maps(network: Network, inputs: Floats) -> FeatureMaps:
    """All the panels of a frame share one pass through the network."""
    return _remembered(network, np.asarray(inputs, dtype=float).tobytes())


@lru_cache(maxsize=2)
def _remembered(network: Network, inputs: bytes) -> FeatureMaps:
    return FeatureMaps(network, np.frombuffer(inputs))


def full_colour(values: Floats, share: float = 1.0) -> float:
    """The size that this share of the values do not exceed, leaving out zeros. It is never 0."""
    sizes = abs(values[np.isfinite(values) & (values != 0)])
    if not sizes.size:
        return 1.0
    at = round(share * (sizes.size - 1))
    return float(np.partition(sizes, at)[at])


def filter_layers(stack: Stack) -> list[int]:
    """The convolutions. A dense layer on the picture counts too: its filters cover all of it."""
    return [
        number
        for number, level in enumerate(stack.levels, 1)
        if isinstance(level.layer, Convolution)
        or (isinstance(level.layer, Dense) and not is_flat(level.below) and not level.start)
    ]


def filters_of(network: Network, layer: int) -> Floats:
    """The axes are (filter, map below, row, column)."""
    level = stack_of(network).levels[layer - 1]
    weights = level.split(network.parameters)["weights"]
    return level.below.unflatten(weights) if isinstance(level.layer, Dense) else weights
