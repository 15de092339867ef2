from dataclasses import replace

import numpy as np
import pytest

from simulator.analysis.views.damage import Damage
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.trainer import Trainer
from simulator.workspace.document_files import example_state
from simulator.workspace.editing import undo
from simulator.workspace.examples import EXAMPLES, example_named
from simulator.workspace.parts.listeners import Turn
from simulator.workspace.runs import run
from simulator.workspace.runs.background_training import BackgroundTraining
from simulator.workspace.runs.curve import Curve
from simulator.workspace.session import Session
from tests.builders import assert_same, with_unit


def train(session, epochs=np.inf):
    session.training.start()
    session.training.advance(epochs)
    session.training.pause()


ERRORS_AT_MOST = {"kohonen": 0.2, "lvq": 4, "jordan": 0.1}  # These cannot get every pattern right.


@pytest.mark.parametrize("key", ERRORS_AT_MOST)
def test_each_graded_example_loses_nine_tenths_of_its_error(session, key):
    session.begin(example_state(next(each for each in EXAMPLES if each.key == key)))
    before = session.view.answers.evaluation.sse
    train(session)
    assert session.view.answers.evaluation.sse <= min(before / 10, ERRORS_AT_MOST[key])


@pytest.mark.parametrize(
    "example", [each for each in EXAMPLES if each.key not in ERRORS_AT_MOST], ids=lambda e: e.key
)
def test_each_example_learns_with_the_settings_that_it_opens_with(session, example):
    session.begin(example_state(example))
    before = session.view.answers.evaluation
    train(session)
    after = session.view.answers.evaluation
    assert session.runs.epoch == example.epochs
    if after.correct is None:
        assert after.sse < before.sse / 5
    else:
        assert before.correct.mean() < 0.7
        assert after.correct.mean() >= (0.97 if example.key == "iris" else 1)


def test_the_encoder_invents_a_binary_code(session):
    train(session)
    assert session.view.answers.evaluation.distinct_codes == 8
    assert abs(session.view.answers.evaluation.hidden - 0.5).min() > 0.25


def test_the_window_gives_the_numbers_of_the_plain_trainer(session):
    plain = Trainer(
        session.documents.network,
        session.documents.state.training_patterns,
        session.documents.rule,
        {"rate": 2},
    )
    for _ in range(11):
        session.training.step_pattern()
    session.training.step_epoch()
    train(session, 48)
    assert (
        session.runs.current.curve.points()[1].tolist()
        == plain.present_and_measure(50 * len(plain.patterns)).measured.tolist()
    )
    assert_same(session.documents.network, plain.network)


def test_reset_repeats_a_run_and_new_weights_do_not(session):
    train(session)
    first = session.documents.network
    session.training.reset()
    assert (session.runs.epoch, len(session.runs.earlier)) == (0, 1)
    train(session)
    assert_same(session.documents.network, first)
    session.training.new_weights()
    train(session)
    assert (
        session.documents.state.training.seed == 2
        and (session.documents.network.weights != first.weights).all()
    )
    session.training.new_weights(seed=1)
    train(session)
    assert_same(session.documents.network, first)


def test_pausing_keeps_the_goal_and_finishing_sets_a_new_one(session):
    train(session, 100)
    train(session)
    assert session.runs.epoch == 750
    train(session)
    assert session.runs.epoch == 1500


def test_rule_and_parameters_change_during_a_run(session):
    session.training.start()
    session.training.advance(10)
    session.settings.set_parameters({"rate": 0})
    before = session.documents.network.weights
    session.training.advance(10)
    assert (session.documents.network.weights == before).all()
    session.settings.choose_rule("Rprop")
    session.training.advance(10)
    assert (session.runs.epoch, session.runs.current.trainer.rule) == (30, RULES["Rprop"])
    assert (session.documents.network.weights != before).any() and session.runs.running


def test_blank_weights_are_drawn_and_the_user_is_told(session):
    session.editing.edit_network("", lambda network: replace(network, weights=0 * network.weights))
    session.training.step_epoch()
    assert "zero" in session.notices.latest and session.documents.network.weights.all()


def test_divergence_pauses_with_advice(session):
    session.editing.edit_network(
        "", lambda n: with_unit(n, 12, activation_function="Act_IdentityPlusBias")
    )
    session.settings.set_parameters({"rate": 500})
    session.training.start()
    session.training.advance()
    assert not session.runs.running and "learning rate" in session.notices.latest
    assert np.isfinite(session.documents.network.weights).all()


def test_undo_and_redo_cover_training_and_new_weights(session):
    stages = [session.documents.network]
    for command in (
        lambda: train(session, 20),
        session.training.new_weights,
        session.training.step_epoch,
    ):
        command()
        stages.append(session.documents.network)
    for expected, epoch in zip(stages[-2::-1], (0, 20, 0), strict=True):
        session.history.undo()
        assert (
            session.documents.network,
            session.runs.epoch,
            session.runs.current.curve.epochs,
        ) == (
            expected,
            epoch,
            epoch,
        )
    for expected in stages[1:]:
        session.history.redo()
        assert session.documents.network is expected


def test_training_goes_on_the_same_after_undo(session):
    session.settings.choose_rule("BackpropMomentum")
    train(session, 5)
    train(session, 5)
    expected = session.documents.network
    session.history.undo()
    train(session, 5)
    assert_same(session.documents.network, expected)


def test_undo_history_is_bounded(session, monkeypatch):
    monkeypatch.setattr(undo, "MOST_BYTES", 20_000)
    for _ in range(50):
        session.training.new_weights()
    assert 1 < len(session.history.steps.undoable) < 20


def test_history_stays_bounded_in_a_long_run(session, monkeypatch):
    monkeypatch.setattr(run, "_MOST_CHECKPOINTS", 100)
    session.settings.set_epochs(200_000)
    train(session)
    assert (
        len(session.runs.current.checkpoints) <= 100 and len(session.runs.current.curve.low) <= 4096
    )
    assert [
        session.runs.current.checkpoints[0].trainer.epoch,
        session.runs.current.curve.epochs,
    ] == [0, 200_000]


def test_a_thinned_curve_keeps_its_spikes_however_it_was_fed():
    errors = np.random.default_rng(0).random(30_000)
    errors[12_345] = 9
    pieces = Curve()
    for piece in np.array_split(errors, 17):
        pieces = pieces.extended(piece)
    assert_same(pieces, Curve().extended(errors))
    epochs, values = pieces.points(300)
    assert len(epochs) <= 302 and values.max() == 9
    assert abs(epochs[values.argmax()] - 12_346) < 300


def test_training_ahead_gives_the_session_s_own_result_and_is_dropped_after_a_change():
    ahead_of, plain = Session(), Session()
    for each in (ahead_of, plain):
        each.begin(example_state(example_named("xor")))
        each.training.start()
    plain.training.advance(40)
    ahead = BackgroundTraining(ahead_of.documents, ahead_of.runs, ahead_of.training, 40)
    list(ahead.train())
    assert ahead_of.runs.epoch == 0 and not ahead.hand_over()
    assert ahead_of.runs.epoch == 40 and np.array_equal(
        ahead_of.documents.network.weights, plain.documents.network.weights
    )

    ahead = BackgroundTraining(ahead_of.documents, ahead_of.runs, ahead_of.training, 40)
    list(ahead.train())
    ahead_of.settings.set_parameters({"rate": 0.5})
    assert not ahead.hand_over() and ahead_of.runs.epoch == 40


def test_its_parts_outlast_other_documents(session):
    """Panels hold on to them."""
    before = dict(vars(session))
    session.begin(example_state(example_named("xor")))
    session.restate()
    assert all(part is before[name] for name, part in vars(session).items())


def test_the_parts_agree_before_any_listener_hears_of_a_change(session):
    session.listeners.forget_window()
    session.selection.select(units=(9,))
    heard = []
    session.listeners.subscribe(
        lambda: heard.append((session.view.answers.network, session.selection.units)), Turn.FIRST
    )
    session.network_editor.delete()
    assert heard == [(session.documents.network, ())]


def test_an_onlooker_shows_the_same_work_and_disturbs_nothing(session):
    train(session)
    session.selection.select(units=(9,))
    session.view.show(3)
    session.view.show_damage(Damage(units=(9,)))
    heard = []
    session.listeners.subscribe(lambda: heard.append(True))
    twin = session.onlooker()
    assert twin.view.answers.network is session.documents.network
    assert twin.runs.current is session.runs.current and twin.runs.goal == session.runs.goal
    assert not (twin.selection.units or twin.view.damage or twin.view.pattern)
    twin.view.show(5)
    assert session.selection.units == (9,) and session.view.damage and session.view.pattern == 3
    assert not heard
