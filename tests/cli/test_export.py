import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from simulator.formats.files import save_file
from simulator.model.coding import Coding, ColumnCoding
from tests.builders import XOR, layered
from tests.export.targets import assert_close, in_kernel

NETWORK = layered("2-2-1")


def times(scale):
    return Coding((ColumnCoding("a"), ColumnCoding("b"), ColumnCoding("y", True, scale=scale)))


@pytest.fixture(autouse=True)
def files(tmp_path):
    save_file(replace(NETWORK, coding=times(10.0)), tmp_path / "a.net")
    save_file(replace(XOR, coding=times(3.0)), tmp_path / "coded.pat")
    save_file(XOR, tmp_path / "plain.pat")


def test_c_comes_with_a_header_and_the_command_that_builds_it(snnslab):
    status, output, messages = snnslab("export", "a.net", "-o", "b.c", "--name", "f", "--program")
    assert (status, output) == (0, "")
    assert "cc -O2 -o f" in messages
    assert "int f(float *in, float *out, int init);" in Path("b.h").read_text("utf-8")
    assert "int main(" in Path("b.c").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "scale"),
    [("a.net", 10), ("new.net --patterns coded.pat", 3), ("a.net --unscaled", 1)],
)
def test_where_the_scaling_comes_from(snnslab, options, scale):
    save_file(NETWORK, Path("new.net"))
    assert snnslab("export", *options.split(), "-o", "b.py")[0] == 0
    rows = np.eye(2)
    assert_close(runpy.run_path("b.py")["b"](rows), scale * in_kernel(NETWORK, rows))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.net", "required"),
        ("a.net -o a.net", "must end in .c"),
        ("a.net -o absent/b.c", "no such file or folder"),
        ("a.net -o b.c --patterns plain.pat", "has no coding"),
        ("a.net -o b.c --patterns coded.pat", "coded otherwise"),
        ("a.net -o b.c --patterns coded.pat --unscaled", "not allowed with"),
        ("a.net -o b.c --name tanh", "Try tanh_net"),
        ("hopfield.net -o b.c", "cannot be exported"),
    ],
)
def test_bad_requests_get_a_message_and_change_nothing(snnslab, tmp_path, arguments, message):
    save_file(replace(NETWORK, update_function="Synchonous_Order"), tmp_path / "hopfield.net")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, _, messages = snnslab("export", *arguments.split())
    assert status != 0
    assert message in messages
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
