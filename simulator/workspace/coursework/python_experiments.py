"""Experiments and the map of learning rate against momentum, for `import simulator`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from simulator.analysis.columns import as_records
from simulator.analysis.data.recipes import Scaling
from simulator.analysis.experiments.plan import ExperimentPlan, as_variations
from simulator.analysis.experiments.rate_maps.found import RateMap
from simulator.analysis.experiments.rate_maps.painting import paint
from simulator.analysis.experiments.rate_maps.plan import USUAL_RUNS, MapPlan
from simulator.analysis.experiments.results import ExperimentResult
from simulator.analysis.experiments.running import MOST_JOBS, run_experiment
from simulator.analysis.experiments.statistics import Pooled, Rate
from simulator.analysis.experiments.variations import Setup, Variation
from simulator.formats.validation import within
from simulator.kernel.graph.checks import pattern_problems
from simulator.kernel.graph.problems import refuse
from simulator.kernel.training.start import TrainingConfig, start_training
from simulator.kernel.training.stopping import Stopping
from simulator.kernel.training.suiting.defaults import Wishes
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import as_presented
from simulator.properties import cached_property
from simulator.workspace.coursework.python_arguments import Data, patterns_for, warn
from simulator.workspace.coursework.python_calls import stopping_named


@dataclass(frozen=True, eq=False)
class Experimented:
    _result: ExperimentResult

    @cached_property
    def runs(self) -> list[dict[str, Any]]:
        """The rows of `snnslab experiment -o`."""
        return as_records(self._result.run_columns())

    @cached_property
    def summary(self) -> list[dict[str, Any]]:
        """A row for each combination. Successes are shares from 0 to 1."""

        def plain(value: Any) -> Any:
            if isinstance(value, Pooled):
                return value.mse
            return value.share if isinstance(value, Rate) else value

        columns = self._result.summary_columns()
        return as_records([each._replace(values=list(map(plain, each.values))) for each in columns])


def _job(
    network: Network, data: Data, wishes: Wishes
) -> tuple[Network, PatternSet, TrainingConfig]:
    """With new weights, as in the terminal."""
    network = replace(network, coding=None) if isinstance(data, PatternSet) else network
    patterns = patterns_for(data, network, Scaling.AUTOMATIC)
    refuse(pattern_problems(network, patterns))
    patterns = as_presented(patterns, network)
    within("seed", wishes.seed, 0, 2**63)
    network, config = replace(wishes, init_method="").applied_to(network, patterns)
    return network, patterns, config


def experiment(
    network: Network,
    patterns: Data,
    rule: str | None = None,
    epochs: int | None = None,
    *,
    runs: int = 10,
    vary: Mapping[str, Iterable[object]] | None = None,
    folds: int = 0,
    validation: Data | None = None,
    seed: int = 1,
    shuffle: bool = True,
    stopping: dict[str, Any] | None = None,
    jobs: int = 0,
    **parameters: float | str,
) -> Experimented:
    """Train many times from new weights. `vary` is as in {"rate": [0.5, 2], "hidden": [2, 3]}."""
    variations = [
        Variation.parse(
            f"{name}={values if isinstance(values, str) else ';'.join(map(str, values))}"
        )
        for name, values in (vary or {}).items()
    ]
    if rules := next((each.values for each in variations if each.name == "rule"), None):
        variations += as_variations(variations, parameters)
        rule, parameters = rule or rules[0], {}
    wishes = Wishes(rule or "", None, parameters, epochs, seed, shuffle, stopping_named(stopping))
    network, patterns, config = _job(network, patterns, wishes)
    if validation is not None:
        validation = patterns_for(validation, replace(network, coding=patterns.coding))
    started = start_training(network, patterns, config, validation)
    warn(started.notices)
    setup = Setup(**vars(config), rule=network.learning_function)
    plan = ExperimentPlan(
        network, patterns, setup, runs, tuple(variations), folds, started.validation
    )
    return Experimented(run_experiment(plan, within("jobs", jobs, 0, MOST_JOBS)))


def rate_map(
    network: Network,
    patterns: Data,
    rule: str | None = None,
    epochs: int | None = None,
    *,
    runs: int = USUAL_RUNS,
    rates: tuple[float, float] | None = None,
    target_sse: float = 0.0,
    seed: int = 1,
    shuffle: bool = True,
    jobs: int = 0,
    **parameters: float | str,
) -> RateMap:
    """How training goes for each learning rate, from the lowest to the highest, and momentum."""
    wishes = Wishes(rule or "", None, parameters, epochs, seed, shuffle, Stopping(target_sse))
    network, patterns, config = _job(network, patterns, wishes)
    plan = MapPlan.of(network, patterns, config, runs, tuple(rates or ()))
    return paint(plan, plan.usual_goal(config.stopping), within("jobs", jobs, 0, MOST_JOBS))
