"""The shape of a picture, or of a layer's feature maps, whose values lie in one flat row."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.model.arrays import Floats


class PictureShape(NamedTuple):
    """The values come channel by channel, and within each channel row by row."""

    channels: int  # 1 for grey, 3 for red, green and blue, or a map for each filter.
    rows: int
    columns: int

    @property
    def size(self) -> int:
        return self.channels * self.rows * self.columns

    def unflatten(self, values: Floats) -> Floats:
        """The last axis becomes three: channels, rows and columns."""
        return values.reshape(*values.shape[:-1], *self)

    def __str__(self) -> str:
        """Width first, as in 5x7, and then the channels if there are several."""
        return f"{self.columns}x{self.rows}" + (f"x{self.channels}" if self.channels > 1 else "")


Pixels = NDArray[np.uint8]  # From 0 for black to 255.

_BRIGHTNESS = np.array([0.299, 0.587, 0.114])  # Of red, green and blue, as the eye sees them.
_MOST_SAMPLED = 1000


def reshaped(values: Floats, old: PictureShape, new: PictureShape) -> Floats:
    """Rows of pictures, stretched to another size, and turned grey or given three channels."""
    if old == new:
        return values
    pictures = old.unflatten(values)
    if old.channels != new.channels:
        pictures = np.repeat(in_grey(pictures)[:, None], new.channels, axis=1)
    pictures = resampling(old.rows, new.rows) @ pictures @ resampling(old.columns, new.columns).T
    return pictures.reshape(len(values), new.size).clip(0, 1)


def in_grey(pictures: Floats) -> Floats:
    """Without the axis of channels, which is the third from the end."""
    if pictures.shape[-3] == len(_BRIGHTNESS):
        return np.moveaxis(pictures, -3, -1) @ _BRIGHTNESS
    return pictures.mean(axis=-3)


def resampling(old: int, new: int) -> Floats:
    """A row for each new pixel: how much it takes from each of the old ones that it covers."""
    centres, reach = (np.arange(new)[:, None] + 0.5) * old / new, max(1, old / new) / 2
    edges = np.arange(old + 1).clip(centres - reach, centres + reach)
    return np.diff(edges) / (edges[:, -1:] - edges[:, :1])


def background_of(values: Floats, shape: PictureShape) -> float | None:
    """The shade that nearly all these grey pictures have round their edge, if dark or light."""
    if shape.channels > 1 or not len(values):
        return None
    pictures = shape.unflatten(values[:: 1 + len(values) // _MOST_SAMPLED])[:, 0]
    sides = pictures[:, 0], pictures[:, -1], pictures[:, :, 0], pictures[:, :, -1]
    shades = np.median(np.hstack(sides), axis=1)
    is_plain = max((shades < 0.2).mean(), (shades > 0.7).mean()) >= 0.9
    return round(float(np.median(shades)), 3) if is_plain else None
