import contextlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.errors import UserError
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.model.coding import Coding, ColumnCoding
from simulator.model.editing.pattern_editing import take_rows
from simulator.model.network import Role
from simulator.model.patterns import PatternSet
from simulator.workspace.document_files import example_state
from simulator.workspace.editing.pattern_editor import NAMES
from simulator.workspace.examples import example_named
from simulator.workspace.session import Session
from tests.builders import XOR, assert_same


def weights_by_place(network):
    """Positions identify units across renumbering."""
    at = [unit.position for unit in network.units]
    ends = zip(network.links.sources, network.links.targets, strict=True)
    return {(at[s], at[t]): w for (s, t), w in zip(ends, network.weights, strict=True)}


@pytest.fixture
def editor(session):
    return session.network_editor


@pytest.fixture
def sheet(session):
    session.begin(example_state(example_named("xor")))
    return session.pattern_editor


def table(sheet):
    return np.hstack([sheet.patterns.inputs, sheet.patterns.targets]).tolist()


@pytest.mark.parametrize(("command", "hidden"), [("duplicate", 4), ("delete", 2)])
def test_one_hidden_unit_more_or_less_keeps_the_other_weights(session, editor, command, hidden):
    session.training.step_epoch()
    before = weights_by_place(session.documents.network)
    editor.select([9])
    getattr(editor, command)()
    after = weights_by_place(session.documents.network)
    assert (len(session.documents.network.hidden), len(after)) == (hidden, 16 * hidden)
    assert all(before[link] == after[link] for link in before.keys() & after.keys())
    assert len(before.keys() & after.keys()) == 16 * min(hidden, 3)
    session.training.reset()
    assert len(session.documents.network.hidden) == hidden


def test_a_duplicate_learns_something_of_its_own(session, editor):
    editor.select([9])
    editor.duplicate()
    session.training.start()
    session.training.advance()
    hidden = session.view.answers.evaluation.hidden
    assert abs(hidden[:, 1] - hidden[:, 3]).max() > 0.5


def test_an_edit_during_training_goes_on_with_the_new_net(session, editor):
    session.training.start()
    session.training.advance(100)
    editor.select([8])
    editor.delete()
    assert session.runs.running and session.runs.earlier[0].curve.epochs == 100
    session.training.advance()
    assert session.runs.epoch == 650 and session.view.answers.evaluation.hidden.shape == (8, 2)


def test_moving_naming_and_setting_a_weight_keep_the_run(session, editor):
    session.training.step_epoch()
    editor.select([8], [0])
    editor.move(1, 0)
    editor.change_units(name="code")
    editor.set_weight(3)
    assert session.runs.epoch == 1 and session.runs.current.trainer.network.weights[0] == 3
    with pytest.raises(UserError, match="Another unit"):
        editor.move(-1, 1)


def test_paste_keeps_weights_and_finds_a_free_place(session, editor):
    editor.select([0, 8])
    editor.paste(editor.copied_text())
    network = session.documents.network
    assert editor.units == (19, 20) and network.weights[-1] == network.weights[0]
    assert len({unit.position for unit in network.units}) == 21
    assert "8 inputs, but the network has 9" in session.runs.obstacle
    with pytest.raises(UserError, match="no units"):
        editor.paste("hello")


def test_connecting_and_disconnecting_two_selections(session, editor):
    for command, links in ((editor.connect, 54), (editor.connect, 54), (editor.disconnect, 48)):
        editor.select([0, 1])
        editor.mark_sources()
        editor.select([11, 12, 13])
        command()
        assert len(session.documents.network.links) == links


def test_a_cycle_stops_training_until_it_is_undone(session, editor):
    session.training.start()
    editor.link(11, 8)
    assert not session.runs.running and session.view.answers.problems[0].units == (8, 11)
    session.history.undo()
    assert session.runs.current and not session.runs.obstacle


def test_an_inserted_layer_replaces_the_direct_links(session, editor):
    first_layer = session.documents.network.weights[:24].copy()
    editor.insert_layer(1, 5, "Act_TanH")
    assert (
        len(session.documents.network.links) == 24 + 15 + 40
        and len(session.view.answers.layout.layers) == 3
    )
    assert (session.documents.network.weights[:24] == first_layer).all()
    assert (
        session.documents.network.units[8].position.x
        < session.documents.network.units[19].position.x
    )


def test_inputs_set_by_hand_are_presented(session, editor):
    editor.select([1])
    editor.set_activation(1)
    assert session.view.activations()[:3].tolist() == [1, 1, 0] and session.view.targets() is None
    session.view.show(2)
    assert session.view.activations()[:3].tolist() == [0, 0, 1]


EDITS = [
    lambda editor, _: editor.duplicate(),
    lambda editor, _: editor.delete(),
    lambda editor, _: editor.tidy(),
    lambda editor, _: editor.add_unit(Role.OUTPUT),
    lambda editor, _: editor.paste(editor.copied_text()),
    lambda editor, _: editor.link(editor.units[0], editor.units[-1]),
    lambda editor, _: editor.disconnect(),
    lambda editor, _: editor.move(2, 1),
    lambda editor, _: editor.change_units(role=Role.HIDDEN, frozen=True, steepness=0.3),
    lambda editor, _: editor.set_bias(2),
    lambda _, training: training.new_weights(),
    lambda _, training: training.step_epoch(),
]


@given(
    st.lists(
        st.tuples(st.sampled_from(EDITS), st.sets(st.integers(0, 99), min_size=1, max_size=2)),
        max_size=8,
    )
)
def test_any_edits_can_be_saved_and_undone(steps):
    session = Session()
    session.begin(start := example_state(example_named("encoder")))
    editor = session.network_editor
    for edit, units in steps:
        editor.select([unit % len(session.documents.network.units) for unit in units])
        with contextlib.suppress(UserError):
            edit(editor, session.training)
    end = session.documents.network
    assert_same(parse_network("".join(network_text(end)))[0], end)
    while session.history.steps.undoable:
        session.history.undo()
    assert session.documents.state is start
    while session.history.steps.redoable:
        session.history.redo()
    assert session.documents.network is end


def test_rows_are_added_duplicated_moved_and_deleted_with_their_names(sheet):
    sheet.add_rows(1)
    sheet.add_rows(5, [2, 3])
    sheet.move_rows(np.array([4]), -1)
    sheet.delete_rows(np.array([0]))
    assert sheet.patterns.names == ("", "01", "11", "10", "01", "10")
    assert table(sheet)[:3] == [[0, 0, 0], [0, 1, 1], [1, 1, 0]]
    assert not sheet.move_rows(np.array([0]), -1)


def test_class_shares_follow_the_classes_that_remain():
    patterns = replace(XOR, classes=("b", "a", "c", "a"), class_distribution=(1, 2, 3))
    assert take_rows(patterns, [1, 2]).class_distribution == (1, 3)


def test_columns_are_added_named_moved_and_deleted(sheet):
    sheet.rename_column(1, "b")
    sheet.add_column(0, as_input=True)
    sheet.duplicate_columns(np.array([3]))
    sheet.move_columns(np.array([2]), -1)
    assert [sheet.column_name(at) for at in range(5)] == ["x1", "b", "x3", "t1", "t2"]
    assert table(sheet)[1] == [0, 1, 0, 1, 1]
    sheet.move_columns(np.array([2]), 1)
    assert (sheet.patterns.input_count, sheet.patterns.output_count) == (2, 3)
    with pytest.raises(UserError, match="at least one input"):
        sheet.delete_columns(np.array([0, 1]))


def test_a_block_from_a_spreadsheet_brings_names_and_adds_rows(sheet):
    text = "\tidade\tpeso\tdoente\r\nana\t0,5\t1\t0\r\njoão\t2\t\t1\r\n"
    sheet.paste(text, range(3, 4), range(NAMES, 0))
    assert table(sheet)[3:] == [[0.5, 1, 0], [2, 0, 1]]
    assert sheet.patterns.names[3:] == ("ana", "joão")
    assert sheet.patterns.column_names == ("idade", "peso", "doente")


def test_copying_and_pasting_everything_changes_nothing(sheet):
    sheet.type_in(0, 0, "0,1")
    sheet.type_in(1, NAMES, "=cmd()")
    before = sheet.patterns
    text = sheet.copied_text(np.arange(4), np.arange(NAMES, 3), ",")
    assert text.startswith("00\t0,1\t0\t0\n'=cmd()\t")
    sheet.fill([(range(4), range(NAMES, 3))])
    sheet.paste(text, range(1), range(NAMES, 0))
    assert_same(sheet.patterns, before)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\t2\n3\tx\n", "row 2 and column 2"),
        ("1\t2\t3\t4", "do not fit"),
        ("0,5\t1.25", "not a number"),
        ("NA\n2\n3", "row 1 and column 1"),
        ("", "no cells"),
    ],
)
def test_a_bad_paste_changes_nothing(sheet, text, cause):
    before = sheet.patterns
    with pytest.raises(UserError, match=cause):
        sheet.paste(text, range(1), range(1))
    assert sheet.patterns is before


@pytest.mark.parametrize(
    ("text", "sign", "column"),
    [
        ("5\n\n7\n8\n", ".", [5, 0, 7, 8]),
        ("1,500\n2,300\n950\n", ".", [1500, 2300, 950, 1]),
        ("1,500\n2,300\n950\n", ",", [1.5, 2.3, 950, 1]),
        ("1.500\n0,5\n", ".", [1500, 0.5, 1, 1]),
    ],
)
def test_a_pasted_column_keeps_its_rows_and_its_meaning(sheet, text, sign, column):
    sheet.paste(text, range(1), range(1), sign)
    assert sheet.patterns.inputs[:, 0].tolist() == column


def test_imported_columns_stay_in_the_users_units_through_edits(session, sheet):
    area, price = ColumnCoding("area", offset=50, scale=70), ColumnCoding("price", True, scale=1000)
    city = ColumnCoding("city", categories=("a", "b"))
    patterns = PatternSet(
        np.array([[0.5, 0, 1]]), np.array([[0.25]]), coding=Coding((area, city, price))
    )
    sheet.add_set(patterns, "houses.pat")
    assert [sheet.text(0, column) for column in range(4)] == ["85", "0", "1", "250"]
    sheet.type_in(0, 0, "120")
    assert sheet.patterns.inputs[0, 0] == 1
    sheet.add_column(0, as_input=True)
    sheet.move_columns(np.array([0]), 1)
    coding, row = sheet.patterns.coding, sheet.patterns.inputs[0]
    assert coding.describe_inputs(row)[1:] == ["area = 120", "city = b"]
    assert coding.describe_outputs(sheet.patterns.targets[0]) == ["price = 250"]
    sheet.delete_columns(np.array([2]))
    assert sheet.patterns.coding.describe_inputs(sheet.patterns.inputs[0])[2] == "city=b = 1"


def test_noise_flips_the_given_share(session):
    session.begin(example_state(example_named("letters")))
    sheet, before = session.pattern_editor, session.view.shown_set.patterns.inputs
    sheet.add_noise(0.2)
    assert (sheet.patterns.inputs != before).sum(axis=1).tolist() == [7] + [0] * 25
