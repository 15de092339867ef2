"""The cells of one sheet of an xlsx, xls or ods workbook. Formulas give their saved results."""

import datetime
import io
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any
from xml.parsers.expat import ExpatError

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from simulator.errors import FileError, quoted
from simulator.formats.plain_text import OLE_START, refuse_other_formats
from simulator.formats.tables.cells.grid import Grid, filled
from simulator.formats.tables.cells.rows import Rows, Stored
from simulator.formats.tables.workbooks.ods_survey import survey_ods
from simulator.formats.tables.workbooks.sheet_survey import (
    Place,
    Survey,
    check_together,
    open_archive,
)
from simulator.formats.tables.workbooks.xls_survey import password_protected, survey_xls
from simulator.formats.tables.workbooks.xlsx_survey import XlsxSurveyor
from simulator.formats.text import exact
from simulator.i18n import tr, trn
from simulator.model.arrays import Flags
from simulator.model.cells.store import BLOCK, END, Store, packed
from simulator.model.cells.writing import among_texts, are_usual, exact_texts
from simulator.model.limits import check_table_size, check_table_text
from simulator.model.table import folded, listed

_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, ExpatError, struct.error, StopIteration),
    *(EOFError, OSError, RuntimeError, ValueError, TypeError, LookupError, ArithmeticError),
)


def parse_workbook(data: bytes, sheet: str) -> Grid:
    """The named sheet, or else the first visible one that holds a table."""
    try:
        survey_of, is_ods = _surveyor(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return _chosen_grid(book, sheet, survey_of, is_ods)
    except BaseException as error:
        # Rust's panic has a class that cannot be imported, and is no Exception.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        cause = tr("not an xlsx, xls or ods workbook, or a damaged one; save it again, or as CSV")
        raise FileError(cause) from error


def _surveyor(data: bytes) -> tuple[Callable[[int], Survey], bool]:
    """What gives the survey of a sheet by its index, and whether the workbook is an ods file."""
    if data.startswith(OLE_START):
        return survey_xls(data).__getitem__, False
    archive = open_archive(data)
    parts = list(archive)
    if "xl/workbook.bin" in parts:
        raise FileError(tr("an xlsb workbook cannot be read; save it as xlsx or CSV"))
    if "word/document.xml" in parts or not {"_rels/.rels", "content.xml"} & {
        *map(str.lower, parts)
    }:
        refuse_other_formats(data)
    if "content.xml" not in parts:
        return XlsxSurveyor(archive).survey, False
    if b"encryption-data" in b"".join(archive["META-INF/manifest.xml"]):
        raise password_protected()
    if any(part.lower().startswith("xl/") for part in parts):
        raise ValueError(parts)
    return survey_ods(archive).__getitem__, True


def _chosen_grid(
    book: CalamineWorkbook, name: str, survey_of: Callable[[int], Survey], is_ods: bool
) -> Grid:
    sheets = {
        at: s for at, s in enumerate(book.sheets_metadata) if s.typ == SheetTypeEnum.WorkSheet
    }
    titles = [sheet.name for sheet in sheets.values()]
    candidates = [at for at, sheet in sheets.items() if sheet.visible == SheetVisibleEnum.Visible]
    if name:
        candidates = [at for at, sheet in sheets.items() if folded(sheet.name) == folded(name)]
        candidates += [at for number, at in enumerate(sheets, 1) if str(number) == name]
        if not candidates:
            cause = tr("there is no sheet {name}; the sheets are {names}")
            raise FileError(cause.format(name=quoted(name), names=listed(titles, 30)))
    grid, survey, surveys = Grid(Rows.of([]), []), Survey(), []
    for at in candidates[:1] if name else candidates:
        surveys.append(survey_of(at))
        check_together(surveys)
        sheet = book.get_sheet_by_index(at, load_merged_cells=not is_ods)
        found = _grid(sheet, surveys[-1].merged if is_ods else sheet.merged_cell_ranges)
        if _holds_table(found) or len(found.rows) > len(grid.rows):
            grid, survey = found, surveys[-1]
        if _holds_table(found):
            break
    _check_computed(survey)
    grid.sheets = tuple(titles)
    if len(titles) > 1 and not name:
        note = tr("The sheet {name} was read. The sheets are {names}.")
        grid.notices.append(note.format(name=quoted(grid.sheet), names=listed(titles)))
    grid.notices += _hidden_notices(grid, survey)
    return grid


def _holds_table(grid: Grid) -> bool:
    """As against a cover sheet, with a few lines of text and perhaps a year."""
    return len(grid.rows) > 20 or sum(Stored in map(type, row) for row in grid.rows) > 1


def _grid(sheet: CalamineSheet, merged: list[tuple[Place, Place]]) -> Grid:
    values = sheet.to_python(False, preserve_errors=True)
    if not values or not (width := len(values[0])):
        return Grid(Rows.of([]), [], sheet=sheet.name)
    notices = []
    if _spread(values, merged):
        notices.append(tr("Merged cells were read as repeating their value."))
    step = 1 + BLOCK // width
    pieces, stored = zip(
        *(_packed(values[at : at + step]) for at in range(0, len(values), step)), strict=True
    )
    store = Store(pieces, np.concatenate(stored))
    is_filled = (np.diff(store.starts[:-1]) > 1).reshape(-1, width)
    used = np.flatnonzero(is_filled.any(axis=1))
    rows = Rows(store, used * width, width - is_filled[used, ::-1].argmax(axis=1))
    return Grid(rows, (used + 1).tolist(), notices=notices, sheet=sheet.name)


def _packed(rows: list[list[Any]]) -> tuple[bytes, Flags]:
    """Their cells as text, and which of them are numbers."""
    cells = np.fromiter(chain.from_iterable(rows), object)
    kinds = np.fromiter(map(type, cells), object)
    is_float, is_int, is_text = (np.equal(kinds, np.array(k, object)) for k in (float, int, str))
    is_stored = is_float | is_int
    others, values = ~(is_stored | is_text), np.full(len(cells), np.nan)
    values[is_float] = cells[is_float]
    is_usual = are_usual(values)
    for chosen, texts in (
        (is_float & ~is_usual, exact_texts(values[is_float & ~is_usual], "nan")),
        (is_int, map(str, cells[is_int].tolist())),
        (is_text, map(str.strip, cells[is_text].tolist())),
        (others, map(_text, cells[others].tolist())),
    ):
        cells[chosen] = np.fromiter(texts, object)
    values[~is_usual], rest = np.nan, cells[~is_usual].tolist()
    if END in "".join(rest):
        rest = packed(rest).decode().split(END)[:-1]
    return among_texts(values, rest, END).encode(errors="replace"), is_stored


def _spread(rows: list[list[Any]], merged: list[tuple[Place, Place]]) -> bool:
    """Give each merged cell its value, except under a title. Returns whether there was any."""
    cells = characters = 0
    counts: dict[int, int] = {}

    def count(at: int) -> int:
        """Of the cells that the row had filled by itself."""
        if at not in counts:
            counts[at] = filled(list(map(_text, rows[at])))
        return counts[at]

    for (top, left), (bottom, right) in merged:
        value = rows[top][left] if top < len(rows) and left < len(rows[top]) else ""
        text = _text(value)
        if not text or (count(top) == 1 and right > left and not isinstance(text, Stored)):
            continue
        width = len(range(left, min(right + 1, len(rows[top]))))
        for at in range(top, min(bottom + 1, len(rows))):
            check_table_size(cells := cells + width, 0)
            check_table_text(characters := characters + width * len(text))
            if count(at):  # Or the merged cells only make their row taller.
                rows[at][left : left + width] = [value] * width
    return cells > 0


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return Stored(value if isinstance(value, int) else exact(value))
    if isinstance(value, CellError):
        return "#N/A"  # Any error is a gap, also among categories.
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _check_computed(survey: Survey) -> None:
    if survey.uncomputed:
        row, column = survey.uncomputed
        cause = tr(
            "the formula in the cell {cell} has no saved result; open the workbook in a "
            "spreadsheet program, recalculate it and save it again, or as CSV"
        )
        raise FileError(cause.format(cell=f"{_letters(max(column, 0))}{row + 1}"), row + 1)


def _among(spans: list[range], used: Iterable[int], size: int) -> list[int]:
    hidden = bytearray(size)
    for span in spans:
        part = slice(max(span.start, 0), max(min(span.stop, size), 0))
        hidden[part] = b"\1" * len(hidden[part])
    return [at for at in used if hidden[at]] if spans else []


def _hidden_notices(grid: Grid, survey: Survey) -> list[str]:
    notices, width = [], int(grid.rows.widths.max(initial=0))
    if rows := _among(survey.hidden_rows, (n - 1 for n in grid.lines), max(grid.lines, default=0)):
        note = trn(
            "Row {rows} is hidden or filtered out, but was read. Delete it to leave it out.",
            "Rows {rows} are hidden or filtered out, but were read. Delete them to leave them out.",
            len(rows),
        )
        notices.append(note.format(rows=listed([row + 1 for row in rows], 10)))
    hidden = _among(survey.hidden_columns, range(width), width)
    if columns := [at for at in hidden if grid.rows.column(at).lengths.any()]:
        note = trn(
            "Column {columns} is hidden, but was read.",
            "Columns {columns} are hidden, but were read.",
            len(columns),
        )
        notices.append(note.format(columns=listed(list(map(_letters, columns)), 10)))
    return notices
