"""Where the tiles stand."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF

_MOST_ROWS = 8
_PITCH = 1.18  # From tile to tile, in sides.
_LEAST_GAP = 0.85  # Between columns, for the links.
_LARGEST = 0.36  # Of the height.
_MOST_RATIO = 2.0  # Between the sides of two tiles.


class Grid(NamedTuple):
    places: list[list[QRectF]]  # By column.
    pitch: float  # The least distance between the middles of two columns.

    @property
    def sides(self) -> list[float]:
        return [each[0].width() for each in self.places]


def grid_in(area: QRectF, counts: Sequence[int], open_ended: bool) -> Grid:
    """A long column is folded. An open end leaves room for links that lead out at the right.

    A column's middle does not move as it gains units, so its + stays under the mouse.
    """
    folds = [math.ceil(count / _MOST_ROWS) for count in counts]
    rows = [math.ceil(count / fold) for count, fold in zip(counts, folds, strict=True)]
    widths = [1 + _PITCH * (fold - 1) for fold in folds]
    gaps = max(1.0, len(counts) - 1 + 0.8 * open_ended)
    widest = min(_LARGEST * area.height(), area.width() / (sum(widths) + _LEAST_GAP * gaps))
    sides = [max(4, min(widest, area.height() / (1 + _PITCH * (down - 1)))) for down in rows]
    slots = [width * (widest if at else sides[0]) for at, width in enumerate(widths)]
    if not open_ended:
        slots[-1] = widths[-1] * sides[-1]
    gap, largest = (area.width() - sum(slots)) / gaps, _MOST_RATIO * min(sides)
    sides[0] = min(sides[0], 1.3 * min(sides))  # The inputs are the least interesting.
    left, places = area.left(), []
    for count, down, width, slot, most in zip(counts, rows, widths, slots, sides, strict=True):
        side = int(min(most, largest))
        step = min(1.4 * side, (area.height() - side) / max(1, down - 1))
        x, y = left + (slot - side * width) / 2, area.center().y() - (side + step * (down - 1)) / 2
        corners = ((x + at // down * _PITCH * side, y + at % down * step) for at in range(count))
        places.append([QRectF(round(x), round(y), side, side) for x, y in corners])
        left += slot + gap
    return Grid(places, (min(slots[:2]) + widest) / 2 + gap)


def enlarged(tile: QRectF, area: QRectF) -> QRectF:
    """A large square beside the tile, on whichever side has more room."""
    gap = tile.width() / 5
    left, right = tile.left() - area.left() - gap, area.right() - tile.right() - gap
    side = min(area.height(), max(left, right))
    x = tile.right() + gap if right >= left else tile.left() - gap - side
    y = min(max(tile.center().y() - side / 2, area.top()), area.bottom() - side)
    return QRectF(x, y, side, side)
