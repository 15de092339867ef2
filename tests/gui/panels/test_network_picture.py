"""The network's links and their flow, and the answers in the table of patterns."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from simulator import i18n
from simulator.analysis.explain.flow import waves_of_phase
from simulator.gui.panels.data.answers_table import Column
from simulator.gui.widgets import motion, theme
from simulator.gui.widgets.common import NumberBox
from simulator.model.patterns import PatternSet
from simulator.workspace.examples import example_named
from simulator.workspace.interactive.walkthrough import next_phase
from simulator.workspace.state import SetRole
from tests.gui.driving import click, picture
from tests.workspace.lessons.following import LESSONS


def on_stage(window, lesson, steps, key="network"):
    window.files.open_lesson(LESSONS[lesson])
    for step in range(steps):
        if step:
            window.guide.next.trigger()
        window.guide.progress.do_it()
    window.staging.stage.refresh()
    QTest.qWait(20)  # For the layout.
    panel = window.staging.stage.scenery.shown[key]
    panel.refresh()
    panel.grab()
    return panel


def colour_at(canvas, point):
    image = canvas.grab().toImage()
    return image.pixelColor((point * image.devicePixelRatio()).toPoint())


def test_a_presented_pattern_flows_once_and_then_nothing_runs(qtbot, window):
    panel = window.panels["network"]
    panel.refresh()
    assert not panel.canvas.flow.is_running
    window.session.view.show(3)
    panel.refresh()
    assert panel.canvas.flow.is_running
    qtbot.waitUntil(lambda: not panel.canvas.flow.is_running)
    with motion.held():
        window.session.view.show(4)
        panel.refresh()
    assert not panel.canvas.flow.is_running


def test_signals_go_forward_only_from_active_units_and_deltas_go_back(window):
    window.files.open_lesson(LESSONS["backpropagation"])
    session, seen = window.session, []
    links = session.documents.network.links
    for _ in range(7):
        next_phase(session.view, session.training)
        waves = waves_of_phase(session.view.walk)
        seen += [(set(links.sources[wave.links].tolist()), wave.backwards) for wave in waves]
    assert seen == [({0}, False), ({2, 3}, False), ({2, 3}, True)]


def test_a_held_moment_shows_the_error_on_its_way_back(window):
    canvas = on_stage(window, "backpropagation", 5).canvas
    for moment in (0.25, 0.75):
        canvas.show_moment(moment)
        here, there = (canvas.point_on_link(2, 4, share) for share in (1 - moment, moment))
        assert colour_at(canvas, here) == QColor(theme.current().highlight)
        assert colour_at(canvas, there) == QColor(theme.current().positive)
    held = picture(canvas)
    canvas.show_moment(None)
    assert picture(canvas) != held


def test_a_link_that_is_not_at_work_stays_plain_to_see(window):
    canvas = on_stage(window, "backpropagation", 4).canvas
    assert colour_at(canvas, canvas.point_on_link(0, 3, 0.7)).lightness() < 170


def test_pruning_leaves_the_other_units_in_their_places(window):
    canvas = on_stage(window, "pruning", 1).canvas
    before = set(map(tuple, canvas.grid.points.tolist()))
    canvas = on_stage(window, "pruning", 6).canvas
    assert set(map(tuple, canvas.grid.points.tolist())) < before


def test_pruned_links_stay_as_ghosts_and_the_picture_keeps_its_size(window):
    panel = on_stage(window, "pruning", 1)
    size, entries = panel.canvas.size(), panel.legend.entries
    assert on_stage(window, "pruning", 2).canvas.size() == size
    assert len(panel.canvas.scene().cut[0]) == 6
    assert [entry.text for entry in panel.legend.entries[len(entries) :]] == ["cut link"]


def test_damage_marks_the_links_that_it_cut_and_the_answer(window):
    scene = on_stage(window, "letters", 2).canvas.scene()
    assert len(scene.cut[0]) == round(0.05 * len(scene.network.links)) and scene.has_captions
    assert scene.winner == scene.network.outputs[0]


def test_an_arrow_leads_back_into_a_context_unit(window):
    panel = on_stage(window, "memory", len(LESSONS["memory"].steps))
    grid = panel.canvas.grid
    [context] = grid.contexts
    under = QPointF(*grid.points[context]) + QPointF(0, 0.5 * grid.sizes[context] + 10)
    assert colour_at(panel.canvas, under) == QColor(theme.current().highlight)
    assert panel.legend.entries[-1].text == "copy of the output"


def test_the_legend_on_the_stage_has_only_the_signs_that_are_drawn(window):
    entries = on_stage(window, "logic-gates", 3).legend.entries
    assert [entry.text for entry in entries] == ["negative weight", "active"]


def test_flipped_pixels_and_a_changed_target_are_marked(window):
    panel = on_stage(window, "letters", 5, "patterns")
    assert panel.legend.entries[-1].text == "flipped pixel"
    assert on_stage(window, "letters", 6, "drawing").grid.flipped().sum() >= 12
    on_stage(window, "perceptron", 4)
    window.guide.next.trigger()
    window.staging.stage.refresh()
    panel = window.staging.stage.scenery.shown["patterns"]
    panel.refresh()
    window.guide.progress.do_it()
    model = panel.model
    assert list(map(model.has_new_target, range(4))) == [True, False, False, False]


def test_the_units_of_a_cascade_stand_apart_and_inside_the_picture(window):
    canvas = on_stage(window, "cascade", 3).canvas
    points, size = canvas.grid.points, canvas.grid.cell_size
    gaps = np.linalg.norm(points[:, None] - points, axis=2)[np.triu_indices(len(points), 1)]
    assert gaps.min() > size
    assert (points >= size / 2).all() and (points + size / 2 <= canvas.size().toTuple()).all()


def test_only_links_into_a_cascades_newest_unit_are_in_full_colour(window):
    canvas = on_stage(window, "cascade", 2).canvas
    first, second, _, newest = canvas.grid.points[window.session.documents.network.hidden]
    full = {
        QColor(colour).name() for colour in (theme.current().positive, theme.current().negative)
    }
    assert colour_at(canvas, QPointF(*(first + newest) / 2)).name() in full
    assert colour_at(canvas, QPointF(*(first + second) / 2)).lightnessF() > 0.75


def test_the_gallery_names_each_letter_and_a_click_presents_it(qtbot, window):
    gallery = on_stage(window, "letters", 1, "patterns").gallery
    assert len(gallery.places) == 26 and gallery.answer(1, tuple("AB")) == ("B ✓", False)
    click(gallery, gallery.places[7].center().toPoint())
    assert window.session.view.pattern == 7


def test_a_net_without_hidden_units_has_verdicts(window):
    window.files.open_lesson(LESSONS["logic-gates"])
    window.staging.leave()
    model = window.panels["patterns"].model
    assert len(model.values(2, Column.VERDICT))
    assert [model.text(row, Column.VERDICT)[0] for row in range(4)] == list("✓✓✗✓")


def test_rows_without_targets_get_their_class_names(window):
    window.files.open_example(example_named("iris"))
    session, panel = window.session, window.panels["patterns"]
    known = session.documents.state.sets[0]
    unknown = replace(
        known,
        patterns=PatternSet(known.patterns.inputs, np.zeros((len(known.patterns), 0))),
        role=SetRole.TEST,
    )
    session.editing.change_sets("", (known, unknown), 1)
    assert not session.view.answers.has_targets
    assert panel.delegate.output_names == ("setosa", "versicolor", "virginica")


@pytest.mark.parametrize("checked", [False, True])
def test_full_speed_follows_the_theme(qtbot, window, checked):
    command = window.commands.full_speed
    buttons = window.panels["controls"].findChildren(QToolButton)
    [button] = [each for each in buttons if each.defaultAction() is command]
    command.setChecked(checked)
    fills = []
    for choice in ("light", "dark", "light"):
        window.choose_theme(choice)
        qtbot.wait(1)
        fills.append(colour_at(button, QPointF(button.width() / 2, 2)).lightness())
    assert abs(fills[0] - fills[2]) < 10 and abs(fills[0] - fills[1]) > 50


def test_a_number_box_shows_a_comma_in_portuguese(qtbot):
    i18n.set_language("pt_BR")
    try:
        qtbot.addWidget(box := NumberBox("rate"))
        box.show_value(0.25)
        assert box.text() == "0,25" and box.valueFromText("0.5") == 0.5
    finally:
        i18n.set_language("en")
