import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from simulator.errors import FileError, UserError
from simulator.kernel.training.start import TrainingConfig
from simulator.kernel.training.stopping import Reason, Stopping
from simulator.workspace.document_files import Loaded, work_at_risk
from simulator.workspace.projects.project import read_project, save_project
from simulator.workspace.runs.records.replay import replay
from simulator.workspace.runs.records.run_record import packed
from simulator.workspace.runs.validation import ValidationCurve
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, SetRole, Source, State
from tests.builders import LAYER_RULES, OWN_RULES, assert_same, family_case, layered, noisy_wave

SAMPLES = Path(__file__).parents[2] / "formats" / "saved"


def train(session, epochs=np.inf):
    session.training.start()
    session.training.advance(epochs)
    session.training.pause()


def reopened(session, path):
    save_project(session, path, "")
    other = Session()
    read_project(path).begin_in(other)
    return other


def outcome(session):
    return list(replay(session.runs.current))[-1]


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
    early = session.documents.network
    session.training.step_pattern()
    other = reopened(session, tmp_path / "a.snnslab")
    for each in (session, other):
        train(each, 2)
    np.testing.assert_array_equal(
        other.runs.current.trainer.state.vector, session.runs.current.trainer.state.vector
    )
    assert outcome(other).difference < 1e-9
    session.training.rewind(2 * len(patterns))
    assert_same(session.documents.network, early)


def test_the_reason_for_stopping_survives_undoing_a_note_and_reopening(session, tmp_path):
    session.begin(wave_state())
    train(session)
    session.editing.set_notes("x")
    session.history.undo()
    assert session.runs.stop_reason is Reason.VALIDATION
    assert reopened(session, tmp_path / "a.snnslab").runs.stop_reason is Reason.VALIDATION


def test_another_network_for_the_same_patterns_stays_in_the_project(session, tmp_path):
    session.begin(wave_state())
    session.editing.set_notes("Fewer units are better.")
    save_project(session, tmp_path / "a.snnslab", "")
    before, smaller = (
        session.documents.network,
        Loaded(layered("1-3-1"), Source("small.net"), (), []),
    )
    assert not work_at_risk(session.documents, session.project_file, smaller)
    session.install(smaller)
    assert (
        len(session.documents.network.hidden) == 3
        and session.project_file.source.path
        and session.project_file.unsaved
    )
    assert (
        session.documents.state.notes and session.documents.state.training.stopping.patience == 40
    )
    session.history.undo()
    assert session.documents.network is before


def test_early_stopping_keeps_the_best_weights_through_pauses_and_says_so(session):
    session.begin(wave_state())
    while not session.runs.stop_reason:
        train(session, 7)
        session.editing.set_notes(f"{session.runs.epoch}")
    epochs, errors = ValidationCurve(session.documents, session.runs).measured().points()
    assert session.runs.stop_reason is Reason.VALIDATION and "are kept" in session.notices.latest
    assert session.runs.epoch == epochs[errors.argmin()] == session.runs.current.curve.epochs - 40
    best = session.documents.network
    train(session)
    assert_same(session.documents.network, best)


def test_the_test_set_never_influences_training(session):
    results = []
    for seed in (3, 4):
        session.begin(wave_state(seed))
        session.view.show(0, 2)
        train(session)
        results.append(session.documents.network)
    assert_same(*results)


def test_a_validation_rule_without_its_set_refuses_to_train(session):
    state = wave_state()
    session.begin(replace(state, sets=state.sets[:1]))
    with pytest.raises(UserError, match="needs a validation set"):
        session.training.start()


@pytest.mark.parametrize(
    "rule", [name for name, rule in LAYER_RULES.items() if rule.follows_gradient]
)
def test_a_reopened_run_goes_on_rewinds_and_replays_to_the_same_numbers(session, tmp_path, rule):
    train(session, 20)
    session.settings.choose_rule(rule)
    train(session, 130)
    editor = session.network_editor
    editor.select(links=[0])
    editor.set_weight(0.5)
    train(session, 30)
    for _ in range(3):
        session.training.step_pattern()
    other = reopened(session, tmp_path / "a.snnslab")
    epochs = session.runs.epoch if rule == "Levenberg_Marquardt" else 180  # It ends by itself.
    assert outcome(other)[:5] == (epochs, 2, 1, 0, None)
    for each in (session, other):
        train(each, 10)
    assert_same(
        (other.documents.network, other.runs.current.curve),
        (session.documents.network, session.runs.current.curve),
    )
    for each in (session, other):
        each.training.rewind(77 * 8)
    assert_same(other.documents.network, session.documents.network)


def test_everything_else_comes_back_too(session, tmp_path):
    session.begin(wave_state())
    train(session)
    session.training.new_weights()
    train(session)
    session.editing.set_notes("Conclusão: <b>parar cedo</b>\n=1+1")
    other = reopened(session, tmp_path / "a.snnslab")
    for get in (
        lambda s: (
            s.documents.state.notes,
            s.documents.state.training,
            s.documents.network,
            s.documents.state.start,
            s.runs.epoch,
        ),
        lambda s: tuple(
            (each.role, each.source.title, each.patterns) for each in s.documents.state.sets
        ),
        lambda s: tuple((each.traits, each.curve) for each in s.runs.earlier),
    ):
        assert_same(get(other), get(session))


def test_replay_notices_altered_weights(session, tmp_path):
    train(session, 50)
    path = tmp_path / "a.snnslab"
    save_project(session, path, "")
    record = json.loads(path.read_text())
    better = packed(1.5 * session.runs.current.trainer.state.vector)
    record["run"]["checkpoints"][-1]["state"]["vector"] = record["run"]["shown"]["state"][
        "vector"
    ] = better
    path.write_text(json.dumps(record))
    assert list(replay(read_project(path).run))[-1].difference > 0.5


def test_a_project_stands_for_all_documents_and_notes_need_one(session, tmp_path):
    session.editing.set_notes("An idea")
    assert work_at_risk(session.documents, session.project_file) == [session.project_file.source]
    save_project(session, tmp_path / "a.snnslab", "")
    assert not work_at_risk(session.documents, session.project_file)
    session.training.step_epoch()
    assert work_at_risk(session.documents, session.project_file) == [session.project_file.source]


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
    assert (session.runs.epoch, len(session.runs.earlier), session.documents.state.notes) == (
        12,
        1,
        "Versão 1",
    )
    assert [each.role for each in session.documents.state.sets] == [
        SetRole.TRAINING,
        SetRole.VALIDATION,
    ]
    assert (
        session.documents.state.training.stopping.target_sse == 0.001
        and session.experiments.result.runs_table()[1]
    )
    found = outcome(session)
    assert found[:3] == (12, 2, 1) and found.difference < 1e-9
