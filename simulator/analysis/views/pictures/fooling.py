"""A small change of pixels that fools a network.

It is the fast gradient sign method of Goodfellow, Shlens and Szegedy (2015): every pixel moves by
the same amount, in the direction that raises the loss. To reach a chosen class, it is repeated in
short steps (Kurakin, Goodfellow and Bengio, 2017).
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.classes import classes_of
from simulator.analysis.views.stacks.saliency import has_slopes, picture_shape_of, score_slopes
from simulator.errors import UserError
from simulator.i18n import decimal, tr
from simulator.kernel.graph.checks import pattern_problems
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.problems import refuse
from simulator.kernel.graph.propagation import activity
from simulator.kernel.graph.targets import is_one_of_n, threshold_of
from simulator.long_work import stoppable
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import as_presented

SIZES = 0.0, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3
LARGEST_SIZE = SIZES[-1]
_STEPS, _STEP_SHARE = 10, 0.25  # Towards a chosen class. The share is of the size.
_VALUES_AT_ONCE = 2_000_000


class Change(NamedTuple):
    size: float = 0.05  # The most that a pixel moves, as a share of the way from black to white.
    wanted: int | None = None  # A class, or else any wrong one.


class Accuracies(NamedTuple):
    """Each array has a value for each size."""

    sizes: Floats
    aimed: Floats
    noisy: Floats
    patterns: int  # How many have been counted.


def checked_size(size: float) -> float:
    if not 0 <= size <= LARGEST_SIZE:
        message = tr("The size of the change goes from 0 to {largest}, where black to white is 1.")
        raise UserError(message.format(largest=decimal(LARGEST_SIZE)))
    return size


class Fooler:
    """For one network and one set of pictures with classes. It changes neither."""

    def __init__(
        self, network: Network, patterns: PatternSet, layout: Layout | None = None
    ) -> None:
        self.network, self.layout = network, layout or Layout(network)
        refuse(pattern_problems(network, patterns))
        self.patterns = patterns = as_presented(patterns, network)
        shape, threshold = patterns.picture or picture_shape_of(network), threshold_of(patterns)
        if (
            not (shape and has_slopes(self.layout))
            or threshold is None
            or not (patterns.output_count == 1 or is_one_of_n(patterns.targets, threshold))
        ):
            raise UserError(tr("This needs a feed-forward network, and pictures with classes."))
        self.shape, self._threshold, self._off = shape, threshold, patterns.target_levels[0]
        self.black, self.white = (0.0, 1.0) if patterns.picture else patterns.input_levels
        self._vector = self.layout.vector(network)
        self._last_directions: tuple[slice, tuple[Floats, Floats]] | None = None

    def outputs(self, inputs: Floats) -> Floats:
        found = activity(self.layout, self._vector, inputs, self.layout.outputs).output
        return np.nan_to_num(found)

    def answers(self, inputs: Floats) -> Indices:
        return classes_of(self.outputs(inputs), self._threshold)

    def classes(self, rows: slice) -> Indices:
        return classes_of(self.patterns.targets[rows], self._threshold)

    @ignoring_overflow
    def _uphill(self, inputs: Floats, classes: Indices) -> Floats:
        """The sign of ∂E/∂pixel, where E is the cross-entropy of these classes.

        Under a softmax ∂E/∂z is o − t, which a sure network rounds to 0. Divided by the other
        classes' total it keeps its direction, and cannot vanish.
        """
        outputs = self.outputs(inputs)
        if outputs.shape[1] == 1:
            weights = np.where(classes[:, None], -1.0, 1.0)
        else:
            is_own = classes[:, None] == np.arange(outputs.shape[1])
            others = np.where(is_own, 0.0, (outputs - self._off).clip(1e-300, 1e300))
            weights = others / others.sum(axis=1, keepdims=True) - is_own
        return np.sign(np.nan_to_num(score_slopes(self.network, self.layout, inputs, weights)))

    def _moved(self, inputs: Floats, shares: Floats) -> Floats:
        """The result is still a picture: nothing gets darker than black, or lighter than white."""
        return (inputs + shares * (self.white - self.black)).clip(self.black, self.white)

    def aimed(self, inputs: Floats, classes: Indices, change: Change) -> Floats:
        """The changed pictures. `classes` are the right ones."""
        if change.wanted is None:
            return self._moved(inputs, change.size * self._uphill(inputs, classes))
        wanted, shares = np.full(len(inputs), change.wanted), np.zeros(inputs.shape)
        for _ in range(_STEPS):
            downhill = -self._uphill(self._moved(inputs, shares), wanted)
            shares = (shares + _STEP_SHARE * change.size * downhill).clip(-change.size, change.size)
        return self._moved(inputs, shares)

    def noisy(self, inputs: Floats, first_row: int, size: float) -> Floats:
        """Every pixel moves as far, but up or down by chance."""
        return self._moved(inputs, size * _random_signs(inputs, first_row))

    def batches(self) -> Iterator[slice]:
        """A stack keeps all its maps for the way back."""
        stack = self.layout.stack
        step = max(1, _VALUES_AT_ONCE // (stack.values_held if stack else self.layout.unit_count))
        return (slice(start, start + step) for start in range(0, len(self.patterns), step))

    def _directions(self, rows: slice) -> tuple[Floats, Floats]:
        """Uphill, and by chance. The last are kept, since a slider asks again for each size."""
        if not ((last := self._last_directions) and last[0] == rows):
            inputs = self.patterns.inputs[rows]
            found = self._uphill(inputs, self.classes(rows)), _random_signs(inputs, rows.start)
            self._last_directions = last = rows, found
        return last[1]

    def counting(self, sizes: Sequence[float] = SIZES) -> Iterator[Accuracies]:
        """Under the change towards any wrong class. Each covers more of the set, the last all."""
        right, count = np.zeros((2, len(sizes))), 0
        for rows in self.batches():
            inputs, classes = self.patterns.inputs[rows], self.classes(rows)
            directions = self._directions(rows)
            for kind, at in np.ndindex(right.shape):
                changed = self._moved(inputs, sizes[at] * directions[kind])
                right[kind, at] += (self.answers(changed) == classes).sum()
            count += len(inputs)
            yield Accuracies(np.array(sizes), right[0] / count, right[1] / count, count)

    def accuracies(self, sizes: Sequence[float] = SIZES) -> Accuracies:
        *_, whole = self.counting(sizes)
        return whole


def _random_signs(inputs: Floats, first_row: int) -> Floats:
    """A pattern gets the same noise, whichever others it is taken with."""
    count, width = inputs.shape
    seeds = range(first_row, first_row + count)
    return (
        np.array([np.random.default_rng(seed).integers(2, size=width) for seed in stoppable(seeds)])
        * 2.0
        - 1
    )
