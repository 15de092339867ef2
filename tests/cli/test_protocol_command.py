import csv
import json

import numpy as np
import pytest

import simulator
from simulator.model.patterns import Results
from tests import sheets

pytestmark = pytest.mark.filterwarnings("ignore:.*lacks the targets")


def cells(path, separator=","):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines(), delimiter=separator))


def test_the_terminal_gives_pythons_numbers_in_both_conventions(snnslab, tmp_path):
    training, samples, *_ = sheets.two_classes(tmp_path)
    done = simulator.protocol(training, predict=samples, runs=2, weights=(-0.5, 0.5), rate=0.1)
    command = "protocol", training, "--predict", samples, "--runs", 2, "-o", "out.csv"
    command += "--init-params", "-0.5,0.5", "--set", "rate=0.1"
    status, output, _ = snnslab(*command, "--json")
    assert status == 0 and json.loads(output) == done.as_json()
    weight = repr(done.weights[1]["final_w0"])
    assert cells(tmp_path / "out-weights.csv")[1]["final_w0"] == weight
    status, output, _ = snnslab(*command, "--decimal-comma", "--report", "r.html")
    assert status == 0 and output == f"{done}\n"
    assert cells(tmp_path / "out-weights.csv", ";")[1]["final_w0"] == weight.replace(".", ",")
    assert len(cells(tmp_path / "out-predictions.csv", ";")) == 8
    page = (tmp_path / "r.html").read_text("utf-8")
    assert f"<td>{float(weight):.4f}</td>" in page and "No training is on record" not in page


def test_each_table_replaces_its_own_earlier_output_and_nothing_else(snnslab, tmp_path):
    training, test, *_ = sheets.graded(tmp_path)
    command = "protocol", training, "--test", test, "--epochs", 5, "-o", "out.csv"
    assert snnslab(*command)[0] == snnslab(*command, "--seed", 9)[0] == 0
    mine = sheets.write(tmp_path / "out-test.csv", "sample,T1,T2", [(1, 20.5, 21)]).read_text()
    status, _, messages = snnslab(*command)
    assert status and "already exists" in messages
    assert (tmp_path / "out-test.csv").read_text() == mine


def test_a_network_of_ones_own_takes_the_tables_own_values(snnslab, tmp_path):
    training, *_ = sheets.two_classes(tmp_path)
    snnslab("fit", training, "--kind", "perceptron", "-o", "own.net")
    own, new = (snnslab("protocol", training, "--json", *how) for how in (["--net", "own.net"], []))
    assert own[0] == 0 and own[1] == new[1]


def result_files(folder, targets, *answers, with_targets=True):
    for name, outputs in zip("abc", answers, strict=False):
        column = np.array(targets, float)[:, None] if with_targets else None
        results = Results(1, np.array(outputs, float)[:, None], None, column)
        simulator.save(results, folder / f"{name}.res")


def test_result_files_are_scored_into_one_table(snnslab, tmp_path):
    result_files(tmp_path, [0, 1, 1, 0], [0.1, 0.9, 0.8, 0.2], [0.6, 0.9, 0.55, 0])
    status, output, _ = snnslab("test", "a.res", "b.res", "--json", "-o", "all.csv")
    rows = json.loads(output)
    assert status == 0 and [(r["file"], r["accuracy"]) for r in rows] == [
        ("a.res", 1),
        ("b.res", 0.75),
    ]
    assert rows[1]["sse"] == json.loads(snnslab("test", "b.res", "--json")[1])["sse"]
    status, output, _ = snnslab(
        "test", "*.res", "--rule", "402040", "-o", "all.csv", "--decimal-comma"
    )
    assert status == 0 and len(output.splitlines()) == 3
    assert [row["unknown"] for row in cells(tmp_path / "all.csv", ";")] == ["0", "1"]


def test_graded_result_files_take_their_targets_from_the_patterns(snnslab, tmp_path):
    result_files(tmp_path, [], [0.1, 1.1, 2.6], [0, 1, 2], with_targets=False)
    status, _, messages = snnslab("test", "a.res", "b.res")
    assert status and "a.res" in messages and "no targets" in messages
    simulator.save(simulator.make_patterns([1, 2, 3], [0, 1, 2]), tmp_path / "p.pat")
    first, second = json.loads(snnslab("test", "a.res", "b.res", "p.pat", "--json")[1])
    assert (first["relative_error"], first["variance"]) == pytest.approx((20, 200))
    assert (second["relative_error"], second["zero_targets"]) == (0, 1)
