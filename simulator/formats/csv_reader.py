"""Splitting CSV and TSV text into cells, whichever separator it has."""

import csv
import io
import re
from collections import Counter
from itertools import accumulate, islice

from simulator.errors import FileError
from simulator.formats.table_grid import Grid
from simulator.formats.text import pieces_of
from simulator.i18n import tr
from simulator.model.limits import MAX_TABLE_CELLS, check_table_size

_SEPARATORS = "\t;|,"  # The comma is last, because it may be a decimal sign.
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 500_000, 200
_SEP_LINE = re.compile(r'"?sep=([^\n"])"?[ \t;,]*(?=\n)', re.IGNORECASE)
_DECIMAL_COMMA = r"[-+]?(?:\d+|\d{1,3}(?:\.\d{3})+)(?:,\d+)?(?:[eE][-+]?\d+)?"
_SPACED = re.compile(rf"{_DECIMAL_COMMA}(?: +{_DECIMAL_COMMA})+")


def parse_csv(text: str, separator: str = "") -> Grid:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if stated := _SEP_LINE.match(text):
        separator, text = separator or stated[1], text[stated.end() :]
    separator = separator or _separator(text[:_SAMPLE_CHARACTERS])
    _check_cell_count(text, separator)
    if separator == " ":
        text = "\n".join(line.strip() for line in text.replace("\t", " ").split("\n"))
    # Spaces after a closing quotation mark are harmless, but the strict reader refuses them.
    text = re.sub(rf'" +(?=[{re.escape(separator.strip(" "))}\n]|\Z)', '"', text)
    grid = Grid([], [], separator)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line, cells = 1, 0
    try:
        for row in reader:
            cells += len(row)
            check_table_size(cells, len(row))
            if any(row := [cell.strip() for cell in row]):
                grid.rows.append(row)
                grid.lines.append(line)
            line = reader.line_num + 1
    except csv.Error as error:
        cause = tr("a quotation mark is not closed or is out of place, or a cell is far too long")
        raise FileError(cause, line) from error
    if separator == "\t" and "\t" not in text and "," in text:
        grid.notices.append(tr("The file was read as a single column with decimal commas."))
    return grid


def _check_cell_count(text: str, separator: str) -> None:
    """Counting is far quicker than splitting. An empty line counts as a cell."""
    cells = text.count("\n")
    if separator != " ":
        check_table_size(cells + text.count(separator), 0)
    elif len(text) > MAX_TABLE_CELLS:
        check_table_size(cells, 0)
        for cells in accumulate(len(piece.split()) for piece in pieces_of(text)):
            check_table_size(cells, 0)


def _separator(sample: str) -> str:
    """The one that gives most rows the same number of cells."""
    lines = [line.strip() for line in sample.split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS]]
    lines = [line for line in lines if line and not line.startswith("#")]
    shares = {separator: _regularity(sample, separator) for separator in _SEPARATORS}
    best = max(shares.values())
    chosen = next(each for each in _SEPARATORS if shares[each] >= 0.6 * best)
    if chosen == "," and _is_one_column(lines):
        return "\t"
    if best > 0.4 and chosen != ",":
        return chosen
    if sum(bool(_SPACED.fullmatch(line)) for line in lines) * 2 > len(lines):
        return " "
    if best > 0.4:
        return chosen
    spaced = sum(bool(re.search(r"(?:^| )[-+.]?\d\S* | [-+.]?\d", line)) for line in lines)
    return " " if spaced * 2 > len(lines) else chosen if best else ","


def _is_one_column(lines: list[str]) -> bool:
    """A single name above values such as 1,5: a series with decimal commas."""
    values = [line for line in lines if re.fullmatch(_DECIMAL_COMMA, line)]
    first = lines.index(values[0]) if values else 0
    named = first > 0 and "," not in lines[first - 1]
    uneven = any("," not in value for value in values)
    return (named or (uneven and not first)) and len(values) > 0.8 * (len(lines) - first)


def _regularity(sample: str, separator: str) -> float:
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    rows = (row for row in reader if any(row) and not row[0].startswith("# "))
    try:
        widths = Counter(map(len, islice(rows, _SAMPLE_ROWS)))
    except csv.Error:
        return 0.0
    split = [count for width, count in widths.items() if width > 1]
    return max(split) / widths.total() if split else 0.0
