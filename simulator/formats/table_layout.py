"""Finding the table in a sheet: below its title, above its totals, among empty rows and columns."""

import math
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from simulator.errors import FileError
from simulator.formats.table_grid import Grid
from simulator.formats.table_numbers import is_missing, is_number, readings
from simulator.i18n import tr, trn
from simulator.model.limits import check_table_size
from simulator.model.table import folded, listed

_SAMPLE_ROWS, _TOP_ROWS, _BOTTOM_ROWS = 60, 30, 10
_TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?tota(?:l|ls|is)|sum|soma|summe|gesamt|mean|average|m[ée]dia)"
    r"(?: geral| \(.*\))?\W*",
    re.IGNORECASE,
)

Row = list[str]


class Body(NamedTuple):
    header: Row | None
    columns: list[list[str]]
    lines: list[int]
    notices: list[str]
    header_rows: int


def find_body(grid: Grid, header_rows: int | None) -> Body:
    rows = grid.rows
    sample = rows[:: max(1, len(rows) // _SAMPLE_ROWS)]
    usual = max(Counter(map(_filled, sample)).items(), key=lambda each: each[0] * each[1])[0]
    numeric = _numeric_columns([row for row in sample if _filled(row) * 2 > usual])
    top, is_header = _top(rows, grid.lines, usual, numeric)
    count = int(is_header if header_rows is None else header_rows)
    if header_rows is not None:
        top = _first_header_row(grid, top, count, numeric) if is_header and count else top
    elif grid.separator == "," and not is_header and _has_names_above(grid, top):
        # If the rows are wider, decimal commas have split the numbers.
        _check_widths(rows[top - 1], rows[top:], grid.lines[top:])
    start = top + count
    header = _joined(rows[top:start], numeric) if count else None
    end = _bottom(grid, start, usual, numeric)
    kept = [
        at
        for at in range(start, end)
        if rows[at] != header or not numeric
        if not (rows[at][0].startswith("# ") and (0 in numeric or _filled(rows[at]) < usual))
    ]
    if header and kept and _is_units_row(rows[kept[0]], numeric):
        kept.pop(0)
    if not kept:
        raise FileError(tr("the table has no rows of data"))

    notices = []
    if not header and header_rows is None:
        note = tr("Line {line} was read as data, because it does not look like a header.")
        notices.append(note.format(line=grid.lines[top]))
    elif header and header_rows is None and _counts(header, numeric)[0]:
        note = tr("Line {line} was read as the header, although it holds numbers.")
        notices.append(note.format(line=grid.lines[top]))
    used = {*kept, *range(top, start)}
    if skipped := [line for at, line in enumerate(grid.lines) if at not in used]:
        note = trn(
            "Line {lines} was skipped as a title, a note or a total.",
            "Lines {lines} were skipped as titles, notes or totals.",
            len(skipped),
        )
        notices.append(note.format(lines=listed(skipped, 10)))
    data, lines = [rows[at] for at in kept], [grid.lines[at] for at in kept]
    if grid.separator:
        _check_widths(header, data, lines)
    width = max(len(header or ()), *map(len, data))
    check_table_size(width * len(data), width)
    padded = (row + [""] * (width - len(row)) for row in data)
    columns = [list(cells) for cells in zip(*padded, strict=True)]
    titles = [_cell(header or [], at) for at in range(width)]
    shown = [at for at in range(width) if titles[at] or any(columns[at])]
    header = [titles[at] for at in shown] if header else None
    return Body(header, [columns[at] for at in shown], lines, notices, count)


def _first_header_row(grid: Grid, names: int, count: int, numeric: list[int]) -> int:
    """Where a header of so many rows begins, given the row that looks most like names."""
    first, end = names, names + 1
    while end < min(names + count, len(grid.rows)) and not _counts(grid.rows[end], numeric)[0]:
        end += 1
    while end - first < count and first and grid.lines[first - 1] == grid.lines[first] - 1:
        first -= 1
    return first


def _joined(rows: list[Row], numeric: list[int]) -> Row:
    """One name a column. A heading in an upper row spans the empty cells to its right."""
    rows = [rows[0], *(row for row in rows[1:] if not _is_units_row(row, numeric))]
    names, spans = [], [""] * len(rows)
    for at in range(max(map(len, rows))):
        parts = [_cell(row, at) for row in rows]
        if parts[-1]:
            changed = next(level for level, part in enumerate(parts) if part)
            parts[:changed] = spans[:changed]
        spans = [*parts[:-1], ""] if parts[-1] else [""] * len(rows)
        names.append(" ".join(dict.fromkeys(filter(None, parts))))
    return names


def _has_names_above(grid: Grid, top: int) -> bool:
    if not top or grid.lines[top] != grid.lines[top - 1] + 1:
        return False
    return _filled(grid.rows[top - 1]) > 1 and not any(map(is_number, grid.rows[top - 1]))


def _cell(row: Row, at: int) -> str:
    return row[at] if at < len(row) else ""


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _extent(row: Row) -> int:
    return next(at for at in range(len(row), 0, -1) if row[at - 1])


def _numeric_columns(rows: list[Row]) -> list[int]:
    numeric = []
    for at in range(max(map(len, rows))):
        cells = [cell for row in rows[len(rows) > 1 :] if not is_missing(cell := _cell(row, at))]
        if cells and sum(map(is_number, cells)) * 2 >= len(cells):
            numeric.append(at)
    return numeric


def _counts(row: Row, numeric: list[int]) -> tuple[int, int]:
    """How many numbers and how many words a row has where numbers belong."""
    cells = [cell for at in numeric if not is_missing(cell := _cell(row, at))]
    numbers = sum(map(is_number, cells))
    return numbers, len(cells) - numbers


def _top(rows: list[Row], lines: list[int], usual: int, numeric: list[int]) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    if not numeric:
        top = next(at for at, row in enumerate(rows) if _filled(row) * 2 > usual)
        below = rows[top + 1 : top + 2000]
        recurring = sum(
            any(_cell(row, at) == cell for row in below) for at, cell in enumerate(rows[top])
            if cell
        )  # fmt: skip
        return top, recurring * 2 < _filled(rows[top])
    headers: list[int] = []
    for first, row in enumerate(rows[:_TOP_ROWS]):
        numbers, words = _counts(row, numeric)
        if headers or numbers:  # "5.1x" is a mistyped number, not a name.
            typos = sum(_cell(row, at)[:1].isdigit() and not is_number(row[at]) for at in numeric)
            numbers, words = numbers + typos, words - typos
        is_label = next(filter(None, row)).endswith(":") or row[0].startswith("# ")
        is_wide = _filled(row) * 2 > usual
        is_names = is_wide and words >= max(1, numbers) and not (headers and numbers)
        if is_names or (first == 0 and _numbers_its_columns(rows, numeric)):
            headers.append(first)
        elif numbers and not is_label and (is_wide or not words):
            # "Year;2024" above a wider header is no data.
            following = rows[first + 1 : first + 6]
            if headers or not any(_is_full_header(r, numeric, _filled(row)) for r in following):
                break
    if not headers:
        return first, False

    def is_title(at: int) -> bool:
        set_apart = at < headers[-1] and (usual == 1 or lines[at + 1] - lines[at] > 1)
        return set_apart or rows[at][0].endswith(":") or rows[at][0].startswith("# ")

    # Of equally wide rows the upper is the header, so that words below it are reported.
    return max(headers, key=lambda at: (_filled(rows[at]), not is_title(at), -at)), True


def _is_full_header(row: Row, numeric: list[int], wider_than: int) -> bool:
    return _filled(row) > wider_than and _counts(row, numeric) == (0, len(numeric))


def _numbers_its_columns(rows: list[Row], numeric: list[int]) -> bool:
    """Whether the first row is a header such as 0, 1, 2, as pandas writes it, or a run of years."""

    def run_start(row: Row) -> int | None:
        values = [int(c) for at in numeric if (c := _cell(row, at)).isdecimal() and len(c) < 5]
        is_run = all(b - a == 1 for a, b in pairwise(values))
        is_run &= len(values) > 2 or min(values, default=0) >= 1900
        return values[0] if is_run and len(values) >= max(2, len(numeric) - 1) else None

    start, below = run_start(rows[0]), rows[1:20]
    if start is None or any(run_start(row) is not None for row in below):
        return False
    # Above small whole numbers, 0, 1, 2 may well be data.
    has_decimals = any(re.search(r"\d[.,]\d", cell) for row in below for cell in row)
    is_labelled = len(numeric) > 2 or (0 not in numeric and start > 0)
    return is_labelled and (1900 <= start <= 2100 or (start == 0 and has_decimals))


def _is_units_row(row: Row, numeric: list[int]) -> bool:
    cells = [cell for at in numeric if (cell := _cell(row, at))]
    unit = r"[(\[]\D.*[)\]]|-{3,}|[ckm]?[gml]|[%€$]|R\$|°[CF]"
    return len(cells) > 1 and all(re.fullmatch(unit, cell) for cell in cells)


def _bottom(grid: Grid, start: int, usual: int, numeric: list[int]) -> int:
    """Where the data ends, and totals and footnotes begin."""
    rows = grid.rows
    end = len(rows)
    while end > max(start + 1, len(rows) - _BOTTOM_ROWS):
        row = rows[end - 1]
        at, label = next((at, cell) for at, cell in enumerate(row) if cell)
        above = rows[start : end - 1]
        is_word = not is_number(label) and not is_missing(label)
        is_new = is_word and all(_cell(other, at) != label for other in above)
        apart = grid.lines[end - 1] - grid.lines[end - 2] > 1
        is_note = is_new and _filled(row) == 1 and (usual > 1 or apart)
        # "média" is also a category, so a total must stand out in some other way too.
        labels = {_cell(other, at) for other in above[:1000]}
        stands_out = apart or at in numeric or _filled(row) < usual or len(labels) * 2 > len(above)
        is_total = is_new and _TOTAL.fullmatch(label) and (stands_out or "total" in folded(label))
        if not (is_note or is_total or _holds_sums(row, above, numeric)):
            break
        end -= 1
    return end


def _holds_sums(row: Row, above: list[Row], numeric: list[int]) -> bool:
    """A row of totals without a label."""
    if any(cell for at, cell in enumerate(row) if at not in numeric):
        return False
    summed = [at for at in numeric if _cell(row, at)]
    for at in summed:
        total = _value(row[at])
        if abs(_value(_cell(above[-1], at))) >= abs(total):  # Spares adding up a long table.
            return False
        values = [value for other in above if (value := _value(_cell(other, at)))]
        if len(values) < 3 or not math.isclose(sum(values), total, rel_tol=1e-9):
            return False
    return len(summed) > 1 or _filled(row) < _filled(above[-1])


def _value(cell: str) -> float:
    return next((value for value in readings(cell) if not math.isnan(value)), 0.0)


def _check_widths(header: Row | None, rows: list[Row], lines: list[int]) -> None:
    """A separator too many or too few would shift values into the wrong columns."""
    model = header or rows[0]
    fewest = _extent(model)
    for row, line in zip(rows, lines, strict=True):
        if len(row) < fewest or (len(row) > len(model) and _extent(row) > len(model)):
            cause = tr(
                "this row has {found} cells, but the table has {expected} columns; "
                "look for a missing separator, or one inside a value"
            )
            raise FileError(cause.format(found=len(row), expected=fewest), line)
