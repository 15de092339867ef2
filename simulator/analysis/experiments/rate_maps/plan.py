"""What a map of learning rate against momentum is to try."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from simulator.analysis.experiments.plan import ExperimentPlan
from simulator.analysis.experiments.variations import Setup
from simulator.errors import UserError
from simulator.formats.validation import within
from simulator.i18n import tr
from simulator.kernel.graph.compiling.compilable import has_compiler
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.training.rule import Plan, Rule
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.start import TrainingConfig
from simulator.kernel.training.stopping import Stopping
from simulator.kernel.training.suiting.defaults import usual_config
from simulator.kernel.training.weight_state import sgd_step
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.properties import cached_property

USUAL_RUNS, MOST_RUNS = 4, 32  # For each cell.
_WITH_MOMENTUM = "BackpropMomentum"
_AXES = {"rate", "momentum"}
_STEPS = (40, 20), (20, 10), (10, 5)  # Along the rate and the momentum, from fine to coarse.
_DECADES = 4
_QUICK_WORK = 3e10  # Multiplications, which take some ten seconds.
_UNIT_WORK = 10
_SET_UP_WORK = 1e6  # Of a run.
_WITHOUT_COMPILER = 100  # Times as slow.
_GOAL_SHARE = 0.1


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def has_both(rule: Rule) -> bool:
    return {each.name for each in rule.parameters} >= _AXES


def place_on_map(rule: Rule, settings: Settings) -> tuple[float, float] | None:
    """The rate and the momentum, if the rule is on the map. Plain descent has no momentum."""
    if has_both(rule):
        return settings["rate"], settings["momentum"]
    return (settings["rate"], 0.0) if rule.step is sgd_step and rule.follows_gradient else None


def _with_momentum(network: Network, patterns: PatternSet, config: TrainingConfig) -> Setup:
    """The network's own rule, or else the nearest that has a momentum."""
    own, config = rule_named(network.learning_function), replace(config, stopping=Stopping())
    if has_both(own):
        return Setup(**vars(config), rule=own.name)
    rule, settings = rule_named(_WITH_MOMENTUM), own.settings(named=config.settings)
    if any(rule.misfits(network)) or not own.follows_gradient:
        raise UserError(tr("This map needs a rule with a learning rate and a momentum."))
    if place_on_map(own, settings):  # Then the lowest row is that very rule.
        chunk = Plan.of(own, settings, len(patterns), config.seed).chunk
        named = {**settings, "flat_spot": 0.0, "chunk": float(chunk)}
    else:
        loss = settings.get("loss", 0.0)
        usual = usual_config(replace(network, learning_function=rule.name), patterns, loss)
        named = {**usual.settings, "loss": loss}
    return Setup(**vars(replace(config, settings=rule.settings(named=named))), rule=rule.name)


@dataclass(frozen=True, eq=False)
class MapPlan:
    """Every cell is an experiment with the same seeds, which trains to the epoch limit."""

    experiment: ExperimentPlan  # But for the rate and the momentum.
    lowest: float  # Of the rates.
    highest: float

    @classmethod
    def of(
        cls,
        network: Network,
        patterns: PatternSet,
        config: TrainingConfig,
        runs: int = USUAL_RUNS,
        rates: tuple[float, ...] = (),
    ) -> Self:
        """Unless given, the rates span four decades around the usual, and the present one."""
        setup = _with_momentum(network, patterns, config)
        if not setup.epochs:
            raise UserError(tr("The map needs at least one epoch."))
        experiment = ExperimentPlan(network, patterns, setup, within("runs", runs, 1, MOST_RUNS))
        if rates:
            if len(rates) != 2 or not 1e-12 <= 2 * rates[0] <= rates[1] <= 1e12:
                message = tr("Give two rates above 0, the second at least twice the first.")
                raise UserError(message)
            return cls(experiment, *rates)
        wiring = experiment.wiring(setup)
        usual = usual_config(wiring, patterns, setup.settings.get("loss")).settings["rate"]
        top = math.ceil(math.log10(max(usual, 1e-9))) + _DECADES // 2
        own = rule_named(network.learning_function)
        place = place_on_map(own, own.settings(named=config.settings))
        present = math.log10(place[0]) if place and 1e-12 < place[0] < 1e12 else top
        low, high = min(top - _DECADES, math.floor(present)), max(top, math.ceil(present))
        return cls(experiment, 10.0**low, 10.0**high)

    @property
    def setup(self) -> Setup:
        return self.experiment.setup

    @property
    def description(self) -> str:
        text = tr("{rule} from new weights. Runs for each cell: {runs}. Epochs: {epochs}.")
        return text.format(
            rule=self.setup.rule, runs=self.experiment.runs, epochs=self.setup.epochs
        )

    @cached_property
    def _cell_work(self) -> float:
        plan = self.experiment
        presented = self.setup.epochs * len(plan.patterns)
        network = plan.network
        weights = network.stack.cost if network.stack else len(network.links)
        work = presented * (weights + _UNIT_WORK * len(network.units)) + _SET_UP_WORK
        return plan.runs * work * (1 if has_compiler() else _WITHOUT_COMPILER)

    def _is_quick_with(self, steps: tuple[int, int]) -> bool:
        return (steps[0] + 1) * (steps[1] + 1) * self._cell_work <= _QUICK_WORK

    @property
    def is_quick(self) -> bool:
        """Whether it may be painted without being asked for."""
        return self._is_quick_with(_STEPS[-1])

    @cached_property
    def _steps(self) -> tuple[int, int]:
        """Longer runs get fewer cells."""
        return next(filter(self._is_quick_with, _STEPS), _STEPS[-1])

    @cached_property
    def rates(self) -> Floats:
        """Round numbers, since a click takes them."""
        digits = 2 if self.highest >= 1000 * self.lowest else 3
        spaced = np.geomspace(self.lowest, self.highest, self._steps[0] + 1)
        return np.array([_rounded(rate, digits) for rate in spaced])

    @cached_property
    def momenta(self) -> Floats:
        return np.arange(self._steps[1] + 1) / self._steps[1]

    @property
    def first_error(self) -> float:
        return self.experiment.patterns.error_of_the_mean or 1.0

    def usual_goal(self, stopping: Stopping) -> float:
        return stopping.target_sse or _rounded(_GOAL_SHARE * self.first_error, 1)

    def setup_at(self, rate: float, momentum: float) -> Setup:
        chosen = {"rate": float(rate), "momentum": float(momentum)}
        return replace(self.setup, settings={**self.setup.settings, **chosen})

    def covers(self, other: "MapPlan") -> bool:
        """Whether the other, of the same network and patterns, would show nothing new."""
        is_same = self.setup_at(0, 0) == other.setup_at(0, 0)
        is_within = self.lowest <= other.lowest and other.highest <= self.highest
        return is_same and is_within and self.experiment.runs == other.experiment.runs
