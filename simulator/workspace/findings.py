"""Diagnosing the session's run."""

from collections.abc import Callable
from functools import partial

from simulator.analysis.diagnoses import Diagnosis, History, diagnose
from simulator.kernel.checks import pattern_problems
from simulator.workspace.session import Session
from simulator.workspace.state import SetRole


def case_of(session: Session) -> Callable[[], list[Diagnosis]]:
    """The diagnosis of this moment as a call, which another thread may make later."""
    run = session.run
    if not run or not (run.trainer.presented or run.trainer.diverged):
        return list
    chosen = session.state.with_role(SetRole.VALIDATION)
    validation = chosen.patterns if chosen else None
    if validation and (
        not validation.output_count or any(pattern_problems(session.network, validation))
    ):
        validation = None
    epochs, errors = run.curve.until(run.trainer.epoch).points()
    return partial(diagnose, History(epochs, errors, run.moments()), validation)
