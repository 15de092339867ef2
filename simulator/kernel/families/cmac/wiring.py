"""Tilings as an ordinary network of threshold units, and back.

An edge unit is on when its input is at or beyond the edge. A tile unit is on when its lower edges
are on and its upper edges are off. The outputs add up the weights of the tiles that are on.
Each tiling is one of SNNS's subnets, counted from 1.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator.kernel.families.cmac.tilings import Tiling, first_tiles
from simulator.model.arrays import Floats, Indices
from simulator.model.editing.network_editing import remove, tidy, with_links
from simulator.model.limits import check_network_size
from simulator.model.network import Links, Network, Unit
from simulator.model.wiring.topology import distinct, grouped

THRESHOLD, LINEAR = "Act_Perceptron", "Act_IdentityPlusBias"


class Table(NamedTuple):
    """A network, read as the look-up table that it is."""

    tilings: list[Tiling]
    links: Indices  # Those that learn: a row per tile, and a column per output.


class _Fixed(NamedTuple):
    """The hidden units, edges before tiles, and the links into them in the order of a file."""

    subnets: Indices
    biases: Floats
    sources: Indices
    targets: Indices
    weights: Floats


def _fixed_part(tilings: list[Tiling], inputs: Indices, first_unit: int) -> _Fixed:
    edge_counts = [sum(map(len, each.edges)) for each in tilings]
    edge, tile = first_unit, first_unit + sum(edge_counts)
    links, tile_biases = [], []
    for tiling in tilings:
        units, lower_edges = tile + np.arange(len(tiling.visited)), np.zeros(len(tiling.visited))
        places = np.unravel_index(tiling.visited, tiling.shape)
        for column, edges, place in zip(tiling.inputs, tiling.edges, places, strict=True):
            has_lower, has_upper = place > 0, place < len(edges)
            links += [
                (inputs[column].repeat(len(edges)), edge + np.arange(len(edges)), 1.0),
                (edge + place[has_lower] - 1, units[has_lower], 1.0),
                (edge + place[has_upper], units[has_upper], -1.0),
            ]
            edge, lower_edges = edge + len(edges), lower_edges + has_lower
        tile += len(units)
        tile_biases.append(lower_edges - 0.5)
    starts, ends, signs = zip(*links, strict=True)
    sources, targets = np.concatenate(starts), np.concatenate(ends)
    weights, order = np.repeat(signs, list(map(len, ends))), np.lexsort((sources, targets))
    numbers = np.tile(np.arange(1, len(tilings) + 1), 2)
    subnets = numbers.repeat([*edge_counts, *map(len, tile_biases)])
    biases = np.concatenate([*(edges for each in tilings for edges in each.edges), *tile_biases])
    return _Fixed(subnets, biases, sources[order], targets[order], weights[order])


def with_tilings(network: Network, tilings: list[Tiling], weights: Floats) -> Network:
    """In place of its hidden units. `weights` has a row per tile, and a column per output."""
    bare = remove(network, network.hidden)
    fixed = _fixed_part(tilings, bare.inputs, len(bare.units))
    count = len(bare.units) + len(fixed.biases)
    check_network_size(count, len(fixed.weights) + weights.size)
    models = [Unit(activation_function=THRESHOLD, subnet=at) for at in range(len(tilings) + 1)]
    grown = replace(
        bare,
        units=(*bare.units, *(models[at] for at in fixed.subnets.tolist())),
        biases=np.append(bare.biases, fixed.biases),
        activations=np.pad(bare.activations, (0, len(fixed.biases))),
    )
    tiles = np.arange(count - len(weights), count)
    links = Links.between(
        np.append(fixed.sources, tiles.repeat(len(bare.outputs))),
        np.append(fixed.targets, np.tile(bare.outputs, len(tiles))),
    )
    return tidy(with_links(grown, links, np.append(fixed.weights, weights)))


def has_linear_outputs(network: Network) -> bool:
    ends = [network.units[at] for at in (*network.inputs, *network.outputs)]
    return all(u.output_function == "Out_Identity" and not u.sites for u in ends) and all(
        u.functions == (LINEAR, "Out_Identity", 1) for u in ends[len(network.inputs) :]
    )


def table_of(network: Network) -> Table | None:
    """Nothing if it has no tiles, or if editing has left it other than `with_tilings` makes it."""
    hidden, outputs, ends = network.hidden, network.outputs, len(network.units)
    ends -= len(hidden)
    members = [network.units[at] for at in hidden]
    if not (len(hidden) and hidden[0] == ends and has_linear_outputs(network)) or any(
        u.functions != (THRESHOLD, "Out_Identity", 1) or u.sites for u in members
    ):
        return None
    order = network.links.file_order()
    is_fixed = network.links.targets[order] >= ends
    fixed, learning = order[is_fixed], order[~is_fixed]
    found = _Fixed(
        np.array([unit.subnet for unit in members]),
        network.biases[hidden],
        network.links.sources[fixed],
        network.links.targets[fixed],
        network.weights[fixed],
    )
    try:
        tilings = _tilings_in(found, network.inputs, ends)
        expected = _fixed_part(tilings, network.inputs, ends)
    except ValueError:  # Some tile lies outside its grid, or some tiling has none.
        return None
    tiles = hidden[len(hidden) - first_tiles(tilings)[-1] :]
    is_whole = np.array_equal(network.links.sources[learning], np.tile(tiles, len(outputs)))
    if not (is_whole and all(map(np.array_equal, found, expected))):
        return None
    return Table(tilings, learning.reshape(len(outputs), -1).T)


def _tilings_in(fixed: _Fixed, inputs: Indices, first_unit: int) -> list[Tiling]:
    """It takes the wiring on trust."""
    tilings, columns = [], {unit: column for column, unit in enumerate(inputs.tolist())}
    subnets, numbers = np.unique(fixed.subnets, return_inverse=True)
    for own in grouped(numbers[fixed.targets - first_unit], len(subnets)):
        sources, targets, weights = fixed.sources[own], fixed.targets[own], fixed.weights[own]
        is_edge = sources < first_unit
        tiles, seen = distinct(targets[~is_edge]), distinct(sources[is_edge]).tolist()
        if not (len(tiles) and set(seen) <= columns.keys()):
            raise ValueError(seen)
        is_lower = ~is_edge & (weights > 0)
        lower_edges, bounded = sources[is_lower], tiles.searchsorted(targets[is_lower])
        edges, addresses = [], np.zeros(len(tiles), np.intp)
        for source in seen:
            units = targets[sources == source]
            edges.append(distinct(fixed.biases[units - first_unit]))
            along = (lower_edges >= units[0]) & (lower_edges <= units[-1])
            addresses *= len(units) + 1
            addresses[bounded[along]] += lower_edges[along] - units[0] + 1
        tilings.append(Tiling(tuple(columns[x] for x in seen), tuple(edges), distinct(addresses)))
    return tilings
