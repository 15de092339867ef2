"""Running a procedure, which answers with whole networks."""

from dataclasses import replace

import numpy as np

from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.training.procedure import Moment, Procedure, Progress
from simulator.kernel.training.rule import Rule
from simulator.kernel.training.running.divergence import within_range
from simulator.kernel.training.running.one_thread import ONE_THREAD
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import PatternSet


@ignoring_overflow
def built(
    procedure: Procedure, moment: Moment, rows: Indices, errors_so_far: Floats
) -> tuple[Progress, Floats] | None:
    """After some of these patterns, and with the vector. None if they make the run diverge."""
    if (coding := procedure.patterns.coding) and moment.network.coding is not coding:
        moment = moment._replace(network=replace(moment.network, coding=coding))
    with ONE_THREAD:
        progress = procedure.learn(moment, rows, errors_so_far)
    are_finite = np.isfinite(progress.errors_so_far).all() and np.isfinite(progress.running).all()
    vector = progress.moment.vector
    return (progress, vector) if are_finite and within_range(vector) else None


def procedure_for(patterns: PatternSet, rule: Rule) -> Procedure:
    assert rule.procedure
    return rule.procedure(patterns)
