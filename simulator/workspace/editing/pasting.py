"""Understanding cells pasted from a spreadsheet."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError, quoted
from simulator.formats.tables.cells.numbers import is_missing, is_number, readings
from simulator.formats.tables.clipboard import parse_cells
from simulator.i18n import tr
from simulator.model.arrays import Floats


class Pasted(NamedTuple):
    values: Floats  # NaN for an empty cell.
    titles: list[str]  # One per column, or none.
    names: list[str]  # One per row, or none.


def read_pasted(text: str, decimal_sign: str, may_have_names: bool, width: int | None) -> Pasted:
    """A first row of words holds titles, and a first column of words holds names.

    With `width`, the paste starts in the column of names and that many columns follow it.
    """
    cells = parse_cells(text)
    if not any(map(any, cells)):
        raise UserError(tr("The clipboard holds no cells."))
    has_titles = _are_words(cells[0]) and len(cells) > 1 and any(map(is_number, cells[1]))
    titles = cells.pop(0) if has_titles else []
    names = [line[0] for line in cells]
    has_names = may_have_names and _are_words(names)
    if len(cells[0]) == 1 and all(map(is_number, names[-1].split(","))):
        has_names = False  # Rows of CSV would otherwise rename the patterns without a word.
    if width is not None:  # Numbers are names only if nothing else fits.
        has_names |= len(cells[0]) > width or not any(names)
    values = _numbers([line[has_names:] for line in cells], decimal_sign, (has_titles, has_names))
    return Pasted(values, titles[has_names:], names if has_names else [])


def _are_words(cells: Sequence[str]) -> bool:
    return not (all(map(is_missing, cells)) or any(map(is_number, cells)))


def _numbers(cells: list[list[str]], decimal_sign: str, skipped: tuple[int, int]) -> Floats:
    """Where the cells do not prove the decimal sign, as in 1.500, it is that of this computer."""
    both = np.array([[readings(cell) for cell in line] for line in cells])
    point, comma = np.moveaxis(both.reshape(len(cells), len(cells[0]), 2), -1, 0)
    proves_point, proves_comma = (
        np.isnan(b) & ~np.isnan(a) for a, b in ((point, comma), (comma, point))
    )
    uses_comma = (
        proves_comma.any() if proves_point.any() != proves_comma.any() else decimal_sign == ","
    )
    values = comma if uses_comma else point
    for row, column in np.argwhere(np.isnan(values)).tolist():
        if cell := cells[row][column]:
            message = tr(
                "Nothing was pasted: {cell}, in row {row} and column {column} of the copy, "
                "is not a number."
            )
            raise UserError(
                message.format(
                    cell=quoted(cell), row=row + 1 + skipped[0], column=column + 1 + skipped[1]
                )
            )
    return values
