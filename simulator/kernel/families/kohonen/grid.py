"""A map is one layer of units on a grid, each of which reports its distance from the pattern."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from simulator.kernel.families.common.competition import distance_problems
from simulator.kernel.graph.error_measures import QUANTISATION
from simulator.kernel.graph.problems import Problem
from simulator.kernel.graph.unit_layers import Layered
from simulator.kernel.graph.updates import ForwardPass
from simulator.model.arrays import Floats, Indices
from simulator.model.grid import picture_of
from simulator.model.layered import LayerPlan
from simulator.model.network import Network, Position, Role


def _nearest_distances(inputs: Floats, targets: Floats, distances: Floats) -> Floats:
    return np.asarray(distances.min(axis=1) ** 2)


class MapUpdate(ForwardPass):
    error = QUANTISATION._replace(of=_nearest_distances)
    view = "kohonen"
    has_outputs = needs_targets = False
    has_a_grid = True

    def problems(self, network: Network) -> Iterator[Problem]:
        return distance_problems(network)

    def answering(self, network: Network) -> Indices:
        return network.hidden

    def structure(self, network: Network) -> Indices:
        grid = picture_of(network, network.hidden)
        return np.column_stack(np.divmod(grid.cells, grid.columns))

    def has_compiled_loop(self, layout: Layered) -> bool:
        return True


def map_cells(layout: Layered) -> Indices:
    """The row and the column of each unit of a map."""
    cells: Indices = layout.structure
    return cells


def as_map(network: Network, layers: Sequence[LayerPlan]) -> Network:
    """A plain number of units makes a chain, however long."""
    first, grid = layers
    left, top, _ = network.units[first.size].position
    columns = grid.columns or 1
    units = (
        replace(unit, role=Role.HIDDEN, position=Position(left + at % columns, top + at // columns))
        for at, unit in enumerate(network.units[first.size :])
    )
    return replace(network, units=(*network.units[: first.size], *units))
