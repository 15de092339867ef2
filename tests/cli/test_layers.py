import csv
from pathlib import Path

import numpy as np
import pytest

import simulator
from simulator.analysis.explain.layer_figures import FIGURES


@pytest.fixture
def xor(snnslab):
    network, patterns = simulator.example("xor")
    simulator.save(network, "xor.net")
    simulator.save(patterns, "xor.pat")
    return "train", "xor.net", "xor.pat", "--epochs"


def test_the_terminal_and_python_give_the_same_figures_and_the_same_run(snnslab, xor):
    plain = snnslab(*xor, 141)
    for extra in ([], ["--log", "log.csv"]):  # The second time, it replaces its own file.
        assert snnslab(*xor, 141, "--layers", "layers.csv", *extra) == plain
        rows = list(csv.DictReader(Path("layers.csv").read_text().splitlines()))
        assert [float(row["epoch"]) for row in rows[::2]] == [*range(129), *range(130, 141, 2), 141]
    network = simulator.load("xor.net")
    trained = simulator.train(network, "xor.pat", epochs=141, layers=True)
    assert np.array_equal(trained.errors, simulator.train(network, "xor.pat", epochs=141).errors)
    assert [row["layer"] for row in rows] == trained.layers["layer"] == ["1", "output"] * 136
    for name in FIGURES:
        written = [float(row[name] or "nan") for row in rows]
        assert written == pytest.approx(trained.layers[name], nan_ok=True)


def test_other_files_and_other_families_are_refused(snnslab, xor):
    Path("mine.csv").write_text("a,b\n1,2\n")
    assert snnslab(*xor, 1, "--layers", "mine.csv")[0] == 1
    assert Path("mine.csv").read_text() == "a,b\n1,2\n"
    assert snnslab(*xor, 1, "--layers", "same.csv", "--log", "same.csv")[0] == 1
    with pytest.raises(simulator.UserError, match="feed-forward"):
        simulator.train(simulator.new("2-2-1", kind="elman"), "xor.pat", layers=True)
