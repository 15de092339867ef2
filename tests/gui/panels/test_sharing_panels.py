"""The wiring of a stack, and Le Cun's five nets beside his figures."""

from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.experiments.five_nets import accuracy_of
from simulator.analysis.views.stacks.probe import Spot
from simulator.analysis.views.stacks.wiring import fan_of, sample_units
from simulator.gui.panels.sharing.five_nets import FiveNetsPanel
from simulator.gui.panels.sharing.wiring import WiringPanel
from simulator.gui.stage.studio import settle
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.session import Session
from simulator.workspace.stacks.probing import Probing
from simulator.workspace.state import SetRole, Source, State
from tests.gui.legibility import faults_of, labels_of
from tests.workspace.lessons.following import LESSONS


def shown(panel, qtbot):
    qtbot.addWidget(panel)
    panel.resize(800, 500)
    panel.show()
    settle(panel)
    return panel


def session_of(text):
    session, network = Session(), simulator.new(text)
    session.begin(State.afresh(network, Source("a.net", saved=network), ()))
    return session


@pytest.mark.parametrize(
    ("layer", "sign"), [("conv2x3:stride2:pad1", "="), ("4x4:local3", "≠"), ("6", "≠")]
)
def test_the_sign_says_truly_whether_two_units_share_their_weights(layer, sign, qtbot):
    session = session_of(f"8x8-{layer}:tanh-3")
    network = session.documents.network
    one, other = (fan_of(network, unit).weights for unit in sample_units(network.stack, 1))
    assert np.array_equal(one, other) == (sign == "=")
    texts = [each.text for each in labels_of(shown(WiringPanel(session.view), qtbot))]
    assert [text for text in texts if text in "=≠"] == [sign, "≠"]


@pytest.mark.parametrize(
    "text", ["4-8-norm-drop0.5-1", "12x8x3-conv9x3:pad1-pool2-40-4x4", "4" + "-3:tanh" * 10]
)
def test_any_stack_is_drawn_with_any_unit_picked(text, qtbot):
    session = session_of(text)
    panel = shown(WiringPanel(session.view), qtbot)
    for layer, shape in enumerate(session.documents.network.stack.shapes[1:], 1):
        Probing(session.view).pick(Spot(layer, *(side - 1 for side in shape)))
        panel.refresh()
        assert not faults_of(panel, None)


def test_a_net_that_was_skipped_is_still_measured(qtbot):
    progress = Progress(session := Session(), LESSONS["shared-weights"])
    progress.begin()
    first = session.documents.state
    progress.forwards()
    session.settings.set_epochs(2)
    panel = FiveNetsPanel(session.documents, session.runs)
    panel.go_on_stage("so-far")
    test = first.with_role(SetRole.TEST).patterns
    trainer = first.training.trainer(first.network, first.training_patterns)
    trainer.present(2 * len(trainer.patterns))
    trained = replace(first.network, parameters=trainer.state.vector)
    wanted = [accuracy_of(each, test) for each in (trained, session.documents.network)]
    assert shown(panel, qtbot).canvas.scores == wanted
    assert {"80.0%", "87.0%", "3214"} <= {each.text for each in labels_of(panel)}
    assert list(panel.canvas.columns()["Right in the test"]) == wanted


def test_other_patterns_get_a_reason(qtbot):
    session = session_of("8x8-conv2x3-10")
    assert "16×16" in shown(FiveNetsPanel(session.documents, session.runs), qtbot).canvas.problem
