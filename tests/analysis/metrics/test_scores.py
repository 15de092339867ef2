import numpy as np
import pytest

import simulator
from simulator.analysis.metrics.scores import Evaluation, evaluate
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import forward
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


@pytest.mark.parametrize("hidden", ["Act_Logistic", "Act_RBF_Gaussian"])
def test_a_set_of_many_batches_gets_the_signals_of_one_pass(hidden):
    network = simulator.new("3-1000-2", hidden=hidden)
    layout, inputs = Layout(network), np.random.default_rng(0).random((7000, 3))
    found, last = evaluate(network, simulator.make_patterns(inputs)), slice(-5, None)
    signals = forward(layout, layout.vector(network), inputs[last])
    np.testing.assert_allclose(found.hidden[last], signals.activation[:, network.hidden])
    np.testing.assert_allclose(found.outputs[last], signals.output[:, network.outputs])
