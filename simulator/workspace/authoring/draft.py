"""A lesson or an exercise that is being written: its TOML tables, as an immutable value.

Edits change only the keys that they are about, so whatever else a file held is saved again.
"""

import re
import secrets
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any, Self

from simulator.errors import UserError
from simulator.formats.text import naming, read_bytes
from simulator.formats.validation import Record, checked, inside, one_of
from simulator.i18n import tr
from simulator.properties import cached_property
from simulator.workspace.lessons.attachments import (
    MOST_FILE_BYTES,
    PICTURE_SUFFIXES,
    Home,
    attachment,
)
from simulator.workspace.lessons.file import FORMAT, STEP_TEXTS, USUAL_PANELS, Lesson, step_tables
from simulator.workspace.lessons.tables import (
    ExerciseTable,
    LessonTable,
    Prose,
    StepTable,
    as_list,
    flowing,
)
from simulator.workspace.lessons.writing import file_names

Part = int | None  # A step, from 0, or else the lesson as a whole.


@dataclass(frozen=True, eq=False)
class Draft:
    tables: Record  # Never changed in place. It may be unfinished, and so no valid lesson.
    folder: Path | None = None  # Where the files are that it names and does not hold.
    text: str = ""  # As it was last read or saved, for its author's comments.

    @classmethod
    def of_lesson(cls) -> Self:
        return cls({"format": FORMAT, "title": "", "step": []})

    @classmethod
    def of_exercise(cls) -> Self:
        return cls.of_lesson().with_terms(id=_random_id(), hide_test=True)

    @classmethod
    def from_file(cls, lesson: Lesson) -> Self:
        """Ids that follow from a title or a place are written out, so that edits keep them."""
        draft = cls(lesson.tables, lesson.home.folder, lesson.text)
        with naming(lesson.path):
            draft.check_types()
            step_tables(draft.whole)
            if draft.terms and draft.terms.is_handout:
                raise UserError(tr("this is a handout, which has no answers; give the key"))
        if draft.terms and not draft.terms.id and (titles := lesson.texts["title"].versions):
            draft = draft.with_terms(id=titles[min(titles)])
        for at, step in enumerate(draft.steps):
            if "task" in step and not step.get("id"):
                draft = draft.with_keys(at, id=str(at + 1))
        return draft

    def check_types(self) -> None:
        """The least that the editor needs of tables from a file."""
        for number, step in enumerate(checked(self.whole.step, list[Record], "step"), 1):
            with inside(tr("step {number}").format(number=number)):
                checked(step, StepTable)

    def as_copy(self) -> Self:
        """Hand-ins of the original do not belong to the copy."""
        return self.with_terms(id=_random_id()) if self.terms else self

    @cached_property
    def whole(self) -> LessonTable:
        return checked(self.tables, LessonTable)

    @property
    def terms(self) -> ExerciseTable | None:
        return self.whole.exercise

    @property
    def home(self) -> Home:
        return Home(tr("draft"), self.folder, self.whole.files)

    @property
    def steps(self) -> list[Record]:
        steps: list[Record] = self.tables["step"]
        return steps

    def step(self, at: int) -> StepTable:
        return checked(self.steps[at], StepTable)

    def table(self, part: Part) -> Record:
        return self.tables if part is None else self.steps[part]

    def lines(self, at: int, key: str) -> list[str]:
        """With what the step takes over from the lesson or from the steps before."""
        earlier = self.steps[at::-1] if key == "panels" else [self.steps[at]]
        given = (table[key] for table in (*earlier, self.tables) if key in table)
        return as_list(next(given, USUAL_PANELS if key == "panels" else []))

    def with_keys(self, part: Part, **values: Any) -> Self:
        """None takes a key out."""
        table = _updated(self.table(part), values)
        if part is None:
            return replace(self, tables=table)
        return self.with_keys(None, step=[*self.steps[:part], table, *self.steps[part + 1 :]])

    def with_terms(self, **values: Any) -> Self:
        return self.with_keys(None, exercise=_updated(self.tables.get("exercise", {}), values))

    def with_lines(self, at: int, key: str, lines: list[str]) -> Self:
        """No controls or figures of its own gives the usual ones, unless the lesson names some."""
        return self.with_keys(at, **{key: lines if lines or key in self.tables else None})

    def with_text(self, part: Part, key: str, language: str, text: str) -> Self:
        prose = with_version(self.table(part).get(key, ""), language, text)
        return self.with_keys(part, **{key: prose if prose or key in ("title", "text") else None})

    def with_task(self, at: int, kind: str | None) -> Self:
        step = self.steps[at]
        values: Record = dict.fromkeys(("choices", "answer", "own_work", "tolerance"))
        if kind and step.get("task") == "goal":  # Or a right answer would fail with the goal.
            values["check"] = None
        values |= {"choices": ["", ""]} if kind == "choice" else {}
        if kind:  # The id outlasts a spell without a task, since hand-ins may use it.
            values |= {"id": step.get("id") or task_id(), "points": step.get("points", 1)}
        return self if kind == step.get("task") else self.with_keys(at, task=kind, **values)

    def without_choice(self, at: int, place: int) -> Self:
        """The right one stays the right one."""
        choices, right = self.step(at).choices, self.right_choice(at)
        answer = None if right in (None, place) or right is None else right + (right < place)
        return self.with_keys(at, choices=choices[:place] + choices[place + 1 :], answer=answer)

    def right_choice(self, at: int) -> int | None:
        """From 0."""
        step = self.step(at)
        places = {str(place + 1): place for place in range(len(step.choices))}
        return places.get(str(step.answer).removesuffix(".0"))

    def with_picture(self, at: int, path: Path | None) -> Self:
        if path is None:
            return self.with_keys(at, picture=None).without_unused_files()
        with naming(path):
            suffix = one_of(path.suffix.lower(), PICTURE_SUFFIXES)
            content = read_bytes(path, MOST_FILE_BYTES)
            if not content.startswith((b"\x89PNG", b"\xff\xd8")):
                raise UserError(tr("The picture cannot be read."))
        draft, name = self.with_file(f"picture{suffix}", attachment(content))
        return draft.with_keys(at, picture=name).without_unused_files()

    def with_file(self, like: str, entry: str | Record) -> tuple[Self, str]:
        """And the name that it has got. The same content is held only once."""
        files = self.tables.get("files", {})
        for name, other in files.items():
            if _undated(other) == _undated(entry):
                return self, name
        taken, path = {*files, *file_names(self.tables)}, PurePath(like)
        names = (f"{path.stem}-{number}{path.suffix}" for number in range(1, len(taken) + 2))
        name = next(each for each in names if each not in taken)
        return self.with_keys(None, files=files | {name: entry}), name

    def without_prose(self) -> Record:
        """All that decides how a rehearsal goes."""
        steps = [
            _updated(step, dict.fromkeys(STEP_TEXTS)) | {"text": percentages_in(str(step["text"]))}
            for step in self.steps
        ]
        return _updated(self.tables, dict.fromkeys(("title", "intro", "credit"))) | {"step": steps}

    def without_unused_files(self) -> Self:
        files, used = self.tables.get("files", {}), file_names(self.tables)
        return self.with_keys(None, files={k: v for k, v in files.items() if k in used} or None)


def version_of(prose: Prose, language: str) -> str:
    """As it is typed: with a line for each paragraph."""
    return flowing(_versions(prose).get(language, "")).replace("\n\n", "\n")


def any_version(prose: Prose, language: str) -> str:
    """In this language if there is one."""
    found = (version_of(prose, code) for code in (language, *_versions(prose)))
    return next(filter(None, found), "")


def with_version(prose: Prose, language: str, typed: str) -> Prose:
    text = flowing(typed.replace("\n", "\n\n"))
    versions = {code: each for code, each in (_versions(prose) | {language: text}).items() if each}
    return versions.get("en", "") if versions.keys() <= {"en"} else dict(sorted(versions.items()))


def percentages_in(text: str) -> set[float]:
    found = re.findall(r"(?<!\d)(\d{1,3}(?:[.,]\d+)?) ?%", text)
    return {float(each.replace(",", ".")) for each in found}


def task_id() -> str:
    """Never that of a deleted task, whose answers may already be in hand-ins."""
    return f"t{secrets.token_hex(3)}"


def _random_id() -> str:
    return secrets.token_hex(8)


def _versions(prose: Prose) -> dict[str, str]:
    return {"en": prose} if isinstance(prose, str) else prose


def _updated(table: Record, values: Record) -> Record:
    return {key: value for key, value in (table | values).items() if value is not None}


def _undated(entry: str | Record) -> object:
    """The second line of an SNNS file says when it was written."""
    is_snns = isinstance(entry, str) and entry.startswith("SNNS ")
    return str(entry).split("\n", 2)[::2] if is_snns else entry
