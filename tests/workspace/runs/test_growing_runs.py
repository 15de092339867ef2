"""Runs whose network changes its units on the way."""

import numpy as np
import pytest

from simulator.analysis.experiments.running import run_experiment
from simulator.model.editing.network_editing import change_units
from simulator.workspace.document_files import example_state
from simulator.workspace.examples import example_named
from simulator.workspace.projects.project import read_project, save_project
from simulator.workspace.runs.experiments import plan_for
from simulator.workspace.runs.records.replay import replay
from simulator.workspace.session import Session
from tests.builders import assert_same


@pytest.fixture(params=["dda", "dlvq", "rbf"])
def session(request):
    session = Session()
    session.begin(example_state(example_named(request.param)))
    if request.param == "rbf":
        session.settings.set_parameters({"widths": "mahalanobis"})
    for _ in range(3):
        session.training.step_epoch()
    return session


def test_rewinding_and_undo_bring_back_each_size(session):
    grown, size = session.documents.network, len(session.runs.current.trainer.patterns)
    for presented in (0, 7, size, 2 * size + 5):
        session.training.rewind(presented)
        assert (
            session.runs.current.trainer.presented == presented and session.view.answers.available
        )
    session.training.rewind(3 * size)
    assert_same(session.documents.network, grown)
    session.training.reset()
    assert_same(session.documents.network.units, session.documents.state.start.units)
    session.history.undo()
    assert_same(session.documents.network, grown)


def test_a_name_given_on_the_way_lasts(session):
    session.editing.edit_network("", lambda net: change_units(net, [0], name="east"))
    session.training.step_epoch()
    assert session.runs.epoch == 4 and session.documents.network.units[0].name == "east"
    session.training.rewind(5)
    assert session.documents.network.units[0].name == "east"


def test_a_project_keeps_every_size_and_replays(session, tmp_path):
    size, other = len(session.runs.current.trainer.patterns), Session()
    session.training.rewind(size + 9)
    save_project(session, tmp_path / "p.snnslab", "")
    read_project(tmp_path / "p.snnslab").begin_in(other)
    assert list(replay(other.runs.current))[-1].difference == 0
    for presented in (3, 3 * size):
        for each in (session, other):
            each.training.rewind(presented)
        assert np.array_equal(session.documents.network.weights, other.documents.network.weights)
    other.training.reset()
    assert other.documents.network.units == session.documents.state.start.units


def test_an_experiment_starts_each_run_afresh_and_can_be_followed_by_hand(session):
    session.settings.set_epochs(2)
    plan = plan_for(session.documents, session.runs, 2, (), 0)
    row = run_experiment(plan).rows[1]
    session.training.new_weights(row.key.seed)
    for _ in range(2):
        session.training.step_epoch()
    assert session.runs.current.trainer.error_on(plan.patterns) == pytest.approx(row.training.sse)
