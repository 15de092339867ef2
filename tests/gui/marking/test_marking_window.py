import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from simulator.gui.marking.command import mark_hand_ins
from tests.workspace.exercises.iris_key import key_in
from tests.workspace.gradebook.a_class import as_zip, from_moodle, hand_in

CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def marking(window, tmp_path, qtbot):
    files = {from_moodle(at): hand_in(at, task_5=f"<b>Answer {at}") for at in (1, 2)}
    sent = as_zip(tmp_path / "class.zip", files | {from_moodle(3, "report.pdf"): b""})
    made = mark_hand_ins(window.files).window
    made.drop([sent, key_in(tmp_path).lesson.path])
    qtbot.waitUntil(made.isActiveWindow)
    return made


def mark(marking, qtbot):
    before = marking.book
    marking.files.start.click()
    assert not marking.files.bar.isHidden()
    qtbot.waitUntil(lambda: marking.book is not before, timeout=120_000)


def totals(marking):
    return [entry.total for entry in marking.book.entries]


def test_marking_a_class_from_start_to_end(
    window, marking, qtbot, dialogs, saving_as, tmp_path, monkeypatch
):
    def press(text="", key=Qt.Key.Key_Return, *modifier):
        qtbot.keyClicks(QApplication.focusWidget(), text)
        qtbot.keyClick(QApplication.focusWidget(), key, *modifier)
        QApplication.processEvents()

    mark(marking, qtbot)
    assert marking.status.text() == "3 hand-ins · Unreadable: 1 · 2 answers to mark"

    # Free text, from the keyboard.
    marking.tabs.setCurrentWidget(page := marking.free_text)
    assert page.answer.toPlainText() == "<b>Answer 1"
    press("15")
    assert (page.entry.name, totals(marking)) == ("Student 1", [None] * 3)
    page.fields.points.selectAll()
    press("1,5", Qt.Key.Key_Tab)
    press("Say why.")
    press("3", Qt.Key.Key_Tab)
    qtbot.keyClicks(page.fields.comment, "why")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(page.fields.comment.completer().popup(), key)
    QApplication.processEvents()
    assert totals(marking) == [8.5, 10, None]
    assert [entry.marks[4].comment for entry in marking.book.readable] == ["Say why."] * 2
    marking.activateWindow()
    qtbot.waitUntil(page.fields.points.hasFocus)
    press("", Qt.Key.Key_PageUp)
    assert page.fields.points.text() == "1.5"
    for _ in range(2):
        press("", Qt.Key.Key_Z, CTRL)
    assert (page.entry.name, totals(marking)) == ("Student 2", [8.5, None, None])

    # An override goes to the chosen student, however the table is sorted.
    marking.tabs.setCurrentWidget(students := marking.students)
    students.table.sortByColumn(0, Qt.SortOrder.DescendingOrder)
    assert (students.entry.name, students.table.currentIndex().row()) == ("Student 1", 2)
    qtbot.keyClicks(students.marks[0].points, "2")
    assert students.model.index(2, 7).data() == "6.5"

    # Looking at work asks nothing, and leaves nothing to save over.
    for line in (1, 2):
        students.table.selectRow(line)
        students.open_work.click()
    assert window.session.exercise.attempt.student.name == "Student 1"
    assert window.windowTitle().startswith("Student 1 —")
    assert (window.session.project_file.source.path, dialogs.texts) == (None, [])

    mark(marking, qtbot)
    assert marking.undo.isEnabled()
    assert totals(marking) == [6.5, None, None]
    marking.tabs.setCurrentWidget(marking.results)
    assert not marking.results.grab().isNull()
    assert [each.item.number for each in marking.results.missed][:2] == [5, 1]

    dialogs.answer = QMessageBox.StandardButton.Save
    monkeypatch.setattr(QDialog, "exec", lambda _: True)
    saving_as(path := tmp_path / "grades.csv")
    marking.save_grades.click()
    assert "still to be marked: Student 2" in dialogs.texts[-1]
    (line,) = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert (line["Identifier"], line["Grade"]) == ("Participant 701", "6.5")
    saving_as(tmp_path / "class.zip")
    marking.save_feedback.click()
    assert "choose another name" in dialogs.texts[-1]

    window.close()
    assert not marking.isVisible()


def test_cancelling_and_a_wrong_key(marking, qtbot):
    marking.files.start.click()
    marking.files.cancel.click()
    qtbot.waitUntil(lambda: not marking.worker.busy, timeout=60_000)
    assert marking.book is None
    marking.files.key.setText("absent.toml")
    marking.files.start.click()
    qtbot.waitUntil(lambda: "absent.toml: cannot be opened" in marking.files.message.text())
    assert marking.files.start.isEnabled()
