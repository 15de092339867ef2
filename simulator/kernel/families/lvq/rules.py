"""Rules for nets in which one hidden unit wins, and its outgoing weights are the answer."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.kernel.families.common.competition import towards, unit_length
from simulator.kernel.families.common.shapes import layer_problems
from simulator.kernel.families.common.stacked_errors import stacked_errors
from simulator.kernel.families.lvq.winners import Competition
from simulator.kernel.graph.compiling.rebinding import given
from simulator.kernel.graph.compiling.vectors import (
    add_scaled,
    copy,
    dot,
    each,
    squared_distance,
    squared_distances,
    weighted_sums,
)
from simulator.kernel.graph.elementwise import Formula, Values
from simulator.kernel.graph.parameters import Parameter, Settings
from simulator.kernel.graph.problems import Problem
from simulator.kernel.training.loops.learner import PatternStep, StepLearner
from simulator.kernel.training.loops.learning_state import LearningState
from simulator.kernel.training.rule import Rule, Schedule
from simulator.kernel.training.usual_parameters import learning_rate
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.rows import distinct_rows
from simulator.properties import cached_property


def _ranks(values: Floats) -> Floats:
    """Each value's place among the different ones, so that ±1 and 0/1 name the same classes."""
    return np.unique(values.round(4), return_inverse=True)[1].reshape(values.shape).astype(float)


class _Competing(StepLearner):
    def errors_at(self, vectors: Floats) -> Floats:
        layout = self.layout
        assert isinstance(layout.update, Competition)
        answer = partial(layout.update.answers, layout)
        return stacked_errors(answer, layout, self.patterns, vectors)


class Prototypes(NamedTuple):
    inputs: Floats
    targets: Floats
    classes: Indices  # Of the patterns.
    prototypes: Floats  # A column each.
    labels: Floats  # A prototype's outgoing weights, which stand for its class.
    prototype_classes: Indices
    distances: Floats
    rate: float
    decay: float


def lvq1(net: Prototypes, row: int, position: int, number: int) -> float:
    pattern = net.inputs[row]
    squared_distances(pattern, net.prototypes, net.distances)
    winner = net.distances.argmin()
    rate = net.rate * net.decay ** (number / len(net.inputs))
    is_right = net.prototype_classes[winner] == net.classes[row]
    prototype = net.prototypes[:, winner]
    each(towards, prototype, prototype, pattern, rate if is_right else -rate)
    return squared_distance(net.targets[row], net.labels[winner])


class Lvq1(_Competing):
    @cached_property
    def _classes(self) -> tuple[Floats, Indices]:
        """The different targets, and which of them each pattern has."""
        return distinct_rows(_ranks(self.patterns.targets))[:2]

    def step_and_parts(self, state: LearningState, settings: Settings) -> tuple[PatternStep, Any]:
        (_, prototypes), (_, labels) = (layer.split(state.vector) for layer in self.layout.layers)
        kinds, classes = self._classes
        numbers = {kind.tobytes(): number for number, kind in enumerate(kinds)}
        own = np.array([numbers.get(label.tobytes(), -1) for label in _ranks(labels)])
        data = self.patterns.inputs, self.patterns.targets, classes.ravel()
        rates = settings["rate"], settings["decay"]
        return lvq1, Prototypes(*data, prototypes, labels, own, np.empty(len(labels)), *rates)


class Stars(NamedTuple):
    """Grossberg's instars, which compete, and the outstars that they answer with."""

    patterns: Floats  # Of length 1.
    targets: Floats
    wins: Floats  # The hidden units' biases count them.
    directions: Floats
    biases: Floats
    answers: Floats
    matches: Floats
    miss: Floats
    rate: float
    output_rate: float
    steepness: float


def counterpropagate(
    activation: Formula, output: Formula, net: Stars, row: int, position: int, number: int
) -> float:
    if number == 0:
        copy(net.wins, 0.0)
        copy(net.biases, 0.0)
    pattern = net.patterns[row]
    weighted_sums(pattern, net.directions, net.matches)
    winner = net.matches.argmax()
    direction, answer = net.directions[:, winner], net.answers[winner]
    for unit in range(len(answer)):
        sent = output(activation(net.steepness * answer[unit], 0.0, 0.0))
        net.miss[unit] = net.targets[row, unit] - sent

    each(towards, direction, direction, pattern, net.rate)
    length = np.sqrt(dot(direction, direction))
    if length > 0:
        each(_times, direction, direction, 1 / length)
    add_scaled(answer, net.output_rate, net.miss)
    net.wins[0, winner] += 1
    return dot(net.miss, net.miss)


def _times(value: Values, factor: Values) -> Values:
    return value * factor


class Counterpropagation(_Competing):
    @cached_property
    def _directions(self) -> Floats:
        return np.ascontiguousarray(unit_length(self.patterns.inputs))

    def step_and_parts(self, state: LearningState, settings: Settings) -> tuple[PatternStep, Any]:
        hidden, outputs = self.layout.layers
        net = Stars(
            self._directions,
            self.patterns.targets,
            *hidden.split(state.vector),
            *outputs.split(state.vector),
            matches=np.empty(len(hidden.units)),
            miss=np.empty(len(outputs.units)),
            rate=settings["rate"],
            output_rate=settings["output_rate"],
            steepness=outputs.steepness,
        )
        return given(counterpropagate, outputs.activation.value, outputs.output.value), net


def _needs(update_function: str, message: str) -> Callable[[Network], Iterator[Problem]]:
    def problems(network: Network) -> Iterator[Problem]:
        if network.update_function == update_function:
            yield from layer_problems(network)
        else:
            yield Problem(tr(message))

    return problems


def enough_prototypes(network: Network, patterns: PatternSet) -> Iterator[Problem]:
    classes, count = len(distinct_rows(patterns.targets).rows), len(network.hidden)
    if classes > count:
        message = tr(
            "LVQ needs a prototype for each class, "
            "but there are {classes} different targets and {count} prototypes."
        )
        yield Problem(message.format(classes=classes, count=count))


RULES = (
    Rule(
        "LVQ1",
        tr_later("Learning vector quantisation"),
        tr_later(
            "The nearest prototype comes closer if its class is right, and backs away if not."
        ),
        "Δw = ±η·(x − w)",
        (
            learning_rate(0.02),
            Parameter(
                "decay",
                tr_later("Decay per epoch"),
                tr_later("The rate is multiplied by this in the course of each epoch."),
                0.95,
                highest=1.0,
            ),
        ),
        Schedule.PATTERN,
        learner=Lvq1,
        usual_epochs=40,
        problems=_needs(
            "Nearest_Prototype",
            tr_later("This rule is for LVQ networks. Make one with New network."),
        ),
        pattern_problems=enough_prototypes,
        in_snns=False,
    ),
    Rule(
        "Counterpropagation",
        tr_later("Counterpropagation"),
        tr_later("The winner turns towards the pattern's direction, and learns its targets."),
        "Δw = η·(x − w),  Δv = β·(t − o)",
        (
            learning_rate(0.1),
            Parameter(
                "output_rate",
                tr_later("Output rate β"),
                tr_later("The share of its error by which an output's weight moves."),
                0.1,
            ),
        ),
        Schedule.PATTERN,
        learner=Counterpropagation,
        usual_epochs=40,
        problems=_needs(
            "CounterPropagation",
            tr_later("This rule is for counterpropagation networks. Make one with New network."),
        ),
    ),
)
