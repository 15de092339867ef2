"""Importing tables into the session, and exporting patterns and predictions."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from simulator.analysis.categories import Histogram, histogram
from simulator.analysis.preprocessing import Plan, plan_import
from simulator.analysis.recipes import Recipe, Scaling, Use, default_uses, uses_like
from simulator.analysis.scores import Evaluation
from simulator.errors import UserError, quoted
from simulator.formats.csv_writer import save_patterns, save_predictions
from simulator.formats.files import TABLE_SUFFIXES as SUFFIXES
from simulator.formats.files import is_table
from simulator.formats.table_grid import ReadOptions
from simulator.formats.tables import open_table
from simulator.i18n import tr, trn
from simulator.model.arrays import Flags
from simulator.model.coding import Coding
from simulator.model.patterns import PatternSet
from simulator.model.table import Role, Table, listed
from simulator.workspace.documents import Loaded
from simulator.workspace.state import OpenSet, SetRole, Source

__all__ = ["SUFFIXES", "TableImport", "export_patterns", "export_predictions", "is_table"]

_PARTS = {SetRole.TRAINING: "_train", SetRole.VALIDATION: "_valid", SetRole.TEST: "_test"}


def export_patterns(patterns: PatternSet, path: Path, decimal_comma: bool = False) -> None:
    save_patterns(patterns, path, decimal_comma)


def export_predictions(evaluation: Evaluation, path: Path, decimal_comma: bool = False) -> None:
    save_predictions(evaluation.patterns, evaluation.results().outputs, path, decimal_comma)


class TableImport:
    """An import whose choices are still being made. After each, it has a plan or a problem."""

    def __init__(self, path: Path, like: PatternSet | None = None) -> None:
        self.path = path
        self.like_role = SetRole.TEST  # Of data that is coded like the training set.
        self.plan: Plan | None = None
        self.problem = ""
        self._training_coding = like.coding if like else None
        self._unreadable = False
        self._histograms: dict[tuple[int, bool], Histogram] = {}
        self.table = open_table(path)
        self.options = ReadOptions(self.table.sheet)
        self.own_recipe = Recipe(default_uses(self.table))
        # A file that we exported holds what the network saw, which needs no more scaling.
        if not any(column.role is Role.INPUT for column in self.table.columns):
            self.own_recipe = replace(self.own_recipe, scaling=Scaling.UNIT)
        self.offered = self._suitable(self.table)
        self.is_like = self.offered is not None
        self._replan()

    @property
    def recipe(self) -> Recipe:
        if self.is_like and self.offered:
            uses = uses_like(self.table, self.offered)
            return Recipe(uses, missing=self.own_recipe.missing, like=self.offered)
        return self.own_recipe

    def reread(self, options: ReadOptions) -> None:
        """If the file cannot be read that way, the old table stays, with a problem."""
        self.options = options
        try:
            table = open_table(self.path, options)
        except UserError as error:
            self.plan, self.problem, self._unreadable = None, str(error), True
            return
        if _outline(table) != _outline(self.table):
            self.own_recipe = replace(self.own_recipe, uses=default_uses(table))
            was_offered, self.offered = self.offered, self._suitable(table)
            self.is_like = bool(self.offered) and (self.is_like or not was_offered)
        self.table, self._histograms, self._unreadable = table, {}, False
        self._replan()

    def choose(self, recipe: Recipe, is_like: bool) -> None:
        """Take a recipe's settings. The columns' uses are set one by one."""
        self.own_recipe = replace(recipe, uses=self.own_recipe.uses)
        self.is_like = is_like and self.offered is not None
        self._replan()

    def set_use(
        self, columns: list[int], role: Role | None = None, nominal: bool | None = None
    ) -> None:
        uses = list(self.own_recipe.uses)
        for at in columns:
            if role is Role.NAMES:  # Only one column can name the patterns.
                uses = [u._replace(role=Role.IGNORED) if u.role is role else u for u in uses]
            uses[at] = Use(role or uses[at].role, uses[at].nominal if nominal is None else nominal)
        self.own_recipe = replace(self.own_recipe, uses=tuple(uses))
        self._replan()

    def histogram(self, column: int, nominal: bool) -> Histogram:
        if (column, nominal) not in self._histograms:
            self._histograms[column, nominal] = histogram(self.table.columns[column], nominal)
        return self._histograms[column, nominal]

    def faulty_cell(self) -> tuple[int, int] | None:
        """The row and column that the problem is about, if it is about a cell."""
        for at, column in enumerate(self.table.columns):
            if column.fault and column.fault.cause in self.problem:
                return column.fault.row, at
        return None

    def dropped_rows(self) -> Flags:
        dropped = np.zeros(len(self.table), dtype=bool)
        if self.plan:
            dropped[self.plan.coding.window :] = True
            dropped[np.concatenate(self.plan.parts)] = False
        return dropped

    @property
    def notices(self) -> list[str]:
        return [*self.table.notices, *(self.plan.notices if self.plan else ())]

    def summary(self) -> str:
        if not self.plan:
            return self.problem
        inputs, outputs = self.plan.coding.input_count, self.plan.output_count
        parts = [
            trn("{count} input", "{count} inputs", inputs).format(count=inputs),
            trn("{count} output", "{count} outputs", outputs).format(count=outputs),
        ]
        if targets := [quoted(each.name) for each in self.plan.coding.columns if each.is_target]:
            parts[1] += f" ({listed(targets, 3)})" if outputs else ""
        for role, rows in zip(self._roles(), self.plan.parts, strict=True):
            if len(rows):
                text = trn("{role}: {count} pattern", "{role}: {count} patterns", len(rows))
                parts.append(text.format(role=tr(role.value), count=len(rows)))
        return " · ".join(parts)

    def loaded(self) -> Loaded:
        if not self.plan:
            raise UserError(self.problem)
        made = [(r, s) for r, s in zip(self._roles(), self.plan.sets(), strict=True) if s]
        sets = tuple(
            OpenSet(each, Source(f"{self.path.stem}{_PARTS[role] * (len(made) > 1)}.pat"), role)
            for role, each in made
        )
        return Loaded(None, Source(""), sets, [f"{self.path.name}: {n}" for n in self.notices])

    def _roles(self) -> list[SetRole]:
        return [self.like_role if self.is_like else SetRole.TRAINING, *list(_PARTS)[1:]]

    def _suitable(self, table: Table) -> Coding | None:
        coding = self._training_coding
        try:
            return coding if coding and uses_like(table, coding) else None
        except UserError:
            return None

    def _replan(self) -> None:
        if self._unreadable:
            return
        try:
            self.plan, self.problem = plan_import(self.table, self.recipe), ""
        except UserError as error:
            self.plan, self.problem = None, str(error)


def _outline(table: Table) -> list[tuple[str, bool]]:
    return [(column.name, column.is_numeric) for column in table.columns]
