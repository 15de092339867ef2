"""The full scores of a network's answers: as a classifier, or as errors in the user's units."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.classes import class_names, one_of_n
from simulator.analysis.metrics.classification import Classification, classify
from simulator.analysis.metrics.scores import brief
from simulator.errors import UserError
from simulator.i18n import decimal, readable, tr
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.error_measures import WRONG_PATTERNS
from simulator.kernel.graph.targets import decision_threshold
from simulator.kernel.graph.updates import update_of
from simulator.kernel.graph.verdicts import WINNER_TAKES_ALL, Verdict
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet, Results

MOST_CLASSES = 2000  # The confusion matrix has this many squared entries.

TextTable = tuple[list[str], list[list[str]]]  # A header, and rows.


class Regression(NamedTuple):
    """One output, in the user's units."""

    name: str
    actual: Floats
    predicted: Floats

    @ignoring_overflow
    def figures(self) -> dict[str, float | None]:
        misses, spread = abs(self.predicted - self.actual), self.actual.var()
        return {
            "rmse": float(np.sqrt(np.mean(misses**2))),
            "mae": float(misses.mean()),
            "largest": float(misses.max()),
            "r2": float(1 - np.mean(misses**2) / spread) if spread else None,
        }


@dataclass(frozen=True, eq=False)
class Scores:
    """It has a classification, or else regressions."""

    patterns: int
    sse: float
    classification: Classification | None
    regressions: list[Regression]
    pooled: Regression | None = None  # Of all outputs together, where they are a picture's pixels.

    @property
    def reported(self) -> list[Regression]:
        return [self.pooled] if self.pooled else self.regressions

    @property
    def accuracy(self) -> float | None:
        return self.classification.accuracy if self.classification else None

    @property
    def rmse(self) -> float | None:
        """Of the first output, or of all the pixels."""
        return self.reported[0].figures()["rmse"] if self.regressions else None

    def headline(self) -> str:
        found = self.classification
        if not found:
            return tr("SSE {sse}").format(sse=brief(self.sse))
        text = tr("Accuracy {accuracy:.1%} · right {right} · wrong {wrong} · unknown {unknown}")
        return text.format(
            accuracy=found.shown_accuracy,
            right=found.right,
            wrong=found.wrong,
            unknown=found.unknown.sum(),
        )

    def table(self) -> TextTable:
        """The confusion matrix with each class's errors, or each output's errors."""
        if found := self.classification:
            errors = found.class_errors
            header = [
                tr("true ↓ predicted →"),
                *map(readable, found.names),
                tr("none"),
                tr("type I"),
                tr("type II"),
            ]
            rows = [
                [
                    readable(name),
                    *map(str, found.confusion[at]),
                    f"{errors.rejected[at]} ({errors.rejection_rates[at]:.0%})",
                    f"{errors.accepted[at]} ({errors.acceptance_rates[at]:.0%})",
                ]
                for at, name in enumerate(found.names)
            ]
            return header, rows
        header = [tr("output"), "RMSE", tr("mean error"), tr("largest error"), "R²"]
        return header, [
            [
                each.name,
                *(
                    "" if value is None else decimal(value, "z.4g")
                    for value in each.figures().values()
                ),
            ]
            for each in self.reported
        ]

    def as_json(self) -> dict[str, object]:
        found = self.classification
        if not found:
            return {"errors": [{"output": each.name, **each.figures()} for each in self.reported]}
        return {
            "accuracy": found.accuracy,
            "right": found.right,
            "wrong": found.wrong,
            "unknown": int(found.unknown.sum()),
            "classes": found.names,
            "confusion": found.confusion.tolist(),
            "type_1_errors": found.class_errors.rejected.tolist(),
            "type_2_errors": found.class_errors.accepted.tolist(),
        }


def assess(
    patterns: PatternSet,
    outputs: Floats,
    network: Network | None = None,
    criterion: Verdict = WINNER_TAKES_ALL,
    low: float | None = None,
    high: float | None = None,
) -> Scores:
    """The network only lends its outputs' names. `low` and `high` replace the usual limits."""
    targets = patterns.targets
    if not (patterns.output_count and len(patterns)):
        raise UserError(tr("Scores need patterns with targets."))
    sse, names = float(((targets - outputs) ** 2).sum()), _output_names(patterns, network)
    numbers = np.unique(targets)
    by_number = (
        network and update_of(network).error is WRONG_PATTERNS and patterns.output_count == 1
    )
    if by_number and 2 < len(numbers) <= MOST_CLASSES:
        targets, outputs = (one_of_n(values, numbers) for values in (targets, outputs))
        names = [f"{number:g}" for number in numbers]
    elif not _are_classes(patterns):
        is_picture = patterns.picture and patterns.coding and patterns.coding.has_own_targets
        pooled = Regression(tr("pixels"), targets.ravel(), outputs.ravel()) if is_picture else None
        return Scores(len(patterns), sse, None, _regressions(patterns, outputs, names), pooled)
    else:
        names = class_names(patterns, network)
    levels = (0.0, 1.0) if targets is not patterns.targets else patterns.target_levels
    judgement = criterion.rule(targets, outputs, levels, criterion.limits(levels, low, high))
    found = classify(targets, names, judgement, levels)
    return Scores(len(patterns), sse, found, [])


def _are_classes(patterns: PatternSet) -> bool:
    coding, targets = patterns.coding, patterns.targets
    if coding and coding.is_graded:
        return False
    if coding and patterns.target_levels == coding.target_levels:
        return targets.shape[1] <= MOST_CLASSES
    if coding and any(
        field.column.is_scaled and not field.column.categories for field in coding.output_fields
    ):
        return len(targets) > 2 and set(np.unique(targets)) == {0, 1}  # A yes or no, as numbers.
    few = targets.shape[1] <= 10 or len(np.unique(targets, axis=0)) <= MOST_CLASSES
    return few and targets.shape[1] <= MOST_CLASSES and decision_threshold(targets) is not None


def _output_names(patterns: PatternSet, network: Network | None) -> list[str]:
    if patterns.coding and patterns.coding.output_count == patterns.output_count:
        return list(patterns.coding.unit_names[patterns.coding.input_count :])
    if patterns.output_count > 1:
        return class_names(patterns, network)
    own = network.units[network.outputs[0]].name if network and len(network.outputs) else ""
    return [(patterns.column_names and patterns.column_names[-1]) or own or "1"]


def _regressions(patterns: PatternSet, outputs: Floats, names: list[str]) -> list[Regression]:
    columns = patterns.coding.unit_columns[patterns.input_count :] if patterns.coding else ()
    scales = [(column.scale, column.offset) for column in columns] or [(1.0, 0.0)] * len(names)
    return [
        Regression(name, actual * scale + offset, predicted * scale + offset)
        for name, actual, predicted, (scale, offset) in zip(
            names, patterns.targets.T, outputs.T, scales, strict=True
        )
    ]


def patterns_of(results: Results, patterns: PatternSet | None) -> PatternSet:
    """The targets to score a result file against: its own, or else those of matching patterns."""
    own = results.targets
    # They bring names and units too. The file's own targets have only five decimals.
    if (
        patterns
        and patterns.targets.shape == results.outputs.shape
        and (own is None or np.allclose(own, patterns.targets, atol=1e-4))
    ):
        return patterns
    if results.targets is None:
        raise UserError(tr("The result file holds no targets. Give the patterns that it answers."))
    return PatternSet(np.zeros((len(results.outputs), 0)), results.targets)
