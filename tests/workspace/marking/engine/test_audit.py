"""The flag `replay`: never for honest work, and always for weights from elsewhere."""

import json
from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.kernel.families.kind import KINDS
from simulator.kernel.training.rules import RULES
from simulator.model.editing.pattern_editing import take_rows
from simulator.model.patterns import PatternSet
from simulator.workspace.coursework.fitting import Assignment
from simulator.workspace.interactive.teaching import teach
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, Source, State
from tests.builders import XOR, family_case, layered
from tests.workspace.marking.classes import (
    altered,
    change_network,
    few_irises,
    fitted,
    flags_of,
    opened,
    rows_of,
    saved,
    scale_weights,
    train,
)

QUICK = {"first_epochs": 10, "retraining": 2, "candidate_epochs": 4, "output_epochs": 4}


def session_with(network, patterns):
    session = Session()
    session.begin(State.afresh(network, Source("a.net"), (OpenSet(patterns, Source("a.pat")),)))
    return session


def honest_pair(session, tmp_path):
    """One student goes on from the given weights, and another from new ones."""
    known = session.documents.state.training.settings
    session.settings.set_parameters({k: v for k, v in QUICK.items() if k in known})
    handout = saved(session, tmp_path / "handout")
    first, second = train(opened(handout), 2), opened(handout)
    second.training.new_weights(77)
    train(second, 2).training.step_pattern()
    return handout, saved(first, tmp_path / "a"), saved(second, tmp_path / "b")


# Gradient rules share one loop, and each kind brings its own rule.
USUAL_RULES = {kind.rule for kind in KINDS.values()}
OTHER_RULES = [n for n, rule in RULES.items() if not (rule.follows_gradient or n in USUAL_RULES)]


@pytest.mark.parametrize("name", OTHER_RULES)
def test_honest_work_with_any_rule_is_not_flagged(name, tmp_path):
    network, patterns = family_case(RULES[name])
    if len(patterns) > 12 and not patterns.dimensions:
        patterns = take_rows(patterns, np.arange(0, len(patterns), len(patterns) // 6))
    files = honest_pair(session_with(network, patterns), tmp_path)
    assert [row.flags for row in rows_of(*files)] == [(), ()]


@pytest.mark.parametrize("kind", list(KINDS))
def test_honest_work_with_any_kind_is_not_flagged(kind, tmp_path):
    try:
        session = Assignment(few_irises(tmp_path), kind=kind).session()
    except simulator.UserError:  # It cannot take irises.
        session = session_with(*family_case(RULES[KINDS[kind].rule]))
    files = honest_pair(session, tmp_path)
    assert [row.flags for row in rows_of(*files)] == [(), ()]


def change_rule(session):
    session.settings.choose_rule("Rprop")


def set_a_weight(session):
    session.network_editor.select(links=[3])
    session.network_editor.set_weight(0.75)


def branch(session):
    session.training.rewind(1234)
    session.settings.set_parameters({"rate": 0.02})


def delete_a_unit(session):
    session.network_editor.select([5])
    session.network_editor.delete()


def delete_a_unit_and_clear(session):
    delete_a_unit(session)
    session.training.forget_earlier_runs()


def change_a_function(session):
    session.network_editor.select([5])
    session.network_editor.change_units(activation_function="Act_TanH")


def reorder_rows(session):
    session.pattern_editor.move_rows(np.array([3]), 1)


def race(session):
    session.training.toggle_rival("Rprop")


def reopen_own_network(session):
    session.editing.replace_network(session.documents.network, Source("own.net"))


def build_another_network(session):
    session.editing.replace_network(layered("4-3-3", seed=1), Source("own.net"))


def teach_a_row(session):
    teach(session.documents, session.runs, session.view, session.training, 3)


def stop_early(session):
    stopping = replace(session.documents.state.training.stopping, target_sse=30)
    session.settings.set_stopping(stopping)


@pytest.mark.parametrize(
    "step",
    [
        *(change_rule, set_a_weight, branch, delete_a_unit, delete_a_unit_and_clear, race),
        *(change_a_function, reorder_rows, reopen_own_network, build_another_network),
        *(teach_a_row, stop_early),
    ],
)
def test_nothing_that_the_window_offers_is_flagged(step, handout, tmp_path):
    step(before := opened(handout))
    step(after := train(opened(handout), 80))
    files = [saved(before, tmp_path / "a"), saved(after, tmp_path / "b")]
    files += [saved(train(before, 5), tmp_path / "c"), saved(train(after, 5), tmp_path / "d")]
    assert [rows_of(handout, each)[0].flags for each in files] == [()] * 4


def test_a_weight_set_by_hand_gets_a_remark(handout, tmp_path):
    set_a_weight(session := train(opened(handout), 7))
    (row,) = rows_of(handout, saved(train(session, 2), tmp_path / "a"))
    assert row.remarks == ("Weights were set by hand at epoch 7.",)


def test_a_network_that_was_solved_by_hand_is_not_flagged(tmp_path):
    handout = saved(session_with(network := layered("2-2-1", seed=1), XOR), tmp_path / "handout")
    weights, biases = np.array([20.0, 20, 20, 20, 20, -20]), np.array([0.0, 0, -10, -30, -10])
    solved = session_with(replace(network, weights=weights, biases=biases), XOR)
    rows = rows_of(handout, saved(solved, tmp_path / "a"), saved(solved, tmp_path / "b"))
    assert [row.flags for row in rows] == [(), ()] and "by hand" in rows[0].remarks[0]


def test_going_on_from_a_trained_handout_is_not_flagged(tmp_path):
    handout = saved(fitted(seed=3, epochs=80), tmp_path / "handout", layout="window")
    delete_a_unit_and_clear(edited := opened(handout))
    files = [saved(train(opened(handout), 5), tmp_path / name) for name in "ab"]
    assert flags_of(handout, handout, *files, saved(edited, tmp_path / "c")) == [""] * 4


def ends(record):
    return [record["run"]["shown"], record["run"]["checkpoints"][-1]]


def halve_the_epochs(record):
    run = record["run"]
    run["checkpoints"] = [run["checkpoints"][0], run["checkpoints"][-1]]
    for moment in ends(record):
        moment["epoch"] = 40
    run["curve"] |= {"epochs": 40, "width": 40, "low": "AAAAAAAAAAA=", "high": "AAAAAAAAAAA="}


FORGERIES = {
    "network": lambda r: scale_weights(r, 1.001),
    "last moment": lambda r: scale_weights(r, 1.01, moments=[r["run"]["shown"]]),
    "checkpoint": lambda r: scale_weights(r, 1.01, False, r["run"]["checkpoints"][9:10]),
    "end": lambda r: scale_weights(r, 1.01, moments=ends(r)),
    "all": lambda r: scale_weights(r, 1.01, True, [r["run"]["shown"], *r["run"]["checkpoints"]]),
    "no run": lambda r: r.update(run=None),
    "no run or start": lambda r: r.update(run=None, start=r["network"]["text"]),
    "no run, from the window": lambda r: r.update(run=None, layout="window"),
    "another shape": lambda r: change_network(r, lambda _: layered("4-3-3", seed=1)),
    "epochs": halve_the_epochs,
    "seed": lambda r: r["run"].update(seed=99),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_forged_weights_are_flagged(name, handout, tmp_path):
    path = altered(saved(fitted(seed=5, epochs=80), tmp_path / "a"), FORGERIES[name])
    assert flags_of(handout, path) == ["replay"]


def test_the_evidence_names_the_epochs(handout, tmp_path):
    path = altered(saved(fitted(epochs=30), tmp_path / "a"), FORGERIES["end"])
    assert "from epoch 29 to 30" in rows_of(handout, path)[0].flags[0].evidence


def test_a_run_on_other_data_is_flagged_though_the_sets_were_put_back(handout, tmp_path):
    sets = json.loads(handout.read_text())["sets"]
    path = altered(saved(fitted(split=2), tmp_path / "a"), lambda r: r.update(sets=sets))
    assert flags_of(handout, path) == ["replay"]


def test_a_trained_network_from_elsewhere_is_flagged_though_trained_further(handout, tmp_path):
    session = train(opened(handout), 3)
    session.editing.replace_network(fitted(9, 80).documents.network, Source("other.net"))
    assert flags_of(handout, saved(train(session, 3), tmp_path / "a", "window")) == ["replay"]


def test_last_digits_that_differ_everywhere_are_not_flagged(handout, tmp_path):
    def change(record):
        moments = [record["run"]["shown"], *record["run"]["checkpoints"]]
        scale_weights(record, 1 + 1e-13, moments=moments)

    assert flags_of(handout, altered(saved(fitted(5), tmp_path / "a"), change)) == [""]


def test_a_stack_of_layers_is_checked_like_any_network(tmp_path):
    files = honest_pair(Assignment(few_irises(tmp_path), kind="deep").session(), tmp_path)

    def change(record):
        change_network(record, lambda old: replace(old, parameters=1.01 * old.parameters))

    assert flags_of(files[0], altered(files[1], change), files[2]) == ["replay", ""]
    cut = altered(files[2], lambda record: record.update(run=None, stamps=[]))
    assert flags_of(files[0], cut) == ["replay"]


def test_an_edited_memory_is_flagged(tmp_path):
    network, patterns = simulator.example("hopfield")
    handout = saved(
        session_with(network, PatternSet(patterns.inputs, patterns.targets)), tmp_path / "h"
    )
    path = saved(train(opened(handout), 1), tmp_path / "a")
    assert flags_of(handout, altered(path, FORGERIES["end"])) == ["replay"]
