import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from simulator.analysis.classification import Criterion
from simulator.gui.new_network_dialog import NewNetworkDialog
from simulator.gui.reporting import save_report
from simulator.model.kinds import KINDS
from simulator.workspace.examples import example_named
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
    assert "radial basis" in items[0].toolTip() and not window.commands.next_phase.isEnabled()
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
    window.files.open_example(example_named("hopfield" if KINDS[kind].is_memory else "lvq"))
    session = window.session
    dialog = NewNetworkDialog(window, 1, session.answers.patterns, fill=True)
    choose(dialog.kind, kind)
    session.replace_network(dialog.network(), session.state.source, {})
    dialog.deleteLater()
    session.step_epoch()
    save_report(session, tmp_path / "report.html", Criterion.WINNER, window.curve)
    assert session.epoch == 1 and KINDS[kind].rule in (tmp_path / "report.html").read_text("utf-8")
