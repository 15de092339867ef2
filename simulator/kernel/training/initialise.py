"""Starting weights: the ways to draw them, and the usual one for each kind of network."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from simulator.errors import UserError, quoted
from simulator.i18n import tr
from simulator.kernel.families import placing
from simulator.kernel.families.memories import storing
from simulator.kernel.graph.checks import has_error, pattern_problems
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.problems import Problem, refuse
from simulator.kernel.graph.updates import context_units
from simulator.kernel.training.parameters import Parameter, Settings, settings_for
from simulator.kernel.training.rules import RULES
from simulator.model.arrays import Flags, Floats
from simulator.model.network import Network, Role
from simulator.model.network_editing import connect, remove, set_values, with_stretches
from simulator.model.patterns import PatternSet
from simulator.model.presenting import as_presented

Placer = Callable[[Layout, Floats, PatternSet, Settings, "np.random.Generator"], None]


def _number(name: str, default: float, lowest: float = -1e30, highest: float = 1e30) -> Parameter:
    return Parameter(name, name, "", default, lowest, highest)


PARAMETERS = _number("low", -1), _number("high", 1)
_RBF_PARAMETERS = (
    _number("low", 0),
    _number("high", 1),
    _number("smoothness", 0, 0),
    _number("width", 1, 0),
    _number("jitter", 0, 0),
)


_BIAS_PARAMETERS = (
    _number("input_bias", 0),
    _number("output_bias", 0),
)


def _fixed_units(network: Network) -> Flags:
    return np.array([unit.frozen or unit.role is Role.SPECIAL for unit in network.units], bool)


def _uniform(
    network: Network, settings: Settings, random: np.random.Generator, divide: bool = False
) -> Network:
    """For every unit that is not frozen. `divide` shares a unit's range among its links."""
    low, high = placing.range_of(settings)
    targets = network.links.targets
    # Drawing in a fixed order of links makes the result independent of how the net was edited.
    weights = np.empty(len(targets))
    weights[np.lexsort((network.links.sources, targets))] = random.uniform(low, high, len(targets))
    biases = random.uniform(low, high, len(network.units))
    if divide:
        weights /= np.bincount(targets)[targets]
        biases[:] = 0
    kept = _fixed_units(network)
    return replace(
        network,
        weights=np.where(kept[targets], network.weights, weights),
        biases=np.where(kept, network.biases, biases),
    )


def _glorot(network: Network, settings: Settings, random: np.random.Generator) -> Network:
    """Glorot and Bengio (2010): the more links a layer has, the smaller each one starts."""
    sources, targets, count = network.links.sources, network.links.targets, len(network.units)
    fan_in, fan_out = (np.bincount(ends, minlength=count) for ends in (targets, sources))
    limits, bias_limits = np.sqrt(6 / (fan_in[targets] + fan_out[sources])), np.zeros(count)
    np.maximum.at(bias_limits, targets, limits)
    drawn, kept = _uniform(network, settings, random), _fixed_units(network)
    return replace(
        network,
        weights=np.where(kept[targets], network.weights, limits * drawn.weights),
        biases=np.where(kept, network.biases, bias_limits * drawn.biases),
    )


def _has_linear_part(network: Network) -> bool:
    """Whether every input is linked straight to every output, and those are linear."""
    links, outputs = network.links, network.outputs
    direct = np.isin(links.sources, network.inputs) & np.isin(links.targets, outputs)
    are_linear = {network.units[at].activation_function for at in outputs} == {
        "Act_IdentityPlusBias"
    }
    return are_linear and direct.sum() == len(network.inputs) * len(outputs)


def has_rectifiers(network: Network) -> bool:
    """Whether some hidden unit is a ReLU, whose output has no bound."""
    return any(network.units[unit].activation_function == "Act_ReLU" for unit in network.hidden)


def _with_contexts(network: Network, settings: Settings, random: np.random.Generator) -> Network:
    contexts, links = context_units(network), network.links
    network = _uniform(network, settings, random)
    fixed = np.where(links.sources == links.targets, settings["self_link"], settings["copy_link"])
    weights = np.where(np.isin(links.targets, contexts), fixed, network.weights)
    network = set_values(replace(network, weights=weights), "biases", contexts, 0.5)
    return set_values(network, "activations", contexts, settings["context"])


def _without_hidden_units(
    network: Network, settings: Settings, random: np.random.Generator
) -> Network:
    return remove(network, network.hidden) if len(network.hidden) else network


def _without_a_cascade(
    network: Network, settings: Settings, random: np.random.Generator
) -> Network:
    bare = _without_hidden_units(network, settings, random)
    return _uniform(connect(bare, bare.inputs, bare.outputs, seed=0), settings, random)


@dataclass(frozen=True)
class Start:
    """It either places weights within the vector, or draws a whole network without the patterns."""

    name: str
    place: Placer | None = None  # Sets the weights from the patterns.
    rule: str = ""  # It suits the networks that this rule can train.
    parameters: tuple[Parameter, ...] = PARAMETERS
    usual: bool = False  # New weights uses the first usual one that suits.
    draw: Callable[[Network, Settings, np.random.Generator], Network] = _uniform

    def problems(self, network: Network) -> Iterable[Problem]:
        return RULES[self.rule].misfits(with_stretches(network)) if self.rule else ()


STARTS = {
    each.name: each
    for each in (
        Start("RBF_Sampled_Centres", placing.sampled_centres, "RadialBasisLearning", usual=True),
        Start("RBF_Weights", placing.rbf_weights, "RadialBasisLearning", _RBF_PARAMETERS),
        Start("RBF_Weights_Redo", placing.rbf_outputs, "RadialBasisLearning", _RBF_PARAMETERS[:3]),
        Start(
            "RBF_Weights_Kohonen",
            placing.rbf_by_kohonen,
            "RadialBasisLearning",
            (_number("passes", 10, 0, 10_000), _number("rate", 0.1, 0, 1), _number("shuffle", 0)),
        ),
        Start("Kohonen_Near_Mean", placing.near_the_mean, "Kohonen", usual=True),
        Start("Kohonen_Rand_Pat", placing.sampled_patterns, "Kohonen"),
        Start("Kohonen_Const", placing.equal_weights, "Kohonen"),
        Start("Kohonen_Weights_v3.2", placing.random_directions, "Kohonen"),
        Start("LVQ_Class_Samples", placing.class_samples, "LVQ1", usual=True),
        Start("CPN_Rand_Pat", placing.sampled_directions, "Counterpropagation", usual=True),
        Start("CPN_Weights_v3.2", placing.random_directions, "Counterpropagation"),
        Start("CPN_Weights_v3.3", placing.random_directions, "Counterpropagation"),
        Start("No_Hidden_Units", draw=_without_hidden_units),
        Start("DLVQ_Weights", draw=_without_hidden_units),
        Start("CC_Weights", draw=_without_a_cascade),
        Start(
            "ART1_Weights",
            storing.empty_art1,
            "ART1",
            (_number("beta", 1, 1e-6), _number("gamma", 1, 0)),
            usual=True,
        ),
        Start(
            "ART2_Weights",
            storing.empty_art2,
            "ART2",
            (_number("d", 0.9, 0, 0.999), _number("gamma", 2, 1e-6)),
            usual=True,
        ),
        Start(
            "ARTMAP_Weights",
            storing.empty_artmap,
            "ARTMAP",
            tuple(
                _number(f"{name}_{half}", 1, 1e-6) for half in "ab" for name in ("beta", "gamma")
            ),
            usual=True,
        ),
        Start("Hopfield_Empty", storing.empty_memory, "Hopfield_Hebb", usual=True),
        Start("Auto_Empty", storing.empty_memory, "Hebbian", usual=True),
        Start("RM_Random_Weights", storing.random_memory, "Hebbian"),
        Start(
            "Hebb_Fixed_Act",
            storing.sparse_hebb,
            "Hopfield_Hebb",
            (_number("active", 1, 0), _number("noise", 0, 0, 100)),
        ),
        Start("Hebb", storing.hebb, parameters=_BIAS_PARAMETERS),
        Start("ClippHebb", storing.clipped_hebb, parameters=_BIAS_PARAMETERS),
        Start("PseudoInv", storing.pseudo_inverse),
        Start(
            "JE_Weights",
            None,
            "JE_BP",
            (
                *PARAMETERS,
                _number("self_link", 0.3),
                _number("copy_link", 1),
                _number("context", 0.5),
            ),
            draw=_with_contexts,
        ),
        Start("Randomize_Weights", usual=True),
        Start("Glorot_Weights", draw=_glorot),
        Start("Least_Squares_Shortcuts", placing.least_squares_shortcuts, parameters=()),
        Start("Random_Weights_Perc", draw=partial(_uniform, divide=True)),
    )
}


def start_for(network: Network, method: str = "", has_range: bool = False) -> Start:
    """The one of this name, or else the usual one for this network and for a range, if given."""
    rule = RULES.get(network.learning_function)
    if not method and rule and rule.start and not any(rule.misfits(network)):
        return STARTS[rule.start]
    if not (method or has_range) and has_rectifiers(network):
        is_straight = _has_linear_part(network)
        return STARTS["Least_Squares_Shortcuts" if is_straight else "Glorot_Weights"]
    if not method:
        return next(s for s in STARTS.values() if s.usual and not any(s.problems(network)))
    for start in STARTS.values():
        if start.name.lower() == method.lower():
            refuse(_misfits(start, network))
            return start
    message = tr("SNNS Lab has no initialisation {name}. Choose one of {names}.")
    raise UserError(message.format(name=quoted(method), names=", ".join(STARTS)))


def _misfits(start: Start, network: Network) -> Iterator[Problem]:
    if any(start.problems(network)):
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
    if start.place is not placing.rbf_outputs:  # That one keeps the hidden units as they are.
        # New weights have learnt nothing, so they expect no particular coding either.
        network = replace(with_stretches(network), coding=None)
    if not start.place:
        return start.draw(network, settings, random)
    usable = patterns is not None and not any(pattern_problems(network, patterns))
    if not (usable and patterns and has_error(network, patterns)):
        patterns = placing.stand_in_patterns(network, random)
    layout, patterns = Layout(network), as_presented(patterns, network)
    vector = layout.vector(network)
    ignoring_overflow(start.place)(layout, vector, patterns, settings, random)
    if not np.isfinite(vector).all():
        raise UserError(
            tr("The patterns' values are too large or too small to compute weights. Scale them.")
        )
    return replace(layout.with_vector(network, vector), coding=patterns.coding)


def is_blank(network: Network) -> bool:
    """With all weights zero, hidden units get no error, or all the same one, and never differ."""
    free = np.array([not unit.frozen for unit in network.units], dtype=bool)[network.links.targets]
    return bool(len(network.hidden) and free.any() and not network.weights[free].any())
