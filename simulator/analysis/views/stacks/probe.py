"""What is being looked at inside a stack."""

from typing import NamedTuple

from simulator.model.stacks.stack import Stack


class Spot(NamedTuple):
    """One unit. In a dense layer, each unit is a map of one pixel."""

    layer: int
    channel: int = 0
    row: int = 0
    column: int = 0


class Probe(NamedTuple):
    layer: int = 1
    channel: int = 0  # The filter, and the map that it makes.
    position: tuple[int, int] | None = None  # The row and the column, once a unit is picked.
    source: int = 0  # The map below, whose part of the filter is spelt out.
    output: int | None = None  # The class whose pixels are shown, if not the winner.
    pointed: Spot | None = None  # Under the mouse.
    is_sliding: bool = False  # The filter moves on by itself.
    panel: str = "network"  # The main picture of the stage, outside a lesson.

    @property
    def picked(self) -> Spot | None:
        return Spot(self.layer, self.channel, *self.position) if self.position else None

    def on(self, spot: Spot) -> "Probe":
        return self._replace(layer=spot.layer, channel=spot.channel, position=spot[2:])

    def within(self, stack: Stack) -> "Probe":
        """The nearest that this stack has, since its layers may have changed."""
        spot = _nearest(stack, self.picked or Spot(self.layer, self.channel))
        pointed = self.pointed and _nearest(stack, self.pointed)
        return self.on(spot)._replace(
            position=self.position and spot[2:],
            source=min(self.source, stack.shapes[spot.layer - 1].channels - 1),
            pointed=pointed if pointed == self.pointed else None,
        )


def _nearest(stack: Stack, spot: Spot) -> Spot:
    layer = min(max(1, spot.layer), len(stack.layers))
    sides = zip(spot[1:], stack.shapes[layer], strict=True)
    return Spot(layer, *(min(at, side - 1) for at, side in sides))


def neighbour(stack: Stack, spot: Spot, step: int) -> Spot | None:
    """The unit computed just after (1) or before (−1): along rows, then maps, then layers."""
    shape = stack.shapes[spot.layer]
    layer = spot.layer
    at = (spot.channel * shape.rows + spot.row) * shape.columns + spot.column + step
    if not 0 <= at < shape.size:
        if not 1 <= (layer := layer + step) <= len(stack.layers):
            return None
        shape = stack.shapes[layer]
        at = 0 if step > 0 else shape.size - 1
    channel, pixel = divmod(at, shape.rows * shape.columns)
    return Spot(layer, channel, *divmod(pixel, shape.columns))
