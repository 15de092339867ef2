"""Losses and the other options of gradient rules, from the terminal."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

import simulator
from simulator.workspace.examples import example_named
from simulator.workspace.projects.project import read_project

IRIS = example_named("iris").patterns_path


def test_a_softmax_network_is_made_trained_logged_and_tested(snnslab):
    functions = "--activation", "leaky_relu", "--output-activation", "softmax"
    status, _, messages = snnslab("new", "4-8-3", *functions, "--init", "he", "-o", "a.net")
    assert status == 0 and "lack Act_TrueSoftmax" in messages
    options = "--learn RMSProp --set rate=0.01 --batch-size 8 --schedule cosine --l2 0,0001"
    options = options.split()
    files = "--valid", IRIS, "--log", "log.csv", "-o", "b.net"
    status, printed, _ = snnslab("train", "a.net", IRIS, *options, "--epochs", 40, *files)
    assert status == 0 and "cross-entropy" in printed
    last = list(csv.DictReader(Path("log.csv").read_text().splitlines()))[-1]
    found = json.loads(snnslab("test", "b.net", IRIS, "--json")[1])
    outputs = simulator.predict(simulator.load("b.net"), IRIS)
    targets = simulator.load(IRIS).targets
    assert found["cross_entropy"] == pytest.approx(-(targets * np.log(outputs)).sum())
    assert float(last["valid_cross_entropy"]) == pytest.approx(found["cross_entropy"], rel=1e-3)
    assert float(last["cross_entropy"]) == pytest.approx(found["cross_entropy"], rel=0.05)
    assert float(last["sse"]) == pytest.approx(((targets - outputs) ** 2).sum(), rel=1e-3)
    assert last["loss"] == "cross_entropy" and found["accuracy"] > 0.9


@pytest.mark.parametrize(
    ("options", "function", "loss"),
    [
        ("", "Act_TrueSoftmax", 2),
        ("--loss binary_cross_entropy", "Act_Logistic", 1),
        ("--loss squared_error", "Act_Logistic", 0),
        ("--learn Rprop", "Act_Logistic", 0),
        ("--learn Rprop --loss cross_entropy", "Act_TrueSoftmax", 2),
    ],
)
def test_fit_gives_the_loss_its_own_outputs(snnslab, options, function, loss):
    assert snnslab("fit", IRIS, *options.split(), "--epochs", 3, "-o", "p.snnslab")[0] == 0
    state = read_project(Path("p.snnslab")).state
    assert state.network.units[-1].activation_function == function
    assert state.training.settings["loss"] == loss


def test_an_experiment_varies_the_loss_and_refuses_what_cannot_work(snnslab):
    snnslab("new", "4-3-3", "-o", "a.net")
    common = "experiment", "a.net", IRIS, "--epochs", 2, "--runs", 1
    status, printed, _ = snnslab(*common, "--vary", "loss=squared_error,binary_cross_entropy")
    assert status == 0 and "binary_cross_entropy" in printed
    status, _, message = snnslab(*common, "--dropout", 0.5, "--learn", "SCG")
    assert status and "SCG" in message and "dropout" in message
    status, _, message = snnslab(*common, "--vary", "loss=squared_error,cross_entropy")
    assert status and "softmax" in message


def test_whoever_asks_for_snnss_softmax_is_told_what_it_is(snnslab):
    messages = snnslab("new", "2-2", "--output-activation", "Act_Softmax", "-o", "a.net")[2]
    assert "no softmax" in messages
    assert snnslab("new", "2-1", "--output-activation", "softmax", "-o", "b.net")[0]
