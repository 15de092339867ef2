"""Whatever the input, the outcome is a value or a message.

For a long run, set FUZZ_ROUNDS, and FUZZ_FIRST for other inputs. A round has 100 inputs.
"""

import os
import random

import pytest

from simulator.errors import UserError
from tests.fuzz.readers import READERS, prepare_folder

FIRST, ROUNDS = (int(os.environ.get(f"FUZZ_{x}", n)) for x, n in (("FIRST", 0), ("ROUNDS", 20)))
_ROUNDS_A_TEST = 500  # A test that takes minutes is taken to hang.


# With values such as 1e200, scoring and placing weights overflow aloud.
@pytest.mark.filterwarnings(r"ignore::RuntimeWarning:(simulator\.(kernel|analysis)|numpy)\..*")
@pytest.mark.parametrize("first", range(FIRST, FIRST + ROUNDS, _ROUNDS_A_TEST))
@pytest.mark.parametrize("read", READERS, ids=lambda read: read.__name__)
def test_any_input_gives_a_value_or_a_message(read, first, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # Each new mix of functions would be compiled.
    monkeypatch.setattr(os, "fsync", lambda _: None)
    prepare_folder()
    last, share, accepted = min(first + _ROUNDS_A_TEST, FIRST + ROUNDS), READERS[read], 0
    for number in range(first * share, last * share):
        seed = f"{read.__name__} {number}"
        print(seed)  # The last one printed is the one that failed.
        try:
            read(random.Random(seed))
            accepted += 1
        except UserError as error:
            assert str(error).strip()
    assert accepted or last - first < 20, "Every input was refused, so little was tried."
