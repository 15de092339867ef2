"""The plain arrays that compiled code works on. Unlike that code, they need no Numba."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from simulator.model.arrays import Floats

LANES = 4
PACK = 4 * LANES  # Runs that go abreast.
TILE = 5 * LANES  # Columns at a time, in `sparse`: their sums stay in registers.
_CACHE_LINE = 8  # In numbers.


# The rows of `signals`, and of `weights`.
NET, ACTIVATION, OUTPUT, SLOPE, ERROR, DELTA, IS_UNIT, RESTING, RESTING_OUTPUT = range(9)
# A softmax or a cross-entropy gives a delta outright, which is added to error · slope.
GIVEN_DELTA, LOSS, KEPT, UNIT_NUMBER, SIGNAL_ROWS = range(9, 14)
VECTOR, GRADIENT, FIRST_MEMORY, SECOND_MEMORY, MOVING, TRAINABLE, IS_BIAS = range(7)

LAYER = np.dtype(
    [
        ("first_slot", np.intp),
        ("width", np.intp),
        ("first_source", np.intp),  # In the list of all layers' source slots.
        ("source_count", np.intp),  # A silent source follows, with a spare row of weights.
        # For each pattern, a list of the sources that do not send 0, with their count in front.
        ("first_list", np.intp),
        ("list_stride", np.intp),  # 0 where one list serves all patterns.
        ("start", np.intp),  # In the vector.
        ("first_target", np.intp),  # In a row of targets, or -1 if these are no outputs.
        ("passes_errors", np.intp),
        ("is_in_a_row", np.intp),  # Its sources are one whole layer.
        ("is_masked", np.intp),  # Some of its weights do not learn.
        ("activate", np.intp),  # The address of its compiled piece.
        ("through_softmax", np.intp),  # Likewise, or 0 for any other layer.
        ("steepness", np.float64),
        ("bias_input", np.float64),
    ]
)

PLAN = np.dtype(
    [
        ("pass_count", np.intp),  # The layers of the forward pass. Those of contexts follow.
        ("learns", np.intp),
        ("direct", np.intp),  # The step of plain descent goes straight into the weights.
        ("update", np.intp),  # The address of the rule's piece, or 0 to just add up the gradient.
        ("by_layer", np.intp),  # That piece is for one layer, and follows its backward pass.
        ("chunk", np.intp),
        ("averages", np.intp),
        ("passes_over", np.intp),  # An output without error does not move.
        # The addresses of the pieces in `extras`, or 0 for those that are not in use.
        ("compare", np.intp),
        ("drop", np.intp),
        ("penalise", np.intp),
        ("includes_activation", np.intp),
        ("dropout_key", np.uint64),
        ("first_place", np.intp),  # In the run, of the epoch's first pattern.
        ("pending", np.intp),
        ("updates", np.intp),
        ("position", np.intp),
        ("dmax", np.float64),
        ("flat_spot", np.float64),
        ("own_output", np.float64),
        ("dropout", np.float64),
        ("l1", np.float64),
        ("l2", np.float64),
    ]
)


def aligned_zeros(rows: int, columns: int) -> Floats:
    """Lanes that straddle two cache lines take twice as long."""
    room = np.zeros(rows * columns + _CACHE_LINE)
    skipped = -(room.ctypes.data // room.itemsize) % _CACHE_LINE
    return room[skipped : skipped + rows * columns].reshape(rows, columns)


def padded(count: int) -> int:
    return -(-count // LANES) * LANES


def in_whole_lanes(blocks: Sequence[Floats]) -> Floats:
    """The tables side by side, each padded with zeros."""
    starts = [0, *accumulate(padded(block.shape[1]) for block in blocks)]
    table = aligned_zeros(len(blocks[0]), starts[-1])
    for start, block in zip(starts, blocks, strict=False):
        table[:, start : start + block.shape[1]] = block
    return table
