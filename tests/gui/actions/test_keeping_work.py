import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from simulator.formats.files import open_file, save_file
from simulator.workspace.examples import EXAMPLES
from simulator.workspace.projects.recovery import read_recovery
from tests.builders import XOR, assert_same, disk_full, layered
from tests.gui.driving import PATIENCE, command

Answer = QMessageBox.StandardButton


def edit(window):
    window.panels["network"].editor.select([8])
    window.panels["network"].editor.duplicate()


def test_trying_an_example_closes_without_a_question(window, dialogs):
    window.session.training.step_epoch()
    window.session.training.new_weights()
    window.session.settings.choose_rule("Rprop")
    assert window.close() and not dialogs.texts


def test_edited_work_is_asked_about_before_it_is_replaced(window, dialogs, saving_as, tmp_path):
    edit(window)
    edited = window.session.documents.network
    dialogs.answer = Answer.Cancel
    assert not window.close()
    dialogs.answer = Answer.Save
    saving_as(None)
    window.files.open_example(EXAMPLES[1])
    assert window.session.documents.network is edited and "encoder.net*" in window.windowTitle()
    saving_as(tmp_path / "mine.net")
    window.files.open_example(EXAMPLES[1])
    assert window.session.documents.network.name == EXAMPLES[1].key
    assert_same(open_file(tmp_path / "mine.net").content, edited)


def test_training_ones_own_net_is_unsaved_work_until_saved_or_undone(window, tmp_path):
    save_file(layered("2-1"), tmp_path / "a.net")
    save_file(XOR, tmp_path / "a.pat")
    window.files.open([tmp_path / "a.net"])
    for step, unsaved in (
        ("", True),
        ("Undo", False),
        ("Redo", True),
        ("Save", False),
        ("Undo", True),
    ):
        command(window, step) if step else window.session.training.step_epoch()
        assert ("*" in window.windowTitle()) == unsaved


def test_a_bundled_example_is_never_overwritten(window, dialogs, saving_as):
    path = EXAMPLES[0].network_path
    before = path.read_bytes()
    window.files.open([path])
    edit(window)
    saving_as(path)
    command(window, "Save")
    assert path.read_bytes() == before and "bundled example" in dialogs.texts[0]


def test_a_full_disk_is_reported_and_nothing_closes(
    window, dialogs, saving_as, tmp_path, monkeypatch
):
    edit(window)
    monkeypatch.setattr(os, "fsync", disk_full)
    saving_as(tmp_path / "mine.net")
    dialogs.answer = Answer.Save
    assert not window.close()
    assert "disk is full" in dialogs.texts[-1] and window.session.documents.state.network_unsaved


def test_results_and_tables_are_saved_from_the_menu(window, saving_as, tmp_path):
    for text, name in (
        ("Save results", "a.res"),
        ("Export patterns", "a.csv"),
        ("Export predictions", "b.csv"),
    ):
        saving_as(tmp_path / name)
        command(window, text)
    assert open_file(tmp_path / "a.res").content.outputs.shape == (8, 8)
    assert [
        len((tmp_path / name).read_text("utf-8").splitlines()) for name in ("a.csv", "b.csv")
    ] == [9, 9]


CRASH = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from simulator.gui.shell.window import MainWindow

application, folder = QApplication([]), Path(sys.argv[1])
settings = QSettings(str(folder / "other.ini"), QSettings.Format.IniFormat)
window = MainWindow(settings, folder / "recovery")
window.panels["network"].editor.select([8])
window.panels["network"].editor.duplicate()
window.panels["sheet"].editor.type_in(0, 1, "0.25")
window.autosave.worker.idle.connect(lambda: os._exit(9))
application.exec()
"""


@pytest.mark.parametrize(("answer", "kept"), [("Recover", 1), ("Ask next time", 1), ("Discard", 0)])
def test_after_a_crash_the_work_is_offered_back(open_window, dialogs, tmp_path, answer, kept):
    assert subprocess.run([sys.executable, "-c", CRASH, tmp_path], timeout=60).returncode == 9
    window = open_window()
    dialogs.answer = answer
    window.welcome([])
    state = window.session.documents.state
    assert "encoder.net, encoder.pat" in dialogs.texts[0]
    assert len(list((tmp_path / "recovery").glob("*.json"))) == kept
    recovered = (len(state.network.hidden), state.training_patterns.inputs[0, 1]) == (4, 0.25)
    assert recovered == state.network_unsaved == (answer == "Recover")


def test_a_running_windows_copy_is_left_alone_and_goes_when_it_closes(qtbot, open_window, dialogs):
    first = open_window()
    edit(first)
    qtbot.waitUntil(first.autosave.writer.path.exists, timeout=PATIENCE)
    open_window().welcome([])
    assert not dialogs.texts
    first.close()
    assert not list(first.autosave.folder.iterdir())


def test_a_damaged_recovery_file_does_not_stop_the_start(open_window, tmp_path):
    (tmp_path / "recovery").mkdir()
    (tmp_path / "recovery" / "old.json").write_text('{"version": 1, "net')
    window = open_window()
    window.welcome([])
    assert "cannot be read" in window.banner.message.text() and window.session.runs.current


def test_a_recovery_file_of_version_1_still_opens():
    state = read_recovery(Path(__file__).parents[2] / "formats/saved/recovery1.json").project.state
    assert (len(state.network.links), len(state.training_patterns), state.training.epochs) == (
        9,
        4,
        1000,
    )


def test_an_unexpected_exception_shows_a_message_and_keeps_the_documents(qtbot, window):
    edit(window)
    state = window.session.documents.state
    window.report_exception(KeyError, KeyError("surprise"), None)
    [box] = window.findChildren(QMessageBox)
    qtbot.waitUntil(box.isVisible)
    assert "surprise" in box.detailedText() and "still open" in box.text()
    box.accept()
    assert window.session.documents.state is state


def test_redo_keeps_a_value_that_was_still_being_typed(qtbot, window):
    edit(window)
    command(window, "Undo")
    field = window.panels["controls"].parameters["rate"]
    field.setFocus()
    field.selectAll()
    qtbot.keyClicks(field, "0.75")
    command(window, "Redo")
    assert window.session.documents.state.training.settings["rate"] == 0.75
    assert len(window.session.documents.network.hidden) == 3
