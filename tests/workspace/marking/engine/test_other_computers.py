"""Work from a computer that rounds otherwise loses nothing, and forged work gains nothing."""

from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.metrics.scores import evaluate
from simulator.kernel.training.start import TrainingConfig
from simulator.kernel.training.trainer import Trainer
from simulator.model.patterns import PatternSet
from simulator.workspace.exercises.sitting import Sitting, begin_exercise
from simulator.workspace.exercises.solving import solved
from simulator.workspace.runs.records.replay import replay
from simulator.workspace.runs.records.rounding import disturbed, ties_in
from simulator.workspace.runs.run import Run
from simulator.workspace.session import Session
from tests.workspace.exercises.iris_key import STUDENT, key_in
from tests.workspace.marking.classes import altered, rows_of, saved, scale_weights, train

CHAOTIC = """format = 1
title = "Chaos"
exercise = {}
network = { layers = "4-5-3" }
patterns = { example = "iris" }
training = { rule = "Std_Backpropagation", parameters = { rate = 8 }, epochs = 60 }
[[step]]
text = "Train it."
task = "number"
"""
# After two patterns, the weights are ±0.1 and the last row's net input is on the threshold.
TIED = """format = 1
title = "A tie"
exercise = {{ own_seed = false }}
patterns.rows = ["1 1 0 0 0 -> 0", "0 0 1 1 0 -> 1", "0 0 0 0 0 -> 1", "{last}"]
training = {{ rule = "Perceptron", parameters = {{ rate = 0.1 }}, shuffle = false }}
network = {{ layers = "5-1", functions = "Act_Perceptron", weights = {{}} }}
[[step]]
text = "Get all right."
task = "goal"
check = "accuracy = 100%"
[[step]]
text = "How many are right?"
task = "number"
answer = "correct"
"""


@contextmanager
def on_another_computer():
    """The last digit of the weights changes whenever training begins to go on."""
    usual, random = Trainer.present_and_measure, np.random.default_rng(1)

    def rounded_otherwise(trainer, *values, **named):
        trainer.state.vector = disturbed(trainer.state.vector, 2e-16, random)
        return usual(trainer, *values, **named)

    with pytest.MonkeyPatch.context() as patches:
        patches.setattr(Trainer, "present_and_measure", rounded_otherwise)
        yield


def row_of(key, path):
    return rows_of(key.lesson.path, path)[0]


def sitting_at(key):
    begin_exercise((sitting := Sitting(Session())).session, key)
    sitting.sign_in(*STUDENT)
    return sitting


def perceptron_run(seed):
    random = np.random.default_rng(seed)
    inputs = random.integers(2, size=(24, 12)).astype(float)
    patterns = PatternSet(inputs, (inputs @ random.normal(size=(12, 1)) > 0).astype(float))
    network = simulator.new("12-1", kind="perceptron")
    blank = replace(network, weights=0 * network.weights, biases=0 * network.biases)
    run = Run(TrainingConfig().trainer(blank, patterns))
    with on_another_computer():
        for presented in range(3, 6 * len(patterns) + 1, 3):
            run.advance(presented)
    return run


def test_a_perceptron_whose_ties_went_otherwise_replays():
    outcomes = [list(replay(perceptron_run(seed)))[-1] for seed in range(8)]
    assert sum(each.difference > 0.01 for each in outcomes) > 3
    assert not any(each.altered for each in outcomes)


def test_its_ties_do_not_hide_other_weights():
    run = perceptron_run(0)
    for trainer in (run.trainer, run.checkpoints[-1].trainer):
        trainer.state.vector[:] = np.random.default_rng(0).normal(size=13)
    assert list(replay(run))[-1].altered


def points_after_two_patterns(last, typed, tmp_path, is_by_hand=False):
    sitting = sitting_at(key := key_in(tmp_path, TIED.format(last=last)))
    training = sitting.session.training
    for _ in range(2):
        training.step_pattern()
    if is_by_hand:
        training.move_to(2 * sitting.session.runs.current.trainer.state.vector)
    sitting.answer(key.questions[1], typed)
    return [task.points for task in row_of(key, saved(sitting.session, tmp_path / "a")).tasks]


@pytest.mark.parametrize("target", [0, 1])
@pytest.mark.parametrize(("typed", "points"), [("4", 1), ("3", 1), ("2", 0)])
def test_a_tie_counts_either_way(target, typed, points, tmp_path):
    assert points_after_two_patterns(f"1 1 1 1 0 -> {target}", typed, tmp_path) == [1, points]


def test_a_miss_is_no_tie_and_nor_is_what_was_set_by_hand(tmp_path):
    assert points_after_two_patterns("1 1 1 0 0 -> 1", "4", tmp_path) == [0, 0]
    either = (f"1 1 1 1 0 -> {target}" for target in (0, 1))
    assert [0, 0] in [points_after_two_patterns(last, "4", tmp_path, True) for last in either]


@pytest.mark.parametrize(
    ("weights", "row"),
    [((0.1, 0.2, 0.7), (1, 1, 0)), ((1, 2, 3), (1, 1, 1)), ((0, 0, 0), (1, 1, 1))],
)
def test_a_sum_that_is_the_same_in_any_order_is_no_tie(weights, row):
    network, inputs = simulator.new("3-1", kind="perceptron"), np.array([row], dtype=float)
    biases = np.append(np.zeros(3), inputs @ weights)
    network = replace(network, weights=np.array(weights, dtype=float), biases=biases)
    worst, best = ties_in(network, evaluate(network, PatternSet(inputs, np.ones((1, 1)))))
    assert worst.sse == best.sse


def test_a_chaotic_solution_may_give_the_student_another_number(tmp_path):
    key = key_in(tmp_path, CHAOTIC + 'do = "train 60"\nanswer = "sse"')
    with on_another_computer():
        session = solved(key, STUDENT)
    own, here = (s.view.answers.evaluation.sse for s in (session, solved(key, STUDENT)))
    assert abs(own / here - 1) > 0.02
    row = row_of(key, path := saved(session, tmp_path / "a"))
    assert row.points == 1 and not row.flags

    def forge(record):
        """Weights that the run does not lead to, though they give the very same answer."""
        for project in (record, record["exercise"]["works"][0]["project"]):
            scale_weights(project, 1 + 1e-5)

    assert row_of(key, altered(path, forge)).points == 0


@pytest.mark.parametrize(("rate", "epochs"), [(7, 60), (8, 59)])
def test_but_only_after_the_very_same_steps(rate, epochs, tmp_path):
    sitting = sitting_at(key := key_in(tmp_path, CHAOTIC + 'do = "train 60"\nanswer = "sse"'))
    sitting.session.settings.set_parameters({"rate": rate})
    sitting.answer(
        key.questions[0], str(train(sitting.session, epochs).view.answers.evaluation.sse)
    )
    assert row_of(key, saved(sitting.session, tmp_path / "a")).points == 0


def test_a_chaotic_experiment_is_believed_within_what_rounding_can_do(tmp_path):
    key = key_in(tmp_path, CHAOTIC + 'do = "experiment 3"\nanswer = "success correct"')
    path = saved(solved(key, STUDENT), tmp_path / "a")

    def claim(factor, share):
        """That the first run went otherwise, and that this share of the runs succeeded."""

        def change(record):
            record["exercise"]["answers"]["1"] = share
            training = record["experiment"]["runs"][0]["training"]
            training["sse"] *= factor
            training["correct"] = training["patterns"] if factor > 100 else training["correct"]

        return row_of(key, altered(path, change, "b"))

    assert claim(1.05, "0").points == 1
    assert claim(1000, "0.333").points == 0
