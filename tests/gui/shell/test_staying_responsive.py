"""Work that the window puts off is still done, and work that nobody can see is dropped."""

import subprocess
import sys
import threading

import numpy as np
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import simulator
from simulator.gui.panels.network.drawing.scene import STRONGEST_LINKS, links_to_draw
from simulator.gui.shell.workbench import warming
from simulator.gui.widgets.plots.backdrop import Backdrop
from simulator.gui.widgets.rule_widgets import RuleList
from simulator.kernel.training.rules import RULES
from simulator.long_work import Cancelled
from simulator.workspace.lessons.file import MOST_CHECKS, bundled_lessons
from simulator.workspace.lessons.staging import MOST_FIGURES
from simulator.workspace.state import Source, State
from tests.gui.driving import PATIENCE, settle


def curtains_of(window):
    docks = window.docks.by_key.values()
    children = (each for dock in docks for each in dock.children() if type(each) is QWidget)
    return [each for each in children if each.isVisible()]


def test_rearranged_panels_all_come_into_view(qtbot, window):
    window.arrangement.reset()
    assert curtains_of(window)
    qtbot.waitUntil(lambda: not curtains_of(window), timeout=PATIENCE)


def test_with_large_documents_they_are_also_refreshed_in_turns(qtbot, window):
    window.frames.is_crowded, panel = True, window.panels["weights"]
    window.arrangement.reset()
    assert not panel.updatesEnabled()
    qtbot.waitUntil(panel.updatesEnabled, timeout=PATIENCE)


def test_a_panel_behind_a_tab_catches_up_only_if_it_has_missed_something(window, monkeypatch):
    panel, refreshes = window.panels["weights"], []
    monkeypatch.setattr(panel, "refresh", lambda: refreshes.append(1))
    for has_news in (False, True):
        panel.set_in_front(False)
        if has_news:
            window.session.view.show_neighbour(1)
        panel.set_in_front(True)
        assert len(refreshes) == has_news


def test_a_hidden_panel_drops_its_question_and_asks_again_when_shown(qtbot, window, monkeypatch):
    window.docks.bring_up("importance")
    panel, gate = window.panels["importance"], threading.Event()
    qtbot.waitUntil(lambda: not panel.worker.busy, timeout=PATIENCE)
    work = panel.worker._work
    monkeypatch.setattr(panel.worker, "_work", lambda job: (gate.wait(), work(job)))
    window.session.training.new_weights()
    panel.refresh()
    window.docks.by_key["importance"].hide()
    gate.set()
    qtbot.waitUntil(lambda: not panel.worker.busy, timeout=PATIENCE)
    assert not panel.worker.is_current
    window.docks.bring_up("importance")
    qtbot.waitUntil(lambda: panel.worker.is_current, timeout=PATIENCE)


def test_the_list_of_rules_is_completed_once_another_rule_is_looked_for(qtbot, window):
    session = window.session
    qtbot.addWidget(
        rules := RuleList(session.documents, session.runs, session.view, session.settings)
    )
    rules.follow()
    assert rules.count() == 1 and rules.currentText() == session.documents.rule.name
    assert rules.findData("Rprop") > 0 and rules.count() == len(RULES)
    assert rules.currentText() == session.documents.rule.name


def test_a_backdrop_is_stretched_at_first_and_drawn_anew_later(qtbot):
    qtbot.addWidget(widget := QWidget())
    widget.resize(40, 10)
    backdrop, paintings = Backdrop(widget), []

    def right_end(width):
        def paint(painter):
            paintings.append(width)
            painter.fillRect(QRectF(0, 0, width, 10), "red")

        (image := QImage(40, 10, QImage.Format.Format_RGB32)).fill("white")
        with QPainter(image) as painter:
            backdrop.draw(painter, "the same", QRectF(0, 0, width, 10), paint)
        return image.pixelColor(30, 5).name()

    assert (right_end(20), right_end(40), paintings) == ("#ffffff", "#ff0000", [20])
    qtbot.waitUntil(lambda: right_end(40) == "#ff0000" and paintings == [20, 40], timeout=PATIENCE)


def test_warming_up_imports_no_compiler():
    code = (
        "import sys, importlib, simulator.gui.shell.workbench.warming as warming;"
        "[*map(importlib.import_module, warming.MODULES)];"
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_warming_up_sets_the_stage_unseen(qtbot, window, monkeypatch):
    monkeypatch.setattr(warming, "MODULES", ())
    monkeypatch.setattr(warming, "_FIRST_MILLISECONDS", 0)
    warming.warm_up(window, lambda: False, lambda: window.staging)
    panels = lambda: "stage" in vars(window.staging) and window.staging.stage.scenery.panels.made  # noqa: E731
    qtbot.waitUntil(lambda: "tiles" in (panels() or ()), timeout=PATIENCE)
    assert not any(each.isVisible() for each in (window.staging.stage, *panels().values()))
    window.open_playground()
    assert [key for key, each in panels().items() if each.isVisible()] == [
        "curve",
        "plane",
        "tiles",
    ]


def test_new_panels_of_an_arrangement_come_in_turns(qtbot, window):
    window.docks.arrange(["fit", "scores", "curve"])
    assert "fit" not in window.panels.made
    qtbot.waitUntil(lambda: not window.panels.coming, timeout=PATIENCE)
    shown = [window.panels.made[key] for key in ("fit", "scores")]
    assert all(each.isVisible() and each.in_front and each.width() > 200 for each in shown)


def test_a_panel_gets_its_place_when_the_menu_first_shows_it(qtbot, window):
    dock = window.docks.by_key["inspector"]
    assert window.dockWidgetArea(dock) == Qt.DockWidgetArea.NoDockWidgetArea
    dock.toggleViewAction().trigger()
    assert window.tabifiedDockWidgets(dock) and dock.widget().isVisible()
    qtbot.waitUntil(lambda: not window.docks.is_covered(dock.widget()), timeout=PATIENCE)


def test_a_picture_is_painted_before_the_mouse_asks_it_anything(qtbot, window, monkeypatch):
    settle(qtbot, window)
    canvas, paintings = window.panels["network"].canvas, []
    monkeypatch.setattr(canvas, "draw", lambda painter: paintings.append(1))
    canvas.repaint()
    assert not paintings
    QTest.mouseClick(canvas, Qt.MouseButton.MiddleButton, pos=QPoint(2, 2))
    assert paintings


def test_a_slow_figure_comes_later_unless_a_command_or_a_slide_needs_it(qtbot, window):
    figures, gate, news = window.session.slow_figures, threading.Event(), []
    window.session.listeners.subscribe(lambda: news.append(1))

    def doubled(number):
        gate.wait(PATIENCE)
        return 2 * number

    assert figures.get(doubled, 1, may_lag=True) is None
    gate.set()
    qtbot.waitUntil(lambda: bool(news), timeout=PATIENCE)
    gate.clear()
    assert figures.get(doubled, 1, may_lag=True) == 2
    assert figures.get(doubled, 2, may_lag=True) is None
    gate.set()
    figures.catch_up()
    assert figures.get(doubled, 2, may_lag=True) == 4
    with window.staging.stage.as_slide():
        assert figures.get(threading.get_ident, may_lag=True) == threading.get_ident()


def test_very_many_links_can_be_selected_changed_and_deleted(qtbot, window):
    session, network = window.session, simulator.new("120-100-2")
    strongest = np.argsort(abs(network.weights))[-STRONGEST_LINKS:]
    assert set(links_to_draw(network, ())) == set(strongest)
    session.begin(State.afresh(network, Source("wide.net"), ()))
    window.docks.bring_up("inspector")
    session.network_editor.select(network.hidden)
    session.network_editor.select_incoming_links()
    session.network_editor.set_weight(0.25)
    QApplication.processEvents()
    assert (session.documents.network.weights == 0.25).sum() == 12_000
    session.network_editor.delete()
    assert len(session.documents.network.links) == 200


def test_no_slow_figure_of_a_step_pushes_another_out(window):
    figures, asked = window.session.slow_figures, []
    for _ in range(2):
        for number in range(MOST_CHECKS + MOST_FIGURES):
            figures.get(asked.append, number, may_lag=False)
    assert len(asked) == MOST_CHECKS + MOST_FIGURES
    window.session.training.new_weights()
    figures.get(asked.append, 0, may_lag=False)
    assert asked[-1] == 0


def test_cancelling_the_wait_for_a_figure_ends_do_it(window, monkeypatch):
    def cancelled():
        raise Cancelled

    window.files.open_lesson(bundled_lessons()[0])
    monkeypatch.setattr(window.session.slow_figures, "catch_up", cancelled)
    assert window.guide.do_it.isEnabled()
    window.guide.do_it.trigger()
    assert not window.guide.busy


def test_a_panel_that_was_put_away_comes_back_as_a_tab(qtbot, window):
    window.docks.bring_up("plane")
    window.arrangement.reset()
    for _ in range(2):
        window.staging.toggle()
    window.docks.bring_up("plane")
    assert window.docks.by_key["codes"] in window.tabifiedDockWidgets(window.docks.by_key["plane"])


def test_the_windows_own_menu_lists_panels_that_were_never_shown(window):
    assert window.docks.by_key["inspector"].toggleViewAction() in window.createPopupMenu().actions()


def test_the_editor_may_widen_the_window(qtbot, window):
    lesson = next(each for each in bundled_lessons() if each.key.startswith("07"))
    window.showNormal()
    window.resize(900, 700)
    window.files.open_lesson(lesson)
    qtbot.wait(100)
    window.authoring.edit_copy(lesson)
    qtbot.wait(200)
    assert window.authoring.editor.isVisible()
