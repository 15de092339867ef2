"""A network's weights and biases, arranged for reading."""

from typing import NamedTuple

import numpy as np

from simulator.analysis.views.labels import short_names
from simulator.i18n import tr
from simulator.kernel.graph.layout import NOWHERE, Layout
from simulator.kernel.graph.updates import update_of
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.wiring.grid import layers_of

BIAS = -1


class Weight(NamedTuple):
    """A link's weight, or the target's bias if the source is BIAS."""

    source: int
    target: int

    def link(self, network: Network) -> int | None:
        links = network.links
        found = np.flatnonzero((links.sources == self.source) & (links.targets == self.target))
        return int(found[0]) if len(found) else None

    def value(self, network: Network) -> float | None:
        if self.source == BIAS:
            return float(network.biases[self.target]) if self.target < len(network.units) else None
        link = self.link(network)
        return None if link is None else float(network.weights[link])

    def place(self, network: Network, layout: Layout) -> int | None:
        """Where it is in the parameter vector, if it is there at all."""
        if self.value(network) is None:
            return None
        is_bias = self.source == BIAS
        place = (
            layout.bias_places[self.target] if is_bias else layout.link_places[self.link(network)]
        )
        return None if place == NOWHERE else int(place)

    def label(self, network: Network | None = None) -> str:
        """With a network whose units have short names, it uses those."""
        names = short_names(network) if network else ()
        source, target = (names[unit] if 0 <= unit < len(names) else unit + 1 for unit in self)
        if self.source == BIAS:
            return tr("bias of {unit}").format(unit=target)
        return tr("weight {source}→{target}").format(source=source, target=target)


def weight_at(network: Network, layout: Layout, place: int) -> Weight:
    links = np.flatnonzero(layout.link_places == place)
    source = int(network.links.sources[links[0]]) if len(links) else BIAS
    return Weight(source, int(layout.owners[place]))


class WeightTable(NamedTuple):
    """What leads into one layer: a row per unit, and a column per source after the bias."""

    targets: Indices
    sources: Indices
    links: Indices
    rows: Indices  # Of each of those links.
    columns: Indices

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.targets), 1 + len(self.sources)

    def values(self, network: Network) -> Floats:
        """NaN stands where there is no link."""
        table = np.full(self.shape, np.nan)
        table[:, 0] = network.biases[self.targets]
        table[self.rows, self.columns] = network.weights[self.links]
        return table

    def weight(self, row: int, column: int) -> Weight:
        return Weight(int(self.sources[column - 1]) if column else BIAS, int(self.targets[row]))


def weight_table(network: Network, targets: Indices, sources: Indices | None = None) -> WeightTable:
    """The table for these units, from the given sources or else from all that they have."""
    count, starts, ends = len(network.units), network.links.sources, network.links.targets
    rows = _places(targets, count)
    is_shown = (rows >= 0)[ends]
    if sources is None:
        sources = np.flatnonzero(np.bincount(starts[is_shown]))
    columns = 1 + _places(sources, count)
    links = np.flatnonzero(is_shown & (columns > 0)[starts])
    return WeightTable(targets, sources, links, rows[ends[links]], columns[starts[links]])


def _places(units: Indices, count: int) -> Indices:
    """For each unit of the network, its place among these, or -1."""
    places = np.full(count, -1)
    places[units] = np.arange(len(units))
    return places


def _learnt_tables(network: Network) -> list[WeightTable]:
    return [weight_table(network, *ends) for ends in update_of(network).learning_links(network)]


def layer_tables(network: Network, most: int) -> list[WeightTable]:
    """A table for each layer that has incoming links; beyond `most`, layers are merged."""
    if learnt := _learnt_tables(network):
        return learnt
    fan_in = np.bincount(network.links.targets, minlength=len(network.units))
    layers = [units for units in layers_of(network) if fan_in[units].any()]
    if len(layers) > most:
        layers = [np.sort(np.concatenate(layers))]
    return [weight_table(network, units) for units in layers]


def first_layer_table(network: Network) -> WeightTable:
    """The weights from the inputs to each unit that has any; hidden units if there are such."""
    if learnt := _learnt_tables(network):
        return learnt[0]
    from_inputs = _places(network.inputs, len(network.units))[network.links.sources] >= 0
    fed = np.flatnonzero(np.bincount(network.links.targets[from_inputs]))
    hidden = np.intersect1d(fed, network.hidden)
    return weight_table(network, hidden if len(hidden) else fed, network.inputs)
