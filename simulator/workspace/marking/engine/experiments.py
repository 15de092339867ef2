"""Doing a student's experiment again, since its figures are no more to be trusted than others."""

import threading
import time
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from simulator.analysis.experiments.plan import ExperimentPlan, RunKey
from simulator.analysis.experiments.results import ExperimentResult
from simulator.analysis.experiments.runs import Bench, RunRow
from simulator.i18n import tr
from simulator.kernel.training.stopping import Reason
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.workspace.marking.engine.data_changes import is_from
from simulator.workspace.runs.records.rounding import DISTURBANCES, MARGIN, disturbed
from simulator.workspace.state import State

_MOST_SECONDS = 20.0  # For the first run, and for all of them once one has come out otherwise.
_TRYING_SECONDS = 10.0  # For finding out whether one run is chaotic.
_CLOSE, _HUGE = 1e-4, 1e300  # A share of an error, and what stands for an infinite one.
_PARTED = 0.01  # Once its error has moved by this share, a run may end in another way.


class Repeated(NamedTuple):
    result: ExperimentResult | None  # As far as it can be believed.
    remark: str = ""


def repeated(result: ExperimentResult, given: State | None, seconds: float) -> Repeated:
    """It must be about the patterns of `given`, if there is one.

    Runs for which there is no time are believed only if all the others came out as recorded.
    """
    if given and not is_from(result.plan.patterns, given):
        return Repeated(None, tr("The experiment was not made with the given patterns."))
    bench, again = cache(partial(Bench, result.plan)), dict[int, RunRow]()
    spent, differing = 0.0, 0
    for at in np.random.default_rng(0).permutation(len(result.rows)).tolist():
        if again and spent > (_MOST_SECONDS if differing else seconds):
            break
        key = result.rows[at].key
        (own := bench(key.combination, key.fold)).trainer.prepare()
        started = time.process_time()
        if not (found := own.run(key, _Deadline(_MOST_SECONDS))):
            break
        again[at], recorded = found[0], result.rows[at]
        if not _agree(found[0], recorded):
            if _could_be_rounding(result.plan, found[0], recorded):
                again[at] = recorded
            else:
                differing += 1
        spent += time.process_time() - started
    counts = {"count": differing, "done": len(again), "total": len(result.rows)}
    if differing:
        text = tr(
            "Of {done} runs of the experiment that were done again, {count} came out otherwise. "
            "Only the new results count."
        )
        rows = tuple(again[at] for at in sorted(again))
        return Repeated(replace(result, rows=rows), text.format(**counts))
    result = replace(result, rows=tuple(again.get(at, row) for at, row in enumerate(result.rows)))
    if len(again) < len(result.rows):
        text = tr("There was time to do only {done} of the experiment's {total} runs again.")
        return Repeated(result if again else None, text.format(**counts))
    return Repeated(result)


class _Deadline(threading.Event):
    """It sets itself after so many seconds of the processor's time."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._end = time.process_time() + seconds

    def is_set(self) -> bool:
        return time.process_time() > self._end


class _DisturbedBench(Bench):
    """Its runs begin from weights whose last digits differ, and otherwise each time."""

    def __init__(self, plan: ExperimentPlan, combination: int, fold: int) -> None:
        super().__init__(plan, combination, fold)
        self.size, self._random = 0.0, np.random.default_rng(0)

    def start_of(self, key: RunKey) -> Network:
        network = super().start_of(key)
        weights, parameters = (
            disturbed(each, self.size, self._random)
            for each in (network.weights, network.parameters)
        )
        return replace(network, weights=weights, parameters=parameters)


def _could_be_rounding(plan: ExperimentPlan, found: RunRow, recorded: RunRow) -> bool:
    """Whether disturbing the last digits moves the run about as far as the record is from it."""
    (counts, errors), (their_counts, their_errors) = _figures(found), _figures(recorded)
    if (counts.shape, errors.shape) != (their_counts.shape, their_errors.shape):
        return False
    bench = _DisturbedBench(plan, found.key.combination, found.key.fold)
    count_spread, error_spread, deadline = (
        0 * counts,
        np.zeros(len(errors)),
        _Deadline(_TRYING_SECONDS),
    )
    for bench.size in DISTURBANCES:
        if not (tried := bench.run(found.key, deadline)):
            break
        tried_counts, tried_errors = _figures(tried[0])
        count_spread = np.maximum(count_spread, abs(tried_counts - counts))
        error_spread = np.maximum(error_spread, abs(tried_errors - errors))
        has_parted = bool((error_spread > _PARTED * errors).any())
        are_near = (abs(their_counts - counts) <= MARGIN * count_spread + has_parted).all()
        if are_near and np.allclose(their_errors, errors, _CLOSE, MARGIN * error_spread + 1e-9):
            return True
    return False


def _figures(row: RunRow) -> tuple[Floats, Floats]:
    """What it counts, and its errors."""
    scores = [each for each in (row.training, row.validation, row.held_out) if each]
    counts = [row.epochs, row.kept_epoch, row.distinct_codes, row.binary or 0]
    counts += [row.reason is each for each in Reason]
    counts += [count or 0 for each in scores for count in (each.patterns, each.correct)]
    errors = np.nan_to_num([each.sse for each in scores], posinf=_HUGE)
    return np.array(counts, dtype=float), errors


def _agree(found: RunRow, recorded: RunRow) -> bool:
    (counts, errors), (their_counts, their_errors) = _figures(found), _figures(recorded)
    return np.array_equal(counts, their_counts) and np.allclose(errors, their_errors, _CLOSE, 1e-9)
