import numpy as np
import pytest

from simulator.workspace.lessons.file import bundled_lessons


def test_on_the_stage_maps_keep_the_planes_shape_and_have_a_legend(qtbot, window):
    window.files.open_lesson(next(each for each in bundled_lessons() if each.key == "17-rbf"))
    qtbot.wait(50)
    panel = window.staging.stage.scenery.panels["maps"]
    panel.grab()
    plane, place = panel.canvas.plane, panel.canvas.spots()[0]
    aspect = np.ptp(plane.x_span) / np.ptp(plane.y_span)
    assert aspect > 1.2 and place.width() / place.height() == pytest.approx(aspect, rel=0.03)
    assert panel.legend.entries and not panel.caption.isVisible()
