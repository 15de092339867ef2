"""Which units of the layers below, and which pixels, can have an effect on a unit."""

from typing import NamedTuple

from simulator.analysis.views.stacks.probe import Spot
from simulator.model.stacks.layers import Convolution, Dense, Sliding
from simulator.model.stacks.local_links import local_span
from simulator.model.stacks.stack import Stack


class Region(NamedTuple):
    rows: range
    columns: range
    channel: int | None = None  # None for all the maps.

    @classmethod
    def of(cls, spot: Spot) -> "Region":
        rows, columns = (range(at, at + 1) for at in (spot.row, spot.column))
        return cls(rows, columns, spot.channel)


def covered(layer: Sliding, units: range) -> range:
    """What their windows cover along one side, with the padding."""
    first, last = (at * layer.stride - layer.padding for at in (units[0], units[-1]))
    return range(first, last + layer.size)


def _heard(units: range, count: int, below: int, window: int) -> range:
    """The same for units with local links, which have no padding."""
    first, last = (local_span(at, count, below, window) for at in (units[0], units[-1]))
    return range(first.start, last.stop)


def receptive_field(stack: Stack, spot: Spot) -> list[Region]:
    """A region for each layer, from the input up to the unit itself. Padding is left out."""
    regions = [region := Region.of(spot)]
    for layer, below, *_ in reversed(stack.levels[: spot.layer]):
        if isinstance(layer, Dense) and layer.window:
            sides = zip(region[:2], layer.units[1:], below[1:], strict=True)
            rows, columns = (_heard(*side, layer.window) for side in sides)
            region = Region(rows, columns)
        elif isinstance(layer, Dense):
            region = Region(range(below.rows), range(below.columns))
        elif isinstance(layer, Sliding):
            spans = (covered(layer, units) for units in (region.rows, region.columns))
            rows, columns = (
                range(max(0, span.start), min(side, span.stop))
                for span, side in zip(spans, below[1:], strict=True)
            )
            region = Region(
                rows, columns, None if isinstance(layer, Convolution) else region.channel
            )
        regions.append(region)
    return regions[::-1]


def position_over(stack: Stack, layer: int, below: Spot) -> tuple[int, int]:
    """Of the unit of this layer whose field has its middle nearest to a spot further down."""
    place = [float(below.row), float(below.column)]
    for each in stack.layers[below.layer : layer]:
        if isinstance(each, Sliding):
            place = [(at + each.padding - (each.size - 1) / 2) / each.stride for at in place]
    sides = zip(place, stack.shapes[layer][1:], strict=True)
    row, column = (min(max(0, int(at + 0.5)), side - 1) for at, side in sides)
    return row, column
