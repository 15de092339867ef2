"""Smooth heights between the points of a grid, and the lines that join equal ones."""

from typing import NamedTuple

import numpy as np

from simulator.analysis.views.plane.boundaries import boundaries
from simulator.model.arrays import Floats, Indices

LEVELS = 14


def smoothed(heights: Floats, side: int) -> Floats:
    """A square grid on another from edge to edge, by cubic (Catmull–Rom) interpolation."""
    # A point more on each side carries the slope on, so that the edges do not curl.
    padded = np.pad(heights, 1, mode="reflect", reflect_type="odd")
    wanted = np.linspace(1, len(heights), side)
    away = abs(wanted[:, None] - np.arange(len(padded)))
    near, far = (1.5 * away - 2.5) * away**2 + 1, ((2.5 - 0.5 * away) * away - 4) * away + 2
    blend = np.where(away < 1, near, np.where(away < 2, far, 0))
    return np.asarray((blend @ padded @ blend.T).clip(heights.min(), heights.max()))


class Contour(NamedTuple):
    height: float
    strokes: Floats  # Each two rows are a stroke's ends, as shares of the width and the depth.


def contours(heights: Floats) -> list[Contour]:
    """For heights from 0 to 1."""
    flat, side = heights.ravel(), len(heights)

    def strokes_at(level: float) -> Floats:
        def crossing(starts: Indices, ends: Indices) -> Floats:
            return np.asarray((level - flat[starts]) / (flat[ends] - flat[starts]))

        # Those are shares of a picture whose pixels are the points, which is half a cell wider.
        return (boundaries((heights > level).astype(np.intp), crossing) * side - 0.5) / (side - 1)

    return [Contour(level, strokes_at(level)) for level in (np.arange(1, LEVELS) / LEVELS).tolist()]
