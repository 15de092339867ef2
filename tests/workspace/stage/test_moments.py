from contextlib import closing

import numpy as np
import pytest

from simulator.workspace.document_files import example_state
from simulator.workspace.examples import example_named
from simulator.workspace.lessons.file import bundled_lessons
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.session import Session
from simulator.workspace.stage import moments


def trained(example, epochs, rule="Std_Backpropagation"):
    session = Session()
    session.begin(example_state(example_named(example)))
    session.settings.choose_rule(rule)
    session.settings.set_epochs(epochs)
    session.training.start()
    session.training.advance()
    return session


@pytest.mark.parametrize(("first", "last"), [(0, 1), (5, 20), (0, 31), (100, 10**9)])
def test_frames_rise_to_the_very_end(first, last):
    marks = moments.spread(first, last, 30)
    assert marks == sorted(set(marks)) and len(marks) <= 30
    assert first < marks[0] and marks[-1] == last


def test_a_replay_shows_the_weights_that_the_run_had():
    session = trained("xor", 200)
    seen = {}
    for _ in moments.replay_moments(session):
        seen[session.runs.epoch] = session.documents.network.weights
    epochs = list(seen)
    assert (epochs[0], epochs[-1]) == (0, 200) and len(epochs) > 40
    for epoch in (epochs[20], 200):
        assert np.array_equal(seen[epoch], trained("xor", epoch).documents.network.weights)


@pytest.mark.parametrize(("rule", "stride"), [("Std_Backpropagation", 1), ("Rprop", 4)])
def test_a_short_run_is_replayed_at_each_change_of_its_weights(rule, stride):
    session = trained("xor", 2, rule)
    stops = [session.runs.current.trainer.presented for _ in moments.replay_moments(session)]
    assert stops == list(range(0, 9, stride))


def test_a_replay_that_is_broken_off_leaves_the_session_as_it_was():
    session = trained("xor", 50)
    session.training.rewind(120)
    session.history.undo()
    session.selection.select(units=(2,))

    def all_of_it():
        runs, steps = session.runs, session.history.steps
        work = session.documents.state, runs.current, runs.current.trainer, session.view.answers
        counts = len(runs.current.checkpoints), len(steps.undoable), len(steps.redoable)
        return [*map(id, work), *counts, runs.goal, session.selection.units]

    before = all_of_it()
    with closing(moments.replay_moments(session)) as replay:
        next(replay), next(replay)
        assert session.runs.epoch == 1
    assert all_of_it() == before


def test_an_animated_lesson_ends_as_one_done_at_once():
    [lesson] = (each for each in bundled_lessons() if "ravine" in each.key)
    ends, counts = [], []
    for animated in (False, True):
        progress = Progress(Session(), lesson)
        progress.begin()
        shown = [(progress.at, m.share) for m in moments.lesson_moments(progress, [2], animated)]
        assert {at for at, _ in shown} == {1} and shown == sorted(shown) and shown[-1][1] == 1
        ends.append(progress.session.documents.network.weights)
        counts.append(len(shown))
    assert np.array_equal(*ends)
    assert counts[0] == 1 and 5 < counts[1] <= moments.most_frames(lesson.steps[1])
