import runpy
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit

import simulator
from simulator.formats.files import save_file
from simulator.model.coding import Coding, ColumnCoding
from tests.builders import XOR, layered
from tests.export.targets import assert_close, in_kernel

NETWORK = layered("2-2-1")
CODING = Coding((ColumnCoding("a"), ColumnCoding("b"), ColumnCoding("y", True, scale=10.0)))


@pytest.fixture
def export(window, tmp_path, monkeypatch, qtbot):
    """Fills in the form and names the file. Without a kind, it cancels."""
    save_file(NETWORK, tmp_path / "a.net")
    save_file(replace(XOR, coding=CODING), tmp_path / "a.pat")
    window.files.open([tmp_path / "a.net", tmp_path / "a.pat"])

    def run(kind=None, name="", scaled=True):
        def fill_in(dialog):
            kinds, units = dialog.findChildren(QComboBox)
            kinds.setCurrentIndex(kinds.findData(kind))
            units.setCurrentIndex(units.findData(scaled))
            dialog.findChild(QLineEdit).setText(name)
            return kind is not None

        def choose_name(like, kinds):
            qtbot.wait(1)
            return tmp_path / f"{like.stem}{next(iter(kinds))}"

        monkeypatch.setattr(QDialog, "exec", fill_in)
        monkeypatch.setattr(window.files, "choose_name", choose_name)
        window.exports.export_network()

    return run


def test_a_program_is_written_and_the_user_is_told_how_to_build_it(window, export, tmp_path):
    export("program", "decide")
    assert "int main(" in (tmp_path / "a.c").read_text("utf-8")
    assert "a.c and a.h" in window.session.notices.latest
    assert "cc -O2 -o decide" in window.session.notices.latest


@pytest.mark.parametrize(("scaled", "scale"), [(True, 10), (False, 1)])
def test_the_training_set_lends_its_scaling(export, tmp_path, scaled, scale):
    export(".py", scaled=scaled)
    outputs = runpy.run_path(str(tmp_path / "a.py"))["a"](XOR.inputs)
    assert_close(outputs, scale * in_kernel(NETWORK, XOR.inputs))


def test_cancelling_and_refusals_write_nothing(window, export, dialogs, tmp_path):
    export()
    assert not dialogs.texts
    export(".c", "not a name")
    assert "Try not_a_name" in dialogs.texts[-1]
    window.files.empty_network()
    export(".c")
    assert "no input units" in dialogs.texts[-1]
    assert not list(tmp_path.glob("*.[ch]"))


def test_a_stack_for_pictures_is_exported_with_their_shape(window, export, tmp_path):
    patterns = simulator.load_pictures("digits", rows=20)[0]
    save_file(network := simulator.new("8x8-conv2x3-pool2-10"), tmp_path / "b.net")
    save_file(patterns, tmp_path / "b.pat")
    window.files.open([tmp_path / "b.net", tmp_path / "b.pat"])
    export(".py")
    assert "Give a picture of 8x8" in window.session.notices.latest
    function = runpy.run_path(str(tmp_path / "b.py"))["b"]
    assert_close(function(patterns.inputs), in_kernel(network, patterns.inputs))
    assert function.classes == tuple("0123456789")
