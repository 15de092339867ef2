"""A class's marks: what marking found, with the teacher's own marks laid over it."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from simulator.formats.validation import within
from simulator.i18n import tr, trn
from simulator.workspace.exercises.exercise import Exercise, plain_number
from simulator.workspace.gradebook.entries import FLAG_NAMES, Entry, Item, items_of
from simulator.workspace.gradebook.finding import Collection
from simulator.workspace.gradebook.moodle_names import is_anonymous
from simulator.workspace.gradebook.names import are_alike, plain_name, some_of
from simulator.workspace.gradebook.own_marks import About, OwnMarks
from simulator.workspace.lessons.tasks import TaskKind
from simulator.workspace.marking.marks import Row, TaskMark

_COPY_NUMBER = re.compile(r"\(([0-9]{1,6})\)[^/]*$")  # As browsers and Drive add it.
_NUMBER_IN_A_NAME = re.compile(r"[0-9]{5,}")


class Gradebook:
    """`entries` are made anew by each change, and keep their places."""

    def __init__(
        self,
        title: str,
        key: Exercise | None,
        collection: Collection,
        rows: Sequence[Row],
        own: OwnMarks,
    ) -> None:
        self.title, self.key, self.collection, self.own = title, key, collection, own
        self.items = items_of(key)
        self._rows = rows
        self._found = {each.hand_in.file: each for each in collection.found}
        self._stale: set[tuple[str, str]] = set()
        self.entries: list[Entry] = []
        self._settle()

    @property
    def most(self) -> float:
        return math.fsum(item.most for item in self.items)

    @property
    def students(self) -> list[Entry]:
        """The file that counts, of each."""
        return [entry for entry in self.entries if entry.counts]

    @property
    def readable(self) -> list[Entry]:
        """The students who have work to mark."""
        return [entry for entry in self.students if entry.is_readable]

    @property
    def free_text(self) -> list[Item]:
        return [item for item in self.items if item.kind is TaskKind.TEXT]

    def own_points(self, entry: Entry, item: Item) -> float | None:
        return self.own[self._about(entry.row, item)].points

    def give_points(
        self, entry: Entry, item: Item, points: float | None, gesture: object = None
    ) -> None:
        """None goes back to the computed mark."""
        if points is not None:
            points = float(within(tr("The mark"), points, 0, item.most))
        self._decide(tr("Give points"), self._about(entry.row, item), gesture, points=points)

    def comment(self, entry: Entry, item: Item, text: str, gesture: object = None) -> None:
        self._decide(tr("Comment"), self._about(entry.row, item), gesture, comment=text.strip())

    def correct_number(self, entry: Entry, number: str, gesture: object = None) -> None:
        """It only identifies the student. Their seed still comes from what they typed."""
        about = self._about_number(entry.row)
        self._decide(tr("Correct the number"), about, gesture, number=number.strip())

    def let_count(self, entry: Entry) -> None:
        files = next(each for each in _by_student(self.entries) if entry.file in _files(each))
        chosen = self._found[entry.file].fingerprints.file + PurePosixPath(entry.file).name
        gesture = object()
        for each in files:  # They may have signed their files differently.
            about = About(_student(each.row))
            self._decide(tr("Count this file"), about, gesture, counting=chosen)

    def take_over(self, earlier: "Gradebook") -> None:
        """Marking again keeps what can be undone, and what was decided while it ran."""
        if earlier.own.path == self.own.path:
            self.own = earlier.own
            self.own.save_and_reread()
            self._settle()

    def undo(self) -> None:
        self.own.undo()
        self._settle()

    def redo(self) -> None:
        self.own.redo()
        self._settle()

    @property
    def summary(self) -> str:
        count = len(self.entries)
        parts = [trn("{count} hand-in", "{count} hand-ins", count).format(count=count)]
        for kind, name in FLAG_NAMES.items():
            if flagged := sum(kind in entry.flags for entry in self.entries):
                parts.append(f"{tr(name)}: {flagged}")
        if waiting := sum(entry.unmarked for entry in self.readable):
            text = trn("{count} answer to mark", "{count} answers to mark", waiting)
            parts.append(text.format(count=waiting))
        return " · ".join(parts)

    @property
    def notices(self) -> list[str]:
        notices = self.collection.notices
        if others := [entry.file for entry in self.entries if not entry.counts]:
            text = tr("Not counted, because the same student sent another file: {files}")
            notices.append(text.format(files=some_of(others)))
        return notices

    def _decide(self, label: str, about: About, gesture: object, **changes: object) -> None:
        self.own.decide(label, about, gesture, **changes)
        self._settle()

    def _about(self, row: Row, item: Item) -> About:
        prints = self._found[row.hand_in.file].fingerprints
        of_task = prints.of_work if item.kind is TaskKind.GOAL else prints.of_answer
        return About(_student(row), item.id, of_task(item.id))

    def _about_number(self, row: Row) -> About:
        """Without Moodle, only its file tells a copy from the work whose name it still bears."""
        file = "" if row.hand_in.sender else PurePosixPath(row.hand_in.file).name
        return About(_student(row), "", file)

    def _settle(self) -> None:
        present = {self._about(row, item) for row in self._rows for item in self.items}
        self._stale = {
            about[:2]
            for about, decision in self.own.decisions.items()
            if about not in present and (decision.points is not None or decision.comment)
        }
        students = _by_student([self._entry(row) for row in self._rows])
        counting = [max(files, key=self._claim_to_count) for files in students]
        numbers = [plain_number(each.number) for each in counting if each.number]
        settled = {}
        for files, chosen in zip(students, counting, strict=True):
            is_shared = bool(chosen.number) and numbers.count(plain_number(chosen.number)) > 1
            for entry in files:
                remarks = [*entry.remarks]
                if entry is not chosen:
                    text = tr("Not counted: this student's grade comes from {file}.")
                    remarks.append(text.format(file=chosen.file))
                elif is_shared:
                    remarks.append(tr("Another student gave the same number."))
                settled[entry.file] = replace(
                    entry, counts=entry is chosen, shares_number=is_shared, remarks=tuple(remarks)
                )
        self.entries = [settled[row.hand_in.file] for row in self._rows]

    def _entry(self, row: Row) -> Entry:
        computed, marks, remarks = self._computed(row), [], [*row.remarks]
        for item, mark in zip(self.items, computed, strict=True):
            own = self.own[about := self._about(row, item)]
            # The key may since have lowered the task's points.
            points = mark.points if own.points is None else min(own.points, item.most)
            marks.append(mark._replace(points=points, comment=own.comment))
            if own.points is None and about[:2] in self._stale:
                text = tr("{task}: the answer has changed since you marked it.")
                remarks.append(text.format(task=item.title))
        sender, number = row.hand_in.sender, self.own[self._about_number(row)].number
        is_anothers = bool(sender) and not (is_anonymous(sender) or are_alike(sender, row.name))
        if is_anonymous(sender):
            sender += f" {row.hand_in.participant}"
        if is_anothers:
            remarks.append(tr("The name in the file is {name}.").format(name=row.name))
        name = sender or row.name or str(PurePosixPath(row.hand_in.file).with_suffix(""))
        return Entry(
            row,
            " ".join(name.split()),
            (row.number or _number_in_name(row)) if number is None else number,
            tuple(mark.points for mark in computed),
            tuple(marks),
            has_doubtful_number=is_anothers and number is None,
            remarks=tuple(remarks),
        )

    def _computed(self, row: Row) -> list[TaskMark]:
        if self.key is None:
            points = None if row.test_accuracy is None else round(100 * row.test_accuracy, 2)
            return [TaskMark(item.id, points) for item in self.items]
        marks = {mark.id: mark for mark in row.tasks if row.is_readable}
        return [marks.get(item.id, TaskMark(item.id, None)) for item in self.items]

    def _claim_to_count(self, entry: Entry) -> tuple[float, ...]:
        """The fullest and latest. Taking the best would invite a file for each choice."""
        found, copy = self._found[entry.file], _COPY_NUMBER.search(entry.file)
        prints, chosen = found.fingerprints, self.own[About(_student(entry.row))].counting
        return (
            chosen == prints.file + PurePosixPath(entry.file).name,
            entry.is_readable,
            len(prints.answers.keys() | prints.works.keys()),
            int(copy[1]) if copy else 0,
            found.modified,
        )


def _files(entries: Sequence[Entry]) -> list[str]:
    return [entry.file for entry in entries]


def _student(row: Row) -> str:
    """It stays the same when the hand-ins are downloaded again."""
    hand_in = row.hand_in
    if hand_in.sender:
        return f"Moodle {hand_in.participant or hand_in.sender}"
    if row.number:
        return f"{plain_number(row.number)} {plain_name(row.name)}"
    return hand_in.file


def _number_in_name(row: Row) -> str:
    """A plain project holds no number, so students are asked to name their file by it."""
    name = PurePosixPath(row.hand_in.file).name.rpartition("_assignsubmission_")[2]
    numbers = _NUMBER_IN_A_NAME.findall(name)
    return numbers[0] if len(numbers) == 1 else ""


def _by_student(entries: Sequence[Entry]) -> list[list[Entry]]:
    """Moodle knows who sent a file. Otherwise both the number and the name must agree."""
    candidates: dict[str, list[list[Entry]]] = {}
    for entry in entries:
        groups = candidates.setdefault(_identity(entry), [])
        for group in groups:
            if entry.row.hand_in.sender or are_alike(group[0].name, entry.name):
                group.append(entry)
                break
        else:
            groups.append([entry])
    return [group for groups in candidates.values() for group in groups]


def _identity(entry: Entry) -> str:
    if entry.row.hand_in.sender:
        return _student(entry.row)
    return f"number {plain_number(entry.number)}" if entry.number else f"file {entry.file}"
