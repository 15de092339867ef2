"""Diagnosing the session's run."""

from collections.abc import Callable
from functools import partial

from simulator.analysis.explain.diagnoses import Diagnosis, History, diagnose
from simulator.workspace.session import Session


def case_of(session: Session) -> Callable[[], list[Diagnosis]]:
    """The diagnosis of this moment as a call, which another thread may make later."""
    run = session.run
    if not run or not (run.trainer.presented or run.trainer.diverged):
        return list
    epochs, errors = run.curve.until(run.trainer.epoch).points()
    return partial(
        diagnose, History(epochs, errors, run.moments()), session.state.validation_patterns
    )
