import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from simulator.errors import UserError
from simulator.formats.files import save_file
from simulator.gui.dialogs.new_network_dialog import NewNetworkDialog
from simulator.gui.panels.network.editing_canvas import Tool
from simulator.model.editing.pattern_editing import blank_patterns
from simulator.model.network import Role
from simulator.model.wiring.layered import Wiring
from simulator.workspace import document_files
from simulator.workspace.examples import example_named
from simulator.workspace.state import SetRole
from tests.builders import XOR, random_patterns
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

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def accepting(monkeypatch):
    """Accept every dialog as it comes up."""
    monkeypatch.setattr(QDialog, "exec", lambda dialog: dialog.accept() or dialog.result())


def use(window, tool):
    window.panels["network"].tools[tool].trigger()
    window.panels["network"].canvas.grab()
    return window.panels["network"].canvas


@pytest.mark.parametrize(("key", "hidden"), [((Key.Key_D, CONTROL), 4), ((Key.Key_Delete,), 2)])
def test_two_actions_resize_the_encoder_while_it_trains(qtbot, window, key, hidden):
    command(window, "Train")
    qtbot.waitUntil(lambda: window.session.runs.epoch > 5, timeout=PATIENCE)
    click(window.panels["network"].canvas, unit_point(window, 9))
    QTest.keyClick(window.panels["network"].canvas, *key)
    assert len(window.session.documents.network.hidden) == hidden
    qtbot.waitUntil(lambda: window.session.runs.epoch > 5, timeout=PATIENCE)
    qtbot.waitUntil(lambda: f"of {17 * hidden + 8} dim" in window.panels["surface"].caption.text())


def test_building_a_net_from_nothing_with_the_mouse(qtbot, window):
    window.files.open_example(example_named("xor"))
    command(window, "New empty network")
    canvas = use(window, Tool.ADD)
    for kind, cells in (
        ("Input", [(1, 2), (1, 4)]),
        ("Hidden", [(4, 1), (4, 3), (4, 5)]),
        ("Output", [(7, 3)]),
    ):
        command(window, f"{kind} units")
        for cell in cells:
            canvas.grab()
            click(canvas, canvas.grid.point_of(cell).toPoint())
    assert "ignore the pattern: 6." in window.banner.message.text()
    use(window, Tool.LINK)
    margin = QPoint(22, 22)
    for first, last, targets in ((0, 1, [2, 3, 4]), (2, 4, [5])):
        drag(canvas, unit_point(window, first) - margin, unit_point(window, last) + margin)
        for target in targets:
            drag(canvas, unit_point(window, first), unit_point(window, target))
    assert len(window.session.documents.network.links) == 9 and not window.banner.isVisible()
    window.session.settings.choose_rule("BackpropMomentum")  # Quickprop's luck turns on rounding.
    train(qtbot, window)
    assert "4/4 correct" in window.status.figures.text()


def test_dragging_moves_units_and_undo_puts_them_back(window):
    canvas, before = use(window, Tool.SELECT), window.session.documents.network.units[8].position
    drag(
        canvas, unit_point(window, 8), canvas.grid.point_of((before.x + 1, before.y - 1)).toPoint()
    )
    assert window.session.documents.network.units[8].position[:2] == (before.x + 1, before.y - 1)
    QTest.keyClick(canvas, Key.Key_Z, CONTROL)
    assert window.session.documents.network.units[8].position == before


def test_linking_with_the_keyboard_alone_and_a_cycle_is_marked(window):
    canvas = use(window, Tool.SELECT)
    for key in (Key.Key_Down, Key.Key_Right, Key.Key_M):
        QTest.keyClick(canvas, key)
    [marked] = window.session.selection.marked
    window.panels["network"].editor.select([9])
    QTest.keyClick(canvas, Key.Key_C)
    assert (
        len(window.session.documents.network.links) == 49
        and window.session.documents.network.units[marked].role is not Role.INPUT
    )
    window.panels["network"].editor.link(9, marked)
    assert "cycle" in window.banner.message.text()
    assert "cycle" in canvas.hint(QPointF(unit_point(window, 9)))


def test_copy_and_paste_go_to_the_panel_with_the_focus(window):
    click(window.panels["network"].canvas, unit_point(window, 9))
    for key in (Key.Key_C, Key.Key_V):
        QTest.keyClick(window.panels["network"].canvas, key, CONTROL)
    assert len(window.session.documents.network.units) == 20
    command(window, "Edit as a table")
    QGuiApplication.clipboard().setText("0,5\t7\n")
    QTest.keyClick(window.panels["sheet"].sheet, Key.Key_V, CONTROL)
    assert window.session.view.shown_set.patterns.inputs[0, :2].tolist() == [0.5, 7]


def test_insert_layer(window, accepting):
    command(window, "Insert layer")
    assert len(window.session.documents.network.hidden) == 7 and window.session.runs.current


def test_the_inspector_edits_several_units_and_plots_their_function(qtbot, window):
    inspector, session = window.panels["inspector"], window.session
    window.panels["network"].editor.select([8, 9])
    command(window, "Inspect")
    qtbot.waitUntil(lambda: inspector.heading.text() == "2 units")
    assert inspector.bias.text() == ""
    type_into(inspector.bias, "0")
    type_into(inspector.steepness, "2")
    choose(inspector.function, "Act_TanH")
    inspector.frozen.click()
    assert (
        session.documents.network.biases[8:11].tolist()[:2]
        == [0, 0]
        != session.documents.network.biases[9:11].tolist()
    )
    assert [
        (u.activation_function, u.steepness, u.frozen)
        for u in session.documents.network.units[8:10]
    ] == [("Act_TanH", 2, True)] * 2
    qtbot.waitUntil(lambda: inspector.slope.getData()[1].max() > 1.99)
    net, output = inspector.curve.getData()
    np.testing.assert_allclose(output, np.tanh(2 * net), atol=1e-12)

    click(window.panels["network"].canvas, link_point(window, 0, 8))
    qtbot.waitUntil(inspector.weight.isVisible)
    type_into(inspector.weight, "-1,5")
    assert session.documents.network.weights[0] == -1.5


def test_leaving_a_number_box_does_not_round_its_value(qtbot, window):
    window.panels["network"].editor.select([8])
    command(window, "Inspect")
    before = window.session.documents.state
    window.panels["inspector"].bias.setFocus()
    QTest.keyClick(window.panels["inspector"].bias, Key.Key_Return)
    window.panels["inspector"].name.setFocus()
    assert window.session.documents.state is before


def test_the_new_network_dialog_previews_and_refuses_nonsense(window):
    dialog = NewNetworkDialog(window, 1, None, fill=False)
    accept = dialog.buttons.button(dialog.buttons.StandardButton.Ok)
    dialog.sizes.setText("5x7-2x3-")
    assert not accept.isEnabled() and "not a layer size" in dialog.summary.text()
    dialog.sizes.setText("5x7-2x3-4")
    choose(dialog.wiring, Wiring.LOCAL)
    choose(dialog.hidden_functions[0], "Act_ReLU")
    assert accept.isEnabled() and len(dialog.preview.session.documents.network.links) == 78
    assert dialog.network().units[35].activation_function == "Act_ReLU"


def test_typing_in_the_sheet_moves_on_like_a_spreadsheet(qtbot, window):
    command(window, "Edit as a table")
    sheet = window.panels["sheet"].sheet
    for text in ("0,25", "oops"):
        QTest.keyClick(sheet, text[0])
        QTest.keyClicks(sheet.focusWidget(), text[1:])
        QTest.keyClick(sheet.focusWidget(), Key.Key_Return)
        qtbot.wait(5)
    assert window.session.view.shown_set.patterns.inputs[:2, 0].tolist() == [0.25, 0]
    assert "not a number" in window.banner.message.text() and window.session.view.pattern == 2
    for text, rows in (
        ("Duplicate rows", 9),
        ("Move rows up", 9),
        ("Add row", 10),
        ("Delete rows", 9),
    ):
        command(window, text)
        assert sheet.model().rowCount() == rows
    command(window, "Add target column")
    assert "9 outputs" in window.banner.message.text()


def test_a_hundred_thousand_rows_can_be_selected_and_edited(qtbot, window):
    window.panels["sheet"].editor.add_set(random_patterns(1, 100_000, 8, 8), "big.pat")
    command(window, "Edit as a table")
    window.panels["sheet"].sheet.selectAll()
    command(window, "Clear cells")
    assert not window.session.view.shown_set.patterns.inputs.any()
    qtbot.waitUntil(lambda: "0/100000 correct" in window.status.figures.text(), timeout=PATIENCE)


def test_drawing_changes_the_answer_and_a_stroke_undoes_as_one(qtbot, window):
    window.files.open_example(example_named("letters"))
    command(window, "Draw on a pixel grid")
    grid, session = window.panels["drawing"].grid, window.session
    settle(qtbot, window)
    area, before, answer = (
        grid.area(grid.picture),
        session.view.shown_set,
        picture(window.panels["drawing"].answer),
    )
    drag(grid, area.topLeft().toPoint() + QPoint(3, 3), area.topRight().toPoint() + QPoint(-3, 3))
    assert session.view.shown_set.patterns.inputs[0, :6].tolist() == [1, 1, 1, 1, 1, 0]
    assert picture(window.panels["drawing"].answer) != answer
    session.history.undo()
    assert session.view.shown_set is before
    QTest.keyClick(grid, Key.Key_Space)
    assert session.view.shown_set.patterns.inputs[0, 4] == 1


def test_clicks_in_the_plane_place_and_remove_points(qtbot, window):
    window.files.open_example(example_named("xor"))
    window.panels["sheet"].editor.add_set(blank_patterns(0, 2, 1), "mine.pat")
    command(window, "Place points")
    plot = window.panels["plane"].picture

    def at(x, y):
        return plot.frame().pixel(x, y).toPoint()

    for chosen, point in ((0, (0.2, 0.3)), (1, (0.8, 0.6)), (1, (0.5, 0.9))):
        qtbot.wait(30)
        window.panels["plane"].placing.setCurrentIndex(1 + chosen)
        click(plot, at(*point))
    qtbot.wait(30)
    menu_key = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at(0.8, 0.6), QPoint())
    QGuiApplication.sendEvent(plot, menu_key)
    assert len(window.session.documents.state.training_patterns) == 3
    menu = QApplication.activePopupWidget()
    next(each for each in menu.actions() if each.text() == "Remove this point").trigger()
    menu.close()
    patterns = window.session.documents.state.training_patterns
    np.testing.assert_allclose(patterns.inputs, [[0.2, 0.3], [0.5, 0.9]], atol=0.02)
    assert patterns.targets.tolist() == [[0], [1]]


def test_several_sets_have_roles(qtbot, window, tmp_path):
    window.files.open_example(example_named("xor"))
    paths = [tmp_path / name for name in ("a.pat", "a_valid.pat", "a_test.pat")]
    for path in paths:
        save_file(XOR, path)
    window.files.open(paths)

    def roles():
        return [each.role for each in window.session.documents.state.sets]

    assert roles() == [SetRole.TRAINING, SetRole.VALIDATION, SetRole.TEST]
    window.session.view.show(0, 2)
    qtbot.wait(20)
    choose(window.panels["patterns"].bar.role, SetRole.TRAINING)
    assert roles() == [SetRole.SPARE, SetRole.VALIDATION, SetRole.TRAINING]


def test_a_command_takes_what_is_still_being_typed(qtbot, window):
    rate = window.panels["controls"].parameters["rate"]
    rate.setFocus()
    rate.selectAll()
    QTest.keyClicks(rate, "0,3")
    window.commands.reset.trigger()
    assert window.session.documents.state.training.settings["rate"] == 0.3
    command(window, "Edit as a table")
    QTest.keyClick(window.panels["sheet"].sheet, "7")
    window.close()
    assert window.session.view.shown_set.patterns.inputs[0, 0] == 7


def test_a_bias_can_be_typed_while_training_changes_it(qtbot, window):
    window.panels["network"].editor.select([8])
    command(window, "Inspect")
    command(window, "Train")
    bias = window.panels["inspector"].bias
    bias.setFocus()
    bias.selectAll()
    for key in "-30":
        epoch = window.session.runs.epoch
        qtbot.waitUntil(
            lambda epoch=epoch: window.session.runs.epoch > epoch + 20, timeout=PATIENCE
        )
        QTest.keyClicks(bias, key)
    QTest.keyClick(bias, Key.Key_Return)
    assert window.session.documents.network.biases[8] == -30


def test_the_patterns_menu_acts_on_the_presented_pattern_while_the_sheet_is_hidden(window):
    window.session.view.show(2)
    command(window, "Delete rows")
    assert window.session.view.shown_set.patterns.inputs.argmax(axis=1).tolist() == [
        0,
        1,
        3,
        4,
        5,
        6,
        7,
    ]


def test_another_set_cannot_be_saved_over_an_open_one(window, tmp_path):
    window.files.open_example(example_named("xor"))
    for name in ("a.pat", "latest.pat"):
        save_file(XOR, tmp_path / name)
        window.files.open([tmp_path / name])
    assert window.session.view.shown_set.role is SetRole.TRAINING
    with pytest.raises(UserError, match="another open pattern set"):
        document_files.save(
            window.session.notices,
            window.session.documents,
            window.session.view.shown_set.source,
            tmp_path / "a.pat",
        )
