"""A stack's passes again, compiled by Numba. They add speed and nothing else.

`products` and `pieces` are a dozen small loops, each compiled once for all stacks. `program` lists
the calls of them that make a pass, with tables of offsets from `maps` in place of copied windows.
`machine` holds the weights and the programs, and `loop` trains with it. One thread does all the
sums in a fixed order, so a result does not depend on the number of threads.
"""

import math

from simulator.kernel.families.stacks.blocks import block_size
from simulator.model.stacks.stack import Stack

TILE = 8  # Channels that lie side by side, and are computed together.
_MOST_VALUES = 80_000_000
_LEAST_COST, _FEWEST_PATTERNS = 4e8, 65


def tiles(channels: int) -> int:
    return math.ceil(channels / TILE)


def suits(stack: Stack) -> bool:
    """Huge maps of very few channels would take too much memory, filled up to whole tiles."""
    shapes = (level.shape for level in stack.levels)
    values = sum(tiles(shape.channels) * TILE * shape.rows * shape.columns for shape in shapes)
    return values * block_size(stack) <= _MOST_VALUES


def is_worth_it(stack: Stack, pattern_count: int) -> bool:
    """For answering. The few patterns that a view asks about must never wait for the compiler."""
    return pattern_count >= _FEWEST_PATTERNS and pattern_count * stack.cost >= _LEAST_COST
