"""Files are read and written a piece at a time, and where the pieces end makes no difference."""

import re
from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.errors import FileError
from simulator.formats.snns import tidy_values
from simulator.formats.snns.net import tables as net_tables
from simulator.formats.snns.net import writer as net_writer
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.pat import writer as pat_writer
from simulator.formats.snns.pat.reader import parse_patterns
from simulator.formats.text import exact
from simulator.model.patterns import PatternSet

HEADER = "SNNS pattern\nNo. of patterns : 2\nNo. of input units : 2\nNo. of output units : 0\n"


@pytest.fixture(autouse=True, params=[70, 100_000])
def piece_size(request, monkeypatch):
    for module in (tidy_values, net_tables):
        monkeypatch.setattr(module, "LETTERS_AT_ONCE", request.param)
    for module in (net_writer, pat_writer):
        monkeypatch.setattr(module, "VALUES_AT_ONCE", request.param)


def awkward(count):
    """Doubles of every size, and those that JSON spells in its own way."""
    special = [0.0, -0.0, 1, -10, 1e-4, 1e-5, 1.5e-7, 1e15, 1e16, 2.0**63, 5e-324, 1.797e308, -0.05]
    random = np.random.default_rng(0)
    sizes = 10.0 ** random.integers(-20, 20, count)
    return random.permutation(np.append(special, random.normal(size=count) * sizes)[:count])


def network_text():
    return "".join(net_writer.network_text(simulator.new("21-6-3")))


def test_numbers_are_spelt_as_python_spells_them():
    values = np.append(awkward(500), [np.nan, -np.inf])
    assert tidy_values.rows_text(values[:, None], "") == list(map(exact, values))


def test_weights_come_back_to_the_bit():
    network = simulator.new("21-6-3")
    network = replace(network, weights=awkward(len(network.links)))
    found, repairs = parse_network("".join(net_writer.network_text(network)))
    assert found.has_links_of(network) and not repairs
    assert found.weights.tobytes() == network.weights.tobytes()


@pytest.mark.parametrize("classes", [(), ("a", "1", "é") * 10])
def test_patterns_come_back_to_the_bit_with_their_words(classes):
    inputs, targets = np.hsplit(awkward(30 * 13).reshape(30, 13), [11])
    names = tuple(f"nº {at} # {at}" if at % 4 else "" for at in range(30))
    notes = tuple(f"note {at}\nmore" if at % 7 == 3 else "" for at in range(30))
    patterns = PatternSet(inputs, targets, names, notes, classes, comments=("Above all",))
    found, repairs = parse_patterns("".join(pat_writer.patterns_text(patterns)))
    assert found.inputs.tobytes() + found.targets.tobytes() == inputs.tobytes() + targets.tobytes()
    assert (found.names, found.notes, found.classes) == (names, notes, classes)
    assert found.comments == patterns.comments and not repairs


@pytest.mark.parametrize("body", ["-0 1e-0\n-0.0 -0\n", "-0\xa0+1 # a\n;;\n,\n-.0\t-0"])
def test_a_zero_keeps_its_sign_and_an_exponent_lends_none(body):
    inputs = parse_patterns(HEADER + body)[0].inputs
    assert inputs.tobytes() == np.array([-0.0, 1, -0.0, -0.0]).tobytes()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("99:1", "no unit"),
        ("18.0:1", "not a link"),
        ("-18:1", "not a link"),
        ("18:1e999", "not a finite"),
        ("18:null", "not a number"),
        ("18:1:2", "not a link"),
        ("3:1", "given twice"),
    ],
)
def test_a_fault_deep_in_a_row_of_links_has_its_own_line(link, cause):
    text = network_text()
    old = list(re.finditer(r" 18:[^,]*", text))[3]
    with pytest.raises(FileError, match=cause) as refusal:
        parse_network(f"{text[: old.start()]} {link}{text[old.end() :]}")
    assert refusal.value.line == text.count("\n", 0, old.start()) + 1


@pytest.mark.parametrize(
    ("old", "new"), [(",\n", ",\n\n"), (",\n", ",\n# 1:2,\n"), (",\n", "\n"), (":0.", ":+.")]
)
def test_links_in_any_spelling_are_the_same(old, new):
    text = network_text()
    wanted, found = (parse_network(each)[0] for each in (text, text.replace(old, new)))
    assert found.has_links_of(wanted) and np.array_equal(found.weights, wanted.weights)
