"""Rules for nets in which one hidden unit wins, and its outgoing weights are the answer."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.kernel.families.common.competition import unit_length
from simulator.kernel.families.common.shapes import layer_problems
from simulator.kernel.graph.parameters import Parameter, Settings
from simulator.kernel.graph.problems import Problem
from simulator.kernel.training.learner import Learner
from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.rule import Rule, Schedule, learning_rate
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet


def _ranks(values: Floats) -> Indices:
    """Each value's place among the different ones, so that ±1 and 0/1 name the same classes."""
    return np.unique(values.round(4), return_inverse=True)[1].reshape(values.shape)


class Lvq1(Learner):
    """A prototype's outgoing weights stand for its class."""

    @cached_property
    def target_ranks(self) -> Indices:
        return _ranks(self.patterns.targets)

    def present(self, state: LearningState, settings: Settings, rows: Indices) -> Floats:
        (_, prototypes), (_, labels) = (layer.split(state.vector) for layer in self.layout.layers)
        errors, label_ranks = np.empty(len(rows)), _ranks(labels)
        for at, row in enumerate(rows):
            rate = settings["rate"] * settings["decay"] ** (state.updates / len(self.patterns))
            towards = self.patterns.inputs[row][:, None] - prototypes
            winner = (towards**2).sum(axis=0).argmin()
            miss = self.patterns.targets[row] - labels[winner]
            same_class = np.array_equal(label_ranks[winner], self.target_ranks[row])
            prototypes[:, winner] += (rate if same_class else -rate) * towards[:, winner]
            errors[at] = (miss**2).sum()
            state.updates += 1
        return errors


class Counterpropagation(Learner):
    def present(self, state: LearningState, settings: Settings, rows: Indices) -> Floats:
        hidden, outputs = self.layout.layers
        (wins, directions), (biases, answers) = (
            hidden.split(state.vector),
            outputs.split(state.vector),
        )
        errors = np.empty(len(rows))
        for at, row in enumerate(rows):
            if state.updates == 0:
                wins[:] = biases[:] = 0
            pattern = unit_length(self.patterns.inputs[row])
            winner = (pattern[:, None] * directions).sum(axis=0).argmax()
            answer = outputs.activation.value(outputs.steepness * answers[winner], 0.0, 0.0)
            miss = self.patterns.targets[row] - outputs.output.value(answer)

            towards = pattern - directions[:, winner]
            directions[:, winner] = unit_length(directions[:, winner] + settings["rate"] * towards)
            answers[winner] += settings["output_rate"] * miss

            wins[0, winner] += 1
            errors[at] = (miss**2).sum()
            state.updates += 1
        return errors


def _needs(update_function: str, message: str) -> Callable[[Network], Iterator[Problem]]:
    def problems(network: Network) -> Iterator[Problem]:
        if network.update_function == update_function:
            yield from layer_problems(network)
        else:
            yield Problem(tr(message))

    return problems


def enough_prototypes(network: Network, patterns: PatternSet) -> Iterator[Problem]:
    classes, count = len(np.unique(patterns.targets, axis=0)), len(network.hidden)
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
