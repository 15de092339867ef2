from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.explain.thinning import has_dropout, thinned
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.trainer import Trainer
from simulator.model.patterns import PatternSet


def trainer_of(text, dropout):
    random, rule = np.random.default_rng(1), rule_named("Std_Backpropagation")
    patterns = PatternSet(random.uniform(0.2, 1, (5, 3)), random.uniform(0.2, 0.8, (5, 1)))
    network = replace(simulator.new(text), learning_function=rule.name)
    settings = rule.settings(named={"dropout": dropout, "dmax": 0})
    return Trainer(network, patterns, rule, settings, 3, True)


def first_biases(trainer):
    network = trainer.network
    if network.stack:
        return network.stack.levels[0].split(network.parameters)["biases"].copy()
    return network.biases[network.hidden]


@pytest.mark.parametrize(
    ("text", "dropout"),
    [("3-20-1", 0.5), ("3-20:tanh-drop0.5-1", 0), ("3-20:tanh-drop0.3-1", 0.3)],
)
def test_just_the_units_that_are_shown_as_kept_learn(text, dropout):
    trainer, seen = trainer_of(text, dropout), set()
    assert has_dropout(trainer)
    for _ in range(12):  # Into a third epoch.
        inputs, hidden, outputs = thinned(trainer)
        before = first_biases(trainer)
        trainer.present(1)
        assert np.array_equal(first_biases(trainer) != before, hidden.kept)
        assert inputs.kept.all() and outputs.kept.all() and hidden.links.all()
        seen.add(hidden.kept.tobytes())
    assert len(seen) == 12


def test_without_dropout_all_units_stay():
    trainer = trainer_of("3-4-2-1", 0)
    assert not has_dropout(trainer)
    assert [each.kept.sum() for each in thinned(trainer)] == [3, 4, 2, 1]


def test_maps_that_lose_no_units_are_left_out():
    rule = rule_named("Adam")
    network = simulator.new("6x6-conv2x3-pool2-drop0.5-4-2")
    trainer = Trainer(network, PatternSet(np.ones((1, 36)), np.eye(2)[:1]), rule, {}, 1, True)
    layers = thinned(trainer)
    assert [(each.number, each.can_drop) for each in layers] == [(2, True), (4, False), (5, False)]
    assert layers[1].links.shape == (4, 8)
