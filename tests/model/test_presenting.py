from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.metrics.scores import evaluate
from simulator.errors import UserError
from simulator.formats.snns.res import results_text
from simulator.model.patterns import PatternSet, Remap, VariableValues
from simulator.model.presenting import as_presented, windows_for
from tests.builders import XOR, layered

IMAGE = np.arange(20.0).reshape(4, 5, 1)
PICTURES = PatternSet(
    np.zeros((1, 1)),
    np.zeros((1, 1)),
    variable_inputs=VariableValues((4, 5), (IMAGE,)),
    variable_targets=VariableValues((2, 3), (IMAGE[1:3, 1:4] / 20,)),
)


def test_a_plain_set_is_presented_as_it_is_and_any_set_as_the_same_object():
    remapped = replace(XOR, remap=Remap("Inverse"))
    assert as_presented(XOR) is XOR and as_presented(remapped) is as_presented(remapped)


def test_windows_slide_row_by_row_and_fit_themselves_to_the_network():
    network = layered("9-1")
    assert windows_for(PICTURES, network) == (3, 1, 1, 1, 3, 1, 1, 1)
    cut = as_presented(PICTURES, network)
    assert cut.inputs[4].tolist() == [6, 7, 8, 11, 12, 13, 16, 17, 18] and cut.label(4) == "1.5"
    assert np.array_equal(cut.inputs[:, [4]] / 20, cut.targets)
    text = "".join(results_text(evaluate(network, PICTURES).results()))
    assert "endpattern          : 1\n" in text and "#1.6\n" in text


def test_a_target_of_fixed_size_serves_every_window_and_the_windows_are_saved(tmp_path):
    series = VariableValues((5,), (np.arange(5.0)[:, None], np.ones((3, 1))))
    patterns = PatternSet(
        np.zeros((2, 1)), np.eye(2), variable_inputs=series, subpatterns=(3, 2, 1, 1)
    )
    simulator.save(patterns, tmp_path / "a.pat")
    cut = as_presented(simulator.load(tmp_path / "a.pat"))
    assert cut.inputs.tolist() == [[0, 1, 2], [2, 3, 4], [1, 1, 1]]
    assert cut.targets.argmax(axis=1).tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("windows", "cause"),
    [
        ((), "Give the sizes"),
        ((3, 1, 1, 1), "8 numbers"),
        ((3, 0, 1, 1, 3, 1, 1, 1), "8 numbers"),
        ((2, 1, 1, 1, 3, 1, 1, 1), "do not fit"),
        ((9, 1, 9, 1, 3, 1, 1, 1), "do not fit"),
    ],
)
def test_windows_that_do_not_fit_are_refused(windows, cause):
    with pytest.raises(UserError, match=cause):
        as_presented(replace(PICTURES, subpatterns=windows))


def test_classes_come_in_their_shares_and_start_again_when_they_run_out():
    rows = np.arange(6.0)[:, None]
    patterns = PatternSet(rows, rows, classes=tuple("babacb"), class_distribution=(1, 2, 0))
    assert as_presented(patterns).inputs.ravel().tolist() == [0, 2, 1, 5, 0, 3]
    with pytest.raises(UserError, match="limits"):
        as_presented(replace(patterns, class_distribution=(1, 10**12, 0)))


@pytest.mark.parametrize(
    ("remap", "expected"),
    [
        (Remap("Binary"), [0, 1]),
        (Remap("Inverse"), [1, 0]),
        (Remap("Clip", (0.4, 1)), [0.4, 1]),
        (Remap("LinearScale", (2, 1)), [1, 5]),
        (Remap("Norm"), [0, 1]),
        (Remap("Threshold", (1, 2, 7, 8)), [8, 7]),
        (Remap("Threshold", (1, 1, 7, 8)), [7, 8]),
    ],
)
def test_remapping_changes_the_targets(remap, expected):
    patterns = PatternSet(np.ones((1, 1)), np.array([[0.0, 2]]), remap=remap)
    assert as_presented(patterns).targets[0].tolist() == expected
