import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QFileDialog

from simulator.gui.stage.studio import settle
from simulator.gui.widgets import theme
from simulator.workspace.examples import example_named
from simulator.workspace.lessons.file import bundled_lessons
from simulator.workspace.playground.networks import OFFERS
from tests.gui.driving import LEFT, PATIENCE, click, command, drag, picture
from tests.gui.legibility import faults_of


@pytest.fixture
def stage(window):
    QTest.mouseClick(window.panels["controls"].playground, LEFT)
    QTest.qWait(30)
    return window.staging.stage


def tiles_of(stage):
    QTest.qWait(30)
    return stage.scenery.panels["tiles"].canvas


def middle(thing):
    return thing.place.center().toPoint()


def tile_of(canvas, unit):
    return next(each for each in canvas.scene.tiles if each.unit == unit)


def pick(stage, label, text):
    QTest.qWait(30)
    menu = stage.playground.band.fields[label].menu
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text() == text).trigger()
    QTest.qWait(30)


def test_it_opens_on_the_stage_and_comes_back_from_the_workbench(window, stage):
    assert window.staging.is_on and list(stage.scenery.shown) == ["tiles", "plane", "curve"]
    state = window.session.documents.state
    window.staging.leave()
    command(window, "Playground")
    assert window.staging.is_on and window.session.documents.state is state
    window.files.open_example(example_named("xor"))
    assert not window.staging.is_on


def test_train_runs_on_until_it_is_paused(qtbot, window, stage):
    runs, epochs = window.session.runs, window.session.documents.state.training.epochs
    window.commands.player.set_speed(32, full_speed=False)
    window.commands.train.trigger()
    qtbot.waitUntil(lambda: runs.epoch > 2 * epochs, timeout=PATIENCE)
    stage.playground.buttons["xor"].click()
    assert runs.running and runs.epoch < epochs
    window.commands.train.trigger()
    assert not runs.running


def test_plus_stays_under_the_mouse_and_undo_takes_it_back(window, stage):
    plus = middle(tiles_of(stage).scene.headings.buttons[1])
    for _ in range(5):
        click(tiles_of(stage), plus)
    assert stage.playground.designer.hidden == (8, 3)
    command(window, "Undo")
    stage.playground.band.fields["Hidden layers"].more.click()
    assert stage.playground.designer.hidden == (7, 3, 3)


def test_a_tile_is_pointed_at_marked_and_switched_on(window, stage):
    canvas, selection = tiles_of(stage), window.session.selection
    before = picture(plane := stage.scenery.panels["plane"].picture)
    canvas.hint(middle(tile_of(canvas, 3)).toPointF())
    QTest.qWait(30)
    assert selection.pointed == 3 and picture(plane) != before
    click(canvas, middle(tile_of(canvas, 3)))
    assert selection.units == (3,)
    click(canvas, middle(canvas.scene.tiles[4]))
    assert window.session.documents.state.training_patterns.column_names[2] == "x·y"


def test_a_tile_has_the_colours_of_its_unit(window, stage):
    canvas, network = tiles_of(stage), window.session.documents.network
    place, image = tile_of(canvas, 2).place, picture(canvas)
    weights = network.weights[network.links.targets == 2]
    for x, y in ((-4, -4), (4, -4), (-4, 4)):
        sent = np.tanh(weights @ [x, y] + network.biases[2])
        at = place.center().toPoint() + QPoint(x, -y) * (place.width() / 12)
        wanted = theme.current().sign_pixels(np.array([0.85 * sent]))[0]
        assert image.pixelColor(at).getRgb()[:3] == pytest.approx(wanted.tolist(), abs=15)


def test_at_the_workbench_a_tile_grows_in_place(window):
    window.files.open_example(example_named("xor"))
    window.docks.bring_up("tiles")
    canvas = window.panels["tiles"].canvas
    QTest.qWait(30)
    before = picture(canvas)
    canvas.setFocus()
    QTest.keyClick(canvas, Qt.Key.Key_Right)
    assert canvas.pointed.unit == 0 and picture(canvas) != before
    assert len(canvas.columns()) == 2 + len(window.session.documents.network.units)


def test_points_are_drawn_with_the_chosen_class(window, stage):
    stage.playground.buttons["drawn"].click()
    QTest.qWait(30)
    stage.playground.data.fields["A click adds"].buttons[1].click()
    plane = stage.scenery.panels["plane"].picture
    click(plane, plane.frame().pixel(-4, 5).toPoint())
    points = window.session.documents.state.training_patterns
    assert len(points) == 3 and points.targets[-1] == 1
    assert points.inputs[-1] == pytest.approx([-4, 5], abs=0.1)
    drag(plane, *(plane.frame().pixel(x, -5).toPoint() for x in (-4, 4)))
    assert len(window.session.documents.state.training_patterns) == 6


def test_a_table_of_ones_own(window, stage, monkeypatch):
    path = example_named("iris").patterns_path.with_suffix(".csv")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    monkeypatch.setattr(QDialog, "exec", lambda _: True)
    stage.playground.buttons["table"].click()
    assert [len(each.patterns) for each in window.session.documents.state.sets] == [105, 45]
    assert tiles_of(stage).scene and window.session.runs.current


def test_the_other_pictures_and_families_come_up_legibly(window, stage):
    for text, key in (
        ("Error surface", "surface"),
        ("Arithmetic", "arithmetic"),
        ("Units", "tiles"),
    ):
        pick(stage, "Show", text)
        assert next(iter(stage.scenery.shown)) == key
    for kind in OFFERS:
        stage.playground.designer.choose_kind(kind)
        settle(stage)
        tiles_of(stage).exporting = True  # Its words are otherwise in a picture that is kept.
        assert not faults_of(stage, stage.scenery.main), kind


def test_a_saved_playground_reopens_on_the_stage(window, stage, saving_as, tmp_path):
    stage.playground.buttons["moons"].click()
    saving_as(path := tmp_path / "p.snnslab")
    window.files.save(window.session.project_file.source)
    window.files.open_example(example_named("xor"))
    window.files.open([path])
    QTest.qWait(30)
    assert window.staging.is_on and stage.playground.buttons["moons"].isChecked()


def test_plus_works_in_the_lesson_too(window, stage):
    window.files.open_lesson(next(x for x in bundled_lessons() if x.key == "27-hidden-units"))
    canvas = tiles_of(stage)
    click(canvas, middle(canvas.scene.headings.buttons[1]))
    assert len(window.session.documents.network.hidden) == 2
    assert window.guide.lesson and not stage.playground.rail.isVisible()


def test_a_link_tells_its_weight_and_a_click_gives_it_a_slider(window, stage):
    canvas, documents = tiles_of(stage), window.session.documents
    links = documents.network.links
    [link] = np.flatnonzero((links.sources == 0) & (links.targets == 2))
    source, target = (tile_of(canvas, unit).place for unit in (0, 2))
    on_it = QPoint(round(target.left() - 3), round(target.center().y() - target.height() / 15))
    assert source.right() < on_it.x()
    assert canvas.hint(on_it.toPointF()).endswith(f"{documents.network.weights[link]:.5g}")
    assert canvas.hint(target.center()).endswith(f"bias {documents.network.biases[2]:.5g}")
    click(canvas, on_it)
    QTest.qWait(30)
    track = stage.controls.fields[-1].track
    click(track, QPoint(0, 5))
    assert documents.network.weights[link] == -6
    click(tiles_of(stage), QPoint(1, 1))
    QTest.qWait(30)
    assert stage.controls.fields[-1].control.label == "Rewind"


def test_the_tile_whose_arithmetic_is_shown_is_marked(window, stage):
    pick(stage, "Show", "Arithmetic")
    for _ in range(2):
        window.commands.next_phase.trigger()
    canvas = tiles_of(stage)
    image, places = picture(canvas), (tile_of(canvas, unit).place for unit in (2, 3))
    edges = [image.pixelColor(round(at.center().x()), round(at.top())).name() for at in places]
    assert edges[0] == theme.current().highlight != edges[1]


@pytest.mark.parametrize("key", [Qt.Key.Key_PageDown, Qt.Key.Key_Space])
def test_a_clicker_trains_and_pauses(window, stage, key):
    for is_running in (True, False):
        QTest.keyClick(window.windowHandle(), key)
        assert window.session.runs.running == is_running


def test_after_a_crash_it_comes_back_on_the_stage(qtbot, window, stage, open_window, dialogs):
    stage.playground.designer.draw_by_hand(2)
    window.session.pattern_editor.add_point([1, 5], 1)
    path = window.autosave.writer.path
    qtbot.waitUntil(path.exists, timeout=PATIENCE)
    path.with_name("crashed.json").write_bytes(path.read_bytes())
    second, dialogs.answer = open_window(), "Recover"
    second.welcome([])
    assert second.staging.is_on and len(second.session.documents.state.training_patterns) == 3
