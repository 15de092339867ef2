"""Lesson files. They are data: nothing in one is ever run as code."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from simulator.errors import FileError, UserError
from simulator.formats.text import decode, read_bytes
from simulator.i18n import tr
from simulator.workspace.lesson_actions import Action, read_actions
from simulator.workspace.lesson_checks import Check, read_check
from simulator.workspace.lesson_scenes import SCENE_KEYS, read_scene
from simulator.workspace.lesson_tables import Entries, Text, inside, one_of, within
from simulator.workspace.lesson_words import Scope
from simulator.workspace.state import State

FORMAT = 1
SUFFIX = ".toml"
PANEL_KEYS = (
    *("network", "patterns", "codes", "curve", "surface", "weights", "inspector", "sheet"),
    *("drawing", "plane", "maps", "arithmetic", "teach", "fit", "hidden", "damage"),
    *("experiment", "scores", "kohonen", "sequence", "recall", "art", "classifiers"),
)
MOST_STEPS, MOST_CHECKS, MOST_PANELS = 50, 10, 4
_MOST_BYTES = 1_000_000
_MOST_KEY_PARTS = 50  # tomllib's time and memory grow with the square of their number.
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{_MOST_KEY_PARTS}}}")
_USUAL_PANELS = ("network", "patterns", "curve")


class Step(NamedTuple):
    text: Text
    actions: tuple[Action, ...]
    checks: tuple[Check, ...]
    result: Text  # Shown once the step is done, so that it gives nothing away.
    panels: tuple[str, ...]
    scene: State | None  # The documents that it starts on, unless it goes on from the last step.


class Lesson:
    """Its steps and documents are built on first use, so that listing lessons is quick."""

    def __init__(self, path: Path) -> None:
        self.path = path
        table = _parse(path)
        with _blaming(path):
            if type(table.get("format")) is not int or table["format"] < 1:
                raise UserError(tr("this is not a lesson, which starts with format = 1"))
            if table["format"] > FORMAT:
                raise UserError(tr("this lesson needs a newer version of SNNS Lab"))
            self._entries = Entries(
                table, "format", "title", "intro", "credit", "panels", *SCENE_KEYS, "step"
            )
            self._entries.require("title", "network", "patterns", "step")
            self.texts = {key: self._entries.text(key) for key in ("title", "intro", "credit")}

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

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The first always has a scene."""
        with _blaming(self.path):
            return tuple(self._read_steps())

    def _read_steps(self) -> Iterator[Step]:
        tables = self._entries.table["step"]
        if not (isinstance(tables, list) and all(isinstance(each, dict) for each in tables)):
            raise UserError(tr("begin each step with [[step]]"))
        within(tr("the number of steps"), len(tables), 1, MOST_STEPS)
        scene, panels = read_scene(self._entries, self.path), _panels(self._entries, _USUAL_PANELS)
        for number, table in enumerate(tables, 1):
            with inside(tr("step {number}").format(number=number)):
                entries = Entries(table, "text", "do", "check", "result", "panels", *SCENE_KEYS)
                entries.require("text")
                if has_scene := any(key in entries for key in SCENE_KEYS):
                    scene = read_scene(entries, self.path, scene)
                if starts := has_scene or number == 1:
                    scope = Scope(scene.network, scene.sets)
                actions, scope = read_actions(entries.strings("do"), scope)
                within(tr("the number of checks"), len(entries.strings("check")), 0, MOST_CHECKS)
                checks = tuple(read_check(line, scope) for line in entries.strings("check"))
                text, result = entries.text("text"), entries.text("result")
                panels = _panels(entries, panels)
            yield Step(text, actions, checks, result, panels, scene if starts else None)


def read_lesson(path: Path) -> Lesson:
    """Raises a FileError for any fault, including those in the files that it names."""
    lesson = Lesson(path)
    assert lesson.steps
    return lesson


def bundled_lessons() -> list[Lesson]:
    """In teaching order, which their names give."""
    folder = Path(str(files("simulator.resources") / "lessons"))
    return [Lesson(path) for path in sorted(folder.glob(f"*{SUFFIX}"))]


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise FileError(str(error), path=path) from error


def _parse(path: Path) -> dict[str, Any]:
    data = read_bytes(path, _MOST_BYTES)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:  # TOML asks for UTF-8, but not every editor does.
        text = decode(data)
    if deep := _DEEP_KEY.search(text):
        cause = tr("a key has more than the limit of {count} parts").format(count=_MOST_KEY_PARTS)
        raise FileError(cause, text.count("\n", 0, deep.start()) + 1, path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        reason, _, place = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", place)
        line = int(found[1]) if found else text.count("\n") + 1 if place else None
        cause = tr("this is not valid TOML ({reason})").format(reason=reason)
        raise FileError(cause, line, path) from error


def _panels(entries: Entries, before: tuple[str, ...]) -> tuple[str, ...]:
    if "panels" not in entries:
        return before
    with inside("panels"):
        keys = tuple(dict.fromkeys(one_of(key, PANEL_KEYS) for key in entries.strings("panels")))
    within(tr("the number of panels"), len(keys), 1, MOST_PANELS)
    return keys
