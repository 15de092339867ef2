"""The error curve, the error surface and the hidden space."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from simulator.gui.panels.results.hidden import HiddenPanel
from simulator.gui.panels.training.curve import CurvePanel
from simulator.gui.stage.studio import Studio, settle
from simulator.workspace.interactive.panel_specs import PANELS
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, SetRole, Source, State
from tests.builders import XOR, layered
from tests.gui.driving import click
from tests.workspace.lessons.following import LESSONS


def session_of(sizes, *roles):
    sets = tuple(OpenSet(replace(XOR), Source(""), role) for role in (SetRole.TRAINING, *roles))
    (session := Session()).begin(State.afresh(layered(sizes), Source(""), sets))
    return session


def shown(qtbot, kind, key, session):
    qtbot.addWidget(panel := kind(**PANELS[key].parts_of(session)))
    panel.resize(500, 400)
    panel.show()
    settle(panel)
    return panel


def test_the_curve_starts_at_epoch_0_and_only_the_stage_watches_the_test_set(qtbot):
    session = session_of("2-3-1", SetRole.TEST)
    untrained = session.view.answers.evaluation.sse
    session.training.step_epoch()
    panel = shown(qtbot, CurvePanel, "curve", session)
    epochs, errors = panel.line.getData()
    assert epochs.tolist() == [0, 1] and errors[0] == pytest.approx(untrained)
    assert [end.name for end in panel.plot.ends] == ["training"]
    for view in ("log", "linear"):
        panel.go_on_stage(view)
        settle(panel)
        assert ("log scale" in panel.plot.title) == (view == "log")
    mean = pytest.approx(session.view.answers.evaluation.sse / 4)
    assert [(end.name, end.error) for end in panel.plot.ends] == [
        ("training", mean),
        ("test", mean),
    ]


def test_a_race_is_on_the_surface_its_legend_and_the_curve_and_the_frame_stays(qtbot):
    progress = Progress(session := Session(), LESSONS["race"])
    progress.begin()
    with Studio(session, progress) as studio:
        studio.settle()
        surface, curve = (studio.stage.scenery.shown[key] for key in ("surface", "curve"))
        ground = surface.surface
        assert surface.map.isVisible() and not surface.landscape.isVisible()
        assert surface.map.getAxis("bottom").labelText == "weight x→y"
        surface.race.fill()
        next(each for each in surface.race.actions() if each.text() == "Rprop").trigger()
        session.training.start()
        session.training.advance(10)
        studio.settle()
        names = ["Momentum", "Rprop", "Backpropagation"]
        assert [each.text for each in surface.legend.entries[:3]] == names
        assert [(end.name, end.across) for end in curve.plot.ends] == [(name, 10) for name in names]
        assert [len(path) for path in surface.map.others.values()] == [12, 12]
        assert surface.surface is ground


@pytest.mark.parametrize(("hidden", "axes"), [(1, 1), (2, 2), (3, 3), (5, 2)])
def test_the_hidden_space_has_an_axis_for_up_to_three_units_and_points_to_click(
    qtbot, hidden, axes
):
    session = session_of(f"2-{hidden}-1")
    session.editing.edit_network("", lambda net: replace(net, weights=4 * net.weights))
    panel = shown(qtbot, HiddenPanel, "hidden", session)
    picture = panel.box if axes == 3 else panel.plot
    assert picture.isVisible() and len(picture.cloud.axis_names) == axes
    assert len(panel.legend.entries) >= 3
    places = picture.places(picture.cloud.places)[:, :2]
    far = int(np.hypot(*(places - places[0]).T).argmax())
    click(picture if axes == 3 else picture.viewport(), QPoint(*map(round, places[far])))
    assert session.view.pattern == far != 0
