from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.explain.diagnoses import History, diagnose
from simulator.analysis.explain.layer_figures import measure_layers
from simulator.analysis.explain.layer_passes import layer_passes, sample_of
from simulator.kernel.training.initialise import initialise
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.trainer import Trainer
from simulator.model.editing.network_editing import change_units


def patterns_for(network, count=24):
    random, outputs = np.random.default_rng(1), len(network.outputs)
    inputs = random.normal(size=(count, len(network.inputs)))
    return simulator.make_patterns(inputs, np.eye(outputs)[np.arange(count) % outputs])


def trainer_of(network, count=24, **settings):
    rule = rule_named("Std_Backpropagation")
    return Trainer(network, patterns_for(network, count), rule, settings)


def finite_differences(trainer):
    """Of the mean loss. The reported squared error lacks the ½."""
    found, scale = [], len(trainer.patterns) * (1 if trainer.chosen_loss else 2)
    for nudge in 1e-6 * np.eye(trainer.layout.size):
        up, down = trainer.copy(), trainer.copy()
        up.move_to(trainer.state.vector + nudge)
        down.move_to(trainer.state.vector - nudge)
        found.append(up.loss_on(up.patterns) - down.loss_on(up.patterns))
    return np.array(found) / (2e-6 * scale)


@pytest.mark.parametrize(
    ("layers", "loss"),
    [
        ("3-4-3-2", "squared_error"),
        ("3-4-3-2", "binary_cross_entropy"),
        ("4x4-conv2x3:tanh-pool2-3:tanh-drop0.5-2", "cross_entropy"),
        ("4x4-conv2x3:tanh-pool2-3:tanh-2", "squared_error"),
    ],
)
def test_gradients_agree_with_finite_differences(layers, loss):
    trainer = trainer_of(simulator.new(layers), loss=loss)
    layout, numeric = trainer.layout, finite_differences(trainer)
    if layout.stack:
        parts = [each.split(numeric)["weights"] for each in layout.stack.levels if each.parts]
    else:
        parts = [each.split(numeric)[1] for each in layout.layers]
    expected = [np.sqrt((each**2).mean()) for each in parts]
    assert measure_layers(trainer).figures("gradient") == pytest.approx(expected, rel=1e-5)


def test_normalised_layers_show_the_gradient_that_training_follows():
    network = simulator.new("3-4-norm-4-norm:tanh-2")
    trainer = trainer_of(network, chunk=24, rate=1, loss="cross_entropy")
    before = trainer.state.vector.copy()
    passes = layer_passes(trainer, trainer.patterns)
    assert np.array_equal(trainer.state.vector, before)
    trainer.train(1)
    steps = (each.split(before - trainer.state.vector) for each in network.stack.levels)
    steps = [each["weights"].ravel() for each in steps if "weights" in each]
    for found, step in zip(passes, steps, strict=True):
        assert found.gradient == pytest.approx(step)


def test_stuck_units_are_counted_only_where_they_can_be():
    network = change_units(simulator.new("2-4-4-2"), range(2, 6), activation_function="Act_ReLU")
    biases = np.array([0, 0, -99, 99, 99, 99, 9, -9, 0, 0, 0, 0.0])
    network = replace(network, weights=0 * network.weights, biases=biases)
    relus, logistics, _ = measure_layers(trainer_of(network)).layers
    assert (relus.dead, logistics.saturated) == (0.25, 0.5)
    assert np.isnan([relus.saturated, logistics.dead]).all()
    assert (relus.mean, relus.spread) == pytest.approx((74.25, np.std([0, 99, 99, 99])))
    assert logistics.histogram.shares[[0, 10, -1]].tolist() == [0.25, 0.5, 0.25]


def test_a_filter_is_one_unit_and_a_frozen_layer_has_no_gradient():
    network = simulator.new("4x4-conv4x3-pool2-2")
    vector = network.parameters.copy()
    network.stack.levels[0].split(vector)["biases"][0] = -99
    assert measure_layers(trainer_of(replace(network, parameters=vector))).layers[0].dead == 0.25
    frozen = change_units(simulator.new("2-2-2"), [2, 3], frozen=True)
    assert np.isnan(measure_layers(trainer_of(frozen)).figures("gradient")).tolist() == [
        True,
        False,
    ]


def test_huge_weights_still_give_figures():
    network = simulator.new("2-" + "3:linear-" * 12 + "2:linear", kind="deep")
    network = replace(network, parameters=1e30 * network.parameters)
    for layer in measure_layers(trainer_of(network)).layers:
        assert np.isfinite([layer.gradient, layer.spread, *layer.histogram.edges]).all()


def test_the_sample_is_bounded_and_has_every_class():
    sample = sample_of(trainer_of(simulator.new("2-2-4"), count=1024))
    assert len(sample) == 256 and sample.targets.sum(axis=0).min() > 40


def diagnoses_of(network, epochs=6):
    trainer = trainer_of(network, count=240, chunk=6, rate=0.01, loss="cross_entropy")
    errors = trainer.present_and_measure(epochs * 240).measured
    return [each.key for each in diagnose(History(np.arange(1.0, epochs + 1), errors, [trainer]))]


def test_diagnoses_look_into_a_stacks_hidden_layers():
    relus = simulator.new("4-8-8-2", kind="deep")
    assert diagnoses_of(relus) == []
    vector = relus.parameters.copy()
    relus.stack.levels[0].split(vector)["biases"][:] = -99
    assert diagnoses_of(replace(relus, parameters=vector)) == ["dead"]
    deep = simulator.new("4-" + "8:logistic-" * 6 + "2", kind="deep")
    assert diagnoses_of(deep) == ["vanishing"]
    numb = initialise(simulator.new("4-8:tanh-2", kind="deep"), 1, limits=(-0.1, 0.1))
    vector = numb.parameters.copy()
    numb.stack.levels[0].split(vector)["biases"][:] = 20
    assert diagnoses_of(replace(numb, parameters=vector)) == ["saturated"]
