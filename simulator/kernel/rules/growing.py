"""Classifiers that start without hidden units, and add one wherever they make a mistake."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from simulator.i18n import later, tr
from simulator.kernel.builder import Builder, Built, Moment
from simulator.kernel.competition import unit_length
from simulator.kernel.parameters import Parameter, Settings
from simulator.kernel.problems import Problem, is_one_full_layer
from simulator.kernel.propagation import sum_squared_error
from simulator.kernel.rule import Rule, Schedule
from simulator.kernel.shapes import frozen_problems, runs_by
from simulator.kernel.updates import update_of
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.limits import check_network_size
from simulator.model.network import Links, Network, Unit
from simulator.model.network_editing import add_hidden_units, change_units, with_links
from simulator.model.patterns import PatternSet

_NO_CLASS = -1
_WIDEST, _NARROWEST = 1e-20, 1e20  # Biases of a Gaussian.
_MOST_CLASSES = 1000


def _incoming(network: Network) -> Indices:
    """The links into the hidden units: a row per unit, and a column per input."""
    links = np.flatnonzero(np.isin(network.links.targets, network.hidden))
    order = np.lexsort((network.links.sources[links], network.links.targets[links]))
    return links[order].reshape(len(network.hidden), len(network.inputs))


def _outgoing(network: Network) -> Indices:
    links = np.flatnonzero(np.isin(network.links.sources, network.hidden))
    return links[np.argsort(network.links.sources[links], kind="stable")]


def _with_prototypes(
    network: Network, function: str, centres: Floats, biases: Floats, votes: Floats, height: int
) -> Network:
    """More hidden units. `votes` has each one's weights to the outputs, and NaN for no link."""
    if not len(centres):
        return network
    check_network_size(len(network.units), len(network.links) + centres.size + votes.size)
    new, inputs = len(network.units) + np.arange(len(centres)), network.inputs
    voters, outputs = np.nonzero(~np.isnan(votes))
    links = Links.between(
        np.append(np.tile(inputs, len(new)), new[voters]),
        np.append(np.repeat(new, len(inputs)), network.outputs[outputs]),
    )
    grown = add_hidden_units(network, Unit(activation_function=function), biases, height)
    return with_links(grown, links, np.append(centres, votes[voters, outputs]))


def _targets_on(patterns: PatternSet) -> Flags:
    """Above 0, as in SNNS; but where 0.1 stands for off, above the middle."""
    low, high = patterns.targets.min(), patterns.targets.max()
    return np.asarray(patterns.targets > ((low + high) / 2 if 0 < low < high else 0))


class DynamicDecay(Builder):
    """Berthold and Diamond, 1995. Each Gaussian votes for one class, by the patterns it covers."""

    def __init__(self, patterns: PatternSet) -> None:
        super().__init__(patterns)
        on = _targets_on(patterns)
        self.classes = np.where(on.any(axis=1), on.argmax(axis=1), _NO_CLASS)

    def present(self, moment: Moment, rows: Indices) -> tuple[Network, Floats]:
        network, settings = moment.network, moment.settings
        network = network if moment.position else _before_counting(network)
        voting, old = _outgoing(network), len(network.hidden)
        centres, biases = network.weights[_incoming(network)], network.biases[network.hidden]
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
            elif wanted != _NO_CLASS:
                bias = np.clip(reach / q[~own].min(initial=np.inf), _WIDEST, _NARROWEST)
                centres, biases = np.vstack([centres, pattern]), np.append(biases, bias)
                votes, classes = np.append(votes, 1.0), np.append(classes, wanted)

        network = replace(network, weights=network.weights.copy(), biases=network.biases.copy())
        network.weights[voting], network.biases[network.hidden] = votes[:old], biases[:old]
        is_own = classes[old:, None] == np.arange(len(network.outputs))
        table, height = np.where(is_own, votes[old:, None], np.nan), int(settings["column"])
        grown = _with_prototypes(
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


class DynamicLvq(Builder):
    """Prototypes have length 1, and the one with the largest dot product wins."""

    def __init__(self, patterns: PatternSet) -> None:
        super().__init__(patterns)
        # A lone target is the class's number. Several are one-of-n, and count from the first.
        sign = 1 if patterns.output_count == 1 else -1
        answers, classes = np.unique(sign * patterns.targets, axis=0, return_inverse=True)
        self.answers, self.classes = sign * answers, classes.ravel()

    def present(self, moment: Moment, rows: Indices) -> tuple[Network, Floats]:
        """This is the epoch's first pass."""
        network, _ = self._pass(self._with_every_class(moment.network), moment.settings, rows, 1)
        return network, np.zeros(len(rows))

    def end_epoch(self, moment: Moment, error: float) -> Built:
        network, settings, rows = moment.network, moment.settings, np.arange(len(self.patterns))
        for number in range(2, max(2, int(settings["passes"])) + 1):
            network, lost_to = self._pass(network, settings, rows, number)
            if not (wrong := lost_to != _NO_CLASS).any():
                break
        if moment.epoch + 1 < settings["rounds"]:
            losses = (np.flatnonzero(wrong & (self.classes == k)) for k in range(len(self.answers)))
            worst = [
                x[lost_to[x] == np.bincount(lost_to[x]).argmax()][-1] for x in losses if len(x)
            ]
            network = self._with_copies(network, worst)
        return Built(network, float(wrong.sum()))

    def _labels(self, network: Network) -> Indices:
        """Each prototype's class. One that these patterns lack comes after all of theirs."""
        if len(network.outputs) == 1:
            given = network.biases[network.hidden][:, None]
        else:
            given = np.zeros((len(network.units), len(network.outputs)))
            links = network.links.take(outgoing := _outgoing(network))
            columns = np.searchsorted(network.outputs, links.targets)
            given[links.sources, columns] = network.weights[outgoing]
            given = given[network.hidden]
        same = np.asarray(np.isclose(given[:, None], self.answers, atol=1e-4).all(axis=2))
        return np.where(same.any(axis=1), same.argmax(axis=1), len(self.answers))

    def _with_every_class(self, network: Network) -> Network:
        lacking = np.setdiff1d(self.classes, self._labels(network))
        return self._with_copies(network, [np.flatnonzero(self.classes == k)[-1] for k in lacking])

    def _with_copies(self, network: Network, rows: list[int]) -> Network:
        targets, lone = self.patterns.targets[rows], len(network.outputs) == 1
        labels = targets[:, 0] if lone else self.classes[rows].astype(float)
        votes = np.ones_like(targets) if lone else targets
        centres = unit_length(self.patterns.inputs[rows])
        return _with_prototypes(network, "Act_Identity", centres, labels, votes, 20)

    def _pass(
        self, network: Network, settings: Settings, rows: Indices, number: int
    ) -> tuple[Network, Indices]:
        """The network afterwards, and the class that each pattern lost to. The last only counts."""
        incoming, labels = _incoming(network), self._labels(network)
        prototypes, lost_to = network.weights[incoming], np.full(len(rows), _NO_CLASS)
        for at, row in enumerate(rows):
            pattern, is_own = self.patterns.inputs[row], labels == self.classes[row]
            scores = (prototypes * pattern).sum(axis=1)
            own, rival = (np.where(side, scores, -np.inf).argmax() for side in (is_own, ~is_own))
            if is_own.all() or scores[own] > scores[rival]:
                continue
            lost_to[at] = labels[rival]
            if number < settings["passes"]:
                for unit, rate in ((own, settings["rate"]), (rival, -settings["repulsion_rate"])):
                    towards = pattern - prototypes[unit]
                    prototypes[unit] = unit_length(prototypes[unit] + rate * towards)
        weights = network.weights.copy()
        weights[incoming] = prototypes
        return replace(network, weights=weights), lost_to


def dlvq_problems(network: Network) -> Iterator[Problem]:
    yield from runs_by("Dynamic_LVQ", "Dynamic_LVQ")(network)
    yield from frozen_problems(network)


def whole_classes(network: Network, patterns: PatternSet) -> Iterator[Problem]:
    levels = np.unique(patterns.targets)
    numbered = patterns.output_count == 1 and (levels == levels.round()).all()
    if len(levels) > (_MOST_CLASSES if numbered else 2):
        yield Problem(tr("This rule learns classes, but the targets are graded."))


def _threshold(name: str, label: str, help: str, usual: float) -> Parameter:
    return Parameter(name, label, help, usual, 1e-6, 0.999999, zero_means=usual)


RULES = (
    Rule(
        "RBF-DDA",
        later("RBF by dynamic decay adjustment"),
        later("A pattern that no bump of its class covers gets one, and other classes' shrink."),
        "φ⁺ ≥ θ⁺,  φ⁻ ≤ θ⁻",
        (
            _threshold(
                "theta_plus",
                later("Cover θ⁺"),
                later("A bump of the pattern's class must be at least this active."),
                0.4,
            ),
            _threshold(
                "theta_minus",
                later("Conflict θ⁻"),
                later("No bump of another class may be more active than this."),
                0.2,
            ),
            Parameter(
                "column",
                later("Units per column"),
                later("Only for drawing the network."),
                12,
                1,
                1e6,
                whole=True,
                zero_means=20,
            ),
        ),
        Schedule.PATTERN,
        builder=DynamicDecay,
        problems=dda_problems,
        pattern_problems=one_class_each,
        counts_votes=True,
        usual_epochs=5,
        start="No_Hidden_Units",
    ),
    Rule(
        "Dynamic_LVQ",
        later("Dynamic learning vector quantisation"),
        later("After each epoch, a class that still has mistakes gets one more prototype."),
        "Δw = ±η·(x − w),  |w| = 1",
        (
            Parameter(
                "rate",
                later("Attraction η⁺"),
                later("How far a mistake pulls the right class's prototype."),
                0.03,
            ),
            Parameter(
                "repulsion_rate",
                later("Repulsion η⁻"),
                later("How far a mistake pushes the wrong class's prototype."),
                0.03,
            ),
            Parameter(
                "passes",
                later("Passes per epoch"),
                later("How often an epoch goes through the patterns. The last pass only counts."),
                5,
                highest=1000,
                whole=True,
            ),
            Parameter(
                "rounds",
                later("Growing epochs"),
                later("No prototypes are added from this epoch on."),
                10,
                highest=1e9,
                whole=True,
            ),
        ),
        Schedule.PATTERN,
        builder=DynamicLvq,
        problems=dlvq_problems,
        pattern_problems=whole_classes,
        usual_epochs=15,
        keeps_order=True,
        start="No_Hidden_Units",
    ),
)
