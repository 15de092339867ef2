"""Any order of commands is safe. For a long walk, set RANDOM_WALKS, and RANDOM_FIRST for others."""

import os
import shutil
import sys
import tomllib
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from simulator.errors import UserError
from simulator.formats.files import open_file, save_file
from simulator.formats.snns.net.writer import network_text
from simulator.gui.actions.exports.filming import hold_still
from simulator.gui.shell.language import apply_language
from simulator.gui.widgets.common import finish_typing
from simulator.workspace.authoring.files import save_draft
from simulator.workspace.exercises.attempt import Student
from simulator.workspace.exercises.files import read_key
from simulator.workspace.exercises.hand_in import save_attempt
from simulator.workspace.exercises.solving import solved
from simulator.workspace.marking import marking
from simulator.workspace.marking.engine.examining import Examined
from simulator.workspace.marking.engine.workers import Outcome
from simulator.workspace.projects import project
from simulator.workspace.runs.records.replay import replay
from tests.builders import assert_same
from tests.gui.random_user import RandomUser
from tests.workspace.marking.classes import few_irises

# The first walks, one for each outing, are short and repeatable. The others race the threads.
USUAL_WALKS = 9
FIRST = int(os.environ.get("RANDOM_FIRST", 0))
WALKS = int(os.environ.get("RANDOM_WALKS", USUAL_WALKS))
USUAL_ACTIONS, LONG_ACTIONS = [30], [50] * 3  # Between the checks.


@pytest.fixture(scope="module")
def course_files(tmp_path_factory):
    """A key with a hand-in and its copy, a table, and pictures."""
    folder, key = tmp_path_factory.mktemp("course"), read_key(Path("encoder"))
    save_attempt(solved(key, Student("Student 1", "101")), folder / "first.snnslab")
    shutil.copy(folder / "first.snnslab", folder / "second.snnslab")
    shutil.copy(key.lesson.path, folder / "key.toml")
    few_irises(folder)
    for at, pixels in enumerate(np.random.default_rng(0).integers(256, size=(12, 8, 8))):
        (kind := folder / "pictures" / "ab"[at % 2]).mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels.astype(np.uint8)).save(kind / f"{at}.png")
    return folder


def outcomes_in_this_process(prepare, jobs, limits):
    """Quicker than the workers, and a fault is not taken for an unreadable file."""
    examine = prepare()
    for at, job in enumerate(jobs):
        try:
            yield Outcome(at, [each for each in examine(job) if isinstance(each, Examined)][-1], "")
        except UserError as error:
            yield Outcome(at, None, str(error))


def as_saved(network):
    return "".join(network_text(network)).split("\n", 2)[2]  # Without the time of saving.


def check_saving(session, folder):
    network = session.documents.network
    if network.units:
        save_file(network, folder / "check.net")
        copy = open_file(folder / "check.net").content
        assert as_saved(copy) == as_saved(network)
        assert_same((sorted(copy.weights), copy.biases), (sorted(network.weights), network.biases))
    for each in session.documents.state.sets:
        save_file(each.patterns, folder / "check.pat")
        copy = open_file(folder / "check.pat").content
        assert_same((copy.inputs, copy.targets), (each.patterns.inputs, each.patterns.targets))
    project.save_project(session, folder / "check.snnslab", "")
    copy = project.read_project(folder / "check.snnslab")
    assert as_saved(copy.state.network) == as_saved(network)
    if attempt := session.exercise.attempt:
        assert (copy.attempt.student, copy.attempt.answers) == (attempt.student, attempt.answers)
    if copy.run:
        assert not list(replay(copy.run, seconds=0.2))[-1].altered


def check_draft(draft, folder):
    if draft.steps:
        saved = save_draft(draft, folder / "check.toml")
        written = tomllib.loads((folder / "check.toml").read_text("utf-8"))
        assert [step["text"] for step in written["step"]] == [step["text"] for step in saved.steps]


def check_undoing(session, start):
    finish_typing()  # As the Undo command does.
    end, steps = session.documents.state, len(session.history.steps.undoable)
    for _ in range(steps):
        session.history.undo()
    assert_same(session.documents.state.network, start.network)
    assert [s.patterns for s in session.documents.state.sets] == [s.patterns for s in start.sets]
    assert session.documents.state.training == start.training
    for _ in range(steps):
        session.history.redo()
    assert_same(session.documents.state.network, end.network)


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("seed", range(FIRST, FIRST + WALKS))
def test_random_use_never_fails_and_can_be_undone_and_saved(
    open_window, course_files, seed, tmp_path, monkeypatch, request
):
    faults, starts, is_usual = [], [], seed < USUAL_WALKS
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: faults.append(error))
    monkeypatch.setattr(marking, "outcomes", outcomes_in_this_process)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)  # For the marks of bundled exercises.
    monkeypatch.chdir(folder := shutil.copytree(course_files, tmp_path / "files"))
    (tmp_path / "settings.ini").write_text(f"language={'pt_BR' if seed % 2 else 'en'}")
    request.addfinalizer(lambda: apply_language("en"))
    window = open_window()
    session, begin = window.session, window.session.begin
    starts.append(session.documents.state)
    session.begin = lambda state, *more, **named: (
        starts.append(state),
        begin(state, *more, **named),
    )

    def act(chosen=None):
        try:
            user.act(chosen)
        except UserError as error:
            faults.append(error)
        for fault in faults:  # A UserError is shown as a message, and so is no fault.
            if not isinstance(fault, UserError):
                raise fault
        faults.clear()

    with pytest.MonkeyPatch.context() as answering:
        user = RandomUser(window, seed, folder, answering, is_patient=is_usual)
        turn, outing = divmod(seed, len(user.outings()))
        try:
            act(partial(user.outings()[outing], turn))
            for count in USUAL_ACTIONS if is_usual else LONG_ACTIONS:
                for _ in range(count):
                    act()
                if user.preview:
                    act(user.preview.end)
                hold_still(window, session)
                check_undoing(session, starts[-1])
                check_saving(session, tmp_path)
                if user.editor:
                    check_draft(user.editor.author.draft, tmp_path)
        finally:
            print(*user.log, sep="\n")
