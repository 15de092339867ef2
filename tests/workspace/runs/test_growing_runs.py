"""Runs whose network changes its units on the way."""

import numpy as np
import pytest

from simulator.analysis.experiments.running import run_experiment
from simulator.model.network_editing import change_units
from simulator.workspace.documents import example_state
from simulator.workspace.examples import example_named
from simulator.workspace.projects.project import read_project, save_project
from simulator.workspace.runs.experiments import plan_for
from simulator.workspace.runs.replay import replay
from simulator.workspace.session import Session
from tests.builders import assert_same


@pytest.fixture(params=["dda", "dlvq", "rbf"])
def session(request):
    session = Session()
    session.begin(example_state(example_named(request.param)))
    if request.param == "rbf":
        session.set_parameters({"widths": "mahalanobis"})
    for _ in range(3):
        session.step_epoch()
    return session


def test_rewinding_and_undo_bring_back_each_size(session):
    grown, size = session.network, len(session.run.trainer.patterns)
    for presented in (0, 7, size, 2 * size + 5):
        session.rewind(presented)
        assert session.run.trainer.presented == presented and session.answers.available
    session.rewind(3 * size)
    assert_same(session.network, grown)
    session.reset()
    assert_same(session.network.units, session.state.start.units)
    session.undo()
    assert_same(session.network, grown)


def test_a_name_given_on_the_way_lasts(session):
    session.edit_network("", lambda net: change_units(net, [0], name="east"))
    session.step_epoch()
    assert session.epoch == 4 and session.network.units[0].name == "east"
    session.rewind(5)
    assert session.network.units[0].name == "east"


def test_a_project_keeps_every_size_and_replays(session, tmp_path):
    size, other = len(session.run.trainer.patterns), Session()
    session.rewind(size + 9)
    save_project(session, tmp_path / "p.snnslab", "")
    read_project(tmp_path / "p.snnslab").begin_in(other)
    assert list(replay(other.run))[-1].difference == 0
    for presented in (3, 3 * size):
        for each in (session, other):
            each.rewind(presented)
        assert np.array_equal(session.network.weights, other.network.weights)
    other.reset()
    assert other.network.units == session.state.start.units


def test_an_experiment_starts_each_run_afresh_and_can_be_followed_by_hand(session):
    session.set_epochs(2)
    plan = plan_for(session, 2, (), 0)
    row = run_experiment(plan).rows[1]
    session.new_weights(row.key.seed)
    for _ in range(2):
        session.step_epoch()
    assert session.run.trainer.error_on(plan.patterns) == pytest.approx(row.training.sse)
