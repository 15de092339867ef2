"""The shape of a picture, or of a layer's feature maps, whose values lie in one flat row."""

from typing import NamedTuple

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
