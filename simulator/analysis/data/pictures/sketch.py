"""From lines drawn with a mouse to a picture that looks like those that a network has learnt.

A network knows nothing of place, size or the width of a pen, so all three are matched.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from simulator.model.arrays import Floats
from simulator.model.picture_shape import PictureShape, background_of, in_grey

Stroke = Floats  # A row (down, across) for each point, from 0 to 1 on the pad.

_MOST_SAMPLED = 300
_INKED = 0.3
_FINE_SIDE = 56  # Small pictures are drawn about so large, and then averaged.
_SMALLEST_DRAWING = 0.15  # Of the pad. The first touch is not blown up to fill the picture.


class Hand(NamedTuple):
    """How the training pictures are drawn. Lengths are in their pixels, down and then across."""

    shape: PictureShape
    paper: float
    ink: float
    pen_width: float
    extent: tuple[float, float] | None  # The box that a drawing fills. Photographs have none.
    centre: tuple[float, float]
    by_weight: bool = True  # It is the centre of the ink that lies there, and not of its box.


def usual_hand(shape: PictureShape, background: float | None) -> Hand:
    """Where the training pictures are not at hand: MNIST's, whose digits fill 20 pixels of 28."""
    paper, share = 1.0 if background is None else background, 1.0 if shape.rows < 16 else 20 / 28
    extent = None if background is None else (share * shape.rows, share * shape.columns)
    centre, pen_width = (shape.rows / 2, shape.columns / 2), max(1.5, 0.09 * shape.rows)
    return Hand(shape, paper, float(paper < 0.5), pen_width, extent, centre)


def hand_of(inputs: Floats, shape: PictureShape) -> Hand:
    grey = in_grey(shape.unflatten(inputs[:: 1 + len(inputs) // _MOST_SAMPLED]))
    paper = background_of(grey.reshape(len(grey), -1), shape._replace(channels=1))
    usual = usual_hand(shape, paper)
    if paper is None or min(shape.rows, shape.columns) < 2:
        return usual
    marks = abs(grey - paper)
    strongest = marks.max(axis=(1, 2))
    if not (drawn := strongest > 0.1).any():
        return usual
    marks = marks[drawn] / strongest[drawn, None, None]
    marks[marks < 0.05] = 0  # The grain of the paper.
    # A line's area is its width times its length, and its outline is twice that length.
    padded = np.pad(marks, ((0, 0), (1, 1), (1, 1)))
    outline = np.hypot(np.diff(padded, axis=1)[:, :, 1:], np.diff(padded, axis=2)[:, 1:])
    pen_width = np.median(2 * marks.sum(axis=(1, 2)) / outline.sum(axis=(1, 2)))
    starts, ends = np.stack([_ends(marks.max(axis=axis) > _INKED) for axis in (2, 1)], axis=-1)
    middles, weights = (starts + ends) / 2, _centres_of_weight(marks)
    by_weight = bool(weights.std(axis=0).sum() <= middles.std(axis=0).sum())
    height, width = np.percentile(ends - starts, 80, axis=0).tolist()
    down, across = np.median(weights if by_weight else middles, axis=0).tolist()
    ink = paper + np.median(strongest[drawn]) * (1 if paper < 0.5 else -1)
    ink = float(np.clip(ink, 0, 1))
    return Hand(shape, paper, ink, float(pen_width), (height, width), (down, across), by_weight)


def _ends(inked: np.ndarray) -> Floats:
    return np.array([inked.argmax(axis=1), inked.shape[1] - inked[:, ::-1].argmax(axis=1)]) * 1.0


def _centres_of_weight(marks: Floats) -> Floats:
    profiles = marks.sum(axis=2), marks.sum(axis=1)
    return np.column_stack(
        [each @ (np.arange(each.shape[1]) + 0.5) / each.sum(axis=1) for each in profiles]
    )


def as_picture(strokes: Sequence[Stroke], hand: Hand) -> Floats:
    """One row of inputs."""
    sides = np.array(hand.shape[1:], dtype=float)
    if not (hand.extent and strokes):
        marks = _marks([each * sides for each in strokes], hand)
    else:
        points = np.vstack(strokes)
        low, high = points.min(axis=0), points.max(axis=0)
        room = np.maximum(np.array(hand.extent) - hand.pen_width, 1)
        scale = (room / np.maximum(high - low, _SMALLEST_DRAWING)).min()
        scales = np.array([scale, scale])
        if high[0] - low[0] > _SMALLEST_DRAWING:  # A wide digit is squeezed, but only so far.
            scales[0] = min(room[0] / (high[0] - low[0]), 1.5 * scale)
        placed = [(each - (low + high) / 2) * scales + hand.centre for each in strokes]
        marks = _marks(placed, hand)
        if hand.by_weight and marks.any():
            slack = np.maximum(sides - (high - low) * scales - hand.pen_width, 0) / 2
            shift = (hand.centre - _centres_of_weight(marks[None])[0]).clip(-slack, slack)
            marks = _marks([each + shift for each in placed], hand)
    return np.tile(hand.paper + (hand.ink - hand.paper) * marks.ravel(), hand.shape.channels)


def _marks(strokes: Sequence[Stroke], hand: Hand) -> Floats:
    """How much of each pixel the pen covers, with a soft edge."""
    _, rows, columns = hand.shape
    fine = max(1, _FINE_SIDE // max(rows, columns))
    places = np.moveaxis(np.indices((rows * fine, columns * fine)) + 0.5, 0, -1) / fine
    distances = np.full(places.shape[:2], np.inf)
    for stroke in strokes:
        distances = np.minimum(distances, distance_to(_thinned(stroke, 1 / fine), places))
    covered = ((hand.pen_width / 2 - distances) * fine / 1.5 + 0.5).clip(0, 1)
    return covered.reshape(rows, fine, columns, fine).mean(axis=(1, 3))


def _thinned(stroke: Stroke, step: float) -> Stroke:
    """A mouse reports far more points than so few pixels can show."""
    way = np.append(0, np.hypot(*np.diff(stroke, axis=0).T).cumsum())
    return stroke[np.append(np.unique(way // (2 * step), return_index=True)[1], -1)]


def distance_to(stroke: Stroke, places: Floats) -> Floats:
    """From each place to the nearest point of the line."""
    down, across = places[..., 0], places[..., 1]
    squares = np.full(down.shape, np.inf)
    for (y, x), (next_y, next_x) in pairwise([*stroke.tolist(), stroke[-1].tolist()]):
        dy, dx = next_y - y, next_x - x
        along = (((down - y) * dy + (across - x) * dx) / (dy**2 + dx**2 or 1)).clip(0, 1)
        squares = np.minimum(squares, (down - y - along * dy) ** 2 + (across - x - along * dx) ** 2)
    return np.sqrt(squares)
