from dataclasses import replace

import numpy as np
import pytest

from simulator.analysis.views.contours import contours, smoothed
from simulator.analysis.views.hidden_space import output_border, steady_span
from simulator.analysis.views.surface import weight_plane
from simulator.analysis.views.ticks import log_ticks, spread, tick_text, ticks
from simulator.kernel.graph.layout import Layout
from tests.builders import layered


def test_ticks_are_round_and_few():
    assert ticks(0, 240, 6) == [0, 50, 100, 150, 200]
    assert ticks(0, 2, 7, finest=1) == [0, 1, 2]
    assert ticks(3, 3, 5) == []
    assert log_ticks(0.001, 2, 4) == pytest.approx([0.001, 0.01, 0.1, 1])
    assert 2 <= len(log_ticks(1e-30, 1e100, 4)) <= 4
    assert list(map(tick_text, [-0.5, 1e-6, -2.5e9])) == ["−0.5", "10⁻⁶", "−2.5·10⁹"]


def test_crowded_labels_part_in_order_and_within_their_limits():
    assert spread([50, 49, 10], 10, 0, 100) == [54.5, 44.5, 10]
    assert spread([99, 100, 98], 10, 0, 100) == [90, 100, 80]


def test_the_contours_of_a_coarsely_known_bowl_are_circles():
    x, y = np.meshgrid(*[np.linspace(-1, 1, 17)] * 2)
    for height, strokes in contours(smoothed((x**2 + y**2) / 2, 65))[:5]:
        radii = np.hypot(*(2 * strokes - 1).T)
        assert len(radii) > 50 and radii == pytest.approx(np.sqrt(2 * height), abs=0.002)


def test_the_frame_stays_while_the_path_fits():
    short, longer, far = (np.array([[0.0, 0], [end, 1]]) for end in (1, 2, 30))
    first = weight_plane(short, (0, 1))
    assert weight_plane(longer, (0, 1), first).x_span == first.x_span
    assert weight_plane(short, (0, 1), frame=(-1, 9, -1, 2)).x_span == (-1, 9)
    grown = weight_plane(far, (0, 1), first, (-1, 9, -1, 2))
    assert grown.spans(far) and weight_plane(short, (0, 1), grown).x_span == first.x_span


def test_the_hidden_space_keeps_its_span():
    span = steady_span(np.array([[0.4, 0.5]]), None)
    assert steady_span(np.array([[0.0, 1.0]]), span) == span
    assert steady_span(np.array([[-4.0, 1.0]]), span)[0] < -4


@pytest.mark.parametrize("hidden", [2, 3])
def test_the_output_switches_on_its_border(hidden):
    network = layered(f"2-{hidden}-1")
    weights = network.weights[network.links.targets == network.outputs[0]]
    network = replace(network, biases=np.full(hidden + 3, -weights.sum() / 2))
    border = output_border(network, Layout(network), network.hidden, (0, 1))
    assert len(border) >= hidden
    assert border @ weights + network.biases[-1] == pytest.approx(0, abs=1e-12)
