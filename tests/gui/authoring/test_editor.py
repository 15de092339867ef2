"""A teacher writes, previews, saves and reopens in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMessageBox

from simulator.gui.authoring.lines import LinePicker
from simulator.gui.shell.language import apply_language
from simulator.workspace.exercises.files import read_key
from simulator.workspace.lessons.file import bundled_lessons
from simulator.workspace.projects.project import read_project
from tests.gui.driving import command
from tests.workspace.exercises.iris_key import key_in


def choose(box, data):
    box.setCurrentIndex(box.findData(data))
    box.activated.emit(box.currentIndex())


@pytest.fixture
def editor(window, qtbot):
    """With one goal, on the encoder."""
    command(window, "Write a new exercise")
    editor = window.authoring.editor
    editor.title_form.texts["title"].setPlainText("My encoder")
    window.session.settings.choose_rule("Rprop")
    window.session.settings.set_epochs(60)
    window.session.training.start()
    while window.session.runs.running:
        window.session.training.advance()
    editor.add.trigger()
    qtbot.keyClicks(QApplication.focusWidget(), "Train it well.")
    return editor


def test_an_exercise_is_written_saved_and_opened_again(
    window, editor, dialogs, saving_as, tmp_path, monkeypatch
):
    def pick(dialog):
        choose(dialog.head, "hidden")
        assert dialog.line == "hidden <= 3" and dialog.sentence.text() == "✓ Hidden units ≤ 3"
        return True

    monkeypatch.setattr(LinePicker, "exec", pick)
    editor.step_form.lists["check"].add.trigger()
    editor.add.trigger()
    form = editor.step_form
    form.texts["text"].setPlainText("Which?")
    choose(form.task.kind, "choice")
    editor.refresh()
    for field, text in zip(form.task.choices.texts, ("This", "That"), strict=False):
        field.setPlainText(text)
    editor.refresh()
    assert editor.problem.text() == "Step 2: Mark the right choice."
    form.task.choices.right.button(1).click()
    assert window.width() == 1366 and editor.isVisible()

    saving_as(tmp_path / "week.snnslab")
    command(window, "Save")
    assert dialogs.texts[-1].startswith("Give week.snnslab to the students.")
    key = read_key(tmp_path / "week-key.toml")
    assert [str(q.step.text) for q in key.questions] == ["Train it well.", "Which?"]
    assert key.questions[1].task.answer == 2 and len(key.steps[0].checks) == 2
    handout = read_project(tmp_path / "week.snnslab")
    assert "train 60" not in handout.attempt.handout.text and not editor.author.unsaved

    window.authoring.close()
    window.files.open([tmp_path / "week-key.toml"])
    assert window.authoring.author.draft.tables == key.lesson.tables


def test_every_term_can_be_ticked(editor):
    form = editor.title_form.terms
    form.refresh()
    for key in ("most_hidden", "most_epochs", "sample", "lock_rule"):
        form.ticks[key].click()
    terms = editor.author.draft.terms
    assert (terms.most_hidden, terms.most_epochs, terms.sample) == (3, 60, 0.8) and terms.lock_rule


def test_undo_covers_typing_and_steps(window, editor, qtbot):
    field = editor.step_form.texts["text"]
    qtbot.keyClick(field, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    editor.refresh()
    assert not field.toPlainText()
    command(window, "Undo")
    assert not editor.author.draft.steps and window.session.runs.epoch == 60
    for _ in range(2):
        command(window, "Redo")
    assert editor.author.draft.step(0).text == "Train it well."


def test_the_preview_is_the_handout_and_loses_nothing(window, editor, qtbot):
    state, draft = window.session.documents.state, editor.author.draft
    window.authoring.start_preview()
    student = window.authoring.preview.window
    attempt = student.session.exercise.attempt
    assert attempt.student.number == "1001" and "is_handout = true" in attempt.handout.text
    assert student.docks.by_key["tasks"].isVisible() and not window.isVisible()
    student.close()
    qtbot.waitUntil(window.isVisible)
    assert window.session.documents.state is state and editor.author.draft is draft


def test_a_draft_outlasts_closing_a_crash_and_another_language(
    window, editor, dialogs, open_window
):
    tables = editor.author.draft.tables
    dialogs.answer = QMessageBox.StandardButton.Cancel
    assert not window.close() and "my-encoder.toml" in dialogs.texts[-1]
    window.authoring.copy.save_now()
    copy = window.authoring.copy.path
    copy.with_name("crashed.json").write_bytes(copy.read_bytes())
    dialogs.answer = "Recover"
    (other := open_window()).welcome([])
    assert other.authoring.author.draft.tables == tables and other.authoring.author.unsaved

    successors = []
    other.replaced.connect(successors.append)
    try:
        other.choose_language("pt_BR")
        assert successors[0].authoring.editor.isVisible()
        assert successors[0].authoring.author.draft.tables == tables
    finally:
        successors[0].dismiss()
        other.settings.setValue("language", "en")
        apply_language("en")


def test_faults_are_told_before_saving(window, dialogs, tmp_path):
    path = key_in(tmp_path).lesson.path
    window.files.open([path])
    form = window.authoring.editor.title_form.terms
    form.amounts["most_hidden"].setValue(2)
    dialogs.answer = "Cancel"
    command(window, "Save")
    assert "has 4 hidden units, and the budget is 2" in dialogs.texts[-1]
    assert read_key(path).terms.most_hidden == 5


def test_a_project_goes_on_in_its_lesson(window, open_window, saving_as, tmp_path):
    window.files.open_lesson(bundled_lessons()[1])
    window.guide.progress.do_it()
    window.guide.next.trigger()
    saving_as(path := tmp_path / "mine.snnslab")
    command(window, "Save project as…")
    (other := open_window()).files.open([path])
    assert other.guide.lesson.title == window.guide.lesson.title and other.guide.progress.at == 1
    assert other.staging.is_on and not other.files.work_at_risk()


def test_its_key_is_no_other_commands(window, editor):
    keys = editor.add.shortcut()
    assert [each for each in window.findChildren(QAction) if keys in each.shortcuts()] == [
        editor.add
    ]
