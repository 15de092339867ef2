"""Marking forty hand-ins, beside opening and replaying them one by one."""

import os
import tempfile
from pathlib import Path

from measuring import duration, report, seconds

from simulator.workspace.exercises.attempt import Student
from simulator.workspace.exercises.files import bundled_keys, read_key
from simulator.workspace.exercises.solving import solved
from simulator.workspace.marking.marking import mark
from simulator.workspace.marking.marks import HandIn
from simulator.workspace.marking.standard import read_standard
from simulator.workspace.projects.project import read_project, save_project
from simulator.workspace.runs.records.replay import replay

STUDENTS = 40


def hand_ins(key, folder):
    for number in range(1, STUDENTS + 1):
        path = folder / f"{number}.snnslab"
        save_project(solved(key, Student(f"Student {number}", str(number))), path, "")
        yield HandIn(path.name, path)


def one_by_one(files):
    for each in files:
        project = read_project(each.path)
        works = dict.fromkeys(project.attempt.works.values())
        for run in filter(None, [project.run, *(work.run for work in works)]):
            list(replay(run))


def marking(path, folder):
    files, standard = list(hand_ins(read_key(path), folder)), read_standard(path)

    def mark_all():
        *_, last = mark(standard, files)
        assert not any(row.flags for row in last.rows)

    plain, warm = seconds(lambda: one_by_one(files)), seconds(mark_all)
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "cache")  # The workers then have to compile.
    cold = seconds(mark_all)
    del os.environ["NUMBA_CACHE_DIR"]
    for state, taken in (("", warm), (", first time", cold)):
        measure = f"Marking {STUDENTS} hand-ins, {path.stem}{state}"
        report(measure, duration(taken), f"only replaying them {duration(plain)}", plain / taken)


if __name__ == "__main__":
    for lesson in bundled_keys():
        if lesson.key.endswith(("wines", "kohonen")):
            with tempfile.TemporaryDirectory() as name:
                marking(lesson.path, Path(name))
