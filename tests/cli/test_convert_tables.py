import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from simulator.formats.files import open_file, save_file
from simulator.launcher import main
from simulator.model.patterns import PatternSet

HOUSES = "nome;área;tipo;preço\n" + "".join(
    f"=casa{n};{50 + n},5;{'ab'[n % 2]};{1000 + 100 * n}\n" for n in range(20)
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("h.csv").write_text(HOUSES, encoding="cp1252")


def run(command):
    return main(command.split())


def patterns(name):
    return open_file(Path(name)).content


def test_nothing_is_scaled_unless_asked():
    assert run("convert h.csv h.pat") == 0
    assert patterns("h.pat").inputs[0].tolist() == [50.5, 1, 0]
    assert patterns("h.pat").targets[0].tolist() == [1000]


def test_info(capsys):
    assert run("info h.csv --json --target tipo,4") == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["patterns"], facts["inputs"], facts["outputs"]) == (20, 1, 3)


def test_from_a_table_to_predictions_in_the_users_units():
    assert run("convert h.csv h.pat --scale -1..1 --split 60,20,20 --seed 2") == 0
    assert [len(patterns(f"h_{part}.pat")) for part in ("train", "valid", "test")] == [12, 4, 4]
    assert run("convert h.csv new.pat --like h_train.pat") == 0
    assert patterns("new.pat").coding == patterns("h_test.pat").coding
    assert run("new 3-2-1 -o n.net") == run("test n.net new.pat -o p.csv") == 0
    header, first, *_ = Path("p.csv").read_text("utf-8-sig").splitlines()
    assert header == "nome,área,tipo,preço,predicted preço"
    assert first.startswith("'=casa0,50.5,a,1000,")
    assert 1000 < float(first.split(",")[-1]) < 2900


@pytest.mark.parametrize("outputs", [0, 1, 3])
@pytest.mark.parametrize("export", ["p.csv", "p.tsv", "p.csv --decimal-comma"])
def test_an_exported_set_imports_to_the_same_numbers(outputs, export):
    values = np.random.default_rng(1).normal(size=(4, 2 + outputs))
    values[:, 0] = [1.234, 2.345, -3.456, 100.125]
    values[0, 1] = 1e-300
    original = PatternSet(values[:, :2], values[:, 2:])
    save_file(replace(original, names=("=a()", "2", "é, b", "-x")), Path("p.pat"))
    assert run(f"convert p.pat {export}") == run(f"convert {export.split()[0]} q.pat") == 0
    assert np.array_equal(patterns("q.pat").inputs, original.inputs)
    assert np.array_equal(patterns("q.pat").targets, original.targets)
    assert patterns("q.pat").names == patterns("p.pat").names


def test_a_table_is_written_again_clean():
    assert run("convert h.csv clean.csv") == 0
    assert Path("clean.csv").read_text("utf-8-sig").splitlines()[1] == "'=casa0,50.5,a,1000"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("h.csv", "also uses"),
        ("h.net", "must end in .pat"),
        ("h.xlsx", ".csv or .tsv"),
        ("h.pat --target price", "no column"),
        ("h.pat --window 20", "more rows"),
        ("h.pat --like h.pat --scale 0..1", "cannot be used with --like"),
    ],
)
def test_refusals(capsys, arguments, cause):
    assert run(f"convert h.csv {arguments}") == 1
    assert cause in capsys.readouterr().err
    assert [path.name for path in Path().iterdir()] == ["h.csv"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"scale": 1.0', '"scale": 0'),
        ('"columns": [', '"columns": [3, '),
        ('"window": 0', '"window": "x"'),
    ],
)
def test_a_damaged_coding_is_a_file_error(capsys, old, new):
    run("convert h.csv h.pat")
    Path("h.pat").write_text(Path("h.pat").read_text().replace(old, new))
    assert run("info h.pat") == 1
    assert "damaged" in capsys.readouterr().err


def test_a_coding_of_another_width_is_ignored():
    run("convert h.csv h.pat")
    Path("h.pat").write_text(Path("h.pat").read_text().replace('"window": 0', '"window": 2'))
    assert patterns("h.pat").coding is None


def test_info_on_patterns_loads_no_table_library():
    run("convert h.csv h.pat")
    code = (
        "import sys; from simulator.launcher import main; "
        "sys.exit(main(['info', 'h.pat']) or 'python_calamine' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
