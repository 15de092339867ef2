"""The patterns as a hidden layer sees them, on a flat picture."""

from typing import NamedTuple

import numpy as np

from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import activity
from simulator.model.arrays import Floats, Indices
from simulator.model.grid import layers_of
from simulator.model.network import Network
from simulator.model.patterns import PatternSet

_MOST_WORK = 2e7  # Multiplications per frame.


class HiddenSpace(NamedTuple):
    rows: Indices  # The patterns that are shown.
    points: Floats
    axes: Floats  # The two directions, in the layer's activations.
    share_shown: float  # Of the activations' variance.


def hidden_layers(network: Network) -> list[Indices]:
    layers = (np.intersect1d(units, network.hidden) for units in layers_of(network))
    return [units for units in layers if len(units)]


def hidden_space(
    layout: Layout, vector: Floats, patterns: PatternSet, units: Indices, like: Floats | None
) -> HiddenSpace:
    """Up to two units are the axes themselves; more are projected on their main directions.

    Those point the way `like` does, so that the picture does not flip from frame to frame.
    """
    most = int(np.clip(_MOST_WORK / (layout.size + 100 * layout.unit_count), 100, 1500))
    rows = np.arange(0, len(patterns), 1 + len(patterns) // (most + 1))
    values = np.nan_to_num(activity(layout, vector, patterns.inputs[rows], units).activation)
    values = values.clip(-1e30, 1e30)
    if len(units) <= 2:
        axes = np.eye(2, len(units))
        return HiddenSpace(rows, values @ axes.T, axes, 1.0)
    centred = values - values.mean(axis=0)
    by_unit = len(units) <= len(rows)  # The smaller of the two products gives the same answer.
    spread, directions = np.linalg.eigh(centred.T @ centred if by_unit else centred @ centred.T)
    axes = np.zeros((2, len(units)))
    top = directions.T[::-1][:2]
    axes[: len(top)] = top if by_unit else top @ centred
    axes /= np.maximum(np.linalg.norm(axes, axis=1, keepdims=True), 1e-300)
    if like is not None and like.shape == axes.shape:
        axes *= np.where((axes * like).sum(axis=1) < 0, -1, 1)[:, None]
    return HiddenSpace(
        rows, centred @ axes.T, axes, float(spread[-2:].sum() / max(spread.sum(), 1e-300))
    )
