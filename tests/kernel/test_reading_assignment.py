"""The five files that a course can assign: they stand alone, are right, and are what runs."""

import ast
import doctest
import inspect
import sys

import numpy as np
import pytest

from simulator.analysis.metrics.scores import evaluate
from simulator.kernel import activations, backprop, layers, losses, sgd
from simulator.kernel.graph import elementwise
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.trace import trace_next_pattern
from simulator.kernel.training.trainer import Trainer
from simulator.model import arrays
from tests.builders import XOR, layered

ASSIGNMENT = (activations, losses, layers, backprop, sgd)
ALL_IT_NEEDS = (*ASSIGNMENT, elementwise, arrays)


@pytest.mark.parametrize("module", ALL_IT_NEEDS, ids=lambda module: module.__name__)
def test_it_imports_only_itself_numpy_and_the_standard_library(module):
    imported = set()
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module)
    others = imported - {each.__name__ for each in ALL_IT_NEEDS}
    assert {name.split(".")[0] for name in others} <= {"numpy", *sys.stdlib_module_names}


def test_its_example_learns_xor():
    failed, attempted = doctest.testmod(sgd)
    assert attempted and not failed


def _softmax(z):
    return np.exp(z) / np.exp(z).sum(axis=-1, keepdims=True)


@pytest.mark.parametrize("hidden", ["LOGISTIC", "TANH", "RELU", "LEAKY_RELU", "LINEAR"])
@pytest.mark.parametrize(
    ("loss", "last"),
    [
        (losses.SQUARED_ERROR, activations.LOGISTIC),
        (losses.BINARY_CROSS_ENTROPY, activations.LOGISTIC),
        (losses.CROSS_ENTROPY, activations.LINEAR._replace(function=_softmax)),
    ],
    ids=["squared", "binary", "softmax"],
)
def test_the_gradient_agrees_with_finite_differences(hidden, loss, last):
    first = layers.Dense(np.arange(2, 6), np.arange(2), 0, getattr(activations, hidden))
    second = layers.Dense(np.arange(6, 9), np.arange(6), first.stop, last)  # With shortcuts.
    model = backprop.Model([first, second], first.sources, second.units, 9, second.stop)
    random = np.random.default_rng(1)
    parameters, inputs = random.normal(size=second.stop), random.normal(size=(5, 2))
    targets = random.dirichlet(np.ones(3), 5)

    def at(vector):
        signals = backprop.forward_pass(model, vector, inputs)
        return backprop.backpropagate(model, vector, signals, targets, loss)

    nudges = np.eye(len(parameters)) * 1e-6
    rises = [(at(parameters + h).losses - at(parameters - h).losses).sum() for h in nudges]
    np.testing.assert_allclose(at(parameters).gradient, np.array(rises) / 2e-6, atol=1e-6)


def _functions_run_by(action):
    files, seen = {module.__file__ for module in ASSIGNMENT}, set()

    def note(frame, event, argument):
        if frame.f_code.co_filename in files:
            seen.add(frame.f_code.co_qualname)

    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(None)
    return seen


def test_training_testing_and_stepping_run_it(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    trainer = Trainer(layered("2-2-1"), XOR, RULES["Std_Backpropagation"])
    testing = {"forward_pass", "Dense.forward", "logistic", "squared_error"}
    learning = testing | {"backpropagate", "Dense.backward", "gradient_from", "weight_change"}
    assert testing <= _functions_run_by(lambda: evaluate(trainer.network, XOR).sse)
    assert learning <= _functions_run_by(lambda: trainer.train(1))
    assert learning <= _functions_run_by(lambda: trace_next_pattern(trainer))


def test_any_gradient_rule_can_take_another_loss():
    rule = RULES["BackpropMomentum"]
    trainer = Trainer(layered("2-4-1"), XOR, rule, {"loss": "binary_cross_entropy"})
    assert trainer.loss_name == "binary_cross_entropy"
    assert trainer.train(500)[-1] < 0.1


def test_a_more_certain_wrong_answer_never_costs_less():
    outputs = activations.logistic(np.array([[0.0], [30.0], [37.0], [800.0]]))
    assert (np.diff(losses.BINARY_CROSS_ENTROPY.value(np.zeros((4, 1)), outputs)) >= 0).all()


def test_a_single_pattern_counts_once():
    layer = layers.Dense(np.array([2]), np.arange(2), 0, activations.LINEAR)
    model, parameters = backprop.Model([layer], layer.sources, layer.units, 3, 3), np.zeros(3)
    signals = backprop.forward_pass(model, parameters, np.array([1.0, 2.0]))
    found = backprop.backpropagate(model, parameters, signals, np.ones(1), losses.SQUARED_ERROR)
    assert found.gradient.tolist() == [-1, -1, -2]
