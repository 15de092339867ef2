"""Cells as spreadsheets put them on the clipboard."""

import csv
import io
import re
from collections.abc import Iterable

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.model.limits import MAX_TABLE_CELLS

_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?")
_FORMULA = re.compile(r"'*\s*[-+=@]")


def neutralised(cell: str) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    cell = cell.replace("\r", " ")  # Python's csv may leave it unquoted, and it would start a row.
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def restored(cell: str) -> str:
    """The text as it was before `neutralised`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def parse_cells(text: str) -> list[list[str]]:
    """Rows of equal length. A comma never separates, because it may be a decimal sign."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\n\0")
    _check_count(text.count("\n") + text.count("\t" if "\t" in text else ";"))
    if "\t" not in text and ";" not in text:
        _check_count(len(text.split(maxsplit=MAX_TABLE_CELLS)))
        lines = [[word.rstrip(",") for word in line.split()] for line in text.split("\n")]
        # Spaces separate numbers only: "sepal length" is one cell.
        if all(_NUMBER.fullmatch(word.replace("−", "-")) for line in lines for word in line):
            return _padded(lines)
    separator = ";" if ";" in text and "\t" not in text else "\t"
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
    except csv.Error:  # Spreadsheets leave a quotation mark inside a cell as it is.
        rows = [line.split(separator) for line in text.split("\n")]
    return _padded([[restored(cell.strip()) for cell in row] for row in rows])


def _check_count(cells: int) -> None:
    if cells > MAX_TABLE_CELLS:
        message = tr("The text has more than the limit of {count} cells.")
        raise UserError(message.format(count=MAX_TABLE_CELLS))


def _padded(rows: list[list[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    _check_count(width * len(rows))
    return [row + [""] * (width - len(row)) for row in rows] if width else []


def cells_text(rows: Iterable[Iterable[str]]) -> str:
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    writer.writerows(map(neutralised, row) for row in rows)
    return stream.getvalue()
