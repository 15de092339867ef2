"""Carrying out a plan on all cores.

A run depends on its seed alone, so it does not matter which thread takes it, or when. Threads are
enough, because the compiled loop releases the interpreter's lock.
"""

import os
import threading
from collections.abc import Generator, Iterator
from functools import lru_cache, partial

import numpy as np

from simulator.analysis.experiments.plan import ExperimentPlan, RunKey
from simulator.analysis.experiments.results import ExperimentResult
from simulator.analysis.experiments.runs import Bench, RunRow, curve_epochs
from simulator.analysis.experiments.statistics import Band
from simulator.kernel.training.rules import rule_named
from simulator.model.arrays import Floats

MOST_JOBS = 256
_MOST_BENCHES = 256
_MOST_VALUES_KEPT = 10_000_000  # In the patterns and weights of the benches kept for reuse.


def core_count() -> int:
    """Those that this process may use, which in a container are fewer than the machine's."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class Experiment:
    def __init__(self, plan: ExperimentPlan, jobs: int = 0, shares_time: bool = False) -> None:
        """With 0 jobs, there is one for each core. `shares_time` leaves turns for a window."""
        self.shares_time = shares_time
        self.plan, self.jobs = plan, min(jobs or core_count(), plan.total, MOST_JOBS)
        rules = [rule_named(each.setup.rule) for each in plan.combinations]
        if not any(rule.has_compiled_loop for rule in rules):
            self.jobs = 1  # Python runs one thread at a time, so more would only slow the window.
        self.cancelled = threading.Event()  # Any thread may set it. Finished runs are kept.
        self._finished: dict[RunKey, tuple[RunRow, Floats]] = {}
        self._waiting, self._lock = iter(range(plan.total)), threading.Lock()
        self._failures: list[Exception] = []
        self._ended = threading.Event()

    @property
    def finished(self) -> int:
        """How many runs are."""
        return len(self._finished)

    def start(self) -> None:
        """Do the runs in the background, whether or not anyone watches."""
        threading.Thread(target=self._see_through, daemon=True).start()

    def watch(self, seconds: float = 0.1) -> Iterator[int]:
        """As `progress`, after `start`. A watcher may leave, and another take over."""
        while not self._ended.wait(seconds):
            yield self.finished
        if self._failures:
            raise self._failures[0]

    def _see_through(self) -> None:
        try:
            for _ in self.progress():
                pass
        except Exception as error:
            self._failures.append(error)
        finally:
            self._ended.set()

    def progress(self, seconds: float = 0.1) -> Iterator[int]:
        """Do the runs, and yield about this often how many are finished."""
        weights = yield from self._prepare()
        patterns = self.plan.patterns
        size = weights + patterns.inputs.size + patterns.targets.size
        kept = min(_MOST_BENCHES, max(1, _MOST_VALUES_KEPT // size))
        self._bench = lru_cache(kept)(partial(Bench, self.plan))
        # Daemons, so that closing the window never waits for them.
        threads = [threading.Thread(target=self._work, daemon=True) for _ in range(self.jobs)]
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                while thread.is_alive():
                    thread.join(seconds)
                    yield self.finished
        except BaseException:  # Also when the caller just stops asking.
            self.cancelled.set()
            raise
        if self._failures:
            raise self._failures[0]

    def _prepare(self) -> Generator[int, None, int]:
        """Refuse what cannot run, and compile the rest, before any thread needs it.

        It returns the number of weights in the largest network.
        """
        plan, seen, largest = self.plan, set(), 0
        for at, (_, setup) in enumerate(plan.combinations):
            kind = setup.rule, setup.hidden, setup.activation
            if kind not in seen and not self.cancelled.is_set():
                seen.add(kind)
                trainer = Bench(plan, at, 0).trainer
                trainer.prepare()
                largest = max(largest, trainer.layout.size)
                yield 0
        return largest

    def _work(self) -> None:
        try:
            while not self.cancelled.is_set():
                with self._lock:
                    number = next(self._waiting, None)
                if number is None:
                    return
                key = self.plan.key(number)
                bench = self._bench(key.combination, key.fold)
                if found := bench.run(key, self.cancelled, self.shares_time):
                    self._finished[key] = found
        except Exception as error:
            self._failures.append(error)
            self.cancelled.set()

    def result(self) -> ExperimentResult:
        finished, combinations = self._finished.copy(), self.plan.combinations
        rows, curves = [], [list[Floats]() for _ in combinations]
        for key in sorted(finished):
            rows.append(finished[key][0])
            curves[key.combination].append(finished[key][1])
        bands = (
            Band.of(curve_epochs(each.setup.epochs), np.array(own))
            for each, own in zip(combinations, curves, strict=True)
        )
        return ExperimentResult(self.plan, tuple(rows), tuple(bands))


def run_experiment(plan: ExperimentPlan, jobs: int = 0) -> ExperimentResult:
    experiment = Experiment(plan, jobs)
    for _ in experiment.progress():
        pass
    return experiment.result()
