from dataclasses import replace

import numpy as np
import pytest

from simulator.analysis.metrics.assessment import assess, patterns_of
from simulator.errors import UserError
from simulator.kernel.graph.verdicts import CRITERIA, FORTY_TWENTY_FORTY
from simulator.model.coding import Coding, ColumnCoding
from simulator.model.patterns import PatternSet, Results
from tests.builders import XOR

TRUE = [0, 0, 0, 1, 1, 2]
OUTPUTS = np.array(
    [
        [0.95, 0.05, 0.0],  # Right by every rule.
        [0.7, 0.3, 0.2],  # Outside the band everywhere.
        [0.5, 0.45, 0.0],  # Only just the winner.
        [0.95, 0.02, 0.0],  # Firmly wrong.
        [0.5, 0.5, 0.3],  # A tie.
        [0.0, 0.7, 0.8],  # Two are high.
    ]
)
THREE = PatternSet(
    np.zeros((6, 1)), np.eye(3)[TRUE], column_names=("x", "kind=a", "kind=b", "kind=c")
)


def counts(found):
    return found.right, found.wrong, int(found.unknown.sum())


@pytest.mark.parametrize(
    ("rule", "expected", "confusion"),
    [
        ("wta", (4, 1, 1), [[3, 0, 0, 0], [1, 0, 0, 1], [0, 0, 1, 0]]),
        ("402040", (2, 1, 3), [[2, 0, 0, 1], [1, 0, 0, 1], [0, 0, 0, 1]]),
        ("band", (1, 2, 3), [[1, 0, 0, 2], [1, 0, 0, 1], [0, 0, 0, 1]]),
    ],
)
@pytest.mark.parametrize("bipolar", [False, True])
def test_each_rule_by_hand(rule, expected, confusion, bipolar):
    patterns = replace(THREE, targets=2 * THREE.targets - 1) if bipolar else THREE
    found = assess(
        patterns, 2 * OUTPUTS - 1 if bipolar else OUTPUTS, None, CRITERIA[rule]
    ).classification
    assert (counts(found), found.confusion.tolist()) == (expected, confusion)


def test_type_1_and_2_errors_and_the_patterns_behind_them():
    scores = assess(THREE, OUTPUTS)
    found, (header, rows) = scores.classification, scores.table()
    assert header[1:4] == ["a", "b", "c"]
    assert [row[-2:] for row in rows] == [
        ["0 (0%)", "1 (33%)"],
        ["2 (100%)", "0 (0%)"],
        ["0 (0%)", "0 (0%)"],
    ]
    assert [found.in_cell(*cell).tolist() for cell in ((1, 0), (1, 3), (1, 4), (0, 5))] == [
        [3],
        [4],
        [3, 4],
        [3],
    ]


def test_a_margin_for_the_winner():
    assert counts(assess(THREE, OUTPUTS, low=0.2).classification) == (2, 1, 3)


def test_one_output_makes_two_classes():
    outputs = np.array([[0.1], [0.55], [0.2], [0.45]])
    assert assess(XOR, outputs).classification.confusion.tolist() == [[2, 0, 0], [1, 1, 0]]
    assert counts(assess(XOR, outputs, None, FORTY_TWENTY_FORTY).classification) == (
        1,
        1,
        2,
    )


def test_with_several_targets_on_each_combination_is_a_class():
    patterns = replace(XOR, targets=np.array([[0.0, 0], [0, 1], [1, 1], [1, 1]]))
    found = assess(
        patterns, np.array([[0.2, 0.1], [0.1, 0.9], [0.9, 0.8], [0.9, 0.1]])
    ).classification
    assert found.names == ["0 0", "0 1", "1 1"] and counts(found) == (3, 1, 0)


def test_regression_errors_are_in_the_users_units():
    coding = Coding((ColumnCoding("x"), ColumnCoding("price", True, offset=100, scale=50)))
    patterns = PatternSet(
        np.zeros((3, 1)), np.array([[0], [0.5], [1]]), column_names=("x", "price"), coding=coding
    )
    [errors] = assess(patterns, np.array([[0.1], [0.5], [0.8]])).as_json()["errors"]
    by_hand = {"output": "price", "rmse": (125 / 3) ** 0.5, "mae": 5, "largest": 10, "r2": 0.9}
    assert errors == pytest.approx(by_hand)


def test_a_result_file_brings_its_targets_or_borrows_them():
    assert patterns_of(Results(1, OUTPUTS), THREE) is THREE
    other = THREE.targets[::-1]
    assert patterns_of(Results(1, OUTPUTS, targets=other), THREE).targets is other
    with pytest.raises(UserError, match="no targets"):
        patterns_of(Results(1, OUTPUTS), XOR)
