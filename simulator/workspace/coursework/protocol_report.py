"""The textbook protocol for reading: as a part of the report, and as plain text."""

from collections.abc import Iterator

from simulator.analysis.experiments.protocol_notes import notes_on, setting_rows, warnings_of
from simulator.analysis.experiments.protocol_tables import ProtocolTables, SheetTable
from simulator.analysis.experiments.results import ExperimentResult
from simulator.i18n import tr
from simulator.workspace.projects.report_page import (
    MOST_ROWS,
    Picture,
    image,
    in_parts,
    table,
    tagged,
)

_MOST_COLUMNS, _MOST_PRINTED = 10, 60  # Figures are narrow, so a page takes more of them.


def protocol_parts(result: ExperimentResult, curves: Picture | None) -> Iterator[str]:
    sheet = ProtocolTables(result)
    yield tagged("h2", tr("Textbook protocol"))
    yield from (tagged("p", f"⚠ {warning}") for warning in warnings_of(sheet))
    yield table(([], setting_rows(sheet)))
    for whole in sheet.tables:
        each = whole if len(whole.columns) <= _MOST_COLUMNS else whole.narrowed()
        most = MOST_ROWS - len(each.footer)
        yield tagged("h3", each.title)
        yield from in_parts(each.text(most), each.keys, _columns_abreast(each, len(sheet.rows)))
        if remarks := _remarks(sheet, each, most):
            yield tagged("p", remarks)
        if each.name == "runs":
            yield image(curves, tr("Error curve"))


def _columns_abreast(sheet_table: SheetTable, runs: int) -> int:
    """All if they fit. Otherwise a run's columns stay together, and so do the initial weights."""
    room = max(1, _MOST_COLUMNS - sheet_table.keys)
    if (count := len(sheet_table.columns) - sheet_table.keys) <= room or sheet_table.name == "runs":
        return room
    group = count // 2 if sheet_table.columns[0].name == "run" else count // runs
    return room // group * group or room


def _remarks(sheet: ProtocolTables, sheet_table: SheetTable, shown: int) -> str:
    remarks = list(notes_on(sheet, sheet_table.name))
    if (total := sheet_table.row_count) > shown:
        remarks.append(tr("The first {shown} of {total} rows.").format(shown=shown, total=total))
    return " ".join(remarks)


def protocol_lines(sheet: ProtocolTables) -> Iterator[str]:
    yield from (f"{title}: {value}" for title, value in setting_rows(sheet))
    for each in sheet.tables:
        header, rows = each.text(_MOST_PRINTED)
        widths = [max(map(len, cells)) for cells in zip(header, *rows, strict=True)]
        yield from ("", each.title)
        yield from ("  ".join(map(str.rjust, cells, widths)) for cells in (header, *rows))
        yield from filter(None, [_remarks(sheet, each, _MOST_PRINTED)])
