"""snnslab lessons"""

import argparse
import sys
from pathlib import Path

from simulator.i18n import tr
from simulator.workspace.lessons.file import bundled_lessons, read_lesson
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.lessons.weeks import by_week
from simulator.workspace.session import Session


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--check",
        type=Path,
        metavar=tr("LESSON"),
        help=tr("do every step of this lesson file, and report its checks"),
    )


def run(options: argparse.Namespace) -> int:
    if options.check:
        return _rehearse(options.check)
    lessons = bundled_lessons()
    width = max((len(lesson.key) for lesson in lessons), default=0)
    for at, week in enumerate(by_week(lessons)):
        # Like all that is no result, so that a script still reads one lesson from each line.
        print("\n" * bool(at) + week.title, file=sys.stderr, flush=True)
        for lesson in week.lessons:
            print(f"{lesson.key:{width}}  {lesson.title}", flush=True)
    return 0


def _rehearse(path: Path) -> int:
    """A step with nothing to do is left to the student, so its checks cannot fail here."""
    progress, failed = Progress(Session(), read_lesson(path)), False
    progress.begin()
    for number, step in enumerate(progress.steps, 1):
        print(tr("Step {number} of {count}").format(number=number, count=len(progress.steps)))
        if step.actions:
            progress.do_it()
        for holds, text in progress.results():
            word = tr("holds") if holds else tr("FAILS") if step.actions else tr("by hand")
            print(f"  {word}: {text}")
        failed |= bool(step.actions) and not progress.done
        progress.forwards()
    return int(failed)
