"""Experiments on two cores, and the error surface."""

from functools import partial

import numpy as np
from measuring import best_of, duration, report, seconds
from workloads import session_for, workloads

from simulator.analysis.experiments.running import run_experiment
from simulator.workspace.runs.experiments import plan_for
from simulator.workspace.runs.plots.surface_slice import current_slice

REPEATS = 5


def experiment(workload, runs, epochs):
    session = session_for(workload, epochs)
    run_experiment(plan_for(session.documents, session.runs, 1))  # Compiling is not timed.
    plan = plan_for(session.documents, session.runs, runs)
    timings = (partial(seconds, partial(run_experiment, plan, jobs)) for jobs in (1, 2))
    one, two = best_of(REPEATS, *timings)
    measure = f"Experiment on two cores, {workload.name}, {runs} runs of {epochs} epochs"
    report(measure, duration(two), f"one core {duration(one)}", one / two, at_least=1.8)


def surface(workload, measure, only_first, milliseconds):
    session = session_for(workload, 30)
    session.training.start()
    session.training.advance()

    def draw():
        wanted = current_slice(session.documents, session.runs, session.selection)
        surfaces = filter(None, wanted.surfaces(None, 65, compiled=True))
        return next(surfaces) if only_first else list(surfaces)[-1]

    side = len(draw().errors)
    (taken,) = best_of(REPEATS, partial(seconds, draw))
    assert np.isfinite(draw().errors).all()
    measure = f"{measure}, {workload.name}, {side}x{side}"
    report(measure, duration(taken), "", 1000 * taken, " ms", at_most=milliseconds)


if __name__ == "__main__":
    known = workloads()
    experiment(known["encoder"], 200, 750)
    experiment(known["encoder"], 100, 10_000)
    experiment(known["letters"], 100, 300)
    surface(known["encoder"], "Error surface", False, 20)
    surface(known["letters"], "Error surface", False, 100)
    surface(known["nettalk"], "First coarse surface", True, 200)
