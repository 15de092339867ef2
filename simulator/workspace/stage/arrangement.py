"""Where the pictures stand, as shares of the room's height."""

from collections.abc import Sequence
from typing import NamedTuple

from simulator.workspace.interactive.panel_specs import Shape

GAP = 0.04
_RAIL, _STRIP = 0.36, 0.27
_SQUARE = 1.04  # Axes take more room beside a plot than its legend does below.
_LEAST_MAIN = 0.52  # Of the width.


class Place(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def places(shapes: Sequence[Shape], width: float) -> list[Place]:
    """The main picture, which is the first that is no rail, gets the most. The height is 1."""
    found: dict[int, Place] = {}
    left, others = 0.0, list(range(len(shapes)))
    for at in [at for at in others if shapes[at] == "rail"]:
        found[at], left = Place(left, 0, _RAIL, 1), left + _RAIL + GAP
        others.remove(at)
    if others:
        main, *others = others
        room = width - left
        # A band goes under a main picture that can spare the height.
        below = [at for at in others if shapes[at] == "strip" and shapes[main] != "square"][:1]
        beside = [at for at in others if at not in below]
        own = _main_width(shapes[main], [shapes[at] for at in beside], room)
        found |= _stacked([main, *below], shapes, Place(left, 0, own, 1))
        found |= _stacked(beside, shapes, Place(left + own + GAP, 0, room - own - GAP, 1))
        if shapes[main] == "square" and not beside:
            found[main] = Place(left + max(0, room - 1.3) / 2, 0, min(room, 1.3), 1)
    return [found[at] for at in range(len(shapes))]


def _main_width(main: Shape, beside: Sequence[Shape], room: float) -> float:
    if not beside:
        return room
    if main == "square":
        return min(1.2 * _SQUARE, 0.6 * room)
    if list(beside) == ["square"]:
        return max(room - _SQUARE - GAP, _LEAST_MAIN * room)
    return 0.62 * room


def _stacked(chosen: Sequence[int], shapes: Sequence[Shape], room: Place) -> dict[int, Place]:
    shares = [_STRIP if shapes[at] == "strip" and at else 1 - _STRIP for at in chosen]
    free, top, found = room.height - GAP / 2 * (len(chosen) - 1), room.top, {}
    for at, share in zip(chosen, shares, strict=True):
        found[at] = room._replace(top=top, height=free * share / sum(shares))
        top += found[at].height + GAP / 2
    return found
