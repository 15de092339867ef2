"""Races, and the names of runs."""

import json

import numpy as np
import pytest

from simulator.analysis.views.weight_tables import BIAS, Weight
from simulator.errors import UserError
from simulator.i18n import set_language
from simulator.workspace.lessons.actions import read_actions
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.lessons.words import Scope
from simulator.workspace.projects.project import read_project, save_project
from simulator.workspace.runs.past_runs import run_labels
from simulator.workspace.runs.race import Entrant
from simulator.workspace.session import Session
from tests.workspace.lessons.following import LESSONS

RACE = "race 30 Std_Backpropagation:rate=0.5 Rprop BackpropMomentum:momentum=0.5,bias->y=1"


def do(session, *lines, slices=np.inf):
    for action in read_actions(list(lines), Scope.of(session))[0]:
        action.perform(session)
        while session.runs.running:
            session.training.advance(slices)
    return session


@pytest.fixture
def session():
    Progress(session := Session(), LESSONS["race"]).begin()
    session.training.line_up(())
    return session


def errors(session):
    return [each.curve.low.tolist() for each in (*session.runs.compared(), session.runs.current)]


@pytest.mark.parametrize("slices", [1, 7, np.inf])
def test_each_runner_learns_just_as_it_would_alone(session, slices):
    do(session, "set rate 0.5", "train 30", "reset", "rule Rprop", "train 30", "reset")
    do(session, "rule BackpropMomentum", "set momentum 0.5", "weight bias->y 1", "train 30")
    plain, rprop, momentum = errors(session)
    do(session, "reset", "weight bias->y 2", RACE, slices=slices)
    assert errors(session) == [rprop, momentum, plain]
    assert session.runs.labels() == ["Rprop", "Momentum", "Plain descent"]


def test_the_rivals_keep_pace_and_go_back_with_the_run(session):
    whole = errors(do(session, RACE))
    paths = [each.path for each in session.runs.compared()]
    do(session, "rewind 12")
    for rival, curve, path in zip(session.runs.compared(), whole, paths, strict=False):
        assert rival.curve.low.tolist() == curve[:12] and (rival.path[-1] == path[12]).all()
    do(session, "next_epoch")
    assert [each.curve.epochs for each in session.runs.compared()] == [13, 13]


def test_reset_lines_them_up_again_and_undo_brings_the_race_back(session):
    whole = errors(do(session, RACE))
    do(session, "reset")
    assert errors(session) == [[], [], []]
    session.history.undo()
    assert errors(session) == whole
    assert errors(do(session, "reset", "train 30")) == whole


def test_rivals_follow_the_start_until_the_race_begins(session):
    session.training.toggle_rival("Rprop")
    session.training.move_to(np.array([1.0, -1.0]))
    assert session.runs.compared()[0].path[0].tolist() == [1, -1]
    session.training.toggle_rival("Rprop")
    assert not session.runs.compared()


def test_an_ended_race_leaves_earlier_runs(session):
    whole = errors(do(session, RACE))
    session.training.line_up(())
    assert errors(session) == whole and len(session.runs.earlier) == 2


def test_a_rival_that_cannot_run_stays_out_and_one_that_diverges_stops_alone(session):
    wild = Entrant("BackpropMomentum", {"rate": 1000, "momentum": 50})
    session.training.line_up((Entrant("Kohonen", {}), wild))
    [rival] = do(session, "train 200").runs.current.rivals
    assert rival.trainer.diverged and session.runs.epoch == 200


def test_a_project_keeps_the_race_and_goes_on_with_it(session, tmp_path):
    save_project(do(session, RACE), path := tmp_path / "race.snnslab", "")
    read_project(path).begin_in(again := Session())
    assert again.documents.state.rivals[1].weights == ((Weight(BIAS, 1), 1.0),)
    assert errors(do(again, "train 5")) == errors(do(session, "train 5"))
    record = json.loads(path.read_text())
    record["rivals"][0]["rule"] = "Nonsense"
    path.write_text(json.dumps(record))
    with pytest.raises(UserError, match="Nonsense"):
        read_project(path)


@pytest.mark.parametrize(
    "runners",
    ["", "Rprop:rate=1", "Quickprop:rate", "Quickprop:rate=-1", "Rprop:x->z=1", "Rprop " * 8],
)
def test_a_mistaken_race_is_refused_when_it_is_read(session, runners):
    with pytest.raises(UserError):
        read_actions([f"race 10 {runners}"], Scope.of(session))


def test_a_run_is_named_by_what_trained_it_and_not_by_what_was_chosen_afterwards(session):
    do(session, "train 5", "set rate 2", "reset", "train 5", "rule Rprop", "reset", "train 5")
    assert session.runs.labels() == ["Plain descent · η 0.3", "Plain descent · η 2", "Rprop"]


def test_a_name_tells_of_a_change_on_the_way_and_of_nothing_that_runs_share(session):
    do(session, "train 5", "reset", "train 5", "set rate 1", "train 5", "new_weights 7", "train 1")
    assert session.runs.labels() == ["η 0.3", "η 0.3→1", "η 1"]
    do(session, "forget_runs", "new_weights 8")
    assert session.runs.labels() == ["seed 7", "seed 8"]


def test_names_follow_the_language_that_is_chosen_later(session):
    do(session, "train 5", "reset", "set rate 0.5")
    set_language("pt_BR")
    try:
        assert session.runs.labels() == ["η 0,3", "η 0,5"]
    finally:
        set_language("en")


def test_batch_descent_is_called_so_only_beside_the_online_rule():
    online, batch, rprop = ("Std_Backpropagation",), ("BackpropBatch",), ("Rprop",)
    assert run_labels([batch, rprop]) == ["Plain descent", "Rprop"]
    assert run_labels([online, batch]) == ["Plain descent", "Batch descent"]
