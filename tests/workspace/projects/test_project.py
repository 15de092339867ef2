import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from simulator.errors import FileError, UserError
from simulator.kernel.training.start import TrainingConfig
from simulator.kernel.training.stopping import Reason, Stopping
from simulator.workspace.documents import Loaded, install, work_at_risk
from simulator.workspace.editing.network_editor import NetworkEditor
from simulator.workspace.projects.project import read_project, save_project
from simulator.workspace.runs.replay import replay
from simulator.workspace.runs.run_record import packed
from simulator.workspace.runs.validation import ValidationCurve
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, SetRole, Source, State
from tests.builders import LAYER_RULES, OWN_RULES, assert_same, family_case, layered, noisy_wave

SAMPLES = Path(__file__).parents[2] / "formats" / "saved"


def train(session, epochs=np.inf):
    session.start()
    session.advance(epochs)
    session.pause()


def reopened(session, path):
    save_project(session, path, "")
    other = Session()
    read_project(path).begin_in(other)
    return other


def outcome(session):
    return list(replay(session.run))[-1]


def wave_state(test_seed=3):
    network = replace(layered("1-20-1"), learning_function="Rprop")
    roles = (SetRole.TRAINING, SetRole.VALIDATION, SetRole.TEST)
    data = noisy_wave(10, 1), noisy_wave(60, 2), noisy_wave(60, test_seed)
    sets = tuple(
        OpenSet(each, Source(role.name), role) for each, role in zip(data, roles, strict=True)
    )
    return State(
        network, network, Source("wave.net"), sets, TrainingConfig(stopping=Stopping(patience=40))
    )


@pytest.mark.parametrize("rule", OWN_RULES.values(), ids=OWN_RULES)
def test_every_familys_run_reopens_goes_on_rewinds_and_replays(session, tmp_path, rule):
    network, patterns = family_case(rule)
    session.begin(State(network, network, Source("a.net"), (OpenSet(patterns, Source("a.pat")),)))
    train(session, 2)
    early = session.network
    session.step_pattern()
    other = reopened(session, tmp_path / "a.snnslab")
    for each in (session, other):
        train(each, 2)
    np.testing.assert_array_equal(other.run.trainer.state.vector, session.run.trainer.state.vector)
    assert outcome(other).difference < 1e-9
    session.rewind(2 * len(patterns))
    assert_same(session.network, early)


def test_the_reason_for_stopping_survives_undoing_a_note_and_reopening(session, tmp_path):
    session.begin(wave_state())
    train(session)
    session.set_notes("x")
    session.undo()
    assert session.stop_reason is Reason.VALIDATION
    assert reopened(session, tmp_path / "a.snnslab").stop_reason is Reason.VALIDATION


def test_another_network_for_the_same_patterns_stays_in_the_project(session, tmp_path):
    session.begin(wave_state())
    session.set_notes("Fewer units are better.")
    save_project(session, tmp_path / "a.snnslab", "")
    before, smaller = session.network, Loaded(layered("1-3-1"), Source("small.net"), (), [])
    assert not work_at_risk(session, smaller)
    install(session, smaller)
    assert len(session.network.hidden) == 3 and session.project.path and session.project_unsaved
    assert session.state.notes and session.state.training.stopping.patience == 40
    session.undo()
    assert session.network is before


def test_early_stopping_keeps_the_best_weights_through_pauses_and_says_so(session):
    session.begin(wave_state())
    while not session.stop_reason:
        train(session, 7)
        session.set_notes(f"{session.epoch}")
    epochs, errors = ValidationCurve(session).measured().points()
    assert session.stop_reason is Reason.VALIDATION and "are kept" in session.notice
    assert session.epoch == epochs[errors.argmin()] == session.run.curve.epochs - 40
    best = session.network
    train(session)
    assert_same(session.network, best)


def test_the_test_set_never_influences_training(session):
    results = []
    for seed in (3, 4):
        session.begin(wave_state(seed))
        session.show(0, 2)
        train(session)
        results.append(session.network)
    assert_same(*results)


def test_a_validation_rule_without_its_set_refuses_to_train(session):
    state = wave_state()
    session.begin(replace(state, sets=state.sets[:1]))
    with pytest.raises(UserError, match="needs a validation set"):
        session.start()


@pytest.mark.parametrize(
    "rule", [name for name, rule in LAYER_RULES.items() if rule.follows_gradient]
)
def test_a_reopened_run_goes_on_rewinds_and_replays_to_the_same_numbers(session, tmp_path, rule):
    train(session, 20)
    session.choose_rule(rule)
    train(session, 130)
    editor = NetworkEditor(session)
    editor.select(links=[0])
    editor.set_weight(0.5)
    train(session, 30)
    for _ in range(3):
        session.step_pattern()
    other = reopened(session, tmp_path / "a.snnslab")
    assert outcome(other) == (180, 2, 1, 0)
    for each in (session, other):
        train(each, 10)
    assert_same((other.network, other.run.curve), (session.network, session.run.curve))
    for each in (session, other):
        each.rewind(77 * 8)
    assert_same(other.network, session.network)


def test_everything_else_comes_back_too(session, tmp_path):
    session.begin(wave_state())
    train(session)
    session.new_weights()
    train(session)
    session.set_notes("Conclusão: <b>parar cedo</b>\n=1+1")
    other = reopened(session, tmp_path / "a.snnslab")
    for get in (
        lambda s: (s.state.notes, s.state.training, s.network, s.state.start, s.epoch),
        lambda s: tuple((each.role, each.source.title, each.patterns) for each in s.state.sets),
        lambda s: tuple((each.traits, each.curve) for each in s.earlier),
    ):
        assert_same(get(other), get(session))


def test_replay_notices_altered_weights(session, tmp_path):
    train(session, 50)
    path = tmp_path / "a.snnslab"
    save_project(session, path, "")
    record = json.loads(path.read_text())
    better = packed(1.5 * session.run.trainer.state.vector)
    record["run"]["checkpoints"][-1]["state"]["vector"] = record["run"]["shown"]["state"][
        "vector"
    ] = better
    path.write_text(json.dumps(record))
    assert list(replay(read_project(path).run))[-1].difference > 0.5


def test_a_project_stands_for_all_documents_and_notes_need_one(session, tmp_path):
    session.set_notes("An idea")
    assert work_at_risk(session) == [session.project]
    save_project(session, tmp_path / "a.snnslab", "")
    assert not work_at_risk(session)
    session.step_epoch()
    assert work_at_risk(session) == [session.project]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer"),
        ('"format": "snnslab project"', '"format": "other"', "cannot be read"),
        ('"role": "training"', '"role": "spare"', "cannot be read"),
        ('"position": 0', '"position": -4', "cannot be read"),
        ('"vector": "', '"vector": "AAAA', "cannot be read"),
        ('"shown": 0', '"shown": 0,,', "line"),
    ],
)
def test_a_damaged_project_gives_a_message(session, tmp_path, old, new, cause):
    train(session, 3)
    path = tmp_path / "a.snnslab"
    save_project(session, path, "")
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(FileError, match=cause):
        read_project(path)


def test_a_project_of_version_1_still_opens_whole_and_replays(session):
    read_project(SAMPLES / "version1.snnslab").begin_in(session)
    assert (session.epoch, len(session.earlier), session.state.notes) == (12, 1, "Versão 1")
    assert [each.role for each in session.state.sets] == [SetRole.TRAINING, SetRole.VALIDATION]
    assert (
        session.state.training.stopping.target_sse == 0.001 and session.experiment.runs_table()[1]
    )
    found = outcome(session)
    assert found[:3] == (12, 2, 1) and found.difference < 1e-9
