"""Sites, time delays, recurrence, ARTMAP and the remaining update functions."""

from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.metrics.scores import evaluate
from simulator.errors import UserError
from simulator.export.equivalents import plain_equivalent
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import forward
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.trainer import Trainer
from simulator.model.editing.network_editing import change_units, remove
from simulator.model.network import Recall
from simulator.model.patterns import PatternSet
from tests.builders import XOR, artmap_case, bumps_in_time, layered, random_patterns, tangle, wired


def downhill(trainer, error):
    start, steps = trainer.state.vector, 1e-6 * np.eye(trainer.layout.size)
    return np.array([error(start - h) - error(start + h) for h in steps]) / 2e-6


def sse_of(trainer):
    layout, patterns = trainer.layout, trainer.patterns
    return lambda vector: evaluate(layout.with_vector(trainer.wiring, vector), patterns).sse


def step_of(trainer):
    before = trainer.state.vector.copy()
    (twin := trainer.copy()).train(1)
    return twin.state.vector - before


def with_two_sites(first, second):
    """Unit 3 hears the hidden unit on both sites, and an input on each."""
    network = wired("iiho", {(0, 2): 0.5, (0, 3): 2, (2, 3): 3, (1, 3): -1})
    links = network.links.take(np.array([0, 1, 2, 3, 2]))
    network = replace(
        network,
        links=replace(links, sites=np.array([-1, 0, 0, 1, 1])),
        weights=np.array([0.5, 2, 3, -1, 4]),
        site_functions={"a": f"Site_{first}", "b": f"Site_{second}"},
    )
    network = change_units(network, [2, 3], activation_function="Act_IdentityPlusBias")
    return change_units(network, [3], sites=("a", "b"))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("WeightedSum", "Pi", 7 + 3),
        ("Produkt", "Max", 12 + 4),
        ("Min", "Reciprocal", 3 + 1),
        ("at_least_2", "at_most_0", 1),
    ],
)
def test_sites_combine_their_own_links(first, second, expected):
    assert simulator.predict(with_two_sites(first, second), [[2, 3]]).item() == expected


def test_an_error_flows_back_through_both_sites():
    patterns = random_patterns(1, count=1, inputs=2, outputs=1)
    network = with_two_sites("WeightedSum", "WeightedSum")
    trainer = Trainer(network, patterns, RULES["BackpropBatch"], {"rate": 2})
    np.testing.assert_allclose(step_of(trainer), downhill(trainer, sse_of(trainer)), atol=1e-6)


@pytest.mark.parametrize(
    "name", ["Serial_Order", "Synchonous_Order", "Random_Order", "Random_Permutation", "BAM_Order"]
)
def test_enough_steps_in_any_order_give_the_forward_pass_and_learning_ignores_the_order(name):
    plain, patterns = tangle(2), random_patterns(2)
    slow = replace(plain, update_function=name)
    patient = replace(slow, recall=Recall(steps=60))
    np.testing.assert_allclose(*(simulator.predict(each, patterns) for each in (patient, plain)))
    assert not np.allclose(simulator.predict(slow, patterns), simulator.predict(plain, patterns))
    one, other = (simulator.train(each, patterns, epochs=3) for each in (slow, plain))
    assert np.array_equal(one.errors, other.errors) and one.network.update_function == name


def test_a_free_run_feeds_the_outputs_back_and_ignores_the_patterns():
    network = replace(simulator.new("2-3-1", kind="elman"), update_function="JE_Special")
    layout = Layout(network)
    signals = forward(layout, layout.vector(network), np.full((5, 2), 9.0))
    assert np.array_equal(signals.output[1:, 1], signals.output[:-1, layout.outputs[0]])
    assert np.array_equal(signals.output[1:, 0], signals.output[:-1, 1])


def test_a_time_delay_net_sees_a_shifted_pattern_in_shifted_units():
    network, patterns = simulator.new("2x5-3x4-2", kind="tdnn"), bumps_in_time()
    assert len(network.links) == 3 * 4 + 2 * 12
    hidden = evaluate(network, patterns).hidden.reshape(8, 4, 3)
    np.testing.assert_allclose(hidden[2, 1:], hidden[0, :-1])
    copies = network, plain_equivalent(network), parse_network("".join(network_text(network)))[0]
    for each in copies:
        np.testing.assert_allclose(*(simulator.predict(n, patterns) for n in (each, network)))
    with pytest.raises(UserError, match="share weights in time"):
        Layout(remove(network, [10, 11]))


def test_a_shared_weight_moves_by_the_mean_of_its_copies():
    one = PatternSet(np.random.default_rng(1).random((1, 10)), np.array([[1.0, 0]]))
    network = simulator.new("2x5-3x4-2", kind="tdnn")
    trainer = Trainer(network, one, RULES["TimeDelayBackprop"], {"rate": 2})
    copies = np.where(np.isin(trainer.layout.owners, network.hidden), 4, 1)
    expected = downhill(trainer, sse_of(trainer)) / copies
    np.testing.assert_allclose(step_of(trainer), expected, atol=1e-8)


def test_deep_enough_bptt_follows_the_gradient_of_the_whole_sequence():
    patterns = random_patterns(4, count=6, inputs=2)
    patterns.inputs[0] = 0  # This starts a sequence, in learning and in recall.
    settings = {"rate": 6, "momentum": 0, "depth": 6}
    trainer = Trainer(simulator.new("2-3-2", kind="recurrent"), patterns, RULES["BBPTT"], settings)
    expected = downhill(trainer, sse_of(trainer)) * trainer.layout.trainable
    np.testing.assert_allclose(step_of(trainer), expected, atol=1e-7)


def test_artmap_learns_the_labels_even_at_no_vigilance():
    network, patterns = artmap_case()
    trained = simulator.train(network, patterns, epochs=5, vigilance=0).network
    questions = PatternSet(patterns.inputs * (np.arange(37) < 35), patterns.targets)
    # The first letter is a vowel, so that label gets the first category.
    right = (simulator.predict(trained, questions) == patterns.inputs[:, :34:-1]).all(axis=1)
    # No vigilance can tell a letter from a template that holds all of it, as E holds F.
    pixels, vowel = patterns.inputs[:, :35], patterns.inputs[:, 36]
    within_a_rival = ((pixels[:, None] <= pixels).all(axis=2) & (vowel[:, None] != vowel)).any(1)
    assert right[~within_a_rival].all() and within_a_rival.sum() < 6
    assert evaluate(trained, patterns).distinct_codes < 20


def test_artmap_gives_up_on_an_input_with_two_labels():
    network, patterns = artmap_case()
    twice = np.vstack([patterns.inputs[0], [*patterns.inputs[0, :35], 1, 0]])
    trained = simulator.train(network, PatternSet(twice, twice[:, :0]), epochs=2).network
    assert evaluate(trained, PatternSet(twice, twice[:, :0])).categories.tolist() == [0, -1]


@pytest.mark.parametrize("error", ["entropy", "softmax"])
def test_rprop_map_steps_down_the_cross_entropy(error):
    function = "Act_Softmax" if error == "softmax" else "Act_Logistic"
    network = change_units(layered("2-3-2"), [5, 6], activation_function=function)
    patterns = PatternSet(XOR.inputs, np.hstack([XOR.targets, 1 - XOR.targets]))
    trainer = Trainer(network, patterns, RULES["RpropMAP"], {"error": error})

    def entropy(vector):
        o = simulator.predict(trainer.layout.with_vector(network, vector), patterns)
        o = o / o.sum(axis=1, keepdims=True) if error == "softmax" else o
        right = np.where(patterns.targets == 1, o, 1 if error == "softmax" else 1 - o)
        return -np.log(right).sum()

    assert np.array_equal(np.sign(step_of(trainer)), np.sign(downhill(trainer, entropy)))
    assert trainer.copy().train(1)[0] == pytest.approx(entropy(trainer.state.vector))


def test_monte_carlo_never_gets_worse_and_annealing_only_while_it_is_hot():
    network = layered("2-3-1")
    assert (np.diff(simulator.train(network, XOR, "Monte-Carlo", 200).errors) <= 0).all()
    annealed = simulator.train(network, XOR, "Sim_Ann_SS", 1500, temperature=0.1, cooling=0.98)
    rises = np.diff(annealed.errors) > 1e-9
    assert rises[:100].any() and not rises[1200:].any()
    assert annealed.errors[-1] == pytest.approx(evaluate(annealed.network, XOR).sse)


def test_annealing_trains_threshold_units():
    network = change_units(layered("2-4-1"), range(2, 7), activation_function="Act_Perceptron")
    assert simulator.train(network, XOR, "Sim_Ann_WTA", 5000, target_sse=0.5).errors[-1] == 0
