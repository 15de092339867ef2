"""Cascade correlation and pruning."""

from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.metrics.scores import evaluate
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.kernel.families.pruning import saliency
from simulator.kernel.families.pruning.rules import Pruner
from simulator.kernel.families.pruning.saliency import METHODS, Patient
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.trainer import Trainer
from simulator.model.editing.network_editing import change_units, set_values
from simulator.model.patterns import PatternSet
from tests.builders import XOR, layered, random_patterns, wired

PRUNING = RULES["PruningFeedForward"]
SPIRALS = simulator.example("spirals")[1]


def patient(network, patterns, **settings):
    return Patient(network, patterns, PRUNING.settings(named=settings))


def ends(network):
    return set(zip(network.links.sources.tolist(), network.links.targets.tolist(), strict=True))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_cascade_solves_the_spirals_and_stops_by_itself(seed):
    result = simulator.train(
        simulator.new("2-2", seed, kind="cascade"), SPIRALS, epochs=40, seed=seed
    )
    assert result.stopped == "finished" and evaluate(result.network, SPIRALS).correct.all()
    assert len(result.network.hidden) == result.epoch < 20


def test_a_cascade_unit_hears_all_earlier_ones_and_never_changes():
    trainer = Trainer(
        simulator.new("2-2", kind="cascade"), SPIRALS, RULES["CC"], {"method": "quickprop"}
    )
    trainer.train(2)
    early = trainer.network
    trainer.train(2)
    late = trainer.network
    assert late.links.sources[late.links.targets == 7].tolist() == [0, 1, 4, 5, 6]
    kept = (net.weights[np.isin(net.links.targets, [4, 5])] for net in (early, late))
    assert np.array_equal(*kept)


def fitted_line():
    """Inputs of unlike sizes, two of them related, and the least-squares weights."""
    random = np.random.default_rng(1)
    x = random.normal(size=(60, 4)) * [10, 1, 0.1, 1]
    x[:, 3] = x[:, 1] + 0.05 * x[:, 3]
    t = x @ [[0.1], [1], [2], [1]] + random.normal(0, 0.01, (60, 1))
    *weights, bias = np.linalg.lstsq(np.column_stack([x, np.ones(60)]), t[:, 0])[0]
    network = wired("iiiio", {(at, 4): w for at, w in enumerate(weights)}, [0, 0, 0, 0, bias])
    return change_units(network, [4], activation_function="Act_IdentityPlusBias"), PatternSet(x, t)


def test_each_link_method_cuts_what_its_own_theory_says():
    network, patterns = fitted_line()
    cut = {
        name: ends(network) - ends(METHODS[name].cut(patient(network, patterns)))
        for name in list(METHODS)[:3]
    }
    rises = [evaluate(set_values(network, "weights", [at], 0), patterns).sse for at in range(4)]
    assert cut["MagPruning"] == {(0, 4)}
    assert cut["OptimalBrainDamage"] == {(np.argmin(rises), 4)} == {(2, 4)}
    assert cut["OptimalBrainSurgeon"] <= {(1, 4), (3, 4)}


def test_the_surgeon_leaves_a_line_at_the_best_that_any_cut_can_reach():
    network, patterns = fitted_line()
    table = np.column_stack([patterns.inputs, np.ones(60)])
    best = min(np.linalg.lstsq(np.delete(table, at, 1), patterns.targets)[1][0] for at in range(4))
    pruned = saliency.brain_surgeon(patient(network, patterns, damping=1e-12))
    assert evaluate(pruned, patterns).sse == pytest.approx(best, rel=1e-6)


@pytest.mark.parametrize("sign", [1, -1, 0])
def test_a_twin_a_mirror_image_or_a_constant_goes_without_a_trace(sign):
    network, patterns = layered("3-3-2"), random_patterns(3)
    weights, biases, targets = network.weights.copy(), network.biases.copy(), network.links.targets
    weights[targets == 5], biases[5] = sign * weights[targets == 3], sign * biases[3]
    network = replace(network, weights=weights, biases=biases)
    cut = saliency.non_contributing(patient(network, patterns))
    pruned = saliency.without_idle_units(cut, patterns)
    assert len(pruned.hidden) == 2
    np.testing.assert_allclose(*(simulator.predict(each, patterns) for each in (pruned, network)))


def test_skeletonization_takes_the_unit_that_is_hardly_heard():
    network = layered("3-3-2")
    network = set_values(network, "weights", np.flatnonzero(network.links.sources == 4), 1e-4)
    cut = saliency.skeletonization(patient(network, random_patterns(3)))
    assert ends(network) - ends(cut) == {(4, 6), (4, 7)}


@pytest.mark.parametrize("method", METHODS)
def test_pruning_shrinks_a_net_that_still_knows_xor_and_spares_frozen_links(method):
    network = change_units(layered("2-7-1", seed=2), [2], frozen=True)
    result = simulator.train(network, XOR, PRUNING.name, method=method, prune_inputs="no")
    pruned = result.network
    assert result.stopped == "finished" and len(pruned.links) < len(network.links)
    assert (
        evaluate(pruned, XOR).sse == pytest.approx(result.errors[-1]) and result.errors[-1] <= 0.1
    )
    assert np.array_equal(pruned.weights[:2], network.weights[:2])


def test_the_method_travels_in_the_header_lines_that_snns_wants():
    trained = simulator.train(layered("2-3-1"), XOR, PRUNING.name, 1, method="skeletonization")
    text = "".join(network_text(trained.network))
    assert "pruning function : Skeletonization\nsubordinate learning function : SCG\n" in text
    assert PRUNING.usual_settings(parse_network(text)[0])["method"] == 3
    assert "\npruning" not in "".join(
        network_text(replace(trained.network, learning_function="SCG"))
    )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("accepted", [0.1, 5])
def test_a_net_that_cannot_learn_xor_is_not_pruned(method, accepted):
    trainer = Trainer(layered("2-1"), XOR, PRUNING, {"method": method, "accepted": accepted})
    for _ in range(4):
        trainer.train(1)
        assert trainer.finished and len(trainer.network.links) == 2
    assert "Nothing was pruned" in Pruner(XOR).remark(trainer.state.notes)


def test_a_net_that_is_stuck_halfway_is_not_pruned_until_it_has_learnt():
    trainer = Trainer(layered("2-7-1", seed=2), XOR, PRUNING, {"enough": 0.7})
    (error,) = trainer.train(1)
    assert trainer.finished and 0.25 < error < 0.9 and len(trainer.network.links) == 21
    trainer.use(PRUNING)
    trainer.train(2)
    assert len(trainer.network.links) < 21 and not Pruner(XOR).remark(trainer.state.notes)


def test_noise_in_the_data_is_no_failure():
    random = np.random.default_rng(1)
    inputs = random.uniform(-1, 1, (200, 3))
    patterns = PatternSet(inputs, 1.0 * (inputs[:, :1] + random.normal(0, 0.7, (200, 1)) > 0))
    pruned = simulator.train(layered("3-1"), patterns, PRUNING.name).network
    assert ends(pruned) == {(0, 3)}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("take_back", ["yes", "no"])
def test_the_last_path_to_the_outputs_stays_whatever_error_is_accepted(method, take_back):
    first_input = PatternSet(XOR.inputs, XOR.inputs[:, :1])
    settings = {"method": method, "accepted": 100, "take_back": take_back}
    result = simulator.train(layered("2-2-1"), first_input, PRUNING.name, **settings)
    assert result.stopped == "finished" and 2 <= len(result.network.links) < 6
    assert take_back == "no" or result.errors[-1] < 0.9
