"""Giving a network new weights, in a way that is named or else in its usual way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from simulator.errors import UserError, quoted
from simulator.i18n import tr
from simulator.kernel.graph.checks import has_error, pattern_problems
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Settings, settings_for
from simulator.kernel.graph.problems import Problem, refuse
from simulator.kernel.graph.registry import Catalogue
from simulator.kernel.graph.units.unit_functions import ACTIVATIONS
from simulator.kernel.graph.updates import TOPOLOGICAL_ORDER, update_of
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.running.one_thread import ONE_THREAD
from simulator.kernel.training.starting_weights import RANDOM_WEIGHTS, Placing, Start
from simulator.kernel.training.suiting.advice import has_rectifiers
from simulator.model.editing.network_editing import with_stretches
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import as_presented
from simulator.model.stacks.layers import Use

STARTS: Catalogue[Start] = Catalogue(lambda family: family.starts)


def _has_linear_part(network: Network) -> bool:
    """Whether every input is linked straight to every output, and those are linear."""
    links, outputs = network.links, network.outputs
    direct = np.isin(links.sources, network.inputs) & np.isin(links.targets, outputs)
    are_linear = {network.units[at].activation_function for at in outputs} == {
        "Act_IdentityPlusBias"
    }
    return are_linear and direct.sum() == len(network.inputs) * len(outputs)


def _is_ordinary(network: Network) -> bool:
    """A usual start is for networks with an update function of their own, or with radial units."""
    names = {network.units[unit].activation_function for unit in network.hidden}
    return network.update_function == TOPOLOGICAL_ORDER.name and all(
        name in ACTIVATIONS and ACTIVATIONS[name].backpropagates for name in names
    )


def start_for(network: Network, method: str = "", has_range: bool = False) -> Start:
    """The one of this name, or else the usual one for this network and for a range, if given."""
    if network.stack and not (method or has_range):
        return STARTS["He_Weights" if has_rectifiers(network) else "Xavier_Weights"]
    rule = RULES.get(network.learning_function)
    if not method and rule and rule.start and not any(rule.misfits(network)):
        return STARTS[rule.start]
    if not (method or has_range) and has_rectifiers(network):
        is_straight = _has_linear_part(network)
        return STARTS["Least_Squares_Shortcuts" if is_straight else "Glorot_Weights"]
    if not method:
        others = () if _is_ordinary(network) else STARTS.values()  # They import every family.
        return next((s for s in others if s.usual and _suits(s, network)), RANDOM_WEIGHTS)
    start = start_named(method)
    refuse(_misfits(start, network))
    return start


def start_named(method: str) -> Start:
    """The ending of a name such as He_Weights may be left out."""
    for start in STARTS.values():
        if start.name.lower() in (method.lower(), f"{method.lower()}_weights"):
            return start
    message = tr("SNNS Lab has no initialisation {name}. Choose one of {names}.")
    raise UserError(message.format(name=quoted(method), names=", ".join(STARTS)))


def _suits(start: Start, network: Network) -> bool:
    return not (start.rule and any(RULES[start.rule].misfits(with_stretches(network))))


def _misfits(start: Start, network: Network) -> Iterator[Problem]:
    if not _suits(start, network):
        message = tr("{name} is for networks that {rule} can train.")
        yield Problem(message.format(name=start.name, rule=start.rule))


def initialise(
    network: Network,
    seed: int,
    method: str = "",
    limits: Sequence[float] | None = None,
    patterns: PatternSet | None = None,
) -> Network:
    """New weights. Without patterns that fit, centres are placed among points from 0 to 1."""
    start = start_for(network, method, bool(limits))
    return drawn_by(start, settings_for(start.parameters, limits), network, seed, patterns)


def drawn_by(
    start: Start, settings: Settings, network: Network, seed: int, patterns: PatternSet | None
) -> Network:
    random = np.random.default_rng(seed)
    if not start.keeps_hidden_units:
        # New weights have learnt nothing, so they expect no particular coding either.
        network = with_stretches(replace(network, coding=None) if network.coding else network)
    if own := update_of(network).draw:
        drawn: Network = own(network, start.name, settings, random)
        return drawn
    if not start.place:
        return start.draw(network, settings, random)
    usable = patterns is not None and not any(pattern_problems(network, patterns))
    if not (usable and patterns and has_error(network, patterns)):
        patterns = _stand_in_patterns(network, random)
    layout, patterns = Layout(network), as_presented(patterns, network)
    vector = layout.vector(network)
    with ONE_THREAD:
        ignoring_overflow(start.place)(Placing(layout, vector, patterns, settings, random))
    if not np.isfinite(vector).all():
        raise UserError(
            tr("The patterns' values are too large or too small to compute weights. Scale them.")
        )
    return replace(layout.with_vector(network, vector), coding=patterns.coding)


def is_blank(network: Network) -> bool:
    """With all weights zero, hidden units get no error, or all the same one, and never differ."""
    if network.stack:
        return not network.parameters[network.stack.places_of(Use.WEIGHT)].any()
    if network.weights.all():
        return False
    free = np.array([not unit.frozen for unit in network.units], dtype=bool)[network.links.targets]
    return bool(len(network.hidden) and free.any() and not network.weights[free].any())


def _stand_in_patterns(network: Network, random: np.random.Generator) -> PatternSet:
    """For a network without patterns: points from 0 to 1, with the classes in turn."""
    count, outputs = max(1, len(network.hidden)), len(network.outputs)
    classes = np.eye(outputs) if outputs > 1 else np.arange(2.0)[:, None].repeat(outputs, axis=1)
    targets = classes[np.arange(count) % len(classes)]
    return PatternSet(random.uniform(size=(count, len(network.inputs))), targets)
