import json
from pathlib import Path

import numpy as np
import pytest

import simulator
from simulator.workspace.projects.project import read_project
from simulator.workspace.runs.records.replay import replay


@pytest.fixture
def bars(snnslab):
    random = np.random.default_rng(1)
    pictures = random.uniform(0, 0.3, (60, 6, 6)).round(2)
    for at, picture in enumerate(pictures):
        (picture.T if at % 2 else picture)[random.integers(6)] += 0.7
    patterns = simulator.make_patterns(pictures.reshape(60, -1), np.eye(2)[np.arange(60) % 2])
    simulator.save(patterns, "bars.pat")
    return "bars.pat"


def test_fit_designs_a_net_that_is_saved_tested_and_replayed(snnslab, bars):
    arguments = "fit", bars, "--kind", "cnn", "--epochs", 25, "--json", "-o"
    status, output, messages = snnslab(*arguments, "a.snnslab", "--report", "a.html")
    assert not status and "grey picture of 6x6" in messages and "6x6-conv8x3" in messages
    assert json.loads(output)["test"]["accuracy"] == 1
    assert "max pooling" in Path("a.html").read_text("utf-8")
    project = read_project(Path("a.snnslab"))
    assert list(replay(project.run))[-1].difference == 0
    assert "only SNNS Lab" in snnslab(*arguments, "a.net")[2]
    assert np.array_equal(simulator.load("a.net").parameters, project.state.network.parameters)
    assert json.loads(snnslab("test", "a.net", bars, "--json")[1])["accuracy"] == 1


def test_new_info_train_and_experiment(snnslab, bars):
    assert not snnslab("new", "6x6-conv3x3-pool2-2", "-o", "a.net")[0]
    assert "4x4x3" in snnslab("info", "a.net")[1]
    facts = json.loads(snnslab("info", "a.net", "--json")[1])
    assert facts["weights"] == 56 and [each["weights"] for each in facts["stack"]] == [30, 0, 26]
    assert not snnslab("train", "a.net", bars, "--epochs", 3, "-o", "b.net")[0]
    trained = simulator.train(simulator.load("a.net"), bars, epochs=3).network
    assert np.array_equal(simulator.load("b.net").parameters, trained.parameters)
    varied = "--vary", "hidden=0,4", "--vary", "activation=Act_TanH,Act_ReLU"
    status, output, _ = snnslab("experiment", "a.net", bars, "--runs", 2, "--epochs", 2, *varied)
    assert not status and output.count("Act_TanH") >= 2


def test_a_table_is_no_picture_unless_its_shape_is_given(snnslab):
    simulator.save(simulator.example("letters")[1], "a.pat")
    status, _, messages = snnslab("fit", "a.pat", "--kind", "cnn")
    assert status and "35 inputs" in messages
    status, _, messages = snnslab("fit", "a.pat", "--hidden", "5x7-conv4x3", "--epochs", 1)
    assert not status and "5x7-conv4x3-26" in messages
    assert "Network 35-16-26" in snnslab("fit", "a.pat", "--learn", "Adam", "--epochs", 1)[2]


def test_a_batch_script_trains_a_stack_but_does_not_jog_it(snnslab, bars):
    snnslab("new", "6x6-conv3x3-norm-2", "-o", "a.net")
    calls = (
        'loadNet("a.net") loadPattern("bars.pat") initNet() trainNet() testNet() saveNet("b.net")'
    )
    Path("a.bat").write_text("\n".join([*calls.split(), "jogWeights()", ""]))
    status, _, messages = snnslab("batch", "-f", "a.bat")
    assert status and "stack of layers" in messages
    assert not np.array_equal(*(simulator.load(f"{name}.net").parameters for name in "ab"))
