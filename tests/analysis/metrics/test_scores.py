import numpy as np
import pytest

from simulator.analysis.metrics.scores import Evaluation
from simulator.kernel.graph.targets import decision_threshold
from tests.builders import XOR


@pytest.mark.parametrize(
    ("targets", "threshold"),
    [
        ([0, 1], 0.5),
        ([-1, 1], 0),
        ([0.1, 0.9], 0.5),
        ([1, 1], 0.5),
        ([0, 0.4, 1], None),
        ([], None),
    ],
)
def test_only_on_off_targets_have_a_threshold(targets, threshold):
    assert decision_threshold(np.array(targets, dtype=float)) == threshold


def test_the_summary_counts_right_answers_and_codes():
    hidden = np.array([[0.1, 0.1], [0.9, 0.2], [0.6, 0.4], [0.7, 0.3]])
    evaluation = Evaluation(XOR, hidden, np.array([[0.1], [0.9], [0.5], [0.8]]), 0.5)
    assert evaluation.summary() == ["SSE 0.91", "2/4 correct", "2 distinct codes"]
    # Patterns 2 and 3 want the same answer, so they may share a code.
    assert [others.tolist() for others in evaluation.collisions] == [[], [3], [3], [1, 2]]
