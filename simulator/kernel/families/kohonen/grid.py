"""A map is one layer of units on a grid, each of which reports its distance from the pattern."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from simulator.kernel.families.common.competition import distance_problems
from simulator.kernel.graph.error_measures import QUANTISATION
from simulator.kernel.graph.problems import Problem
from simulator.kernel.graph.units.unit_layers import Layered
from simulator.kernel.graph.updates import ForwardPass
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.network import Network, Position, Role
from simulator.model.wiring.grid import picture_of
from simulator.model.wiring.layered import LayerPlan
from simulator.properties import cached_property

ROW_HEIGHT = np.sqrt(3) / 2  # Of hexagons whose middles are 1 apart.
SHORT_OF_ONE = 1 - 1e-9  # Keeps rounding from deciding about a ring just at the radius.
# The rows of the compiled loop's table, which has a column for each unit.
ROW, COLUMN, ABSENT, WINS, WEIGHTS = range(5)


@dataclass(frozen=True, eq=False)
class Grid:
    cells: Indices  # The row and the column of each unit.
    is_hexagonal: bool = False

    @cached_property
    def places(self) -> Floats:
        """Down and across, with neighbours 1 apart. Every other row of hexagons is shifted."""
        rows, columns = self.cells.T
        if not self.is_hexagonal:
            return self.cells.astype(float)
        return np.column_stack([ROW_HEIGHT * rows, columns + rows % 2 / 2])

    @cached_property
    def neighbours(self) -> Indices:
        """A row for each two units that share a side. A square has four, and a hexagon six."""
        unit_at = {(row, column): unit for unit, (row, column) in enumerate(self.cells.tolist())}
        pairs = []
        for (row, column), unit in unit_at.items():
            others = [(row, column + 1), (row + 1, column)]
            if self.is_hexagonal:
                others.append((row + 1, column + 1 if row % 2 else column - 1))
            pairs += [(unit, unit_at[other]) for other in others if other in unit_at]
        return np.array(pairs, dtype=np.intp).reshape(-1, 2)

    def are_torn(self, distances: Floats) -> Flags:
        """For each pattern, whether its two nearest units do not touch, even at a corner."""
        others, first = distances.copy(), distances.argmin(axis=1)
        others[np.arange(len(first)), first] = np.inf
        offsets = self.places[first] - self.places[others.argmin(axis=1)]
        return np.asarray(np.hypot(*offsets.T) > 1.5)  # A corner is √2 away; the next ring, √3.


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

    def structure(self, network: Network) -> Grid:
        drawn = picture_of(network, network.hidden)
        return Grid(np.column_stack(np.divmod(drawn.cells, drawn.columns)), self.has_hexagons)

    def has_compiled_loop(self, layout: Layered) -> bool:
        return True

    def topographic_error(self, layout: Layered, hidden: Floats) -> float | None:
        return float(grid_of(layout).are_torn(hidden).mean()) if len(hidden) else None


class HexagonalMapUpdate(MapUpdate):
    has_hexagons = True


def grid_of(layout: Layered) -> Grid:
    grid: Grid = layout.structure
    return grid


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
