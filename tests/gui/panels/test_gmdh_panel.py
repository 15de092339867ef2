from importlib.resources import files
from pathlib import Path

from simulator.workspace.coursework.fitting import Assignment
from tests.gui.driving import choose, settle


def test_the_panel_follows_the_growth_of_each_class_and_gives_the_formula_as_text(qtbot, window):
    iris = Path(str(files("simulator.patterns") / "iris.csv"))
    session = window.session
    session.begin(Assignment(iris, kind="gmdh").session().documents.state)
    settle(qtbot, window)
    panel = window.panels["gmdh"]
    assert panel.isVisible() and not panel.layers
    for _ in range(3):
        session.training.step_epoch()
        settle(qtbot, window)
    panel.output_choice.setCurrentIndex(1)
    settle(qtbot, window)
    panel.canvas.grab()
    assert len(panel.layers) > 1 and "versicolor" in panel.names().values()
    assert "of 6 candidates" in panel.canvas.hint(panel.canvas.boxes[1, 0].center())
    choose(panel.view_choice, "formula")
    settle(qtbot, window)
    assert panel.text.isVisible() and "[species=virginica] = " in panel.text.toPlainText()
