"""A page for each student. It has their own work only: no flags, and no one else's name."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from simulator.errors import FileError
from simulator.formats.overwriting import FEEDBACK_MARK, Kind, Output, check_replaceable
from simulator.formats.text import replace_with
from simulator.i18n import tr
from simulator.workspace.exercises.task_report import with_formulas
from simulator.workspace.gradebook.entries import Entry, Item, hidden_score, out_of, points_text
from simulator.workspace.gradebook.gradebook import Gradebook
from simulator.workspace.gradebook.moodle_names import Sender, feedback_name, safe_name
from simulator.workspace.lessons.tasks import TaskKind
from simulator.workspace.marking.marks import TaskMark
from simulator.workspace.projects.report_page import page, prose, tagged


def feedback_page(book: Gradebook, entry: Entry) -> str:
    # If the file was copied, the number inside it is another student's.
    is_own = not (entry.shares_number or entry.has_doubtful_number)
    who = " · ".join(filter(None, [entry.name, entry.number if is_own else ""]))
    total = out_of(entry.points_so_far, book.most)
    if entry.unmarked:
        total = tr("{points} so far; marking is not finished").format(points=total)
    parts = [f"<!-- {FEEDBACK_MARK} -->", tagged("p", who)]
    if not entry.is_readable:
        parts.append(tagged("p", tr("Your file could not be marked. Please talk to your teacher.")))
    if entry.is_readable or entry.unmarked < len(book.items):
        parts.append(tagged("h2", f"{tr('Total')}: {total}"))
    if score := hidden_score(entry.row):
        parts.append(tagged("p", f"{tr('Test score')}: {score}"))
    for item, mark, computed in zip(book.items, entry.marks, entry.computed, strict=True):
        if entry.is_readable or mark.points is not None or mark.comment:
            parts += _task(item, mark, computed)
    return page(book.title, parts)


def _task(item: Item, mark: TaskMark, computed: float | None) -> Iterator[str]:
    points = tr("not marked yet") if mark.points is None else out_of(mark.points, item.most)
    yield tagged("h2", f"{item.title}: {points}")
    yield with_formulas(item.text)
    typeset = with_formulas if item.kind is TaskKind.CHOICE else prose  # A choice is the key's.
    yield mark.answer and _labelled(tr("Your answer"), typeset(mark.answer))
    if mark.reasons:
        yield f"<ul>{''.join(tagged('li', reason) for reason in mark.reasons)}</ul>"
    if computed is not None and computed != mark.points:
        text = tr("The program gave {points}, and your teacher changed that.")
        yield tagged("p", text.format(points=points_text(computed)))
    yield mark.comment and _labelled(tr("Comment"), prose(mark.comment))
    yield item.result and _labelled(tr("From the key"), with_formulas(item.result))


def _labelled(name: str, body: str) -> str:
    return f"<blockquote>{tagged('b', name)}{body}</blockquote>"


def feedback_pages(book: Gradebook) -> dict[str, str]:
    """By file name. Those of hand-ins from Moodle are named so that it knows whose they are."""
    pages: dict[str, str] = {}
    taken: set[str] = set()
    for entry in book.students:
        hand_in, ending = entry.row.hand_in, f"{tr('feedback')}.html"
        stem = safe_name(f"{entry.name} {entry.number}")
        name, copies = f"{stem}-{ending}", 1
        if hand_in.participant:
            name = feedback_name(Sender(hand_in.sender, hand_in.participant), ending)
        while name.casefold() in taken:
            name = f"{stem} ({(copies := copies + 1)})-{ending}"
        taken.add(name.casefold())
        pages[name] = feedback_page(book, entry)
    return pages


def names_a_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def save_feedback(book: Gradebook, path: Path) -> None:
    """As a zip, if the name says so, and otherwise into a folder."""
    pages = {name: text.encode(errors="replace") for name, text in feedback_pages(book).items()}
    if names_a_zip(path):
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:  # Stored, to show its mark.
            for name, data in pages.items():
                archive.writestr(name, data)
        replace_with(path, packed.getvalue())
        return
    for name in pages:
        check_replaceable(Output(path / name, Kind.FEEDBACK))
    try:
        path.mkdir(exist_ok=True)
    except OSError as error:
        raise FileError(tr("the folder cannot be made"), path=path) from error
    for name, data in pages.items():
        replace_with(path / name, data)
