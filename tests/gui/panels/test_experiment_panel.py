import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from simulator.analysis.experiments.running import run_experiment
from simulator.analysis.experiments.variations import Variation
from simulator.analysis.metrics.scores import evaluate
from simulator.gui.actions.experimenter import Experimenter
from simulator.gui.actions.player import Player
from simulator.gui.panels.experiments.panel import ExperimentPanel
from simulator.workspace.document_files import example_state
from simulator.workspace.examples import example_named
from simulator.workspace.runs.experiments import plan_for
from simulator.workspace.session import Session

COMPILING = 60_000  # Milliseconds.


@pytest.fixture
def panel(qtbot):
    session, owner = Session(), QWidget()
    session.begin(example_state(example_named("iris")))
    session.settings.set_epochs(20)
    qtbot.addWidget(owner)
    player = Player(session.listeners, session.documents, session.runs, session.training, owner)
    player.set_speed(1, full_speed=True)
    panel = ExperimentPanel(
        session.notices,
        session.documents,
        session.runs,
        session.experiments,
        session.training,
        Experimenter(session.listeners, session.experiments, owner),
    )
    panel.session = session  # For the tests, which look at all of it.
    qtbot.addWidget(panel)
    session.listeners.subscribe(panel.refresh)
    panel.resize(1100, 330)
    panel.show()
    yield panel
    panel.experimenter.abandon()
    qtbot.waitUntil(lambda: not panel.experimenter._worker.busy, timeout=COMPILING)


def start(qtbot, panel):
    with qtbot.waitSignal(panel.experimenter.ended, timeout=COMPILING):
        panel.go.trigger()


@pytest.mark.parametrize("folds", [1, 3])
def test_a_double_click_in_the_sorted_table_trains_that_run_again(qtbot, panel, folds):
    session, table, before = panel.session, panel.runs, panel.session.documents.state
    panel.form.run_count.setValue(2)
    panel.form.folds.setValue(folds)
    panel.form.add("hidden", "1, 3-3")
    panel.form.add("rate", "0,1; 0,5")
    start(qtbot, panel)
    assert session.documents.state is before and table.cells.rowCount() == 8 * folds
    assert len(set(panel.plot.columns()["settings"])) == panel.summary.cells.rowCount() == 4

    panel.tabs.setCurrentWidget(table)
    sse = [each.name for each in table.cells.columns].index("sse")
    table.sortByColumn(sse, Qt.SortOrder.AscendingOrder)
    first = table.visualRect(table.cells.index(0, 0)).center()
    qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=first)
    qtbot.mouseDClick(table.viewport(), Qt.MouseButton.LeftButton, pos=first)
    qtbot.waitUntil(lambda: session.runs.epoch == 20, timeout=COMPILING)
    best = min(session.experiments.result.rows, key=lambda row: row.training.sse)
    assert (
        evaluate(session.documents.network, session.documents.state.training_patterns).sse
        == best.training.sse
    )
    if best.held_out:
        assert (
            evaluate(session.documents.network, session.documents.state.validation_patterns).sse
            == best.held_out.sse
        )


def test_cancel_keeps_what_is_finished(qtbot, panel):
    panel.form.run_count.setValue(100_000)
    panel.go.trigger()
    qtbot.waitUntil(lambda: panel.progress.value() > 0, timeout=COMPILING)
    assert panel.go.text() == "Cancel"
    start(qtbot, panel)
    assert 0 < panel.runs.cells.rowCount() < 100_000 and "Cancelled" in panel.caption.text()


def test_opening_other_documents_abandons_it(qtbot, panel):
    panel.form.run_count.setValue(100_000)
    panel.go.trigger()
    panel.session.begin(example_state(example_named("xor")))
    qtbot.waitUntil(lambda: not panel.experimenter._worker.busy, timeout=COMPILING)
    assert panel.session.experiments.result is None and panel.go.text() == "Start"


@pytest.mark.parametrize(("values", "message"), [("x", "layer size"), ("9999999", "limits")])
def test_a_bad_value_is_explained_in_the_panel(qtbot, panel, values, message):
    panel.form.add("hidden", values)
    panel.go.trigger()
    qtbot.waitUntil(panel.problem.isVisible, timeout=COMPILING)
    assert message in panel.problem.text() and panel.go.text() == "Start"


def test_it_follows_the_sessions_experiment_at_any_width(qtbot, panel):
    plan = plan_for(
        panel.session.documents, panel.session.runs, 2, (Variation.parse("epochs=0,5"),), folds=2
    )
    panel.session.experiments.keep(run_experiment(plan))
    assert panel.form.plan().variations == plan.variations and panel.form.folds.value() == 2
    for width, tabs in ((520, 4), (1100, 3), (520, 4)):
        panel.resize(width, 280)
        assert (panel.width(), panel.height(), panel.tabs.count()) == (width, 280, tabs)
        panel.logarithmic.toggle()
        assert not panel.grab().isNull()
    with qtbot.waitSignal(panel.export_wanted):
        panel.export.trigger()
    panel.session.experiments.keep(None)
    assert not (panel.summary.cells.rowCount() or panel.plot.columns() or panel.export.isEnabled())
