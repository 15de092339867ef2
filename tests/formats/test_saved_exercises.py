"""A key, its handout and a hand-in, as they were first saved."""

import shutil
from pathlib import Path

import simulator
from simulator.workspace.exercises.files import read_key
from simulator.workspace.exercises.hand_in import is_handout
from simulator.workspace.projects.project import read_project
from simulator.workspace.runs.records.replay import replay

SAVED = Path(__file__).with_name("saved")


def test_the_key_has_its_tasks():
    key = read_key(SAVED / "key1.toml")
    assert [each.task.id for each in key.questions] == ["learn", "rows", "line", "why"]


def test_the_handout_is_untouched_and_has_its_locks():
    project = read_project(SAVED / "handout1.snnslab")
    assert is_handout(project)
    assert (project.attempt.locks.most_hidden, project.attempt.locks.most_epochs) == (2, 50)


def test_the_hand_in_opens_whole_and_replays():
    project = read_project(SAVED / "hand-in1.snnslab")
    attempt = project.attempt
    assert attempt.student == ("Student 1", "2027001")
    assert attempt.answers["why"] == "Only one corner is off."
    assert attempt.works["learn"].run.trainer.epoch == 2
    assert list(replay(project.run))[-1].difference < 1e-12


def test_the_hand_in_gets_the_marks_that_it_got(tmp_path):
    key = shutil.copy(SAVED / "key1.toml", tmp_path)
    (folder := tmp_path / "class").mkdir()
    shutil.copy(SAVED / "hand-in1.snnslab", folder)
    (line,) = simulator.mark(key, folder)
    assert [line[f"task_{number}"] for number in (1, 2, 3, 4)] == [2, 1, 1, None]
    assert not line["flags"]
