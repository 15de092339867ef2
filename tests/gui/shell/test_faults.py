"""Damaged settings and locks, and a disk that fills up and is cleared again."""

import os
import threading

from PySide6.QtCore import QSettings

from simulator.gui.actions.background import Background
from simulator.gui.shell import autosave
from simulator.gui.shell.application import readable
from tests.builders import disk_full
from tests.gui.actions.test_keeping_work import edit
from tests.gui.driving import PATIENCE


def settings_in(path):
    return QSettings(str(path), QSettings.Format.IniFormat)


def test_garbled_settings_are_set_aside_and_sound_ones_kept(tmp_path):
    sound, garbled = tmp_path / "sound.ini", tmp_path / "garbled.ini"
    sound.write_text("[General]\nlanguage=pt_BR\n")
    garbled.write_text("[General]\nlanguage=@Variant(\\0\\0\\0\\t\\x7f\\xff\\xff\\xff)\n")
    assert readable(settings_in(sound)).value("language") == "pt_BR"
    assert readable(settings_in(garbled)).value("language") is None
    assert garbled.with_suffix(".damaged").exists()


def test_the_recovery_copy_is_written_once_the_disk_has_room_again(qtbot, window, monkeypatch):
    monkeypatch.setattr(autosave, "_RETRY_MILLISECONDS", 10)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", disk_full)
        edit(window)
        qtbot.waitUntil(lambda: "disk is full" in window.banner.message.text(), timeout=PATIENCE)
        assert not window.autosave.writer.path.exists()
    qtbot.waitUntil(window.autosave.writer.path.exists, timeout=PATIENCE)


def test_a_garbled_lock_does_not_hide_the_work(qtbot, open_window, dialogs):
    first = open_window()
    edit(first)
    qtbot.waitUntil(first.autosave.writer.path.exists, timeout=PATIENCE)
    left = first.autosave.folder / "crashed.json"
    left.write_bytes(first.autosave.writer.path.read_bytes())
    left.with_suffix(".lock").write_bytes(b"\0\xff" * 20)
    dialogs.answer = "Recover"
    second = open_window()
    second.welcome([])
    assert len(second.session.documents.network.hidden) == 4


def test_what_a_killed_window_left_is_swept_up_but_not_a_draft_in_use(open_window, tmp_path):
    (folder := tmp_path / "recovery").mkdir()
    for name in (".old.part", ".new.part", "gone.lock"):
        (folder / name).touch()
    os.utime(folder / ".old.part", (0, 0))
    open_window().welcome([])
    assert [path.name for path in folder.iterdir()] == [".new.part"]


def test_a_job_that_outlives_its_window_sends_nothing(qtbot):
    worker, heard, release, ended = Background(None), [], threading.Event(), threading.Event()

    def job():
        release.wait()
        ended.set()
        yield 1

    worker.idle.connect(lambda: heard.append("idle"))
    worker.start(job)
    worker.finish(0)
    release.set()
    worker.finish(60)
    qtbot.wait(10)
    assert ended.is_set() and not heard
