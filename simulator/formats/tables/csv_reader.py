"""Splitting CSV and TSV text into cells, whichever separator it has."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice

from simulator.errors import FileError
from simulator.formats.tables.cells.comments import (
    SIGN,
    Comments,
    with_title_as_comment,
    without_remark,
)
from simulator.formats.tables.cells.grid import Grid, ReadOptions, Row, filled
from simulator.formats.tables.cells.numbers import is_number
from simulator.formats.tables.separators import Guess, guess_separator, with_plain_blanks
from simulator.formats.text import lines_of, pieces_of
from simulator.i18n import tr
from simulator.model.limits import MAX_TABLE_CELLS, check_table_size

_SAMPLE_CHARACTERS, _SAMPLE_ROWS, _HEADER_ROWS = 500_000, 200, 10
_SEP_LINE = re.compile(r'"?sep=([^\n"])"?[ \t;,]*(?=\n)', re.IGNORECASE)
_C45_ENDING = re.compile(r"(?<=[^.])\.(?:\|.*)?$")


def parse_csv(text: str, options: ReadOptions) -> Grid:
    separator = options.separator
    if stated := _SEP_LINE.match(text):
        separator, text = separator or stated[1], text[stated.end() :]
    text = with_title_as_comment(text)
    plain = _plain_lines(text)
    guess = Guess(separator)
    if not separator:
        guess = guess_separator(list(map(without_remark, plain)), options.decimal)
    if guess.divider:
        text = text.replace(guess.divider, " ")
        plain = _plain_lines(text)
    _check_cell_count(text, guess.separator)
    grid = Grid([], [], guess.separator, doubt=guess.doubt)
    _split(text, grid, plain)
    _drop_final_stops(grid.rows)
    if guess.is_one_column and not guess.doubt and any("," in line for line in plain[-3:]):
        grid.notices.append(tr("The file was read as a single column with decimal commas."))
    grid.notices += [guess.notice] if guess.notice else []
    return grid if separator or guess.is_one_column else unpacked(grid, options)


def parse_lines(lines: list[tuple[int, str]], separator: str) -> Grid:
    """Rows that were found in another way, each with the number of its line."""
    text = "\n".join(" ".join(row.split("\n")) for _, row in lines)
    try:
        grid = parse_csv(text, ReadOptions(separator=separator))
    except FileError as error:
        error.line = error.line and lines[error.line - 1][0]
        raise
    grid.lines = [lines[at - 1][0] for at in grid.lines]
    grid.comments = {lines[at - 1][0]: comment for at, comment in grid.comments.items()}
    return grid


def unpacked(grid: Grid, options: ReadOptions) -> Grid:
    """A spreadsheet that expects another separator puts each whole line into its first column."""
    if not grid.rows or any(filled(row) > 1 or not row[0] for row in grid.rows):
        return grid
    cells = [row[0] for row in grid.rows]
    if sum(map(is_number, cells[:_SAMPLE_ROWS])) * 2 > len(cells[:_SAMPLE_ROWS]):
        return grid
    guess = guess_separator(_plain_lines("\n".join(cells[:_SAMPLE_ROWS])), options.decimal)
    separator = options.separator or guess.separator
    if guess.is_one_column or not any(separator in cell for cell in cells[-2:]):
        return grid
    split = parse_lines(list(zip(grid.lines, cells, strict=True)), separator)
    widths = Counter(map(len, split.rows))
    has_numbers = any(is_number(cell) for row in split.rows[-3:] for cell in row)
    if not has_numbers or max(widths.values()) * 2 <= len(split.rows):
        return grid
    split.sheets, split.sheet = grid.sheets, grid.sheet
    note = tr("Each row was a single cell, which was split into columns.")
    split.notices += [*grid.notices, note]
    return split


def _plain_lines(text: str) -> list[str]:
    """A sample of the lines that are surely no comments, unless all the data begin like one."""
    lines = [line for line in lines_of(text[:_SAMPLE_CHARACTERS]) if line.strip(" \t;,")]
    plain = list(islice((line for line in lines if not SIGN.match(line)), _SAMPLE_ROWS))
    if len(plain) < 2:
        plain = [line for line in lines if not re.match(r"\s*(?:[#%]+|//)(?:\s|$)", line)]
    return plain[:_SAMPLE_ROWS]


def _split(text: str, grid: Grid, plain: list[str]) -> None:
    separator, comments = grid.separator, Comments(plain, grid.separator)
    # MATLAB ends rows so, and a spreadsheet that expects semicolons pads them so.
    padded = separator != ";" and sum(line.rstrip().endswith(";") for line in plain) * 2 > len(
        plain
    )
    # Spaces after a closing quotation mark are harmless, but the strict reader refuses them.
    spaced_quote = re.compile(rf'" +(?=[{re.escape(separator.strip(" "))}\n]|\Z)')
    start, cells = 1, 0

    def prepared_lines() -> Iterator[str]:
        for number, line in enumerate(lines_of(text), 1):
            if number == start:  # Any other line continues a quoted cell.
                if comments.is_comment(line, not grid.rows):
                    grid.comments[number], line = line, ""
                line = comments.trimmed(line)
                if separator == " " and len(grid.rows) < _HEADER_ROWS:
                    line = comments.with_whole_names(line)
            if line:
                line = line.rstrip().rstrip(";") if padded else line
                line = with_plain_blanks(line) if separator == " " else line
                line = spaced_quote.sub('"', line) if '" ' in line else line
                grid.starts_quoted = line.startswith('"')
            yield line + "\n"

    reader = csv.reader(prepared_lines(), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            cells += len(row)
            check_table_size(cells, len(row))
            if any(row := [cell.strip() for cell in row]):
                grid.rows.append(row)
                grid.lines.append(start)
            start = reader.line_num + 1
    except csv.Error as error:
        cause = tr("a quotation mark is not closed or is out of place, or a cell is far too long")
        raise FileError(cause, start) from error


def _drop_final_stops(rows: list[Row]) -> None:
    """C4.5 and some UCI files end each row with a full stop, and perhaps a remark after a bar."""
    data = rows[1:]
    if data and all(len(row) > 1 and _C45_ENDING.search(row[-1]) for row in data):
        for row in rows:
            row[-1] = _C45_ENDING.sub("", row[-1])


def _check_cell_count(text: str, separator: str) -> None:
    """Counting is far quicker than splitting. An empty line counts as a cell."""
    cells = text.count("\n")
    if separator != " ":
        check_table_size(cells + text.count(separator), 0)
    elif len(text) > MAX_TABLE_CELLS:
        check_table_size(cells, 0)
        for cells in accumulate(len(piece.split()) for piece in pieces_of(text)):
            check_table_size(cells, 0)
