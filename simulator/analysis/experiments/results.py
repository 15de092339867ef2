"""What an experiment found. Any run can be trained again from its seed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any, Self

from simulator.analysis.columns import Column, as_text, filled, percentage
from simulator.analysis.experiments import record as records
from simulator.analysis.experiments.plan import ExperimentPlan
from simulator.analysis.experiments.runs import RunRow, Score
from simulator.analysis.experiments.statistics import SUCCESSES, Band, Pooled, Rate, success_rate
from simulator.analysis.experiments.variations import knob_named
from simulator.analysis.metrics.assessment import TextTable
from simulator.analysis.metrics.scores import brief, judging_error
from simulator.formats.validation import checked
from simulator.i18n import decimal, readable, tr, tr_later
from simulator.kernel.graph.error_measures import WRONG_PATTERNS
from simulator.kernel.graph.updates import update_of
from simulator.kernel.training.stopping import Reason
from simulator.properties import cached_property

REASON_LABELS = {
    Reason.EPOCHS: tr_later("epoch limit"),
    Reason.TARGET: tr_later("target error"),
    Reason.NO_CHANGE: tr_later("no change"),
    Reason.ALL_RIGHT: tr_later("none wrong"),
    Reason.VALIDATION: tr_later("validation"),
    Reason.DIVERGED: tr_later("diverged"),
    Reason.FINISHED: tr_later("finished"),
}
# The status line counts by winner takes all, so this stricter count says what it is.
_STRICT_TITLES = {
    "training": tr_later("Every output on its side"),
    "held_out": tr_later("Held-out: every output on its side"),
    "validation": tr_later("Validation: every output on its side"),
    "runs": SUCCESSES["correct"].label,
}
_TOPOGRAPHIC_TITLES = {
    "training": tr_later("Topographic error"),
    "held_out": tr_later("Held-out topographic error"),
    "validation": tr_later("Validation topographic error"),
}
_WINNER_TITLES = {
    "training": tr_later("Correct"),
    "held_out": tr_later("Held-out correct"),
    "validation": tr_later("Validation correct"),
    "runs": tr_later("All correct"),
}


@dataclass(frozen=True, eq=False)
class ExperimentResult:
    plan: ExperimentPlan
    rows: tuple[RunRow, ...]  # By combination, and then by seed.
    bands: tuple[Band, ...]  # One for each combination.

    @property
    def complete(self) -> bool:
        return len(self.rows) == self.plan.total

    @cached_property
    def groups(self) -> dict[int, list[RunRow]]:
        """The rows of each combination that has any."""
        groups: dict[int, list[RunRow]] = {}
        for row in self.rows:
            groups.setdefault(row.key.combination, []).append(row)
        return groups

    def rate(self, success: str, combination: int = 0) -> Rate | None:
        setup = self.plan.combinations[combination].setup
        return success_rate(success, self.groups.get(combination, []), setup)

    def unseen(self, combination: int) -> Pooled | None:
        """The scores on the held-out folds, or else on the validation set."""
        rows = self.groups.get(combination, [])
        return Pooled.of([row.held_out or row.validation for row in rows])

    @cached_property
    def best(self) -> int | None:
        """The combination with the lowest error on unseen patterns, if there are any."""
        errors = {at: pooled.mse for at in self.groups if (pooled := self.unseen(at))}
        return min(errors, key=errors.__getitem__, default=None)

    @property
    def best_row(self) -> int | None:
        """Its place in the summary, if it has rivals there."""
        has_rivals = self.best is not None and len(self.groups) > 1
        return list(self.groups).index(self.best or 0) if has_rivals else None

    # Tables.

    def summary_table(self) -> TextTable:
        return as_text(self.summary_columns())

    @property
    def _has_categories(self) -> bool:
        return update_of(self.plan.network).has_categories

    def runs_table(self) -> TextTable:
        """For reading, so without codes where they mean nothing."""
        coded = any(row.binary is not None for row in self.rows) or self._has_categories
        columns = [each for each in self.run_columns() if coded or each.name != "distinct_codes"]
        return as_text(filled(columns))

    @property
    def _error_name(self) -> str:
        return tr(judging_error(self.plan.network).sum_name)

    @property
    def counts_strictly(self) -> bool:
        """Whether its patterns are correct only with every output on its target's side."""
        plan = self.plan
        return plan.threshold is not None and judging_error(plan.network) is not WRONG_PATTERNS

    def _correct_title(self, part: str) -> str:
        return tr((_STRICT_TITLES if self.counts_strictly else _WINNER_TITLES)[part])

    def summary_columns(self) -> list[Column]:
        """A row for each of `groups`. What says most about a model comes first."""
        groups, columns = self.groups.values(), self._settings(list(self.groups))
        mean = tr(judging_error(self.plan.network).mean_name)
        columns.append(Column("runs", tr("Runs"), [len(rows) for rows in groups]))
        for name, error in (
            ("held_out", tr("Held-out {error}")),
            ("validation", tr("Validation {error}")),
        ):
            error, share = error.format(error=_within(mean)), self._correct_title(name)
            pooled = [Pooled.of([getattr(row, name) for row in rows]) for rows in groups]
            shares = [each.correct if each else None for each in pooled]
            columns.append(Column(f"{name}_mse", error, pooled, _with_deviation))
            columns.append(Column(f"{name}_correct", share, shares, percentage))
            columns += _topographic(name, [[getattr(row, name) for row in rows] for rows in groups])
        for name, success in SUCCESSES.items():
            title = self._correct_title("runs") if name == "correct" else tr(success.label)
            columns.append(Column(name, title, [self.rate(name, at) for at in self.groups]))
        errors = [median(row.training.sse for row in rows) for rows in groups]
        epochs = [round(median(row.epochs for row in rows)) for rows in groups]
        median_label = tr("Median training {error}")
        diverged = [sum(row.reason is Reason.DIVERGED for row in rows) for rows in groups]
        columns.append(
            Column("sse", median_label.format(error=_within(self._error_name)), errors, brief)
        )
        columns += _topographic("training", [[row.training for row in rows] for rows in groups])
        columns.append(Column("epochs", tr("Median epochs"), epochs))
        if self._has_categories:
            counts = [round(median(row.distinct_codes for row in rows)) for rows in groups]
            columns.append(Column("categories", tr("Categories in use"), counts))
        columns.append(Column("diverged", tr("Diverged"), diverged if any(diverged) else []))
        return filled(columns)

    def run_columns(self) -> list[Column]:
        """A row for each of `rows`."""
        plan, rows = self.plan, self.rows
        columns = [Column("seed", tr("Seed"), [row.key.seed for row in rows])]
        columns += self._settings([row.key.combination for row in rows])
        if plan.folds:
            columns.append(Column("fold", tr("Fold"), [row.key.fold + 1 for row in rows]))
        columns.append(Column("epochs", tr("Epochs"), [row.epochs for row in rows]))
        if any(each.setup.stopping.patience for each in plan.combinations):
            columns.append(Column("kept_epoch", tr("Kept epoch"), [row.kept_epoch for row in rows]))
        learnt = [row.training for row in rows]
        columns += _scores("", self._error_name, self._correct_title("training"), learnt)
        columns += _topographic("training", [[each] for each in learnt])
        if plan.folds:
            held = [row.held_out for row in rows]
            columns += _scores(
                "held_out_",
                tr("Held-out {error}").format(error=_within(self._error_name)),
                self._correct_title("held_out"),
                held,
            )
            columns += _topographic("held_out", [[each] for each in held])
            sizes = [each.patterns if each else None for each in held]
            columns.append(Column("held_out_patterns", tr("Held-out patterns"), sizes))
        if plan.validation:
            valid = [row.validation for row in rows]
            columns += _scores(
                "valid_",
                tr("Validation {error}").format(error=_within(self._error_name)),
                self._correct_title("validation"),
                valid,
            )
            columns += _topographic("validation", [[each] for each in valid])
        codes, binary = [row.distinct_codes for row in rows], [row.binary for row in rows]
        return [
            *columns,
            Column(
                "distinct_codes",
                tr("Categories in use") if self._has_categories else tr("Distinct codes"),
                codes,
            ),
            Column("binary_code", tr("Clean binary code"), binary, _yes_or_no),
            reason_column(rows),
        ]

    def _settings(self, combinations: list[int]) -> list[Column]:
        columns = []
        for at, (name, _) in enumerate(self.plan.variations):
            values = [self.plan.combinations[each].values[at] or None for each in combinations]
            if name == "epochs":  # That column says how many a run took.
                columns.append(Column("epoch_limit", tr("Epoch limit"), values))
            else:
                columns.append(
                    Column(name, tr(knob_named(name, self.plan.setup.rule).label), values, readable)
                )
        return columns

    # Saving.

    def as_record(self) -> dict[str, Any]:
        return {
            "plan": records.plan_record(self.plan),
            "runs": list(map(records.row_record, self.rows)),
            "curves": list(map(records.band_record, self.bands)),
        }

    @classmethod
    def from_record(cls, record: Any) -> Self:
        """Bad data raise ValueError or UserError."""
        saved = checked(record, records.SavedExperiment, "experiment")
        plan = records.read_plan(saved.plan)
        rows = [records.read_row(each, plan) for each in saved.runs]
        bands = tuple(map(records.read_band, saved.curves))
        if len({row.key for row in rows}) < len(rows) or len(bands) != len(plan.combinations):
            raise ValueError("the runs or the curves do not fit the plan")
        if plan.protocol and not rows:
            raise ValueError("a protocol without runs")
        return cls(plan, tuple(sorted(rows, key=lambda row: row.key)), bands)


def reason_column(rows: Sequence[RunRow]) -> Column:
    names = [row.reason.name.lower() for row in rows]
    return Column(
        "stopped", tr("Stopped by"), names, lambda x: tr(REASON_LABELS[Reason[x.upper()]])
    )


def _scores(
    prefix: str, sse: str, correct: str, scores: Sequence[Score | None]
) -> Iterator[Column]:
    yield Column(f"{prefix}sse", sse, [each.sse if each else None for each in scores], brief)
    yield Column(f"{prefix}correct", correct, [each.correct if each else None for each in scores])


def _topographic(part: str, groups: Sequence[Sequence[Score | None]]) -> Iterator[Column]:
    """Only for maps: the mean of each group of scores."""
    known = [
        [each.topographic_error for each in scores if each and each.topographic_error is not None]
        for scores in groups
    ]
    if any(known):
        name = "topographic_error" if part == "training" else f"{part}_topographic_error"
        means = [fmean(shares) if shares else None for shares in known]
        yield Column(name, tr(_TOPOGRAPHIC_TITLES[part]), means, percentage)


def _with_deviation(pooled: Pooled) -> str:
    spread = " ± " + decimal(pooled.deviation, ".2g") if math.isfinite(pooled.deviation) else ""
    return brief(pooled.mse) + spread


def _yes_or_no(value: bool) -> str:
    return tr("yes") if value else tr("no")


def _within(name: str) -> str:
    """A heading as part of a longer one."""
    return name if name.isupper() else name.lower()
