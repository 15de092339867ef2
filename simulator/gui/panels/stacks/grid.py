"""Where the maps of one layer stand on the screen."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from simulator.analysis.views.stacks.probe import Spot
from simulator.analysis.views.stacks.receptive_fields import Region

_RAGGED = 0.9  # A grid with a short last row must be so much better to be chosen.


@dataclass(frozen=True)
class Grid:
    layer: int
    channels: range  # Those on show, row by row.
    rows: int  # Of each map.
    columns: int
    across: int
    pixel: float
    first: QPointF  # The top left corner of the first map.
    pitch: QPointF  # From one map to the next.

    @classmethod
    def fitted(
        cls,
        area: QRectF,
        layer: int,
        channels: range,
        shape: tuple[int, ...],
        *,
        gap: float = 0.12,
        lead: float = 0.0,
        caption: float = 0.0,
        largest: float = math.inf,
        across: int = 0,
    ) -> "Grid":
        """As large as fits, in the middle. `shape` ends in the rows and the columns of a map.

        The gap, and the lead to the left of each map, are shares of a map's longer side. The
        caption above each, and the largest such side, are in pixels of the screen.
        """
        count, (rows, columns) = len(channels), shape[-2:]
        side = max(rows, columns)
        wide, high = columns + (gap + lead) * side, rows + gap * side
        tried = np.array([across]) if across else np.arange(1, count + 1)
        down = np.ceil(count / tried)
        pixels = np.minimum(
            area.width() / (tried * wide - gap * side),
            (area.height() - down * caption) / (down * high - gap * side),
        ).clip(1e-3, largest / side)
        best = int((pixels * np.where(count % tried, _RAGGED, 1)).argmax())
        pixel, across = float(pixels[best]), int(tried[best])
        pitch, spare = QPointF(wide * pixel, high * pixel + caption), gap * side * pixel
        size = QPointF(across * pitch.x() - spare, down[best] * pitch.y() - spare)
        first = area.center() - size / 2 + QPointF(lead * side * pixel, caption)
        return cls(layer, channels, rows, columns, across, pixel, first, pitch)

    @classmethod
    def single(cls, area: QRectF, layer: int, channel: int, shape: tuple[int, ...]) -> "Grid":
        return cls.fitted(area, layer, range(channel, channel + 1), shape)

    @property
    def is_flat(self) -> bool:
        return self.rows == self.columns == 1

    @property
    def bounds(self) -> QRectF:
        corners = (self.channels[0], self.channels[min(self.across, len(self.channels)) - 1])
        return (
            self.tile(corners[0]).united(self.tile(corners[1])).united(self.tile(self.channels[-1]))
        )

    def tile(self, channel: int) -> QRectF:
        down, right = divmod(channel - self.channels.start, self.across)
        x, y = self.first.x() + right * self.pitch.x(), self.first.y() + down * self.pitch.y()
        return QRectF(x, y, self.columns * self.pixel, self.rows * self.pixel)

    def part(self, channel: int, region: Region) -> QRectF:
        rows, columns = region.rows, region.columns
        sides = columns.start, rows.start, len(columns), len(rows)
        return QRectF(*(self.pixel * each for each in sides)).translated(
            self.tile(channel).topLeft()
        )

    def spot_at(self, point: QPointF) -> Spot | None:
        right, x = divmod(point.x() - self.first.x(), self.pitch.x())
        down, y = divmod(point.y() - self.first.y(), self.pitch.y())
        at, row, column = int(down * self.across + right), int(y / self.pixel), int(x / self.pixel)
        if self.is_flat and len(self.channels) > 1:  # Small units are hard to hit.
            row = column = 0
        is_inside = row < self.rows and column < self.columns and 0 <= right < self.across
        if is_inside and 0 <= at < len(self.channels):
            return Spot(self.layer, self.channels[at], row, column)
        return None


def page_of(chosen: int, count: int, most: int) -> range:
    """Of more maps than can be shown, those around the chosen one."""
    first = min(chosen, count - 1) // most * most
    return range(first, min(count, first + most))
