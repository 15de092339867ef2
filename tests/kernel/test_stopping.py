import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.errors import UserError
from simulator.kernel.propagation import sum_squared_error
from simulator.kernel.rules import RULES
from simulator.kernel.stopping import Reason, Stopping, Watcher
from simulator.kernel.trainer import Trainer
from tests.builders import XOR, assert_same, layered, noisy_wave


def xor_trainer(sizes="2-3-1"):
    return Trainer(layered(sizes), XOR, RULES["BackpropBatch"])


@given(st.integers(1, 5000))
def test_the_target_stops_at_the_first_epoch_that_reaches_it_however_it_is_sliced(piece):
    first = int(np.argmax(xor_trainer().train(2000) <= 0.05)) + 1
    trainer, watcher, expected = xor_trainer(), Watcher(Stopping(target_sse=0.05)), xor_trainer()
    while not watcher.reason:
        watcher.present(trainer, piece + 20)
    expected.train(first)
    assert (watcher.reason, trainer.epoch) == (Reason.TARGET, first)
    assert_same(trainer.network, expected.network)


def test_no_change_stops_a_stuck_run_and_not_a_learning_one():
    for sizes, reason in (("2-1", Reason.NO_CHANGE), ("2-3-1", None)):
        watcher = Watcher(Stopping(still_epochs=200))
        errors = watcher.present(xor_trainer(sizes), 4 * 1000)
        assert watcher.reason is reason and (len(errors) < 1000) == bool(reason)


def test_the_validation_rule_keeps_the_best_epoch():
    validation = noisy_wave(60, 2)
    trainer, plain = (Trainer(layered("1-20-1"), noisy_wave(10, 1), RULES["Rprop"]) for _ in "ab")
    watcher = Watcher(Stopping(patience=40), validation)
    epochs = len(watcher.present(trainer, 10 * 2000))
    errors = [
        sum_squared_error(plain.layout, plain.state.vector, validation)
        for _ in range(epochs)
        if len(plain.train(1))
    ]
    best = watcher.result(trainer)
    assert (
        watcher.reason is Reason.VALIDATION and best.epoch == np.argmin(errors) + 1 == epochs - 40
    )
    assert sum_squared_error(best.layout, best.state.vector, validation) == min(errors)
    assert f"epoch {best.epoch} are kept" in watcher.message(trainer)


def test_the_validation_rule_needs_its_set():
    with pytest.raises(UserError, match="needs a validation set"):
        Watcher(Stopping(patience=5))
