"""Doing a student's experiment again, since its figures are no more to be trusted than others."""

import threading
import time
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from simulator.analysis.experiments.results import ExperimentResult
from simulator.analysis.experiments.runs import Bench, RunRow
from simulator.i18n import tr
from simulator.workspace.marking.engine.data_changes import is_from
from simulator.workspace.state import State

_MOST_SECONDS = 20.0  # For the first run, and for all of them once one has come out otherwise.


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
        again[at], spent = found[0], spent + time.process_time() - started
        differing += not _agree(found[0], result.rows[at])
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


def _agree(found: RunRow, recorded: RunRow) -> bool:
    def outline(row: RunRow) -> tuple[list[object], list[float]]:
        scores = [each for each in (row.training, row.validation, row.held_out) if each]
        counts = [row.epochs, row.kept_epoch, row.reason, row.distinct_codes, row.binary]
        return [*counts, *((s.patterns, s.correct) for s in scores)], [s.sse for s in scores]

    (counts, errors), (other_counts, other_errors) = outline(found), outline(recorded)
    return counts == other_counts and np.allclose(errors, other_errors, rtol=1e-4, atol=1e-9)
