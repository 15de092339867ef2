import re

import pytest

import simulator
from simulator.errors import FileError
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text, snns_warnings
from simulator.model.editing.network_editing import change_units
from tests.builders import assert_same

NETWORK = change_units(simulator.new("5x4x3-conv2x3:pad1-norm-pool2-drop0.1-3"), [61], name="pé")
TEXT = "".join(network_text(NETWORK))


def test_a_stack_comes_back_to_the_last_bit():
    again, repairs = parse_network(TEXT)
    assert not repairs
    assert_same(again, NETWORK)


def test_snns_is_given_an_update_function_that_makes_it_refuse_the_file():
    assert "update function   : Stack_Order" in TEXT and "only SNNS Lab can open" in TEXT
    assert "only SNNS Lab" in snns_warnings(NETWORK)[0]


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        (r"# snnslab.*\n", "", "layers and weights are missing"),
        (r"# snnslab 2 parameters \[5.*\n", "", "layer 5 are missing"),
        ("conv2x3", "conv3x3", "do not fit"),
        ("conv2x3", "conv2x9", "larger than the maps"),
        ("5x4x3", "5x5x3", "75 input units"),
        (r'"variances", ".*"', '"variances", "AAAAAAAA8L8AAAAAAADwvw=="', "damaged"),
        (r'"shifts", ".', '"shifts", "!', "damaged"),
        ("snnslab 2 stack", "snnslab 3 stack", "newer"),
    ],
)
def test_a_damaged_stack_is_refused_with_the_cause(pattern, replacement, cause):
    with pytest.raises(FileError, match=cause):
        parse_network(re.sub(pattern, replacement, TEXT))
