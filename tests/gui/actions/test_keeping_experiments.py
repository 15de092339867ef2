"""Every way of leaving an experiment keeps it, can be undone, or asks first."""

import threading

import pytest
from PySide6.QtWidgets import QDialog, QMessageBox

from simulator.analysis.experiments.running import run_experiment
from simulator.analysis.experiments.runs import Bench
from simulator.analysis.experiments.variations import Variation
from simulator.errors import UserError
from simulator.formats.files import open_file, save_file
from simulator.gui.actions import lesson_guide
from simulator.gui.shell.language import apply_language
from simulator.workspace.document_files import load
from simulator.workspace.examples import example_named
from simulator.workspace.lessons.file import Lesson
from simulator.workspace.projects.project import read_project, save_project
from simulator.workspace.projects.recovery import read_recovery
from simulator.workspace.runs.experiments import plan_for
from simulator.workspace.session import Session
from tests.builders import XOR, layered
from tests.gui.driving import PATIENCE, command

Answer = QMessageBox.StandardButton
RUNS, EARLY_RUNS = 6, 2
LESSON = f"""
format = 1
title = "Many"
network.example = "encoder"
patterns.example = "encoder"
training.epochs = 5

[[step]]
text = "Look."

[[step]]
text = "Repeat."
do = ["experiment {RUNS}", "present 3"]
check = ["runs = {RUNS}", "pattern = 3"]
"""


class Gate:
    """Holds an experiment up after its first runs, and notes each run that is done."""

    def __init__(self):
        self.opened, self.done, self.failure = threading.Event(), [], None

    def run(self, run, bench, key, cancelled, *more):
        while key.seed > EARLY_RUNS and not self.opened.wait(0.01):  # Seeds count from 1.
            if cancelled.is_set():
                return None
            if self.failure:
                raise self.failure
        self.done.append(key)
        return run(bench, key, cancelled, *more)


@pytest.fixture
def gate(monkeypatch):
    gate, run = Gate(), Bench.run
    monkeypatch.setattr(Bench, "run", lambda *values: gate.run(run, *values))
    yield gate
    gate.opened.set()


@pytest.fixture
def window(window, tmp_path, monkeypatch):
    monkeypatch.setattr(lesson_guide, "LINGER_MILLISECONDS", 0)
    # Whatever a dialog proposes is accepted.
    monkeypatch.setattr(QDialog, "exec", lambda dialog: dialog.accept() or dialog.result())
    (tmp_path / "many.toml").write_text(LESSON)
    save_file(layered("2-1"), tmp_path / "other.net")
    save_file(XOR, tmp_path / "other.pat")
    window.session.settings.set_epochs(5)
    return window


def finish(window, runs=EARLY_RUNS, *varied):
    plan = plan_for(
        window.session.documents, window.session.runs, runs, tuple(map(Variation.parse, varied))
    )
    window.session.experiments.keep(result := run_experiment(plan))
    return result


def wait_at_the_gate(qtbot, session):
    qtbot.waitUntil(
        lambda: bool(
            session.experiments.under_way and session.experiments.under_way.finished == EARLY_RUNS
        ),
        timeout=PATIENCE,
    )
    return session.experiments.under_way


def start(qtbot, window):
    window.panels["experiment"].experimenter.start(
        plan_for(window.session.documents, window.session.runs, RUNS)
    )
    return wait_at_the_gate(qtbot, window.session)


def let_finish(qtbot, gate, session):
    gate.opened.set()
    qtbot.waitUntil(lambda: not session.experiments.under_way, timeout=PATIENCE)


def start_in_a_lesson(qtbot, window, folder):
    window.files.open([folder / "many.toml"])
    window.guide.next.trigger()
    window.guide.do_it.trigger()
    return wait_at_the_gate(qtbot, window.session)


def open_project(window, folder):
    other = Session()
    other.begin(window.session.documents.state)
    save_project(other, folder / "other.snnslab", "")
    window.files.open([folder / "other.snnslab"])


def open_table(window, folder):
    rows = (f"{n % 7},{n % 5},{'ab'[n % 7 > 3]}\n" for n in range(35))
    (folder / "table.csv").write_text("p,q,class\n" + "".join(rows))
    window.files.open([folder / "table.csv"])
    window.session.training.pause()


def open_new_network(window, folder):
    window.files.new_network(for_patterns=True, newcomers=load([folder / "other.pat"]))


LEAVING = {
    "close": lambda window, _: window.close(),
    "example": lambda window, _: window.files.open_example(example_named("xor")),
    "lesson": lambda window, folder: window.files.open_lesson(Lesson(folder / "many.toml")),
    "network": lambda window, folder: window.files.open([folder / "other.net"]),
    "patterns alone": lambda window, folder: window.files.open([folder / "other.pat"], alone=True),
    "empty network": lambda window, _: window.files.empty_network(),
    "new network": open_new_network,
    "project": open_project,
    "table": open_table,
}
each_way = pytest.mark.parametrize("leave", LEAVING.values(), ids=LEAVING)


@each_way
def test_a_finished_one_is_named_and_can_be_saved(window, dialogs, saving_as, tmp_path, leave):
    result, dialogs.answer = finish(window, 2, "rate=1,2"), Answer.Cancel
    leave(window, tmp_path)
    assert "(4 runs of encoder, varying rate) is not saved" in dialogs.texts[0]
    assert window.isVisible() and window.session.experiments.result is result
    dialogs.answer = Answer.Save
    saving_as(tmp_path / "mine.snnslab")
    leave(window, tmp_path)
    assert read_project(tmp_path / "mine.snnslab").experiment.rows == result.rows
    assert not (window.isVisible() and window.session.experiments.result)


@each_way
def test_a_running_one_is_named_and_its_finished_runs_can_be_saved(
    qtbot, window, gate, dialogs, saving_as, tmp_path, leave
):
    running, dialogs.answer = start(qtbot, window), Answer.Cancel
    leave(window, tmp_path)
    assert "(6 runs of encoder) is still running" in dialogs.texts[0]
    assert window.session.experiments.under_way is running and not running.cancelled.is_set()
    dialogs.answer = Answer.Save
    saving_as(tmp_path / "mine.snnslab")
    leave(window, tmp_path)
    assert len(read_project(tmp_path / "mine.snnslab").experiment.rows) == EARLY_RUNS
    assert running.cancelled.is_set() and not window.session.experiments.result


@each_way
def test_a_saved_one_is_not_asked_about(window, dialogs, saving_as, tmp_path, leave):
    finish(window)
    saving_as(tmp_path / "mine.snnslab")
    command(window, "Save")
    leave(window, tmp_path)
    assert not dialogs.texts


def test_other_changes_to_its_project_do_not_name_it(window, dialogs, saving_as, tmp_path):
    finish(window)
    saving_as(tmp_path / "mine.snnslab")
    command(window, "Save")
    window.session.editing.set_notes("More.")
    window.close()
    assert "mine.snnslab" in dialogs.texts[0] and "experiment" not in dialogs.texts[0]


def test_opening_its_own_project_again_finds_what_was_just_saved(
    window, dialogs, saving_as, tmp_path
):
    saving_as(tmp_path / "mine.snnslab")
    window.files.save(window.session.project_file.source)
    result, dialogs.answer = finish(window), Answer.Save
    window.files.open([tmp_path / "mine.snnslab"])
    assert window.session.experiments.result.rows == result.rows


def test_save_writes_ones_own_network_even_if_no_project_is_wanted(window, saving_as, tmp_path):
    window.files.open([tmp_path / "other.net"])
    window.session.training.step_epoch()
    finish(window)
    saving_as(None)
    command(window, "Save")
    saved = open_file(tmp_path / "other.net").content
    assert saved.weights.tolist() == window.session.documents.network.weights.tolist()


def test_another_network_or_set_for_the_same_work_keeps_it(window, dialogs, tmp_path):
    result = finish(window)
    save_file(layered("8-2-8"), tmp_path / "narrow.net")
    save_file(window.session.documents.state.training_patterns, tmp_path / "same.pat")
    for name in ("narrow.net", "same.pat"):
        window.files.open([tmp_path / name])
    assert window.session.experiments.result is result and not dialogs.texts


def test_undo_brings_back_the_one_before_and_otherwise_leaves_it_alone(qtbot, window, gate):
    session, first = window.session, finish(window)
    session.history.undo()
    assert session.experiments.result is first
    session.history.redo()
    start(qtbot, window)
    let_finish(qtbot, gate, session)
    second = session.experiments.result
    assert second.complete and "Undo brings back the experiment (2 runs" in session.notices.latest
    command(window, "Undo")
    assert (
        session.experiments.result is first
        and "Redo brings back the experiment (6" in session.notices.latest
    )
    command(window, "Redo")
    assert session.experiments.result is second


def test_starting_over_a_running_one_keeps_its_finished_runs(qtbot, window, gate):
    first = start(qtbot, window)
    start(qtbot, window)
    assert window.session.experiments.result.plan is first.plan
    assert len(window.session.experiments.result.rows) == EARLY_RUNS


def test_a_failure_keeps_the_runs_before_it(qtbot, window, gate):
    start(qtbot, window)
    gate.failure = UserError("It broke.")
    qtbot.waitUntil(lambda: not window.session.experiments.under_way, timeout=PATIENCE)
    assert window.panels["experiment"].experimenter.problem == "It broke."
    assert len(window.session.experiments.result.rows) == EARLY_RUNS


def test_saving_keeps_the_finished_runs_and_lets_it_go_on(
    qtbot, window, gate, dialogs, saving_as, tmp_path
):
    session, before = window.session, finish(window, 1)
    start(qtbot, window)
    dialogs.answer = Answer.Cancel
    assert not window.close() and "replace the one before (1 run of" in dialogs.texts[0]
    saving_as(path := tmp_path / "mine.snnslab")
    command(window, "Save")
    assert (
        len(read_project(path).experiment.rows) == EARLY_RUNS
        and session.experiments.result is before
    )
    let_finish(qtbot, gate, session)
    assert session.experiments.result.complete and window.windowTitle().startswith("mine.snnslab*")
    session.history.undo()
    assert session.project_file.unsaved_experiment is before


@pytest.mark.parametrize("in_lesson", [False, True])
def test_it_runs_on_through_a_change_of_language(qtbot, window, gate, tmp_path, in_lesson):
    running = start_in_a_lesson(qtbot, window, tmp_path) if in_lesson else start(qtbot, window)
    session, windows = window.session, [window]
    try:
        for language in ("pt_BR", "en"):
            windows[-1].replaced.connect(windows.append)
            windows[-1].choose_language(language)
            assert windows[-1].panels["experiment"].experimenter.experiment is running
        let_finish(qtbot, gate, session)
        assert len(gate.done) == RUNS
        found, undisturbed = session.experiments.result, run_experiment(running.plan)
        for part in ("runs", "curves"):
            assert found.as_record()[part] == undisturbed.as_record()[part]
        if in_lesson:  # "Do it" goes on with the rest of the step.
            qtbot.waitUntil(lambda: windows[-1].guide.progress.done, timeout=PATIENCE)
    finally:
        windows[-1].close()
        windows[-1].deleteLater()
        apply_language("en")


def test_a_lesson_keeps_it_or_lets_undo_bring_it_back(qtbot, window, gate, dialogs, tmp_path):
    session, lesson = window.session, window.guide
    start_in_a_lesson(qtbot, window, tmp_path)
    let_finish(qtbot, gate, session)
    qtbot.waitUntil(lambda: not lesson.busy, timeout=PATIENCE)
    first = session.experiments.result
    for move in (lesson.back, lesson.next):
        move.trigger()
        assert session.experiments.result is first
    lesson.do_it.trigger()
    qtbot.waitUntil(lambda: not lesson.busy, timeout=PATIENCE)
    second = session.experiments.result
    lesson.restart.trigger()
    assert (
        session.experiments.result is None
        and "Undo brings back the experiment" in session.notices.latest
    )
    for expected in (second, first):
        session.history.undo()
        assert session.experiments.result is expected
    assert second is not first and not dialogs.texts


@pytest.mark.parametrize("button", ["back", "do_it", "restart"])
def test_leaving_a_step_keeps_the_finished_runs(qtbot, window, gate, tmp_path, button):
    start_in_a_lesson(qtbot, window, tmp_path)
    getattr(window.guide, button).trigger()
    if button == "restart":
        window.session.history.undo()
    assert len(window.session.experiments.result.rows) == EARLY_RUNS
    assert not (window.guide.busy or window.session.experiments.under_way)


def test_ones_own_goes_on_through_the_steps_of_a_lesson(qtbot, window, gate, tmp_path):
    window.files.open([tmp_path / "many.toml"])
    running = start(qtbot, window)
    for move in (
        window.guide.next,
        window.guide.back,
        window.guide.restart,
    ):
        move.trigger()
    assert window.session.experiments.under_way is running and not running.cancelled.is_set()


@pytest.mark.parametrize("is_running", [False, True])
def test_after_a_crash_it_is_offered_back(qtbot, window, open_window, gate, dialogs, is_running):
    start(qtbot, window) if is_running else finish(window)
    path = window.autosave.writer.path
    qtbot.waitUntil(
        lambda: path.exists() and bool(read_recovery(path).project.experiment), timeout=PATIENCE
    )
    qtbot.waitUntil(lambda: not window.autosave.worker.busy, timeout=PATIENCE)
    path.with_name("crashed.json").write_bytes(path.read_bytes())
    successor, dialogs.answer = open_window(), "Recover"
    successor.welcome([])
    assert "runs of encoder" in dialogs.texts[0]
    assert successor.session.project_file.unsaved_experiment.rows[0].key.seed == 1


def test_recovering_other_work_asks_about_it_too(qtbot, window, dialogs, monkeypatch):
    finish(window)
    path = window.autosave.writer.path
    qtbot.waitUntil(path.exists, timeout=PATIENCE)
    path.with_name("crashed.json").write_bytes(path.read_bytes())
    result, answers, show = finish(window, 1), iter(["Recover", Answer.Cancel]), dialogs.show
    with monkeypatch.context() as patch:
        patch.setattr(
            dialogs, "show", lambda b: setattr(dialogs, "answer", next(answers)) or show(b)
        )
        window.welcome([])
    assert "(1 run of encoder) is not saved" in dialogs.texts[1]
    assert window.session.experiments.result is result
