"""Only our own earlier output of the same kind is replaced."""

from pathlib import Path

import numpy as np
import pytest

import simulator
from simulator import i18n
from simulator.cli.shared.common import check_outputs
from simulator.errors import FileError
from simulator.export.files import export_network
from simulator.formats.files import save_file
from simulator.formats.overwriting import Kind, Output, check_replaceable, own_kind
from simulator.formats.tables.csv_writer import (
    save_columns,
    save_patterns,
    save_predictions,
    save_table,
)
from simulator.formats.tables.opening import open_table
from simulator.i18n import tr
from simulator.kernel.graph.verdicts import WINNER_TAKES_ALL
from simulator.model.patterns import Results
from simulator.workspace.document_files import example_state
from simulator.workspace.examples import example_named
from simulator.workspace.projects.project import save_project
from simulator.workspace.projects.report import report_html
from simulator.workspace.session import Session
from tests.batch.conftest import batch  # noqa: F401
from tests.builders import XOR, layered
from tests.cli.conftest import snnslab  # noqa: F401

SNNS_NET = """SNNS network definition file V1.4-3D
generated at Sat Jan  2 10:00:00 2027

network name : theirs
source files :

unit default section :

act      | bias     | st | subnet | layer | act func     | out func
---------|----------|----|--------|-------|--------------|-------------
 0.00000 |  0.00000 | h  |      0 |     1 | Act_Logistic | Out_Identity
"""
TYPED_PAT = """SNNS pattern definition file V3.2
generated at Mon Apr 25 15:58:23 1994


No. of patterns : 1
No. of input units : 2
No. of output units : 1

# Input pattern 1:
0 0
# Output pattern 1:
0
"""
USERS_FILES = {
    "test.csv": "a,b,class\n1,2,x\n",
    "seeds.csv": "seed,area,perimeter\n1,15.2,14.8\n",
    "trials.csv": "run,temperature,yield\n1,20,0.4\n",
    "labels.csv": "file,label\n1.png,cat\n",
    "keras.csv": "epoch,loss,mse\n0,1,1\n",
    "shop.csv": "item,unit price\npen,2\n",
    "from_excel.csv": "x;predicted y;my remark\r\n1;2;good\r\n",
    "series.txt": "112\n118\n104\n",
    "main.c": '/*\n * Uses a net exported by SNNS Lab.\n */\n#include "net.h"\n',
    "main.py": '"""My homework."""\n',
    "model.onnx": "\x08\x07\x12\x07pytorch",
    "essay.pdf": "%PDF-1.4\n/Title (SNNS Lab)\n/Creator (Writer)",
    "page.html": "<!doctype html>\n<html><body><h1>SNNS Lab</h1>",
    "theirs.net": SNNS_NET,
    "typed.pat": TYPED_PAT,
    "bare.pat": "No. of input units : 2\n0 0 1\n",
}


def written(path, text):
    Path(path).write_bytes(text.encode())
    return Path(path)


def may_replace(path, kind, **details):
    try:
        check_outputs([Output(path, kind, **details)], [])
    except FileError as error:
        assert path.name in str(error)
        return False
    return True


def our_outputs(folder, comma):
    network, session, ones = layered("2-2-1"), Session(), np.ones(4)
    session.begin(example_state(example_named("xor")))
    page = report_html(session, {}, WINNER_TAKES_ALL)

    def table(*titles):
        return lambda path: save_columns(dict.fromkeys(titles, ones / 2), path, comma)

    writers = [
        ("a.net", Kind.NETWORK, lambda path: save_file(network, path)),
        ("a.pat", Kind.PATTERNS, lambda path: save_file(XOR, path)),
        ("a.res", Kind.RESULTS, lambda path: save_file(Results(2, XOR.targets), path)),
        ("a.snnslab", Kind.PROJECT, lambda path: save_project(session, path, "")),
        ("a.html", Kind.REPORT, lambda path: written(path, page)),
        ("a.csv", Kind.PATTERN_TABLE, lambda path: save_patterns(XOR, path, comma)),
        ("p.tsv", Kind.PREDICTIONS, lambda path: save_predictions(XOR, XOR.targets, path, comma)),
        ("u.csv", Kind.PREDICTIONS, table("x1", tr("unit {number}").format(number=3))),
        ("log.csv", Kind.TRAINING_LOG, table("epoch", "sse", "mse")),
        ("e.csv", Kind.EXPERIMENT_RUNS, table("seed", "epochs", "sse", "stopped")),
        ("r.csv", Kind.PROTOCOL_TABLE, table("run", "epochs")),
        ("s.csv", Kind.SCORED_FILES, table("file", "patterns", "sse")),
        ("a.c", Kind.C_SOURCE, lambda path: export_network(network, path)),
        ("a.h", Kind.C_HEADER, lambda path: None),
        ("a.py", Kind.PYTHON_MODULE, lambda path: export_network(network, path)),
    ]
    for name, _, write in writers:
        write(folder / name)
    return {folder / name: kind for name, kind, _ in writers}


@pytest.mark.parametrize(("language", "comma"), [("en", False), ("pt_BR", True)])
def test_our_output_gives_way_to_its_own_kind_alone(tmp_path, monkeypatch, language, comma):
    monkeypatch.setattr(i18n, "_chosen", language)
    outputs = our_outputs(tmp_path, comma)
    i18n.set_language("pt_BR" if language == "en" else "en")
    for path, kind in outputs.items():
        assert [each for each in Kind if may_replace(path, each)] == [kind], path


@pytest.mark.parametrize("name", USERS_FILES)
def test_a_users_file_gives_way_to_nothing(tmp_path, name):
    path = written(tmp_path / name, USERS_FILES[name])
    for kind in Kind:
        with pytest.raises(FileError, match=r"already exists.*choose another name"):
            check_replaceable(Output(path, kind))


@pytest.mark.parametrize("name", ["xor", "kohonen", "jordan", "art1", "hopfield", "iris"])
def test_every_family_of_saved_files_is_known_again(tmp_path, name):
    for content, suffix in zip(simulator.example(name), (".net", ".pat"), strict=True):
        save_file(content, path := tmp_path / f"a{suffix}")
        assert own_kind(path) is (Kind.NETWORK if suffix == ".net" else Kind.PATTERNS)


def test_saving_back_to_the_source_is_free_for_the_same_kind(tmp_path):
    for name, kind in (("theirs.net", Kind.NETWORK), ("typed.pat", Kind.PATTERNS)):
        path = written(tmp_path / name, USERS_FILES[name])
        assert may_replace(path, kind, source=tmp_path / "." / name)
        assert not may_replace(path, Kind.RESULTS, source=path)
        assert not may_replace(path, kind, source=tmp_path / "other")


def test_an_empty_file_holds_nothing_to_lose(tmp_path):
    assert may_replace(written(tmp_path / "a.csv", ""), Kind.NETWORK)


@pytest.mark.parametrize("before", [False, True])
@pytest.mark.parametrize("comma", [False, True])
def test_a_cleaned_table_replaces_only_the_same_cells(tmp_path, before, comma):
    source = written(tmp_path / "in.csv", 'peso;"cor, tom"\n1,5;maçã\n-2,5e-9;"a,b"\n')
    table, path = open_table(source), tmp_path / "out.csv"
    details = {"write": lambda trial: save_table(table, trial, comma)}
    save_table(table, path, before)
    assert may_replace(path, Kind.CLEANED_TABLE, **details)
    assert not may_replace(path, Kind.PREDICTIONS)
    path.write_bytes(path.read_bytes().replace(b"1", b"7"))
    assert not may_replace(path, Kind.CLEANED_TABLE, **details)


@pytest.mark.parametrize("name", ["main.c", "main.py", "model.onnx"])
def test_an_export_spares_the_users_code_unless_asked(tmp_path, name):
    pytest.importorskip("onnx" if name.endswith("onnx") else "numpy")
    path = written(tmp_path / name, USERS_FILES[name])
    with pytest.raises(FileError, match="already exists"):
        export_network(layered("2-1"), path)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == USERS_FILES[name]
    export_network(layered("2-1"), path, overwrite=True)
    export_network(layered("2-2-1"), path)


def test_being_asked_about_the_source_does_not_cover_the_header(tmp_path):
    header = written(tmp_path / "main.h", "int mine;\n")
    with pytest.raises(FileError, match=r"main\.h"):
        export_network(layered("2-1"), tmp_path / "main.c", overwrite=True)
    assert header.read_text() == "int mine;\n"


LOADED = 'loadNet("xor.net") loadPattern("xor.pat") '


def test_a_script_saves_over_any_programs_files_of_the_same_kind(batch):  # noqa: F811
    written("theirs.net", SNNS_NET)
    written("theirs.res", "SNNS result file V1.4-3D\ngenerated at Mon Apr 25 15:58:23 1994\n")
    for _ in range(2):
        assert batch(LOADED + 'saveNet("theirs.net") saveResult("theirs.res")')[0] == 0


@pytest.mark.parametrize(
    ("call", "text"),
    [("saveNet", "a,b\n1,2\n"), ("saveResult", "a,b\n1,2\n"), ("saveResult", SNNS_NET)],
)
def test_a_script_spares_other_files(batch, call, text):  # noqa: F811
    path = written("mine.txt", text)
    status, _, messages = batch(LOADED + f'{call}("mine.txt")')
    assert status == 1 and "already exists" in messages and path.read_text() == text


@pytest.mark.parametrize("name", ["job.log", "log.txt", "out.csv"])
def test_a_scripts_log_replaces_the_last_one_but_no_table(batch, name):  # noqa: F811
    for number in (1, 2):
        assert batch(f"print({number})", "-l", name)[0] == 0
    assert Path(name).read_text().splitlines()[-1] == "2"
    table = written("catalog.txt", "a,b\n1,2\n")
    assert batch("print(1)", "-l", table)[0] == 1 and table.read_text() == "a,b\n1,2\n"


@pytest.mark.parametrize("flags", ["-a", "-av", "-s", "-scm", "-ac", "-am", "-rc", "-rm"])
def test_analyze_replaces_its_last_listing_but_no_table(batch, snnslab, flags):  # noqa: F811
    batch(LOADED + 'saveResult("a.res", 1, 4, FALSE, TRUE)')
    for _ in range(2):
        assert snnslab("analyze", "a.res", flags, "-o", "out.txt")[0] == 0
    assert snnslab("analyze", "a.res", flags, "-o", written("t.csv", "a,b\n1,2\n"))[0] == 1
