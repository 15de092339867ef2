"""The two files of an exercise: the key that the teacher keeps, and the handout."""

import os
from importlib.resources import files
from pathlib import Path

from simulator.errors import FileError
from simulator.i18n import tr
from simulator.workspace.exercises.exercise import Exercise
from simulator.workspace.exercises.sitting import begin_exercise
from simulator.workspace.lessons.file import SUFFIX, Lesson, lesson_named
from simulator.workspace.projects.project import save_project
from simulator.workspace.session import Session


def key_file(path: Path) -> Path:
    """Where there is no such file, the name of a bundled exercise will do."""
    is_name = not (path.suffix or os.path.isfile(path))  # noqa: PTH113 (It never raises.)
    bundled = lesson_named(str(path), bundled_keys()) if is_name else None
    return bundled.path if bundled else path


def read_key(path: Path) -> Exercise:
    key = Exercise(Lesson(key_file(path)))
    if key.terms.is_handout:
        raise FileError(tr("this is a handout, which has no answers; give the key"), path=path)
    return key


def bundled_keys() -> list[Lesson]:
    folder = Path(str(files("simulator.resources") / "exercises"))
    return [Lesson(path) for path in sorted(folder.glob(f"*{SUFFIX}"))]


def save_handout(key: Exercise, path: Path) -> None:
    """It is a project, in which nothing has been done yet."""
    session = Session()
    begin_exercise(session, key)
    save_project(session, path, "")
