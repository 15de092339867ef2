"""RBF nets that grow by dynamic decay adjustment."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.kernel.families.common.growth import (
    NO_CLASS,
    incoming_links,
    outgoing_links,
    with_prototypes,
)
from simulator.kernel.families.common.shapes import frozen_problems
from simulator.kernel.graph.parameters import Parameter
from simulator.kernel.graph.problems import Problem, is_one_full_layer
from simulator.kernel.graph.propagation import sum_squared_error
from simulator.kernel.graph.updates import update_of
from simulator.kernel.training.procedure import Built, Moment, Procedure
from simulator.kernel.training.rule import Rule, Schedule
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.editing.network_editing import change_units
from simulator.model.network import Network
from simulator.model.patterns import PatternSet

_WIDEST, _NARROWEST = 1e-20, 1e20  # Biases of a Gaussian.


def _targets_on(patterns: PatternSet) -> Flags:
    """Above 0, as in SNNS; but where 0.1 stands for off, above the middle."""
    low, high = patterns.targets.min(), patterns.targets.max()
    return np.asarray(patterns.targets > ((low + high) / 2 if 0 < low < high else 0))


class DynamicDecay(Procedure):
    """Berthold and Diamond, 1995. Each Gaussian votes for one class, by the patterns it covers."""

    def __init__(self, patterns: PatternSet) -> None:
        super().__init__(patterns)
        on = _targets_on(patterns)
        self.classes = np.where(on.any(axis=1), on.argmax(axis=1), NO_CLASS)

    def present(self, moment: Moment, rows: Indices) -> tuple[Network, Floats]:
        network, settings = moment.network, moment.settings
        network = network if moment.position else _before_counting(network)
        voting, old = outgoing_links(network), len(network.hidden)
        centres, biases = network.weights[incoming_links(network)], network.biases[network.hidden]
        votes = network.weights[voting]
        classes = np.searchsorted(network.outputs, network.links.targets[voting])
        reach = -np.log(settings["theta_minus"])  # Beyond bias·q = reach, a unit is quiet enough.

        for pattern, wanted in zip(self.patterns.inputs[rows], self.classes[rows], strict=True):
            q = ((pattern - centres) ** 2).sum(axis=1)
            activations, own = np.exp(-biases * q), classes == wanted
            too_loud = ~own & (activations > settings["theta_minus"])
            biases[too_loud] = np.minimum(reach / q[too_loud], _NARROWEST)
            if (own & (activations >= settings["theta_plus"])).any():
                votes[np.where(own, activations, -1).argmax()] += 1
            elif wanted != NO_CLASS:
                bias = np.clip(reach / q[~own].min(initial=np.inf), _WIDEST, _NARROWEST)
                centres, biases = np.vstack([centres, pattern]), np.append(biases, bias)
                votes, classes = np.append(votes, 1.0), np.append(classes, wanted)

        network = replace(network, weights=network.weights.copy(), biases=network.biases.copy())
        network.weights[voting], network.biases[network.hidden] = votes[:old], biases[:old]
        is_own = classes[old:, None] == np.arange(len(network.outputs))
        table, height = np.where(is_own, votes[old:, None], np.nan), int(settings["column"])
        grown = with_prototypes(
            network, "Act_RBF_Gaussian", centres[old:], biases[old:], table, height
        )
        return grown, np.zeros(len(rows))

    def end_epoch(self, moment: Moment, error: float) -> Built:
        return Built(moment.network, sum_squared_error(moment.layout, moment.vector, self.patterns))


def _before_counting(network: Network) -> Network:
    """Every epoch counts the votes afresh, and the outputs just add them up."""
    if any(network.units[unit].activation_function != "Act_Identity" for unit in network.outputs):
        network = change_units(network, network.outputs, activation_function="Act_Identity")
    return replace(
        network,
        weights=np.where(np.isin(network.links.sources, network.hidden), 0.0, network.weights),
        biases=np.where(np.isin(np.arange(len(network.units)), network.hidden), network.biases, 0),
    )


def dda_problems(network: Network) -> Iterator[Problem]:
    hidden, links = network.hidden, network.links
    gaussians = all(
        (network.units[u].activation_function, network.units[u].steepness, network.units[u].stretch)
        == ("Act_RBF_Gaussian", 1, ())
        for u in hidden
    )
    one_vote_each = np.array_equal(
        np.sort(links.sources[np.isin(links.targets, network.outputs)]), hidden
    )
    full = not len(hidden) or is_one_full_layer(network, hidden, network.inputs)
    if update_of(network).is_plain and gaussians and one_vote_each and full:
        yield from frozen_problems(network)
    else:
        message = tr("This rule is for {name} networks. Make one with New network.")
        yield Problem(message.format(name="RBF-DDA"))


def one_class_each(network: Network, patterns: PatternSet) -> Iterator[Problem]:
    if patterns.output_count == 1:
        yield Problem(
            tr("RBF-DDA needs an output and a target column for each class, but there is only one.")
        )
    elif len(rows := np.flatnonzero(_targets_on(patterns).sum(axis=1) > 1)):
        message = tr(
            "RBF-DDA needs one class a pattern, but pattern {label} has several targets on."
        )
        yield Problem(message.format(label=patterns.label(rows[0])))
    elif len(np.unique(patterns.targets)) > 2:
        yield Problem(tr("This rule learns classes, but the targets are graded."))


def _threshold(name: str, label: str, help: str, usual: float) -> Parameter:
    return Parameter(name, label, help, usual, 1e-6, 0.999999, zero_means=usual)


RULES = (
    Rule(
        "RBF-DDA",
        tr_later("RBF by dynamic decay adjustment"),
        tr_later("A pattern that no bump of its class covers gets one, and other classes' shrink."),
        "φ⁺ ≥ θ⁺,  φ⁻ ≤ θ⁻",
        (
            _threshold(
                "theta_plus",
                tr_later("Cover θ⁺"),
                tr_later("A bump of the pattern's class must be at least this active."),
                0.4,
            ),
            _threshold(
                "theta_minus",
                tr_later("Conflict θ⁻"),
                tr_later("No bump of another class may be more active than this."),
                0.2,
            ),
            Parameter(
                "column",
                tr_later("Units per column"),
                tr_later("Only for drawing the network."),
                12,
                1,
                1e6,
                whole=True,
                zero_means=20,
            ),
        ),
        Schedule.PATTERN,
        procedure=DynamicDecay,
        problems=dda_problems,
        pattern_problems=one_class_each,
        counts_votes=True,
        usual_epochs=5,
        start="No_Hidden_Units",
        starts_unlinked=True,
    ),
)
