"""`simulator.mark`."""

import math
import os
from pathlib import Path

from simulator.formats.overwriting import Kind, Output, check_replaceable
from simulator.workspace.coursework.python_arguments import FileName, warn
from simulator.workspace.gradebook import tables
from simulator.workspace.gradebook.feedback import names_a_zip, save_feedback
from simulator.workspace.gradebook.marking_a_class import key_named, marking_a_class

Line = dict[str, str | float | None]


def mark(
    key: FileName,
    hand_ins: FileName,
    output: FileName | None = None,
    *,
    test: FileName | None = None,
    grades: FileName | None = None,
    maximum: float | None = None,
    feedback: FileName | None = None,
    decimal_comma: bool = False,
) -> list[Line]:
    """Mark a folder or a zip of hand-ins, and return the lines of `snnslab mark`'s table.

    `output` saves that table, `grades` the CSV for Moodle, and `feedback` a zip or a folder.
    """
    marks_path, grades_path, feedback_path, test_path = (
        None if name is None else Path(name) for name in (output, grades, feedback, test)
    )
    tables.check_maximum(maximum)
    for each in outputs(marks_path, grades_path, feedback_path):
        check_replaceable(each)
    *_, last = marking_a_class(key_named(os.fspath(key)), Path(hand_ins), test_path)
    book = last.book
    assert book
    warn(book.notices)
    if marks_path:
        tables.save_marks(book, marks_path, decimal_comma)
    if grades_path:
        tables.save_grades(book, grades_path, decimal_comma, maximum)
        warn(tables.missing_grades(book))
    if feedback_path:
        save_feedback(book, feedback_path)
    columns = tables.marks_columns(book)
    lines = zip(*columns.values(), strict=True)
    return [dict(zip(columns, map(_plain, line), strict=True)) for line in lines]


def outputs(marks: Path | None, grades: Path | None, feedback: Path | None) -> list[Output]:
    """A folder's pages are checked once their names are known."""
    pages = feedback if feedback and names_a_zip(feedback) else None
    return [Output(marks, Kind.MARKS), Output(grades, Kind.GRADES), Output(pages, Kind.FEEDBACK)]


def _plain(cell: str | float) -> str | float | None:
    if isinstance(cell, str):
        return cell
    return None if math.isnan(cell) else float(cell)
