import numpy as np
import pytest

from simulator.analysis.metrics.scores import evaluate
from simulator.analysis.views.surface import (
    interpolate,
    path_plane,
    refine,
    weight_plane,
)
from simulator.kernel.graph.layout import Layout
from simulator.workspace.document_files import example_state
from simulator.workspace.examples import EXAMPLES
from simulator.workspace.session import Session
from tests.builders import XOR, layered, wired


def surfaces(plane, layout, patterns):
    return [surface for surface in refine(plane, layout, patterns) if surface]


def test_every_grid_point_is_the_error_of_the_net_there():
    network = layered("2-2-1")
    layout = Layout(network)
    plane = weight_plane(layout.vector(network)[None], (1, 7))
    *coarser, finest = surfaces(plane, layout, XOR)
    assert coarser and finest.errors.shape == (65, 65)
    for row, column in [(0, 0), (1, 2), (64, 33)]:
        vector = layout.vector(network)
        vector[[1, 7]] = np.linspace(*plane.x_span, 65)[column], np.linspace(*plane.y_span, 65)[row]
        expected = evaluate(layout.with_vector(network, vector), XOR).sse
        assert finest.errors[row, column] == pytest.approx(expected)


def test_the_default_slice_shows_the_encoders_descent():
    session = Session()
    session.begin(example_state(EXAMPLES[0]))
    session.training.start()
    session.training.advance()
    trainer, path = session.runs.current.trainer, np.array(session.runs.current.path())
    plane = path_plane(path, trainer.layout, trainer.patterns, None)
    surface = surfaces(plane, trainer.layout, trainer.patterns)[-1]
    errors = interpolate(surface.errors, *surface.shares(plane.coordinates(path)).T)
    assert plane.holds(plane.coordinates(path), path[-1])
    assert errors[0] > 5 and errors[-1] == pytest.approx(
        session.view.answers.evaluation.sse, abs=0.02
    )
    assert (np.diff(errors[::20]) < 0.1).all()


@pytest.mark.parametrize("network", [layered("2-2-1"), wired("iio", {(0, 2): 0, (1, 2): 0})])
def test_before_training_the_axes_are_still_orthonormal(network):
    layout = Layout(network)
    plane = path_plane(layout.vector(network)[None], layout, XOR, None)
    np.testing.assert_allclose(plane.axes @ plane.axes.T, np.eye(2), atol=1e-12)


def test_interpolation_is_exact_on_a_slope():
    x, y = np.meshgrid(np.linspace(0, 1, 5), np.linspace(0, 1, 5))
    across, up = np.random.default_rng(0).random((2, 12))
    np.testing.assert_allclose(interpolate(2 * x - y, across, up), 2 * across - up)


def test_a_rough_first_picture_is_part_of_the_finer_ones():
    network = layered("2-2-1")
    layout = Layout(network)
    plane = weight_plane(layout.vector(network)[None], (1, 7))
    (rough,) = filter(None, refine(plane, layout, XOR, finest=17, first=17))
    assert rough.errors == pytest.approx(surfaces(plane, layout, XOR)[-1].errors[::4, ::4])
