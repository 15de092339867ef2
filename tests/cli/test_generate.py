import numpy as np
import pytest

import simulator


def test_the_terminal_writes_what_python_returns(snnslab):
    options = "--size", 60, "--noise", "0,2", "--classes", 3, "--test-share", 0.25, "--seed", 4
    assert snnslab("generate", "spirals", *options, "--derived", "xy", "-o", "s.pat")[0] == 0
    wanted = simulator.generate(
        "spirals", 60, noise=0.2, classes=3, test=0.25, derived="xy", seed=4
    )
    for part, patterns in zip(("train", "test"), wanted, strict=True):
        saved = simulator.load(f"s_{part}.pat")
        assert np.array_equal(saved.inputs, patterns.inputs)
        assert np.array_equal(saved.targets, patterns.targets)


def test_a_table_can_be_written(snnslab):
    assert snnslab("generate", "circle", "-o", "c.csv")[0] == 0
    table, points = simulator.load_table("c.csv")[0], simulator.generate("circle")[0]
    assert np.array_equal(table.inputs, points.inputs)


@pytest.mark.parametrize(
    "arguments",
    [("xor", "--classes", 3), ("circle", "--size", 10**9), ("circle", "--noise", 7), ("square",)],
)
def test_bad_options_give_a_message_and_no_file(snnslab, tmp_path, arguments):
    status, _, message = snnslab("generate", *arguments, "-o", "c.csv")
    assert status and message and not list(tmp_path.iterdir())
