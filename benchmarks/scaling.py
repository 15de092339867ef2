"""Ten times the patterns, links or epochs: setting up a run and training it, with its history."""

import tracemalloc
from functools import partial

import numpy as np
from measuring import best_of, duration, report, seconds
from workloads import layered, session_for, workloads


def train(workload, epochs):
    session = session_for(workload, epochs)
    session.training.start()
    session.training.advance()
    return session


def dense(hidden, count):
    random = np.random.default_rng(0)
    return layered("", f"64-{hidden}-10", random.random((count, 64)), random.random((count, 10)))


def memory_held(epochs):
    tracemalloc.start()
    session = train(workloads()["encoder"], epochs)
    held = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert session.runs.epoch == epochs
    return held


if __name__ == "__main__":
    base = partial(train, dense(128, 2000), 20)
    for name, larger in {
        "patterns": partial(train, dense(128, 20_000), 20),
        "links": partial(train, dense(1280, 2000), 20),
        "epochs": partial(train, dense(128, 2000), 200),
    }.items():
        small, large = best_of(3, partial(seconds, base), partial(seconds, larger))
        report(
            f"Ten times the {name}, dense",
            duration(large),
            duration(small),
            large / small,
            at_most=12,
        )
    short, long = memory_held(500_000), memory_held(5_000_000)
    measure = "Peak memory of 5 million epochs, encoder"
    report(
        measure,
        f"{long / 1e6:.1f} MB",
        f"a tenth of them {short / 1e6:.1f} MB",
        long / short,
        at_most=1.2,
    )
