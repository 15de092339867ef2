import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest

from simulator.gui.actions import lesson_guide
from simulator.gui.stage.buttons import Button
from simulator.gui.stage.controls import OptionsField, SliderField
from simulator.gui.widgets import motion, theme
from simulator.i18n import with_minus_signs
from simulator.workspace.examples import example_named
from simulator.workspace.lessons.file import Lesson
from simulator.workspace.stage.controls import Slider
from tests.gui.driving import PATIENCE, click, command

Key = Qt.Key
LESSON = r"""
format = 1
title = "<b>XOR</b>"
panels = ["network", "curve"]
network.example = "xor"
patterns.example = "xor"
training.rule = "Std_Backpropagation"

[[step]]
text = 'Train. Then look at \(\eta\).'
headline = "<i>Watch</i> the links."
finding = "They moved."
formula = '\Delta w = \eta \delta o'
controls = ["train", "set rate 0.01 10", "present"]
do = "train 40"
check = "epoch = 40"

[[step]]
text = "Look at the plane. It has two inputs."
panels = ["plane", "network"]
picture = "red.png"
figures = ["links"]
do = "select 6"
"""


@pytest.fixture
def stage(qtbot, window, tmp_path, monkeypatch):
    monkeypatch.setattr(lesson_guide, "LINGER_MILLISECONDS", 0)
    red = QImage(40, 30, QImage.Format.Format_RGB32)
    red.fill(QColor("red"))
    red.save(str(tmp_path / "red.png"))
    (tmp_path / "mine.toml").write_text(LESSON)
    window.files.open_lesson(Lesson(tmp_path / "mine.toml"))
    qtbot.wait(10)
    return window.staging.stage


def press(window, key):
    QTest.keyClick(window.windowHandle(), key)
    QTest.qWait(10)


def fields(stage, kind):
    return [each for each in stage.controls.fields if isinstance(each, kind)]


def test_it_shows_what_the_step_declares_and_nothing_else(window, stage):
    assert list(stage.scenery.shown) == ["network", "curve", "formula"]
    assert [each.words() for each in fields(stage, Button)] == ["▶ Train", "Reset"]
    assert stage.headline.text() == "<i>Watch</i> the links."
    assert stage.headline.textFormat() == Qt.TextFormat.PlainText
    assert not any(dock.isVisible() for dock in window.docks.by_key.values())
    assert not (window.statusBar().isVisible() or window.banner.isVisible())


def test_a_clicker_does_the_step_hurries_it_and_then_goes_on(qtbot, window, stage):
    window.commands.player.set_speed(0.01, full_speed=False)
    press(window, Key.Key_PageDown)
    assert window.guide.busy and stage.headline.text() != "They moved."
    press(window, Key.Key_PageDown)
    qtbot.waitUntil(lambda: stage.headline.text() == "They moved.", timeout=PATIENCE)
    assert window.session.runs.epoch == 40 and not window.commands.player.full_speed
    press(window, Key.Key_PageDown)
    assert stage.headline.text() == "Look at the plane."
    assert stage.figures.text() == f"Links: {len(window.session.documents.network.links)}"
    picture = stage.scenery.shown["image"].grab().toImage()
    assert picture.pixelColor(picture.rect().center()) == QColor("red")
    press(window, Key.Key_PageUp)
    assert window.guide.progress.at == window.session.runs.epoch == 0


@pytest.mark.parametrize("on_stage", [True, False])
@pytest.mark.parametrize("before", [Key.Key_F11, Key.Key_Alt])
def test_keys_work_in_full_screen_and_after_a_tap_on_alt(qtbot, window, stage, on_stage, before):
    if not on_stage:
        press(window, Key.Key_F3)
    assert window.staging.is_on == on_stage
    for key in (Key.Key_F4, Key.Key_F5):
        window.guide.restart.trigger()
        press(window, before)
        press(window, key)
        assert window.guide.busy or window.session.runs.running or window.session.runs.epoch


def test_its_controls_change_the_documents_and_can_be_undone(qtbot, window, stage):
    session, [slider], [rows] = (
        window.session,
        *(fields(stage, k) for k in (SliderField, OptionsField)),
    )
    before = session.documents.state.training.settings["rate"]
    click(slider.track, QPoint(slider.track.width() - 1, 5))
    assert session.documents.state.training.settings["rate"] == 10
    for _ in range(20):
        QTest.keyClick(slider.track, Key.Key_Left)
        qtbot.wait(1)
    assert session.documents.state.training.settings["rate"] == 5
    session.history.undo()
    qtbot.waitUntil(lambda: slider.figure.text() == f"{before:g}")
    click(rows.buttons[2], QPoint(5, 5))
    assert session.view.pattern == 2


@pytest.mark.parametrize("welcome", [True, False])
def test_steps_glide_unless_the_system_asks_for_rest(qtbot, window, stage, monkeypatch, welcome):
    monkeypatch.setattr(motion, "is_welcome", lambda: welcome)
    window.guide.next.trigger()
    assert stage.scenery.transition.isVisible() == welcome
    assert not stage.grab().isNull()
    qtbot.waitUntil(lambda: not stage.scenery.transition.isVisible())


def test_type_and_lines_grow_with_the_screen_and_shrink_again_at_the_workbench(
    qtbot, window, stage
):
    def sizes(width, height):
        window.resize(width, height)
        qtbot.wait(10)
        return stage.scenery.main.font().pointSizeF(), theme.scaled(1), stage.bar.height()

    small, large = sizes(1366, 768), sizes(2732, 1536)
    assert large == pytest.approx([2 * each for each in small], rel=0.02)
    window.staging.leave()
    assert theme.scaled(1) == 1


def test_the_text_comes_with_its_formula(window, stage):
    press(window, Key.Key_F2)
    assert stage.text.isVisible() and stage.text.text.text().count("<img") == 1
    assert stage.text.geometry().left() > stage.scenery.geometry().right()


def test_the_workbench_has_the_steps_panels_and_other_work_ends_the_stage(window, stage):
    window.guide.next.trigger()
    command(window, "Workbench")
    docks = window.docks.by_key
    assert docks["plane"].isVisible() and docks["lesson"].isVisible()
    command(window, "Stage")
    window.files.open_example(example_named("encoder"))
    assert not window.staging.is_on and docks["codes"].isVisible() and docks["lesson"].isHidden()


def test_own_work_goes_on_the_stage_and_finds_its_layout_again(qtbot, window):
    places = {key: dock.geometry() for key, dock in window.docks.by_key.items() if dock.isVisible()}
    press(window, Key.Key_F3)
    stage = window.staging.stage
    assert list(stage.scenery.shown) == ["network", "codes", "curve"]
    assert stage.figures.text().endswith("of 8 right") and not stage.do_button.isVisible()
    press(window, Key.Key_F3)
    assert {key: window.docks.by_key[key].geometry() for key in places} == places


def test_esc_leaves_full_screen_after_a_tap_on_alt(window, stage):
    press(window, Key.Key_F11)
    press(window, Key.Key_Alt)
    press(window, Key.Key_Escape)
    assert not window.staging.full_screen


def test_space_stays_on_the_stage_after_the_slider_that_had_the_focus_has_gone(window, stage):
    fields(stage, SliderField)[0].track.setFocus()
    window.guide.next.trigger()
    QTest.qWait(30)
    press(window, Key.Key_Space)
    QTest.qWait(30)
    assert window.staging.is_on and stage.hasFocus()


def test_a_slider_with_nowhere_to_go_stands_at_its_start(qtbot):
    trained = Slider("Rewind", 0, 40, lambda: 40, print, whole=True)
    field = SliderField(trained)
    qtbot.addWidget(field)
    field.follow(trained)
    field.follow(trained._replace(high=0, value=lambda: 0))
    click(field.track, QPoint(field.track.width() - 1, 5))
    assert field.track.value() == 0


def test_negative_numbers_have_minus_signs(qtbot):
    weight = Slider("Weight", -5, 5, lambda: -1.5, print)
    field = SliderField(weight)
    qtbot.addWidget(field)
    field.follow(weight)
    assert field.figure.text() == "−1.5"
    assert with_minus_signs("-2 · SSE 1e-05 · 8-3-8 · line-1") == "−2 · SSE 1e−05 · 8-3-8 · line-1"
