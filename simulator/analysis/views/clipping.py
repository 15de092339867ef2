"""The part of a line that lies within a plane's frame."""

import numpy as np

from simulator.analysis.views.plane.regions import InputPlane
from simulator.model.arrays import Floats


def within_frame(ends: Floats, plane: InputPlane) -> Floats | None:
    """Its two new ends, or None if it passes the frame by."""
    start, along = ends[0], ends[1] - ends[0]
    first, last = 0.0, 1.0
    for at, step, (low, high) in zip(start, along, (plane.x_span, plane.y_span), strict=True):
        if abs(step) > 1e-12 * (high - low):
            enters, leaves = sorted(((low - at) / step, (high - at) / step))
            first, last = max(first, enters), min(last, leaves)
        elif not low <= at <= high:
            return None
    return np.asarray(start + np.outer([first, last], along)) if first < last else None
