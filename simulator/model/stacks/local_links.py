"""Local links (Le Cun, 1989): each unit hears one window, with weights of its own.

The units are spread evenly over the maps below, and each has the middle of its window where a
padded convolution would. The layer is computed as a dense one whose other weights stay 0.
"""

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.model import limits
from simulator.model.arrays import Flags
from simulator.model.picture_shape import PictureShape


def check_local(units: PictureShape, below: PictureShape, window: int) -> None:
    fits = not (below.rows % units.rows or below.columns % units.columns)
    if not (fits and window % 2 and units.rows * units.columns > 1):
        message = tr(
            "local links need an odd window, and a grid of units whose sides divide the "
            "{columns}x{rows} that it gets, as in 16x16-8x8:local3-10"
        )
        raise UserError(message.format(columns=below.columns, rows=below.rows))
    limits.check_stack_size(0, units.size * below.size, 0, 0)


def local_span(unit: int, units: int, below: int, window: int) -> range:
    """What a unit hears along one side, which has so many units and so many pixels below."""
    middle = unit * (below // units)
    return range(max(0, middle - window // 2), min(below, middle + window // 2 + 1))


def local_links(units: PictureShape, below: PictureShape, window: int) -> Flags:
    """A row for each unit, and a column for each unit below."""
    rows, columns = (np.zeros(sides, bool) for sides in zip(units[1:], below[1:], strict=True))
    for side in (rows, columns):
        for unit, heard in enumerate(side):
            heard[local_span(unit, len(side), len(heard), window)] = True
    return np.tile(np.kron(rows, columns), (units.channels, below.channels))
