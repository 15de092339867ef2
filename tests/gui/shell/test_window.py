import operator
import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QHeaderView,
    QScrollArea,
    QTabBar,
    QToolButton,
    QToolTip,
    QWidget,
)

from simulator.analysis.views.weight_tables import Weight
from simulator.formats.files import save_file
from simulator.gui.dialogs.manual import Manual
from simulator.gui.panels.data.answers_table import Column
from simulator.gui.widgets import theme
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.trainer import Trainer
from simulator.workspace.examples import EXAMPLES
from tests.builders import LAYER_RULES, XOR, layered, random_patterns, with_unit
from tests.gui.driving import (
    PATIENCE,
    choose,
    click,
    command,
    drag,
    link_point,
    picture,
    settle,
    train,
    type_into,
    unit_point,
)

FIRST_SCREEN = ["controls", "network", "patterns", "codes", "curve", "surface", "weights"]


def pictures(window):
    return [
        picture(widget)
        for widget in (
            window.panels["network"].canvas,
            window.panels["patterns"].table,
            window.panels["codes"].cube,
            window.panels["curve"].plot,
            window.panels["surface"].map,
            window.panels["surface"].landscape,
            window.panels["weights"].canvas,
        )
    ]


def test_the_first_screen_has_every_panel_side_by_side(window):
    assert (window.width(), window.height()) == (1366, 700)
    places = [window.docks.by_key[key].geometry() for key in FIRST_SCREEN]
    assert all(window.rect().contains(p) and min(p.width(), p.height()) > 200 for p in places)
    assert not any(a.intersects(b) for a in places for b in places if a is not b)


def test_one_click_trains_the_encoder_with_every_plot_moving(qtbot, window):
    settle(qtbot, window)
    before = pictures(window)
    click(window.panels["controls"].train, QPoint(5, 5))
    qtbot.waitUntil(lambda: window.session.runs.epoch > 150, timeout=PATIENCE)
    qtbot.waitUntil(lambda: all(map(operator.ne, before, pictures(window))), timeout=PATIENCE)
    assert window.session.runs.running and "Pause" in window.panels["controls"].train.text()
    command(window, "Full speed")
    qtbot.waitUntil(lambda: window.status.figures.text().startswith("Epoch 750"), timeout=PATIENCE)
    assert window.status.figures.text().endswith("8/8 correct · 8 distinct codes")


def test_f5_trains_and_pauses(qtbot, window):
    QTest.keyClick(window, Qt.Key.Key_F5)
    qtbot.waitUntil(lambda: window.session.runs.epoch > 0, timeout=PATIENCE)
    QTest.keyClick(window, Qt.Key.Key_F5)
    epoch = window.session.runs.epoch
    qtbot.wait(100)
    assert not window.session.runs.running and window.session.runs.epoch == epoch


def test_the_window_answers_while_the_loop_compiles(qtbot, window, monkeypatch):
    finish = threading.Event()
    monkeypatch.setattr(Trainer, "prepare", lambda _: finish.wait())
    command(window, "Step epoch")
    qtbot.waitUntil(lambda: "Preparing" in window.status.activity.text())
    assert window.session.runs.epoch == 0
    finish.set()
    qtbot.waitUntil(lambda: window.session.runs.epoch == 1, timeout=PATIENCE)


def test_a_pattern_step_shows_the_pattern_that_it_learnt(qtbot, window):
    upcoming = window.session.runs.current.trainer.next_pattern
    command(window, "Step pattern")
    qtbot.waitUntil(lambda: "Epoch 0 + 1/8" in window.status.figures.text(), timeout=PATIENCE)
    qtbot.waitUntil(lambda: window.panels["patterns"].table.currentIndex().row() == upcoming)


def test_clicks_and_arrow_keys_present_patterns(window):
    table = window.panels["patterns"].table
    before = picture(window.panels["network"].canvas)
    click(table.viewport(), table.visualRect(table.model().index(4, 0)).center())
    assert window.session.view.pattern == 4 and picture(window.panels["network"].canvas) != before
    QTest.keyClick(table, Qt.Key.Key_Down)
    assert window.session.view.pattern == 5


def test_collisions_are_flagged_until_training_parts_them(qtbot, window):
    def flagged():
        return [
            row
            for row in range(8)
            if "⚠" in window.panels["patterns"].model.text(row, Column.CODE)[0]
        ]

    assert not flagged() and "Not trained yet" in window.panels["codes"].verdict.text()
    window.session.training.step_pattern()
    window.panels["codes"].refresh()
    assert flagged() and "collide" in window.panels["codes"].verdict.text()
    train(qtbot, window)
    assert not flagged() and "No collisions" in window.panels["codes"].verdict.text()


@pytest.mark.parametrize("rule", LAYER_RULES.values(), ids=LAYER_RULES)
def test_each_rule_shows_its_parameters_which_take_a_comma(qtbot, window, rule):
    choose(window.panels["controls"].rules, rule.name)
    qtbot.waitUntil(
        lambda: list(window.panels["controls"].parameters) == [p.name for p in rule.parameters]
    )
    first = rule.parameters[0].name
    type_into(window.panels["controls"].parameters[first], "0,125")
    assert window.session.runs.current.trainer.settings[first] == 0.125


def test_the_curve_overlays_earlier_runs_and_changes_its_scale(qtbot, window):
    train(qtbot, window)
    command(window, "New weights")
    train(qtbot, window)
    curve = window.panels["curve"]
    assert len(curve.earlier_lines) == 1
    sse = curve.line.getData()[1]
    choose(curve.scale.measure, "mse")
    np.testing.assert_allclose(curve.line.getData()[1], sse / 8)
    curve.scale.logarithmic.click()
    low, high = curve.plot.viewRange()[1]
    assert low < np.log10(sse.min() / 8) and np.log10(sse.max() / 8) < high < 1


def test_clicked_links_become_the_axes_and_a_click_on_the_map_moves_the_net(qtbot, window):
    for link in ((0, 8), (7, 10)):
        click(window.panels["network"].canvas, link_point(window, *link))
    settle(qtbot, window)
    assert window.session.selection.axes == (Weight(0, 8), Weight(7, 10))
    plot = window.panels["surface"].map
    assert plot.getAxis("bottom").labelText == "weight 1→9"
    assert "slice" in window.panels["surface"].caption.text()

    before = window.session.documents.network.weights
    click(plot.viewport(), plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(2, -1))))
    moved = [
        weight.value(window.session.documents.network) for weight in window.session.selection.axes
    ]
    assert moved == pytest.approx([2, -1], abs=0.1)
    assert (window.session.documents.network.weights != before).sum() == 2


def test_the_landscape_and_the_cube_turn(qtbot, window):
    settle(qtbot, window)
    for view in (window.panels["surface"].landscape, window.panels["codes"].cube):
        before = picture(view)
        drag(view, QPoint(10, 10), QPoint(60, 30))
        assert picture(view) != before


def test_zoom_pan_and_fit(window):
    home = unit_point(window, 0)
    command(window, "Zoom in")
    zoomed = unit_point(window, 0)
    drag(window.panels["network"].canvas, QPoint(3, 3), QPoint(43, 33))
    assert zoomed != home and unit_point(window, 0) == zoomed + QPoint(40, 30)
    command(window, "Fit")
    assert unit_point(window, 0) == home


def test_a_tooltip_stays_current_and_shows_names_as_text(qtbot, window):
    window.session.editing.edit_network("", lambda network: with_unit(network, 8, name="<b>x"))
    canvas, point = window.panels["network"].canvas, unit_point(window, 8)
    QApplication.sendEvent(canvas, QHelpEvent(QHelpEvent.Type.ToolTip, point, point))
    before = QToolTip.text()
    assert "&lt;b&gt;x" in before and "activation" in before
    window.session.training.step_epoch()
    qtbot.waitUntil(lambda: QToolTip.text() not in ("", before))
    QToolTip.hideText()


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.key)
def test_examples_open_without_nagging_and_every_weight_view_draws(window, dialogs, example):
    window.session.training.step_epoch()
    choose(window.panels["controls"].examples, example.key)
    assert window.session.documents.network.name == example.key and not dialogs.texts
    if not len(window.session.documents.network.links):  # It grows them.
        window.session.training.step_epoch()
    for style in ("hinton", "heat", "fields"):
        choose(window.panels["weights"].style_choice, style)
        window.panels["weights"].canvas.grab()
        area = window.panels["weights"].canvas.tiles[0].area
        corner = area.bottomRight() - QPointF(0.5, 0.5)
        if example.key == "hopfield":  # No unit is linked to itself, so the diagonal is empty.
            corner.setY(area.top() + 0.5)
        assert window.panels["weights"].canvas.hint(corner).startswith("weight ")


def test_files_open_by_drop_and_from_the_recent_list(qtbot, window, tmp_path):
    paths = [tmp_path / "mine.net", tmp_path / "data.pat"]
    save_file(layered("2-1"), paths[0])
    save_file(XOR, paths[1])
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *keys))
    qtbot.waitUntil(lambda: window.windowTitle() == "mine.net, data.pat — SNNS Lab")
    assert window.session.runs.current and window.files.recent == paths


def test_bad_files_leave_what_is_open_untouched(window, dialogs, tmp_path):
    before = window.session.documents.state
    (tmp_path / "bad.net").write_text("SNNS network definition file\n\nunit section :\n")
    save_file(XOR, tmp_path / "xor.pat")
    for name in ("bad.net", "xor.pat"):
        window.files.open([tmp_path / name])
    assert "bad.net, line 3: unknown section" in dialogs.texts[0]
    assert "xor.pat, line 6: The patterns have 2 inputs, but the network has 8" in dialogs.texts[1]
    assert window.session.documents.state is before


def test_a_net_that_cannot_run_is_shown_and_explained(qtbot, window, tmp_path):
    save_file(replace(layered("8-8"), update_function="JE_Order"), tmp_path / "elman.net")
    window.files.open([tmp_path / "elman.net"])
    settle(qtbot, window)
    assert "JE_Order" in window.banner.message.text() and window.banner.isVisible()
    assert (
        not window.commands.train.isEnabled()
        and len(window.panels["network"].canvas.grid.points) == 16
    )


def test_a_large_net_trains_and_its_surface_refines(qtbot, window, tmp_path):
    settle(qtbot, window)
    save_file(layered("10x10-30-4"), tmp_path / "big_start.net")
    save_file(random_patterns(1, 300, 100, 4), tmp_path / "big.pat")
    window.files.open([tmp_path / "big_start.net"])
    sides = []
    window.panels["surface"].worker.result.connect(
        lambda surface: sides.append(len(surface.errors))
    )
    window.session.settings.set_epochs(3)
    train(qtbot, window)
    assert sides[0] < 33 and sides[-1] == 65 and window.session.runs.epoch == 3


def test_the_layout_is_remembered_and_can_be_reset(open_window):
    first = open_window()
    first.docks.by_key["weights"].close()
    first.close()
    window = open_window()
    assert window.docks.by_key["weights"].isHidden()
    window.docks.by_key["curve"].setFloating(True)
    command(window, "Reset layout")
    docks = [window.docks.by_key[key] for key in FIRST_SCREEN]
    assert all(dock.isVisible() and not dock.isFloating() for dock in docks)


def test_a_stored_layout_with_tabs_can_be_rearranged_in_a_maximised_window(open_window):
    first = open_window()
    first.files.open_example(EXAMPLES[2])
    first.docks.bring_up("teach")
    first.setWindowState(Qt.WindowState.WindowMaximized)
    first.close()
    window = open_window()
    assert not window.docks.by_key["teach"].isHidden()
    command(window, "Reset layout")
    assert window.docks.by_key["teach"].isHidden()


def test_the_dark_theme_reaches_every_picture(qtbot, window):
    command(window, "Dark")
    settle(qtbot, window)
    assert theme.current() is theme.DARK
    assert all(each.pixelColor(2, each.height() - 3).lightness() < 80 for each in pictures(window))
    command(window, "Light")


def test_the_manual_opens_once(window):
    for _ in range(2):
        command(window, "Manual")
    assert [manual.isVisible() for manual in window.findChildren(Manual)] == [True]


@pytest.mark.parametrize("title", ["&File", "&View"])
def test_a_letter_in_an_open_menu_never_edits_the_network(window, title, monkeypatch):
    monkeypatch.setattr(window.files, "choose_files", lambda tables_first=False: [])
    before, bar = window.session.documents.state, window.menuBar()
    QTest.keyClick(window.windowHandle(), title[1].lower(), Qt.KeyboardModifier.AltModifier)
    assert bar.activeAction().text() == title
    for letter in "io":
        QTest.keyClick(window.windowHandle(), letter)
        if not QApplication.activePopupWidget():
            break
    while popup := QApplication.activePopupWidget():
        popup.close()
    assert window.session.documents.state is before


def test_the_keys_reach_what_a_click_in_a_picture_does(qtbot, window):
    window.panels["weights"].canvas.grab()
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Space):
        QTest.keyClick(window.panels["weights"].canvas, key)
    assert window.session.selection.axes[-1] == (0, 9)


def test_every_control_has_a_name_and_every_rule_fits_the_controls(qtbot, window):
    for key in window.docks.by_key:
        for widget in window.panels[key].findChildren(QWidget):
            is_part = widget.objectName().startswith("qt_") or isinstance(widget, QTabBar)
            in_list = widget.window() is not window or isinstance(widget, QHeaderView)
            takes_focus = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
            if takes_focus and not (is_part or in_list):
                text = widget.text() if isinstance(widget, QAbstractButton) else ""
                assert len(widget.accessibleName() or text) > 1, (key, widget)
    area = window.panels["controls"].findChild(QScrollArea)
    window.panels["controls"].more.setChecked(True)
    for name in RULES:
        window.session.settings.choose_rule(name)
        window.panels["controls"].refresh()
        qtbot.wait(1)
        assert area.widget().minimumSizeHint().width() <= area.viewport().width(), name


def test_the_keyboard_stays_out_of_panels_behind_a_tab(qtbot, window):
    front, behind = (window.docks.by_key[key] for key in ("weights", "curve"))
    window.tabifyDockWidget(front, behind)
    behind.raise_()
    qtbot.wait(1)

    def reached_by_tab():
        for _ in range(100):
            window.focusNextChild()
            if behind.isAncestorOf(window.focusWidget()):
                return True
        return False

    assert reached_by_tab()
    front.raise_()
    qtbot.wait(1)
    assert not behind.isAncestorOf(window.focusWidget())
    assert not reached_by_tab()


def test_buttons_that_stay_pressed_follow_the_theme(qtbot, window):
    buttons = window.panels["controls"].findChildren(QToolButton)
    full_speed = next(b for b in buttons if b.defaultAction() is window.commands.full_speed)
    for choice, is_dark in (("dark", True), ("light", False)):
        window.choose_theme(choice)
        qtbot.wait(1)
        assert (full_speed.grab().toImage().pixelColor(4, 4).lightness() < 128) == is_dark
