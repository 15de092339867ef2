import json
from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.views.pictures import fooling
from simulator.launcher import main
from simulator.model.patterns import PatternSet

pytestmark = pytest.mark.filterwarnings("ignore:SNNS and JavaNNS")


@pytest.fixture(scope="module")
def digits():
    return simulator.load_pictures("digits", rows=100)[0]


@pytest.fixture(scope="module", params=["8x8-12-10", "8x8-conv3x3:tanh-10"])
def network(request, digits):
    untrained = simulator.new(request.param, output="softmax")
    return simulator.train(untrained, digits, "Adam", epochs=40, rate=0.02).network


def test_each_pixel_moves_up_the_slope_of_the_cross_entropy(network, digits):
    picture, right = digits.inputs[3], digits.targets[3].argmax()

    def losses(step):
        rows = picture + step * np.eye(64)
        return -np.log(simulator.predict(network, PatternSet(rows, rows[:, :0]))[:, right])

    wanted = (picture + 0.1 * np.sign(losses(1e-5) - losses(-1e-5))).clip(0, 1)
    assert np.allclose(simulator.fool(network, digits, 0.1).aimed.inputs[3], wanted)


def test_a_chosen_class_is_reached_within_the_size(network, digits):
    found = simulator.fool(network, digits, 0.3, towards="3")
    assert simulator.classify(network, found.aimed).count("3") > 80
    for each in (found.aimed.inputs, found.noisy.inputs):
        assert abs(each - digits.inputs).max() == pytest.approx(0.3)
        assert each.min() >= 0 and each.max() <= 1


def test_the_terminal_gives_the_figures_of_python(network, digits, tmp_path, capsys, monkeypatch):
    found = simulator.fool(network, digits, 0.15)
    assert found.accuracy_aimed + 0.3 < found.accuracy_noisy
    simulator.save(network, net := tmp_path / "a.net")
    simulator.save(digits, pat := tmp_path / "a.pat")
    monkeypatch.setattr(fooling, "_VALUES_AT_ONCE", 3000)  # Batches must not matter.
    assert not main(["test", str(net), str(pat), "--fool", "--json"])
    told = json.loads(capsys.readouterr().out)
    at = told["sizes"].index(0.15)
    assert told["accuracy_aimed"][0] == found.accuracy
    assert told["accuracy_aimed"][at] == found.accuracy_aimed
    assert told["accuracy_noisy"][at] == found.accuracy_noisy


def test_a_single_output_that_is_quite_sure_is_fooled_too():
    network = simulator.new("2x2-1")
    network = replace(network, weights=np.array([900.0, -900, 0, 0]), biases=np.zeros(5))
    rows = [[0.6, 0.4, 0, 1], [0.4, 0.6, 0, 1]]
    found = simulator.fool(network, simulator.make_patterns(rows, [1, 0]), 0.2)
    assert (found.accuracy, found.accuracy_aimed) == (1, 0)


def test_what_cannot_be_fooled_is_refused(digits):
    network = simulator.new("8x8-10")
    for arguments, cause in (
        (simulator.example("xor"), "pictures with classes"),
        ((simulator.new("8x8-2-8x8"), simulator.own_targets(digits)), "pictures with classes"),
        ((network, digits, 8), "from 0 to 0.3"),
        ((network, digits, float("nan")), "from 0 to 0.3"),
        ((network, digits, 0.1, "cat"), "cat"),
    ):
        with pytest.raises(simulator.UserError, match=cause):
            simulator.fool(*arguments)
