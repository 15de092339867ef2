from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from simulator.errors import FileError
from simulator.formats.snns.pat.reader import parse_patterns
from simulator.formats.snns.pat.writer import patterns_text
from simulator.formats.snns.res import parse_results, results_text
from simulator.model.patterns import PatternSet, Results
from tests.builders import assert_same

TOP = "SNNS pattern definition file V3.2\ngenerated at some time\n\n"
COUNTS = "No. of patterns : 3\nNo. of input units : 2\nNo. of output units : 1\n\n"
ROWS = "0.5 1 0\n-2 0.25 1\n3 4 0.75\n"  # On lines 8 to 10.
PLAIN = TOP + COUNTS + ROWS
MARKED = "".join(
    f"# Input pattern {n}:\n{a} {b}\n# Output pattern {n}:\n{c}\n"
    for n, (a, b, c) in enumerate(map(str.split, ROWS.splitlines()), 1)
)
CLEAN = PatternSet(np.array([[0.5, 1], [-2, 0.25], [3, 4]]), np.array([[0], [1], [0.75]]))


def reread(patterns):
    again, repairs = parse_patterns("".join(patterns_text(patterns)))
    assert repairs == []
    return again


QUIRKS = {
    "clean": (PLAIN, None),
    "marked": (TOP + COUNTS + MARKED, None),
    "one long line": (TOP + COUNTS + ROWS.replace("\n", " "), None),
    "tabs and blank lines": (TOP + COUNTS + ROWS.replace(" ", "\t").replace("\n", "\n\n"), None),
    "leading zeros": (
        PLAIN.replace(": 3", ": 003").replace("0.5", "00.5").replace("0.25", ".25"),
        None,
    ),
    "header case": (PLAIN.replace("No. of", "no of").replace(" :", ":"), None),
    "semicolons": (TOP + COUNTS + ROWS.replace(" ", ";"), None),
    "decimal commas": (TOP + COUNTS + ROWS.replace(".", ","), "Decimal commas"),
    "semicolons and commas": (TOP + COUNTS + ROWS.replace(".", ",").replace(" ", ";"), "Decimal"),
    "commas between values": (TOP + COUNTS + ROWS.replace(" ", ","), "Commas between"),
    "commas and spaces": (TOP + COUNTS + ROWS.replace(" ", ", "), "Commas between"),
    "count too low": (PLAIN.replace("patterns : 3", "patterns : 1"), "corrected to 3"),
    "count too high": (PLAIN.replace("patterns : 3", "patterns : 1000000"), "corrected to 3"),
    "count placeholder": (PLAIN.replace("patterns : 3", "patterns : NNN"), "corrected to 3"),
    "no count": (PLAIN.replace("No. of patterns : 3\n", ""), "corrected to 3"),
    "no output count": (PLAIN.replace("No. of output units : 1\n", ""), "each pattern has 1"),
    "no first lines": (COUNTS + ROWS, "was missing"),
    "title above": ("2024 class, group 3\n" + PLAIN, "Line 1"),
    "extra header line": (TOP + COUNTS + "Author : someone\n" + ROWS, "Line 8"),
}


@pytest.mark.parametrize(("text", "repair"), QUIRKS.values(), ids=QUIRKS)
def test_a_quirk_gives_the_clean_patterns_and_is_reported(text, repair):
    patterns, repairs = parse_patterns(text)
    assert_same(patterns, CLEAN)
    assert repair in " ".join(repairs) if repair else not repairs


def test_values_wrapped_at_ten_a_line_flow_across_patterns():
    patterns, _ = parse_patterns(SIX_BY_SIX.replace(": 6", ": 5") + "0 1 2 3 4 5 6 7 8 9\n" * 3)
    assert patterns.inputs[1].tolist() == [6, 7, 8, 9]


def test_the_header_tells_a_separating_comma_from_a_decimal_one():
    patterns, _ = parse_patterns(TOP + COUNTS + "0,1\n1\n1,0\n1\n1,1\n0\n")
    assert patterns.inputs.tolist() == [[0, 1], [1, 0], [1, 1]]


def test_no_output_count_means_no_targets_when_the_values_agree():
    patterns, repairs = parse_patterns(TOP + "No. of patterns : 3\nNo. of input units : 3\n" + ROWS)
    assert (patterns.targets.shape, repairs) == ((3, 0), [])


def without_output_count(patterns, inputs, body):
    return TOP + f"No. of patterns : {patterns}\nNo. of input units : {inputs}\n" + body


@pytest.mark.parametrize(
    ("patterns", "inputs", "body"),
    [
        (1, 3, "# bitmap\n" + "1 2 3 4 5 6\n" * 5),
        (2, 3, "1 2 3 4 5 6 7 8\n" * 2),
        (2, 6, ("# bitmap\n" + "1 0 1\n" * 3) * 2),
    ],
)
def test_values_left_over_are_not_taken_for_outputs(patterns, inputs, body):
    with pytest.raises(FileError, match=f"do not fit the header's {inputs} inputs"):
        parse_patterns(without_output_count(patterns, inputs, body))


@pytest.mark.parametrize("pattern", ["1 2\n0 0 1\n", "1 2\n# Output 1:\n0 0\n1\n"])
def test_outputs_that_the_layout_shows_need_no_count(pattern):
    patterns, _ = parse_patterns(without_output_count(2, 2, pattern * 2))
    assert patterns.targets.tolist() == [[0, 0, 1]] * 2


SIX_BY_SIX = TOP + "No. of patterns : 6\nNo. of input units : 4\nNo. of output units : 2\n\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (SIX_BY_SIX + "1 2 3 4 5\n" * 6, 8, "each pattern has 5 values"),
        (SIX_BY_SIX + "1\n" * 30, 8, "could be 5 patterns of 6 or 6 patterns of 5"),
        (PLAIN.replace("-2 0.25 1", "-2 1"), 9, "has 2 values where 3"),
        (PLAIN.replace("-2 0.25 1\n3", "-2 0.25\n1 3"), 9, "has 2 values where 3"),
        (TOP + COUNTS + MARKED.replace("-2 0.25", "-2"), 13, "has 1 values where 2"),
        (
            TOP + COUNTS + MARKED.replace("-2 0.25", "-2").replace("3 4", "3 4 5"),
            16,
            "do not match",
        ),
        (PLAIN.replace("0.25", "O.25"), 9, '"O.25" is not a number'),
        (PLAIN.replace("0.5 1 0", "O 1 0"), 8, "neither a header line nor"),
        (PLAIN.replace("0.25", "nan"), 9, "not a finite number"),
        (PLAIN.replace("0.25", "1e999"), 9, "not a finite number"),
        (PLAIN.replace("0.25", "1_0"), 9, "not a number"),
        (TOP + COUNTS + "0,5 1 0\n1.250 0 1\n3 4 0\n", 9, '"1.250" is unclear'),
        (SIX_BY_SIX.replace(": 6", ": 5") + "1 2 3 4 5\n" * 6, 8, "each pattern has 5 values"),
        (TOP + COUNTS + "0\n1 1\n" * 3, 8, "each pattern has 1 + 2 values"),
        (
            TOP + COUNTS.replace(": 2", ": 1") + "# Input 1\n0\n# Input 2\n1\n# Input 3\n1\n1\n",
            10,
            "do not match",
        ),
        (TOP + COUNTS, 4, "announces 3 patterns, but the file holds none"),
        (TOP + COUNTS.replace(": 3", ": NNN"), 4, '"NNN" is not a whole number'),
        (MARKED, 1, "header is missing"),
    ],
)
def test_a_fault_is_refused_with_line_and_cause(text, line, cause):
    with pytest.raises(FileError) as caught:
        parse_patterns(text)
    assert cause in caught.value.cause
    assert caught.value.line == line


def test_comments_become_names_and_notes_and_survive():
    body = "# About the set\n\n# A # B\n0 0\n# doubtful\n0\n"
    body += "0 1 1 # second\n# Input pattern 3: C\n1 1 0\n"
    patterns, _ = parse_patterns(TOP + COUNTS + body)
    assert patterns.names == ("A # B", "second", "C")
    assert (patterns.notes, patterns.comments) == (("doubtful", "", ""), ("About the set",))
    assert_same(reread(patterns), patterns)


def test_variable_sizes_classes_and_remap_survive():
    text = TOP + (
        "No. of patterns : 2\nNo. of input units : 2\nNo. of output units : 1\n"
        "No. of variable input dimensions : 2\nMaximum input dimensions : [ 2 9 ]\n"
        "No. of classes : 2\nClass redistribution : [ 3 1 ]\n"
        "Remap function : LinearScale\nRemap parameters : [ 0.8 0.1 ]\n"
        "[ 1 2 ] 1 2 3 4 0.5 pear\n[2 1]\n5 6 7 8\n1 7\n"
    )
    patterns, _ = parse_patterns(text)
    assert patterns.variable_inputs.arrays[1].tolist() == [[[5, 6]], [[7, 8]]]
    assert (patterns.classes, patterns.class_distribution) == (("pear", "7"), (3, 1))
    assert (patterns.remap, patterns.targets.tolist()) == (
        ("LinearScale", (0.8, 0.1)),
        [[0.5], [1]],
    )
    assert_same(reread(patterns), patterns)
    classed = replace(CLEAN, classes=("a", "2", "a"))
    assert_same(reread(classed), classed)


@given(
    arrays(
        float, st.tuples(st.integers(0, 4), st.integers(2, 25)), elements=st.floats(-1e300, 1e300)
    ),
    st.text(max_size=8),
)
def test_saving_keeps_every_bit(table, name):
    columns = (name,) * table.shape[1]
    patterns = PatternSet(table[:, 1:], table[:, :1], column_names=columns)
    assert_same(reread(patterns), patterns)


def test_results_are_written_as_snns_writes_them():
    results = Results(2, np.array([[0.123456, -1e-9, 10.0]]), targets=np.array([[0, 1, 0.5]]))
    lines = "".join(results_text(results)).splitlines()
    assert lines[0] == "SNNS result file V1.4-3D"
    assert lines[-4:] == ["teaching output included", "#1.1", "0 1 0.5", "0.12346 0 10"]


@pytest.mark.parametrize("sign", [".", ","])
def test_results_are_read_with_either_decimal_sign(sign):
    results = Results(2, CLEAN.targets / 2, CLEAN.inputs, CLEAN.targets)
    head, mark, body = "".join(results_text(results)).partition("#1.1")
    assert_same(parse_results(head + mark + body.replace(".", sign))[0], results)
