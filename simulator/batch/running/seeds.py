"""A script's random numbers."""

from collections import Counter

import numpy as np

from simulator.model.arrays import Floats
from simulator.properties import cached_property

_JOG_STREAM = 2


class Draws:
    """Numbers from 0 to 1, which can be looked at before they are used."""

    def __init__(self, seed: int) -> None:
        self._bits = np.random.PCG64([seed, _JOG_STREAM])
        self._random, self._start = np.random.Generator(self._bits), self._bits.state
        self.used = 0

    def coming(self, rows: int, columns: int) -> Floats:
        self._bits.state = self._start
        self._bits.advance(self.used)
        return self._random.random((rows, columns))


class Seeds:
    """The first draw of each kind uses the seed itself, and so agrees with `snnslab train`."""

    def __init__(self, seed: int) -> None:
        self._seed, self._draws = seed % 2**64, Counter[str]()

    def next(self, purpose: str) -> int:
        self._draws[purpose] += 1
        later = np.random.SeedSequence([self._seed, self._draws[purpose]])
        return self._seed if self._draws[purpose] == 1 else int(later.generate_state(1)[0])

    @cached_property
    def for_jogs(self) -> Draws:
        return Draws(self._seed)
