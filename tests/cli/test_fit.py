import csv
import json
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import simulator
from simulator.kernel.families.kind import KINDS
from simulator.workspace.examples import example_named
from simulator.workspace.projects.project import read_project
from simulator.workspace.runs.records.replay import replay

IRIS = example_named("iris").patterns_path.with_suffix(".csv")
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def write(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def read(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def separable(name, no=-1, yes=1, count=60, seed=1):
    points = np.random.default_rng(seed).uniform(-30, 30, (3 * count, 2)).round(2)
    side = points @ [1, -2] + 5
    rows = [
        f"{a},{b},{yes if s > 0 else no}"
        for (a, b), s in zip(points, side, strict=True)
        if abs(s) > 12
    ]
    write(name, "x1,x2,d", *rows[:count])


@pytest.fixture
def figures(snnslab):
    def figures(*arguments):
        status, output, messages = snnslab(*arguments, "--json")
        assert status == 0, messages
        return json.loads(output)

    return figures


def test_it_says_what_it_chose_and_how_well_that_did(snnslab):
    status, output, messages = snnslab("fit", IRIS)
    assert status == 0 and "Test: accuracy 93.3% (28 of 30)" in output
    for chosen in ('"species", one of 3 classes', "training 120, test 30", "4-32-3", "Adam"):
        assert chosen in messages


def test_the_terminal_and_python_agree_and_the_saved_network_scores_a_table_alike(figures):
    found = figures("fit", IRIS, "--split", "60,20,20", "-o", "n.net")
    assert found == simulator.fit(IRIS, 0.2, validation=0.2).as_json()
    assert [found[part]["patterns"] for part in ("train", "validation", "test")] in (
        [90, 30, 30],
        [89, 31, 30],
        [89, 30, 31],
    )
    whole = figures("test", "n.net", IRIS)
    assert whole.keys() == found["test"].keys()
    assert whole["right"] == sum(part["right"] for part in found.values())


def test_train_has_the_same_defaults_as_fit(snnslab):
    snnslab("fit", IRIS, "--split", "100,0", "-o", "fitted.net")
    snnslab("train", "fitted.net", IRIS, "--init", "Glorot_Weights", "-o", "again.net")
    assert np.array_equal(*(simulator.load(name).weights for name in ("fitted.net", "again.net")))


def test_a_project_holds_the_run_and_replays(snnslab):
    assert snnslab("fit", IRIS, "--epochs", 20, "-o", "p.snnslab", "--report", "r.html")[0] == 0
    assert list(replay(read_project(Path("p.snnslab")).run))[-1].difference == 0
    assert "Test: accuracy" in Path("r.html").read_text("utf-8")


@pytest.mark.parametrize("levels", [(-1, 1), (0, 1), (2, 4), ("no", "yes")])
@pytest.mark.parametrize("kind", ["mlp", "perceptron", "adaline"])
def test_two_classes_are_learnt_and_named_however_they_are_written(figures, kind, levels):
    separable("a.csv", *levels)
    write("new.csv", "x1,x2", "25,-25", "-25,25")
    found = figures(
        "fit", "a.csv", "--kind", kind, "--predict", "new.csv", "--predictions", "p.csv"
    )
    assert found["train"]["accuracy"] == 1 and found["train"]["classes"] == list(map(str, levels))
    assert [row["predicted d"] for row in read("p.csv")] == list(map(str, levels[::-1]))


def test_a_test_set_of_one_class_is_still_scored_as_classes(figures):
    separable("a.csv", 2, 4)
    write("b.csv", "x1,x2,d", "25,-25,4", "20,-20,4", "28,-20,4")
    assert figures("fit", "a.csv", "--test", "b.csv")["test"]["confusion"] == [[0, 0, 0], [0, 3, 0]]


@pytest.mark.parametrize("levels", [(-1, 1), (0, 1)])
@pytest.mark.parametrize("rule", ["Widrow_Hoff", "Perceptron"])
@pytest.mark.parametrize("kind", ["mlp", "perceptron"])
def test_a_single_layer_rule_gets_outputs_that_it_can_teach(snnslab, figures, kind, rule, levels):
    separable("a.csv", *levels)
    snnslab("new", "2-1", "--kind", kind, "-o", "n.net")
    assert (
        snnslab("train", "n.net", "a.csv", "--learn", rule, "--epochs", 100, "-o", "n.net")[0] == 0
    )
    assert figures("test", "n.net", "a.csv")["accuracy"] == 1


def test_one_of_n_columns_are_predicted_by_name(snnslab):
    rows = [f"{n % 3 + n / 100},{','.join('01'[n % 3 == k] for k in range(3))}" for n in range(30)]
    write("a.csv", "x1,d1,d2,d3", *rows, "0.1,,,", "2.1,,,")
    assert snnslab("fit", "a.csv", "--predictions", "p.csv")[0] == 0
    assert [row["predicted class"] for row in read("p.csv")] == ["d1", "d3"]


def test_a_forecast_follows_a_trend_into_a_test_series(snnslab, figures):
    values = [f"{t},{100 + 3 * t + 20 * np.sin(t):.2f}" for t in range(1, 121)]
    for name, rows in (("a", values[:80]), ("v", values[80:100]), ("b", values[100:])):
        write(f"{name}.csv", "t,f", *rows)
    found = figures(
        "fit", "a.csv", "--window", 6, "--valid", "v.csv", "--test", "b.csv", "-o", "n.net"
    )
    for part in ("validation", "test"):
        assert found[part]["patterns"] == 20 and found[part]["errors"][0]["r2"] > 0.8
    assert figures("test", "n.net", "v.csv") == found["validation"]


def test_large_numbers_in_a_pattern_file_are_scaled_for_good(figures):
    inputs = np.random.default_rng(1).uniform(100, 900, (60, 2))
    simulator.save(simulator.make_patterns(inputs, inputs @ [3, 5]), "a.pat")
    assert figures("fit", "a.pat", "-o", "n.net")["test"]["errors"][0]["r2"] > 0.98
    assert figures("test", "n.net", "a.pat")["errors"][0]["r2"] > 0.98


def test_a_truth_table_is_learnt_whole(snnslab):
    write("xor.csv", "a,b,y", "0,0,0", "0,1,1", "1,0,1", "1,1,0")
    _, output, messages = snnslab("fit", "xor.csv")
    assert "(4 of 4)" in output and "Without a test set" in messages


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_fitted(figures, kind):
    bits = np.random.default_rng(1).integers(0, 2, (40, 16 if kind == "cnn" else 6))
    bits[:, 5] = 1
    write("a.csv", *(",".join([*map(str, row), "ab"[row[0]]]) for row in bits))
    assert figures("fit", "a.csv", "--kind", kind, "--epochs", 3)["train"]["patterns"] >= 28


def test_overlapping_sets_are_counted(snnslab):
    lines = IRIS.read_text().splitlines()
    write("a.csv", *lines[:1], *lines[1::2])
    write("b.csv", *lines[:1], *lines[1:7])
    assert "Test: 3 of 6 rows are also in" in snnslab("fit", "a.csv", "--test", "b.csv")[2]
    snnslab("new", "4-3", "-o", "n.net")
    assert "3 of 6 rows" in snnslab("train", "n.net", "a.csv", "--valid", "b.csv", "--epochs", 1)[2]


def test_targets_out_of_reach_are_reported_first(snnslab):
    simulator.save(simulator.make_patterns([0, 1, 2], [-1, 0.2, 1]), "a.pat")
    snnslab("new", "1-2-1", "-o", "n.net")
    for command in ("train", "experiment"):
        assert "only gives 0 to 1" in snnslab(command, "n.net", "a.pat", "--epochs", 1)[2]


def test_other_units_are_named_in_a_table_of_outputs(snnslab):
    snnslab("fit", IRIS, "--epochs", 1, "-o", "n.net")
    assert snnslab("test", "n.net", IRIS, "--units", "5-7", "-o", "u.csv")[0] == 0
    assert list(read("u.csv")[0])[3:] == ["petal width", "unit 5", "unit 6", "unit 7"]


def test_predict_takes_categories_as_the_exported_code_does(snnslab):
    write(
        "a.csv", "size,colour,class", *(f"{n * 1.5},{'rg'[n % 2]},{'ab'[n % 2]}" for n in range(20))
    )
    snnslab("fit", "a.csv", "--bipolar", "-o", "n.net")
    snnslab("export", "n.net", "-o", "exported.py")
    scope = {}
    exec(Path("exported.py").read_text("utf-8"), scope)
    network, rows = simulator.load("n.net"), np.array([[3, 0, 1], [np.nan, 1, 0]])
    assert simulator.predict(network, rows) == pytest.approx(scope["exported"](rows))
    assert simulator.classify(network, rows) == ["a", "b"]


def test_a_configuration_gives_its_learning_parameters(snnslab):
    write(
        "a.cfg",
        "SNNS xgui configuration file",
        "Learn parameters: 2",
        "Param 1: 0.35",
        "Param 2: 0.1",
    )
    network, patterns = example_named("xor").network_path, example_named("xor").patterns_path
    taken = snnslab("train", network, patterns, "--config", "a.cfg")
    assert taken[1] == snnslab("train", network, patterns, "--params", "0.35,0.1")[1]


@pytest.mark.parametrize(
    "command",
    [
        "fit a.csv --epochs 1 -o mine.csv",
        "fit a.csv --epochs 1 --predictions mine.csv",
        "train n.net a.csv --epochs 1 -o mine.csv",
        "train n.net a.csv --epochs 1 --log mine.csv",
        "test n.net a.csv -o mine.csv",
        "experiment n.net a.csv --epochs 1 -o mine.csv",
        "convert a.csv mine.csv",
        "convert a.csv mine.csv --scale 0..1",
        "convert n.net mine.csv",
        "new 2-1 -o mine.csv",
    ],
)
def test_no_command_replaces_a_table_of_the_user(snnslab, command):
    separable("a.csv")
    separable("mine.csv", seed=2)
    snnslab("new", "2-1", "-o", "n.net")
    before = Path("mine.csv").read_bytes()
    assert snnslab(*command.split())[0] == 1 and Path("mine.csv").read_bytes() == before
    Path("mine.csv").unlink()
    first = snnslab(*command.split())[0]
    assert snnslab(*command.split())[0] == first


def test_numbers_with_only_their_dates_are_a_series(snnslab):
    months = (f"{2000 + t // 12}-{t % 12 + 1:02},{100 + 3 * t + t % 12}" for t in range(96))
    write("a.csv", "month,sales", *months)
    assert 'Forecasting "sales" from the last 12 rows' in snnslab("fit", "a.csv")[2]


def test_a_workbook_may_bring_its_test_sheet(figures):
    book = openpyxl.Workbook()
    book.active.title = "Treinamento"
    for sheet, count in ((book.active, 30), (book.create_sheet("Teste"), 7)):
        for row in [["x", "d"], *([n + 1 / count, n % 2] for n in range(count))]:
            sheet.append(row)
    book.save("a.xlsx")
    assert [part["patterns"] for part in figures("fit", "a.xlsx").values()] == [30, 7]


def test_a_count_of_moments_makes_a_series_unless_the_window_is_0(snnslab):
    write("a.csv", "t,f(t)", *(f"{t},{np.sin(t):.3f}" for t in range(1, 61)))
    assert "Forecasting" in snnslab("fit", "a.csv", "--epochs", 1)[2]
    assert 'from "t"' in snnslab("fit", "a.csv", "--epochs", 1, "--window", 0)[2]


def test_a_guessed_target_and_an_input_that_gives_it_away_are_announced(snnslab):
    write("a.csv", "size,shelf,fruit", *(f"{n * n},{'pq'[n % 2]},{'ab'[n % 2]}" for n in range(30)))
    messages = snnslab("fit", "a.csv", "--epochs", 1)[2]
    assert '"fruit" was taken' in messages and 'read off "shelf"' in messages


def test_other_units_of_measurement_are_announced(snnslab):
    snnslab("fit", IRIS, "--epochs", 1, "-o", "n.net")
    write("mm.csv", IRIS.read_text().splitlines()[0], "51,35,14,2,setosa", "70,32,47,14,versicolor")
    assert "far outside" in snnslab("test", "n.net", "mm.csv")[2]


def test_two_values_can_be_amounts(figures):
    separable("a.csv", 2, 4)
    assert "errors" in figures("fit", "a.csv", "--numeric", "d", "--epochs", 1)["test"]


def test_targets_without_noise_get_no_decay(snnslab):
    inputs = np.random.default_rng(1).uniform(-1, 1, (80, 2)).tolist()
    write("plane.csv", "a,b,y", *(f"{a},{b},{a - 2 * b}" for a, b in inputs))
    assert snnslab("fit", "plane.csv", "--epochs", 1, "-o", "p.snnslab")[0] == 0
    assert read_project(Path("p.snnslab")).state.training.settings["decay"] == 0
