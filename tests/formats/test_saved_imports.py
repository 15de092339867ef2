"""An imported table, trained with Adam and with an experiment, as version 1 first saved it."""

from pathlib import Path

import pytest

import simulator
from simulator.workspace.projects.project import read_project
from simulator.workspace.runs.records.replay import replay

SAVED = Path(__file__).with_name("saved")
SSE = 0.9585046896367272


def test_the_network_and_its_patterns_score_as_they_did():
    network, patterns = (simulator.load(SAVED / f"imported1.{end}") for end in ("net", "pat"))
    scores = simulator.score(network, patterns)
    assert (scores.sse, scores.accuracy) == pytest.approx((SSE, 1 / 3))


def test_the_project_opens_whole_and_replays():
    project = read_project(SAVED / "imported1.snnslab")
    state = project.state
    assert simulator.score(state.network, state.sets[1].patterns).sse == pytest.approx(SSE)
    assert (len(project.experiment.rows), state.training.stopping.target_sse) == (2, 0.001)
    assert list(replay(project.run))[-1].difference < 1e-12
