import csv

import pytest

from simulator.launcher import main
from simulator.workspace.examples import example_named


@pytest.mark.parametrize(
    ("example", "options", "loss"),
    [
        ("xor", [], "sse"),
        ("xor", ["--learn", "RpropMAP"], "sse"),
        ("xor", ["--learn", "RpropMAP", "--params", "0.1,2,0,0,1"], "binary_cross_entropy"),
        ("encoder", ["--learn", "RpropMAP", "--params", "0.1,2,0,0,2"], "cross_entropy"),
        ("xor", ["--learn", "Sim_Ann_WTA"], "wrong_patterns"),
        ("xor", ["--learn", "Sim_Ann_WWTA"], "wrong_or_unsure_patterns"),
        ("kohonen", [], "quantisation"),
    ],
)
def test_the_log_names_its_loss(example, options, loss, tmp_path):
    found, log = example_named(example), tmp_path / "log.csv"
    files = [str(found.network_path), str(found.patterns_path)]
    assert not main(["train", *files, *options, "--epochs", "2", "--log", str(log)])
    rows = list(csv.DictReader(log.read_text().splitlines()))
    assert list(rows[0])[:3] == ["epoch", "sse", "mse"]
    assert [row["loss"] for row in rows] == [loss, loss]
