import numpy as np

from simulator.analysis.views.plane.axes import Axis
from simulator.gui.panels.data.plane_looks import Shading, point_entries, point_looks
from simulator.gui.widgets import theme


def test_among_heights_only_test_points_have_the_shape_that_the_legend_gives_them(qtbot, window):
    window.open_playground()
    window.staging.stage.playground.designer.choose_generator("ramp")
    plane = window.staging.stage.scenery.panels["plane"]
    plane.refresh()
    points = plane.picture.ground.points
    symbol = point_entries(points)[-1].symbol
    assert [look.symbol == symbol for look in point_looks(points, 10)] == list(points.hollow)


def test_a_paler_shading_has_the_ends_that_its_legend_shows(qtbot):
    shading = Shading(Axis("unit"), (-2, 2), strength=0.5)
    ends = theme.current().sign_pixels(2 * np.array(shading.entry.part) - 1)
    assert shading.entry.part == (0.25, 0.75)
    assert np.array_equal(shading.pixels(np.array([-2.0, 2.0])), ends)
