"""The options of gradient rules in open work: settings, projects, replay and arithmetic."""

import math
from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.errors import UserError
from simulator.kernel.graph.units.unit_functions import has_softmax
from simulator.workspace.playground.choices import designer_of, network_choices
from simulator.workspace.playground.designer import new_playground
from simulator.workspace.projects.project import read_project, save_project
from simulator.workspace.runs.records.replay import replay
from simulator.workspace.runs.validation import ValidationCurve
from simulator.workspace.state import OpenSet, Source, State
from tests.kernel.training.test_options import ALL, PAIRS, classes
from tests.workspace.interactive.test_walkthrough import assert_the_numbers_add_up, walk_through
from tests.workspace.projects.test_project import reopened


def begin(session, output="softmax", rule="Std_Backpropagation"):
    network = replace(simulator.new("3-4-2", 1, "tanh", output), learning_function=rule)
    session.begin(State.afresh(network, Source("a.net"), (OpenSet(classes(1), Source("a.pat")),)))


def settings_of(session):
    return session.documents.state.training.settings


def test_a_run_with_changing_options_is_saved_rewound_and_replayed(session, tmp_path):
    begin(session)
    changes = [ALL, {"dropout": 0.1}, {"chunk": 1}, {"loss": "absolute_error", "chunk": 4}]
    for change in changes:
        session.settings.set_parameters(change)
        for _ in range(9):
            session.training.step_pattern()
    opened = reopened(session, tmp_path / "p.snnslab")
    assert list(replay(opened.runs.current))[-1].difference == 0
    for each in (session, opened):
        each.training.rewind(11)
        each.training.step_epoch()
    assert (opened.documents.network.weights == session.documents.network.weights).all()


def test_a_schedule_is_as_long_as_the_run_until_it_is_given_a_length(session):
    begin(session)
    session.settings.set_parameters({"schedule": "cosine"})
    session.settings.set_epochs(40)
    assert settings_of(session)["horizon"] == 40
    session.settings.set_parameters({"horizon": 10})
    session.settings.set_epochs(50)
    assert settings_of(session)["horizon"] == 10


def test_chosen_options_outlast_a_change_of_rule_and_a_wrong_loss_changes_nothing(session):
    begin(session, "logistic")
    session.settings.set_parameters({"loss": "binary_cross_entropy", "dropout": 0.2})
    session.settings.choose_rule("SCG")
    assert settings_of(session)["loss"] == 1 and "dropout" not in settings_of(session)
    with pytest.raises(UserError, match="softmax"):
        session.settings.set_parameters({"loss": "cross_entropy"})
    assert session.runs.current.trainer.loss_name == "binary_cross_entropy"


def test_one_output_takes_the_others_along_into_a_softmax_and_out_of_it(session):
    begin(session)
    session.selection.select((7,))
    session.network_editor.change_units(activation_function="Act_TanH")
    assert not session.runs.current and "needs softmax" in session.runs.obstacle
    session.selection.select((8,))
    session.network_editor.change_units(activation_function="Act_TrueSoftmax")
    assert session.runs.current and has_softmax(session.documents.network)


def test_the_curve_of_a_loss_has_the_loss_of_each_epochs_weights(session):
    begin(session)
    for _ in range(3):
        session.training.step_epoch()
    trainer, found = session.runs.current.trainer, simulator.predict
    curve = ValidationCurve(session.documents, session.runs, False, trainer.chosen_loss, True)
    epochs, losses = curve.measured().points(from_start=True)
    pairs = zip(classes(1).targets.flat, found(trainer.network, classes(1)).flat, strict=True)
    assert epochs.tolist() == [0, 1, 2, 3]
    assert losses[-1] == pytest.approx(sum(t * math.log(t / o) for t, o in pairs))


@pytest.mark.parametrize(("function", "loss"), PAIRS)
@pytest.mark.parametrize("rule", ["BackpropMomentum", "Quickprop"])
def test_every_line_of_the_arithmetic_adds_up(monkeypatch, session, function, loss, rule):
    for key, meaning in (("ln", math.log), ("sign", np.sign)):  # Keys of the student's calculator.
        monkeypatch.setattr(math, key, meaning, raising=False)
    begin(session, function, rule)
    session.settings.set_parameters({**ALL, "loss": loss, "chunk": 2})
    assert sum(map(assert_the_numbers_add_up, walk_through(session, 10))) > 200


def test_the_playgrounds_cross_entropy_brings_its_outputs(session, tmp_path):
    session.begin(new_playground())
    designer = designer_of(session)
    choices = {each.label: each for each in network_choices(session)}
    choices["Loss"].change(2)
    choices["L1"].change(0.001)
    assert session.runs.current.trainer.loss_name == "binary_cross_entropy"
    designer.choose_classes(3)
    designer.choose_rule("Nesterov")
    assert has_softmax(session.documents.network)
    save_project(session, tmp_path / "p.snnslab", layout="")
    kept = read_project(tmp_path / "p.snnslab").state.training.settings
    assert (kept["loss"], kept["l1"]) == (2, 0.001)
    designer.choose_generator("ramp")
    assert session.runs.current.trainer.loss_name == "sse"
