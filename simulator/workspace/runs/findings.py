"""Diagnosing the session's run."""

from collections.abc import Callable
from functools import partial

from simulator.analysis.explain.diagnoses import Diagnosis, History, diagnose
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs


def case_of(documents: Documents, runs: Runs) -> Callable[[], list[Diagnosis]]:
    """The diagnosis of this moment as a call, which another thread may make later."""
    run = runs.current
    if not run or not (run.trainer.presented or run.trainer.diverged):
        return list
    epochs, errors = run.curve.until(run.trainer.epoch).points()
    return partial(
        diagnose, History(epochs, errors, run.moments()), documents.state.validation_patterns
    )
