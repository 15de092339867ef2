import numpy as np
import pytest

from simulator.analysis.views.clipping import within_frame
from simulator.analysis.views.plane.regions import input_plane
from simulator.model.patterns import PatternSet

PLANE = input_plane(PatternSet(np.eye(2), np.zeros((2, 1))), (0, 1))


def test_a_line_is_cut_at_the_frame():
    left, right = PLANE.x_span
    part = within_frame(np.array([[-9, 0.5], [9, 0.5]]), PLANE)
    assert part == pytest.approx(np.array([[left, 0.5], [right, 0.5]]))


@pytest.mark.parametrize("ends", [[[-9, 5], [9, 5]], [[-9, 0], [0, 9]]])
def test_a_line_that_passes_by_has_no_part(ends):
    assert within_frame(np.array(ends, dtype=float), PLANE) is None
