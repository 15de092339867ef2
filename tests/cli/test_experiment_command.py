import csv
import signal
from pathlib import Path

import pytest

from simulator.analysis.experiments.running import Experiment
from simulator.analysis.metrics.scores import evaluate
from simulator.formats.files import open_file
from simulator.workspace.examples import example_named

FILES = example_named("encoder").network_path, example_named("encoder").patterns_path


def rows(name="runs.csv"):
    return list(csv.DictReader(Path(name).read_text("utf-8").splitlines()))


def test_each_row_is_what_train_gives_from_that_seed(snnslab):
    options = *FILES, "--epochs", 40, "--init-params", "-2,2"
    arguments = "--runs", 2, "--vary", "rate=0.1,0.5", "-o", "runs.csv"
    status, output, _ = snnslab("experiment", *options, *arguments)
    assert status == 0 and "Every output on its side, in all patterns" in output
    assert [row["seed"] + "/" + row["rate"] for row in rows()] == [
        "1/0.1",
        "2/0.1",
        "1/0.5",
        "2/0.5",
    ]
    for row in rows():
        snnslab("train", *options, "--params", row["rate"], "--seed", row["seed"], "-o", "one.net")
        found = evaluate(open_file(Path("one.net")).content, open_file(FILES[1]).content)
        written = float(row["sse"]), int(row["correct"]), int(row["distinct_codes"])
        assert written == (found.sse, found.correct.sum(), found.distinct_codes)
        assert row["epochs"] == "40"


def test_set_reaches_every_varied_rule_that_has_the_parameter(snnslab):
    options = "--vary", "rule=Rprop,BackpropMomentum", "--set", "momentum=0.3", "--runs", 1
    assert snnslab("experiment", *FILES, *options, "--epochs", 0, "-o", "runs.csv")[0] == 0
    assert [row["momentum"] for row in rows()] == ["", "0.3"]


def test_decimal_commas_reach_the_settings_too(snnslab):
    options = "--vary", "rate=0.5", "--vary", "init=0.5:1", "--decimal-comma", "--epochs", 1
    snnslab("experiment", *FILES, *options, "-o", "runs.csv")
    assert Path("runs.csv").read_text("utf-8").splitlines()[1].startswith("1;0,5;0,5:1;1;")


def test_an_interrupt_keeps_the_finished_runs(snnslab, monkeypatch):
    progress = Experiment.progress

    def interrupting(experiment):
        for finished in progress(experiment):
            if finished:
                signal.raise_signal(signal.SIGINT)
            yield finished

    monkeypatch.setattr(Experiment, "progress", interrupting)
    status, _, messages = snnslab("experiment", *FILES, "--runs", 100_000, "-o", "runs.csv")
    assert status == 130 and f"after {len(rows())} of 100000 runs" in messages


@pytest.mark.parametrize(
    "arguments",
    [("--runs", 10**15), ("--vary", "rate=x"), ("--folds", 1), ("--init", "x"), ("-o", "a.net")],
)
def test_bad_input_gives_one_message_and_no_file(snnslab, arguments):
    status, output, messages = snnslab("experiment", *FILES, "-o", "runs.csv", *arguments)
    assert status and not output and len(messages.splitlines()) == 1 and not list(Path().iterdir())
