"""Hand-ins at the iris exercise, each made once."""

import json
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from simulator.workspace.exercises.attempt import Student
from simulator.workspace.exercises.solving import solved
from simulator.workspace.gradebook.marking_a_class import marking_a_class
from simulator.workspace.projects.project import Project, project_record
from tests.workspace.exercises.iris_key import key_in


@cache
def _solved(student):
    with tempfile.TemporaryDirectory() as folder:
        session = solved(key_in(Path(folder)), Student(f"Student {student}", f"00{student}"))
    return json.dumps(project_record(Project.of(session)))


def hand_in(student, name=None, **answers):
    """`task_5="..."` gives another answer."""
    record = json.loads(_solved(student))
    attempt = record["exercise"]
    attempt["answers"] |= {task.removeprefix("task_"): text for task, text in answers.items()}
    attempt["student"][0] = name or attempt["student"][0]
    return json.dumps(record, indent=1).encode()


def as_folder(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def as_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def from_moodle(student, file="irises.snnslab"):
    return f"Student {student}_{700 + student}_assignsubmission_file/{file}"


def marked(key, place):
    *_, last = marking_a_class(key, place, None)
    return last.book
