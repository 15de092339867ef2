from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.metrics.scores import evaluate
from simulator.errors import UserError
from simulator.model import limits
from tests.builders import XOR


def test_dda_ends_with_every_pattern_covered_and_no_conflict():
    network, spirals = simulator.example("dda")
    network = simulator.train(network, spirals, epochs=6).network
    bumps, links = evaluate(network, spirals).hidden, network.links
    voting = np.flatnonzero(np.isin(links.sources, network.hidden))
    classes = links.targets[voting[np.argsort(links.sources[voting])]] - network.outputs[0]
    own = classes == spirals.targets.argmax(axis=1)[:, None]
    assert (bumps * own).max(axis=1).min() >= 0.4 and (bumps * ~own).max() <= 0.2 + 1e-9
    assert network.weights[voting].sum() == len(spirals)


@pytest.mark.parametrize("key", ["dda", "dlvq"])
@pytest.mark.parametrize(("off", "on"), [(-1, 1), (0.1, 0.9)])
def test_any_two_levels_name_the_classes(key, off, on):
    network, patterns = simulator.example(key)
    patterns = replace(patterns, targets=np.where(patterns.targets, on, off).astype(float))
    assert evaluate(simulator.train(network, patterns, epochs=8).network, patterns).correct.all()


def test_dlvq_with_one_output_answers_with_the_class_number():
    _, sectors = simulator.example("dlvq")
    numbered = simulator.make_patterns(sectors.inputs, sectors.targets.argmax(axis=1))
    trained = simulator.train(simulator.new("2-1", kind="dlvq"), numbered, epochs=8)
    assert np.array_equal(simulator.predict(trained.network, numbered), numbered.targets)
    assert simulator.score(trained.network, numbered).classification.names == ["0", "1", "2"]
    assert trained.errors[0] > trained.errors[-1] == 0


def test_dlvq_stops_growing_when_told():
    network, sectors = simulator.example("dlvq")
    assert len(simulator.train(network, sectors, epochs=5, rounds=2).network.hidden) == 6


@pytest.mark.parametrize("kind", ["dda", "dlvq"])
def test_graded_targets_are_refused(kind):
    wave = simulator.example("jordan")[1]
    wave = simulator.make_patterns(wave.inputs, wave.targets * [1, 0])
    with pytest.raises(UserError, match="graded"):
        simulator.train(simulator.new("1-2", kind=kind), wave)


def test_dda_needs_an_output_for_each_class():
    with pytest.raises(UserError, match="for each class"):
        simulator.train(simulator.new("2-1", kind="dda"), XOR)


@pytest.mark.filterwarnings("ignore:Validation")
def test_dda_stops_early_by_the_patterns_that_it_gets_wrong():
    network, spirals = simulator.example("dda")
    trained = simulator.train(network, spirals, epochs=9, validation=spirals, patience=2)
    assert trained.stopped == "validation" and evaluate(trained.network, spirals).correct.all()


def test_growth_stops_at_the_limit_with_the_network_so_far(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNITS", 20)
    with pytest.warns(UserWarning, match="the limits are 20"):
        assert len(simulator.train(*simulator.example("dda"), epochs=2).network.units) == 20
