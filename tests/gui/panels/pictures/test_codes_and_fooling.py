import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

import simulator
from simulator.gui.dialogs.new_network_dialog import NewNetworkDialog
from simulator.workspace.examples import example_named
from simulator.workspace.state import OpenSet, Source, State
from tests.gui.driving import settle

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def digits(window):
    patterns = simulator.load_pictures("digits", rows=60)[0]
    network = simulator.train(simulator.new("8x8-10"), patterns, epochs=20).network
    sets = (OpenSet(patterns, Source("a.pat", saved=patterns)),)
    window.session.begin(State.afresh(network, Source("a.net", saved=network), sets))
    return patterns


def shown(qtbot, window, key):
    window.docks.bring_up(key)
    settle(qtbot, window)
    window.panels[key].grab()
    return window.panels[key]


def test_open_pictures_get_an_autoencoder_to_wander_through(qtbot, window, digits, monkeypatch):
    def choose_kind(dialog):
        dialog.kind.setCurrentIndex(dialog.kind.findData("autoencoder"))
        return True

    monkeypatch.setattr(NewNetworkDialog, "exec", choose_kind)
    assert window.files.new_network()
    session, view = window.session, window.session.view
    assert np.array_equal(view.answers.patterns.targets, digits.inputs)
    assert [each.source.title for each in session.documents.state.sets] == ["a_autoencoder.pat"]
    session.training.step_epoch()
    state, canvas = session.documents.state, shown(qtbot, window, "code_plane").map
    assert canvas.plane.names == list("0123456789")
    assert np.allclose(canvas.plane.codes, simulator.encode(state.network, digits))

    far = canvas.plane.frame.shares_of(canvas.plane.codes)
    chosen = int(np.argsort(abs(far - 0.5).max(axis=1))[-3])
    point = QPointF(*canvas.pixels_of(canvas.plane.codes)[chosen]).toPoint()
    qtbot.mouseClick(canvas, LEFT, Qt.KeyboardModifier.ShiftModifier, point)
    assert view.wandering.ends == (0, chosen)
    assert np.allclose(canvas.wanderer.code(), canvas.plane.codes[[0, chosen]].mean(axis=0))
    qtbot.mousePress(canvas, LEFT, pos=point)
    assert view.pattern == chosen and not view.wandering.ends
    qtbot.mouseMove(canvas, canvas.areas()[0].center().toPoint())
    qtbot.mouseRelease(canvas, LEFT)
    assert view.wandering.place == pytest.approx((0.5, 0.5), abs=0.02)

    pairs = shown(qtbot, window, "reconstructions").pairs
    errors = ((simulator.predict(state.network, digits) - digits.inputs) ** 2).sum(axis=1)
    assert np.allclose(pairs.columns()["sse"], errors[list(pairs.places())])
    assert session.documents.state is state


def test_fooling_shows_the_figures_of_python_and_changes_nothing(qtbot, window, digits):
    state, panel = window.session.documents.state, shown(qtbot, window, "fooling")
    panel.slider.track.setValue(panel.slider.track.maximum() // 2)
    window.session.view.show(4)
    qtbot.waitUntil(lambda: panel.curves.found is not None and panel.sums.trial.change.size == 0.15)
    settle(qtbot, window)
    found, curves = simulator.fool(state.network, digits, 0.15), panel.curves.found
    assert np.allclose(panel.sums.trial.aimed.picture, found.aimed.inputs[4])
    assert np.allclose(panel.sums.trial.noisy.picture, found.noisy.inputs[4])
    assert curves.aimed[curves.sizes == 0.15] == found.accuracy_aimed
    panel.wanted.setCurrentIndex(8)
    panel.wanted.activated.emit(8)
    settle(qtbot, window)
    assert panel.sums.trial.change.wanted == 7 and 7 in panel.sums.trial.leading_classes(3)
    assert window.session.documents.state is state


def test_without_pictures_the_panels_say_what_they_need(qtbot, window):
    window.files.open_example(example_named("xor"))
    assert "autoencoder" in shown(qtbot, window, "code_plane").map.notice
    assert shown(qtbot, window, "reconstructions").pairs.columns() == {}
    assert "pictures with classes" in shown(qtbot, window, "fooling").sums.notice
