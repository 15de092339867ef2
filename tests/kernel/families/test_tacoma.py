from dataclasses import replace
from functools import partial

import numpy as np
import pytest

import simulator
from simulator.analysis.metrics.scores import evaluate
from simulator.export.equivalents import plain_equivalent
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.kernel.families.cascade.tacoma import NewLayer
from simulator.kernel.families.cascade.windows import Windows, placed_windows
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import backward, forward, gradient_of
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.trainer import Trainer
from simulator.model.patterns import PatternSet
from tests.builders import XOR, wired, with_unit

RULE = RULES["TACOMA"]
INPUTS = np.array([[0, 0], [1, 0], [0, 1], [0.5, -0.3], [2, 3]])


def two_units(function):
    links = {(0, 2): 0.7, (1, 2): -0.4, (0, 3): 0.3, (1, 3): 0.9, (2, 3): 1.5, (2, 4): 1, (3, 4): 1}
    network = wired("iihho", links, [0, 0, 0.2, -0.6, 0])
    for unit in (2, 3):
        network = with_unit(network, unit, activation_function=function)
    windows = [(0.8, 1.7), (1.3, 0.6), (2, 0.9), (1.1, -1.4), (0.5, 0.7), *[(np.nan,) * 2] * 2]
    return replace(network, links=replace(network.links, windows=np.array(windows)))


def sent(network, inputs=INPUTS):
    layout = Layout(network)
    return forward(layout, layout.vector(network), inputs).output


@pytest.mark.parametrize(
    ("function", "by_snns"),
    [
        (
            "Act_TACOMA",
            [
                [0.00037, 0.0019, -0.0311, 0.00013, 0.00002],
                [-0.00063, -0.01293, 0.00025, -0.00644, 0.26239],
                [0.49993, 0.49724, 0.49229, 0.49842, 0.56523],
            ],
        ),
        ("Act_Component", [[-0.4] * 5, [1.5] * 5, [0.75026] * 5]),
    ],
)
def test_the_units_answer_as_in_snns_also_once_saved_or_exported(function, by_snns):
    network = two_units(function)
    saved = parse_network("".join(network_text(network)))[0]
    for each in (network, saved, plain_equivalent(network)):
        np.testing.assert_allclose(sent(each)[:, 2:5].T, by_snns, atol=1e-5)


def test_backpropagation_goes_through_the_windows():
    network = two_units("Act_TACOMA")
    layout = Layout(network)
    vector = layout.vector(network)
    signals = forward(layout, vector, INPUTS)
    gradient = gradient_of(layout, signals, backward(layout, vector, signals, -np.ones(1)).delta)

    def total(at):
        return forward(layout, at, INPUTS).output[:, 4].sum()

    slopes = [(total(vector + h) - total(vector - h)) / 2e-6 for h in np.eye(layout.size) * 1e-6]
    np.testing.assert_allclose(gradient, slopes, atol=1e-8)


def test_windows_go_where_the_error_is():
    """Two groups are missed, and a third too little to count."""
    inputs = np.array([[-5.0], [-3], [3], [7], [40]])
    misses, settings = np.array([3.0, 1, 2, 2, 1]), RULE.settings(named={"candidates": 3})
    found = set()
    for seed in range(20):
        centres, radii = placed_windows(inputs, misses, settings, np.random.default_rng(seed))
        found.add(
            tuple(
                sorted(zip(centres[0], (radii[0] * np.log(1 / 0.6) ** 0.5).round(9), strict=True))
            )
        )
    assert ((-4.5, 0.75), (5.0, 2.0)) in found


def test_the_score_of_a_new_layer_has_the_right_gradient():
    random = np.random.default_rng(1)
    inputs, errors = random.normal(size=(2, 30, 2))
    heard, linked = np.insert(inputs, 0, 1, axis=1), random.random((3, 4)) < 0.8
    windows = Windows(random.normal(size=(2, 4)), random.uniform(1, 2, (2, 4)))
    layer, table = NewLayer(inputs, heard, linked, windows, errors, 0.5), random.normal(size=(7, 4))
    nudges = np.eye(28).reshape(28, 7, 4) * 1e-6
    score = partial(layer.score, gradient=(gradient := np.empty_like(table)))
    slopes = [(score(table + h) - score(table - h)) / 2e-6 for h in nudges]
    score(table)
    np.testing.assert_allclose(gradient.ravel(), slopes, atol=1e-7)


def grown(patterns, seed=1, **named):
    network = simulator.new(f"{patterns.input_count}-1", kind="tacoma", seed=seed)
    trainer = Trainer(network, patterns, RULE, named, seed)
    while trainer.epoch < RULE.usual_epochs and not (trainer.finished or trainer.diverged):
        trainer.train(1)
    return trainer


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_defaults_learn_the_two_spirals(seed):
    steps = np.arange(97)
    arm = (
        6.5 * (1 - steps / 104) * np.array([np.sin(steps * np.pi / 16), np.cos(steps * np.pi / 16)])
    )
    patterns = PatternSet(np.vstack([arm.T, -arm.T]), np.repeat([[1.0], [0]], 97, axis=0))
    trainer = grown(patterns, seed)
    assert trainer.finished and evaluate(trainer.network, patterns).correct.all()
    # Routing leaves out some of the links between layers, and none has a window.
    network = trainer.network
    between = np.isin(network.links.sources, network.hidden) & (network.links.targets != 2)
    columns = np.array([network.units[unit].position.x for unit in network.hidden])
    assert 0 < between.sum() < (columns[:, None] < columns).sum()
    assert np.isnan(network.links.windows[between]).all()


def test_scales_and_constant_inputs_do_not_matter():
    inputs = np.column_stack([XOR.inputs * [3, 0.01] + [0, 2], np.full(4, 0.5)])
    patterns = PatternSet(inputs, XOR.targets)
    assert evaluate(grown(patterns).network, patterns).correct.all()


def test_rows_that_contradict_each_other_do_no_harm():
    trainer = grown(PatternSet(np.ones((4, 2)), XOR.targets), output_epochs=50)
    assert not trainer.diverged and trainer.error_now() == pytest.approx(1, abs=1e-3)
