import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from simulator.errors import FileError
from simulator.gui.actions import lesson_guide
from simulator.gui.actions.experimenter import Experimenter
from simulator.gui.actions.player import Player
from simulator.gui.panels.lessons.lesson import NO_TICK, TICK, LessonPanel
from simulator.workspace.document_files import example_state
from simulator.workspace.examples import EXAMPLES
from simulator.workspace.lessons.file import Lesson
from simulator.workspace.session import Session

COMPILING = 60_000  # Milliseconds.
LESSON = """
format = 1
title = "<b>XOR</b>"
panels = ["network", "curve"]
network.example = "xor"
patterns.example = "xor"

[[step]]
text = "Train."
do = ["train 40", "present 3"]
check = ["epoch = 40", "pattern = 3"]
result = "Trained."

[[step]]
text = "Look."
panels = ["plane", "maps"]
do = "select 6"
"""


@pytest.fixture
def panel(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(lesson_guide, "LINGER_MILLISECONDS", 0)
    session, owner = Session(), QWidget()
    qtbot.addWidget(owner)
    player = Player(session.listeners, session.documents, session.runs, session.training, owner)
    experimenter = Experimenter(session.listeners, session.experiments, owner)
    panel = LessonPanel(lesson_guide.Guide(session, player, experimenter, owner))
    qtbot.addWidget(panel)
    panel.guide.player.set_speed(1, full_speed=True)
    session.listeners.subscribe(panel.refresh)
    panel.session = session  # For the tests, which look at all of it.
    (tmp_path / "mine.toml").write_text(LESSON)
    panel.guide.open_lesson(Lesson(tmp_path / "mine.toml"))
    panel.resize(300, 400)
    panel.show()
    yield panel
    session.training.pause()
    qtbot.waitUntil(lambda: not panel.guide.player._compiler.busy, timeout=COMPILING)


EXPERIMENT = """
format = 1
title = "Many"
network.example = "xor"
patterns.example = "xor"

[[step]]
text = "Repeat."
do = ["epochs {epochs}", "experiment 4 rate=1,2", "export"]
check = "runs = 8"

[[step]]
text = "Stop."
do = ["stop sse 2", "train 500", "present 3"]
check = ["stopped = target", "pattern = 3"]
"""


def open_experiment(panel, tmp_path, epochs):
    (tmp_path / "many.toml").write_text(EXPERIMENT.format(epochs=epochs))
    panel.guide.open_lesson(Lesson(tmp_path / "many.toml"))
    commands = []
    panel.guide.command_wanted.connect(
        lambda name: commands.append((name, panel.guide.progress.done))
    )
    return commands


def ticks(panel):
    return [line.text()[0] for line in panel.checks if line.isVisible()]


def do_it(qtbot, panel):
    qtbot.mouseClick(panel.do_button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: not panel.guide.busy, timeout=COMPILING)


def start_slowly(qtbot, panel):
    panel.guide.player.set_speed(1, full_speed=False)
    panel.guide.do_it.trigger()
    qtbot.waitUntil(lambda: panel.session.runs.epoch > 0, timeout=COMPILING)
    assert panel.session.runs.running and panel.guide.do_it.text() == "Stop"


def test_do_it_trains_through_the_player_and_then_goes_on(qtbot, panel):
    assert ticks(panel) == [NO_TICK, NO_TICK] and not panel.result.isVisible()
    start_slowly(qtbot, panel)
    assert panel.session.view.pattern == 0
    panel.guide.player.set_speed(1, full_speed=True)
    qtbot.waitUntil(lambda: not panel.guide.busy)
    assert (panel.session.runs.epoch, panel.session.view.pattern) == (40, 2)
    assert ticks(panel) == [TICK, TICK] and panel.result.text() == "Trained."


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda panel: panel.guide.player.toggle(),
        lambda panel: panel.guide.do_it.trigger(),
        lambda panel: panel.session.history.undo(),
        lambda panel: panel.guide.restart.trigger(),
    ],
)
def test_an_interruption_cancels_the_rest_of_the_step(qtbot, panel, interrupt):
    start_slowly(qtbot, panel)
    interrupt(panel)
    qtbot.wait(30)
    assert not (panel.guide.busy or panel.session.runs.running) and panel.session.view.pattern == 0
    panel.guide.player.set_speed(1, full_speed=True)
    do_it(qtbot, panel)
    assert ticks(panel) == [TICK, TICK]


def test_stopping_while_the_compiler_works_does_nothing_later(qtbot, panel):
    panel.guide.do_it.trigger()
    assert panel.guide.player.waiting
    panel.guide.do_it.trigger()
    qtbot.waitUntil(lambda: not panel.guide.player.waiting, timeout=COMPILING)
    qtbot.wait(30)
    assert panel.session.runs.epoch == 0 and not panel.session.runs.running


def test_doing_it_by_hand_gets_the_tick(panel):
    panel.session.view.show(2)
    assert ticks(panel) == [NO_TICK, TICK]


def test_back_and_next_stop_at_the_ends(panel):
    assert not panel.guide.back.isEnabled()
    panel.guide.next.trigger()
    assert (panel.position.text(), panel.text.text()) == ("Step 2 of 2", "Look.")
    assert not panel.guide.next.isEnabled()
    panel.guide.back.trigger()
    assert panel.position.text() == "Step 1 of 2"


def test_an_action_that_no_longer_fits_says_why(qtbot, panel):
    do_it(qtbot, panel)
    panel.guide.next.trigger()
    panel.session.network_editor.select([2])
    panel.session.network_editor.delete()
    do_it(qtbot, panel)
    assert panel.problem.text() == '"select 6": the network has no unit "6"'
    do_it(qtbot, panel)
    assert panel.session.selection.units == (5,) and not panel.problem.isVisible()


def test_other_documents_end_the_lesson(qtbot, panel):
    start_slowly(qtbot, panel)
    panel.session.begin(example_state(EXAMPLES[0]))
    assert panel.guide.lesson is None and not (panel.guide.busy or panel.guide.do_it.isEnabled())


def test_a_broken_lesson_leaves_the_open_one(panel, tmp_path):
    lesson, state = panel.guide.lesson, panel.session.documents.state
    (tmp_path / "broken.toml").write_text(LESSON.replace("select 6", "select 7"))
    with pytest.raises(FileError, match="step 2"):
        panel.guide.open_lesson(Lesson(tmp_path / "broken.toml"))
    assert panel.guide.lesson is lesson and panel.session.documents.state is state


def test_text_is_plain_and_scrolls(qtbot, panel, tmp_path):
    assert panel.title.text() == "<b>XOR</b>"
    assert {each.textFormat() for each in panel.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    (tmp_path / "long.toml").write_text(LESSON.replace("Train.", "Train it well. " * 200))
    panel.guide.open_lesson(Lesson(tmp_path / "long.toml"))
    qtbot.waitUntil(lambda: panel.page.verticalScrollBar().maximum() > 0)
    assert panel.text.height() >= panel.text.heightForWidth(panel.text.width())
    assert (panel.width(), panel.height()) == (300, 400)


def test_do_it_waits_for_an_experiment_and_goes_on_after_an_early_stop(qtbot, panel, tmp_path):
    commands = open_experiment(panel, tmp_path, 10)
    do_it(qtbot, panel)
    assert commands == [("export", True)]
    panel.guide.next.trigger()
    do_it(qtbot, panel)
    assert ticks(panel) == [TICK, TICK] and panel.session.runs.epoch < 500
    result = panel.session.experiments.result
    panel.guide.restart.trigger()
    assert panel.session.experiments.result is None
    panel.session.history.undo()
    assert panel.session.experiments.result is result


def test_leaving_the_step_stops_its_experiment(qtbot, panel, tmp_path):
    commands, experimenter = open_experiment(panel, tmp_path, 100_000), panel.guide._experimenter
    experimenter.changed.connect(
        lambda: (
            experimenter.experiment
            and panel.guide._timer.singleShot(0, panel.guide.restart.trigger)
        )
    )
    with qtbot.waitSignal(experimenter.ended, timeout=COMPILING) as ended:
        panel.guide.do_it.trigger()
    qtbot.waitUntil(lambda: not experimenter._worker.busy, timeout=COMPILING)
    assert ended.args == [False] and not (
        panel.guide.busy or commands or panel.session.experiments.result
    )
