"""Replay accepts whatever a user can do to a run, and nothing else."""

import json
from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.start import TrainingConfig
from simulator.model.patterns import PatternSet
from simulator.workspace.projects.project import read_project, save_project
from simulator.workspace.runs import run as runs
from simulator.workspace.runs.records import run_record
from simulator.workspace.runs.records.replay import replay
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, Source, State
from tests.builders import XOR, family_case, layered
from tests.workspace.projects.test_project import reopened

ROUNDING = 1e-9
# For each rule: settings that keep it quick, and one to change with the values that it takes.
CASES = {
    "PruningFeedForward": ({"first_epochs": 60, "retraining": 3}, "retraining", (1, 5, 8)),
    "CC": ({"max_error": 0, "candidate_epochs": 8, "output_epochs": 8}, "candidates", (2, 3, 5)),
    "RBF-DDA": ({}, None, (0.3, 0.5, 0.6)),
    "Dynamic_LVQ": ({}, None, (0.01, 0.05, 0.1)),
    "BackpropMomentum": ({}, "momentum", (0.1, 0.5, 0.8)),
    "Rprop": ({}, None, (0.05, 0.2, 0.3)),
    "SCG": ({}, None, (1e-4, 1e-5, 1e-6)),
}


def started(name):
    network, patterns = family_case(RULES[name])
    rows = slice(None, None, max(1, len(patterns) // 10))
    patterns = PatternSet(patterns.inputs[rows], patterns.targets[rows])
    if name == "PruningFeedForward":
        network, patterns = replace(layered("2-7-1", seed=2), learning_function=name), XOR
    session = Session()
    session.begin(State(network, network, Source("a.net"), (OpenSet(patterns, Source("a.pat")),)))
    session.settings.set_parameters(CASES[name][0])
    return session


def outcome(run):
    return list(replay(run))[-1]


def meddle(session, name, random):
    quick, setting, values = CASES[name]
    match random.integers(9):
        case 0 | 1:
            setting = setting or RULES[name].parameters[0].name
            session.settings.set_parameters({setting: float(random.choice(values))})
        case 2:
            session.settings.set_shuffle(not session.documents.state.training.shuffle)
        case 3 if not any(RULES["Quickprop"].misfits(session.documents.network)):
            session.settings.choose_rule("Quickprop")
            for _ in range(random.integers(3)):
                session.training.step_pattern()
            session.settings.choose_rule(name)
            session.settings.set_parameters(quick)
        case 4:
            session.training.move_to(session.runs.current.trainer.state.vector * 1.01)
        case 5:
            session.training.rewind(
                int(random.integers(session.runs.current.trainer.presented + 1))
            )
            if session.documents.network.learning_function != name:
                session.settings.choose_rule(name)
                session.settings.set_parameters(quick)
        case 6 | 7:
            session.training.step_pattern()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", CASES)
def test_an_honest_run_is_accepted_whatever_was_changed(name, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(run_record, "_MOST_CHECKPOINTS", 3)
    session, random, path = started(name), np.random.default_rng(seed), tmp_path / "a.snnslab"
    for step in range(8):
        session.training.step_epoch()
        for _ in range(random.integers(4)):
            meddle(session, name, random)
        if step == 4:
            session = reopened(session, path)
    assert outcome(session.runs.current).difference < ROUNDING
    assert outcome(reopened(session, path).runs.current).difference < ROUNDING


def retuned(name):
    session, (_, setting, values) = started(name), CASES[name]
    for epoch in range(6):
        if epoch == 3:
            session.settings.set_parameters({setting: values[1]})
        session.training.step_epoch()
    return session


@pytest.mark.parametrize("name", ["PruningFeedForward", "CC"])
def test_a_setting_changed_after_three_epochs_is_one_change_and_no_move(name):
    assert outcome(retuned(name).runs.current)[:5] == (6, 1, 0, 0, None)


@pytest.mark.parametrize("name", ["PruningFeedForward", "CC"])
@pytest.mark.parametrize("altered", ["end", "change", "setting"])
def test_a_tampered_run_is_rejected(name, altered, tmp_path):
    save_project(retuned(name), path := tmp_path / "a.snnslab", "")
    record = json.loads(path.read_text())
    *earlier, last = record["run"]["checkpoints"]
    change = next(each for each in earlier[1:] if each["after_change"])
    if altered == "setting":
        change["settings"][CASES[name][1]] = CASES[name][2][0]
    else:
        for moment in [change] if altered == "change" else [last, record["run"]["shown"]]:
            state = moment["state"]
            state["vector"] = run_record.packed(1.5 * run_record.unpacked(state["vector"]))
    path.write_text(json.dumps(record))
    found = outcome(read_project(path).run)
    assert found.altered and found.difference > 1e-3


@pytest.mark.parametrize("name", ["PruningFeedForward", "BackpropMomentum"])
def test_changes_that_the_run_had_no_room_for_are_counted_as_unchecked(name, monkeypatch):
    monkeypatch.setattr(runs, "_MOST_CHECKPOINTS", 6)
    session, (_, setting, values) = started(name), CASES[name]
    for epoch in range(12):
        session.training.step_epoch()
        session.settings.set_parameters({setting: values[epoch % 3]})
    found = outcome(session.runs.current)
    assert found.difference == 0 and found.moves > 0


def chaotic(rounds_otherwise):
    """Quickprop on irises, where the last digits of the weights may change after every epoch."""
    network, patterns = simulator.example("iris")
    network, random = replace(network, learning_function="Quickprop"), np.random.default_rng(1)
    run = runs.Run(TrainingConfig({"rate": 0.5}).trainer(network, patterns))
    run.keep_few_moments(4000)
    for epoch in range(1, 401):
        run.advance(epoch * len(patterns))
        if rounds_otherwise and run.checkpoints[-1].trainer.epoch != epoch:
            vector = run.trainer.state.vector
            vector *= 1 + 2e-16 * random.integers(-1, 2, len(vector))
    return run


def test_another_processors_last_digits_are_no_alteration_even_in_a_chaotic_run():
    found = outcome(chaotic(rounds_otherwise=True))
    assert found.difference > 1e-3 and not found.altered


def test_a_chaotic_run_does_not_hide_weights_that_its_curve_belies():
    run = chaotic(rounds_otherwise=False).thinned(100, 10**9)
    for trainer in (run.trainer, run.checkpoints[-1].trainer):
        trainer.state.vector[:] *= 0.5
    assert outcome(run).altered.after.epoch == 400


def test_without_time_it_says_how_much_it_skipped():
    found = list(replay(retuned("BackpropMomentum").runs.current, seconds=0))[-1]
    assert found.skipped == pytest.approx(1) and not found.altered
