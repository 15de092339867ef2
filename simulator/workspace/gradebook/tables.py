"""Marks as CSV: the teacher's table of every file, and the grades that Moodle imports."""

import html
import math
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from simulator.errors import UserError
from simulator.formats.tables.csv_writer import save_columns
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.workspace.gradebook.entries import Entry, out_of
from simulator.workspace.gradebook.gradebook import Gradebook
from simulator.workspace.gradebook.names import some_of

Columns = dict[str, Sequence[str] | Floats]


def _numbers(values: Iterable[float | None]) -> Floats:
    return np.array([math.nan if each is None else each for each in values], dtype=float)


def _on_one_line(texts: Iterable[str]) -> str:
    return " | ".join(" ".join(text.split()) for text in texts)


def marks_columns(book: Gradebook) -> Columns:
    """Programs read it, so its headings and flags are the same in every language."""
    entries = book.entries
    rows = [entry.row for entry in entries]
    columns: Columns = {
        "file": [entry.file for entry in entries],
        "name": [entry.name for entry in entries],
        "number": [entry.number for entry in entries],
    }
    tasks = list(enumerate(book.items)) if book.key else []
    for at, item in tasks:
        columns[f"task_{item.number}"] = _numbers(entry.marks[at].points for entry in entries)
    columns |= {
        "total": _numbers(entry.total for entry in entries),
        "out_of": _numbers(book.most for _ in entries),
        "unmarked": _numbers(entry.unmarked for entry in entries),
        "test_accuracy": _numbers(row.test_accuracy for row in rows),
        "test_rmse": _numbers(row.test_rmse for row in rows),
        "test_error": _numbers(row.test_error for row in rows),
        "flags": [" ".join(entry.flags) for entry in entries],
        "evidence": [_on_one_line(flag.evidence for flag in row.flags) for row in rows],
        "remarks": [_on_one_line(entry.remarks) for entry in entries],
    }
    return columns


def save_marks(book: Gradebook, path: Path, decimal_comma: bool, for_excel: bool = False) -> None:
    """Excel needs a byte-order mark for accents, but `csv` reads it as part of a heading."""
    save_columns(marks_columns(book), path, decimal_comma, for_excel or decimal_comma)


def check_maximum(maximum: float | None) -> None:
    if maximum is not None and not 0 < maximum < math.inf:
        raise UserError(tr("The maximum grade must be more than 0."))


def _id_number(entry: Entry) -> str:
    return "" if entry.shares_number else entry.number


def _graded(book: Gradebook) -> list[Entry]:
    """Moodle's gradebook gives a line without a number to the student above it. On the first
    line that stops the import instead, so such lines go first."""
    graded = [
        entry
        for entry in book.students
        if entry.total is not None and (_id_number(entry) or entry.row.hand_in.participant)
    ]
    return sorted(graded, key=lambda entry: bool(_id_number(entry)))


def missing_grades(book: Gradebook) -> list[str]:
    """Who would get no grade from `save_grades`, or perhaps another's, and why."""
    students = book.students
    ready = [entry for entry in students if entry.total is not None]
    nameless = [entry for entry in ready if not _id_number(entry)]
    reasons = (
        (
            tr("No grade yet, because answers are still to be marked: {names}"),
            [entry for entry in students if entry.total is None and entry.is_readable],
        ),
        (
            tr("No grade, because the file cannot be read: {names}"),
            [entry for entry in students if entry.total is None and not entry.is_readable],
        ),
        (
            tr("No grade, because the student number is missing or is another's too: {names}"),
            [entry for entry in nameless if not entry.row.hand_in.participant],
        ),
        (
            tr("Upload it as a grading worksheet, since these lack a number of their own: {names}"),
            [entry for entry in nameless if entry.row.hand_in.participant],
        ),
        (
            tr("Check the numbers of these, whose files bear another name: {names}"),
            [entry for entry in ready if entry.has_doubtful_number and _id_number(entry)],
        ),
    )
    return [text.format(names=some_of([e.name for e in who])) for text, who in reasons if who]


def save_grades(
    book: Gradebook, path: Path, decimal_comma: bool, maximum: float | None = None
) -> None:
    """One line for each student, which the gradebook's import and the assignment's both take.

    The second finds its columns by their headings, which are Moodle's own in each language.
    """
    check_maximum(maximum)
    graded, maximum = _graded(book), maximum or book.most
    scale = maximum / book.most if book.most else 0.0
    participants = (entry.row.hand_in.participant for entry in graded)
    columns: Columns = {
        tr("Identifier"): [n and tr("Participant {number}").format(number=n) for n in participants],
        tr("Full name"): [entry.name for entry in graded],
        tr("ID number"): list(map(_id_number, graded)),
        tr("Grade"): _numbers(round(entry.points_so_far * scale, 5) for entry in graded),
        tr("Maximum grade"): _numbers(maximum for _ in graded),
        tr("Last modified (grade)"): [""] * len(graded),
        tr("Feedback comments"): [_comments(book, entry) for entry in graded],
    }
    save_columns(columns, path, decimal_comma)


def _comments(book: Gradebook, entry: Entry) -> str:
    """Moodle shows it as HTML."""
    lines = (
        f"{item.title}: {out_of(mark.points or 0.0, item.most)}. {mark.comment}"
        for item, mark in zip(book.items, entry.marks, strict=True)
    )
    return html.escape(_on_one_line(lines), quote=False)
