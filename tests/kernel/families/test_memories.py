"""Hopfield nets and autoassociators."""

from dataclasses import replace

import numpy as np
import pytest

import simulator
from simulator.analysis.families.recall import recollect
from simulator.errors import UserError
from simulator.kernel.families.memories.rules import hopfield_problems
from simulator.kernel.graph.layout import Layout
from simulator.kernel.training.initialise import initialise
from simulator.model.network import Recall, Role


def signs(seed, count, size=40):
    return np.random.default_rng(seed).choice([-1.0, 1.0], (count, size))


def storing(rows, kind="hopfield", rule=None, epochs=1):
    network = simulator.new(str(rows.shape[1]), kind=kind)
    return simulator.train(network, simulator.make_patterns(rows), rule, epochs).network


@pytest.mark.parametrize("kind", ["hopfield", "hopfield01"])
@pytest.mark.parametrize("seed", range(5))
def test_the_energy_never_rises_one_unit_at_a_time(kind, seed):
    rows = signs(seed, 9)
    rows = rows.clip(min=0) if kind == "hopfield01" else rows
    network = storing(rows[:8], kind)
    layout = Layout(network)
    found = recollect(layout, layout.vector(network), rows[8])
    assert len(found.states) > 3 and (np.diff(found.energies) < 1e-9).all()
    assert np.array_equal(found.states[-1], simulator.predict(network, rows[8])[0])


@pytest.mark.parametrize("kind", ["hopfield", "hopfield01"])
def test_spoilt_patterns_come_back(kind):
    rows = signs(1, 3)
    spoilt = rows * np.where(np.arange(40) % 8, 1, -1)
    rows, spoilt = (each.clip(min=0) if kind == "hopfield01" else each for each in (rows, spoilt))
    assert np.array_equal(simulator.predict(storing(rows, kind), spoilt), rows)


def test_the_pseudo_inverse_holds_more_patterns_than_hebbs_rule():
    rows = signs(2, 20)
    hebb, solved = (storing(rows, rule=rule) for rule in ("Hopfield_Hebb", "Hopfield_PseudoInv"))
    assert np.array_equal(simulator.predict(solved, rows), rows)
    assert not np.array_equal(simulator.predict(hebb, rows), rows)


def test_the_pseudo_inverse_start_maps_several_patterns_exactly():
    random = np.random.default_rng(3)
    patterns = simulator.make_patterns(random.normal(size=(4, 5)), random.normal(size=(4, 3)))
    network = initialise(
        simulator.new("5-3", output="Act_Identity"), 1, "PseudoInv", None, patterns
    )
    np.testing.assert_allclose(simulator.predict(network, patterns), patterns.targets)


def test_the_hebb_starts_are_the_sum_and_the_first_of_the_products():
    rows = signs(4, 3, 6)
    network, patterns = simulator.new("6", kind="hopfield"), simulator.make_patterns(rows)
    ends = network.links.sources, network.links.targets
    for name, used in (("Hebb", rows), ("ClippHebb", rows[:1])):
        assert np.array_equal(
            initialise(network, 1, name, None, patterns).weights, (used.T @ used)[ends]
        )


def test_updating_all_units_at_once_can_swing_for_ever():
    pair = replace(storing(np.ones((1, 2))), update_function="Hopfield_Synchronous")
    states = [simulator.predict(replace(pair, recall=Recall(n)), [1, -1]) for n in (1, 2, 3)]
    assert np.concatenate(states).tolist() == [[-1, 1], [1, -1], [-1, 1]]


@pytest.mark.parametrize("rule", ["Hebbian", "RM_delta"])
def test_an_autoassociator_completes_a_pattern(rule):
    row = signs(5, 1, 10)
    answer = simulator.predict(storing(row, "autoassociator", rule, 10), row * (np.arange(10) < 6))
    assert np.array_equal(np.sign(answer), row)


def test_a_hopfield_net_refuses_the_other_coding_and_ignores_labels():
    letters = simulator.example("letters")[1]
    few = simulator.make_patterns(letters.inputs[[0, 19, 23]], letters.targets[[0, 19, 23]])
    with pytest.raises(simulator.UserError, match="other kind"):
        simulator.train(simulator.new("5x7", kind="hopfield"), few)
    stored = simulator.train(simulator.new("5x7", kind="hopfield01"), few, "Hopfield_PseudoInv", 1)
    assert np.array_equal(simulator.predict(stored.network, few), few.inputs)


def test_weights_that_would_not_be_finite_are_refused():
    tiny = simulator.make_patterns([[5e-324, 0], [0, 5e-324]], [0, 1])
    with pytest.raises(UserError, match="too small"):
        initialise(simulator.new("2-1"), 1, "PseudoInv", None, tiny)


def test_a_hopfield_net_with_units_of_two_roles_is_refused():
    network = simulator.new("3", kind="hopfield")
    other = next(role for role in (Role.INPUT, Role.DUAL) if role is not network.units[0].role)
    mixed = replace(network, units=(replace(network.units[0], role=other), *network.units[1:]))
    assert not any(hopfield_problems(network)) and any(hopfield_problems(mixed))
