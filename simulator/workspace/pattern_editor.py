"""The pattern editor's commands on the shown set. Each is one step to undo.

Columns count from the first input; NAMES stands for the column of pattern names before it.
"""

from collections.abc import Sequence

import numpy as np

from simulator.analysis.classes import targets_for
from simulator.errors import UserError, quoted
from simulator.formats.clipboard import cells_text, parse_cells
from simulator.formats.text import exact, number
from simulator.i18n import tr
from simulator.model import pattern_editing as edits
from simulator.model.arrays import Floats, Indices
from simulator.model.pattern_editing import BLANK
from simulator.model.patterns import PatternSet
from simulator.workspace.documents import with_role
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, SetRole, Source

NAMES = -1


class PatternEditor:
    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def patterns(self) -> PatternSet:
        assert self.session.shown_set
        return self.session.shown_set.patterns

    @property
    def width(self) -> int:
        return self.patterns.input_count + self.patterns.output_count

    # Sets.

    def add_set(self, patterns: PatternSet, title: str) -> None:
        sets = (*self.session.state.sets, OpenSet(patterns, Source(title), SetRole.SPARE))
        training = self.session.state.with_role(SetRole.TRAINING)
        if training is None or training.source.is_example:
            sets = with_role(sets, len(sets) - 1, SetRole.TRAINING)
        self.session.change_sets(tr("New patterns"), sets, len(sets) - 1)

    def close_set(self) -> None:
        sets, shown = self.session.state.sets, self.session.shown
        self.session.change_sets(tr("Close patterns"), sets[:shown] + sets[shown + 1 :], 0)

    def set_role(self, role: SetRole) -> None:
        sets = with_role(self.session.state.sets, self.session.shown, role)
        self.session.change_sets(tr("Change role"), sets, self.session.shown)

    # Rows.

    def add_rows(self, at: int, rows: Sequence[int] | Indices = (BLANK,)) -> None:
        """Blank rows, or copies of the given ones."""
        order = edits.inserted(len(self.patterns), at, rows)
        self.session.edit_patterns(tr("Add rows"), edits.take_rows(self.patterns, order))
        self.session.show(at)

    def delete_rows(self, rows: Indices) -> None:
        order = np.delete(np.arange(len(self.patterns)), rows)
        self.session.edit_patterns(tr("Delete rows"), edits.take_rows(self.patterns, order))

    def move_rows(self, rows: Indices, step: int) -> bool:
        order = edits.shifted(len(self.patterns), rows, step)
        if moved := bool((order != np.arange(len(order))).any()):
            self.session.edit_patterns(tr("Move rows"), edits.take_rows(self.patterns, order))
        return moved

    # Columns.

    def add_column(self, after: int, as_input: bool) -> None:
        """After this column if it is on that side, and otherwise as the last of the side."""
        inputs = self.patterns.input_count
        first, last = (0, inputs) if as_input else (inputs, self.width)
        at = after + 1 if first <= after < last else last
        self._take_columns(
            tr("Add column"), edits.inserted(self.width, at, [BLANK]), inputs + as_input
        )

    def duplicate_columns(self, columns: Indices) -> None:
        inputs = self.patterns.input_count
        order = np.sort(np.append(np.arange(self.width), columns))
        self._take_columns(tr("Duplicate columns"), order, int((order < inputs).sum()))

    def delete_columns(self, columns: Indices) -> None:
        order = np.delete(np.arange(self.width), columns)
        self._take_columns(
            tr("Delete columns"), order, int((order < self.patterns.input_count).sum())
        )

    def move_columns(self, columns: Indices, step: int) -> bool:
        """At the border between inputs and targets, a column changes sides and stays in place."""
        inputs = self.patterns.input_count
        if (inputs - 1 if step > 0 else inputs) in columns:
            self._take_columns(tr("Move columns"), np.arange(self.width), inputs - step)
            return False
        order = edits.shifted(self.width, columns, step)
        if moved := bool((order != np.arange(len(order))).any()):
            self._take_columns(tr("Move columns"), order, inputs)
        return moved

    def _take_columns(self, label: str, order: Indices, inputs: int) -> None:
        self.session.edit_patterns(label, edits.take_columns(self.patterns, order, inputs))

    def rename_column(self, column: int, name: str) -> None:
        self.session.edit_patterns(
            tr("Rename column"), edits.name_columns(self.patterns, column, [name])
        )

    def column_name(self, column: int) -> str:
        patterns = self.patterns
        if patterns.column_names and patterns.column_names[column]:
            return patterns.column_names[column]
        inputs = patterns.input_count
        return f"x{column + 1}" if column < inputs else f"t{column - inputs + 1}"

    # Cells.

    def value(self, row: int, column: int) -> float:
        inputs = self.patterns.input_count
        side = self.patterns.inputs if column < inputs else self.patterns.targets
        return float(side[row, column if column < inputs else column - inputs])

    def text(self, row: int, column: int) -> str:
        if column == NAMES:
            return self.patterns.names[row] if self.patterns.names else ""
        return exact(self.value(row, column))

    def type_in(self, row: int, column: int, text: str) -> None:
        if column == NAMES:
            changed = edits.name_rows(self.patterns, row, [text])
        else:
            changed = edits.set_cells(
                self.patterns, row, column, np.array([[number(text.strip() or "0")]])
            )
        self.session.edit_patterns(tr("Edit cell"), changed)

    def fill(self, blocks: Sequence[tuple[range, range]], value: float = 0.0) -> None:
        """Give every cell of these blocks one value; names are cleared."""
        patterns = self.patterns
        for rows, columns in blocks:
            if NAMES in columns:
                patterns, columns = (
                    edits.name_rows(patterns, rows.start, [""] * len(rows)),
                    columns[1:],
                )
            block = np.full((len(rows), len(columns)), value)
            patterns = edits.set_cells(patterns, rows.start, columns.start, block)
        self.session.edit_patterns(tr("Fill cells"), patterns)

    def copied_text(self, rows: Indices, columns: Indices, decimal_sign: str) -> str:
        """Spreadsheets read numbers only with the decimal sign of the user's region."""
        patterns = self.patterns
        table = np.hstack([patterns.inputs[rows], patterns.targets[rows]])[:, columns[columns >= 0]]
        cells = [
            [exact(value).replace(".", decimal_sign) for value in row] for row in table.tolist()
        ]
        if NAMES in columns:
            cells = [[self.text(row, NAMES), *rest] for row, rest in zip(rows, cells, strict=True)]
        return cells_text(cells)

    def paste(self, text: str, rows: range, columns: range) -> None:
        """Paste at the block's corner; a single number fills the block.

        A first row of words names the columns, and a first column of words names the rows.
        """
        cells = [line for line in parse_cells(text) if any(line)]
        if not cells:
            raise UserError(tr("The clipboard holds no cells."))
        row, column = rows.start, columns.start
        if len(cells) == len(cells[0]) == 1 and column != NAMES:
            self.fill([(rows or range(1), columns)], number(cells[0][0]))
            return
        titles = cells.pop(0) if len(cells) > 1 and _are_titles(cells[0], cells[1:]) else []
        names = [line[0] for line in cells]
        has_names = _are_words(names) and column <= 0
        if column == NAMES and not has_names:  # Numbers are names only if nothing else fits.
            has_names = len(cells[0]) > self.width or not any(names)
        first = 1 if has_names else 0
        column = max(column, 0)
        patterns = edits.set_cells(self.patterns, row, column, _numbers(cells, first, bool(titles)))
        if has_names:
            patterns = edits.name_rows(patterns, row, names)
        if titles:
            patterns = edits.name_columns(patterns, column, titles[first:])
        self.session.edit_patterns(tr("Paste"), patterns)

    # Drawing.

    def draw(self, inputs: Sequence[int], on: bool, stroke: object) -> None:
        values = np.full((1, self.patterns.input_count), np.nan)
        values[0, list(inputs)] = edits.levels(self.patterns.inputs)[on]
        changed = edits.set_cells(self.patterns, self.session.pattern, 0, values)
        self.session.edit_patterns(tr("Draw"), changed, gesture=stroke)

    def add_noise(self, share: float) -> None:
        patterns, row = self.patterns, self.session.pattern
        seed = self.session.state.training.seed * 1000 + len(self.session.history.undoable)
        noisy = edits.with_noise(patterns.inputs[row], share, edits.levels(patterns.inputs), seed)
        self.session.edit_patterns(tr("Add noise"), edits.set_cells(patterns, row, 0, noisy[None]))

    def set_class(self, chosen: int) -> None:
        patterns = self.patterns
        targets = targets_for(patterns, chosen)[None]
        changed = edits.set_cells(patterns, self.session.pattern, patterns.input_count, targets)
        self.session.edit_patterns(tr("Change class"), changed)

    def add_point(self, inputs: Sequence[float], chosen: int) -> None:
        patterns = self.patterns
        values = np.append(inputs, targets_for(patterns, chosen))[None]
        self.session.edit_patterns(
            tr("Add point"), edits.set_cells(patterns, len(patterns), 0, values)
        )
        self.session.show(len(patterns))


def _is_number(cell: str) -> bool:
    try:
        number(cell)
    except UserError:
        return False
    return True


def _are_words(cells: Sequence[str]) -> bool:
    return any(cells) and not any(map(_is_number, cells))


def _are_titles(first: list[str], rest: list[list[str]]) -> bool:
    return _are_words(first) and any(map(_is_number, rest[0]))


def _numbers(cells: list[list[str]], first_column: int, below_titles: bool) -> Floats:
    """An empty cell leaves the old value."""
    values = np.full((len(cells), len(cells[0]) - first_column), np.nan)
    has_commas = any("," in cell for line in cells for cell in line[first_column:])
    for row, line in enumerate(cells):
        for column, cell in enumerate(line[first_column:]):
            try:
                if has_commas and "." in cell:
                    cause = tr("{word} is unclear among decimal commas; remove its point or comma")
                    raise UserError(cause.format(word=quoted(cell)))
                values[row, column] = number(cell) if cell else np.nan
            except UserError as error:
                message = tr("Nothing was pasted. Row {row}, column {column} of the copy: {cause}.")
                raise UserError(
                    message.format(
                        row=row + 1 + below_titles, column=column + 1 + first_column, cause=error
                    )
                ) from error
    return values
