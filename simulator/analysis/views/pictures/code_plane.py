"""The plane of a two-unit code: where the patterns lie in it, and where the user stands."""

from typing import NamedTuple, Self

import numpy as np

from simulator.model.arrays import Floats, Indices
from simulator.model.names import natural_key
from simulator.model.patterns import PatternSet

_MARGIN, _OUTLIERS = 0.05, 1.0  # The second is in per cent, at each end.
_LEAST_SIDE = 1e-6


class Wandering(NamedTuple):
    """Without a place or ends, the user stands on the presented pattern's code."""

    place: tuple[float, float] | None = None  # Across and up, as shares of the frame.
    ends: tuple[int, int] | None = None  # Two patterns.
    share: float = 0.0  # Of the way between those.


class Frame(NamedTuple):
    """The part of the plane that is shown."""

    corner: Floats
    sides: Floats

    @classmethod
    def around(cls, codes: Floats) -> Self:
        """A few far codes would squeeze all the others into a corner, so they are left outside."""
        cut = _OUTLIERS * (len(codes) >= 100)
        low, high = np.percentile(codes, [cut, 100 - cut], axis=0)
        sides = np.maximum(high - low, _LEAST_SIDE) * (1 + 2 * _MARGIN)
        return cls((low + high - sides) / 2, sides)

    def shares_of(self, codes: Floats) -> Floats:
        return (codes - self.corner) / self.sides

    def codes_at(self, shares: Floats) -> Floats:
        return self.corner + shares * self.sides

    def grid(self, count: int) -> Floats:
        """The codes in the middle of count × count cells, row by row from the top."""
        middles = (np.arange(count) + 0.5) / count
        across, up = np.meshgrid(middles, middles[::-1])
        return self.codes_at(np.column_stack([across.ravel(), up.ravel()]))


def classes_in(patterns: PatternSet, rows: Indices) -> tuple[list[str], Indices]:
    """The names, and each row's place among them. The network itself is never told these."""
    if not patterns.classes:
        return [], np.zeros(len(rows), dtype=np.intp)
    words = sorted(set(patterns.classes), key=natural_key)
    places = {word: at for at, word in enumerate(words)}
    classes = np.array([places[patterns.classes[row]] for row in rows.tolist()], dtype=np.intp)
    return [word.replace("_", " ") for word in words], classes


def between(start: Floats, end: Floats, shares: Floats) -> Floats:
    return start + shares[:, None] * (end - start)
