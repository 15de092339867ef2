"""Finding the table in a sheet: below its title, above its totals, among empty rows and columns."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from simulator.errors import FileError
from simulator.formats.tables.cells.blocks import rearranged
from simulator.formats.tables.cells.grid import Body, Grid, Heading, Row, cell_at, extent, filled
from simulator.formats.tables.cells.header import Header, Shape, find_header
from simulator.formats.tables.cells.numbers import (
    is_missing,
    is_number,
    is_row_of_numbers,
    readings,
)
from simulator.i18n import tr, trn
from simulator.model.limits import check_table_size
from simulator.model.table import Role, folded, listed

_SAMPLE_ROWS, _BOTTOM_ROWS = 60, 30
_TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?tota(?:l|ls|is)|sum|soma|summe|gesamt|mean|average|m[ée]dia"
    r"|desvio[ -]padr[ãa]o|std\.?(?: ?dev\.?)?|standard deviation"
    r"|m[áa]x(?:imo|imum)?|m[íi]n(?:imo|imum)?)"
    r"(?: geral| \(.*\))?\W*",
    re.IGNORECASE,
)


def find_body(grid: Grid, header_rows: int | None) -> Body:
    if not grid.rows:
        raise FileError(tr("the table has no rows of data"))
    if grid.declared:
        width = len(grid.declared)
        _check_widths(["name"] * width, grid.rows, grid.lines)
        columns = _columns(grid.rows, width)
        return Body(grid.declared, columns, grid.lines, [], grid.header_rows, range(width))
    rows = grid.rows
    if has_row_names := header_rows != 0 and _has_row_names(grid):
        rows[0].insert(0, "")
        header_rows = header_rows or 1
    shape = _shape(grid)
    header = Header(range(1), rows[0]) if has_row_names else find_header(grid, header_rows, shape)
    names, start = header.names, header.rows.stop
    if (
        grid.separator == ","
        and header_rows is None
        and not names
        and _has_names_above(grid, start)
    ):
        # If the rows are wider, decimal commas have split the numbers.
        _check_widths(rows[start - 1], rows[start:], grid.lines[start:])
    repeats = [rows[at] for at in header.rows] if shape.numeric else []
    kept = [
        at
        for at in range(start, _bottom(grid, start, shape))
        if rows[at] not in repeats and not _is_sheet_comment(rows[at], shape)
    ]
    if not kept:
        raise FileError(tr("the table has no rows of data"))
    data, lines = [rows[at] for at in kept], [grid.lines[at] for at in kept]
    if grid.separator:
        _check_widths(names, data, lines)
    columns = _columns(data, max(len(names or ()), *map(len, data)))
    headings = [Heading(cell_at(names or [], at)) for at in range(len(columns))]
    if has_row_names or (names and len(columns) > 2 and _numbers_rows(names, columns[0])):
        headings[0] = Heading(role=Role.IGNORED if is_number(data[0][0]) else Role.NAMES)
    shown = [at for at, cells in enumerate(columns) if headings[at].name or any(cells)]
    body = Body(
        [headings[at] for at in shown],
        [columns[at] for at in shown],
        lines,
        _notices(grid, header, kept, is_guessed=header_rows is None),
        len(header.rows) or bool(names),
        shown,
    )
    return rearranged(body)


def _columns(rows: list[Row], width: int) -> list[Sequence[str]]:
    check_table_size(width * len(rows), width)
    padded = (row[:width] + [""] * (width - len(row)) for row in rows)
    return [list(cells) for cells in zip(*padded, strict=True)]


def _notices(grid: Grid, header: Header, kept: list[int], is_guessed: bool) -> list[str]:
    notices, line = [], grid.lines[header.rows.start]
    if header.comment:
        note = tr("The names of the columns were taken from the comment on line {line}.")
        notices.append(note.format(line=header.comment))
    elif is_guessed and not header.names:
        note = tr("Line {line} was read as data, because it does not look like a header.")
        notices.append(note.format(line=line))
    elif header.is_doubtful:
        note = tr("Line {line} was read as the header, although it could be data.")
        notices.append(note.format(line=line))
    if is_guessed and len(header.rows) > 1:
        note = tr("Lines {first} to {last} were read as the header.")
        notices.append(note.format(first=line, last=grid.lines[header.rows[-1]]))
    used = {*kept, *header.rows}
    skipped = [line for at, line in enumerate(grid.lines) if at not in used]
    if skipped := sorted({*skipped, *grid.comments} - {header.comment}):
        note = trn(
            "Line {lines} was skipped as a title, a note or a total.",
            "Lines {lines} were skipped as titles, notes or totals.",
            len(skipped),
        )
        notices.append(note.format(lines=listed(skipped, 10)))
    return notices


def _shape(grid: Grid) -> Shape:
    sample = grid.rows[:: max(1, len(grid.rows) // _SAMPLE_ROWS)]
    weights: Counter[int] = Counter()
    for row in sample:  # A long preamble must not outweigh a short table.
        numbers = sum(map(is_number, row[:30])) / min(30, filled(row))
        weights[filled(row)] += round(filled(row) * (1 + 30 * numbers**2))
    usual = weights.most_common(1)[0][0]
    rows = [row for row in sample if filled(row) * 2 > usual]
    numbered = [row for row in rows if sum(map(is_number, row[:30])) * 3 > min(30, usual)]
    if len(numbered) > 1 and rows[-1] is numbered[-1]:
        rows = rows[max(0, rows.index(numbered[0]) - 1) :]
    numeric = []
    for at in range(max(map(len, rows))):
        cells = [cell for row in rows[len(rows) > 1 :] if not is_missing(cell := cell_at(row, at))]
        if cells and sum(map(is_number, cells)) * 2 >= len(cells):
            numeric.append(at)
    return Shape(usual, numeric)


def _has_row_names(grid: Grid) -> bool:
    """R's write.table, and pandas when it prints, leave the column of row names without a name."""
    header, *rows = grid.rows
    if not grid.separator or not rows or any(len(row) != len(header) + 1 for row in rows):
        return False
    names = [row[0] for row in rows]
    if any(map(is_number, header)) or not all(header) or len(set(names)) < len(names):
        return False
    if not any(row[-1] for row in rows) or not _adjoins_data(grid):
        return False
    if grid.starts_quoted or (len(header) > 1 and not any(map(is_number, names))):
        return True
    is_count = names in ([str(at + first) for at in range(len(names))] for first in (0, 1))
    # A decimal comma would also give each row a cell too many.
    is_split = grid.separator == "," and not any("." in cell for row in rows[:20] for cell in row)
    return is_count and len(header) > 1 and len(rows) > 1 and not is_split


def _adjoins_data(grid: Grid) -> bool:
    """Whether the first row is no title above a header."""
    return any(map(is_number, grid.rows[1])) or not any(map(is_number, grid.rows[-1]))


def _numbers_rows(names: Row, cells: Sequence[str]) -> bool:
    """A first column without a name, as pandas and R write it."""
    return not names[0] and len(set(cells)) == len(cells) and all(map(str.isdecimal, cells))


def _has_names_above(grid: Grid, top: int) -> bool:
    if not top or grid.lines[top] != grid.lines[top - 1] + 1:
        return False
    return filled(grid.rows[top - 1]) > 1 and not any(map(is_number, grid.rows[top - 1]))


def _is_sheet_comment(row: Row, shape: Shape) -> bool:
    return row[0].startswith("# ") and (0 in shape.numeric or filled(row) < shape.filled)


def _is_prose(grid: Grid, at: int, shape: Shape) -> bool:
    """A note that the separator has cut into words."""
    row = grid.rows[at]
    is_cut = grid.separator in (" ", ",") and len(row) != len(grid.rows[len(grid.rows) // 2])
    is_apart = grid.lines[at] - grid.lines[at - 1] > 1
    is_words = shape.counts(row)[0] * 2 < filled(row) and (0 in shape.numeric or is_apart)
    return is_words and (is_cut or (grid.separator == " " and row[0].endswith(":")))


def _bottom(grid: Grid, start: int, shape: Shape) -> int:
    """Where the data ends, and totals and footnotes begin."""
    rows, (usual, numeric) = grid.rows, shape
    end = len(rows)
    while end > max(start + 1, len(rows) - _BOTTOM_ROWS):
        row = rows[end - 1]
        at, label = next((at, cell) for at, cell in enumerate(row) if cell)
        above = rows[start : end - 1]
        is_word = not (is_number(label) or is_missing(label) or is_row_of_numbers(label))
        is_new = is_word and all(cell_at(other, at) != label for other in above)
        apart = grid.lines[end - 1] - grid.lines[end - 2] > 1
        is_note = (
            is_new
            and (filled(row) == 1 or _is_prose(grid, end - 1, shape))
            and (usual > 1 or apart)
        )
        # "média" is also a category, so a total must stand out in some other way too.
        labels = {cell_at(other, at) for other in above[:1000]}
        stands_out = (
            apart or at in numeric or filled(row) < usual or len(labels) * 2 > len(above) > 3
        )
        is_total = is_new and _TOTAL.fullmatch(label) and (stands_out or "total" in folded(label))
        if not (is_note or is_total or _holds_sums(row, above, numeric)):
            break
        end -= 1
    return end


def _holds_sums(row: Row, above: list[Row], numeric: list[int]) -> bool:
    """A row of totals without a label."""
    if any(cell for at, cell in enumerate(row) if at not in numeric):
        return False
    summed = [at for at in numeric if cell_at(row, at)]
    for at in summed:
        total = _value(row[at])
        if abs(_value(cell_at(above[-1], at))) >= abs(total):  # Spares adding up a long table.
            return False
        values = [value for other in above if (value := _value(cell_at(other, at)))]
        if len(values) < 3 or not math.isclose(sum(values), total, rel_tol=1e-9):
            return False
    return len(summed) > 1 or filled(row) < filled(above[-1])


def _value(cell: str) -> float:
    return next((value for value in readings(cell) if not math.isnan(value)), 0.0)


def _check_widths(header: Row | None, rows: list[Row], lines: list[int]) -> None:
    """A separator too many or too few would shift values into the wrong columns."""
    model = header or rows[0]
    fewest = extent(model)
    for row, line in zip(rows, lines, strict=True):
        if len(row) < fewest or (len(row) > len(model) and extent(row) > len(model)):
            raise wrong_width(len(row), fewest, line)


def wrong_width(found: int, expected: int, line: int) -> FileError:
    cause = tr(
        "this row has {found} cells, but the table has {expected} columns; "
        "look for a missing separator, or one inside a value"
    )
    return FileError(cause.format(found=found, expected=expected), line)
