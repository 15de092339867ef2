"""Contrastive divergence (Hinton, 2002): Boltzmann learning with a free phase that is cut short.

The free phase starts from the patterns themselves, and takes only k steps down and up again.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.kernel.families.boltzmann.batches import BatchLearner, BatchStep, batch_size
from simulator.kernel.families.boltzmann.restricted import UP_AND_DOWN, Machine, down, drawn, up
from simulator.kernel.families.common.shapes import frozen_problems, runs_by
from simulator.kernel.graph.compiling.compilable import compilable
from simulator.kernel.graph.compiling.sizes import suited_to
from simulator.kernel.graph.compiling.vectors import (
    add_outers,
    add_scaled,
    copy,
    dot,
    each,
    part,
    table_at,
)
from simulator.kernel.graph.elementwise import Values, clip, ignoring_overflow
from simulator.kernel.graph.parameters import Choice, Parameter, Settings
from simulator.kernel.graph.problems import Problem
from simulator.kernel.training.rule import Rule, Schedule
from simulator.kernel.training.starting_weights import Start, number
from simulator.kernel.training.suiting.advice import Advice, rounded
from simulator.kernel.training.usual_parameters import learning_rate
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.properties import cached_property

_MOST_SHOWN = 100_000  # Patterns, in a run of the usual length.
_MOST_WORK = 1e10  # Those, times the links.
_SLACK = 0.5  # A fold or a validation set may reach a little beyond the range it was scaled to.


class Contrast(NamedTuple):
    machine: Machine
    inputs: Floats
    overshoot: bool  # Some of them lie beyond 0 to 1.
    rate: float
    steps: int
    sends_probabilities: bool


def _reconstruction_error(machine: Machine, visible: Floats, hidden: Floats) -> float:
    misses = down(machine, hidden).ravel()
    add_scaled(misses, -1.0, visible.ravel())
    return dot(misses, misses)


def learn_from(contrast: Contrast, rows: Indices, random: Any) -> float:
    """Each table has the patterns in its first half, and the machine's dreams in its second."""
    machine, count = contrast.machine, len(rows)
    visible = np.empty((2 * count, len(machine.visible_biases)))
    hidden = np.empty((2 * count, len(machine.hidden_biases)))
    data = visible[:count]
    for at in range(count):
        copy(data[at], contrast.inputs[rows[at]])
    answers = up(machine, data)
    error = _reconstruction_error(machine, data, answers)
    if contrast.overshoot:
        each(clip, data, data, 0.0, 1.0)
        answers = up(machine, data)
    copy(hidden[:count], answers)

    for _ in range(contrast.steps):
        chances = down(machine, drawn(answers, random))
        copy(visible[count:], chances if contrast.sends_probabilities else drawn(chances, random))
        answers = up(machine, visible[count:])
    copy(hidden[count:], answers)

    # Add p, and subtract p′. A bias is a weight from a unit that is always on.
    shares, share = np.empty((2 * count, 1)), contrast.rate / count
    copy(shares[:count], share)
    copy(shares[count:], -share)
    add_outers(table_at(machine.visible_biases, 0, 1, visible.shape[1]), shares, visible)
    add_outers(table_at(machine.hidden_biases, 0, 1, hidden.shape[1]), shares, hidden)
    each(_product, hidden[:count], hidden[:count], share)
    each(_product, hidden[count:], hidden[count:], -share)
    add_outers(machine.weights, hidden, visible)
    return error


def _product(one: Values, other: Values) -> Values:
    return one * other


def _machine_in(vector: Floats, visible: int, hidden: int) -> Machine:
    links = visible * hidden
    biases = part(vector, links, visible), part(vector, links + visible, hidden)
    return Machine(table_at(vector, 0, hidden, visible), *biases)


@compilable(over="rounds")
def _errors_at(vectors: Floats, inputs: Floats, hidden: int, rounds: int) -> Floats:
    errors = np.empty(len(vectors))
    for at in range(len(vectors)):
        machine = _machine_in(vectors[at], inputs.shape[1], hidden)
        errors[at] = _reconstruction_error(machine, inputs, up(machine, inputs))
    return errors


class ContrastiveDivergence(BatchLearner):
    @cached_property
    def places(self) -> Indices:
        return np.concatenate([np.arange(self.layout.size)[at] for at in self.layout.structure])

    @cached_property
    def _inputs(self) -> tuple[Floats, bool]:
        inputs = np.require(self.patterns.inputs, float, "C")
        return inputs, bool(inputs.min() < 0 or inputs.max() > 1)

    def work(self, batch: int) -> float:
        """Less than the multiplications, as NumPy loses on the chances what BLAS gains on those."""
        return self.layout.size * math.sqrt(batch) / 2

    def batch_step(self, vector: Floats, settings: Settings) -> tuple[BatchStep, Contrast]:
        machine = _machine_in(vector, len(self.layout.inputs), len(self.layout.hidden))
        (inputs, overshoot), rate = self._inputs, float(settings["rate"])
        steps, sends_probabilities = int(settings["steps"]), bool(settings["visible"])
        return learn_from, Contrast(machine, inputs, overshoot, rate, steps, sends_probabilities)

    @ignoring_overflow
    def errors_at(self, vectors: Floats) -> Floats:
        arranged, count = vectors.take(self.places, axis=1), len(self.patterns)
        errors_at = suited_to(count * self.layout.size, _errors_at)
        rounds = len(vectors) * count * self.rounds
        return errors_at(arranged, self._inputs[0], len(self.layout.hidden), rounds)


def _network_problems(network: Network) -> Iterator[Problem]:
    yield from runs_by("RBM", UP_AND_DOWN.name)(network)
    yield from frozen_problems(network)


def _input_problems(network: Network, patterns: PatternSet) -> Iterator[Problem]:
    least, most = float(patterns.inputs.min()), float(patterns.inputs.max())
    if least < -_SLACK or most > 1 + _SLACK:
        message = tr(
            "A restricted Boltzmann machine takes inputs from 0 to 1, but these go from "
            "{least:.4g} to {most:.4g}. Scale them."
        )
        yield Problem(message.format(least=least, most=most))


def _suited(advice: Advice, network: Network, patterns: PatternSet | None) -> Advice:
    if not patterns:
        return advice
    inputs = patterns.inputs
    shown = min(_MOST_SHOWN, _MOST_WORK / max(1, len(network.links)))
    epochs = int(np.clip(float(f"{shown / len(patterns):.1g}"), 5, 2000))
    rate = rounded(min(advice.settings["rate"], 1.6 / np.sqrt(patterns.input_count)))
    # Drawing 0 or 1 for a measurement would drown it in noise. Most pixels are near those anyway.
    are_graded = not patterns.picture and ((inputs > 0.2) & (inputs < 0.8)).mean() > 1 / 3
    return advice.with_settings(rate=rate, visible=float(are_graded))._replace(epochs=epochs)


def _small_weights(network: Network, settings: Settings, random: np.random.Generator) -> Network:
    weights = np.empty(len(network.links))
    weights[network.links.file_order()] = random.normal(0, settings["deviation"], len(weights))
    return replace(network, weights=weights, biases=np.zeros(len(network.units)))


START = Start(
    "RBM_Weights",
    rule="Contrastive_Divergence",
    parameters=(number("deviation", 0.1, 0),),
    draw=_small_weights,
)
RULE = Rule(
    "Contrastive_Divergence",
    tr_later("Contrastive divergence"),
    tr_later(
        "A weight grows if its units are on together more often for the patterns (p) "
        "than for what the machine makes of them in k steps (p′)."
    ),
    "Δw = η·(p − p′)",
    (
        learning_rate(0.2),
        Parameter(
            "steps",
            tr_later("Gibbs steps k"),
            tr_later("More steps take longer, and give better dreams."),
            1,
            1,
            1000,
            whole=True,
        ),
        batch_size(10),
        Parameter.of_choices(
            "visible",
            tr_later("Visible units"),
            tr_later("What they send on the way back up. Probabilities suit graded inputs."),
            Choice("states", tr_later("Drawn as 0 or 1")),
            Choice("probabilities", tr_later("Their probabilities")),
        ),
    ),
    Schedule.EPOCH,
    learner=ContrastiveDivergence,
    usual_epochs=100,
    problems=_network_problems,
    pattern_problems=_input_problems,
    in_snns=False,
    start=START.name,
    adapt=_suited,
)
