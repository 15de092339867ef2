"""The kinds of network that can be made from layer sizes. Their weights are still to be drawn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError, quoted
from simulator.i18n import later, tr
from simulator.model.arrays import Indices
from simulator.model.art_circuits import ART1, ART2
from simulator.model.circuits import Circuit
from simulator.model.layered import LayerPlan, Wiring, layered_network, parse_layer, parse_layers
from simulator.model.limits import check_network_size
from simulator.model.network import Links, Network, Position, Role, Unit
from simulator.model.network_editing import connect, remove, with_links


class Kind(NamedTuple):
    title: str
    sizes: str  # A first guess, for {inputs} and {outputs}.
    rule: str = "Std_Backpropagation"
    update: str = "Topological_Order"
    functions: tuple[str, ...] = ()  # If given, one for each layer after the inputs.
    finish: Callable[[Network, Sequence[LayerPlan]], Network] | None = None
    is_memory: bool = False  # It has a single layer.
    circuit: Circuit | None = None  # In place of layers.
    example: str = ""  # Of its sizes, where the first guess makes a poor one.

    @property
    def sample_sizes(self) -> str:
        return self.example or self.sizes.format(inputs=4, outputs=3)

    @property
    def is_free(self) -> bool:
        """Whether its functions and its wiring can be chosen."""
        return not (self.functions or self.circuit or self.finish is _with_delays)

    def layers(self, sizes: str) -> list[LayerPlan]:
        return [parse_layer(sizes)] if self.is_memory else parse_layers(sizes)

    def network(
        self, layers: Sequence[LayerPlan], wiring: Wiring = Wiring.FULL, field: int = 3
    ) -> Network:
        """A kind with functions of its own has so many layers, and links them fully."""
        if self.is_memory:
            layers = [*layers, *layers]  # Each unit hears all the inputs.
        too_few = len(layers) < (3 if self.finish and not self.functions else 2)
        wanted = len(self.circuit.letters) - 1 if self.circuit else len(self.functions)
        if too_few or wanted not in (0, len(layers) - 1):
            message = tr("This kind of network has sizes such as {example}.")
            raise UserError(message.format(example=self.sample_sizes))
        if self.functions:
            named = zip(layers[1:], self.functions, strict=True)
            layers = [layers[0], *(each._replace(activation_function=f) for each, f in named)]
        wiring = wiring if self.is_free else Wiring.FULL
        if self.circuit:
            network = self.circuit.network(layers)
        else:
            network = layered_network(layers, wiring, field)
        network = replace(network, learning_function=self.rule, update_function=self.update)
        return self.finish(network, layers) if self.finish else network


def _as_map(network: Network, layers: Sequence[LayerPlan]) -> Network:
    """A plain number of units makes a chain, however long."""
    first, grid = layers
    left, top, _ = network.units[first.size].position
    columns = grid.columns or 1
    units = (
        replace(unit, role=Role.HIDDEN, position=Position(left + at % columns, top + at // columns))
        for at, unit in enumerate(network.units[first.size :])
    )
    return replace(network, units=(*network.units[: first.size], *units))


def _without_links(network: Network, layers: Sequence[LayerPlan]) -> Network:
    """Its rule will add the hidden units."""
    return remove(network, links=np.arange(len(network.links)))


def _between_others(count: int) -> tuple[Indices, Indices]:
    """The sources and targets that link each of so many units to all but itself."""
    targets, sources = np.nonzero(~np.eye(count, dtype=bool))
    return sources, targets


def _as_hopfield(network: Network, layers: Sequence[LayerPlan]) -> Network:
    count, function = layers[0].size, layers[1].activation_function
    units = (
        replace(u, role=Role.DUAL, activation_function=function) for u in network.units[:count]
    )
    links, zeros = Links.between(*_between_others(count)), np.zeros(count)
    return replace(
        network,
        units=tuple(units),
        links=links,
        weights=np.zeros(len(links)),
        biases=zeros,
        activations=zeros,
    )


def _as_autoassociator(network: Network, layers: Sequence[LayerPlan]) -> Network:
    count, (sources, targets) = layers[0].size, _between_others(layers[0].size)
    inputs = np.arange(count)
    links = Links.between(np.append(inputs, count + sources), count + np.append(inputs, targets))
    links = links.take(np.argsort(links.targets, kind="stable"))
    hidden = (replace(unit, role=Role.HIDDEN) for unit in network.units[count:])
    return replace(
        network, units=(*network.units[:count], *hidden), links=links, weights=np.zeros(len(links))
    )


def _hopfield(title: str, function: str) -> Kind:
    return Kind(
        title, "{inputs}", "Hopfield_Hebb", "Hopfield_Asynchronous", (function,), _as_hopfield, True
    )


def _with_contexts(
    network: Network, layers: Sequence[LayerPlan], of_outputs: bool, persistence: float
) -> Network:
    """Each context copies one unit, keeps a share of its own past, and feeds the hidden layer."""
    hidden = network.hidden[: layers[1].size]
    copied = network.outputs if of_outputs else hidden
    count, contexts = len(copied), len(network.units) + np.arange(len(copied))
    check_network_size(len(network.units) + count, len(network.links) + count * (2 + len(hidden)))
    parts = [
        (network.links.sources, network.links.targets, 0.0),
        (np.tile(contexts, len(hidden)), np.repeat(hidden, count), 0.0),
        (copied, contexts, 1.0),
        *[(contexts, contexts, persistence)] * bool(persistence),
    ]
    sources, targets = (np.concatenate([part[side] for part in parts]) for side in (0, 1))
    weights = np.concatenate([np.full(len(ends), weight) for ends, _, weight in parts])
    order = np.argsort(targets, kind="stable")
    top = 2 + max(network.units[unit].position.y for unit in network.inputs)
    added = (
        Unit(Role.HIDDEN, Position(1, top + at), f"c{at + 1}", "Act_Identity", frozen=True)
        for at in range(count)
    )
    return replace(
        network,
        units=(*network.units, *added),
        links=Links.between(sources[order], targets[order]),
        weights=weights[order],
        biases=np.append(network.biases, np.zeros(count)),
        activations=np.append(network.activations, np.full(count, 0.5)),
    )


def _with_recurrence(network: Network, layers: Sequence[LayerPlan]) -> Network:
    """Every hidden unit hears all of them. The inputs reach the outputs too, a step sooner."""
    hidden, count = network.hidden, len(network.hidden)
    check_network_size(len(network.units), len(network.links) + count**2)
    network = connect(connect(network, hidden, hidden, 0), network.inputs, network.outputs, 0)
    return with_links(network, Links.between(hidden, hidden), np.zeros(count))


def _with_delays(network: Network, layers: Sequence[LayerPlan]) -> Network:
    """A layer has a row for each moment. Only the first row has links; the others share them."""
    shapes = [
        (layer.columns or layer.size, layer.size // (layer.columns or layer.size))
        for layer in layers
    ]
    if any(above[1] > below[1] for below, above in pairwise(shapes)):
        raise UserError(tr("In a time-delay net, no layer has more moments than the one before."))
    units, kept, first = list(network.units), np.ones(len(network.links), dtype=bool), 0
    for number, (features, moments) in enumerate(shapes):
        below_features = shapes[number - 1][0]
        for at in range(features * moments):
            moment = at // features
            delay = number + 1, at + 1, -moment * features, moment * below_features * bool(number)
            function = "Act_TD_Logistic" if number else units[first + at].activation_function
            units[first + at] = replace(
                units[first + at], activation_function=function, time_delay=(*delay, min(number, 1))
            )
        targets, sources = network.links.targets - first, network.links.sources - first
        is_own = (targets >= 0) & (targets < features * moments)
        # The first moment sees so many rows that the last one ends with the layer below.
        kept &= ~is_own | ((targets < features) & (sources < (1 - moments) * below_features))
        first += features * moments
    return remove(replace(network, units=tuple(units)), links=np.flatnonzero(~kept))


KINDS = {
    "mlp": Kind(later("Feed-forward"), "{inputs}-3-{outputs}", example="8-3-8, 5x7-10-26"),
    "perceptron": Kind(
        later("Perceptron"), "{inputs}-{outputs}", "Perceptron", functions=("Act_Perceptron",)
    ),
    "adaline": Kind(
        later("Adaline"), "{inputs}-{outputs}", "Widrow_Hoff", functions=("Act_IdentityPlusBias",)
    ),
    "rbf": Kind(
        later("Radial basis functions"),
        "{inputs}-12-{outputs}",
        "RBF_Stages",
        functions=("Act_RBF_Gaussian", "Act_IdentityPlusBias"),
    ),
    "dda": Kind(
        later("RBF that grows (DDA)"),
        "{inputs}-{outputs}",
        "RBF-DDA",
        functions=("Act_Identity",),
        finish=_without_links,
    ),
    "cascade": Kind(
        later("Cascade correlation"), "{inputs}-{outputs}", "CC", "CC_Order", ("Act_Logistic",)
    ),
    "kohonen": Kind(
        later("Kohonen map"),
        "{inputs}-8x8",
        "Kohonen_Euclidean",
        "Kohonen_Order",
        ("Act_Euclid",),
        _as_map,
    ),
    "lvq": Kind(
        later("Learning vector quantisation"),
        "{inputs}-12-{outputs}",
        "LVQ1",
        "Nearest_Prototype",
        ("Act_Euclid", "Act_Identity"),
    ),
    "dlvq": Kind(
        later("LVQ that grows (dynamic LVQ)"),
        "{inputs}-{outputs}",
        "Dynamic_LVQ",
        "Dynamic_LVQ",
        ("Act_Identity",),
        _without_links,
    ),
    "counterpropagation": Kind(
        later("Counterpropagation"),
        "{inputs}-12-{outputs}",
        "Counterpropagation",
        "CounterPropagation",
        ("Act_Identity", "Act_Identity"),
    ),
    "art1": Kind(
        later("ART1, for values 0 and 1"), "{inputs}-26", "ART1", "ART1_Stable", circuit=ART1
    ),
    "art2": Kind(later("ART2, for any values"), "{inputs}-12", "ART2", "ART2_Stable", circuit=ART2),
    "hopfield": _hopfield(later("Hopfield, for values ±1"), "Act_Signum"),
    "hopfield01": _hopfield(later("Hopfield, for values 0 and 1"), "Act_Perceptron"),
    "autoassociator": Kind(
        later("Autoassociator"),
        "{inputs}",
        "RM_delta",
        "Auto_Synchronous",
        ("Act_RM",),
        _as_autoassociator,
        True,
    ),
    "elman": Kind(
        later("Elman, for sequences"),
        "{inputs}-6-{outputs}",
        "JE_BP_Momentum",
        "JE_Order",
        finish=partial(_with_contexts, of_outputs=False, persistence=0.0),
    ),
    "jordan": Kind(
        later("Jordan, for sequences"),
        "{inputs}-6-{outputs}",
        "JE_BP_Momentum",
        "JE_Order",
        finish=partial(_with_contexts, of_outputs=True, persistence=0.5),
    ),
    "recurrent": Kind(
        later("Recurrent, through time"),
        "{inputs}-6-{outputs}",
        "BPTT",
        "BPTT_Order",
        finish=_with_recurrence,
    ),
    "tdnn": Kind(
        later("Time delay, features x moments"),
        "{inputs}-3x1-{outputs}",
        "TimeDelayBackprop",
        "TimeDelay_Order",
        finish=_with_delays,
        example="16x7-8x5-3",
    ),
}


def kind_named(name: str) -> Kind:
    if name.lower() not in KINDS:
        message = tr("There is no {name}; choose from {names}.")
        raise UserError(message.format(name=quoted(name), names=", ".join(KINDS)))
    return KINDS[name.lower()]
