"""The pictures of results show the right numbers, before, during and after a step."""

from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest

from simulator.analysis.experiments.outcomes import outcome_of
from simulator.analysis.experiments.running import run_experiment
from simulator.analysis.experiments.variations import Variation
from simulator.analysis.views.damage import Damage
from simulator.analysis.views.fitted_curve import time_marks
from simulator.gui.stage.studio import Studio, settle
from simulator.model.patterns import PatternSet
from simulator.workspace.document_files import example_state
from simulator.workspace.examples import example_named
from simulator.workspace.lessons.progress import Progress
from simulator.workspace.runs.experiments import plan_for
from simulator.workspace.session import Session
from tests.gui.driving import PATIENCE
from tests.gui.legibility import labels_of
from tests.workspace.lessons.following import LESSONS


@contextmanager
def on_stage(key, step=1):
    progress = Progress(Session(), LESSONS[key])
    progress.begin()
    for _ in range(step - 1):
        progress.forwards()
    with Studio(progress.session, progress) as studio:
        studio.settle()
        yield progress, studio, studio.stage.scenery.main


def words_in(widget):
    return [each.text for each in labels_of(widget)]


def session_with(example):
    session = Session()
    session.begin(example_state(example_named(example)))
    return session


def test_the_fit_keeps_its_axes_and_seals_the_test_set(qapp):
    with on_stage("overfitting") as (progress, studio, panel):
        frame = panel.plot.viewRange()
        progress.do_it()
        studio.settle()
        assert panel.plot.viewRange() == frame
        assert [len(each.data) for each in panel.plot.points[:3]] == [32, 20, 0]
        assert [mark.hollow for mark in panel.plot.key.entries[:2]] == [True, False]
        panel.go_on_stage("")
        panel.refresh()
        assert [len(each.data) for each in panel.plot.points[:3]] == [32, 20, 28]


def test_a_series_is_marked_by_its_years_or_its_names():
    months = tuple(f"{year}-{month:02}" for year in range(1990, 1994) for month in range(1, 13))
    patterns = PatternSet(np.zeros((48, 1)), np.zeros((48, 1)), months)
    assert time_marks(patterns, 30, 100) == [(25, "1992"), (37, "1993")]
    assert time_marks(patterns, 4, 22) == [(45, "1993-09"), (47, "1993-11")]
    assert time_marks(replace(patterns, names=()), 30, 100) == []


@pytest.mark.parametrize("view", ["bars", "curves", "table"])
def test_an_experiment_shows_its_frame_and_then_its_outcome(qapp, view):
    with on_stage("topology", 3) as (progress, _, panel):
        experiments = progress.session.experiments
        panel.go_on_stage(view)
        settle(panel)
        assert {"20+20", "0 of 60 runs, each from new weights"} <= set(words_in(panel))
        assert not panel.form.isVisible()
        plan = experiments.upcoming
        experiments.keep(run_experiment(replace(plan, runs=1, setup=replace(plan.setup, epochs=5))))
        settle(panel)
        words = words_in(panel)
        largest = "20-20" if view == "table" else "20+20"
        assert {largest, "20 of 20 runs, each from new weights"} <= set(words) and "?" not in words
        staged = panel.staged
        assert {"bars": staged.chart, "curves": staged.plot, "table": staged.table}[
            view
        ].isVisible()


@pytest.mark.parametrize("folds", [0, 2])
def test_the_bars_agree_with_the_summary(folds):
    session = session_with("iris")
    session.settings.set_epochs(10)
    plan = plan_for(session.documents, session.runs, 3, (Variation.parse("hidden=1,4"),), folds)
    plan = replace(plan, validation=None)
    result = run_experiment(plan)
    outcome = outcome_of(plan, result)
    assert (outcome.settings, outcome.are_shares) == (["1", "4"], not folds)
    for at, bars in enumerate(outcome.bars):
        wanted = result.unseen(at).mse if folds else result.rate("correct", at).share
        assert bars[-1].value == pytest.approx(wanted)
    early = replace(result, rows=result.rows[:1])
    assert [bool(bars[0]) for bars in outcome_of(plan, early).bars] == [True, False]
    assert outcome.best == result.best and outcome_of(plan, early).best is None


def test_the_frame_has_the_bars_that_the_runs_will_fill():
    session = session_with("encoder")
    session.settings.set_epochs(5)
    plan = plan_for(session.documents, session.runs, 2)
    before, after = outcome_of(plan), outcome_of(plan, run_experiment(plan))
    assert before.settings == after.settings and before.bars == [[None]] * 3


def test_the_bars_fill_in_while_a_lesson_runs_its_experiment(qtbot, window):
    window.files.open_lesson(LESSONS["topology"])
    for _ in range(2):
        window.guide.next.trigger()
    staged = window.staging.stage.scenery.main.staged
    window.experimenter.start(replace(window.session.experiments.upcoming, runs=1000))
    qtbot.waitUntil(lambda: all(bars[0] for bars in staged.chart.outcome.bars), timeout=PATIENCE)
    assert window.session.experiments.under_way and not window.session.experiments.result
    window.experimenter.abandon()


def test_the_confusion_matrix_writes_its_counts_and_names(qapp):
    with on_stage("spreadsheet", 3) as (progress, studio, panel):
        progress.do_it()
        studio.settle()
        words, found = words_in(panel.matrix), panel.scores.classification
        assert [int(x) for x in words if x.isdigit()] == found.confusion[:, :-1].ravel().tolist()
        assert words.count("versicolor") == 2 and not panel.table.isVisible()


def test_damage_shows_which_answers_it_spoils(window):
    window.files.open_example(example_named("letters"))
    session = window.session
    session.settings.choose_rule("Rprop")
    for _ in range(60):
        session.training.step_epoch()
    window.docks.bring_up("damage")
    panel = window.panels["damage"]
    session.view.show_damage(Damage(link_share=0.4))
    settle(panel)
    right = session.view.answers.evaluation.right
    assert 0 < right.sum() < 26 and panel.now.getData()[1] == pytest.approx([100 * right.mean()])
    assert panel.decline.right[4, 0] == right.mean()
    panel.show_answers.trigger()
    assert [each.answer == each.question for each in panel.tiles.replies] == right.tolist()
    assert panel.tiles.isVisible() and not panel.plot.isVisible()
