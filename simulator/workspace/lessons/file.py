"""Lesson files. They are data: nothing in one is ever run as code."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from simulator.errors import FileError, UserError, quoted
from simulator.formats.plain_text import plain_text
from simulator.formats.text import naming, read_bytes
from simulator.formats.toml_text import parse_toml
from simulator.formats.validation import Record, checked, inside, one_of, within
from simulator.i18n import tr
from simulator.properties import cached_property
from simulator.workspace.lessons.actions import Action, read_actions
from simulator.workspace.lessons.attachments import PICTURE_SUFFIXES, Home, content_of
from simulator.workspace.lessons.checks import Check, read_check
from simulator.workspace.lessons.scenes import read_scene
from simulator.workspace.lessons.staging import (
    Line,
    controls_for,
    read_controls,
    read_figures,
    read_pictures,
)
from simulator.workspace.lessons.tables import (
    ExerciseTable,
    Gives,
    LessonTable,
    Lines,
    SceneTables,
    StepTable,
    Text,
    as_list,
    read_text,
)
from simulator.workspace.lessons.tasks import Task, read_task
from simulator.workspace.lessons.words import Scope
from simulator.workspace.stage.cast import Picture
from simulator.workspace.state import SetRole, State

FORMAT = 1
SUFFIX = ".toml"
MOST_STEPS, MOST_CHECKS = 100, 10
MOST_BYTES = 200_000_000
USUAL_PANELS = ["network", "patterns", "curve"]
STEP_TEXTS = "text", "result", "headline", "finding", "formula"

SceneReader = Callable[[SceneTables, Home, State | None], State]


class Step(NamedTuple):
    text: Text
    preparations: tuple[Action, ...]  # Done on coming to it.
    actions: tuple[Action, ...]
    checks: tuple[Check, ...]
    result: Text  # Shown once the step is done, so that it gives nothing away.
    scene: State | None  # The documents that it starts on, unless it goes on from the last step.
    headline: Text
    finding: Text  # Takes the headline's place once the step is done.
    formula: Text
    image: bytes | None  # Of a PNG or JPEG file.
    pictures: tuple[Picture, ...]
    controls: tuple[Line, ...]
    figures: tuple[Line, ...] | None  # None for the usual ones.
    task: Task | None
    gives: Gives

    @property
    def panels(self) -> tuple[str, ...]:
        return tuple(picture.key for picture in self.pictures)


class Lesson:
    """Its steps and documents are built on first use, so that listing lessons is quick."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        """With `text` it comes from a project: the path only names it, and no file is read."""
        self.path = path
        with naming(path):
            self.text = plain_text(read_bytes(path, MOST_BYTES)) if text is None else text
            self.tables = table = parse_toml(self.text)
        with _blaming(path):
            if type(table.get("format")) is not int or table["format"] < 1:
                raise UserError(tr("this is not a lesson, which starts with format = 1"))
            if table["format"] > FORMAT:
                raise UserError(tr("this lesson needs a newer version of SNNS Lab"))
            self._table = checked(table, LessonTable)
            self.home = Home(path.stem, path.parent if text is None else None, self._table.files)
            for key in ("network", "patterns", "step"):
                if key not in table:
                    raise UserError(tr("{key} is missing").format(key=key))
            self.frame: tuple[float, ...] = self._table.frame or ()
            if self.frame and not (self.frame[0] < self.frame[1] and self.frame[2] < self.frame[3]):
                form = "frame = [LEFT, RIGHT, BOTTOM, TOP]"
                raise UserError(tr("write it as: {form}").format(form=form))
            keys = "title", "intro", "credit"
            self.texts = {key: read_text(key, getattr(self._table, key)) for key in keys}

    @property
    def key(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        return " ".join(str(self.texts["title"]).split()) or self.key

    @property
    def intro(self) -> str:
        return str(self.texts["intro"])

    @property
    def credit(self) -> str:
        return str(self.texts["credit"])

    @property
    def week(self) -> int:
        """Of the course, or 0."""
        return self._table.week

    @property
    def terms(self) -> ExerciseTable | None:
        """What makes it an exercise, if it is one."""
        return self._table.exercise

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The first always has a scene."""
        with _blaming(self.path):
            steps = tuple(read_steps(self._table, self.home))
            names = [step.task.id for step in steps if step.task]
            if len(set(names)) < len(names):
                raise UserError(tr("two tasks have the same id"))
            return steps


def read_steps(whole: LessonTable, home: Home, read: SceneReader = read_scene) -> Iterator[Step]:
    tables = step_tables(whole)
    scene = read(whole, home, None)
    pictures = read_pictures(USUAL_PANELS if whole.panels is None else as_list(whole.panels))
    image_named = cache(partial(_image, home))  # Many steps may show the same one.
    for number, table in enumerate(tables, 1):
        with inside(tr("step {number}").format(number=number)):
            step = checked(table, StepTable)
            if has_scene := any(key in table for key in SceneTables.__struct_fields__):
                scene = read(step, home, scene)
            if starts := has_scene or number == 1:
                scope = Scope(scene.network, scene.sets)
            preparations, scope = read_actions(as_list(step.prepare), scope)
            if slow := [each.line for each in preparations if each.takes_time]:
                message = tr("{action} takes time, so it belongs in do")
                raise UserError(message.format(action=quoted(slow[0])))
            actions, scope = read_actions(as_list(step.do), scope)
            within(tr("the number of checks"), len(as_list(step.check)), 0, MOST_CHECKS)
            checks = tuple(read_check(line, scope) for line in as_list(step.check))
            task = read_task(step, number, scope, whole.exercise)
            if task:  # Its verdict must not depend on the set that happens to be on show.
                checks = tuple(c._replace(on=c.on or SetRole.TRAINING) for c in checks)
            _check_sets(checks, scene, whole.exercise)
            if step.panels is not None:
                pictures = read_pictures(as_list(step.panels))
            controls = _first_given(step.controls, whole.controls)
            figures = _first_given(step.figures, whole.figures)
            yield Step(
                **{key: read_text(key, getattr(step, key)) for key in STEP_TEXTS},
                preparations=preparations,
                actions=actions,
                checks=checks,
                scene=scene if starts else None,
                image=image_named(step.picture) if step.picture else None,
                pictures=pictures,
                controls=controls_for(actions)
                if controls is None
                else read_controls(controls, scope),
                figures=None if figures is None else read_figures(figures, scope),
                task=task,
                gives=step.gives,
            )


def step_tables(whole: LessonTable) -> list[Record]:
    tables = whole.step
    if not (isinstance(tables, list) and all(isinstance(each, dict) for each in tables)):
        raise UserError(tr("begin each step with [[step]]"))
    within(tr("the number of steps"), len(tables), 1, MOST_STEPS)
    return tables


def _check_sets(checks: tuple[Check, ...], scene: State, terms: ExerciseTable | None) -> None:
    withheld = SetRole.TEST if terms and terms.is_handout and terms.hide_test else None
    for check in checks:
        if check.on and check.on is not withheld and not scene.with_role(check.on):
            cause = tr("there is no {set} set").format(set=quoted(check.on.name.lower()))
            raise UserError(f"{quoted(check.line)}: {cause}")


def _image(home: Home, name: str) -> bytes:
    with inside("picture"):
        one_of(Path(name).suffix.lower(), PICTURE_SUFFIXES)
        return content_of(name, home)


def _first_given(*choices: Lines | None) -> list[str] | None:
    return next((as_list(each) for each in choices if each is not None), None)


def read_lesson(path: Path) -> Lesson:
    """Raises a FileError for any fault, including those in the files that it names."""
    lesson = Lesson(path)
    assert lesson.steps
    return lesson


def bundled_lessons() -> list[Lesson]:
    """In teaching order, which their names give."""
    folder = Path(str(files("simulator.resources") / "lessons"))
    return [Lesson(path) for path in sorted(folder.glob(f"*{SUFFIX}"))]


def lesson_named(name: str, lessons: list[Lesson]) -> Lesson | None:
    """A name may leave out its number, or be only that."""
    for lesson in lessons:
        number, _, rest = lesson.key.partition("-")
        if name.lower() in (lesson.key, rest) or name.lstrip("0") == number.lstrip("0"):
            return lesson
    return None


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise FileError(str(error), path=path) from error
