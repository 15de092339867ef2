"""Any acyclic network, rearranged as dense layers over one flat vector of parameters.

Units that can be computed together form a layer, in which an absent link is a weight of 0 that
never learns. Learning rules, the error surface and the history see only the vector. A stack has
its layers and its vector already.
"""

import copy
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from simulator.kernel.backprop import Model
from simulator.kernel.graph.checks import instant_links, network_problems
from simulator.kernel.graph.parameters import settings_for
from simulator.kernel.graph.problems import refuse
from simulator.kernel.graph.units.sites import on_sites
from simulator.kernel.graph.units.stretches import stretched
from simulator.kernel.graph.units.unit_functions import ACTIVATIONS, OUTPUTS, TACOMA, has_softmax
from simulator.kernel.graph.units.unit_layers import (
    SharingLayer,
    SitedLayer,
    UnitLayer,
    WindowedLayer,
)
from simulator.kernel.graph.updates import Sharing, update_of
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.network import Network, Recall, Role
from simulator.model.stacks.layers import Use
from simulator.model.stacks.stack import Stack
from simulator.model.wiring.topology import depths_along, distinct, grouped, reachable, without

NOWHERE = -1
_SMALL_BLOCK = 2000  # Splitting a block smaller than this saves less than another layer costs.


class Layout:
    """The layers in the order of computing, and each weight's place in the vector."""

    def __init__(self, network: Network, is_sound: bool = False) -> None:
        """A network that a rule has made needs no checks, which take as long as all the rest."""
        refuse(() if is_sound else network_problems(network))
        self.unit_count = len(network.units)
        self.class_tags = [unit.class_tag for unit in network.units]
        self.inputs, self.hidden, self.update = network.inputs, network.hidden, update_of(network)
        self.answering = self.update.answering(network)
        self.outputs = self.answering if self.update.has_outputs else network.outputs
        self.structure = self.update.structure(network)
        self._set_recall(network.recall)
        self.contexts = self.update.context_units(network)
        # Within one pattern, a context unit is as fixed as a constant.
        self.constants = distinct(np.append(network.with_role(Role.SPECIAL), self.contexts))
        self.resting = network.activations
        names = [unit.output_function for unit in network.units]
        self._senders = {name: np.array(names) == name for name in set(names) - {"Out_Identity"}}
        instant, sharing = instant_links(network), self.update.sharing(network)
        if sharing:
            network = replace(network, links=sharing.links)
        self.link_places = np.full(len(network.links), NOWHERE)
        self.bias_places = np.full(self.unit_count, NOWHERE)
        self.size = 0
        self._models: dict[float, Model] = {}
        self.stack = network.stack
        if self.stack:
            self._hold(self.stack)
            return

        incoming = grouped(network.links.targets, self.unit_count)
        depth = depths_along(self.unit_count, instant).copy()
        if has_softmax(network):  # Its units need one another, and so are one layer.
            depth[network.outputs] = depth[network.outputs].max()
        computed = network.with_role(*self.update.computed)
        in_one_pass = without(computed, self.contexts)
        self.layers: list[UnitLayer] = [
            self._new_layer(network, units, incoming, depth[units[0]])
            for group in _alike_units(network, in_one_pass, depth)
            for units in (
                _dense_parts(group, network, incoming) if self.update.is_one_pass else [group]
            )
        ]
        self.context_layers: list[UnitLayer] = [
            self._new_layer(network, units, incoming, 0)
            for units in _independent_runs(network, self.contexts, incoming)
        ]

        self.all_layers: list[UnitLayer] = [*self.layers, *self.context_layers]
        if not self.update.computed:  # Without layers, the vector is all weights and all biases.
            self.size = len(network.links) + self.unit_count
            self.link_places, self.bias_places = np.split(
                np.arange(self.size), [len(network.links)]
            )
        self.is_bias = np.zeros(self.size, dtype=bool)
        self.is_bias[self.bias_places[self.bias_places != NOWHERE]] = True
        # The unit that each parameter leads into.
        owners = [y.units[None].repeat(1 + len(y.sources), 0).ravel() for y in self.all_layers]
        self.owners = np.concatenate(owners or [network.links.targets, np.arange(self.unit_count)])
        learns = _learning_units(network, computed, self.answering)
        self.trainable = np.zeros(self.size, dtype=bool)
        self.trainable[self.bias_places[learns]] = True
        self.trainable[self.link_places[learns[network.links.targets]]] = True
        if sharing:
            self._share(sharing)
        self.remembers = self.update.carries_state(self) or any(
            layer.activation.remembers for layer in self.layers
        )
        # Whether a pattern simply goes in at the inputs and through the layers.
        has_extras = self.remembers or self._senders or len(self.constants)
        self.is_plain = self.update.is_plain and not has_extras

    def _hold(self, stack: Stack) -> None:
        self.layers, self.context_layers, self.all_layers = [], [], []
        self.size, self.remembers, self.is_plain = stack.size, False, False
        self.is_bias = ~stack.places_of(Use.WEIGHT)
        self.trainable = ~(stack.places_of(Use.STATISTIC) | stack.absent)
        self.owners = np.full(self.size, NOWHERE)

    @property
    def pattern_work(self) -> int:
        """About what an answer costs, in multiplications. A unit costs as much as a hundred."""
        return (self.stack.cost if self.stack else self.size) + 100 * self.unit_count

    def model(self, flat_spot: float = 0.0) -> Model:
        """The network as backpropagation sees it. The flat spot is added to every slope."""
        if own := self.update.own_model(self, flat_spot):
            return own
        if flat_spot not in self._models:
            layers = [layer.simplified(flat_spot) for layer in self.layers]
            counts = self.unit_count, self.size
            self._models[flat_spot] = Model(layers, self.inputs, self.outputs, *counts)
        return self._models[flat_spot]

    def _share(self, sharing: Sharing) -> None:
        """Copies keep their places in the vector, but nothing reads those."""
        read_from = np.arange(self.size)
        for places, models in (
            (self.link_places, sharing.originals),
            (self.bias_places, sharing.references),
        ):
            used = (places != NOWHERE) & (places[models] != NOWHERE)
            read_from[places[used]] = places[models[used]]
        self.trainable &= read_from == np.arange(self.size)
        self.link_places = self.link_places[: sharing.originals.max(initial=-1) + 1]
        self.all_layers = self.layers = [
            SharingLayer(**vars(y), places=read_from[y.start : y.stop]) for y in self.layers
        ]

    def _set_recall(self, recall: Recall) -> None:
        self.recall, parameters = recall, self.update.parameters
        self.settings = settings_for(parameters, recall.parameters or None)

    def recalling(self, recall: Recall) -> "Layout":
        """The same layout, with other parameters for its update function."""
        if recall == self.recall:
            return self
        twin = copy.copy(self)
        twin._set_recall(recall)
        return twin

    def _new_layer(
        self, network: Network, units: Indices, incoming: list[Indices], depth: int
    ) -> UnitLayer:
        into_each = [incoming[unit] for unit in units.tolist()]
        links = np.concatenate(into_each)
        keys = (1 + network.links.sites[links]) * self.unit_count + network.links.sources[links]
        rows = (row_keys := distinct(keys)).searchsorted(keys)
        sites, sources = np.divmod(row_keys, self.unit_count)
        columns = np.arange(len(units)).repeat(list(map(len, into_each)))
        linked = np.zeros((len(sources), len(units)), dtype=bool)
        linked[rows, columns] = True
        model = network.units[units[0]]
        activation, output = ACTIVATIONS[model.activation_function], OUTPUTS[model.output_function]
        if any(stretches := [network.units[unit].stretch for unit in units.tolist()]):
            activation = stretched(activation, stretches)
        if model.sites:
            activation = on_sites(activation, network, units[0], sites - 1)
        kind = SitedLayer if model.sites else UnitLayer
        layer = kind(units, sources, self.size, linked, activation, output, model.steepness, depth)
        if activation.name == TACOMA:
            centres, radii = network.links.windows[links].T
            tables, has_one = np.zeros((2, *linked.shape)), radii > 0  # As in SNNS.
            tables[:, rows[has_one], columns[has_one]] = centres[has_one], 1 / radii[has_one]
            layer = WindowedLayer(**vars(layer), centres=tables[0], narrowness=tables[1])
        self.bias_places[units] = layer.start + np.arange(len(units))
        self.link_places[links] = layer.start + (1 + rows) * len(units) + columns
        self.size = layer.stop
        return layer

    def vector(self, network: Network) -> Floats:
        """The network's weights and biases as a flat vector."""
        if self.stack:
            return network.parameters.copy()
        vector = np.zeros(self.size + 1)  # The last place takes what belongs NOWHERE.
        vector[self.link_places], vector[self.bias_places] = network.weights, network.biases
        return vector[:-1]

    def with_vector(self, network: Network, vector: Floats) -> Network:
        """The network with the weights and biases of a flat vector."""
        if self.stack:
            return replace(network, parameters=vector.copy())
        weights = np.where(self.link_places == NOWHERE, network.weights, vector[self.link_places])
        biases = np.where(self.bias_places == NOWHERE, network.biases, vector[self.bias_places])
        return replace(network, weights=weights, biases=biases)

    def sent_by(self, units: Indices, activations: Floats) -> Floats:
        """The outputs of input or constant units with these activations."""
        outputs = activations
        for name, has_it in self._senders.items():
            outputs = np.where(has_it[units], OUTPUTS[name].value(activations), outputs)
        return outputs


def _alike_units(network: Network, computed: Indices, depth: Indices) -> list[Indices]:
    """Computed units with the same depth, role and functions, shallow ones first."""
    groups: dict[tuple[int, str, tuple[str, str, float], tuple[str, ...]], list[int]] = {}
    for index, own_depth in zip(computed.tolist(), depth[computed].tolist(), strict=True):
        unit = network.units[index]
        key = own_depth, unit.role.value, unit.functions, unit.sites
        groups.setdefault(key, []).append(index)
    return [np.array(groups[key]) for key in sorted(groups)]


def _independent_runs(network: Network, units: Indices, incoming: list[Indices]) -> list[Indices]:
    """Runs of alike units in which none hears an earlier one, so that they can step together."""
    runs: list[list[int]] = []
    run_of = np.zeros(len(network.units), dtype=np.intp)  # Counted from 1.
    for unit in units.tolist():
        first, own = network.units[runs[-1][0] if runs else unit], network.units[unit]
        alike = runs and (first.functions, first.sites) == (own.functions, own.sites)
        if not alike or (run_of[network.links.sources[incoming[unit]]] == len(runs)).any():
            runs.append([])
        runs[-1].append(unit)
        run_of[unit] = len(runs)
    return [np.array(run) for run in runs]


def _dense_parts(units: Indices, network: Network, incoming: list[Indices]) -> Iterator[Indices]:
    """Halve a sparsely linked group until its blocks are no longer mostly zeros."""
    is_softmax = ACTIVATIONS[network.units[units[0]].activation_function].is_softmax
    if is_softmax or _is_dense(units, network, incoming):
        yield units
    else:
        for half in np.array_split(units, 2):
            yield from _dense_parts(half, network, incoming)


def _is_dense(units: Indices, network: Network, incoming: list[Indices]) -> bool:
    into_each = [incoming[unit] for unit in units.tolist()]
    most_sources = max(_SMALL_BLOCK, 4 * sum(map(len, into_each))) / len(units)
    if len(network.units) <= most_sources:
        return True
    return len(distinct(network.links.sources[np.concatenate(into_each)])) <= most_sources


def _learning_units(network: Network, computed: Indices, answering: Indices) -> Flags:
    """Computed units that are not frozen, and that an error can flow back to."""
    learns, is_heard = np.zeros((2, len(network.units)), dtype=bool)
    learns[computed] = is_heard[answering] = True
    passes_back = learns[network.links.targets]
    sources, targets = network.links.sources[passes_back], network.links.targets[passes_back]
    is_heard[sources[is_heard[targets]]] = True
    if not is_heard[computed].all():  # With one hidden layer, there is no further to search.
        is_heard = reachable(len(network.units), answering, targets, sources)
    return learns & is_heard & ~np.array([unit.frozen for unit in network.units])
