"""The compiled passes give what the NumPy ones give, whatever the stack."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from simulator.errors import UserError
from simulator.kernel.families.stacks import compiled
from simulator.kernel.families.stacks.loop import StackLoop
from simulator.kernel.graph.propagation import activity, sum_squared_error
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.trainer import Trainer
from simulator.model.patterns import PatternSet
from simulator.model.stacks.building import stack_network
from simulator.model.stacks.layers import BatchNormalisation, Dropout, Use
from simulator.model.stacks.notation import parse_stack

pytest.importorskip("numba")

FUNCTIONS = ["relu", "leaky", "tanh", "logistic", "linear"]
ENDS = [
    ("softmax", "cross_entropy"),
    ("softmax", "squared_error"),
    ("logistic", "binary_cross_entropy"),
    ("tanh", "absolute_error"),
    ("linear", "squared_error"),
]
LENET = "12x12-conv6x3-pool2-norm-conv9x3:pad1-meanpool2-drop0.2-20-4"


@pytest.fixture(autouse=True)
def compiling(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "0")


def random_layer(random):
    size = random.integers(1, 5)
    window = f"{size}:stride{random.integers(1, 4)}:pad{random.integers(size)}"
    convolution = f"conv{random.integers(1, 19)}x{window}"
    words = [convolution] * 3 + [
        f"pool{window}",
        f"meanpool{window}",
        "norm",
        "drop0.3",
        "11",
        "4x5x2",
    ]
    return f"{random.choice(words)}:{random.choice(FUNCTIONS)}"


def random_text(random, output):
    while True:
        picture = f"{random.integers(4, 12)}x{random.integers(4, 12)}x{random.choice([1, 3])}"
        hidden = [random_layer(random) for _ in range(random.integers(6))]
        text = "-".join([picture, *hidden, f"{random.choice(['3', '10', '3x2'])}:{output}"])
        try:
            parse_stack(text)
        except UserError:  # A window that does not fit.
            continue
        return text


def trainer_for(text, random, rule="Adam", count=23, **settings):
    stack = parse_stack(text)
    drawn = np.where(stack.places_of(Use.STATISTIC), 0.1, 0.3) * random.uniform(-1, 1, stack.size)
    network = replace(stack_network(stack), parameters=stack.neutral_vector() + drawn)
    targets = np.eye(stack.output.size)[random.integers(stack.output.size, size=count)]
    patterns = PatternSet(random.normal(size=(count, stack.input.size)), targets)
    return Trainer(network, patterns, rule_named(rule), settings, seed=3)


def assert_same_as_numpy(trainer, count):
    assert trainer.is_compiled and not isinstance(trainer.loop, StackLoop)
    order = trainer.order.read(0, count, False)
    ours, defined = trainer.state.copy(), trainer.state.copy()
    losses = trainer.loop.learn(ours, trainer.plan, order)
    wanted = StackLoop(trainer.layout, trainer.patterns).learn(defined, trainer.plan, order)
    np.testing.assert_allclose(losses, wanted, rtol=1e-9, atol=1e-11)
    for name in ("vector", "gradient", "memory", "notes", "pending", "updates", "position"):
        found, expected = getattr(ours, name), getattr(defined, name)
        np.testing.assert_allclose(found, expected, rtol=1e-8, atol=1e-10, err_msg=name)
    error = sum_squared_error(trainer.layout, ours.vector, trainer.patterns)
    assert trainer.loop.errors_at(ours.vector[None])[0] == pytest.approx(error, rel=1e-10)


@pytest.mark.parametrize("seed", range(150))
def test_any_stack_learns_as_in_numpy(seed):
    random = np.random.default_rng(seed)
    output, loss = ENDS[seed % len(ENDS)]
    settings = {"loss": loss, "chunk": random.choice([1, 3, 7, 23]), "rate": 0.002}
    options = {"dropout": 0.25, "l1": 0.01, "l2": 0.02, "flat_spot": 0.1, "dmax": 0.2}
    settings |= {name: value for name, value in options.items() if random.random() < 0.3}
    if "entropy" in loss:  # It takes neither.
        settings |= {"dmax": 0.0, "flat_spot": 0.0}
    trainer = trainer_for(random_text(random, output), random, "BackpropMomentum", **settings)
    assert_same_as_numpy(trainer, 40)


@pytest.mark.parametrize(
    ("text", "rule", "settings"),
    [
        ("20x20x3-conv12x5:tanh-pool2-conv4x5-300-10", "Adam", {"chunk": 8}),  # Long sums.
        ("8x8-conv3x3-pool2-4", "Adam", {"chunk": 290}),  # Several blocks in a mini-batch.
        ("8x8-conv3x3-pool2-4", "SCG", {}),  # No step.
    ],
)
def test_long_sums_and_other_rules(text, rule, settings):
    count = 20 if text.startswith("20") else 300
    trainer = trainer_for(text, np.random.default_rng(1), rule, count, **settings)
    assert_same_as_numpy(trainer, count)


def test_of_equal_pixels_only_the_first_wins():
    trainer = trainer_for("6x6-norm:linear-pool3:stride1-3", np.random.default_rng(1), chunk=5)
    inputs = (trainer.patterns.inputs > 0).astype(float)
    patterns = PatternSet(inputs, trainer.patterns.targets)
    assert_same_as_numpy(Trainer(trainer.network, patterns, trainer.rule, trainer.settings), 23)


def test_pauses_and_other_threads_change_no_digit():
    start = trainer_for(LENET, np.random.default_rng(2), chunk=8, dropout=0.1)
    assert start.wiring.stack.has(BatchNormalisation) and start.wiring.stack.has(Dropout)

    def weights_after_slices(size):
        trainer = start.copy()
        while trainer.presented < 69:
            trainer.present(min(size, 69 - trainer.presented))
            trainer.error_now()
        return trainer.state.vector

    with ThreadPoolExecutor(4) as threads:
        whole, *others = threads.map(weights_after_slices, [69, 1, 5, 13])
    assert not np.array_equal(whole, start.state.vector)
    assert all(np.array_equal(whole, other) for other in others)


def test_many_patterns_are_answered_as_few_are(monkeypatch):
    trainer = trainer_for(LENET, np.random.default_rng(3), count=300)
    asked = trainer.layout, trainer.state.vector, trainer.patterns.inputs, trainer.layout.outputs
    assert not compiled.is_worth_it(trainer.wiring.stack, 300)
    wanted = activity(*asked)
    monkeypatch.setattr(compiled, "is_worth_it", lambda *_: True)
    for found, expected in zip(trainer.layout.update.quick_activity(*asked), wanted, strict=True):
        np.testing.assert_allclose(found, expected, rtol=1e-10, atol=1e-13)


def test_divergence_is_seen_through_max_pooling():
    text = "6x6-conv2x3:linear-pool2-5:linear-3:linear"
    trainer = trainer_for(text, np.random.default_rng(4), "BackpropMomentum", rate=1e6)
    trainer.train(5)
    assert trainer.diverged and np.isfinite(trainer.state.vector).all()


def test_preparing_compiles_all_that_a_run_needs():
    from simulator.kernel.families.stacks.compiled.calls import piece

    trainer = trainer_for(LENET, np.random.default_rng(5), chunk=8, dropout=0.1)
    piece.cache_clear()
    trainer.prepare()
    prepared = piece.cache_info().currsize
    trainer.present_and_measure(23)
    assert piece.cache_info().currsize == prepared > 0


def test_huge_maps_of_one_channel_are_left_to_numpy():
    assert not compiled.suits(parse_stack("300x300-norm-2"))
    assert compiled.suits(parse_stack("128x128x3-conv16x5:stride2-pool2-norm-conv32x3-pool4-10"))
