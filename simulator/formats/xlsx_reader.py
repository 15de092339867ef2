"""The cells of one sheet of an Excel workbook. Formulas give their saved results and never run."""

import copy
import datetime
import io
import warnings
import zipfile
import zlib
from typing import Any

from simulator.errors import FileError, quoted
from simulator.formats.table_grid import Grid, Stored
from simulator.formats.text import exact
from simulator.i18n import tr
from simulator.model.limits import MAX_TABLE_BYTES, check_table_size, check_table_text
from simulator.model.table import folded, listed

_EXCEL_ROWS, _ROOM_FOR_EMPTY = 2**20, 2
# openpyxl passes on whatever its zip and XML parsers, and its own conversions, raise.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
)


def parse_xlsx(data: bytes, sheet: str) -> Grid:
    """The named sheet, or else the first visible one that holds a table."""
    import openpyxl  # It takes longer to load than most commands take to run.

    try:
        _check_unpacked_size(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which hold no data.
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            return _chosen_grid(book.worksheets, sheet)
    except _DAMAGE as error:
        cause = tr("not an xlsx workbook, or a damaged one; save it again as xlsx or CSV")
        raise FileError(cause) from error


def _check_unpacked_size(data: bytes) -> None:
    """By unpacking it bit by bit, because the sizes that an archive states may be false."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = 0
        for entry in map(copy.copy, archive.infolist()):
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError(entry.compress_type)  # The others cannot be unpacked in bits.
            entry.file_size = 2**62  # Or reading would stop at the stated size.
            with archive.open(entry) as stream:
                while piece := stream.read(1 << 20):
                    if (size := size + len(piece)) > MAX_TABLE_BYTES:
                        cause = tr("the workbook unpacks to more than the limit of {size} MB")
                        raise FileError(cause.format(size=MAX_TABLE_BYTES // 10**6))


def _chosen_grid(sheets: list[Any], name: str) -> Grid:
    titles = [sheet.title for sheet in sheets]
    candidates = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    if name:
        candidates = [sheet for sheet in sheets if folded(sheet.title) == folded(name)]
        candidates += [sheet for at, sheet in enumerate(sheets, 1) if str(at) == name]
        if not candidates:
            cause = tr("there is no sheet {name}; the sheets are {names}")
            raise FileError(cause.format(name=quoted(name), names=listed(titles, 30)))
    grid, visited = Grid([], []), 0
    for sheet in candidates[:1] if name else candidates:
        found, visited = _grid(sheet, visited)
        if _holds_table(found):
            grid = found
            break
        grid = max(grid, found, key=lambda each: len(each.rows))
    grid.sheets = tuple(titles)
    if len(titles) > 1 and not name:
        note = tr("The sheet {name} was read. The sheets are {names}.")
        grid.notices.append(note.format(name=quoted(grid.sheet), names=listed(titles)))
    return grid


def _holds_table(grid: Grid) -> bool:
    """As against a cover sheet, with a few lines of text and perhaps a year."""
    numeric_rows = sum(any(isinstance(cell, Stored) for cell in row) for row in grid.rows[:20])
    return len(grid.rows) > 20 or numeric_rows > 1


def _grid(sheet: Any, visited: int) -> tuple[Grid, int]:
    """`visited` counts the cells of all sheets so far, with the empty ones, which take time too."""
    sheet.reset_dimensions()  # Some programs state a wrong size, which would cut the table short.
    grid, width, characters = Grid([], [], sheet=sheet.title), 0, 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if line > _EXCEL_ROWS:
            raise ValueError(line)
        # Formatting often reaches well past the data, so empty cells get more room.
        check_table_size((visited := visited + (len(values) or 1)) // _ROOM_FOR_EMPTY, 0)
        if values.count(None) == len(values):
            continue
        row = ["" if value is None else _text(value) for value in values]
        while row and not row[-1]:
            row.pop()
        if row:
            grid.rows.append(row)
            grid.lines.append(line)
            width = max(width, len(row))
            check_table_size(width * len(grid.rows), width)
            check_table_text(characters := characters + sum(map(len, row)))
    return grid, visited


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return Stored(value if isinstance(value, int) else exact(value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value).strip()
