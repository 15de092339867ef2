"""The lines and columns of the gradebook, as plain data."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from simulator.analysis.metrics.scores import brief
from simulator.i18n import decimal, tr, tr_later
from simulator.workspace.exercises.exercise import Exercise
from simulator.workspace.lessons.tasks import TaskKind
from simulator.workspace.marking.marks import FlagKind, Row, TaskMark

FLAG_NAMES = {
    FlagKind.COPY: tr_later("Same work"),
    FlagKind.DATA: tr_later("Changed data"),
    FlagKind.REPLAY: tr_later("Does not replay"),
    FlagKind.UNREADABLE: tr_later("Unreadable"),
}


class Item(NamedTuple):
    """Something that earns points."""

    id: str
    number: int
    title: str
    text: str
    kind: TaskKind
    most: float
    result: str = ""  # The model answer, or the key's explanation.


def items_of(key: Exercise | None) -> tuple[Item, ...]:
    """A plain project sets no tasks, so it is marked as a whole."""
    if key is None:
        text = tr("The accuracy on the test set, in percent, unless the teacher gives a grade.")
        return (Item("project", 1, tr("Grade"), text, TaskKind.GOAL, 100.0),)
    return tuple(
        Item(
            task.id,
            number,
            tr("Task {number}").format(number=number),
            str(step.text) + (rf" \({step.formula}\)" if str(step.formula) else ""),
            task.kind,
            task.points,
            str(step.result),
        )
        for number, step, task, *_ in key.questions
    )


@dataclass(frozen=True)
class Entry:
    """One file, with what marking found and what the teacher has decided."""

    row: Row
    name: str
    number: str
    computed: tuple[float | None, ...]  # The program's own points for each item.
    marks: tuple[TaskMark, ...]  # The teacher's, where there are any.
    counts: bool = True  # Of a student's files, one gives their grade.
    shares_number: bool = False  # With someone else, so that it identifies neither.
    has_doubtful_number: bool = False  # It stands beside another name than the sender's.
    remarks: tuple[str, ...] = ()

    @property
    def file(self) -> str:
        return self.row.hand_in.file

    @property
    def flags(self) -> list[FlagKind]:
        return [kind for kind in FlagKind if any(each.kind is kind for each in self.row.flags)]

    @property
    def is_readable(self) -> bool:
        return self.row.is_readable

    def mark_for(self, item: Item) -> TaskMark:
        return self.marks[item.number - 1]

    @property
    def unmarked(self) -> int:
        return sum(mark.points is None for mark in self.marks)

    @property
    def points_so_far(self) -> float:
        return round(math.fsum(mark.points or 0.0 for mark in self.marks), 9)

    @property
    def total(self) -> float | None:
        """None until everything is marked: what no one has read is not worth nothing."""
        return None if self.unmarked else self.points_so_far


def points_text(points: float) -> str:
    return decimal(round(points, 2), "z.10g")


def out_of(points: float, most: float) -> str:
    return f"{points_text(points)} / {points_text(most)}"


def hidden_score(row: Row) -> str:
    """In the one measure that suits its targets."""
    if row.test_accuracy is not None:
        return decimal(row.test_accuracy, ".1%")
    if row.test_rmse is not None:
        return f"RMSE {brief(row.test_rmse)}"
    if row.test_error is not None:
        return tr("error {error}").format(error=brief(row.test_error))
    return ""
