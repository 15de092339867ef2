"""A trained stack of layers, and its project with packed pictures, as they were first saved."""

from pathlib import Path

import pytest

import simulator
from simulator.workspace.projects.project import read_project
from simulator.workspace.runs.records.replay import replay

SAVED = Path(__file__).with_name("saved")
SSE = 3.0318069939176366


def test_the_pictures_keep_their_shape_and_their_pixels():
    pictures = read_project(SAVED / "pictures1.snnslab").state.training_patterns
    assert (len(pictures), pictures.picture) == (6, (1, 4, 4))
    assert pictures.inputs[0, :4].tolist() == [each / 255 for each in (255, 228, 34, 121)]


def test_the_stack_scores_as_it_did_from_either_file():
    state = read_project(SAVED / "pictures1.snnslab").state
    for network in (state.network, simulator.load(SAVED / "stack2.net")):
        assert simulator.score(network, state.training_patterns).sse == pytest.approx(SSE)


def test_its_run_replays():
    outcome = list(replay(read_project(SAVED / "pictures1.snnslab").run))[-1]
    assert outcome.epochs == 2 and not outcome.altered
