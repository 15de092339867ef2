"""Any order of commands is safe. For a long walk, set RANDOM_WALKS, and RANDOM_FIRST for others."""

import os
import sys

import pytest

from simulator.errors import UserError
from simulator.formats.files import open_file, save_file
from simulator.formats.snns.net_writer import network_text
from simulator.gui.widgets.common import finish_typing
from simulator.workspace.projects import project
from tests.builders import assert_same
from tests.gui.random_user import RandomUser

FIRST, WALKS = (int(os.environ.get(f"RANDOM_{x}", n)) for x, n in (("FIRST", 0), ("WALKS", 3)))
ROUNDS, ACTIONS = 5, 50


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
    assert as_saved(project.read_project(folder / "check.snnslab").state.network) == as_saved(
        network
    )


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
    open_window, seed, tmp_path, monkeypatch
):
    faults, starts = [], []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: faults.append(error))
    window = open_window()
    session, begin = window.session, window.session.begin
    starts.append(session.documents.state)
    session.begin = lambda state, *more, **named: (
        starts.append(state),
        begin(state, *more, **named),
    )
    (folder := tmp_path / "files").mkdir()
    user = RandomUser(window, seed, folder, monkeypatch)
    user.open_something()
    try:
        for _ in range(ROUNDS):
            for _ in range(ACTIONS):
                user.act()
                for fault in faults:  # A UserError is shown as a message, and so is no fault.
                    if not isinstance(fault, UserError):
                        raise fault
                faults.clear()
            session.training.pause()
            check_undoing(session, starts[-1])
            check_saving(session, tmp_path)
    finally:
        print(*user.log, sep="\n")
