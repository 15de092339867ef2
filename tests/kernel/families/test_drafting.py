from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

import simulator
from simulator.kernel.graph.checks import network_problems
from simulator.kernel.training import pacing
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.stopping import Stopping, Watcher
from simulator.kernel.training.teachers import weights_when_enough
from simulator.kernel.training.trainer import Trainer
from simulator.model.editing.network_editing import change_units
from simulator.model.patterns import PatternSet
from tests.builders import XOR, layered

KINDS = {"Dynamic_LVQ": "dlvq", "RBF-DDA": "dda", "CMAC": "cmac"}
EPOCHS = 12


def start_of(name, is_learnable):
    inputs = np.random.default_rng(0).normal(size=(14, 3))
    classes = inputs.argmax(axis=1) if is_learnable else np.arange(14) % 3
    patterns = PatternSet(inputs, np.eye(3)[classes])
    settings = {"tilings": 4} if name == "CMAC" else {}
    return Trainer(simulator.new("3-3", kind=KINDS[name]), patterns, RULES[name], settings)


@pytest.mark.parametrize("is_small", [True, False])
@pytest.mark.parametrize("is_learnable", [True, False])
@pytest.mark.parametrize("name", KINDS)
def test_many_epochs_at_once_give_the_networks_and_errors_of_single_ones(
    name, is_learnable, is_small, monkeypatch
):
    if not is_small:
        monkeypatch.setattr(RULES[name].procedure, "most_measured", 0)
    whole, single = start_of(name, is_learnable), start_of(name, is_learnable)
    errors = whole.present_and_measure(EPOCHS * 14 + 5)
    running, measured = zip(
        *((single.train(1)[0], single.error_now()) for _ in range(EPOCHS)), strict=True
    )
    single.present(5)
    np.testing.assert_array_equal(errors.running, running)
    np.testing.assert_allclose(errors.measured, measured)
    np.testing.assert_array_equal(whole.state.vector, single.state.vector)
    assert whole.network.units == single.network.units and whole.presented == single.presented
    assert not any(network_problems(whole.network))


@pytest.mark.parametrize("name", ["Dynamic_LVQ", "RBF-DDA"])
def test_the_error_is_that_of_the_network_even_after_its_units_were_edited(name):
    (trainer := start_of(name, True)).train(3)
    network = change_units(trainer.network, trainer.network.outputs, steepness=0.5)
    trainer.take_over(network)
    measured = trainer.present_and_measure(2 * 14).measured
    assert measured[-1] == pytest.approx(trainer.error_now()) and measured[-1] > 0


@pytest.mark.parametrize("teacher", ["SCG", "Rprop"])
def test_retraining_ends_with_the_first_epoch_that_is_good_enough(teacher):
    watched = (start := Trainer(layered("2-4-1"), XOR, RULES[teacher])).copy()
    Watcher(Stopping(0.05)).present(watched, 500 * 4)
    assert 0 < watched.epoch < 500
    np.testing.assert_array_equal(weights_when_enough(start, 500, 0.05), watched.state.vector)


def test_slices_do_not_shrink_to_one_pattern_where_making_a_network_outlasts_them(monkeypatch):
    monkeypatch.setattr(pacing, "time", SimpleNamespace(perf_counter=count().__next__))
    trainer = start_of("RBF-DDA", True)
    slices = list(pacing.Pacer().train_in_slices(trainer, 5 * 14, 0.1, Watcher(Stopping())))
    assert trainer.epoch == 5 and len(slices) < 10
