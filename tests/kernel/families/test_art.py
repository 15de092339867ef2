from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.metrics.scores import evaluate
from simulator.errors import UserError
from simulator.kernel.families.art.searching import circuit_of
from simulator.kernel.graph.layout import Layout
from simulator.model.editing.network_editing import remove


def textbook_art1(patterns, vigilance, count):
    """With sets of features, and none of the kernel's code."""
    size = patterns.shape[1]
    templates = [set(range(size)) for _ in range(count)]
    worth = [1 / (1 + (1 + j / count) * size) for j in range(1, count + 1)]
    for row in patterns:
        x = set(np.flatnonzero(row).tolist())
        ranked = sorted(range(count), key=lambda j: -round(len(x & templates[j]) * worth[j], 12))
        fitting = [j for j in ranked if x and len(x & templates[j]) >= vigilance * len(x) - 1e-9]
        if fitting:
            templates[fitting[0]] &= x
            worth[fitting[0]] = 1 / (1 + len(templates[fitting[0]]))
    return templates


@pytest.mark.parametrize("vigilance", [0, 0.3, 0.55, 0.8, 1])
def test_art1_makes_the_textbooks_templates(vigilance):
    inputs = 1.0 * (np.random.default_rng(1).random((40, 20)) < 0.6)
    inputs[7] = 0
    network = simulator.new("20-9", kind="art1")
    network = simulator.train(
        network, simulator.make_patterns(inputs), epochs=1, vigilance=vigilance
    ).network
    layout = Layout(network)
    templates = circuit_of(layout).templates(layout.vector(network))
    assert [set(np.flatnonzero(t).tolist()) for t in templates] == textbook_art1(
        inputs, vigilance, 9
    )


def test_a_trained_net_recalls_with_its_own_vigilance_after_saving(tmp_path):
    network, letters = simulator.example("art1")
    simulator.save(simulator.train(network, letters, epochs=3, vigilance=1), tmp_path / "a.net")
    network = simulator.load(tmp_path / "a.net")
    assert network.recall.parameters == (1,)
    assert simulator.predict(network, letters).sum(axis=0).tolist() == [1] * 26
    assert evaluate(simulator.train(network, letters, epochs=1).network, letters).sse == 0
    assert not simulator.predict(network, np.ones(35)).any()


def test_art2_sorts_by_direction_and_keeps_its_templates_at_length_one():
    network, peaks = simulator.example("art2")
    network = simulator.train(network, peaks, epochs=2).network
    halved = replace(peaks, inputs=peaks.inputs / 2)
    assert np.array_equal(*(evaluate(network, each).categories for each in (peaks, halved)))
    layout = Layout(network)
    lengths = np.linalg.norm(circuit_of(layout).templates(layout.vector(network)), axis=1)
    np.testing.assert_allclose(lengths, [1] * 4 + [0] * 8, atol=1e-4)


def test_what_is_no_art_net_or_no_binary_pattern_is_refused():
    network, letters = simulator.example("art1")
    with pytest.raises(UserError, match="pattern A has other inputs"):
        simulator.train(network, replace(letters, inputs=2 * letters.inputs - 1))
    for broken in (remove(network, [40]), remove(network, links=[50])):
        with pytest.raises(UserError, match="not the units and links of ART1"):
            simulator.predict(broken, letters)
