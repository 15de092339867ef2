import csv
import json

import pytest

import simulator
from simulator.launcher import main
from simulator.workspace.examples import example_named


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_a_map_is_made_trained_and_tested(tmp_path, capsys):
    patterns = str(example_named("kohonen").patterns_path)
    net, log, res = (str(tmp_path / name) for name in ("map.net", "log.csv", "map.res"))
    assert not main(["new", "2-4x3", "--kind", "kohonen", "--patterns", patterns, "-o", net])
    assert not main(["train", net, patterns, "--epochs", "30", "--log", log, "-o", net])
    capsys.readouterr()
    assert not main(["test", net, patterns, "--json", "-o", res])
    last = rows_of(tmp_path / "log.csv")[-1]
    error = json.loads(capsys.readouterr().out)["sse"]
    assert last["sse"] == "0" and float(last["quantisation"]) == pytest.approx(error, rel=0.1)
    assert simulator.load(res).outputs.shape == (180, 12)


def test_an_experiment_varies_a_choice_by_its_words(tmp_path):
    example, runs = example_named("rbf"), tmp_path / "runs.csv"
    files = [str(example.network_path), str(example.patterns_path)]
    options = ["--set", "widths=cluster", "--epochs", "3", "--runs", "2", "-o", str(runs)]
    assert not main(["experiment", *files, *options, "--vary", "centres=kmeans,ols"])
    rows = rows_of(runs)
    assert [row["centres"] for row in rows] == ["kmeans", "kmeans", "ols", "ols"]
    assert rows[0]["sse"] != rows[1]["sse"] and rows[2]["sse"] == rows[3]["sse"]


def test_a_wrong_word_is_refused_with_the_right_ones(capsys):
    example = example_named("rbf")
    files = [str(example.network_path), str(example.patterns_path)]
    assert main(["train", *files, "--set", "centres=best"]) == 1
    assert "kmeans, sampled, ols" in capsys.readouterr().err


def test_saving_an_lvq_net_says_that_snns_computes_otherwise(tmp_path, capsys):
    assert not main(["new", "2-4-2", "--kind", "lvq", "-o", str(tmp_path / "lvq.net")])
    assert "compute otherwise" in capsys.readouterr().err
    assert simulator.load(tmp_path / "lvq.net").update_function == "Nearest_Prototype"
