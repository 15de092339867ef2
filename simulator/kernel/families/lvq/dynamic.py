"""Dynamic LVQ: a class that still has mistakes gets another prototype."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.kernel.families.common.competition import towards, unit_length
from simulator.kernel.families.common.drafting import Drafting, Steps
from simulator.kernel.families.common.growth import (
    NO_CLASS,
    Prototypes,
    add_prototype,
    free_places,
    incoming_links,
    outgoing_links,
    with_prototypes,
)
from simulator.kernel.families.common.shapes import frozen_problems, runs_by
from simulator.kernel.graph.compiling.vectors import dot, each, weighted_sums
from simulator.kernel.graph.elementwise import Values
from simulator.kernel.graph.parameters import Parameter
from simulator.kernel.graph.problems import Problem
from simulator.kernel.training.procedure import Moment
from simulator.kernel.training.rule import Rule, Schedule
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.rows import distinct_rows

_MOST_CLASSES = 1000


def _divided(weight: Values, length: float) -> Values:
    return weight / length


def _turn(prototype: Floats, pattern: Floats, rate: float) -> None:
    each(towards, prototype, prototype, pattern, rate)
    length = np.sqrt(dot(prototype, prototype))
    if length:
        each(_divided, prototype, prototype, length)


class _Draft(NamedTuple):
    prototypes: Prototypes
    inputs: Floats
    directions: Floats  # The inputs, scaled to length 1.
    classes: Indices
    labels: Floats  # What each class's prototypes have as their bias.
    lost_to: Indices  # The class that each pattern was last taken for, if that was wrong.
    rate: float
    repulsion_rate: float
    passes: int
    rounds: int


def _has_room(net: _Draft) -> bool:
    return free_places(net.prototypes) >= len(net.labels)


def _scores(net: _Draft, row: int) -> Floats:
    weighted_sums(net.inputs[row], net.prototypes.centres, net.prototypes.scratch[0])
    return net.prototypes.scratch[0, : net.prototypes.used[0]]


def _compete(net: _Draft, row: int, number: int) -> int:
    """In the pass with this number. It returns 1 for a mistake."""
    units, scores, wanted = net.prototypes, _scores(net, row), net.classes[row]
    own, rival, own_score, rival_score = 0, 0, -np.inf, -np.inf
    for unit in range(len(scores)):
        score = scores[unit] if units.classes[unit] == wanted else -np.inf
        own, own_score = (unit, score) if score > own_score else (own, own_score)
        score = scores[unit] if units.classes[unit] != wanted else -np.inf
        rival, rival_score = (unit, score) if score > rival_score else (rival, rival_score)
    if own_score > rival_score:
        net.lost_to[row] = NO_CLASS
        return 0
    net.lost_to[row] = units.classes[rival]
    if number < net.passes:  # The last pass only counts.
        _turn(units.centres[:, own], net.inputs[row], net.rate)
        _turn(units.centres[:, rival], net.inputs[row], -net.repulsion_rate)
    return 1


def _first_pass(net: _Draft, row: int, position: int) -> float:
    _compete(net, row, 1)
    return 0.0


def _further_passes(net: _Draft, epoch: int, error: float) -> tuple[float, bool]:
    wrong = 0
    for number in range(2, max(2, net.passes) + 1):
        wrong = 0
        for row in range(len(net.inputs)):
            wrong += _compete(net, row, number)
        if not wrong:
            return 0.0, True
    if epoch + 1 < net.rounds:
        _add_prototypes(net)
    return float(wrong), False


def _add_prototypes(net: _Draft) -> None:
    """Each class gets one, on the last pattern that it lost to its worst rival."""
    count = len(net.labels)
    losses, last = np.zeros((count, count + 1)), np.zeros((count, count + 1), np.intp)
    for row in range(len(net.inputs)):
        if net.lost_to[row] != NO_CLASS:
            losses[net.classes[row], net.lost_to[row]] += 1
            last[net.classes[row], net.lost_to[row]] = row
    for own in range(count):
        rival = losses[own].argmax()
        if losses[own, rival]:
            add_prototype(net.prototypes, net.directions[last[own, rival]], net.labels[own], own)


def _wrong_patterns(net: _Draft) -> float:
    wrong = 0.0
    for row in range(len(net.inputs)):
        wrong += net.prototypes.classes[_scores(net, row).argmax()] != net.classes[row]
    return wrong


class DynamicLvq(Drafting):
    """Prototypes have length 1, and the one with the largest dot product wins."""

    steps = Steps(_has_room, _first_pass, _further_passes, _wrong_patterns)
    functions = "Act_Identity", "Act_Identity"

    def __init__(self, patterns: PatternSet) -> None:
        super().__init__(patterns)
        # A lone target is the class's number. Several are one-of-n, and count from the first.
        is_lone = patterns.output_count == 1
        sign = 1 if is_lone else -1
        answers, self.classes, _ = distinct_rows(sign * patterns.targets)
        self.answers = sign * answers
        self._biases = answers[:, 0].copy() if is_lone else np.arange(len(answers), dtype=float)
        self._votes = np.ones_like(answers) if is_lone else self.answers
        self._inputs = np.require(patterns.inputs, float, ["C", "W"])
        self._directions = np.ascontiguousarray(unit_length(patterns.inputs))

    def draft(self, moment: Moment, network: Network) -> _Draft:
        """A class without a prototype gets one, on its last pattern."""
        labels, count = self._labels(network), len(self.answers)
        units, settings = Prototypes.of(network, np.ones(len(labels)), labels), moment.settings
        if lacking := sorted(set(range(count)) - set(labels.tolist())):
            units = units.with_room(len(lacking))
        for own in lacking:
            last = np.flatnonzero(self.classes == own)[-1]
            add_prototype(units, self._directions[last], self._biases[own], own)
        data = self._inputs, self._directions, self.classes, self._biases
        rates = settings["rate"], settings["repulsion_rate"]
        counts = int(settings["passes"]), int(settings["rounds"])
        return _Draft(units, *data, np.empty_like(self.classes), *rates, *counts)

    def with_room(self, draft: _Draft) -> _Draft:
        return draft._replace(prototypes=draft.prototypes.with_room(len(self.answers)))

    def network_from(self, draft: _Draft, network: Network, moment: Moment) -> Network:
        units, old, weights = draft.prototypes, len(network.hidden), network.weights.copy()
        weights[incoming_links(network)], new = units.centres.T[:old], slice(old, units.used[0])
        added = units.centres.T[new], units.biases[new], self._votes[units.classes[new]]
        return with_prototypes(replace(network, weights=weights), self.functions[0], *added, 20)

    def _labels(self, network: Network) -> Indices:
        """Each prototype's class. One that these patterns lack comes after all of theirs."""
        if len(network.outputs) == 1:
            given = network.biases[network.hidden][:, None]
        else:
            given = np.zeros((len(network.units), len(network.outputs)))
            links = network.links.take(outgoing := outgoing_links(network))
            columns = np.searchsorted(network.outputs, links.targets)
            given[links.sources, columns] = network.weights[outgoing]
            given = given[network.hidden]
        is_close = abs(given[:, None] - self.answers) <= 1e-4 + 1e-5 * abs(self.answers)
        same = np.asarray(is_close.all(axis=2))
        return np.where(same.any(axis=1), same.argmax(axis=1), len(self.answers))


def dlvq_problems(network: Network) -> Iterator[Problem]:
    yield from runs_by("Dynamic_LVQ", "Dynamic_LVQ")(network)
    yield from frozen_problems(network)


def whole_classes(network: Network, patterns: PatternSet) -> Iterator[Problem]:
    levels = np.unique(patterns.targets)
    numbered = patterns.output_count == 1 and (levels == levels.round()).all()
    if len(levels) > (_MOST_CLASSES if numbered else 2):
        yield Problem(tr("This rule learns classes, but the targets are graded."))


RULES = (
    Rule(
        "Dynamic_LVQ",
        tr_later("Dynamic learning vector quantisation"),
        tr_later("After each epoch, a class that still has mistakes gets one more prototype."),
        "Δw = ±η·(x − w),  |w| = 1",
        (
            Parameter(
                "rate",
                tr_later("Attraction η⁺"),
                tr_later("How far a mistake pulls the right class's prototype."),
                0.03,
            ),
            Parameter(
                "repulsion_rate",
                tr_later("Repulsion η⁻"),
                tr_later("How far a mistake pushes the wrong class's prototype."),
                0.03,
            ),
            Parameter(
                "passes",
                tr_later("Passes per epoch"),
                tr_later(
                    "How often an epoch goes through the patterns. The last pass only counts."
                ),
                5,
                highest=1000,
                whole=True,
            ),
            Parameter(
                "rounds",
                tr_later("Growing epochs"),
                tr_later("No prototypes are added from this epoch on."),
                10,
                highest=1e9,
                whole=True,
            ),
        ),
        Schedule.PATTERN,
        procedure=DynamicLvq,
        problems=dlvq_problems,
        pattern_problems=whole_classes,
        usual_epochs=15,
        keeps_order=True,
        start="No_Hidden_Units",
        starts_unlinked=True,
    ),
)
