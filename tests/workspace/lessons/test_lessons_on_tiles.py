import numpy as np
import pytest

from simulator.analysis.metrics.scores import evaluate
from simulator.analysis.views.plane.regions import input_plane
from simulator.errors import UserError
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import forward
from simulator.workspace.lessons.file import read_lesson
from simulator.workspace.state import SetRole
from tests.workspace.lessons.following import follow

SIDE = 60


def over_the_plane(after):
    """The grid, and each unit's net input and output as a picture."""
    network, grid = (
        after.state.network,
        input_plane(after.state.training_patterns, (0, 1)).grid(SIDE),
    )
    signals = forward(layout := Layout(network), layout.vector(network), grid)
    return grid, signals.net.T, signals.output.T.reshape(-1, SIDE, SIDE)


def is_closed(region):
    rim = np.concatenate([region[0], region[-1], region[:, 0], region[:, -1]])
    return region.any() and not rim.any()


def is_a_ramp(grid, values):
    places = np.column_stack([grid, np.ones(len(grid))])
    return np.allclose(places @ np.linalg.lstsq(places, values)[0], values)


def share_right_on_test(after):
    return evaluate(after.state.network, after.state.with_role(SetRole.TEST).patterns).right.mean()


def test_hidden_units_close_a_ring_only_when_there_are_enough():
    one, two, ring, linear, spirals = follow("hidden-units")
    assert one.scores.right.mean() < 0.75 < two.scores.right.mean() < 0.95
    for step in (one, two):
        assert not is_closed(over_the_plane(step)[2][-1] > 0.5)
    assert two.scores.right[two.state.training_patterns.targets[:, 0] == 1].mean() > 0.9

    grid, nets, outputs = over_the_plane(ring)
    assert is_closed(outputs[-1] > 0.5) and share_right_on_test(ring) > 0.95
    assert all(is_a_ramp(grid, nets[u]) and np.ptp(np.sign(outputs[u])) == 2 for u in range(2, 6))
    assert any(is_closed(sign * outputs[u] > 0) for u in range(6, 9) for sign in (-1, 1))

    grid, nets, _ = over_the_plane(linear)
    assert all(is_a_ramp(grid, net) for net in nets) and linear.scores.right.mean() < 0.75
    assert share_right_on_test(spirals) > 0.95


def lesson_with(tmp_path, patterns):
    text = 'format = 1\ntitle = "t"\nnetwork.layers = "3-1"\nstep = [{text = "t"}]\npatterns = '
    (path := tmp_path / "own.toml").write_text(text + patterns)
    return read_lesson(path)


def test_a_lesson_can_generate_its_patterns(tmp_path):
    lesson = lesson_with(
        tmp_path, '{generator = "xor", size = 40, derived = "xy", test_share = 0.25}'
    )
    sets = lesson.steps[0].scene.sets
    assert [each.patterns.inputs.shape for each in sets] == [(30, 3), (10, 3)]


@pytest.mark.parametrize(
    "patterns",
    [
        '{generator = "square"}',
        '{generator = ""}',
        '{generator = "xor", derived = "xz"}',
        '{generator = "xor", classes = 3}',
        '{generator = "xor", window = 2}',
    ],
)
def test_a_wrong_generator_is_refused(tmp_path, patterns):
    with pytest.raises(UserError, match=r"\[patterns\]"):
        lesson_with(tmp_path, patterns)
