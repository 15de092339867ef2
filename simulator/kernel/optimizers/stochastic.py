"""Learning by trial and error. These rules need no slopes, so they can train threshold units."""

from collections.abc import Callable
from functools import partial

import numpy as np

from simulator.i18n import tr_later
from simulator.kernel.graph.checks import feedforward_problems
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.error_measures import WRONG_PATTERNS, sum_of_squares
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Parameter, Settings
from simulator.kernel.graph.propagation import activity
from simulator.kernel.training.learner import Learner
from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.rule import Plan, Rule, Schedule
from simulator.kernel.training.starting_weights import range_of
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import PatternSet

Cost = Callable[[Floats, Floats], float]  # From the targets and the outputs.


def _squared(targets: Floats, outputs: Floats) -> float:
    return float(sum_of_squares(targets, outputs).sum())


def _leads(targets: Floats, outputs: Floats) -> Floats:
    """How far each pattern's own output is ahead of the best other. A lone one races the middle."""
    if targets.shape[1] == 1:
        middle = (targets.min() + targets.max()) / 2
        return np.where(targets >= middle, outputs - middle, middle - outputs)[:, 0]
    is_own = targets.argmax(axis=1)[:, None] == np.arange(targets.shape[1])
    return outputs[is_own] - np.where(is_own, -np.inf, outputs).max(axis=1)


def _wrong(targets: Floats, outputs: Floats) -> float:
    return float((~(_leads(targets, outputs) > 0)).sum())


def _wrong_or_unsure(targets: Floats, outputs: Floats) -> float:
    doubt = (1 - _leads(targets, outputs).clip(-1, 1)) / 2
    return _wrong(targets, outputs) + float(doubt.sum())


class Trials(Learner):
    """One trial ends each epoch. The state's note is the cost of the present weights."""

    def __init__(self, layout: Layout, patterns: PatternSet, cost: Cost = _squared) -> None:
        super().__init__(layout, patterns)
        self.cost, self.free = cost, np.flatnonzero(layout.trainable)

    @ignoring_overflow
    def learn(self, state: LearningState, plan: Plan, order: Indices) -> Floats:
        errors, size = np.zeros(len(order)), len(self.patterns)
        for last in range(size - 1 - state.position, len(order), size):
            random = np.random.default_rng([plan.seed, 2, state.updates])
            cost = state.notes[0] if len(state.notes) else self._cost_of(state.vector)
            trial, changed = state.vector.copy(), self.choose(random)
            trial[changed] = random.uniform(*range_of(plan.settings), len(changed))
            trial_cost = self._cost_of(trial)
            if trial_cost - cost <= self.allowance(plan.settings, state.updates, random):
                state.vector, cost = trial, trial_cost
            errors[last], state.notes, state.updates = cost, np.array([cost]), state.updates + 1
        state.position = (state.position + len(order)) % size
        return errors

    def _cost_of(self, vector: Floats) -> float:
        signals = activity(self.layout, vector, self.patterns.inputs, self.layout.outputs)
        return self.cost(self.patterns.targets, signals.output)

    def choose(self, random: np.random.Generator) -> Indices:
        """The parameters to draw afresh."""
        return self.free

    def allowance(self, settings: Settings, trials: int, random: np.random.Generator) -> float:
        """By how much the trial may be worse."""
        return 0.0


class Annealing(Trials):
    def choose(self, random: np.random.Generator) -> Indices:
        return random.choice(self.free, min(1, len(self.free)))

    def allowance(self, settings: Settings, trials: int, random: np.random.Generator) -> float:
        """A rise of ΔE a pattern is then accepted with the chance e^(−ΔE/T)."""
        temperature = settings["temperature"] * settings["cooling"] ** trials
        return len(self.patterns) * temperature * random.exponential()


_RANGE = (
    Parameter(
        "low", tr_later("Lowest weight"), tr_later("Trials draw from here…"), -6.0, -1e30, 1e30
    ),
    Parameter("high", tr_later("Highest weight"), tr_later("…up to here."), 6.0, -1e30, 1e30),
)
_COOLING = (
    Parameter(
        "temperature",
        tr_later("First temperature T"),
        tr_later("The higher it is, the more often a worse trial is kept."),
        0.02,
    ),
    Parameter(
        "cooling",
        tr_later("Cooling factor"),
        tr_later("The temperature is multiplied by this after every trial."),
        0.999,
        highest=1.0,
    ),
)


def _annealing(name: str, title: str, cost: Cost, reports: str = "") -> Rule:
    return Rule(
        name,
        title,
        tr_later("Each epoch redraws one weight. While it is hot, even a worse one may be kept."),
        "p = e^(−ΔE / T)",
        (*_RANGE, *_COOLING),
        Schedule.EPOCH,
        learner=partial(Annealing, cost=cost),
        reports=reports,
        problems=feedforward_problems,
        usual_epochs=10_000,
    )


RULES = (
    Rule(
        "Monte-Carlo",
        tr_later("Monte Carlo"),
        tr_later("Each epoch draws all weights afresh, and the best so far are kept."),
        "E(w*) ≤ E(w)  ⇒  w = w*",
        _RANGE,
        Schedule.EPOCH,
        learner=Trials,
        problems=feedforward_problems,
        usual_epochs=10_000,
    ),
    _annealing("Sim_Ann_SS", tr_later("Simulated annealing"), _squared),
    _annealing("Sim_Ann_WTA", tr_later("Annealing of wrong patterns"), _wrong, WRONG_PATTERNS.name),
    _annealing(
        "Sim_Ann_WWTA",
        tr_later("Annealing of wrong and unsure patterns"),
        _wrong_or_unsure,
        "wrong_or_unsure_patterns",
    ),
)
