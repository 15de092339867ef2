"""Pictures stay pictures through editing, .pat files, projects and recovery copies."""

import json
from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.errors import UserError
from simulator.model.editing.pattern_editing import set_cells, take_columns, take_rows
from simulator.model.presenting import as_presented
from simulator.workspace.document_files import example_state
from simulator.workspace.examples import example_named
from simulator.workspace.projects.project import Project, read_project, save_project
from simulator.workspace.projects.recovery import RecoveryWriter, read_recovery
from simulator.workspace.session import Session

DIGITS = simulator.load_pictures("digits", rows=20)[0]


def assert_same(one, other):
    assert np.array_equal(one.inputs, other.inputs) and np.array_equal(one.targets, other.targets)
    for name in ("picture", "coding", "names", "column_names"):
        assert getattr(one, name) == getattr(other, name)


def test_editing_keeps_the_shape_until_the_pixels_are_rearranged():
    for edited in (
        take_rows(DIGITS, [3, -1]),
        set_cells(DIGITS, 20, 0, np.ones((1, 4))),
        take_columns(DIGITS, range(70), 64),
        as_presented(replace(DIGITS, classes=("a", "b") * 10, class_distribution=(1, 2))),
    ):
        assert edited.picture == edited.coding.picture == (1, 8, 8)
    rearranged = take_columns(DIGITS, [1, 0, *range(2, 74)], 64)
    assert rearranged.picture is rearranged.coding.picture is None


def test_a_pattern_file_keeps_it_and_does_not_list_the_pixels_in_its_coding(tmp_path):
    simulator.save(DIGITS, path := tmp_path / "a.pat")
    assert_same(simulator.load(path), DIGITS)
    text = path.read_text()
    assert len(next(line for line in text.splitlines() if " coding " in line)) < 600
    path.write_text(text.replace('"picture": [1, 8, 8]', '"picture": [1, 80000, 80000]'))
    with pytest.raises(UserError, match="damaged"):
        simulator.load(path)


def test_projects_and_recovery_copies_pack_them_without_loss(tmp_path):
    session, path = Session(), tmp_path / "a.snnslab"
    session.begin(example_state(example_named("digits")))
    session.pattern_editor.type_in(300, 5, "0.123456789")
    save_project(session, path, "")
    RecoveryWriter(tmp_path / "copy.json").write(Project.of(session), None)
    for project in (read_project(path), read_recovery(tmp_path / "copy.json").project):
        for found, own in zip(project.state.sets, session.documents.state.sets, strict=True):
            assert_same(found.patterns, own.patterns)
    record = json.loads(path.read_text())
    assert len(json.dumps(record["sets"])) < 1.5 * 1797 * 64
    record["sets"][0]["pictures"]["inputs"][0][1] = "AAAA"
    path.write_text(json.dumps(record))
    with pytest.raises(UserError, match="cannot be read"):
        read_project(path)
