"""Each lesson does what it says. The effects are measured here, not by its own checks."""

import numpy as np
import pytest

from simulator.analysis.experiments.classifiers import Contest
from simulator.kernel.graph.layout import Layout
from simulator.workspace.state import SetRole
from tests.workspace.lessons.following import follow


def centres_of(network):
    layout = Layout(network)
    return layout.layers[0].split(layout.vector(network))[1].T


def test_rbf_places_its_centres_and_is_solved_at_once_unless_the_bumps_are_narrow():
    placed, lms, solved, narrow, tilted = follow("rbf")
    inputs = placed.scores.patterns.inputs
    before, after = (
        np.linalg.norm(inputs[:, None] - centres_of(each), axis=2).min(axis=1).mean()
        for each in (placed.state.start, placed.state.network)
    )
    assert after < before / 3 and not placed.scores.outputs.any()
    assert 100 < lms.scores.right.sum() < 115 and solved.scores.right.all()
    assert solved.scores.sse < lms.scores.sse / 5 and narrow.scores.sse > 5 * solved.scores.sse
    assert narrow.scores.right.sum() < 110 and tilted.scores.right.all()


def test_lvq_draws_one_prototype_in_and_pushes_one_away_and_then_learns():
    drawn, pushed, trained = follow("lvq")
    networks = drawn.state.start, drawn.state.network, pushed.state.network
    centres, points = [centres_of(each) for each in networks], drawn.scores.patterns.inputs
    for row, share in enumerate((0.3, 1.7)):
        before, after = (np.linalg.norm(each - points[row], axis=1) for each in centres[row:][:2])
        assert before.argmin() == row and after[1 - row] == before[1 - row]
        assert after[row] == pytest.approx(share * before[row])
    assert trained.scores.correct.mean() > 0.97


def test_growing_adds_bumps_shrinks_rivals_and_stops_once_nothing_is_wrong():
    born, shrunk, spirals = follow("growing")
    before, after = (
        each.state.network.biases[each.state.network.hidden] for each in (born, shrunk)
    )
    assert (len(before), len(after)) == (2, 3)
    assert after[0] == before[0] and after[1] > 4 * before[1]  # Under half as wide.
    assert 55 <= len(spirals.state.network.hidden) <= 65 and spirals.scores.correct.all()


def test_classifiers_differ_as_the_lesson_says():
    clouds, spirals, _ = follow("classifiers")
    test = clouds.state.with_role(SetRole.TEST).patterns
    bayes, nearest, *networks = filter(
        None, Contest(clouds.state.training_patterns, test, 1).outcomes()
    )
    assert nearest.training_error == 0 < min(each.training_error for each in (bayes, *networks))
    assert nearest.test_error > 1.3 * min(each.test_error for each in (bayes, *networks))
    test = spirals.state.with_role(SetRole.TEST).patterns
    bayes, nearest, *networks = filter(
        None, Contest(spirals.state.training_patterns, test, 1).outcomes()
    )
    assert nearest.test_error < 0.05 and min(each.test_error for each in (bayes, *networks)) > 0.2
    again = filter(None, Contest(spirals.state.training_patterns, test, 2).outcomes())
    unchanged = [
        np.array_equal(one.classify(test.inputs), other.classify(test.inputs))
        for one, other in zip((bayes, nearest, *networks), again, strict=True)
    ]
    assert unchanged == [True, True, False, False, False]
