import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from simulator.analysis.classification import Criterion
from simulator.gui.new_network_dialog import NewNetworkDialog
from simulator.gui.reporting import save_report
from simulator.model.kinds import KINDS
from simulator.workspace.examples import example_named
from simulator.workspace.state import Training
from tests.gui.driving import choose, settle


def open_and_step(qtbot, window, key):
    window.files.open_example(example_named(key))
    window.session.step_epoch()
    settle(qtbot, window)
    return window.session


def test_a_map_takes_the_surfaces_place_and_a_click_lists_a_units_patterns(qtbot, window):
    session = open_and_step(qtbot, window, "kohonen")
    panel = window.kohonen
    assert panel.isVisible() and not window.surface.isVisible()
    assert "quantisation error" in window.status.figures.text()
    assert len(window.plane.prototypes.lines.xData) == 2 * 180
    for view in ("components", "classes", "hits", "distances"):
        choose(panel.view, view)
        panel.canvas.repaint()
    busiest = int(panel.survey.hits.argmax())
    centre = panel.canvas.cells[busiest][0].center().toPoint()
    QTest.mouseClick(panel.canvas, Qt.MouseButton.LeftButton, pos=centre)
    settle(qtbot, window)
    assert panel.survey.winners[session.pattern] == busiest
    assert f"({panel.survey.hits[busiest]})" in panel.caption.text()
    window.files.open_example(example_named("xor"))
    assert window.surface.isVisible() and not panel.isVisible()


def test_only_fitting_rules_can_be_chosen_and_the_others_say_why(qtbot, window):
    session = open_and_step(qtbot, window, "rbf")
    items = [window.controls.rules.items.item(at) for at in range(window.controls.rules.count())]
    assert {i.text() for i in items if i.isEnabled()} == {"RBF_Stages", "RadialBasisLearning"}
    assert "radial basis" in items[2].toolTip() and not window.commands.next_phase.isEnabled()
    window.controls.parameters["centres"].activated.emit(2)
    session.step_epoch()
    settle(qtbot, window)
    marks = np.column_stack(window.plane.prototypes.marks.getData())
    assert all((session.answers.patterns.inputs == mark).all(axis=1).any() for mark in marks)


def test_a_sequence_net_shows_contexts_and_a_forecast(qtbot, window):
    open_and_step(qtbot, window, "jordan")
    course = window.sequence.course
    assert window.sequence.isVisible() and not window.controls.shuffle.isEnabled()
    assert (course.contexts.shape, course.forecast.shape) == ((36, 1), (30, 1))


def test_a_spoilt_cue_comes_back_and_the_patterns_stay(qtbot, window):
    session = open_and_step(qtbot, window, "hopfield")
    panel, patterns = window.recall, session.answers.patterns
    assert panel.isVisible() and not window.surface.isVisible()
    panel.states.repaint()
    corner = panel.states.cue_area.topLeft().toPoint() + QPoint(4, 4)
    QTest.mouseClick(panel.states, Qt.MouseButton.LeftButton, pos=corner)
    assert np.flatnonzero(panel.cue.values != patterns.inputs[0]).tolist() == [0] and panel.at == 0
    panel.play.trigger()
    qtbot.waitUntil(lambda: np.array_equal(panel.found.states[panel.at], patterns.inputs[0]))
    assert session.answers.patterns is patterns and "4/4" in window.status.figures.text()
    choose(panel.way, "Hopfield_Synchronous")
    assert session.network.update_function == "Hopfield_Synchronous"


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_made_for_the_open_patterns_trained_and_reported(window, kind, tmp_path):
    fitting = {"hopfield": "hopfield", "hopfield01": "letters", "art1": "art1"}
    window.files.open_example(example_named(fitting.get(kind, "lvq")))
    session = window.session
    dialog = NewNetworkDialog(window, 1, session.answers.patterns, fill=True)
    choose(dialog.kind, kind)
    session.replace_network(dialog.network(), session.state.source, Training())
    dialog.deleteLater()
    session.step_epoch()
    save_report(session, tmp_path / "report.html", Criterion.WINNER, window.curve)
    assert session.epoch == 1 and KINDS[kind].rule in (tmp_path / "report.html").read_text("utf-8")


def test_the_vigilance_slider_learns_again_and_is_one_step_to_undo(qtbot, window):
    session, panel = open_and_step(qtbot, window, "art1"), window.art
    before = session.network
    assert panel.isVisible() and not window.surface.isVisible()
    for notch, count in ((30, 8), (100, 26)):
        panel.slider.setValue(notch)
        qtbot.waitUntil(lambda: not session.running)
        settle(qtbot, window)
        assert (
            len(panel.found.numbers) == count
            and f"{count} categories" in window.status.figures.text()
        )
    panel.canvas.repaint()
    QTest.mouseClick(
        panel.canvas, Qt.MouseButton.LeftButton, pos=panel.canvas.places[3].center().toPoint()
    )
    settle(qtbot, window)
    assert "Category 4 resonates" in panel.caption.text() and session.pattern > 0
    session.undo()
    assert session.network is before


def test_a_step_shows_the_search_that_it_made(qtbot, window):
    window.files.open_example(example_named("art1"))
    for _ in range(8):
        window.session.step_pattern()
    settle(qtbot, window)
    assert "Reset" in window.art.caption.text() and "unused category" in window.art.caption.text()


def test_panels_that_do_not_fit_are_greyed_out_with_their_reason(qtbot, window):
    open_and_step(qtbot, window, "art2")
    menu = next(each for each in window.findChildren(QMenu) if each.title() == "Pa&nels")
    menu.aboutToShow.emit()
    offered = {each.text(): each.isEnabled() for each in menu.actions()}
    assert offered["ART categories"] and offered["Kohonen map (for Kohonen maps)"] is False


def test_five_classifiers_are_compared_or_the_panel_says_why_not(qtbot, window):
    open_and_step(qtbot, window, "lvq")
    window.docks.bring_up("classifiers")
    panel = window.classifiers
    qtbot.waitUntil(lambda: len(panel.results) == 5, timeout=60_000)
    assert all(
        len(np.unique(regions)) == 3 and each.test_error < 0.1 for each, regions in panel.results
    )
    open_and_step(qtbot, window, "jordan")
    window.docks.bring_up("classifiers")
    qtbot.waitUntil(lambda: "classes" in panel.problem)
