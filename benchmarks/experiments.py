"""Experiments with one job and with all cores: python benchmarks/experiments.py"""

import time

from simulator.analysis.experiment import core_count, run_experiment
from simulator.workspace.documents import example_state
from simulator.workspace.examples import example_named
from simulator.workspace.experiments import plan_for
from simulator.workspace.session import Session

REPEATS = 5


def seconds(plan, jobs):
    start = time.perf_counter()
    run_experiment(plan, jobs)
    return time.perf_counter() - start


def main():
    print(f"| example | runs × epochs | 1 job, s | {core_count()} jobs, s |\n|---|---|---|---|")
    for key, runs in (("encoder", 200), ("letters", 100)):
        session = Session()
        session.begin(example_state(example_named(key)))
        run_experiment(plan_for(session, 1))  # Compiling is not timed.
        plan = plan_for(session, runs)
        one, every = (min(seconds(plan, jobs) for _ in range(REPEATS)) for jobs in (1, 0))
        print(f"| {key} | {runs} × {plan.setup.epochs} | {one:.2f} | {every:.2f} |")


if __name__ == "__main__":
    main()
