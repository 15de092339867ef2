"""Backpropagation through time: the last few steps of a recurrent net act as layers."""

from dataclasses import replace

import numpy as np

from simulator.i18n import tr_later
from simulator.kernel.backprop import Pass
from simulator.kernel.families.common.shapes import runs_by
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.parameters import Parameter
from simulator.kernel.graph.propagation import gradient_of
from simulator.kernel.graph.sweeps import starting_signals, step_together
from simulator.kernel.layers import Deltas, Signals
from simulator.kernel.optimizers import backpropagation, quickprop
from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.numpy_loop import NumpyLoop
from simulator.kernel.training.options.loss_choice import reported
from simulator.kernel.training.rule import Plan, Rule, Schedule, learning_rate
from simulator.model.arrays import Flags, Floats, Indices


class ThroughTime(NumpyLoop):
    """The state's notes are the history, latest step first: nets, activations, outputs heard."""

    rows_at_once = 1

    def _history(self, state: LearningState, depth: int, restart: bool) -> Floats:
        history = np.zeros((depth, 3, self.layout.unit_count))
        if not restart:  # Steps from before the start count as zeros.
            known = state.notes.reshape(-1, *history.shape[1:])[:depth]
            history[: len(known)] = known
        return history

    @ignoring_overflow
    def work_through(self, state: LearningState, plan: Plan, rows: Indices) -> Pass:
        layout, inputs = self.layout, self.patterns.inputs[rows]
        history = self._history(state, int(plan.settings["depth"]), restart=not inputs.any())
        signals = starting_signals(layout, inputs, history[0, 1])
        heard = signals.output.copy()
        step_together(layout.layers, state.vector, signals)
        history = np.concatenate(
            [np.stack([signals.net, signals.activation, heard], 1), history[:-1]]
        )
        state.notes = history.ravel()

        loss, pair = (
            self.loss(plan),
            (self.patterns.targets[rows], signals.output[:, layout.outputs]),
        )
        errors = -loss.gradient(*pair)
        error, slope, delta = np.zeros((3, len(history) + 1, layout.unit_count))
        # SNNS differentiates the SSE without its ½ here.
        (delta if loss.includes_activation else error)[0, layout.outputs] = reported(loss, errors)
        for age, (net, activation, _) in enumerate(history):
            for layer in layout.layers:
                units, weights = layer.units, layer.split(state.vector)[1]
                slope[age, units] = layer.slope(state.vector, net, activation)
                delta[age, units] += error[age, units] * slope[age, units]
                layer.add_to_sources(error[age + 1][None], weights @ delta[age, units])
        deltas = Deltas(error[:-1], slope[:-1], delta[:-1])
        past = Signals(*history.swapaxes(0, 1))
        gradient = gradient_of(layout, past, deltas.delta)
        return Pass(signals, reported(loss, loss.value(*pair)), errors, deltas, gradient)

    def moving(self, plan: Plan, work: Pass) -> Flags:
        return self.layout.trainable


class QuickpropThroughTime(ThroughTime):
    def learn(self, state: LearningState, plan: Plan, order: Indices) -> Floats:
        rate, *others = plan.step_arguments
        per_pattern = plan._replace(step_arguments=(rate / len(self.patterns), *others))
        return super().learn(state, per_pattern, order)


_DEPTH = Parameter(
    "depth",
    tr_later("Steps back in time"),
    tr_later("How many steps an error is carried through; 1 is the present one alone."),
    4,
    1,
    100,
    whole=True,
    zero_means=1,
)
_MOMENTUM = backpropagation.MOMENTUM
_HOLDS_MEMORY = tr_later("Under {rule} the hidden units are the memory. It does not take: {name}.")

_PER_PATTERN = Rule(
    "BPTT",
    tr_later("Backpropagation through time"),
    tr_later("After each pattern, its error flows back through the last few steps."),
    "Δw = η·Σₜ δₜ·oₜ₋₁ + μ·Δw′",
    (learning_rate(0.1), _MOMENTUM, _DEPTH),
    Schedule.PATTERN,
    backpropagation.momentum_step,
    learner=ThroughTime,
    problems=runs_by("BPTT", "BPTT_Order"),
    keeps_order=True,
    declines=(("dropout", _HOLDS_MEMORY),),
)

RULES = (
    _PER_PATTERN,
    replace(
        _PER_PATTERN,
        name="BBPTT",
        title=tr_later("Batch backpropagation through time"),
        summary=tr_later(
            "Errors flow back through the last few steps; the weights move once an epoch."
        ),
        formula="Δw = η·mean(Σₜ δₜ·oₜ₋₁) + μ·Δw′",
        parameters=(learning_rate(2.0), _MOMENTUM, _DEPTH),
        schedule=Schedule.EPOCH,
        averages=True,
    ),
    replace(
        _PER_PATTERN,
        name="QPTT",
        title=tr_later("Quickprop through time"),
        summary=tr_later(
            "Errors flow back through the last few steps, and Quickprop takes the steps."
        ),
        formula=quickprop.RULES[0].formula,
        parameters=(learning_rate(0.5), *quickprop.RULES[0].parameters[1:3], _DEPTH),
        schedule=Schedule.EPOCH,
        step=quickprop.quickprop_step,
        learner=QuickpropThroughTime,
    ),
)
