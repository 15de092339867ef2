from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QMenu, QWidget

import simulator
from simulator.formats.files import open_file, save_file
from simulator.gui.actions.coursework.reporting import save_report
from simulator.gui.dialogs.new_network_dialog import NewNetworkDialog
from simulator.kernel.families.kind import KINDS
from simulator.kernel.graph.verdicts import WINNER_TAKES_ALL
from simulator.model.patterns import PatternSet, VariableValues
from simulator.workspace.examples import example_named
from tests.builders import layered
from tests.gui.driving import choose, command, settle


def open_and_step(qtbot, window, key):
    window.files.open_example(example_named(key))
    window.session.training.step_epoch()
    settle(qtbot, window)
    return window.session


def test_a_map_takes_the_surfaces_place_and_a_click_lists_a_units_patterns(qtbot, window):
    session = open_and_step(qtbot, window, "kohonen")
    panel = window.panels["kohonen"]
    assert panel.isVisible() and not window.panels["surface"].isVisible()
    assert "quantisation error" in window.status.figures.text()
    assert len(window.panels["plane"].picture.scene.prototypes.lines) == 2 * 180
    for view in ("components", "classes", "hits", "distances"):
        choose(panel.view_choice, view)
        panel.canvas.grab()
    busiest = int(panel.survey.hits.argmax())
    centre = panel.canvas.cells[busiest][0].center().toPoint()
    QTest.mouseClick(panel.canvas, Qt.MouseButton.LeftButton, pos=centre)
    settle(qtbot, window)
    assert panel.survey.winners[session.view.pattern] == busiest
    assert f"({panel.survey.hits[busiest]})" in panel.caption.text()
    window.files.open_example(example_named("xor"))
    assert window.panels["surface"].isVisible() and not panel.isVisible()


def test_only_fitting_rules_can_be_chosen_and_the_others_say_why(qtbot, window):
    session = open_and_step(qtbot, window, "rbf")
    items = [
        window.panels["controls"].rules.items.item(at)
        for at in range(window.panels["controls"].rules.count())
    ]
    assert {i.text() for i in items if i.isEnabled()} == {"RBF_Stages", "RadialBasisLearning"}
    assert "radial basis" in items[2].toolTip() and not window.commands.next_phase.isEnabled()
    window.panels["controls"].parameters["centres"].activated.emit(2)
    session.training.step_epoch()
    settle(qtbot, window)
    marks = window.panels["plane"].picture.scene.prototypes.places
    assert all((session.view.answers.patterns.inputs == mark).all(axis=1).any() for mark in marks)


def test_a_sequence_net_shows_contexts_and_a_forecast(qtbot, window):
    open_and_step(qtbot, window, "jordan")
    course = window.panels["sequence"].course
    assert (
        window.panels["sequence"].isVisible() and not window.panels["controls"].shuffle.isEnabled()
    )
    assert (course.contexts.shape, course.forecast.shape) == ((36, 1), (30, 1))


def test_a_spoilt_cue_comes_back_and_the_patterns_stay(qtbot, window):
    session = open_and_step(qtbot, window, "hopfield")
    panel, patterns = window.panels["recall"], session.view.answers.patterns
    assert panel.isVisible() and not window.panels["surface"].isVisible()
    panel.states.grab()
    corner = panel.states.cue_area.topLeft().toPoint() + QPoint(4, 4)
    QTest.mouseClick(panel.states, Qt.MouseButton.LeftButton, pos=corner)
    recall = panel.recall
    assert np.flatnonzero(recall.cue.values != patterns.inputs[0]).tolist() == [0]
    assert recall.at == 0 and recall.wrong == 1
    panel.play.trigger()
    qtbot.waitUntil(lambda: np.array_equal(recall.found.states[recall.at], patterns.inputs[0]))
    assert session.view.answers.patterns is patterns and "4/4" in window.status.figures.text()
    choose(panel.way, "Hopfield_Synchronous")
    assert session.documents.network.update_function == "Hopfield_Synchronous"


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_made_for_the_open_patterns_trained_and_reported(window, kind, tmp_path):
    fitting = {"hopfield": "hopfield", "hopfield01": "letters", "cnn": "letters", "art1": "art1"}
    window.files.open_example(example_named(fitting.get(kind, "lvq")))
    session = window.session
    dialog = NewNetworkDialog(window, 1, session.view.answers.patterns, fill=True)
    choose(dialog.kind, kind)
    if kind == "cnn":  # The letters are no square picture.
        dialog.sizes.setText("5x7-conv4x3-pool2-26")
    if KINDS[kind].has_own_targets:
        session.editing.edit_patterns("", simulator.own_targets(session.view.answers.patterns))
    session.editing.replace_network(dialog.network(), session.documents.state.source)
    dialog.deleteLater()
    session.training.step_epoch()
    save_report(session, tmp_path / "report.html", WINNER_TAKES_ALL, window.panels["curve"])
    assert session.runs.epoch == 1 and KINDS[kind].rule in (tmp_path / "report.html").read_text(
        "utf-8"
    )


def test_the_vigilance_slider_learns_again_and_is_one_step_to_undo(qtbot, window):
    session, panel = open_and_step(qtbot, window, "art1"), window.panels["art"]
    before = session.documents.network
    assert panel.isVisible() and not window.panels["surface"].isVisible()
    for notch, count in ((30, 8), (100, 26)):
        panel.slider.setValue(notch)
        qtbot.waitUntil(lambda: not session.runs.running)
        settle(qtbot, window)
        assert (
            len(panel.found.numbers) == count
            and f"{count} categories" in window.status.figures.text()
        )
    panel.canvas.grab()
    QTest.mouseClick(
        panel.canvas, Qt.MouseButton.LeftButton, pos=panel.canvas.places[3].center().toPoint()
    )
    settle(qtbot, window)
    assert "Category 4 resonates" in panel.caption.text() and session.view.pattern > 0
    session.history.undo()
    assert session.documents.network is before


def test_a_step_shows_the_search_that_it_made(qtbot, window):
    window.files.open_example(example_named("art1"))
    for _ in range(8):
        window.session.training.step_pattern()
    settle(qtbot, window)
    assert (
        "Reset" in window.panels["art"].caption.text()
        and "unused category" in window.panels["art"].caption.text()
    )


def test_panels_that_do_not_fit_are_greyed_out_with_their_reason(qtbot, window):
    open_and_step(qtbot, window, "art2")
    menu = next(each for each in window.findChildren(QMenu) if each.title() == "Pa&nels")
    menu.aboutToShow.emit()
    offered = {each.text(): each.isEnabled() for each in menu.actions()}
    assert offered["ART categories"] and offered["Kohonen map (for Kohonen maps)"] is False


def test_the_classifiers_are_compared_or_the_panel_says_why_not(qtbot, window):
    open_and_step(qtbot, window, "lvq")
    window.docks.bring_up("classifiers")
    panel = window.panels["classifiers"]
    qtbot.waitUntil(lambda: len(panel.results) == len(panel.canvas.entered) > 0, timeout=120_000)
    assert all(
        {0, 1, 2} <= set(np.unique(field.classes)) and each.test_error < (0.1, 0.2)[name == "RCE"]
        for name, (each, field) in panel.results.items()
        if name != "Perceptron"  # Lines cannot close round a class.
    )
    panel.sort.setCurrentIndex(panel.sort.findData("KERNEL"))
    qtbot.waitUntil(lambda: {each.sort.name for each in panel.canvas.entered} == {"KERNEL"})
    open_and_step(qtbot, window, "jordan")
    window.docks.bring_up("classifiers")
    qtbot.waitUntil(lambda: "classes" in panel.canvas.problem)


def accept_with(monkeypatch, fill):
    """Answer the next small dialog, after `fill` has had its fields by their names."""

    def answer(dialog):
        fill({each.accessibleName(): each for each in dialog.findChildren(QWidget)})
        return 1

    monkeypatch.setattr(QDialog, "exec", answer)


def test_windows_are_cut_to_fit_and_their_steps_can_be_changed(
    qtbot, window, tmp_path, monkeypatch
):
    series = VariableValues((9,), (np.linspace(0, 1, 9)[:, None],))
    save_file(
        PatternSet(np.zeros((1, 1)), np.ones((1, 1)), variable_inputs=series), tmp_path / "a.pat"
    )
    save_file(layered("3-2-1"), tmp_path / "a.net")
    window.files.open([tmp_path / "a.net"])
    qtbot.waitUntil(lambda: window.session.documents.state.source.title == "a.net")
    window.session.training.step_epoch()
    assert len(window.session.runs.current.trainer.patterns) == 7
    accept_with(monkeypatch, lambda fields: fields["Input step"].setValue(3))
    command(window, "Subpatterns")
    assert len(window.session.view.answers.patterns) == 3
    for key in ("drawing", "sheet"):
        window.docks.bring_up(key)
        settle(qtbot, window)
    window.session.history.undo()
    assert len(window.session.view.answers.patterns) == 7


def test_the_sheet_edits_the_file_s_rows_while_classes_are_redistributed(window, monkeypatch):
    window.files.open_example(example_named("xor"))
    session, editor = window.session, window.panels["sheet"].editor
    session.editing.edit_patterns("", replace(editor.patterns, classes=tuple("abba")))
    accept_with(monkeypatch, lambda fields: fields["Class b"].setValue(1))
    command(window, "Class shares")
    assert session.view.answers.patterns.targets.ravel().tolist() == [1, 1]
    session.view.show(1)
    assert window.panels["sheet"].sheet.currentIndex().row() == 2
    window.panels["sheet"].sheet.setCurrentIndex(window.panels["sheet"].model.index(3, 1))
    assert session.view.row == 3 == window.panels["sheet"].sheet.currentIndex().row()
    accept_with(monkeypatch, lambda fields: choose(fields["Function"], "Inverse"))
    command(window, "Remap targets")
    assert not session.runs.current.trainer.patterns.targets.any() and editor.patterns.targets.any()


def test_an_update_function_is_chosen_and_saved_with_its_steps(window, monkeypatch, tmp_path):
    def fill(fields):
        assert fields["Update function"].findText("ART1_Stable") < 0
        choose(fields["Update function"], "Synchonous_Order")
        fields["Steps per pattern"].setValue(3)

    before = window.session.view.answers.evaluation.outputs
    accept_with(monkeypatch, fill)
    command(window, "Update function")
    np.testing.assert_allclose(window.session.view.answers.evaluation.outputs, before)
    window.session.training.step_epoch()
    save_file(window.session.documents.network, tmp_path / "a.net")
    assert open_file(tmp_path / "a.net").content.recall.steps == 3


def test_a_covered_panel_is_not_painted_from_what_it_had(qtbot, window):
    window.files.open_example(example_named("hopfield"))
    recall, curve = (window.docks.by_key[key] for key in ("recall", "curve"))
    window.tabifyDockWidget(recall, curve)
    curve.raise_()
    qtbot.wait(1)
    window.session.editing.edit_network("", lambda _: simulator.new("9", kind="hopfield"))
    panel = window.panels["recall"]
    panel.grab()
    assert panel.legends[0].entries
    recall.raise_()
    qtbot.waitUntil(lambda: panel.in_front)
    assert not panel.legends[0].entries
