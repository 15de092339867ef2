from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import simulator
from simulator import i18n
from simulator.analysis.views.stacks.probe import Spot
from simulator.analysis.views.stacks.receptive_fields import Region
from simulator.gui.dialogs.new_network_dialog import NewNetworkDialog
from simulator.gui.panels.stacks import builder
from simulator.gui.panels.stacks.layers_dialog import LayersDialog
from simulator.gui.stage.rendering import render
from simulator.gui.stage.studio import Studio, settle
from simulator.model.stacks.notation import stack_text
from simulator.workspace.projects.project import save_project
from simulator.workspace.session import Session
from simulator.workspace.stacks.controls import inner_panels
from simulator.workspace.stacks.probing import Probing
from simulator.workspace.stage.render_plan import plan_rendering
from simulator.workspace.state import OpenSet, Source, State
from tests.gui.driving import click, command, drag, picture
from tests.gui.legibility import faults_of, labels_of

SMALL = "8x8-conv4x3-pool2-10"


def state_of(text, patterns=None):
    network = simulator.new(text)
    if patterns is None:
        inputs = np.random.default_rng(1).uniform(size=(6, len(network.inputs)))
        patterns = simulator.make_patterns(inputs, np.eye(6, len(network.outputs)))
    sets = (OpenSet(patterns, Source("a.pat", saved=patterns)),)
    return State.afresh(network, Source("a.net", saved=network), sets)


@pytest.fixture
def digits(window):
    window.session.begin(state_of(SMALL, simulator.load_pictures("digits", rows=40)[0]))
    look(window)
    return window


def look(window):
    settle(window, give_up=lambda: True)


def point_of(canvas, spot):
    grid = next(each for each in canvas.grids if each.layer == spot.layer)
    return grid.part(spot.channel, Region.of(spot)).center().toPoint()


def test_the_panels_share_a_pick_and_follow_the_run(digits):
    session, docks = digits.session, digits.docks.by_key
    assert docks["filters"].isVisible() and docks["features"].isVisible()
    flow, maps = digits.panels["network"].picture(), digits.panels["features"].canvas
    click(flow, point_of(flow, spot := Spot(2, 3, 1, 2)))
    look(digits)
    assert maps.scene.unit == spot
    value = simulator.feature_maps(session.documents.network, session.view.answers.patterns, 2)
    assert f"a = {value[0, 3, 1, 2]:.4g}" in maps.hint(point_of(maps, spot).toPointF())
    canvases = flow, maps, digits.panels["filters"].canvas
    before = list(map(picture, canvases))
    session.training.step_epoch()
    look(digits)
    assert all(picture(each) != old for each, old in zip(canvases, before, strict=True))
    session.training.rewind(0)
    look(digits)
    assert list(map(picture, canvases)) == before

    command(digits, "Vertical edge")
    assert simulator.filters(session.documents.network)[3, 0].tolist() == [[-1, 0, 1]] * 3
    session.history.undo()
    assert abs(simulator.filters(session.documents.network)[3]).all()


def test_the_filter_slides_by_key_by_drag_and_by_itself(qtbot, digits):
    view = digits.session.view
    for _ in range(8):
        digits.commands.next_phase.trigger()
    qtbot.waitUntil(lambda: view.probe.position == (1, 1))
    assert digits.docks.by_key["arithmetic"].isVisible()
    look(digits)
    sliding = digits.panels["arithmetic"].sliding
    canvas = sliding.canvas
    drag(canvas, point_of(canvas, Spot(0, 0, 1, 1)), point_of(canvas, Spot(0, 0, 6, 3)))
    assert view.probe.position == (5, 2)
    QTest.keyClick(canvas, Qt.Key.Key_Right)
    look(digits)
    maps = simulator.feature_maps(view.answers.network, view.answers.patterns)
    assert f"{maps[0, 0, 5, 3]:.3f}" in {each.text for each in labels_of(canvas)}
    sliding.play.trigger()
    qtbot.waitUntil(sliding.timer.isActive)
    sliding.timer.setInterval(1)
    qtbot.waitUntil(lambda: not view.probe.is_sliding)
    assert view.probe.picked == Spot(1, 0, 5, 5)


def test_the_open_stack_is_changed_in_one_step(digits, monkeypatch):
    documents = digits.session.documents
    digits.session.training.step_epoch()
    old = documents.network

    def use(dialog):
        dialog.text.setText("8x8-conv4x3-pool2-7")
        assert "10 outputs" in dialog.summary.text()
        dialog.text.setText("8x8-conv4x3-pool2-12-10")
        return True

    monkeypatch.setattr(LayersDialog, "exec", use)
    command(digits, "Change layers")
    assert stack_text(documents.network.stack) == "8x8-conv4x3-pool2-12-10"
    assert np.array_equal(simulator.filters(documents.network), simulator.filters(old))
    digits.session.training.step_epoch()
    digits.session.history.undo()
    while documents.network.stack != old.stack:
        digits.session.history.undo()
    assert documents.network is old


def test_a_stack_is_built_layer_by_layer(qtbot):
    qtbot.addWidget(dialog := NewNetworkDialog(None, 1, None, False))
    dialog.show()
    dialog.sizes.setText("8x8-conv4x3-10")
    table, accept = dialog.builder, dialog.buttons.button(dialog.buttons.StandardButton.Ok)
    table.add.menu().actions()[1].trigger()
    table.cells[2, builder._SIZE].setValue(7)
    assert dialog.sizes.text() == "8x8-conv4x3-pool7-10" and not accept.isEnabled()
    assert "larger than the maps of 6x6" in table.figures[2][2].text()
    table.cells[1, builder._PADDING].setValue(1)
    assert [each.text() for each in table.figures[1]] == ["8×8×4", "40", ""] and accept.isEnabled()
    table.cells[2, builder._SIZE].setValue(2)
    table.cells[2, builder._BUTTONS].click()
    assert stack_text(dialog.network().stack) == "8x8-pool2-conv4x3:pad1-10"
    table.cells[1, builder._BUTTONS + 2].click()
    assert dialog.sizes.text() == "8x8-conv4x3:pad1-10"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("9x7x3-conv3x3:pad1-pool2:pad1-norm-conv5x2-drop0.2-6-40", "pt_BR"),
        ("4-6-norm-6-1", "en"),
        ("6x6-meanpool2-2-6x6", "en"),
    ],
)
def test_every_layer_is_legible_on_the_stage(qapp, text, language):
    i18n.set_language(language)
    (session := Session()).begin(state_of(text))
    probing = Probing(session.view)
    try:
        with Studio(session) as studio:
            for key in ("network", *inner_panels(probing)):
                probing.choose_panel(key)
                studio.settle()
                main = studio.stage.scenery.main
                assert not faults_of(studio.stage, main)
                for layer in range(1, len(probing.network.stack.layers) + 1):
                    probing.pick(Spot(layer, 1, 9, 0))
                    main.refresh()
                    assert not faults_of(main), (key, layer)
    finally:
        i18n.set_language("en")


def test_weights_that_are_no_numbers_can_still_be_drawn(digits):
    session = digits.session
    parameters = np.resize([np.nan, np.inf, -1e308], len(session.documents.network.parameters))
    session.editing.edit_network("", lambda network: replace(network, parameters=parameters))
    for key in ("network", "features", "filters", "field", "arithmetic", "saliency"):
        digits.docks.bring_up(key)
        digits.panels[key].refresh()
        assert labels_of(digits.panels[key])


def test_a_project_is_rendered_with_its_inside(qapp, tmp_path):
    (session := Session()).begin(state_of(SMALL))
    save_project(session, path := tmp_path / "a.snnslab", layout="")
    plan = plan_rendering(str(path), tmp_path / "out", (683, 384))
    render(plan, "light", lambda _: None)
    assert {"a.png", "a-filters.png", "a-saliency.png"} <= {each.name for each in plan.paths}
    assert len({each.read_bytes() for each in plan.paths}) == 6


def test_the_window_keeps_its_size_between_a_stack_and_a_plain_network(digits):
    size = digits.size()
    for text in ("8x8-5-10", SMALL, "8x8-5-10"):
        digits.docks.bring_up("arithmetic")
        digits.session.begin(state_of(text))
        look(digits)
        assert digits.size() == size
        assert digits.panels["network"].picture().isVisible()
    assert digits.docks.by_key["weights"].isVisible() and digits.docks.by_key["filters"].isHidden()
