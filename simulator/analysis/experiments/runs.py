"""One run of an experiment, and the little that is kept of it."""

import math
import threading
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from simulator.analysis.experiments.plan import ExperimentPlan, RunKey
from simulator.analysis.explain.textbook_units import Weight, weight_values, weights_of
from simulator.analysis.metrics.scores import Evaluation, evaluate
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import settings_for
from simulator.kernel.graph.propagation import sum_squared_error
from simulator.kernel.training.initialise import drawn_by, start_for
from simulator.kernel.training.loops.shuffling import PatternOrder
from simulator.kernel.training.measuring import every_epoch
from simulator.kernel.training.pacing import Pacer
from simulator.kernel.training.start import start_training
from simulator.kernel.training.stopping import Reason, Watcher
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.properties import cached_property

CURVE_POINTS = 120
MOST_TABULATED_WEIGHTS = 200
_CLEAR_OF_MIDDLE = 0.3  # Of the range of a bit: from 0 to 1, a clean value is outside 0.2–0.8.
_TURN_SECONDS = 0.008
_PROTOCOL_REST = 0.125  # Of a turn. Its user is waiting for the tables, not using the window.
_PIECE_SECONDS = 0.05  # A run notices within about this time that it is cancelled.


class Score(NamedTuple):
    patterns: int
    sse: float  # Infinite if the outputs are not finite.
    correct: int | None  # None if the targets are graded.
    topographic_error: float | None = None  # Of a map.


class RunDetails(NamedTuple):
    """What the textbook protocol keeps besides. An array is empty where there is nothing."""

    first: Floats  # In the order of `tabulated_weights`.
    last: Floats
    right: int | None  # Training patterns, by winner takes all. None if the targets are graded.
    test: Floats  # Outputs, with a row for each pattern.
    unlabelled: Floats
    epochs: Indices  # The points of its own curve.
    errors: Floats


class RunRow(NamedTuple):
    key: RunKey
    epochs: int
    kept_epoch: int  # Earlier than `epochs` if the validation error was lowest then.
    reason: Reason
    training: Score
    validation: Score | None
    held_out: Score | None
    distinct_codes: int  # 0 without hidden units.
    binary: bool | None  # The codes differ, and are clean bits. None if they mean nothing.
    details: RunDetails | None = None


def tabulated_weights(network: Network) -> list[Weight]:
    """None at all if they are too many to read."""
    are_few = not network.stack and len(network.links) <= MOST_TABULATED_WEIGHTS
    weights = weights_of(network) if are_few else []
    return weights if len(weights) <= MOST_TABULATED_WEIGHTS else []


def has_one_target_each(patterns: PatternSet) -> bool:
    """As in an encoder, where each pattern needs a hidden code of its own."""
    rows = patterns.targets + 0.0  # It turns −0 into 0.
    return len({row.tobytes() for row in rows}) == len(patterns)


def curve_epochs(epochs: int) -> Indices:
    """Where curves are sampled: more densely at the start, where they change fastest."""
    if epochs <= CURVE_POINTS:
        return np.arange(1, epochs + 1)
    beyond = np.linspace(0, 1, CURVE_POINTS) ** 2 * (epochs - CURVE_POINTS)
    return np.arange(1, CURVE_POINTS + 1) + beyond.astype(np.intp)


class Bench:
    """What the runs of one combination on one fold share. Several threads may use it at once."""

    def __init__(
        self, plan: ExperimentPlan, combination: int, fold: int, has_curves: bool = True
    ) -> None:
        self.setup = setup = plan.combinations[combination].setup
        self.sets, self._plan = plan.sets(fold), plan
        drawn = setup.with_new_weights(plan.wiring(setup), self.sets.training)
        started = start_training(drawn, self.sets.training, setup, self.sets.validation)
        self.network, self.trainer, self.notices = started.network, started.trainer, started.notices
        self._threshold, self._pacer = plan.threshold, Pacer()
        self.sampled = curve_epochs(setup.epochs)[0 if has_curves else -1 :]
        self.method = start_for(self.network, setup.init_method, bool(setup.init_limits))
        self.limits = settings_for(self.method.parameters, setup.init_limits or None)
        self._has_one_target_each = has_one_target_each(self.sets.training)

    def start(self, seed: int) -> Network:
        return drawn_by(self.method, self.limits, self.network, seed, self.sets.training)

    def start_of(self, key: RunKey) -> Network:
        return self._plan.start(key) if self._plan.protocol else self.start(key.seed)

    def _answers(self, network: Network, layout: Layout, patterns: PatternSet) -> Evaluation:
        found = evaluate(network, patterns, layout)
        return replace(found, threshold=self._threshold) if patterns.output_count else found

    @cached_property
    def first_answers(self) -> list[Evaluation | None]:
        """For each set, before any training. They tell how every run is judged on it."""
        layout, network = self.trainer.layout, self.network
        network = replace(network, coding=self.trainer.patterns.coding or network.coding)
        return [self._answers(network, layout, each) if each else None for each in self.sets]

    def judges_codes(self, learnt: Evaluation) -> bool:
        return learnt.has_codes and self._threshold is not None and self._has_one_target_each

    def _is_sampled(self, epochs: Indices) -> Flags:
        return self.sampled.take(self.sampled.searchsorted(epochs), mode="clip") == epochs

    def run(
        self, key: RunKey, cancelled: threading.Event, shares_time: bool = False
    ) -> tuple[RunRow, Floats] | None:
        """Its row and its sampled curve, unless it is cancelled."""
        setup, size = self.setup, len(self.sets.training)
        protocol = self._plan.protocol
        start = self.start_of(key)
        # A new trainer would lay the network out again, which takes as long as a short run.
        trainer = self.trainer.copy()
        trainer.order = PatternOrder(size, key.seed, setup.shuffle)
        trainer.take_over(start)
        sampling = every_epoch if protocol else self._is_sampled
        watcher = Watcher(setup.stopping, self.sets.validation, sampling)
        curve, whole_curve = np.full(len(self.sampled), np.inf), [np.zeros(0)]
        # Many small NumPy calls hardly let another thread in, so they take turns with it.
        rest = _TURN_SECONDS if shares_time and not trainer.is_compiled else 0
        piece = rest or _PIECE_SECONDS
        rest *= _PROTOCOL_REST if protocol else 1
        for errors in self._pacer.train_in_slices(trainer, setup.epochs * size, piece, watcher):
            if cancelled.wait(rest) if rest else cancelled.is_set():
                return None
            places = self.sampled - (trainer.epoch - len(errors.measured) + 1)
            within = (places >= 0) & (self.sampled <= trainer.epoch)
            curve[within] = errors.measured[places[within]]
            whole_curve += [errors.measured] * bool(protocol)
        if trainer.epoch < setup.epochs and not trainer.diverged:  # It keeps its last error.
            last = sum_squared_error(trainer.layout, trainer.state.vector, trainer.patterns)
            curve[self.sampled > trainer.epoch] = last
        kept = watcher.result(trainer)
        network = kept.network
        answers = partial(self._answers, network, kept.layout)
        learnt = answers(self.sets.training)
        validation, held_out = (_score(answers(each)) if each else None for each in self.sets[1:])
        codes = learnt.distinct_codes if learnt.hidden.size else 0
        binary = None
        if self.judges_codes(learnt):
            binary = codes == size and bool(is_clean(learnt.hidden, *learnt.code_range))
        ending = trainer.epoch, kept.epoch, watcher.reason or Reason.EPOCHS
        row = RunRow(key, *ending, _score(learnt), validation, held_out, codes, binary)
        if not protocol:
            return row, curve
        weights = [] if trainer.rule.procedure else tabulated_weights(start)
        ends = weight_values(start, weights), weight_values(network, weights)
        right = None if learnt.right is None else int(learnt.right.sum())
        test, unlabelled = (answers(each).outputs if each else np.zeros(0) for each in protocol)
        measured = np.concatenate(whole_curve)
        epochs = curve_epochs(len(measured))
        details = RunDetails(*ends, right, test, unlabelled, epochs, measured[epochs - 1])
        return row._replace(details=details), curve


def _score(found: Evaluation) -> Score:
    sse, correct = found.sse or 0.0, None if found.correct is None else int(found.correct.sum())
    if found.by_votes and correct is not None:
        sse = len(found.patterns) - correct
    sse = sse if math.isfinite(sse) else math.inf
    return Score(len(found.patterns), sse, correct, found.topographic_error)


def is_clean(hidden: Floats, off: Floats | float, on: float) -> Flags:
    """Of a table of hidden activations, or of each in a stack."""
    is_clear = abs(hidden - (off + on) / 2) > _CLEAR_OF_MIDDLE * (on - off)
    return np.asarray(is_clear.all(axis=(-2, -1)))
