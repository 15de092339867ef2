"""An experiment in one chart: for each combination of settings, the figures that matter most."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simulator.analysis.experiments.plan import ExperimentPlan
from simulator.analysis.experiments.results import ExperimentResult
from simulator.analysis.experiments.runs import Score, has_one_target_each
from simulator.analysis.experiments.statistics import SUCCESSES, Rate
from simulator.analysis.experiments.variations import knob_named
from simulator.analysis.metrics.scores import MAX_CODE_PATTERNS, evaluate, judging_error
from simulator.i18n import readable, tr
from simulator.kernel.graph.error_measures import SSE
from simulator.kernel.training.rules import RULES


class Bar(NamedTuple):
    value: float
    low: float
    high: float


class Outcome(NamedTuple):
    """Its `bars` have a row for each setting, and a column for each measure."""

    settings: list[str]
    measures: list[str]
    bars: list[list[Bar | None]]  # None where no run has ended yet.
    across: str  # What the settings are settings of.
    up: str
    are_shares: bool
    best: int | None = None

    @property
    def tallest(self) -> float:
        ends = (end for row in self.bars for bar in row if bar for end in bar)
        return max(filter(math.isfinite, ends), default=0)


def setting_title(plan: ExperimentPlan, combination: int) -> str:
    """The values alone, in the order of the table's columns."""
    values, setup = plan.combinations[combination]
    rule = tr(RULES[setup.rule].title)
    pairs = zip(plan.variations, values, strict=True)
    words = (_in_words(each.name, value, rule) for each, value in pairs if value)
    return " · ".join(words) or rule


def _in_words(setting: str, value: str, rule: str) -> str:
    if setting == "hidden":  # Beside single layers, "20-20" would read as a range.
        return value.replace("-", "+")
    return rule if setting == "rule" else readable(value)


def outcome_of(plan: ExperimentPlan, result: ExperimentResult | None = None) -> Outcome:
    """Errors if there are unseen patterns, or nothing counts as a success. Else the successes."""
    every = range(len(plan.combinations))
    settings = [setting_title(plan, at) for at in every]
    across = " · ".join(
        tr("Hidden units")
        if each.name == "hidden"
        else tr(knob_named(each.name, plan.setup.rule).label)
        for each in plan.variations
    )
    has_unseen = bool(plan.folds or plan.validation)
    if not has_unseen and (names := _successes(plan, result)):
        measures = [tr(SUCCESSES[name].label) for name in names]
        bars = [
            [_share(result.rate(name, at) if result else None) for name in names] for at in every
        ]
        if len(settings) == 1:  # Then each success can have its name right under it.
            settings, measures, bars = measures, [""], [[bar] for bar in bars[0]]
        return Outcome(settings, measures, bars, across, tr("Share of the runs"), True)
    measures, bars = [tr("training")], []
    measures += [tr("validation")] * has_unseen
    scale = _target_scale(plan)
    for at in every:
        rows = result.groups.get(at, []) if result else []
        scores = [row.training for row in rows], [row.held_out or row.validation for row in rows]
        bars.append([_mean_error(each, scale) for each in scores[: len(measures)]])
    up = tr("Mean error ({name})").format(name=tr(judging_error(plan.network).mean_name))
    up = up if scale is None else tr("Typical error (RMSE)")
    best = result.best if result and result.complete and len(settings) > 1 else None
    return Outcome(settings, measures, bars, across, up, False, best)


def _successes(plan: ExperimentPlan, result: ExperimentResult | None) -> list[str]:
    """Those that the runs were judged by, or before any has ended, that they will be."""
    if result and result.rows:
        return [name for name in SUCCESSES if any(result.rate(name, at) for at in result.groups)]
    has_target = any(setup.stopping.target_sse > 0 for _, setup in plan.combinations)
    names = ["correct"] * (plan.threshold is not None)
    if names and len(plan.patterns) <= MAX_CODE_PATTERNS and has_one_target_each(plan.patterns):
        names += ["codes", "binary"] * evaluate(plan.network, plan.patterns).has_codes
    return names + ["target"] * has_target


def _share(rate: Rate | None) -> Bar | None:
    return Bar(rate.share, *rate.interval) if rate else None


def _target_scale(plan: ExperimentPlan) -> float | None:
    """From the network's units to the user's, if it learns a single amount."""
    patterns, is_squared = plan.patterns, judging_error(plan.network) is SSE
    if not (is_squared and patterns.output_count == 1 and plan.threshold is None):
        return None
    return abs(patterns.coding.output_fields[0].column.scale) if patterns.coding else 1.0


def _mean_error(scores: Sequence[Score | None], scale: float | None) -> Bar | None:
    """With its standard error. Given a scale, the roots of those in the user's units."""
    errors = np.array([each.sse / each.patterns for each in scores if each])
    if not len(errors):
        return None
    with np.errstate(all="ignore"):
        mean = errors.mean()
        reach = np.nan_to_num(errors.std(ddof=int(len(errors) > 1))) / math.sqrt(len(errors))
        ends = np.array([mean, max(0, mean - reach), mean + reach])
        return Bar(*(ends if scale is None else scale * np.sqrt(ends)).tolist())
