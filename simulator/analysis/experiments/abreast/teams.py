"""Training one bench's network from many seeds at once, with the results that each gives alone."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from simulator.analysis.experiments.runs import Bench
from simulator.analysis.experiments.variations import Setup
from simulator.kernel.training.loops.numpy_loop import can_compile
from simulator.kernel.training.starting_weights import RANDOM_WEIGHTS, range_of
from simulator.kernel.training.stopping import Stopping
from simulator.kernel.training.trainer import Trainer
from simulator.model.arrays import Floats, Indices
from simulator.properties import cached_property

if TYPE_CHECKING:
    from simulator.kernel.jit.abreast.driver import Endings

_MOST_WEIGHTS = 400  # A larger network fills the lanes by itself.
_MOST_HIDDEN = 62  # A code is then one whole number.
_MOST_PATTERNS = 2**16  # Their order is kept in 16 bits.


def can_go_abreast(trainer: Trainer, setup: Setup) -> bool:
    """The trainer has this setup's network and rule."""
    layout, rule = trainer.layout, trainer.rule
    return (
        bool(rule.step and rule.follows_gradient and not rule.has_own_loop)
        and layout.is_plain
        and can_compile(layout)
        and layout.size <= _MOST_WEIGHTS
        and len(layout.hidden) <= _MOST_HIDDEN
        and len(trainer.patterns) <= _MOST_PATTERNS
        and not any(layer.activation.is_softmax for layer in layout.layers)
        and not (setup.settings.get("dropout") or setup.settings.get("schedule"))
        and setup.stopping == Stopping(target_sse=setup.stopping.target_sse)
        and setup.epochs > 0
        and setup.seed < 2**63
    )


class _Counting:
    """In place of random numbers it gives 1, 2, 3 and so on, which shows where each one goes."""

    def __init__(self) -> None:
        self.count = 0

    def uniform(self, low: float, high: float, size: int) -> Floats:
        self.count += size
        return np.arange(self.count - size + 1, self.count + 1, dtype=float)


class Team:
    """For a bench that can go abreast. Several threads may use it at once."""

    def __init__(self, bench: Bench) -> None:
        from simulator.kernel.jit.abreast.driver import Abreast  # LLVM is slow to import.
        from simulator.kernel.jit.driver import CompiledLoop

        self.bench, self._layout = bench, bench.trainer.layout
        self._abreast = Abreast(self._layout, CompiledLoop(self._layout, bench.trainer.patterns))

    @cached_property
    def _draws(self) -> tuple[Indices, int]:
        """Which random number each weight takes, from 1, or 0 if none; and how many there are."""
        network = self.bench.network
        blank = replace(network, weights=0 * network.weights, biases=0 * network.biases)
        counting: Any = _Counting()
        numbered = RANDOM_WEIGHTS.draw(blank, self.bench.limits, counting)
        return self._layout.vector(numbered).astype(np.intp), counting.count

    def first_weights(self, seeds: Sequence[int]) -> Floats:
        """A row for each. Making a whole network would take as long as a short run."""
        from simulator.kernel.jit.abreast.random_numbers import uniform

        bench, layout = self.bench, self._layout
        if bench.method is RANDOM_WEIGHTS:
            numbers, count = self._draws
            drawn = uniform(seeds, *range_of(bench.limits), count)
            vectors = np.where(numbers > 0, drawn[:, numbers - 1], layout.vector(bench.network))
            # On some processors NumPy rounds its own otherwise.
            if np.array_equal(vectors[0], layout.vector(bench.start(seeds[0]))):
                return vectors
        return np.array([layout.vector(bench.start(seed)) for seed in seeds])

    def train(
        self,
        arguments: Sequence[Sequence[float]],
        seeds: Sequence[int],
        sampled: Indices,
        goal: float,
        is_cancelled: Callable[[], bool],
    ) -> Endings | None:
        """Each set of the step's arguments from each seed, with the errors of sampled epochs."""
        from simulator.kernel.jit.abreast.driver import Course

        setup, vectors = self.bench.setup, self.first_weights(seeds)
        course = Course(self.bench.trainer.plan, setup.epochs, setup.shuffle, sampled, goal)
        return self._abreast.train(course, np.array(arguments, float), seeds, vectors, is_cancelled)
