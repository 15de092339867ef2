import numpy as np
import pytest

from simulator.gui.stage.studio import settle
from simulator.workspace.lessons.file import Lesson

LESSON = """
format = 1
title = "Bumps"
panels = ["maps"]
network.example = "rbf"
patterns.example = "rbf"

[[step]]
text = "Look."
"""


def test_on_the_stage_maps_keep_the_planes_shape_and_have_a_legend(window, tmp_path):
    (tmp_path / "bumps.toml").write_text(LESSON)
    window.files.open_lesson(Lesson(tmp_path / "bumps.toml"))
    settle(window.staging.stage)
    panel = window.staging.stage.scenery.panels["maps"]
    plane, place = panel.canvas.plane, panel.canvas.spots()[0]
    aspect = np.ptp(plane.x_span) / np.ptp(plane.y_span)
    assert aspect > 1.2 and place.width() / place.height() == pytest.approx(aspect, rel=0.03)
    assert panel.legend.entries and not panel.caption.isVisible()
