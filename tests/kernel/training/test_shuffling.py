import numpy as np
import pytest

from simulator.kernel.graph.compiling.compilable import compiling_after
from simulator.kernel.training.loops.shuffling import PatternOrder, epochs_per_block


@pytest.mark.parametrize("first", [1, 7, 8, 700, 2044, 2045])
def test_the_order_does_not_depend_on_how_much_is_asked_for_at_first(first):
    whole, order = PatternOrder(7, 3, True).read(0, 5000), PatternOrder(7, 3, True)
    parts = order.read(0, first), order.read(first, 1), order.read(first + 1, 4999 - first)
    np.testing.assert_array_equal(np.concatenate(parts), whole)


@pytest.mark.parametrize("patience", [0, np.inf])
@pytest.mark.parametrize("seed", [0, 7, 2**40 + 5])
@pytest.mark.parametrize("size", [1, 2, 48, 70_000])
def test_the_order_is_numpys_whether_it_is_compiled_or_not(size, seed, patience):
    """Saved runs are replayed from their seeds."""
    epochs = np.tile(np.arange(size), (epochs_per_block(size), 1))
    wanted = np.random.default_rng([seed, 1, 3]).permuted(epochs, axis=1).ravel()
    with compiling_after(patience):
        found = PatternOrder(size, seed, True).read(3 * epochs.size, epochs.size)
    assert np.array_equal(found, wanted)


def test_compiled_shuffling_keeps_its_memory_to_the_end():
    """So large a block goes back to the system once it is freed, and using it would crash."""
    size = 9_000_000
    with compiling_after(0):
        found = PatternOrder(size, 1, True)._block(0)
    assert found.sum() == size * (size - 1) // 2 and found[0]
