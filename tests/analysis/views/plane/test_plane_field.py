from dataclasses import replace

import numpy as np
import pytest

from simulator.analysis.views.plane.axes import Axis, axis_of, closer, framed
from simulator.analysis.views.plane.boundaries import boundaries, interpolating
from simulator.analysis.views.plane.field import classifier_field
from simulator.analysis.views.plane.regions import InputPlane, input_plane
from simulator.model.coding import Coding, ColumnCoding
from simulator.model.patterns import PatternSet

PLANE = InputPlane((0, 1), (-2, 2), (-2, 2), np.zeros(2))


def length_of(ends):
    return np.linalg.norm(ends[::2] - ends[1::2], axis=1).sum()


def test_a_smooth_border_is_a_closed_circle():
    scores = np.column_stack([np.ones(900), np.linalg.norm(PLANE.grid(30), axis=1)])
    ends = 4 * boundaries(scores.argmax(axis=1).reshape(30, 30), interpolating(scores)) - 2
    np.testing.assert_allclose(np.linalg.norm(ends, axis=1), 1, atol=0.005)
    assert length_of(ends) == pytest.approx(2 * np.pi, rel=0.01)


def test_a_hard_border_is_straight_and_reaches_the_frame():
    field = classifier_field(PLANE, lambda at: (at[:, 1] > 0.3 * at[:, 0] + 0.1).astype(int), 20)
    x, y = field.borders.T
    np.testing.assert_allclose(y, 0.3 * x + 0.1, atol=0.003)
    assert (x.min(), x.max()) == pytest.approx((-2, 2))


def test_three_classes_meet_and_one_has_no_border():
    def sectors(at):
        return np.where(at[:, 1] > 0, 2, at[:, 0] > 0)

    assert length_of(classifier_field(PLANE, sectors, 40).borders) == pytest.approx(6, abs=0.05)
    assert not len(classifier_field(PLANE, lambda at: np.zeros(len(at), int), 20).borders)


def test_ticks_are_round_in_the_users_units():
    coding = Coding((ColumnCoding("age", offset=17, scale=60), ColumnCoding("pay", scale=9000)))
    patterns = replace(PatternSet(np.eye(2), np.zeros((2, 0))), coding=coding)
    places, values = zip(*axis_of(patterns, 0).ticks((0, 1), 4), strict=True)
    assert values == (20, 40, 60) and places == pytest.approx((3 / 60, 23 / 60, 43 / 60))


@pytest.mark.parametrize("room", [0.5, 1, 1.5, 4])
def test_like_units_share_a_scale_and_unlike_ones_a_square(room):
    plane, aspect = framed(PLANE, (Axis("x", 2), Axis("y")), room)
    assert 2 * np.ptp(plane.x_span) / np.ptp(plane.y_span) == pytest.approx(aspect)
    assert (
        min(room, 1) <= aspect <= max(room, 1)
        and np.ptp([plane.x_span, plane.y_span], 1).min() >= 4
    )
    assert framed(PLANE, (Axis("x", 100), Axis("y")), room) == (PLANE, 1)


def test_a_closer_frame_still_holds_the_patterns():
    patterns = PatternSet(np.linspace(0, 1, 20).reshape(10, 2), np.zeros((10, 0)))
    usual = input_plane(patterns, (0, 1))
    assert usual.x_span[0] < closer(usual, patterns).x_span[0] < 0
    assert closer(PLANE, patterns) is PLANE
