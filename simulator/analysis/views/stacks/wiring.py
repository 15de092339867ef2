"""How a layer is wired, told by two of its units: what each hears, and with which weights."""

from typing import NamedTuple

from simulator.analysis.views.stacks.feature_maps import stack_of
from simulator.analysis.views.stacks.probe import Spot
from simulator.analysis.views.stacks.receptive_fields import Region, receptive_field
from simulator.analysis.views.stacks.wording import short_title
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.stacks.layers import Convolution, Dense, Layer, is_flat
from simulator.model.stacks.stack import Stack

_INSET = 0.3  # Far enough apart to tell, and away from the edges, which cut windows short.


class Fan(NamedTuple):
    """The links into one unit."""

    unit: Spot
    heard: Region  # Of the layer below.
    weights: Floats | None  # By map below, row and column.


def sample_units(stack: Stack, layer: int, chosen: Spot | None = None) -> list[Spot]:
    """Two of one map. A unit that is chosen in this layer is the first."""
    shape = stack.shapes[layer]
    near = [max(0, min(round(_INSET * (side - 1)), side // 2 - 1)) for side in shape]
    places = near, [side - 1 - at for side, at in zip(shape, near, strict=True)]
    own = chosen if chosen and chosen.layer == layer else None
    if is_flat(shape):
        units = [Spot(layer, place[0]) for place in places]
    else:
        units = [Spot(layer, own.channel if own else 0, *place[1:]) for place in places]
    return list(dict.fromkeys([own, *units[::-1]] if own else units))[:2]


def fan_of(network: Network, unit: Spot) -> Fan:
    stack = stack_of(network)
    level, heard = stack.levels[unit.layer - 1], receptive_field(stack, unit)[-2]
    weights = level.split(network.parameters).get("weights")
    if weights is None:
        return Fan(unit, heard, None)
    if isinstance(level.layer, Convolution):
        return Fan(unit, heard, weights[unit.channel])
    own = weights.reshape(*level.shape, *level.below)[unit[1:]]
    return Fan(unit, heard, own[:, heard.rows][:, :, heard.columns])


def wiring_words(layer: Layer) -> str:
    if isinstance(layer, Convolution):
        return tr("shared {size}×{size}").format(size=layer.size)
    if not isinstance(layer, Dense):
        return short_title(layer)
    return tr("local {size}×{size}").format(size=layer.window) if layer.window else tr("all to all")
