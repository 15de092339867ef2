"""A class from files to rows, in real workers."""

import json
import subprocess
import sys
import zipfile
from itertools import takewhile
from pathlib import Path

import pytest

from simulator.errors import FileError
from simulator.formats.files import save_file
from simulator.launcher import main
from simulator.workspace.exercises.files import save_handout
from simulator.workspace.marking import marking, opening
from simulator.workspace.marking.engine.workers import MoreTime, Outcome
from simulator.workspace.marking.marking import mark
from simulator.workspace.marking.marks import HandIn
from simulator.workspace.marking.standard import read_standard
from simulator.workspace.runs.records.run_record import packed
from tests.workspace.exercises.iris_key import KEY, key_in
from tests.workspace.marking.classes import IRIS, altered, fitted, opened, rows_of, saved

SAVED = Path(__file__).parents[2] / "formats" / "saved"


def a_billion_epochs(record):
    run, one = record["run"], packed([1.0])
    run["shown"]["epoch"] = run["checkpoints"][-1]["epoch"] = 10**9
    run["curve"] = {"epochs": 10**9, "width": 10**9, "low": one, "high": one}


def test_each_bad_file_costs_only_its_own_row(tmp_path):
    handout, good = saved(fitted(epochs=0), tmp_path / "h"), saved(fitted(2), tmp_path / "good")
    endless = altered(saved(fitted(3), tmp_path / "endless"), a_billion_epochs)
    with zipfile.ZipFile(archive := tmp_path / "class.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.write(saved(fitted(4), tmp_path / "zipped"), "a/zipped.snnslab")
    hand_ins = [HandIn(each.name, each) for each in (good, endless)]
    hand_ins += [HandIn(name, archive, name) for name in ("a/zipped.snnslab", "absent")]
    bad = good.read_bytes()[:5000], bytes(range(256)) * 9, b"", b"[" * 10**6, b"{}"
    for at, content in enumerate(bad):
        (path := tmp_path / f"{at}.snnslab").write_bytes(content)
        hand_ins.append(HandIn(path.name, path))
    *steps, last = mark(read_standard(handout), hand_ins)
    assert [row.hand_in for row in last.rows] == hand_ins
    assert [[flag.kind for flag in row.flags] for row in last.rows] == [[]] * 3 + [
        ["unreadable"]
    ] * 6
    assert all(row.test_accuracy > 0.5 for row in last.rows[:3])
    assert "too long to replay in full" in last.rows[1].remarks[0]
    assert not any(str(tmp_path) in row.flags[0].evidence for row in last.rows[3:])
    assert [step.done for step in steps] == sorted(step.done for step in steps)


def test_a_replay_that_hangs_leaves_the_score(tmp_path, monkeypatch):
    def cut_short(prepare, jobs, limits):
        results = takewhile(lambda each: not isinstance(each, MoreTime), prepare()(jobs[0]))
        yield Outcome(0, list(results)[-1], "it hangs")

    monkeypatch.setattr(marking, "outcomes", cut_short)
    path = saved(fitted(), tmp_path / "a")
    (row,) = list(mark(read_standard(path), [HandIn("a", path)]))[-1].rows
    assert row.test_accuracy > 0.5 and not row.flags
    assert row.remarks == ("The run could not be replayed: it hangs.",)


def test_a_zip_bomb_is_not_unpacked_beyond_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "MOST_BYTES", 10**6)
    with zipfile.ZipFile(archive := tmp_path / "class.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("a", bytes(10**7))
    with pytest.raises(FileError, match="larger than the limit of 1 MB"):
        opening.read_hand_in(HandIn("a", archive, "a"))


def test_a_script_needs_no_main_guard(tmp_path):
    handout = saved(fitted(epochs=0), tmp_path / "h")
    (script := tmp_path / "script.py").write_text(
        "from pathlib import Path\n"
        "from simulator.workspace.marking.marking import HandIn, mark\n"
        "from simulator.workspace.marking.standard import read_standard\n"
        f"path = Path({str(handout)!r})\n"
        "print(list(mark(read_standard(path), [HandIn('a', path)]))[-1].rows[0].flags)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("()\n", "")


def test_the_accuracy_is_that_of_the_test_command(tmp_path, capsys):
    session, handout = fitted(2, 5), saved(fitted(epochs=0), tmp_path / "h")
    save_file(session.documents.network, network := tmp_path / "a.net")
    assert main(["test", str(network), str(IRIS), "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    (row,) = rows_of(handout, saved(session, tmp_path / "a"), test=IRIS)
    assert (row.test_accuracy, row.test_error) == (facts["accuracy"], facts["mse"])
    assert not row.flags


@pytest.mark.parametrize("name", ["version1", "imported1"])
def test_projects_of_earlier_versions_can_be_marked(name, tmp_path):
    path = SAVED / f"{name}.snnslab"
    (session := opened(path)).training.reset()
    assert rows_of(saved(session, tmp_path / "handout"), path)[0].flags == ()


def test_a_handout_is_refused_unless_it_says_all_that_its_key_does(tmp_path):
    save_handout(key_in(tmp_path), handout := tmp_path / "a.snnslab")
    with pytest.raises(FileError, match="give the key"):
        read_standard(handout, IRIS)
    save_handout(key_in(tmp_path, KEY[: KEY.index('[[step]]\ntask = "number"')]), handout)
    with pytest.raises(FileError, match="give the key"):
        read_standard(handout)
    assert read_standard(handout, IRIS).title == "Irises"


def test_a_test_file_that_does_not_suit_is_refused_at_once(tmp_path):
    with pytest.raises(FileError, match=r"xor\.pat.*2 inputs"):
        read_standard(saved(fitted(epochs=0), tmp_path / "h"), IRIS.with_name("xor.pat"))
