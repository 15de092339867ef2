"""Past a limit there is a message. Within one, no short input takes a vast time or memory."""

import io
import os
import re
import struct
import threading
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from simulator.analysis.experiments.plan import MOST_COMBINATIONS, MOST_RUNS
from simulator.batch.loaded_patterns import MOST_SETS
from simulator.batch.syntax import MAX_NESTING, MAX_SCRIPT_BYTES
from simulator.batch.values import LONGEST_TEXT
from simulator.errors import FileError, UserError
from simulator.formats import files, toml_text
from simulator.formats.files import open_file
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.formats.snns.pat.reader import parse_patterns
from simulator.formats.tables import clipboard, csv_reader
from simulator.formats.tables.opening import open_table
from simulator.formats.tables.workbooks import sheet_survey
from simulator.formats.text import read_bytes
from simulator.kernel.families.kind import KINDS
from simulator.kernel.graph.checks import network_problems
from simulator.kernel.training.suiting.reach import wiring_warnings
from simulator.model import limits
from simulator.model.network import UnitType
from simulator.model.presenting import as_presented
from simulator.model.wiring.layered import Wiring, layered_network, parse_layers
from simulator.workspace.lessons import actions, attachments, file, tables
from simulator.workspace.lessons.scene_parts import networks
from tests.builders import layered, with_unit
from tests.cli.conftest import snnslab  # noqa: F401
from tests.fuzz import samples

HEADER = "No. of patterns : {}\nNo. of input units : 1\nNo. of output units : 1\n"


@pytest.fixture
def written(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def workbook(rows, part="", change=str):
    with (
        zipfile.ZipFile(io.BytesIO(samples.workbook())) as old,
        zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            text = re.sub("(?<=<sheetData>).*(?=</sheetData>)", rows, old.read(name).decode())
            new.writestr(name, change(text) if name == part else text)
    return stream.getvalue()


def test_the_manual_gives_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "reference" / "limits.md").read_text("utf-8")
    table = page.partition("## Files and networks")[2].partition("\n## ")[0]
    scales = {"": 1, " kB": 10**3, " MB": 10**6, " million": 10**6, " GB": 10**9}
    cells = re.findall(r"\| ([\d,]+)([ a-zA-Z]*) \|$", table, re.MULTILINE)
    assert [int(number.replace(",", "")) * scales[unit] for number, unit in cells] == [
        *(limits.MAX_FILE_BYTES, limits.MAX_LINES, limits.MAX_HEADER_LINES),
        *(limits.MAX_UNITS, limits.MAX_LINKS, limits.MAX_WEIGHT_TABLE, limits.MAX_STEPS),
        *(limits.MAX_STACK_LAYERS, limits.MAX_LINKS),
        *(limits.MAX_PATTERNS, limits.MAX_UNITS, limits.MAX_PATTERN_VALUES),
        *(limits.MAX_TABLE_BYTES, limits.MAX_TABLE_CELLS, limits.MAX_TABLE_COLUMNS),
        *(limits.MAX_NUMBER_BYTES, limits.MAX_NUMBER_CELLS),
        *(limits.MAX_CATEGORIES, MAX_SCRIPT_BYTES, MAX_NESTING, LONGEST_TEXT, MOST_SETS),
        *(file.MOST_BYTES, attachments.MOST_FILE_BYTES, toml_text._MOST_KEY_PARTS),
        *(tables._LONGEST_TEXT, file.MOST_STEPS, actions.MOST_ACTIONS),
        *(file.MOST_CHECKS, tables.MOST_EPOCHS),
        *(networks.MOST_UNITS, networks.MOST_LINKS, MOST_RUNS, MOST_COMBINATIONS),
    ]


@pytest.mark.parametrize("title", ["SNNS pattern definition file", "SNNS result file"])
def test_a_header_that_claims_a_billion_patterns_is_refused(written, title):
    with pytest.raises(FileError, match=r"line 2: .*1000000000 patterns"):
        open_file(written("a", f"{title}\n{HEADER.format(10**9)}1 1\n"))


def test_a_large_file_is_refused_by_its_header_without_being_read(written, monkeypatch):
    monkeypatch.delattr(files, "read_bytes")
    with pytest.raises(FileError, match=r"a\.pat, line 1: .*limit"):
        open_file(written("a.pat", HEADER.format(10**9) + "1 1\n" * 3_000_000))


@pytest.mark.parametrize("name", ["a.pat", "a.net", "a.res"])
def test_a_file_without_a_header_is_not_read_to_its_end(written, name):
    with pytest.raises(FileError, match="line 1001: SNNS's header is missing"):
        open_file(written(name, "1 1\n" * 2000))


def test_lines_are_limited(written, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINES", 4)
    assert len(open_file(written("a.pat", HEADER.format(1) + "1 1\n")).content) == 1
    with pytest.raises(FileError, match="4 lines"):
        open_file(written("a.pat", HEADER.format(1) + "1\n1\n"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_held_to_the_limit_too(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[b"x" * 11]).start()
    with pytest.raises(FileError, match="larger than the limit"):
        read_bytes(pipe, 10)


@pytest.mark.parametrize(
    ("name", "size", "word"), [("UNITS", 20, "units"), ("LINKS", 100, "links")]
)
def test_units_and_links_are_counted_before_they_are_read(monkeypatch, name, size, word):
    text = "".join(network_text(layered("10-10"))) + "# " + ":" * 50 + "\n"
    monkeypatch.setattr(limits, f"MAX_{name}", size)
    assert len(parse_network(text)[0].links) == 100
    monkeypatch.setattr(limits, f"MAX_{name}", size // 2)
    with pytest.raises(FileError, match=f"limit of {size // 2} {word}"):
        parse_network(text)


def test_very_many_layers_with_shortcuts_are_refused_before_their_pairs_are_listed():
    with pytest.raises(UserError, match="4999950000 links"):
        layered_network(parse_layers("-".join("1" * 100_000)), Wiring.SHORTCUT)


@pytest.mark.parametrize(
    ("kind", "sizes", "name"),
    [
        ("elman", "2-9-2", "MAX_WEIGHT_TABLE"),
        ("recurrent", "2-9-2", "MAX_WEIGHT_TABLE"),
        ("tdnn", "2x9-2x8-1", "MAX_LINKS"),
    ],
)
def test_a_network_that_would_grow_past_a_limit_when_run_is_refused(monkeypatch, kind, sizes, name):
    network = KINDS[kind].network(parse_layers(sizes))
    assert not any(network_problems(network))
    monkeypatch.setattr(limits, name, len(network.links) // 2)
    assert "limit" in next(network_problems(network)).message
    assert all(each.message for each in wiring_warnings(network))


@pytest.mark.parametrize(
    "body",
    ["# input" + " " * 10**6 + "x\n1 1\n", "1 1" + "," * 10**6, "1\n" + "# note\n" * 50_000 + "1"],
    ids=["spaces", "commas", "notes"],
)
def test_long_runs_of_one_thing_do_not_hang_the_pattern_reader(body):
    assert parse_patterns(HEADER.format(1) + body)[0].targets.tolist() == [[1]]


def test_escaped_quotation_marks_do_not_hang_the_arff_reader(written):
    table = open_table(written("a.arff", "@attribute a string\n@data\n'" + "\\'" * 10**6 + "%\n"))
    assert len(table) == 1


def test_one_long_name_does_not_widen_every_row():
    kind = {"t" * 10_000: UnitType("Act_Logistic", "Out_Identity")}
    network = with_unit(replace(layered("200-1"), unit_types=kind), 0, type_name="t" * 10_000)
    text = "".join(network_text(network))
    assert len(text) < 100_000 and parse_network(text)[0].units[0].type_name in kind


def test_a_pattern_that_is_repeated_a_million_times_is_cut_into_windows_once():
    patterns = parse_patterns(samples.pattern_texts()[1])[0]
    patterns = replace(patterns, classes=("a", "b"), class_distribution=(1, 10**6))
    shown = as_presented(patterns)
    assert len(shown) == 3 + 2 * 10**6
    np.testing.assert_array_equal(shown.inputs[:, 0], shown.origins[:, 1])


@pytest.mark.parametrize("row", ["1\n", "1 2 3\n", "1,2,3\n"])
def test_cells_are_counted_before_they_are_split(written, monkeypatch, row):
    for module in (limits, clipboard):
        monkeypatch.setattr(module, "MAX_TABLE_CELLS", 20)
    monkeypatch.delattr(csv_reader, "Grid")
    monkeypatch.delattr(clipboard, "_padded")
    text = row * (42 // len(row))
    with pytest.raises(FileError, match="limit"):
        open_table(written("a.csv", text))
    with pytest.raises(UserError, match="limit"):
        clipboard.parse_cells(text.replace(",", "\t") + row)


@pytest.mark.parametrize(
    "text",
    [
        "@attribute a real\n" * 10_000 + "@data\nfaulty\n" + "{}\n" * 1000,
        "@attribute a real\n" * 20_001 + "faulty",
        "@attribute a {" + "x" * 10**6 + "}\n@data\n" + "{}\n" * 10_000,
    ],
    ids=["rows", "attributes", "text"],
)
def test_an_arff_file_cannot_stand_for_a_vast_table(written, text):
    with pytest.raises(FileError, match="limit"):
        open_table(written("a.arff", text))


def test_a_workbook_cannot_stand_for_a_vast_table(written):
    far = "".join(f'<row r="{row}"><c r="XFD{row}"><v>1</v></c></row>' for row in range(1, 2000))
    with pytest.raises(FileError, match="10000000 cells"):
        open_table(written("a.xlsx", workbook(far)))
    strings = f"<si><t>{'x' * 10**6}</t></si>"
    with pytest.raises(FileError, match="200 MB of text"):
        open_table(written("a.xlsx", with_strings(strings)))


def with_strings(strings):
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    entry = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/>'
    rows = '<row><c t="s"><v>0</v></c></row>' * 1000
    data = workbook(rows, "[Content_Types].xml", lambda t: t.replace("<Over", entry + "<Over", 1))
    with zipfile.ZipFile(stream := io.BytesIO(data), "a") as archive:
        space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
        archive.writestr("xl/sharedStrings.xml", f'<sst xmlns="{space}">{strings}</sst>')
    return stream.getvalue()


def test_an_archive_that_understates_its_size_is_refused(written, monkeypatch):
    monkeypatch.setattr(sheet_survey, "MAX_TABLE_BYTES", 2_000_000)
    data = bytearray(workbook("", "xl/workbook.xml", lambda text: text + " " * 10**7))
    struct.pack_into("<I", data, data.rfind(b"xl/workbook.xml") - 22, 500)  # In the directory.
    with pytest.raises(FileError, match="unpacks to more"):
        open_table(written("a.xlsx", bytes(data)))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("panels", "a." * 50 + "a", "line 3: a key has more"),
        ("train 2", "x" * 4001, "longer than 4000"),
        ('"2-2-1"', f'"{"1-" * 1999}1"\nshortcuts = true', "500000 links at most"),
    ],
    ids=["key", "action", "layers"],
)
def test_a_lesson_is_refused_before_the_slow_part(written, old, new, cause):
    with pytest.raises(FileError, match=cause):
        file.read_lesson(written("a.toml", samples.LESSON.replace(old, new)))


def test_a_chain_5000_units_deep_works(snnslab, monkeypatch):  # noqa: F811
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    Path("a.pat").write_text(HEADER.format(1) + "1 1\n")
    assert snnslab("new", "-".join("1" * 5000), "-o", "a.net")[0] == 0
    assert snnslab("train", "a.net", "a.pat", "--epochs", 1)[1].startswith("Epoch 1")
