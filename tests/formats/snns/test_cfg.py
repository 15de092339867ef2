"""SNNS's configuration files give their parameters."""

import pytest

from simulator.errors import FileError
from simulator.formats.files import is_table, open_file
from simulator.formats.snns.cfg_reader import is_configuration, read_configuration

TITLE = "SNNS xgui configuration file.  format: 7\n\nLayers : 1\nfirst #\n\n"
TEXT = TITLE + (
    "Learn parameters: 2\nparam 1:   0.35000\nparam 2:   0,10000\nparam 3:   9.00000\n\n"
    "Update parameters: 0\n\nInitialisation parameters: 2\nparam 1: 0.5\nparam 2: -0.5\n"
    "Remap parameters: 0\n\nDisplays: 0\n"
)


@pytest.mark.parametrize("name", ["a.cfg", "a.txt"])
def test_the_announced_parameters_are_read(tmp_path, name):
    (path := tmp_path / name).write_text(TEXT, newline="\r\n")
    assert is_configuration(path) and not is_table(path)
    assert read_configuration(path) == ((0.35, 0.1), (), (0.5, -0.5))
    with pytest.raises(FileError, match="an SNNS configuration file"):
        open_file(path)


def test_an_old_file_has_no_parameters(tmp_path):
    (path := tmp_path / "a.cfg").write_text(TITLE)
    assert read_configuration(path) == ((), (), ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[settings]\nrate = 1\n", "not an SNNS configuration"),
        (TEXT.replace("parameters: 2", "parameters: 4"), "line 6: 4 parameters"),
        (TEXT.replace("0.35000", "x"), "line 7: .*not a number"),
    ],
)
def test_a_faulty_file_is_refused(tmp_path, text, cause):
    (path := tmp_path / "a.cfg").write_text(text)
    with pytest.raises(FileError, match=cause):
        read_configuration(path)
