from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.analysis.metrics.scores import evaluate
from simulator.errors import FileError
from simulator.formats.files import open_file, save_file
from simulator.formats.snns import function_names
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.kernel.graph.units.unit_functions import ACTIVATIONS, OUTPUTS
from simulator.kernel.training.rules import RULES
from simulator.model.network import Role
from tests.builders import assert_same, layered, random_patterns, tangle, with_unit

PLAIN = """\
SNNS network definition file V1.4-3D
generated at some time

network name : small
source files :
no. of units : 3
no. of connections : 2
no. of unit types : 0
no. of site types : 0
learning function : Std_Backpropagation
update function   : Topological_Order

unit default section :
act | bias | st | subnet | layer | act func | out func
--|--|--|--|--|--|--
0 | 0 | h | 0 | 1 | Act_Logistic | Out_Identity
--|--|--|--|--|--|--

unit definition section :
no. | typeName | unitName | act | bias | st | position | act func | out func | sites
--|--|--|--|--|--|--|--|--|--
1 | | a | 0.0 | 0.0 | i | 2,2,0 |||
2 | | b | 1.0 | 0.0 | i | 2,3,0 |||
3 | | y | 0.0 | 0.75 | o | 5,2,0 | Act_TanH | |
--|--|--|--|--|--|--|--|--|--

connection definition section :
target | site | source:weight
--|--|--
3 | | 2:-1.25, 1: 0.5
--|--|--
"""

RICH = """\
SNNS network definition file V1.4
generated at some time
network name : everything
source files : made.src
no. of units : 4
no. of connections : 5
no. of unit types : 1
no. of site types : 2
learning function : PruningFeedForward
update function : TimeDelay_Order
pruning function : OptimalBrainSurgeon
subordinate learning function : Rprop
# A remark.
site definition section :
site name | site function
--|--
gate | Site_Pi
drive | Site_WeightedSum
--|--
type definition section :
name | act func | out func | sites
--|--|--|--
gated | Act_TD_Elliott | Out_Clip_01 | gate,
   drive
--|--|--|--
unit default section :
act | bias | st | subnet | layer | act func | out func
--|--|--|--|--|--|--
0.25 | -1 | sh | 3 | 2 | Act_ART1_NC | Out_Identity
--|--|--|--|--|--|--
unit definition section :
no. | typeName | unitName | act | bias | st | position | act func | out func | sites
--|--|--|--|--|--|--|--|--|--
1 | | s:[ | 1 | 0 | si | -1, 1 |||
2 | | | | | | 2, 1 |||
3 | gated | | 0 | 1e-3 | d | 3, 1 |||
4 | | | 0 | 0 | s | 4, 1 | | | gate
--|--|--|--|--|--|--|--|--|--
connection definition section :
target | site | source:weight
--|--|--
2 | | 1: 1(0.5,-2),
      2: 2
3 | gate | 1: 3
    drive | 1: 4
4 | gate | 3: 5
--|--|--
subnet definition section :
subnet | unitNo.
--|--
-2 | 1,
     2
--|--
layer definition section :
layer | unitNo.
--|--
5 | 4
--|--
time delay section :
no. | LLN | LUN | Toff | Soff | Ctype
--|--|--|--|--|--
1 | 1 | 1 | 0 | 0 | 0
2 | 1 | 2 | 0 | 0 | 0
3 | 2 | 1 | -1 | 1 | 1
4 | 2 | 2 | 0 | 0 | 0
--|--|--|--|--|--
3D translation section :
delta x | delta y | z
--|--|--
6 | 0 | -4
--|--|--
"""


def text_of(network):
    return "".join(network_text(network))


def reread(network):
    again, repairs = parse_network(text_of(network))
    assert repairs == []
    return again


def test_a_plain_file():
    network, repairs = parse_network(PLAIN)
    assert repairs == []
    assert network.weights.tolist() == [0.5, -1.25]
    assert network.biases.tolist() == [0, 0, 0.75]
    assert [unit.activation_function for unit in network.units][1:] == ["Act_Logistic", "Act_TanH"]


def test_every_section_is_read_and_survives_saving():
    network, _ = parse_network(RICH)
    blank, typed = network.units[1:3]
    assert (blank.role, blank.frozen, blank.subnet) == (Role.HIDDEN, True, -2)
    assert (network.activations[1], network.biases[1]) == (0.25, -1)
    assert (typed.sites, typed.time_delay) == (("gate", "drive"), (2, 1, -1, 1, 1))
    assert network.links.sites.tolist() == [-1, -1, 0, 1, 0]
    assert network.links.windows[0].tolist() == [0.5, -2]
    assert network.header["pruning function"] == "OptimalBrainSurgeon"
    assert (network.translations, network.comments) == (((6, 0, -4),), ("A remark.",))
    assert_same(reread(network), network)


@given(st.integers(0, 999), st.text(max_size=12), st.floats(allow_nan=False, allow_infinity=False))
def test_saving_keeps_every_bit_and_any_name(seed, name, bias):
    network = with_unit(replace(tangle(seed), name=name), 0, name=name)
    network.biases[network.inputs[0]] = bias
    assert_same(reread(network), network)
    assert text_of(network).isascii()


def as_snns_reads(network):
    lines = [line for line in text_of(network).splitlines() if not line.startswith("#")]
    return parse_network("\n".join(lines))[0]


def test_steepness_gives_the_same_outputs_without_our_comments():
    network, patterns = with_unit(layered("3-2-2"), 3, steepness=2.7), random_patterns(1)
    plain = as_snns_reads(network)
    assert plain.units[3].steepness == 1
    np.testing.assert_allclose(
        evaluate(plain, patterns).outputs, evaluate(network, patterns).outputs
    )


def test_a_hand_edit_wins_over_a_stale_comment():
    network = replace(
        with_unit(parse_network(PLAIN)[0], 2, steepness=2.0), learning_function="Adam"
    )
    edited = text_of(network).replace("1:1,", "1:3,").replace(": Std_Backpropagation", ": Rprop")
    again, _ = parse_network(edited)
    assert (again.weights.tolist(), again.learning_function) == ([1.5, -1.25], "Rprop")


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_snns_knows_the_rule_in_the_header(rule):
    network = replace(layered("2-1"), learning_function=rule.name)
    assert as_snns_reads(network).learning_function in function_names.LEARNING_FUNCTIONS
    assert reread(network).learning_function == rule.name
    assert rule.in_snns == (rule.name in function_names.LEARNING_FUNCTIONS)


def test_the_reader_knows_every_function_of_the_kernel():
    known = function_names.ACTIVATION_FUNCTIONS | function_names.ADDED_ACTIVATION_FUNCTIONS
    assert ACTIVATIONS.keys() <= known
    assert OUTPUTS.keys() <= function_names.OUTPUT_FUNCTIONS


def test_saving_relu_says_that_snns_cannot_open_it(tmp_path):
    network = layered("2-2-1")
    assert save_file(network, tmp_path / "a.net") == []
    [warning] = save_file(with_unit(network, 2, activation_function="Act_ReLU"), tmp_path / "a.net")
    assert "Act_ReLU" in warning
    assert open_file(tmp_path / "a.net").content.units[2].activation_function == "Act_ReLU"


QUIRKS = {
    "decimal commas": (
        PLAIN.replace("0.", "0,").replace("1.25", "1,25").replace("1.0", "1,0"),
        "comma",
    ),
    "wrong link count": (PLAIN.replace("connections : 2", "connections : 8"), "is 8"),
    "wrong unit count": (PLAIN.replace("units : 3", "units : 2"), "is 2"),
    "missing header line": (PLAIN.replace("source files :\n", ""), "source files"),
    "title above": ("Exercise 2\n" + PLAIN, "Line 1"),
    "junk z": (PLAIN.replace(",0 |", ",28760 |"), "28760"),
    "gaps in numbers": (
        PLAIN.replace("\n3 |", "\n30 |").replace("\n2 |", "\n7 |").replace("2:-", "7:-"),
        "renumbered",
    ),
    "leading zeros": (PLAIN.replace("\n3 |", "\n003 |").replace(" 1: 0.5", " 01: 00.5"), None),
    "no column titles": (PLAIN.replace("target | site | source:weight\n", ""), None),
    "other case": (PLAIN.replace("Act_TanH", "act_tanh").replace("unit def", "UNIT DEF"), None),
    "no last rule": (PLAIN.removesuffix("--|--|--\n"), None),
    "tight cells": (PLAIN.replace(" | ", "|").replace(", 1: ", ",1:"), None),
}


@pytest.mark.parametrize(("text", "repair"), QUIRKS.values(), ids=QUIRKS)
def test_a_quirk_gives_the_clean_network_and_is_reported(text, repair):
    network, repairs = parse_network(text)
    assert_same(network, parse_network(PLAIN)[0])
    assert repair in " ".join(repairs) if repair else not repairs


def test_an_init_function_line_is_kept_where_snns_skips_it():
    network, repairs = parse_network(
        PLAIN.replace("\n\nunit def", "\ninit function : X\n\nunit def", 1)
    )
    assert "Line 12" in repairs[0]
    assert "init function" not in as_snns_reads(network).header
    assert reread(network).header == {"init function": "X"}


def test_a_comma_before_the_next_source_is_not_a_decimal_comma():
    assert parse_network(PLAIN.replace("2:-1.25, 1: 0.5", "2:-1,1:5"))[0].weights.tolist() == [
        5,
        -1,
    ]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Act_TanH", "myfunc", 24, 'unknown activation function "myfunc"'),
        ("0.75", "0.7.5", 24, '"0.7.5" is not a number'),
        ("0.75", "nan", 24, "not a finite number"),
        ("| o |", "| x |", 24, "not a kind of unit"),
        ("5,2,0", "5", 24, "not a position"),
        ("2 | | b", "1 | | b", 23, "defined twice"),
        ("2 | | b", "2 | T | b", 23, 'type "T" is not defined'),
        ("2:-1.25", "9:-1.25", 30, 'no unit "9"'),
        ("2:-1.25", "1:-1.25", 30, "given twice"),
        ("2:-1.25", "2 -1.25", 30, "not a link"),
        ("-1.25", "inf", 30, "not a finite number"),
        (", 1: 0.5\n--|--|--\n", ",", 30, "cut short"),
        ("1: 0.5\n--|--|--\n", "1: 0.", 30, "cut short"),
        ("connection definition", "conection definition", 27, "unknown section"),
        ("\nunit default", "\n# snnslab 2 name 1\nunit default", 13, "newer"),
        ("\nunit default", "\n# snnslab 1 steepness [3, 0, []]\nunit default", 13, "damaged"),
    ],
)
def test_a_fault_is_refused_with_file_line_and_cause(tmp_path, old, new, line, cause):
    path = tmp_path / "bad.net"
    path.write_text(PLAIN.replace(old, new))
    with pytest.raises(FileError) as caught:
        open_file(path)
    assert str(caught.value).startswith(f"{path}, line {line}: ")
    assert cause in str(caught.value)


def test_a_file_saved_in_version_1_still_opens():
    network = open_file(Path(__file__).parents[1] / "saved" / "version1.net").content
    assert (network.name, network.learning_function) == ("rede de teste", "Adam")
    assert (network.units[2].name, network.units[2].steepness) == ("saída", 3)
    assert network.weights.tolist() == [0.5, -1.25]
