"""Changes to a network. Each returns a new network, and keeps every weight that it can.

New links get small random weights, drawn from the given seed: units that start alike would
learn alike for ever.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.limits import check_network_size
from simulator.model.network import NO_SITE, Links, Network, Position, Role, Unit
from simulator.model.wiring.grid import LAYER_GAP, display_positions, layers_of, tidy_positions

Chosen = Sequence[int] | Indices

NEW_WEIGHT_RANGE = 0.5


def refuse_stack(network: Network) -> None:
    if network.stack:
        raise UserError(
            tr(
                "This network is a stack of layers, so its units and links cannot be changed one "
                "by one. Make it anew with other layers."
            )
        )


def _random_weights(network: Network, count: int, seed: int) -> Floats:
    random = np.random.default_rng([seed, len(network.units), len(network.links)])
    return random.uniform(-NEW_WEIGHT_RANGE, NEW_WEIGHT_RANGE, count)


def with_links(network: Network, links: Links, weights: Floats) -> Network:
    refuse_stack(network)
    old = network.links
    joined = Links(
        np.concatenate([old.sources, links.sources]),
        np.concatenate([old.targets, links.targets]),
        np.concatenate([old.sites, links.sites]),
        np.concatenate([old.windows, links.windows]),
    )
    order = joined.file_order()
    weights = np.append(network.weights, weights)
    return replace(network, links=joined.take(order), weights=weights[order])


def _keep_links(network: Network, kept: Flags) -> Network:
    refuse_stack(network)
    return replace(network, links=network.links.take(kept), weights=network.weights[kept])


def _with_units(network: Network, units: Sequence[Unit], biases: Floats, states: Floats) -> Network:
    check_network_size(len(network.units) + len(units), len(network.links))
    network = _placed(network, display_positions(network))
    return replace(
        network,
        units=(*network.units, *units),
        biases=np.append(network.biases, biases),
        activations=np.append(network.activations, states),
    )


def _at(unit: Unit, x: int, y: int) -> Unit:
    same = unit.position[:2] == (x, y)
    return unit if same else unit.placed_at(Position(x, y, unit.position.z))


def _placed(network: Network, cells: Indices) -> Network:
    refuse_stack(network)
    units = (_at(unit, x, y) for unit, (x, y) in zip(network.units, cells.tolist(), strict=True))
    return replace(network, units=tuple(units))


def _moved_down_to_free_cells(
    network: Network, units: Sequence[Unit], cells: Indices
) -> list[Unit]:
    taken = set(map(tuple, display_positions(network).tolist()))
    wanted = cells.tolist()
    drop = 0
    while any((x, y + drop) in taken for x, y in wanted):
        drop += 1
    return [_at(unit, x, y + drop) for unit, (x, y) in zip(units, wanted, strict=True)]


def add_unit(network: Network, role: Role, cell: tuple[int, int]) -> Network:
    """An unlinked unit like the others of its role, at this cell or the next free one below."""
    fellow = next((u for u in reversed(network.units) if u.role is role), Unit())
    unit = Unit(role, activation_function=fellow.activation_function, steepness=fellow.steepness)
    placed = _moved_down_to_free_cells(network, [unit], np.array([cell]))
    return _with_units(network, placed, np.zeros(1), np.zeros(1))


def add_hidden_units(
    network: Network, unit: Unit, biases: Floats, per_column: int, drop: int = 0
) -> Network:
    """Unlinked copies of a unit, in columns after the inputs. The outputs make room."""
    cells = display_positions(network)
    left, top = cells[network.inputs, 0].max() + LAYER_GAP, cells[network.inputs, 1].min()
    columns, rows = np.divmod(len(network.hidden) + np.arange(len(biases)), per_column)
    lacking = left + columns[-1] + LAYER_GAP - cells[network.outputs, 0].min()
    cells[network.outputs, 0] += max(0, lacking)
    places = map(Position, (left + columns).tolist(), (top + drop + rows).tolist())
    units = list(map(unit.placed_at, places))
    return _with_units(_placed(network, cells), units, biases, np.zeros(len(biases)))


def add_hidden_layer(network: Network, unit: Unit, biases: Floats) -> Network:
    """Unlinked copies of a unit, in a new column before the outputs, which make room."""
    cells, others = display_positions(network), np.append(network.inputs, network.hidden)
    column, top = cells[others, 0].max() + LAYER_GAP, cells[network.inputs, 1].min()
    cells[network.outputs, 0] += max(0, column + LAYER_GAP - cells[network.outputs, 0].min())
    units = [_at(unit, int(column), int(top) + 1 + row) for row in range(len(biases))]
    return _with_units(_placed(network, cells), units, biases, np.zeros(len(biases)))


def remove(network: Network, units: Chosen = (), links: Chosen = ()) -> Network:
    """Without these links, and these units with all of theirs. Later units move up in number."""
    stays = np.ones(len(network.units), dtype=bool)
    stays[list(units)] = False
    kept = stays[network.links.sources] & stays[network.links.targets]
    kept[np.asarray(links, dtype=np.intp)] = False
    network = _keep_links(network, kept)
    number, wiring = np.cumsum(stays) - 1, network.links
    return replace(
        network,
        units=tuple(unit for unit, stay in zip(network.units, stays, strict=True) if stay),
        biases=network.biases[stays],
        activations=network.activations[stays],
        links=replace(wiring, sources=number[wiring.sources], targets=number[wiring.targets]),
    )


def move(network: Network, units: Chosen, right: int, down: int) -> Network:
    refuse_stack(network)
    cells = display_positions(network)
    cells[list(units)] += right, down
    if len(np.unique(cells, axis=0)) < len(cells):
        raise UserError(tr("Another unit is in that place."))
    return _placed(network, cells)


def tidy(network: Network) -> Network:
    return _placed(network, np.array(tidy_positions(network), dtype=np.intp).reshape(-1, 3)[:, :2])


def duplicate(network: Network, units: Chosen, seed: int) -> Network:
    """Copies with the same links. Frozen copies keep their weights, since they cannot learn any."""
    originals = np.array(sorted(units), dtype=np.intp)
    twin = np.arange(len(network.units))
    twin[originals] = len(network.units) + np.arange(len(originals))
    touching = np.isin(network.links.sources, originals) | np.isin(network.links.targets, originals)
    check_network_size(len(network.units), len(network.links) + int(touching.sum()))
    links = network.links.take(touching)
    frozen = np.array([unit.frozen for unit in network.units])
    fresh = _random_weights(network, len(links), seed)
    weights = np.where(frozen[links.targets], network.weights[touching], fresh)

    copies = [network.units[unit] for unit in originals]
    copies = _moved_down_to_free_cells(network, copies, display_positions(network)[originals])
    grown = _with_units(network, copies, network.biases[originals], network.activations[originals])
    return with_links(
        grown, replace(links, sources=twin[links.sources], targets=twin[links.targets]), weights
    )


def excerpt(network: Network, units: Chosen) -> Network:
    """These units alone, with the links among them."""
    shown = _placed(network, display_positions(network))
    return remove(shown, np.setdiff1d(np.arange(len(network.units)), list(units)))


def paste(network: Network, piece: Network) -> Network:
    """With an excerpt added, exactly as it is, in the first free place from its own downwards."""
    refuse_stack(piece)
    check_network_size(len(network.units), len(network.links) + len(piece.links))
    first = len(network.units)
    units = _moved_down_to_free_cells(network, piece.units, display_positions(piece))
    grown = _with_units(network, units, piece.biases, piece.activations)
    grown = replace(
        grown,
        site_functions=piece.site_functions | network.site_functions,
        unit_types=piece.unit_types | network.unit_types,
    )
    links = piece.links
    links = replace(links, sources=links.sources + first, targets=links.targets + first)
    return with_links(grown, links, piece.weights)


def connect(network: Network, sources: Chosen, targets: Chosen, seed: int) -> Network:
    """Every source to every other target. Links that exist keep their weights."""
    check_network_size(len(network.units), len(network.links) + len(sources) * len(targets))
    starts, ends = (np.unique(np.array(each, np.intp)) for each in (sources, targets))
    old = network.links
    among = np.isin(old.sources, starts) & np.isin(old.targets, ends)
    is_missing = np.ones((len(ends), len(starts)), dtype=bool)
    is_missing[ends.searchsorted(old.targets[among]), starts.searchsorted(old.sources[among])] = 0
    rows, columns = np.nonzero(is_missing)
    starts, ends = starts[columns], ends[rows]
    links = Links.between(starts, ends).take(starts != ends)
    # A unit with sites has all its links on them.
    first_site = np.array([0 if unit.sites else NO_SITE for unit in network.units])
    links = replace(links, sites=first_site[links.targets])
    return with_links(network, links, _random_weights(network, len(links), seed))


def links_between(network: Network, some: Chosen, others: Chosen) -> Flags:
    """Which links join the two groups, in either direction."""
    sources, targets = network.links.sources, network.links.targets
    forwards = np.isin(sources, some) & np.isin(targets, others)
    return forwards | (np.isin(sources, others) & np.isin(targets, some))


def disconnect(network: Network, some: Chosen, others: Chosen) -> Network:
    return _keep_links(network, ~links_between(network, some, others))


def insert_layer(network: Network, after: int, size: int, function: str, seed: int) -> Network:
    """A hidden layer in place of the direct links from layer `after` (from 0) to the next."""
    refuse_stack(network)
    below, above = layers_of(network)[after : after + 2]
    check_network_size(len(network.units) + size, size * (len(below) + len(above)))
    new = np.arange(len(network.units), len(network.units) + size)
    right = int(display_positions(network)[:, 0].max()) + 1
    units = [Unit(position=Position(right, y), activation_function=function) for y in range(size)]
    network = _with_units(disconnect(network, below, above), units, np.zeros(size), np.zeros(size))
    return tidy(connect(connect(network, below, new, seed), new, above, seed))


def change_units(network: Network, units: Chosen, **traits: Any) -> Network:
    if len(units) and traits.keys() - {"name"}:
        refuse_stack(network)
    changed = list(network.units)
    for unit in units:
        changed[unit] = replace(changed[unit], **traits)
        if traits.keys() & {"activation_function", "output_function"}:
            changed[unit] = replace(changed[unit], type_name="")  # It no longer follows its type.
        if "activation_function" in traits:
            changed[unit] = replace(changed[unit], stretch=())
        if changed[unit].role is Role.SPECIAL:
            changed[unit] = replace(changed[unit], frozen=False)  # Files have no such mark.
    return replace(network, units=tuple(changed))


def set_values(network: Network, array: str, chosen: Chosen, value: float) -> Network:
    """Set some of the "weights", "biases" or "activations"."""
    if array != "activations":
        refuse_stack(network)
    values = getattr(network, array).copy()
    values[np.asarray(chosen, dtype=np.intp)] = value
    return replace(network, **{array: values})


def with_stretches(network: Network, stretches: Sequence[Floats] = ()) -> Network:
    """One for each hidden unit, or none to make all round. Without a change, the same network."""
    if not (stretches or any(unit.stretch for unit in network.units)):
        return network
    wanted = dict(zip(network.hidden.tolist(), stretches, strict=False))
    units = tuple(
        unit if unit.stretch == stretch else replace(unit, stretch=stretch)
        for at, unit in enumerate(network.units)
        for stretch in [tuple(wanted[at].ravel().tolist()) if at in wanted else ()]
    )
    return network if units == network.units else replace(network, units=units)
