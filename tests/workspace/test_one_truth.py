"""The curve, the status line and the report tell the same story."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import simulator
from simulator.analysis.experiments.running import run_experiment
from simulator.analysis.metrics.testing import run_test
from simulator.kernel.graph.verdicts import WINNER_TAKES_ALL
from simulator.workspace.coursework.fitting import train_to_the_end
from simulator.workspace.document_files import example_state
from simulator.workspace.examples import EXAMPLES, example_named
from simulator.workspace.projects.report import report_html
from simulator.workspace.runs.curve import Curve, finer_than_a_screen
from simulator.workspace.runs.experiments import plan_for
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, Source, State


def opened(key):
    session = Session()
    session.begin(example_state(example_named(key)))
    return session


def train(session, epochs):
    session.settings.set_epochs(epochs)
    session.training.start()
    list(train_to_the_end(session.runs, session.training))


def report(session):
    return re.sub(r"(<[^>]*>)+", "|", report_html(session, {}, WINNER_TAKES_ALL))


def assert_curve_ends_at_the_status_line(session):
    epochs, errors = session.runs.current.curve_so_far.points()
    assert epochs[-1] == session.runs.epoch
    assert errors[-1] == pytest.approx(session.view.answers.evaluation.sse, rel=1e-9, abs=1e-12)


@pytest.mark.parametrize("key", [each.key for each in EXAMPLES])
def test_the_curve_ends_at_the_figure_in_the_status_line(key):
    session = opened(key)
    train(session, 2)
    assert_curve_ends_at_the_status_line(session)


def test_so_does_a_long_one_also_when_it_is_rewound():
    session = opened("xor")
    train(session, 9001)
    assert_curve_ends_at_the_status_line(session)
    session.training.rewind(4 * 4321)
    assert_curve_ends_at_the_status_line(session)


@given(st.integers(0, 1000), st.integers(1, 4))
def test_the_count_on_screen_is_the_accuracy(seed, outputs):
    random = np.random.default_rng(seed)
    targets = np.eye(max(2, outputs))[np.append([0, 1], random.integers(0, max(2, outputs), 10))]
    patterns = simulator.make_patterns(random.normal(size=(12, 3)), targets[:, :outputs])
    found, scores = run_test(simulator.new(f"3-{outputs}", seed), patterns)
    assert f"{scores.classification.right}/12 correct" in found.summary()


def test_the_report_names_the_rule_that_really_trained_the_network():
    session = opened("xor")
    assert "No training is on record" in report(session)
    trained_by = session.documents.network.learning_function
    train(session, 10)
    session.settings.choose_rule("Rprop")
    assert f"|{trained_by}|" in report(session) and "Rprop" not in report(session)
    train(session, 5)
    assert re.search(f"epoch\\|1\\|.*{trained_by}.*epoch\\|11\\|.*Rprop", report(session), re.S)


def test_the_report_leaves_out_an_experiment_on_another_network():
    session = opened("xor")
    session.settings.set_epochs(5)
    session.experiments.keep(run_experiment(plan_for(session.documents, session.runs, 2)))
    train(session, 5)
    assert "|Experiment|" in report(session)
    session.editing.replace_network(simulator.new("2-7-1"), Source("other.net"))
    assert session.experiments.result and "|Experiment|" not in report(session)


@pytest.mark.parametrize("rule", ["Std_Backpropagation", "BackpropMomentum", "Adam"])
def test_the_window_and_python_start_from_the_same_defaults(rule):
    network, patterns = simulator.new("4-8-3", hidden="Act_ReLU"), simulator.example("iris")[1]
    session = Session()
    session.begin(State.afresh(network, Source("a.net"), (OpenSet(patterns, Source("a.pat")),)))
    session.settings.choose_rule(rule)
    session.training.start()
    list(train_to_the_end(session.runs, session.training))
    assert np.array_equal(
        session.documents.network.weights, simulator.train(network, patterns, rule).network.weights
    )
    assert session.view.answers.evaluation.right.mean() > 0.95


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_new_weights_free_a_network_for_other_data(tmp_path):
    sets = []
    for header in ("a,b,y", "p,q,y"):
        (tmp_path / "t.csv").write_text(f"{header}\n0,0,0\n0,1,1\n1,0,1\n1,{len(sets) + 1},0\n")
        sets.append((OpenSet(simulator.load_table(tmp_path / "t.csv")[0], Source("t.pat")),))
    network, session = replace(simulator.new("2-2-1"), coding=sets[0][0].patterns.coding), Session()
    session.begin(State.afresh(network, Source("a.net"), sets[1]))
    assert (
        not session.runs.current
        and '"q"' in session.runs.obstacle
        and "New weights" in session.runs.obstacle
    )
    session.training.new_weights()
    assert session.runs.current


def test_a_zigzag_shows_however_few_epochs_are_measured():
    epochs = np.arange(1, 50_001)
    errors = np.where(finer_than_a_screen(epochs), 1.0 + epochs % 2, np.nan)
    curve = Curve().extended(errors[:1234]).extended(errors[1234:])
    assert (curve.low[-50:].min(), curve.high[-50:].max()) == (1, 2)
