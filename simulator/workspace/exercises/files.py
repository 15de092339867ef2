"""The two files of an exercise: the key that the teacher keeps, and the handout."""

from importlib.resources import files
from pathlib import Path

from simulator.errors import FileError
from simulator.i18n import tr
from simulator.workspace.exercises.exercise import Exercise
from simulator.workspace.exercises.sitting import begin_exercise
from simulator.workspace.lessons.file import SUFFIX, Lesson
from simulator.workspace.projects.project import save_project
from simulator.workspace.session import Session


def read_key(path: Path) -> Exercise:
    key = Exercise(Lesson(path))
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
