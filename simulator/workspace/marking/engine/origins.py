"""Where the weights came from that a run began with, or that a network without a run has."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.scores import evaluate
from simulator.errors import UserError
from simulator.kernel.graph.updates import update_of
from simulator.kernel.training.initialise import STARTS, initialise
from simulator.kernel.training.start import TrainingConfig
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.properties import cached_property
from simulator.workspace.exercises.attempt import Work
from simulator.workspace.runs.first_weights import (
    AXES,
    are_typed,
    carried_over,
    first_network,
    values_of,
)
from simulator.workspace.runs.past_runs import EarlierRun
from simulator.workspace.state import State

_LEARNT = 0.5  # Weights have learnt something if they have less than this share of the usual error.


class Origin(Enum):
    FRESH = auto()  # Drawn from a seed, or given.
    BY_HAND = auto()
    CONTINUED = auto()  # Left by a run that an edit of the network or the data ended.
    UNEXPLAINED = auto()


class Beginning(NamedTuple):
    origin: Origin
    network: Network
    seed: int  # The one that draws these weights, or else the run's.
    is_drawn: bool  # They are known to be that seed's, or the handout's.


class Circumstances(NamedTuple):
    """What else the hand-in tells of how the work came about."""

    given: State
    given_values: Floats  # Every weight that came with the handout.
    earlier: Sequence[EarlierRun]
    is_from_window: bool
    has_given_data: bool


def error_of(network: Network, patterns: PatternSet | None) -> float:
    """NaN if it has none."""
    with suppress(UserError):
        if patterns and (error := evaluate(network, patterns).sse) is not None:
            return error
    return np.nan


def beginning_of(work: Work, around: Circumstances) -> Beginning:
    return _Inquiry(work, around).beginning()


class _Inquiry:
    def __init__(self, work: Work, around: Circumstances) -> None:
        self._state, self._run, self._around = work.state, work.run, around
        self._patterns = work.state.training_patterns
        own = work.run.trainer.order.seed if work.run else work.state.training.seed
        others = work.state.training.seed, around.given.training.seed, TrainingConfig().seed
        self._seeds = list(dict.fromkeys([own, *others]))
        self._first = first_network(work.state, work.run)

    def beginning(self) -> Beginning:
        first, moved = self._first, carried_over(self._state, self._run)
        seed, left = self._accounted(first)
        if not len(left):
            origin = Origin.FRESH
        elif are_typed(left) and not moved:
            origin = Origin.BY_HAND
        elif moved:
            origin = self._origin_of_moved(moved)
        else:
            origin = self._origin_of_start(first)
        is_drawn = origin is not Origin.UNEXPLAINED and 2 * len(left) <= len(values_of(first))
        return Beginning(origin, first, seed if is_drawn else self._seeds[0], is_drawn)

    def _origin_of_start(self, start: Network) -> Origin:
        """Weights that have learnt nothing do no harm, wherever they are from."""
        if not self._has_learnt(start) or not len(self._accounted(start, every_way=True)[1]):
            return Origin.FRESH
        return Origin.CONTINUED if self._was_reached(start) else Origin.UNEXPLAINED

    def _origin_of_moved(self, count: int) -> Origin:
        """For weights that are not those which Reset goes back to."""
        state, around = self._state, self._around
        if self._was_reached(self._first):
            return Origin.CONTINUED
        of_start = self._accounted(state.start)[1]
        if not are_typed(of_start) and self._origin_of_start(state.start) is Origin.UNEXPLAINED:
            return Origin.UNEXPLAINED
        units = ([(u.functions, u.frozen) for u in s.network.units] for s in (state, around.given))
        has_other_units = bool(around.earlier) and next(units) != next(units)
        was_edited = len(of_start) or has_other_units or state.recipe or not around.has_given_data
        if state.edited or (was_edited and (around.earlier or around.is_from_window)):
            return Origin.CONTINUED
        if around.is_from_window and (count <= AXES or not self._has_learnt(self._first)):
            return Origin.BY_HAND
        return Origin.UNEXPLAINED

    def _accounted(self, network: Network, every_way: bool = False) -> tuple[int, Floats]:
        """The seed that draws most of its values, and those that are neither drawn nor given."""
        values = values_of(network)
        is_open = (values != 0) & ~np.isin(values, self._around.given_values)
        best = self._seeds[0], values[is_open]
        # Frozen units would keep their weights, and so pass for drawn.
        blank = replace(network, weights=0 * network.weights, biases=0 * network.biases)
        for seed, drawn in self._draws(blank, every_way) if is_open.any() else ():
            if (theirs := values_of(drawn)).shape == values.shape:
                # The textbook protocol draws thresholds, which are biases of the other sign.
                is_same = np.isclose(abs(values), abs(theirs), rtol=1e-6, atol=1e-9)
                best = min(best, (seed, values[is_open & ~is_same]), key=lambda each: len(each[1]))
                if not len(best[1]):
                    break
        return best

    def _draws(self, network: Network, every_way: bool = False) -> Iterator[tuple[int, Network]]:
        configs = self._state.training, self._around.given.training, TrainingConfig()
        ways = [(each.init_method, each.init_limits) for each in configs]
        ways += [(name, ()) for name in STARTS if every_way]
        for method, limits in dict.fromkeys(ways):
            for seed in self._seeds:
                with suppress(UserError):
                    yield seed, initialise(network, seed, method, limits or None, self._patterns)

    def _has_learnt(self, network: Network) -> bool:
        """Whether it does far better than new weights, and than always giving the same answer."""
        error, patterns = error_of(network, self._patterns), self._patterns
        if not patterns or not error < _LEARNT * self._constant_error:
            return False
        thawed = replace(network, units=tuple(replace(u, frozen=False) for u in network.units))
        usual = [error_of(drawn, patterns) for _, drawn in self._draws(thawed)]
        return bool(usual) and not any(error >= _LEARNT * each for each in usual)

    @cached_property
    def _constant_error(self) -> float:
        if not (self._patterns and update_of(self._first).needs_targets):
            return np.inf
        return float(self._patterns.targets.var(axis=0).sum() * len(self._patterns))

    def _was_reached(self, network: Network) -> bool:
        """Whether an earlier run had this error. A long one has not measured its very end."""
        error = error_of(network, self._patterns)
        return any(
            np.isclose(curve.low, error, rtol=1e-7, atol=0).any()
            or (curve.epochs > 1000 and 0.98 * curve.low[-1] <= error <= 1.02 * curve.high[-1])
            for curve in (each.curve for each in self._around.earlier)
        )
