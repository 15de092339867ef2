"""The survey of the sheets of an OpenDocument workbook."""

import zipfile

from simulator.formats.tables.workbooks.sheet_survey import (
    Attributes,
    Survey,
    check_together,
    scan_xml,
)
from simulator.model.limits import check_table_size

_CELLS = ("table-cell", "covered-table-cell")


def survey_ods(archive: zipfile.ZipFile) -> list[Survey]:
    """Of all sheets, because calamine reads them all at once."""
    scan = _Scan()
    scan_xml(archive.open("content.xml"), scan.start, scan.end, scan.text)
    check_together(scan.surveys)
    return scan.surveys


def _count(attributes: Attributes, key: str) -> int:
    if (count := int(attributes.get(key, 1))) < 0:
        raise ValueError(count)
    return count


class _Scan:
    """One element may stand for many equal rows or cells."""

    def __init__(self) -> None:
        self.surveys: list[Survey] = []
        self.rows = self.columns = self.described = range(0)
        self.cell: Attributes | None = None
        self.characters = 0

    def start(self, name: str, attributes: Attributes) -> None:
        is_hidden = attributes.get("table:visibility", "visible") != "visible"
        if self.cell is not None:
            self.characters += _count(attributes, "text:c")
        elif name == "table":
            self.surveys.append(Survey())
            self.rows = self.described = range(0)
        elif name == "table-column":
            self.described = _next(self.described, attributes, "columns")
            self.surveys[-1].hidden_columns += [self.described] * is_hidden
        elif name == "table-row":
            self.rows, self.columns = _next(self.rows, attributes, "rows"), range(0)
            self.surveys[-1].hidden_rows += [self.rows] * is_hidden
        elif name in _CELLS:
            self.columns = _next(self.columns, attributes, "columns")
            self.cell, self.characters = attributes, 0

    def text(self, text: str) -> None:
        self.characters += len(text)

    def end(self, name: str) -> None:
        if name not in _CELLS or self.cell is None:
            return
        cell, self.cell, survey = self.cell, None, self.surveys[-1]
        row, column = self.rows.start, self.columns.start
        has_value = any(key.startswith("office:") for key in cell) or self.characters > 0
        if has_value or "table:formula" in cell:
            characters = self.characters + sum(map(len, cell.values()))
            repeats = len(self.rows) * len(self.columns)
            check_table_size(repeats, 0)
            survey.reach(self.rows.stop - 1, self.columns.stop - 1, characters * repeats)
        has_result = any(key.startswith("office:") and key.endswith("value") for key in cell)
        if "table:formula" in cell and not (has_result or self.characters):
            survey.uncomputed = survey.uncomputed or (row, column)
        height, width = (_count(cell, f"table:number-{s}-spanned") for s in ("rows", "columns"))
        if height * width > 1:
            survey.merged.append(((row, column), (row + height - 1, column + width - 1)))


def _next(last: range, attributes: Attributes, side: str) -> range:
    return range(last.stop, last.stop + _count(attributes, f"table:number-{side}-repeated"))
