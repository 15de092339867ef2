"""Pictures as Python's libraries hold them, made into the rows that a network takes."""

import numpy as np

from simulator.analysis.data.pictures.pixel_tables import white_level
from simulator.model.arrays import Floats
from simulator.model.coding import Coding


def pixel_rows(values: Floats, coding: Coding) -> Floats:
    """One picture or several, flat or not, with colours first or last. In the coding's units."""
    shape = coding.picture
    assert shape
    if shape.channels > 1 and values.shape[-3:] == (shape.rows, shape.columns, shape.channels):
        values = np.moveaxis(values, -1, -3)
    if values.shape[-2:] == (shape.rows, shape.columns) and not values.size % shape.size:
        values = values.reshape(-1, shape.size)
    white = white_level(float(np.nan_to_num(values).max(initial=0)))
    return (
        values / white if white == 255 and not coding.input_fields[0].column.is_scaled else values
    )
