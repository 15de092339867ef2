"""Weka's ARFF files, dense or sparse.

SciPy's reader refuses strings, accents and sparse rows, and liac-arff's refuses dates, cuts the
decimals off `integer` columns and can hang on a list of categories. So we read it ourselves.
"""

import re

from simulator.errors import FileError, quoted
from simulator.formats.table_grid import Grid, Stored
from simulator.formats.text import lines_of, pieces_of
from simulator.i18n import tr
from simulator.model.limits import check_table_size, check_table_text

SIGNATURE = re.compile(r"^[ \t]*@attribute\s", re.IGNORECASE | re.MULTILINE)
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_ESCAPED = r"""\\[\\'"]"""  # Or each such mark would start a search to the line's end.
_CONTENT = re.compile(rf"(?:{_QUOTED}|{_ESCAPED}|[^%])*+")
_ITEM = re.compile(rf"(?:{_QUOTED}|{_ESCAPED}|[^,])*+")
_DATA_ROW = re.compile(r"^[^\S\n]*+[^%@\s]", re.MULTILINE)
_WORD = re.compile(rf"{_QUOTED}|\S+")
_NUMERIC_TYPES = ("numeric", "real", "integer")


def parse_arff(text: str) -> Grid:
    grid, in_data = Grid([], []), False
    numeric: list[bool] = []
    text, characters = text.lstrip("\ufeff").rstrip("\x1a"), 0
    check_table_size(text.count("\n"), 0)
    for line, raw in enumerate(lines_of(text), 1):
        row = (_match(_CONTENT, raw) if "%" in raw else raw).strip()
        if not row:
            continue
        if in_data:
            check_table_size((len(grid.rows) + 1) * len(numeric), len(numeric))
            cells = _cells(row, grid, line)
            if row.startswith("{"):
                check_table_text(characters := characters + sum(map(len, cells)))
            grid.rows.append([Stored(c) if n else c for c, n in zip(cells, numeric, strict=True)])
            grid.lines.append(line)
        elif row.lower() == "@data" and numeric:
            in_data = True
            _check_row_count(text, len(numeric))
        elif not row.lower().startswith("@relation"):
            name, kind, categories = _attribute(row, line)
            grid.declared.append((name, categories))
            numeric.append(kind.startswith(_NUMERIC_TYPES))
            check_table_size(0, len(numeric))
    if not in_data:
        raise FileError(tr("the @data line is missing"))
    return grid


def _check_row_count(text: str, width: int) -> None:
    rows = 0
    for piece in pieces_of(text):
        rows += len(_DATA_ROW.findall(piece))
        check_table_size(rows * width, width)


def _attribute(row: str, line: int) -> tuple[str, str, tuple[str, ...]]:
    found = _ATTRIBUTE.fullmatch(row)
    if not found:
        cause = tr("expected @attribute or @data, but found {text}")
        raise FileError(cause.format(text=quoted(row)), line)
    name, kind = _unquoted(found[1]), found[2]
    if kind.startswith("{") and kind.endswith("}"):
        return name, "", tuple(dict.fromkeys(filter(None, map(_unquoted, _items(kind[1:-1])))))
    if not kind.lower().startswith((*_NUMERIC_TYPES, "string", "date")):
        cause = tr("the type {kind} is not numeric, string, date or a {{list}} of categories")
        raise FileError(cause.format(kind=quoted(kind)), line)
    return name, kind.lower(), ()


def _cells(row: str, grid: Grid, line: int) -> list[str]:
    width = len(grid.declared)
    if row.startswith("{") and row.endswith("}"):
        # What a sparse row leaves out is 0, or the first category.
        cells = [categories[0] if categories else "0" for _, categories in grid.declared]
        for item in filter(None, _items(row[1:-1])):
            found = re.fullmatch(r"(\d{1,9})\s+(.+)", item)
            if not found or int(found[1]) >= width:
                cause = tr("{text} is not an attribute's number followed by its value")
                raise FileError(cause.format(text=quoted(item)), line)
            cells[int(found[1])] = _unquoted(found[2])
        return cells
    items = _items(row)
    if len(items) == 1 and width > 1:
        items = _WORD.findall(row)
    if len(items) == width + 1 and not items[-1]:
        items.pop()
    if len(items) != width:
        cause = tr("this row has {found} values, but {expected} attributes are declared")
        raise FileError(cause.format(found=len(items), expected=width), line)
    return [_unquoted(item) for item in items]


def _items(text: str) -> list[str]:
    if "'" not in text and '"' not in text:
        return [item.strip() for item in text.split(",")]
    items, at = [], 0
    while at <= len(text):
        item = _match(_ITEM, text, at)
        items.append(item.strip())
        at += len(item) + 1
    return items


def _match(pattern: re.Pattern[str], text: str, start: int = 0) -> str:
    found = pattern.match(text, start)
    return found[0] if found else ""


def _unquoted(item: str) -> str:
    if len(item) < 2 or item[0] not in "'\"" or item[-1] != item[0]:
        return item
    return re.sub(r"\\(.)", lambda m: " " if m[1] in "nrt" else m[1], item[1:-1]).strip()
