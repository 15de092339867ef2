"""Losses, mini-batches, schedules, penalties and dropout, under every gradient rule."""

import warnings
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_limits

import simulator
from simulator.errors import UserError
from simulator.kernel.dropout import dropout_mask
from simulator.kernel.graph.checks import network_problems
from simulator.kernel.graph.propagation import forward
from simulator.kernel.jit.batches.matrices import MatrixLoop
from simulator.kernel.training.loops.learning_state import LearningState
from simulator.kernel.training.loops.numpy_loop import NumpyLoop
from simulator.kernel.training.options.loss_choice import LOSSES
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.trainer import Trainer
from simulator.model.editing.network_editing import change_units, disconnect
from simulator.model.patterns import PatternSet
from tests.builders import XOR, family_case, layered, random_patterns, tangle, with_unit
from tests.kernel.optimizers.test_rules import both_loops, gentle

WITH_OPTIONS = {name: rule for name, rule in RULES.items() if rule.options}
every_rule = pytest.mark.parametrize("rule", WITH_OPTIONS.values(), ids=WITH_OPTIONS)
# The outputs' function, and a loss that suits it.
PAIRS = [
    ("Act_TrueSoftmax", "cross_entropy"),
    ("Act_TrueSoftmax", "squared_error"),
    ("Act_TrueSoftmax", "absolute_error"),
    ("Act_Logistic", "binary_cross_entropy"),
    ("Act_TanH", "absolute_error"),
]
ALL = {"chunk": 3, "schedule": "cosine", "horizon": 3, "l1": 0.01, "l2": 0.02, "dropout": 0.3}


def classes(seed, count=7, inputs=3, outputs=2):
    targets = np.random.default_rng(seed).dirichlet(np.ones(outputs), count)
    return PatternSet(random_patterns(seed, count, inputs).inputs, targets)


def ending_in(function, network):
    network = change_units(network, network.outputs, activation_function=function)
    if function != "Act_TrueSoftmax":
        return network
    network = change_units(network, network.outputs, steepness=1.0)
    return disconnect(network, network.outputs, network.outputs)


def taken_by(rule, wanted):
    return {name: value for name, value in wanted.items() if name in rule.settings()}


def case_for(rule):
    """With two logistic outputs or more, and as many options as the rule takes."""
    network, patterns = family_case(rule) if rule.has_own_loop else (tangle(5), classes(5))
    patterns = PatternSet(patterns.inputs[:7], patterns.targets[:7].clip(0, 1))
    values = gentle(rule) | taken_by(rule, ALL | {"loss": "binary_cross_entropy"})
    return ending_in("Act_Logistic", network), patterns, values


def numerical_gradient(function, vector):
    nudges = np.eye(len(vector)) * 1e-6
    return np.array([function(vector + h) - function(vector - h) for h in nudges]) / 2e-6


@pytest.mark.parametrize(("function", "loss"), PAIRS)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_step_follows_the_finite_differences_of_loss_and_penalties(function, loss, seed):
    network = ending_in(function, tangle(seed, ["Act_LeakyReLU", "Act_TanH", "Act_Logistic"]))
    values = {"loss": loss, "rate": 1, "l1": 0.01, "l2": 0.1, "dropout": 0.3}
    trainer = Trainer(network, classes(seed), RULES["BackpropBatch"], values, shuffle=False)
    layout, start = trainer.layout, trainer.state.vector.copy()
    loop = NumpyLoop(layout, trainer.patterns)

    def objective(vector):
        state = LearningState.starting_at(vector, layout.resting)
        losses = loop.work_through(state, trainer.plan, np.arange(7)).losses
        weights = vector[~layout.is_bias]
        share = 0.5 if loss == "squared_error" else 1
        return share * losses.mean() + 0.01 * abs(weights).sum() + 0.05 * (weights**2).sum()

    expected = numerical_gradient(objective, start) * layout.trainable
    trainer.train(1)
    np.testing.assert_allclose(start - trainer.state.vector, expected, atol=1e-7)


@pytest.mark.parametrize(("function", "loss"), PAIRS)
def test_a_search_is_given_the_gradient_of_the_value_that_it_sees(function, loss):
    network = ending_in(function, layered("3-3-2"))
    trainer = Trainer(network, classes(1), RULES["SCG"], {"loss": loss, "l2": 0.01})
    start = trainer.state.vector
    (measure, ground, *_), downhill = trainer.surface, np.zeros_like(start)
    expected = numerical_gradient(lambda vector: measure(ground, vector, downhill), start)
    measure(ground, start, downhill)
    np.testing.assert_allclose(-downhill, expected, atol=1e-7)
    assert trainer.train(5)[-1] == pytest.approx(trainer.loss_on(trainer.patterns))


@pytest.mark.parametrize("loss", ["binary_cross_entropy", "absolute_error"])
def test_the_gradient_through_time_is_that_of_the_last_answers_loss(loss):
    network = simulator.new("1-3-1", kind="recurrent")
    patterns = PatternSet(np.array([[0.5], [-1], [0.8]]), np.array([[0.0], [1], [1]]))
    trainer = Trainer(network, patterns, RULES["BBPTT"], {"loss": loss})

    def last(vector):
        state = LearningState.starting_at(vector, trainer.layout.resting)
        trainer.loop.learn(state, trainer.plan, np.array([0, 1]))
        state.gradient[:], state.pending, state.position = 0, 0, 0  # So that no step is taken.
        return trainer.loop.learn(state, trainer.plan, np.array([2]))[0], state.gradient

    start = trainer.state.vector
    expected = numerical_gradient(lambda vector: last(vector)[0], start)
    np.testing.assert_allclose(last(start)[1], expected * trainer.layout.trainable, atol=1e-7)


@pytest.mark.parametrize(("function", "loss"), PAIRS)
@settings(max_examples=8)
@given(
    seed=st.integers(0, 9999),
    name=st.sampled_from(["Std_Backpropagation", "BackpropMomentum", "Adam", "Rprop", "SCG"]),
    chosen=st.sets(st.sampled_from(list(ALL))),
)
def test_the_compiled_loop_agrees_with_numpy(function, loss, seed, name, chosen):
    rule, network = RULES[name], ending_in(function, tangle(seed))
    values = gentle(rule) | taken_by(rule, {key: ALL[key] for key in chosen}) | {"loss": loss}
    compiled, plain = both_loops(network, classes(seed), rule, values, epochs=4)
    np.testing.assert_allclose(compiled, plain, rtol=1e-6, atol=1e-8)


def test_the_loops_agree_on_sequences_with_softmax_outputs():
    network = ending_in("Act_TrueSoftmax", simulator.new("3-9-2", kind="elman"))
    values = {**ALL, "loss": "cross_entropy"}
    compiled, plain = both_loops(network, classes(1), RULES["JE_BP"], values, epochs=4)
    np.testing.assert_allclose(compiled, plain, rtol=1e-9)


@every_rule
@pytest.mark.parametrize("switch", ["0", "1"])
def test_pausing_changes_nothing(monkeypatch, rule, switch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", switch)
    network, patterns, values = case_for(rule)
    whole, sliced = (Trainer(network, patterns, rule, values, 9) for _ in "ab")
    errors = []
    for count in (1, 1, 3, 9, 2, 13, 6):
        sliced = sliced.copy()
        errors += sliced.present(count).tolist()
    assert whole.present(35).tolist() == errors
    assert whole.loss_name == values.get("loss", "sse")
    assert (whole.state.vector == sliced.state.vector).all()


@every_rule
def test_each_option_that_a_rule_takes_makes_a_difference(monkeypatch, rule):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    network, patterns, _ = case_for(rule)
    ends = set()
    changes = [{}, {"loss": "absolute_error"}, {"chunk": 2}, {"schedule": "1/t", "horizon": 2}]
    changes += [{"l1": 0.01}, {"l2": 0.5}, {"dropout": 0.5}]
    changes = [each for each in changes if each == taken_by(rule, each)]
    for change in changes:
        trainer = Trainer(network, patterns, rule, change)
        trainer.train(8)
        ends.add(trainer.state.vector.tobytes())
    assert len(ends) == len(changes) >= min(3, 1 + len(rule.options))


@pytest.mark.parametrize("ink", [1.0, 0.3])
@pytest.mark.parametrize(("function", "loss"), PAIRS[:4])
def test_matrix_products_give_the_same_run_however_it_is_paused(function, loss, ink):
    network = ending_in(function, simulator.new("300-107-3", hidden="relu"))
    patterns, rule = classes(1, 150, 300, 3), RULES["BackpropMomentum"]
    patterns.inputs[np.random.default_rng(1).random((150, 300)) > ink] = 0
    values = {**ALL, "loss": loss, "chunk": 128, "rate": 0.01}
    whole, sliced = (Trainer(network, patterns, rule, values) for _ in "ab")
    assert isinstance(whole.loop, MatrixLoop) == whole.is_compiled
    for count in (1, 130, 20, 149):
        sliced = sliced.copy()
        sliced.present(count)
    whole.train(2)
    assert (whole.state.vector == sliced.state.vector).all()
    outputs = forward(whole.layout, whole.state.vector, patterns.inputs).output[:, -3:]
    expected = pytest.approx(((patterns.targets - outputs) ** 2).sum(), rel=1e-10)
    assert whole.error_now() == expected and whole.error_on(patterns) == expected
    np.testing.assert_allclose(*both_loops(network, patterns, rule, values, 2), atol=1e-9)


@pytest.mark.parametrize(
    ("rule", "theirs"),
    [
        ("Nesterov", {"solver": "sgd", "nesterovs_momentum": True}),
        ("BackpropMomentum", {"solver": "sgd", "nesterovs_momentum": False}),
        ("Adam", {"solver": "adam", "epsilon": 1e-14}),
    ],
)
@pytest.mark.parametrize("outputs", [1, 3])
def test_a_whole_run_is_scikit_learns(rule, theirs, outputs):
    from sklearn.neural_network import MLPClassifier

    iris = simulator.example("iris")[1]
    order = np.random.default_rng(1).permutation(len(iris))
    inputs, targets = iris.inputs[order], iris.targets[order, -outputs:]
    labels = targets.argmax(axis=1) if outputs > 1 else targets[:, 0]
    last = "softmax" if outputs > 1 else "logistic"
    network = simulator.new(f"4-6-{outputs}", hidden="tanh", output=last)
    wanted = {"rate": 0.02, "momentum": 0.9, "flat_spot": 0, "epsilon": 1e-14, "chunk": 10}
    values = taken_by(RULES[rule], wanted) | {"loss": "cross_entropy", "l2": 0.003}
    trainer = Trainer(network, PatternSet(inputs, targets), RULES[rule], values, shuffle=False)

    model = MLPClassifier((6,), "tanh", alpha=0.03, batch_size=10, shuffle=False, **theirs)
    model.set_params(learning_rate_init=0.02, warm_start=True, max_iter=1, n_iter_no_change=99)
    with warnings.catch_warnings(action="ignore"):
        model.fit(inputs, labels)  # It makes its tables, into which our starting weights go.
        for at, layer in enumerate(trainer.layout.layers):
            model.intercepts_[at][:], model.coefs_[at][:] = layer.split(trainer.state.vector)
        model.set_params(max_iter=20).fit(inputs, labels)
    trainer.train(20)
    ours = simulator.predict(trainer.network, inputs)
    np.testing.assert_allclose(ours, model.predict_proba(inputs)[:, -outputs:], atol=1e-8)


@pytest.mark.parametrize(
    ("functions", "rule", "values", "recorded"),
    [
        (  # RMSprop(0.01, 0.9), CosineAnnealingLR(12, 1e-4), cross_entropy
            ("leaky_relu", "softmax"),
            "RMSProp",
            {"rate": 0.01, "schedule": "cosine", "loss": "cross_entropy", "l1": 0.01},
            [0.4855342989, 0.0309800076, 0.0002604699],
        ),
        (  # SGD(0.1), ExponentialLR(0.01 ** (1 / 12)), l1_loss
            ("tanh", "linear"),
            "Std_Backpropagation",
            {"rate": 0.1, "schedule": "exponential", "loss": "absolute_error"},
            [0.6562223062, 0.4498105626, -0.1526738635],
        ),
        (  # Adam(0.03), StepLR(4, 0.1), binary_cross_entropy_with_logits
            ("relu", "logistic"),
            "Adam",
            {"rate": 0.03, "schedule": "step", "loss": "binary_cross_entropy"},
            [0.7170658873, -0.004771636, 0.0331233511],
        ),
    ],
)
def test_a_whole_run_is_pytorchs(functions, rule, values, recorded):
    """Three weights after 12 epochs, as PyTorch 2.13 found them in double precision."""
    inputs = np.sin(np.arange(72.0).reshape(24, 3) ** 2)
    patterns = PatternSet(inputs, np.eye(3)[np.arange(24) * 7 % 11 % 3])
    values = {**values, "chunk": 5, "horizon": 12}
    trainer = Trainer(
        simulator.new("3-4-3", 1, *functions), patterns, RULES[rule], values, 1, False
    )
    trainer.move_to(np.cos(np.arange(31.0) ** 2) / 2)
    trainer.train(12)
    assert trainer.state.vector[[0, 9, 30]] == pytest.approx(recorded, abs=1e-8)


def test_a_schedule_ends_at_its_share_and_stays_there():
    values = {"rate": 2, "schedule": "1/t", "horizon": 4, "final_share": 0.2}
    plan = Trainer(layered("2-1"), XOR, RULES["Std_Backpropagation"], values).plan
    rates = [plan.for_epoch(epoch).step_arguments[0] for epoch in range(6)]
    assert rates == pytest.approx([2, 1, 2 / 3, 0.5, 0.4, 0.4])


def test_dropout_silences_its_share_independently_and_keeps_the_mean():
    mask = dropout_mask(1, 0, 4000, np.arange(20), 0.3)
    assert (mask == 0).mean() == pytest.approx(0.3, abs=0.01)
    assert mask.mean() == pytest.approx(1, abs=0.01)
    assert abs(np.corrcoef(np.hstack([mask[1:], mask[:-1]]).T) - np.eye(40)).max() < 0.07
    assert (dropout_mask(1, 7, 2, np.array([3]), 0.3) == mask[7:9, 3:4]).all()
    assert (dropout_mask(2, 0, 4000, np.arange(20), 0.3) != mask).mean() > 0.3


@pytest.mark.parametrize(
    ("function", "scale", "values", "words"),
    [
        ("logistic", 1, {"loss": "cross_entropy"}, "needs softmax outputs"),
        ("softmax", 2, {"loss": "cross_entropy"}, "add up to 1"),
        ("softmax", 1, {"loss": "cross_entropy", "dmax": 0.1}, "dmax"),
        ("softmax", 1, {"loss": "binary_cross_entropy"}, "not the binary"),
        ("tanh", 1, {"loss": "binary_cross_entropy"}, "Act_Logistic"),
        ("logistic", -1, {"loss": "binary_cross_entropy"}, "from 0 to 1"),
        ("logistic", 1, {"loss": "hinge"}, "must be one of"),
    ],
)
def test_a_loss_that_does_not_suit_is_refused(function, scale, values, words):
    patterns = replace(classes(1), targets=scale * classes(1).targets)
    with pytest.raises(UserError, match=words):
        Trainer(simulator.new("3-2", output=function), patterns, RULES["BackpropBatch"], values)


@pytest.mark.parametrize(
    ("rule", "values", "words"),
    [
        ("SCG", {"dropout": 0.5}, "curvature"),
        ("SCG", {"chunk": 8}, "curvature"),
        ("Rprop", {"schedule": "step"}, "no learning rate"),
        ("BPTT", {"dropout": 0.5}, "memory"),
        ("Perceptron", {"loss": "absolute_error"}, "does not backpropagate"),
    ],
)
def test_an_option_that_makes_no_sense_is_refused_with_the_reason(rule, values, words):
    with pytest.raises(UserError, match=words):
        RULES[rule].settings(named=values)


def test_projects_can_rely_on_the_places_of_the_losses():
    names = ["squared_error", "binary_cross_entropy", "cross_entropy", "absolute_error"]
    assert [loss.name for loss in LOSSES[:4]] == names


def test_softmax_outputs_add_up_to_1_whatever_their_links_and_inputs():
    network = simulator.new("3-60-60", output="softmax")
    for unit, output in zip(network.hidden[1:], network.outputs[1:], strict=True):
        network = disconnect(network, np.setdiff1d(network.hidden, [unit]), [output])
    network = disconnect(network, network.hidden, network.outputs[:1])
    network = replace(network, weights=900 * network.weights)
    outputs = simulator.predict(network, classes(1).inputs)
    np.testing.assert_allclose(outputs.sum(axis=1), 1)


def test_a_cascade_makes_softmax_outputs_logistic_and_says_so():
    with pytest.warns(UserWarning, match="made logistic"):
        trained = simulator.train(simulator.new("3-2", output="softmax"), classes(1), "CC", 1)
    assert trained.network.units[trained.network.outputs[0]].activation_function == "Act_Logistic"


def test_matrix_products_do_not_depend_on_the_number_of_threads():
    network, ends = simulator.new("784-301-3", hidden="relu", output="softmax"), []
    for threads in (1, 2):
        values = {"loss": "cross_entropy", "chunk": 200}
        trainer = Trainer(network, classes(1, 200, 784, 3), RULES["Adam"], values)
        with threadpool_limits(threads):
            trainer.train(2)
        ends.append(trainer.state.vector)
    assert (ends[0] == ends[1]).all()


@pytest.mark.parametrize(
    ("kind", "layers", "rule"),
    [
        ("rbf", "64-48-10", "RBF_Stages"),
        ("rbf", "64-48-10", "RadialBasisLearning"),
        ("elm", "64-48-10", "ELM"),
        ("parzen", "64-10", "Parzen_Windows"),
    ],
)
def test_nor_do_the_rules_that_take_all_patterns_at_once(kind, layers, rule):
    """The window has one thread, and the terminal all."""
    patterns, ends = classes(1, 500, 64, 10), []
    for threads in (1, 2):
        with threadpool_limits(threads):
            network = simulator.new(layers, kind=kind, patterns=patterns)
            trainer = Trainer(network, patterns, RULES[rule])
            ends.append(np.append(trainer.train(2), trainer.state.vector))
    assert (ends[0] == ends[1]).all()


def test_a_softmax_anywhere_else_is_explained():
    for network, words in (
        (with_unit(layered("2-2-2"), 2, activation_function="Act_TrueSoftmax"), "all the output"),
        (with_unit(layered("2-2-2"), 5, activation_function="Act_TrueSoftmax"), "all the output"),
        (ending_in("Act_TrueSoftmax", layered("2-1")), "always 1"),
        (with_unit(simulator.new("2-2", output="softmax"), 3, steepness=2.0), "steepness"),
    ):
        assert words in next(network_problems(network)).message


@pytest.mark.parametrize(("method", "variance"), [("he", 2 / 200), ("Xavier", 2 / 300)])
def test_starting_weights_have_the_variance_of_their_papers(method, variance):
    network = simulator.new("200-100", init=method)
    assert network.weights.var() == pytest.approx(variance, rel=0.03) and not network.biases.any()
