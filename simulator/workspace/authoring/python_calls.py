"""`simulator.lessons`, `simulator.check_lesson` and `simulator.handout`."""

from pathlib import Path

from simulator.workspace.authoring.files import open_lesson, write_handout
from simulator.workspace.authoring.rehearsal import findings_in, rehearsal
from simulator.workspace.coursework.python_arguments import FileName, warn
from simulator.workspace.exercises.files import bundled_keys
from simulator.workspace.lessons.file import bundled_lessons


def lessons() -> dict[str, str]:
    """The titles of the bundled lessons and exercises, by the names that stand for their files."""
    return {each.key: each.title for each in (*bundled_lessons(), *bundled_keys())}


def check_lesson(lesson: FileName) -> list[str]:
    """Rehearse a lesson, or an exercise's key for sample students. Returns what cannot be right.

    What is merely doubtful comes as a warning.
    """
    findings = findings_in(list(rehearsal(open_lesson(Path(lesson)))))
    warn([str(each) for each in findings if not each.is_fault])
    return [str(each) for each in findings if each.is_fault]


def handout(key: FileName, output: FileName | None = None, *, overwrite: bool = False) -> Path:
    """Write the file that students get, and return where it is."""
    return write_handout(Path(key), None if output is None else Path(output), overwrite)
