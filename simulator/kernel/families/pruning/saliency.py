"""Five ways to find the link or unit that a trained network will miss least, and to remove it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.graph.layout import NOWHERE, Layout
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.graph.propagation import activity, backward, forward, row_batches
from simulator.kernel.graph.updates import as_learnt
from simulator.kernel.layers import Signals
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.editing.network_editing import connect, remove
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.properties import cached_property

MOST_FOR_SURGEON = 4000  # Weights and biases. It inverts a matrix of that many rows.
MOST_COMPARED = 2000  # Units whose outputs are compared in pairs.
_ROUNDING = 1e-13


def _are_among(ends: Indices, network: Network) -> Flags:
    """For each unit."""
    return np.bincount(ends, minlength=len(network.units)) > 0


class Patient:
    """A network with what all the methods need to know about it."""

    def __init__(
        self,
        network: Network,
        patterns: PatternSet,
        settings: Settings,
        layout: Layout | None = None,
    ) -> None:
        self.network, self.patterns, self.settings = network, patterns, settings
        self.layout = layout = layout or Layout(network)
        self.vector = layout.vector(network)
        self._may_go = (layout.link_places != NOWHERE) & layout.trainable[layout.link_places]
        self.links = np.flatnonzero(self._may_go)

    @cached_property
    def units(self) -> Indices:
        """A unit can go if it has links, and none of those is frozen."""
        network, sources = self.network, self.network.links.sources
        may_go = np.zeros(len(network.units), dtype=bool)
        may_go[network.inputs] = self.settings["prune_inputs"]
        may_go[network.hidden] = self.settings["prune_hidden"]
        may_go[sources[~self._may_go]] = False
        return np.flatnonzero(may_go & _are_among(sources, network))

    def batches(self) -> Iterator[tuple[slice, Signals]]:
        for rows in row_batches(self.layout, len(self.patterns)):
            yield rows, forward(self.layout, self.vector, self.patterns.inputs[rows])

    def sensitivities(self) -> Iterator[tuple[Floats, Floats]]:
        """Each unit's output, and how much one output of the net moves with its net input."""
        for _, signals in self.batches():
            for one_output in np.eye(len(self.layout.outputs)):
                yield signals.output, backward(self.layout, self.vector, signals, one_output).delta

    def without_link(self, saliencies: Floats) -> Network:
        return remove(self.network, links=[self.links[saliencies.argmin()]])


def by_magnitude(patient: Patient) -> Network:
    return patient.without_link(abs(patient.network.weights[patient.links]))


def brain_damage(patient: Patient) -> Network:
    """LeCun, Denker and Solla, 1990. At a minimum, removing w costs about ½·w²·∂²E/∂w²."""
    layout = patient.layout
    curvature = np.zeros(layout.size)
    for outputs, deltas in patient.sensitivities():
        for layer in layout.layers:
            for_weights = layer.split(curvature)[1]
            for_weights += (outputs[:, layer.sources] ** 2).T @ deltas[:, layer.units] ** 2
    return patient.without_link((curvature * patient.vector**2)[layout.link_places[patient.links]])


def brain_surgeon(patient: Patient) -> Network:
    """Hassibi and Stork, 1993. The whole curvature also tells how the others can make up for w."""
    network, layout, links = patient.network, patient.layout, patient.links
    biased = np.flatnonzero((layout.bias_places != NOWHERE) & layout.trainable[layout.bias_places])
    places = np.append(layout.link_places[links], layout.bias_places[biased])
    if len(places) > MOST_FOR_SURGEON:
        message = tr("Optimal Brain Surgeon takes at most {most} weights. Choose another method.")
        raise UserError(message.format(most=MOST_FOR_SURGEON))
    bias_inputs = np.zeros(layout.unit_count)
    for layer in layout.layers:  # Some functions ignore their bias.
        ignored = layer.activation.switch_point is np.zeros_like
        bias_inputs[layer.units] = 0 if ignored else layer.activation.bias_input

    sources, targets = network.links.sources[links], network.links.targets[links]
    hessian = patient.settings["damping"] * np.eye(len(places))
    for outputs, deltas in patient.sensitivities():
        slopes = np.hstack(
            [outputs[:, sources] * deltas[:, targets], (bias_inputs * deltas)[:, biased]]
        )
        hessian += slopes.T @ slopes / len(patient.patterns)
    inverse = _inverse(hessian, patient.settings["damping"])

    weights, stiffness = network.weights[links], np.diag(inverse)[: len(links)]
    chosen = int(np.argmin(weights**2 / stiffness))
    vector = patient.vector.copy()
    vector[places] -= weights[chosen] / stiffness[chosen] * inverse[chosen]
    return remove(layout.with_vector(network, vector), links=[links[chosen]])


def _inverse(hessian: Floats, damping: float) -> Floats:
    """The pseudo-inverse is far slower, and differs only where the damping is lost in rounding."""
    if not np.isfinite(hessian).all():
        return hessian
    if damping > _ROUNDING * np.trace(hessian):
        return np.linalg.inv(hessian).astype(float)
    return np.linalg.pinv(hessian, hermitian=True).astype(float)


def skeletonization(patient: Patient) -> Network:
    """Mozer and Smolensky, 1989: how fast Σ|t − o| changes as a unit's output is turned down."""
    layout, relevance = patient.layout, np.zeros(patient.layout.unit_count)
    for rows, signals in patient.batches():
        signs = np.sign(patient.patterns.targets[rows] - signals.output[:, layout.outputs])
        deltas = backward(layout, patient.vector, signals, signs)
        # Near a minimum the patterns' slopes cancel, so their sizes are added.
        relevance += abs(deltas.error * signals.output).sum(axis=0)
    unit = patient.units[relevance[patient.units].argmin()]
    return remove(patient.network, links=np.flatnonzero(patient.network.links.sources == unit))


def non_contributing(patient: Patient) -> Network:
    """Sietsma and Dow, 1991: a unit that hardly varies, or that copies or mirrors a neighbour."""
    layout, units = patient.layout, patient.units[:MOST_COMPARED]
    outputs = activity(layout, patient.vector, patient.patterns.inputs, units).output
    means = outputs.mean(axis=0)
    covariance = (outputs - means).T @ (outputs - means)
    depth = np.zeros(layout.unit_count)
    for layer in layout.layers:
        depth[layer.units] = layer.depth

    # The variance of a unit's output minus, or plus, another's; on the diagonal, its own.
    variance = np.diag(covariance)
    left_over = variance[:, None] + variance - 2 * abs(covariance)
    left_over[depth[units][:, None] != depth[units]] = np.inf
    np.fill_diagonal(left_over, variance)
    own, twin = divmod(int(left_over.argmin()), len(units))
    sign = 0.0 if own == twin else float(np.sign(covariance[own, twin]))
    return _stood_in_for(
        patient.network, units[own], means[own] - sign * means[twin], units[twin], sign
    )


def _stood_in_for(network: Network, unit: int, constant: float, twin: int, sign: float) -> Network:
    """Without the unit's outgoing links. Its output is taken as constant + sign · the twin's."""
    leaving = np.flatnonzero(network.links.sources == unit)
    targets, weights = network.links.targets[leaving], network.weights[leaving]
    biases = network.biases + np.bincount(targets, constant * weights, len(network.units))
    network = replace(remove(network, links=leaving), biases=biases)
    if not sign:
        return network
    had = network.links.targets[network.links.sources == twin]
    network = connect(network, [twin], targets, seed=0)
    merged = network.weights.copy()
    for target, weight in zip(targets, weights, strict=True):
        link = ((network.links.sources == twin) & (network.links.targets == target)).argmax()
        merged[link] = merged[link] * (target in had) + sign * weight
    return replace(network, weights=merged)


def without_idle_units(network: Network, patterns: PatternSet) -> Network:
    """A hidden unit that nothing hears goes. So does one that hears nothing, into the biases."""
    while True:
        hidden = np.array([u for u in network.hidden if not network.units[u].frozen], dtype=np.intp)
        if len(unheard := hidden[~_are_among(network.links.sources, network)[hidden]]):
            network = remove(network, unheard)
        elif len(deaf := hidden[~_are_among(network.links.targets, network)[hidden]]):
            layout = Layout(network, is_sound=True)
            sent = forward(layout, layout.vector(network), patterns.inputs[:1]).output[0]
            network = _stood_in_for(network, deaf[0], sent[deaf[0]], deaf[0], 0.0)
        else:
            return network


class Method(NamedTuple):
    cut: Callable[[Patient], Network]
    takes_units: bool

    def choices(self, patient: Patient) -> Indices:
        return patient.units if self.takes_units else patient.links


METHODS = {
    "MagPruning": Method(by_magnitude, False),
    "OptimalBrainDamage": Method(brain_damage, False),
    "OptimalBrainSurgeon": Method(brain_surgeon, False),
    "Skeletonization": Method(skeletonization, True),
    "Noncontributing_Units": Method(non_contributing, True),
}


def after_one_cut(
    network: Network, patterns: PatternSet, settings: Settings, layout: Layout | None = None
) -> Network | None:
    """None if there is nothing to cut, or if the outputs would no longer hear any input."""
    method = list(METHODS.values())[int(settings["method"])]
    patient = Patient(as_learnt(network), patterns, settings, layout)
    if not len(method.choices(patient)):
        return None
    smaller = without_idle_units(method.cut(patient), patterns)
    if not _hears_an_input(smaller):
        return None
    return replace(smaller, update_function=network.update_function)


def _hears_an_input(network: Network) -> bool:
    sources, targets = network.links.sources, network.links.targets
    reached = np.zeros(len(network.units), dtype=bool)
    reached[network.inputs] = True
    while len(further := targets[reached[sources] & ~reached[targets]]):
        reached[further] = True
    return bool(reached[network.outputs].any())
