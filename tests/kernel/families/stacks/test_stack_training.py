import json
from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.explain.diagnoses import History, diagnose
from simulator.analysis.views.surface import path_plane, refine
from simulator.errors import UserError
from simulator.kernel.families.kind import KINDS
from simulator.kernel.graph.checks import pattern_problems
from simulator.kernel.training.initialise import initialise
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.suiting.defaults import usual_config
from simulator.kernel.training.trainer import Trainer
from simulator.model.patterns import PatternSet
from simulator.model.picture_shape import PictureShape
from simulator.model.stacks.layers import Use
from simulator.workspace.editing.designs import design_to_fit
from simulator.workspace.runs.records.run_record import run_from, run_record
from simulator.workspace.runs.run import Run

ADAM = RULES["Adam"]


def bars(count=21):
    """Noisy pictures of 6x6, each with a bar across or a bar down."""
    random = np.random.default_rng(1)
    pictures = random.uniform(0, 0.3, (count, 6, 6))
    for at, picture in enumerate(pictures):
        (picture.T if at % 2 else picture)[random.integers(6)] += 0.7
    return PatternSet(pictures.reshape(count, -1), np.eye(2)[np.arange(count) % 2])


def test_a_whole_run_gives_the_figures_of_pytorch():
    """They come from pytorch_run.py, with PyTorch 2.13.0."""
    text = (
        "9x7x2-conv3x3:pad1-norm-pool2-conv4x2:stride2:pad1:tanh-meanpool2:stride1-5:leaky-norm-3"
    )
    stack = (network := simulator.new(text)).stack
    vector = stack.neutral_vector()
    for level in stack.levels:
        if (weights := level.split(vector).get("weights")) is not None:
            weights.flat = np.sin(np.arange(weights.size) ** 2 + 1) / 2
    inputs = np.sin(np.arange(20 * 126) ** 2 / 7).reshape(20, -1)
    patterns = PatternSet(inputs, np.eye(3)[np.arange(20) % 3])
    settings = {"rate": 0.01, "chunk": 8, "loss": "cross_entropy"}
    trainer = Trainer(replace(network, parameters=vector), patterns, ADAM, settings, shuffle=False)
    losses = [23.112294839837677, 19.7537916878239, 17.643666663337772, 15.731402307408812]
    np.testing.assert_allclose(trainer.train(4), losses, rtol=1e-9)
    # A bias before a normalisation has a gradient of 0, whose rounding Adam turns into tiny steps.
    answer = [[0.47421106955866305, 0.2845306264209004, 0.24125830402043671]]
    np.testing.assert_allclose(simulator.predict(trainer.network, inputs[:1]), answer, atol=1e-7)


@pytest.mark.parametrize("chunk", [1, 5, 8, 100])
def test_pausing_and_saving_within_a_batch_change_nothing(chunk):
    network, patterns = simulator.new("6x6-conv3x3-norm-pool2-drop0.3-4-norm-2"), bars()
    settings = {"chunk": chunk, "dropout": 0.1, "schedule": "cosine", "horizon": 2}
    whole, run = (Trainer(network, patterns, ADAM, settings, seed=3) for _ in "ab")
    errors, run = whole.train(3), Run(run)
    for goal in (1, 3, 10, 20, 23, 44, 63):
        run.advance(goal)
        run = run_from(json.loads(json.dumps(run_record(run))), network, patterns)
    assert np.array_equal(run.trainer.state.vector, whole.state.vector)
    cut = Trainer(network, patterns, ADAM, settings, seed=3)
    assert np.array_equal(np.concatenate([cut.present(1) for _ in range(63)]), errors)


def test_too_few_patterns_leave_the_running_averages_alone_and_still_learn():
    network, patterns = simulator.new("36-8-norm:tanh-2"), bars(9)
    averages = network.stack.places_of(Use.STATISTIC)
    trainer = Trainer(network, patterns, ADAM, {"chunk": 8})
    trainer.present(8)
    before = trainer.state.vector
    trainer.present(1)
    assert (before != network.parameters)[averages].all()
    assert np.array_equal(trainer.state.vector[averages], before[averages])
    online = simulator.train(network, patterns, chunk=1, epochs=40).network
    assert (simulator.predict(online, patterns).argmax(1) == patterns.targets.argmax(1)).all()


def test_an_answer_does_not_depend_on_the_other_patterns():
    network = simulator.train(simulator.new("6x6-conv3x3-norm-drop0.5-2"), bars(), epochs=3).network
    inputs = bars(600).inputs
    alone, together = (simulator.predict(network, rows) for rows in (inputs[-1], inputs))
    np.testing.assert_allclose(alone[0], together[-1], rtol=1e-12)


@pytest.mark.parametrize("name", RULES)
def test_a_rule_lowers_the_error_or_says_that_it_cannot(name):
    rule, patterns = RULES[name], bars()
    network = replace(simulator.new("6x6-conv3x3-pool2-2"), learning_function=name)
    if rule.has_own_loop or not rule.follows_gradient or name == "Levenberg_Marquardt":
        with pytest.raises(UserError, match="cannot train a stack"):
            Trainer(network, patterns, rule)
        return
    trainer = usual_config(network, patterns).trainer(network, patterns)
    before = trainer.error_now()
    trainer.train(15)
    assert trainer.error_now() < before


def test_a_search_refuses_layers_that_make_the_surface_move():
    with pytest.raises(UserError, match="dropout or normalisation"):
        Trainer(simulator.new("36-4-norm-2"), bars(), RULES["SCG"])


def test_he_and_xavier_weights_have_their_variances():
    network = simulator.new("6x6x10-conv40x3-2")
    for method, variance in (("", 2 / 90), ("Xavier_Weights", 2 / (90 + 360))):
        parts = network.stack.levels[0].split(initialise(network, 1, method).parameters)
        assert parts["weights"].var() == pytest.approx(variance, rel=0.1)
        assert not parts["biases"].any()


@pytest.mark.parametrize(
    "shape", [(1, 2, 2), (1, 7, 5), (1, 8, 8), (3, 13, 12), (3, 32, 32), (1, 3, 900), (3, 128, 128)]
)
def test_there_is_a_design_for_pictures_of_any_shape(shape):
    picture = PictureShape(*shape)
    patterns = PatternSet(np.zeros((3, picture.size)), np.eye(3), picture=picture)
    layers = design_to_fit(patterns, KINDS["cnn"]).layers
    stack = KINDS["cnn"].network(layers).stack
    assert stack.input == picture and stack.weight_count < 400_000
    assert stack.layers[-1].activation == "softmax"


def test_pictures_of_another_shape_are_refused():
    patterns = replace(bars(), picture=PictureShape(1, 4, 9))
    (problem,) = pattern_problems(simulator.new("6x6-conv2x3-2"), patterns)
    assert "9x4" in problem.message and "6x6" in problem.message


def test_the_error_surface_leaves_the_running_averages_alone():
    trainer = Trainer(simulator.new("36-4-norm-2"), bars(), ADAM)
    path = []
    for _ in range(4):
        trainer.train(2)
        path.append(trainer.state.vector.copy())
    plane = path_plane(np.array(path), trainer.layout, trainer.patterns, None)
    assert not plane.axes[:, ~trainer.layout.trainable].any()
    *_, surface = refine(plane, trainer.layout, trainer.patterns, finest=5, first=5)
    assert np.isfinite(surface.errors).all()


def test_a_run_that_does_not_learn_is_diagnosed():
    trainer = Trainer(simulator.new("36-4-norm-2"), bars(), ADAM, {"rate": 1e-9})
    start, errors = trainer.copy(), trainer.present_and_measure(150 * 21).measured
    assert [
        each.key for each in diagnose(History(np.arange(1.0, 151), errors, [start, trainer]))
    ] == ["slow"]
