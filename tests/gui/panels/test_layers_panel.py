import numpy as np
import pytest

import simulator
from simulator.analysis.views.layer_scales import SUBJECTS
from simulator.gui.panels.layers.panel import LayersPanel
from simulator.gui.stage.studio import settle
from simulator.workspace.document_files import example_state
from simulator.workspace.examples import example_named
from simulator.workspace.interactive.panel_specs import PANELS
from simulator.workspace.runs import layer_history
from simulator.workspace.session import Session
from tests.gui.legibility import faults_of


def trained(example, layers="", epochs=5):
    (session := Session()).begin(example_state(example_named(example)))
    if layers:
        session.editing.replace_network(simulator.new(layers), session.documents.state.source)
    for _ in range(epochs):
        session.training.step_epoch()
    return session


def shown(qtbot, session):
    qtbot.addWidget(panel := LayersPanel(**PANELS["layers"].parts_of(session)))
    panel.resize(900, 400)
    panel.show()
    settle(panel)
    return panel


@pytest.mark.parametrize("quick_work", [0, 10**9])
def test_it_follows_rewinding_and_measures_each_moment_once(qtbot, monkeypatch, quick_work):
    monkeypatch.setattr(layer_history, "_QUICK_WORK", quick_work)
    session = trained("letters", "5x7-conv3x3-norm-pool2-8-26")
    panel = shown(qtbot, session)
    epochs, first_layer = panel.lines[0].getOriginalDataset()
    assert epochs.tolist() == list(range(6)) and len(panel.lines) == 3
    assert panel.bars.moment.layers[0].gradient == first_layer[5]

    measured, measure = [], layer_history.measure_layers
    monkeypatch.setattr(
        layer_history, "measure_layers", lambda each: measured.append(each.epoch) or measure(each)
    )
    session.training.rewind(2 * 26)
    settle(panel)
    assert panel.bars.moment.layers[0].gradient == first_layer[2]
    assert measured == [2, 5]  # Rewinding keeps the moment that it leaves anew.
    assert panel.cursor_line.isVisible() and len(panel.lines[0].getOriginalDataset()[0]) == 6


def test_a_large_network_in_training_is_measured_only_at_kept_moments(monkeypatch):
    monkeypatch.setattr(layer_history, "_QUICK_WORK", 0)
    session = trained("xor")
    session.training.step_pattern()
    moving, resting = (layer_history.LayerHistory(session.runs.current, x) for x in (True, False))
    assert moving.now_if_quick() is None
    assert (moving.now().epoch, resting.now().epoch) == (5, 5.25)


def test_its_data_are_those_of_python(qtbot):
    session = trained("xor")
    start, patterns = session.documents.state.start, session.documents.state.training_patterns
    config, panel = session.documents.state.training, shown(qtbot, session)
    own = simulator.train(
        start, patterns, None, 5, seed=config.seed, layers=True, **config.settings
    ).layers
    assert panel.plot.columns().keys() == own.keys()
    assert np.array_equal(panel.plot.columns()["gradient"], own["gradient"])
    assert np.array_equal(panel.bars.columns()["spread"], own["spread"][-2:])


@pytest.mark.parametrize("layers", ["2-1", "2-" + "3-" * 30 + "1"])
def test_every_subject_is_legible_or_says_why_it_is_absent(qtbot, layers):
    panel = shown(qtbot, trained("xor", layers, epochs=2))
    for at, key in enumerate(SUBJECTS):
        panel.subject.setCurrentIndex(at)
        settle(panel)
        assert bool(panel.bars.notice) == (key == "dead")
        assert not faults_of(panel, None)


def test_the_stage_can_have_one_picture_alone(qtbot):
    panel = shown(qtbot, trained("xor"))
    for view in PANELS["layers"].views:
        panel.go_on_stage(view)
        assert view.startswith(panel.subject.currentData())
        assert panel.bars.isHidden() == view.endswith("history")
        assert panel.plot.isHidden() == view.endswith("now")
