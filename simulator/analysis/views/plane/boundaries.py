"""The borders between classes, traced through a square grid of patterns."""

from collections.abc import Callable

import numpy as np

from simulator.model.arrays import Floats, Indices

# How far along from one cell of the grid to the next the class changes. Cells are flat indices.
Crossing = Callable[[Indices, Indices], Floats]
_HALVINGS = 6


def interpolating(scores: Floats) -> Crossing:
    """For smooth scores, with a row for each cell and a column for each class."""

    def crossing(starts: Indices, ends: Indices) -> Floats:
        own, other = scores[starts].argmax(axis=1), scores[ends].argmax(axis=1)
        ahead = scores[starts, own] - scores[starts, other]
        behind = scores[ends, other] - scores[ends, own]
        return np.asarray(ahead / np.maximum(ahead + behind, 1e-300))

    return crossing


def bisecting(grid: Floats, classes: Indices, classify: Callable[[Floats], Indices]) -> Crossing:
    """For answers that jump, whose borders would otherwise follow the grid like stairs."""

    def crossing(starts: Indices, ends: Indices) -> Floats:
        shares, first, step = np.full(len(starts), 0.5), grid[starts], grid[ends] - grid[starts]
        for halving in range(_HALVINGS):
            unchanged = classify(first + shares[:, None] * step) == classes.ravel()[starts]
            shares += np.where(unchanged, 0.25, -0.25) / 2**halving
        return shares

    return crossing


def boundaries(classes: Indices, crossing: Crossing) -> Floats:
    """Marching squares. Each two rows are a stroke's ends, as shares of the width and height."""
    side = len(classes)
    cells = np.arange(side * side).reshape(side, side)
    across, up = classes[:, :-1] != classes[:, 1:], classes[:-1] != classes[1:]
    starts = np.concatenate([cells[:, :-1][across], cells[:-1][up]])
    if not len(starts):
        return np.zeros((0, 2))
    upwards = np.arange(len(starts)) >= across.sum()
    shares = crossing(starts, starts + np.where(upwards, side, 1))
    rows, columns = np.divmod(starts, side)
    points = np.column_stack([columns + shares * ~upwards, rows + shares * upwards])

    # A crossing belongs to the squares on both sides of it. A square is named by its first cell.
    squares = np.concatenate([starts, starts - np.where(upwards, 1, side)])
    inside = (squares >= 0) & (squares % side < side - 1) & (squares < side * (side - 1))
    order = np.argsort(squares[inside], kind="stable")
    points = np.vstack([points, points])[inside][order]
    _, firsts, counts = np.unique(squares[inside][order], return_index=True, return_counts=True)
    simple = np.repeat(counts == 2, counts)
    middles = np.repeat(np.add.reduceat(points, firsts) / counts[:, None], counts, axis=0)
    junctions = np.stack([points[~simple], middles[~simple]], axis=1).reshape(-1, 2)
    return np.asarray((np.vstack([points[simple], junctions]) + 0.5) / side)
