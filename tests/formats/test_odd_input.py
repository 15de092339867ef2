"""Values, names and networks that are well-formed but strange."""

import csv
import json
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import simulator
from simulator.errors import FileError, UserError
from simulator.export.files import export_network
from simulator.formats.files import open_file, save_file
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.formats.tables.csv_writer import save_patterns
from simulator.kernel.graph.checks import network_problems
from simulator.kernel.graph.verdicts import WINNER_TAKES_ALL
from simulator.model.coding import Coding, ColumnCoding
from simulator.model.editing.network_editing import change_units
from simulator.model.network import Role
from simulator.workspace.editing.pasting import read_pasted
from simulator.workspace.projects.project import read_project
from simulator.workspace.projects.report import report_html
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, Source, State
from tests.builders import XOR, layered, with_unit
from tests.cli.conftest import snnslab  # noqa: F401
from tests.fuzz import samples


@pytest.mark.parametrize(
    "extra",
    [
        'stretch [3, ["nan", 1]]',
        'recall ["Topological_Order", ["inf"]]',
        'steepness [3, "nan", [0, 0, 0]]',
        'coding {"columns": [], "window": 1000000000000}',
        'coding {"columns": [{"name": "a", "categories": ["b"], "off": 1}]}',
    ],
)
def test_an_extra_with_an_impossible_number_is_refused_with_its_line(extra):
    with pytest.raises(FileError, match=r"line 1: .*damaged"):
        parse_network(f"# snnslab 1 {extra}\n" + "".join(network_text(layered("2-1"))))


@pytest.mark.parametrize("word", ["inf", "-Infinity", "∞"])
def test_infinity_in_a_table_is_refused_unless_it_is_said_to_be_missing(snnslab, word):  # noqa: F811
    Path("a.csv").write_text(f"x,y\n1,0\n{word},1\n3,0\n", "utf-8")
    status, _, message = snnslab("info", "a.csv")
    assert status == 1 and "line 3" in message and "not a finite number" in message
    assert snnslab("info", "a.csv", f"--na={word}")[0] == 0


def test_huge_numbers_open_again_and_infinite_ones_are_not_saved(tmp_path):
    network = with_unit(replace(layered("2-1"), weights=np.full(2, 1e308)), 2, steepness=4.0)
    save_file(network, tmp_path / "a.net")
    assert open_file(tmp_path / "a.net").content.weights.tolist() == [1e308] * 2
    patterns = replace(XOR, classes=tuple("abab"), class_distribution=(10**17, 1))
    save_file(patterns, tmp_path / "a.pat")
    assert open_file(tmp_path / "a.pat").content.class_distribution == (10**17, 1)
    with pytest.raises(FileError, match="not finite"):
        save_file(replace(network, weights=np.full(2, np.inf)), tmp_path / "a.net")


def test_units_that_their_update_function_cannot_compute_are_named():
    duals = change_units(layered("1-1"), [0, 1], role=Role.DUAL)
    bumps = with_unit(simulator.new("2-2-1", kind="rbf"), 2, stretch=(1.0, 2.0))
    for network, update in ((duals, "BPTT_Order"), (bumps, "Random_Order")):
        problem = next(network_problems(replace(network, update_function=update)))
        assert "need another update function" in problem.message


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            lambda record: record["run"]["shown"]["search"].update(downhill=None),
            "search: downhill must",
        ),
        (
            lambda record: record["run"]["shown"]["search"].update(age=None),
            "age must be a whole number",
        ),
        (
            lambda record: record["training"]["stopping"].update(target_sse=np.inf),
            "stopping: target_sse must be a number",
        ),
        (lambda record: record.pop("sets"), "sets is missing"),
    ],
)
def test_a_damaged_project_is_refused_when_it_opens_and_not_later(tmp_path, change, cause):
    change(record := json.loads(samples.project_texts()[1]))
    (tmp_path / "a.snnslab").write_text(json.dumps(record))
    with pytest.raises(FileError, match=cause):
        read_project(tmp_path / "a.snnslab")


def test_pasted_csv_does_not_rename_the_patterns():
    with pytest.raises(UserError, match="Nothing was pasted"):
        read_pasted("1.5,2\n3,4.25\n", ".", True, None)
    assert read_pasted("one\ntwo\n", ".", True, None).names == ["one", "two"]


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
@pytest.mark.parametrize("name", ["x" * 300 + ".net", "loop.net"], ids=["long", "loop"])
def test_a_name_that_no_file_can_have_gets_a_message(snnslab, name):  # noqa: F811
    Path("loop.net").symlink_to("loop.net")
    for command in (("info", name), ("test", name, name)):
        status, _, message = snnslab(*command)
        assert status == 1 and "cannot be opened" in message
    assert snnslab("new", "2-1", "-o", "x" * 300 + ".net")[0] == 1


@pytest.mark.parametrize("name", ["<marquee>", "*/", "*\\\n/", "=cmd()", "a\r=cmd()", "\t@cmd()"])
def test_names_stay_text_in_reports_c_and_csv(tmp_path, name):
    coding = Coding(tuple(ColumnCoding(name, is_target) for is_target in (False, False, True)))
    patterns = replace(XOR, names=(name,) * 4, column_names=(name,) * 3, coding=coding)
    network = replace(change_units(layered("2-1"), [0, 1, 2], name=name), name=name, coding=coding)
    session = Session()
    session.begin(State(network, network, Source(name), (OpenSet(patterns, Source(name)),)))
    assert "<marquee>" not in report_html(session, {}, WINNER_TAKES_ALL)

    export_network(network, tmp_path / "a.c")
    export_network(replace(layered("2-1"), coding=samples.CODING), tmp_path / "b.c")
    for suffix in "ch":
        odd, plain = ((tmp_path / f"{stem}.{suffix}").read_text("utf-8") for stem in "ab")
        assert odd.replace("\\\n", "").count("*/") == plain.count("*/")

    save_patterns(patterns, tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(newline="", encoding="utf-8") as stream:
        rows = list(csv.reader(stream))
    assert len(rows) == 5 and not any(row[0].lstrip().startswith(("=", "@")) for row in rows)
