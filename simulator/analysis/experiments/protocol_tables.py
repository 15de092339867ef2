"""The textbook protocol's tables, laid out as on a course sheet."""

from typing import NamedTuple

import numpy as np

from simulator.analysis.columns import Column, as_text, figure, filled
from simulator.analysis.experiments.results import ExperimentResult, reason_column
from simulator.analysis.experiments.runs import RunRow, tabulated_weights
from simulator.analysis.metrics.assessment import TextTable
from simulator.analysis.metrics.classes import class_names
from simulator.analysis.metrics.relative_error import RelativeError, relative_error_columns
from simulator.i18n import decimal, readable, tr
from simulator.kernel.graph.targets import is_one_of_n
from simulator.kernel.graph.verdicts import WINNER_TAKES_ALL
from simulator.model.arrays import Floats
from simulator.model.coding import UNKNOWN
from simulator.model.patterns import PatternSet
from simulator.model.predictions import TextColumn, input_columns, output_columns
from simulator.properties import cached_property

_MOST_INPUTS_SHOWN, _MOST_WEIGHTS_ACROSS = 6, 12


class SheetTable(NamedTuple):
    name: str  # For programs and file names.
    title: str
    columns: list[Column]
    keys: int  # How many of the first columns say what a row is about.
    optional: range = range(0)  # Columns that a narrow page can do without.
    footer: tuple[list[str], ...] = ()  # Figures of the table of runs, under each run's column.

    def text(self, most: int | None = None) -> TextTable:
        """With at most so many rows above the footer."""
        header, rows = as_text([each._replace(values=each.values[:most]) for each in self.columns])
        return header, [*rows, *self.footer]

    def narrowed(self) -> "SheetTable":
        start, stop = self.optional.start, self.optional.stop
        return self._replace(
            columns=self.columns[:start] + self.columns[stop:],
            keys=self.keys - len(self.optional) * (start < self.keys),
            optional=range(0),
            footer=tuple(line[:start] + line[stop:] for line in self.footer),
        )

    @property
    def row_count(self) -> int:
        return len(self.columns[0].values)


class ProtocolTables:
    def __init__(self, result: ExperimentResult) -> None:
        assert result.plan.protocol
        self.plan, self.rows, self.sets = result.plan, result.rows, result.plan.protocol
        self.network = self.plan.wiring(self.plan.combinations[0].setup)
        self.details = [row.details for row in self.rows if row.details]
        self.names = list(map(self.name_of, self.rows))

    def name_of(self, row: RunRow) -> str:
        """T1, T2 and so on, for "training" and for "treinamento"."""
        return f"T{row.key.seed - self.plan.seed + 1}"

    @cached_property
    def tables(self) -> list[SheetTable]:
        """Those that there is something for."""
        tables = [SheetTable("runs", tr("Runs"), self._run_columns(), 1)]
        if self.has_weights:
            tables.append(self._weight_table())
        if test := self.sets.test:
            table = self._sample_table("test", tr("Test"), test, [d.test for d in self.details])
            tables.append(table._replace(footer=self._footer(table.keys, len(table.columns))))
        if unlabelled := self.sets.unlabelled:
            answers = [each.unlabelled for each in self.details]
            tables.append(self._sample_table("predictions", tr("Predictions"), unlabelled, answers))
        return tables

    def curves(self) -> list[tuple[str, Floats]]:
        """Each run's name, and a row of epoch and MSE for each point of its curve."""
        return [
            (name, np.column_stack([each.epochs, each.errors / len(self.plan.patterns)]))
            for name, each in zip(self.names, self.details, strict=True)
        ]

    # A row for each run.

    def _run_columns(self) -> list[Column]:
        rows, size = self.rows, len(self.plan.patterns)
        rights = [None if each.right is None else 100 * each.right / size for each in self.details]
        return filled(
            [
                self._name_column,
                Column("seed", tr("Seed"), [row.key.seed for row in rows]),
                self._epoch_column,
                Column("mse", tr("MSE"), [row.training.sse / size for row in rows], _error),
                Column("hit_rate", tr("Training hit rate (%)"), rights, _percentage),
                *self._test_scores,
                reason_column(rows),
            ]
        )

    @property
    def _name_column(self) -> Column:
        return Column("run", tr("Run"), self.names)

    @property
    def _epoch_column(self) -> Column:
        return Column("epochs", tr("Epochs"), [row.epochs for row in self.rows])

    @cached_property
    def relative_errors(self) -> dict[str, list[RelativeError]]:
        """On the test set, for each graded target and each run."""
        test = self.sets.test
        if not test or self.plan.threshold is not None:
            return {}
        runs = [self._decoded(each.test) for each in self.details]
        return {
            target.name: [
                RelativeError.of(np.array(target.values, float), np.array(run[at].values, float))
                for run in runs
            ]
            for at, target in enumerate(self._decoded(test.targets))
            if target.write is figure
        }

    @cached_property
    def _test_scores(self) -> list[Column]:
        test, threshold = self.sets.test, self.plan.threshold
        if test and threshold is not None:
            hits = (WINNER_TAKES_ALL.right(test, each.test) for each in self.details)
            rates = [100 * int(each.sum()) / len(test) for each in hits]
            return [Column("test_hit_rate", tr("Test hit rate (%)"), rates, _percentage)]
        columns = []
        for target, errors in self.relative_errors.items():
            ending = f" {target}" * (len(self.relative_errors) > 1)
            columns += relative_error_columns(errors, ending)
        return columns

    def _footer(self, keys: int, width: int) -> tuple[list[str], ...]:
        """Each figure stands under the first of its run's columns."""
        step, lines = (width - keys) // len(self.rows), []
        for score in self._test_scores:
            line = [score.title, *[""] * (width - 1)]
            line[keys::step] = map(score.text, range(len(self.rows)))
            lines.append(line)
        return tuple(lines)

    # Weights.

    @property
    def has_weights(self) -> bool:
        return all(len(each.first) and len(each.last) for each in self.details)

    def _weight_table(self) -> SheetTable:
        """One neuron has a row for each run. More would be too wide, so each weight has a row."""
        weights, network = tabulated_weights(self.network), self.network
        moments = (
            ("initial", tr("Initial {name}"), np.array([each.first for each in self.details])),
            ("final", tr("Final {name}"), np.array([each.last for each in self.details])),
        )
        labels = [f"w{each.number}" for each in weights]

        def column(moment: str, title: str, name: str, values: Floats) -> Column:
            return Column(f"{moment}_{name}", title.format(name=name), values.tolist(), figure)

        if len({each.unit for each in weights}) == 1 and len(weights) <= _MOST_WEIGHTS_ACROSS:
            across = (
                column(moment, title, label, values)
                for moment, title, table in moments
                for label, values in zip(labels, table.T, strict=True)
            )
            columns = [self._name_column, *across, self._epoch_column]
            return SheetTable("weights", tr("Weights"), columns, 1, range(len(columns))[-1:])
        sources = [
            "−1" if each.link is None else network.label(network.links.sources[each.link])
            for each in weights
        ]
        columns = [
            Column("weight", tr("Weight"), labels),
            Column("unit", tr("Of unit"), [network.label(each.unit) for each in weights]),
            Column("source", tr("From unit"), sources),
            *(
                column(moment, title, name, table[at])
                for at, name in enumerate(self.names)
                for moment, title, table in moments
            ),
        ]
        return SheetTable("weights", tr("Weights"), columns, 3)

    # A row for each sample.

    def _sample_table(
        self, key: str, heading: str, patterns: PatternSet, outputs: list[Floats]
    ) -> SheetTable:
        columns = [Column("sample", tr("Sample"), list(map(patterns.label, range(len(patterns)))))]
        if len(inputs := input_columns(patterns)) <= _MOST_INPUTS_SHOWN:
            columns += map(_column, inputs)
        optional = range(1, len(columns))
        if key == "test":
            columns += self._decoded(patterns.targets)
        keys = len(columns)
        for name, answers in zip(self.names, map(self._decoded, outputs), strict=True):
            for each in answers:
                title = name + f" {each.title}" * (len(answers) > 1)
                columns.append(each._replace(name=f"output_{title}", title=title))
        return SheetTable(key, heading, columns, keys, optional)

    def _decoded(self, outputs: Floats) -> list[Column]:
        """Targets or answers in the user's terms, which only the training set is sure to know."""
        training, threshold = self.plan.patterns, self.plan.threshold
        coding = training.coding
        is_one_choice = not coding or coding.is_one_of_n
        if threshold is not None and is_one_choice and is_one_of_n(training.targets, threshold):
            names = class_names(training, self.network)
            winners = (np.flatnonzero(row == row.max()) for row in outputs)
            classes = [names[each[0]] if len(each) == 1 else UNKNOWN for each in winners]
            return [Column("class", tr("class"), classes, readable)]
        if threshold is not None and not coding:
            off, on = training.target_levels
            outputs = np.where(outputs > threshold, on, off)
        return list(map(_column, output_columns(training, outputs)))


def _column(text: TextColumn) -> Column:
    if not text.is_numeric:
        return Column(text.title, text.title, list(text.cells), readable)
    return Column(text.title, text.title, [float(cell or "nan") for cell in text.cells], figure)


def _percentage(value: float) -> str:
    return decimal(value, ".1f")


def _error(value: float) -> str:
    """Runs that end near one minimum differ only in the later digits."""
    return decimal(value, ".6g")
