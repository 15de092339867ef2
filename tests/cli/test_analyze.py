import io
import sys
from pathlib import Path

import numpy as np
import pytest

import simulator
from simulator.model.patterns import Results

TARGETS = [[1, 0], [1, 0], [0, 1], [0, 1], [0, 1]]
OUTPUTS = [[0.6, 0.4], [0.1, 0.9], [0.5, 0.55], [0.05, 0.95], [0.3, 0.3]]


def write(targets=TARGETS, outputs=OUTPUTS):
    simulator.save(Results(1, np.array(outputs), targets=np.array(targets, float)), "a.res")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "2"),
        (["-r"], "1 4"),
        (["-wu"], "2 3 5"),
        (["-a"], "1 2 3 4 5"),
        (["-r", "-h", "0.7"], "4"),
        (["-r", "-l", "-1e-3"], ""),
        (["-r", "-e", "WTA"], "1 3 4"),
        (["-u", "-e", "WTA"], "5"),
        (["-r", "-e", "band"], "4"),
        (["-u", "-e", "band", "-l", "0.1", "-h", "0.45"], "1 5"),
        (["-S", "0 1"], "2"),
        (["-S", "1 -1"], "3 5"),
        (["-S", "-1 0"], ""),
        (["-v", "-w", "-S", "0 1"], "wrong : 2 specific : 2"),
    ],
)
def test_lists(snnslab, options, expected):
    write()
    status, output, _ = snnslab("analyze", "-i", "a.res", *options)
    assert (status, output.split()) == (0, expected.split())


def test_totals_through_pipes(snnslab, monkeypatch):
    write()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(Path("a.res").read_bytes())))
    *counts, error = snnslab("analyze", "-s")[1].splitlines()
    assert counts == [
        "STATISTICS ( 5 patterns )",
        "wrong   : 20.00 %  ( 1 pattern(s) )",
        "right   : 40.00 %  ( 2 pattern(s) )",
        "unknown : 40.00 %  ( 2 pattern(s) )",
    ]
    sse = ((np.array(TARGETS) - OUTPUTS) ** 2).sum()
    assert float(error.removeprefix("error   : ")) == pytest.approx(sse, abs=2e-6)


def test_classes_and_matrix_to_a_file(snnslab):
    write()
    assert snnslab("analyze", "a.res", "-scm", "-o", "out.txt") == (0, "", "")
    text = Path("out.txt").read_text()
    assert "CLASS NO. : 1\nwrong   :  0.00 %  ( 0 pattern(s) )\nright   : 33.33 %" in text
    rows = [line.replace("|", "").split() for line in text.splitlines()[-3:]]
    assert rows == [["0", "1", "1", "0"], ["1", "0", "1", "2"], ["noclass", "0", "0", "0"]]


def test_a_single_output_is_judged_as_in_snns_with_a_notice(snnslab):
    write([[0], [1], [0]], [[0.05], [0.95], [0.9]])
    _, output, notice = snnslab("analyze", "a.res", "-av")
    assert output == "unknown : 1\nright   : 2\nwrong   : 3\n" and "-e band" in notice
    assert snnslab("analyze", "a.res", "-u", "-e", "WTA")[1].split() == ["1", "2", "3"]
    assert snnslab("analyze", "a.res", "-r", "-e", "band")[1:] == ("1\n2\n", "")


def test_other_habits_of_snns_come_with_notices(snnslab):
    write([[0, 0], [1, 0]], [[0.9, 0.1], [0.7, 0.1]])
    _, output, notices = snnslab("analyze", "a.res", "-s", "-e", "WTA", "-h", "0.8")
    assert "wrong   :  0.00" in output and "right   : 50.00" in output
    assert "drops the fractions" in notices and "left out of the totals" in notices


def test_numbering_follows_the_header_and_appended_parts_are_left_out(snnslab):
    write()
    text = Path("a.res").read_text()
    later = text.replace("startpattern        : 1", "startpattern : 11").replace(
        "endpattern          : 5", "endpattern : 15"
    )
    Path("a.res").write_text(later + text)
    _, output, notice = snnslab("analyze", "a.res")
    assert output == "12\n" and "appended" in notice


def test_bad_input(snnslab):
    simulator.save(Results(1, np.array(OUTPUTS)), "bare.res")
    Path("other.res").write_text("1 2 3")
    write()
    for arguments, cause in (
        (["bare.res"], "bare.res: it has no targets"),
        (["other.res"], "not an SNNS result file"),
        (["absent.res"], "cannot be opened"),
        (["a.res", "-o", "a.res"], "also uses that file"),
        (["a.res", "-e", "band", "-S", "0 1"], "names no class"),
        (["a.res", "-S", "1"], "two class numbers"),
    ):
        status, output, message = snnslab("analyze", *arguments)
        assert status and not output and cause in message
    assert "-h X" in snnslab("analyze", "--help")[1]
