"""Learning in time-delay nets: a shared weight moves by the mean of what its copies ask."""

from dataclasses import replace

import numpy as np

from simulator.i18n import tr_later
from simulator.kernel.backprop import Pass
from simulator.kernel.families.common.shapes import runs_by
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import Layout
from simulator.kernel.optimizers import backpropagation
from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.numpy_loop import NumpyLoop
from simulator.kernel.training.rule import DMAX, Plan, learning_rate
from simulator.kernel.training.suiting.advice import unadapted
from simulator.model.arrays import Flags, Indices
from simulator.model.patterns import PatternSet


class SharingLoop(NumpyLoop):
    def __init__(self, layout: Layout, patterns: PatternSet) -> None:
        super().__init__(layout, patterns)
        # For each entry of each layer's table, the place in the vector that it is read from.
        everywhere = np.arange(layout.size, dtype=float)
        places = [layer.block(everywhere).ravel() for layer in layout.layers]
        self.places = np.concatenate(places).astype(np.intp)
        self.users = np.bincount(self.places, minlength=layout.size).clip(min=1)

    @ignoring_overflow
    def work_through(self, state: LearningState, plan: Plan, rows: Indices) -> Pass:
        layout, work = self.layout, super().work_through(state, plan, rows)
        signals, deltas = work.signals, work.deltas
        asked = [
            np.insert(signals.output[:, y.sources], 0, 1, axis=1).T @ deltas.delta[:, y.units]
            for y in layout.layers
        ]
        summed = np.bincount(self.places, np.concatenate(asked, axis=None), layout.size)
        return work._replace(gradient=-summed / self.users)

    def moving(self, plan: Plan, work: Pass) -> Flags:
        return self.layout.trainable


RULES = (
    replace(
        backpropagation.RULES[0],
        name="TimeDelayBackprop",
        title=tr_later("Backpropagation with time delays"),
        summary=tr_later("A weight that is used at several moments takes the mean of their steps."),
        formula="Δw = η·mean(δ·o)",
        parameters=(learning_rate(0.5), DMAX),
        learner=SharingLoop,
        adapt=unadapted,
        problems=runs_by("TDNN", "TimeDelay_Order"),
    ),
)
