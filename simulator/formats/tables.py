"""Opening tables. As with SNNS files, their content tells their kind."""

import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from simulator.errors import FileError, quoted
from simulator.formats import arff_reader
from simulator.formats.clipboard import restored
from simulator.formats.csv_reader import parse_csv
from simulator.formats.files import SUFFIXES as SNNS_SUFFIXES
from simulator.formats.files import TABLE_SUFFIXES
from simulator.formats.table_grid import Grid, ReadOptions, Stored
from simulator.formats.table_layout import Body, find_body
from simulator.formats.table_numbers import typed_columns
from simulator.formats.text import decode, naming, read_bytes
from simulator.formats.xlsx_reader import parse_xlsx
from simulator.i18n import tr
from simulator.model.limits import MAX_TABLE_BYTES
from simulator.model.table import Column, Role, Table, folded

# In front of a column's name, these give its role. They are never translated.
ROLE_MARKS = {
    Role.INPUT: "input: ",
    Role.TARGET: "target: ",
    Role.NAMES: "names: ",
    Role.IGNORED: "ignored: ",
}


def check_table_name(path: Path) -> None:
    if path.suffix.lower() in {*TABLE_SUFFIXES, *SNNS_SUFFIXES.values()} - {".csv", ".tsv", ".txt"}:
        raise FileError(tr("a table is saved as .csv or .tsv; choose such a name"), path=path)


def open_table(path: Path, options: ReadOptions | None = None) -> Table:
    options = options or ReadOptions()
    with naming(path):
        return _table(_grid(read_bytes(path, MAX_TABLE_BYTES), path, options), options)


def _grid(data: bytes, path: Path, options: ReadOptions) -> Grid:
    if data.startswith(b"PK\x03\x04"):
        return parse_xlsx(data, options.sheet)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(tr("an old or password-protected workbook; save it as xlsx or CSV"))
    if options.sheet:
        raise FileError(tr("only a workbook has sheets"))
    text = unicodedata.normalize("NFC", decode(data))
    if "\0" in text or (data and not text and len(data) > 4):
        line = text.count("\n", 0, max(0, text.find("\0"))) + 1
        raise FileError(tr("this is not text, so not a CSV, TSV or ARFF table"), line)
    if text.strip() and (
        path.suffix.lower() == ".arff" or arff_reader.SIGNATURE.search(text[:100_000])
    ):
        return arff_reader.parse_arff(text)
    return parse_csv(text, options.separator)


def _table(grid: Grid, options: ReadOptions) -> Table:
    if not grid.rows:
        raise FileError(tr("the table has no rows of data"))
    if grid.declared:
        cells = [list(column) for column in zip(*grid.rows, strict=True)]
        body = Body([name for name, _ in grid.declared], cells, grid.lines, [], 0)
    else:
        body = find_body(grid, options.header)
    names, roles = _names(body.header or [""] * len(body.columns))
    if Role.INPUT in roles and grid.separator == ",":  # As we export it.
        options = replace(options, decimal=options.decimal or ".")
    cells = [_cleaned(column) for column in body.columns]
    columns, notes = typed_columns(names, cells, grid.separator, options)
    columns = [replace(column, role=role) for column, role in zip(columns, roles, strict=True)]
    if body.header and not body.header[0] and len(columns) > 2 and _counts_rows(columns[0]):
        columns[0] = replace(columns[0], role=Role.IGNORED)  # As pandas and R write it.
    for at, (_, categories) in enumerate(grid.declared):
        if categories:
            columns[at] = _with_categories(columns[at], categories, grid.lines, options)
    notices = (*grid.notices, *body.notices, *notes)
    return Table(
        tuple(columns),
        body.lines,
        bool(body.header),
        grid.sheets,
        grid.sheet,
        notices,
        grid.separator,
        body.header_rows,
    )


def _cleaned(cells: list[str]) -> list[str]:
    """Without what spreadsheets and web pages add: ="007", an apostrophe, invisible characters."""

    def clean(cell: str) -> str:
        cell = unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\u200e\u200f]", "", cell))
        return " ".join(re.sub(r'^="([^"]*)"$', r"\1", restored(cell)).split())

    odd = re.compile(r"[^ -~À-ÿ]|  |^['=]").search
    changes = {cell: clean(cell) for cell in set(cells) if odd(cell)}
    if not changes:
        return cells
    return [cell if isinstance(cell, Stored) else changes.get(cell, cell) for cell in cells]


def _names(header: list[str]) -> tuple[list[str], list[Role | None]]:
    """A different name for every column."""
    names, roles, taken = [], [], set()
    for at, title in enumerate(_cleaned(header), 1):
        role = next((role for role, mark in ROLE_MARKS.items() if title.startswith(mark)), None)
        # Not translated: a saved coding finds its columns by these names.
        name = str(title.removeprefix(ROLE_MARKS[role]) if role else title) or f"column {at}"
        while name in taken:
            name = f"{name} ({at})"
        taken.add(name)
        names.append(name)
        roles.append(role)
    return names, roles


def _counts_rows(column: Column) -> bool:
    return (
        column.is_numeric
        and len(set(column.cells)) == len(column.cells)
        and all(cell.isdecimal() for cell in column.cells)
    )


def _with_categories(
    column: Column, categories: tuple[str, ...], lines: list[int], options: ReadOptions
) -> Column:
    """What is declared is a category, even if it is a number or "NA"."""
    declared = _cleaned(list(categories))
    known = {folded(each): each for each in declared} | {each: each for each in declared}
    cells, missing = list(column.cells), column.missing.copy()
    for row, cell in enumerate(cells):
        if category := known.get(cell) or known.get(folded(cell)):
            cells[row], missing[row] = category, cell in options.missing
        elif not missing[row]:
            cause = tr("{value} is not among the declared categories of {name}")
            raise FileError(cause.format(value=quoted(cell), name=quoted(column.name)), lines[row])
    return replace(column, cells=cells, missing=missing, is_numeric=False, declared=tuple(declared))
