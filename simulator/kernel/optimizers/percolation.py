"""Backpercolation (Jurik): every unit is told how its net input should change, and obeys."""

from collections.abc import Iterator

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.kernel.graph.checks import feedforward_problems
from simulator.kernel.graph.parameters import Parameter, Settings
from simulator.kernel.graph.problems import Problem, problem_at
from simulator.kernel.graph.propagation import backward, forward, output_errors
from simulator.kernel.layers import Signals
from simulator.kernel.training.learner import Learner
from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.rule import DMAX, Rule, Schedule
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network

_TINY = 1e-6


class Percolation(Learner):
    """The state's notes: the factor on λ, the last epoch's mean miss, and this one's sum so far."""

    def present(self, state: LearningState, settings: Settings, rows: Indices) -> Floats:
        layout, squared = self.layout, np.empty(len(rows))
        factor, last_miss, missed = state.notes.tolist() or (1.0, 1.0, 0.0)
        for at, row in enumerate(rows):
            signals = forward(layout, state.vector, self.patterns.inputs[[row]], state.activations)
            errors = output_errors(layout, signals, self.patterns.targets[[row]], settings["dmax"])
            state.vector += self._change(state.vector, signals, errors, factor * settings["lambda"])
            squared[at], missed = (errors**2).sum(), missed + abs(errors).sum()
            state.activations, state.updates = signals.activation[0], state.updates + 1
        state.notes = np.array([factor, last_miss, missed])
        return squared

    def _change(self, vector: Floats, signals: Signals, errors: Floats, strength: float) -> Floats:
        layout, change = self.layout, np.zeros_like(vector)
        _, slope, delta = (values[0] for values in backward(layout, vector, signals, errors))
        wanted, messages, trust = np.zeros((3, layout.unit_count))
        wanted[layout.outputs] = strength * errors[0]
        is_hidden = np.isin(np.arange(layout.unit_count), layout.hidden)
        for layer in reversed(layout.layers):
            units, sources = layer.units, layer.sources
            if is_hidden[units[0]]:
                wanted[units] = slope[units] * messages[units] / (trust[units] + _TINY)
            heard, weights = signals.output[0, sources], layer.split(vector)[1]
            loudness = _TINY + heard**2 @ layer.linked
            layer.block(change)[:] = np.outer([1, *heard], wanted[units] / (loudness + 1))

            # A frozen unit sends no messages.
            weight = (2 * weights * delta[units]) ** 2 * layout.trainable[layout.bias_places[units]]
            message = weights * wanted[units] / (loudness + is_hidden[sources] @ abs(weights))
            messages[sources] += (weight * message).sum(axis=1)
            trust[sources] += weight.sum(axis=1)
        return change * layout.trainable

    def end_epoch(self, state: LearningState, settings: Settings) -> None:
        factor, last_miss, missed = state.notes
        miss = missed / self.patterns.targets.size
        if miss < settings["threshold"]:
            miss = (miss + last_miss) / 2
            factor *= np.clip(np.exp((last_miss - miss) / (last_miss + miss or 1)), 0.5, 1.05)
        state.notes = np.array([factor, miss, 0.0])


def percolation_problems(network: Network) -> Iterator[Problem]:
    yield from feedforward_problems(network)
    with_sites = [at for at, unit in enumerate(network.units) if unit.sites]
    yield from problem_at(
        network, tr("Units {units} have sites, which this rule cannot train."), with_sites
    )


RULES = (
    Rule(
        "BackPercolation",
        tr_later("Backpercolation"),
        tr_later("Units pass back the change that they wish for, and not the slope of the error."),
        "Δw = A·o / (1 + Σo²)",
        (
            Parameter(
                "lambda",
                tr_later("Magnification λ"),
                tr_later("An output wishes to change by this many times its error."),
                2.0,
            ),
            Parameter(
                "threshold",
                tr_later("Adapt below θ"),
                tr_later("Once the mean miss is below this, λ follows the progress."),
                0.0,
            ),
            DMAX,
        ),
        Schedule.PATTERN,
        learner=Percolation,
        problems=percolation_problems,
    ),
)
