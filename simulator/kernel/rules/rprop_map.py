"""RpropMAP: Rprop with a choice of errors, and a weight decay that can estimate its own strength.

With a Gaussian prior on the weights, the decayed minimum is the maximum a posteriori (MAP).
"""

import copy
from dataclasses import replace

import numpy as np

from simulator.i18n import later
from simulator.kernel.checks import feedforward_problems
from simulator.kernel.layout import Layer, Layout
from simulator.kernel.learner import Learner
from simulator.kernel.learning import LearningState
from simulator.kernel.parameters import Choice, Parameter, Settings
from simulator.kernel.propagation import backward, descent, forward, pieces_of
from simulator.kernel.rule import Link, Rule, Schedule
from simulator.kernel.rules import rprop
from simulator.model.arrays import Floats, Indices
from simulator.model.patterns import PatternSet

_SQUARED, _TWO_CLASSES, _MANY_CLASSES = range(3)


def _surprise(targets: Floats, outputs: Floats) -> Floats:
    """t·ln(t/o). As in SNNS, the logarithm of anything that is not positive counts as 0."""
    of_targets, of_outputs = (np.log(np.where(x > 0, x, 1)) for x in (targets, outputs))
    return targets * (of_targets - of_outputs)


def _without_slope(layer: Layer) -> Layer:
    """The cross-entropy's own slope cancels the output's, and leaves only its sign."""
    sign = -1.0 if layer.activation.name == "Act_Softmax" else 1.0
    return replace(layer, activation=replace(layer.activation, slope=lambda a, net, bias: sign))


class MapLearner(Learner):
    """The state's notes are this epoch's error so far, and the estimated decay, if any."""

    def __init__(self, layout: Layout, patterns: PatternSet) -> None:
        super().__init__(layout, patterns)
        self.for_entropy = copy.copy(layout)
        self.for_entropy.layers = [
            _without_slope(y) if y.units[0] in layout.outputs else y for y in layout.layers
        ]

    def present(self, state: LearningState, settings: Settings, rows: Indices) -> Floats:
        pieces = pieces_of(self.layout, len(rows))
        errors = np.concatenate([self._gather(state, settings["error"], rows[p]) for p in pieces])
        so_far, *estimate = state.notes.tolist() or [0.0]
        state.notes = np.array([so_far + errors.sum(), *estimate])
        return errors

    def _gather(self, state: LearningState, kind: float, rows: Indices) -> Floats:
        layout, targets = self.layout, self.patterns.targets[rows]
        signals = forward(layout, state.vector, self.patterns.inputs[rows], state.activations)
        outputs = signals.output[:, layout.outputs]
        if kind == _MANY_CLASSES:
            outputs = outputs / outputs.sum(axis=1, keepdims=True)
        errors = (targets - outputs) ** 2 if kind == _SQUARED else _surprise(targets, outputs)
        if kind == _TWO_CLASSES:
            errors += _surprise(1 - targets, 1 - outputs)
        slopes = layout if kind == _SQUARED else self.for_entropy
        blame = backward(slopes, state.vector, signals, targets - outputs)
        state.descent += descent(layout, signals, blame.delta)
        state.activations = signals.activation[-1]
        return errors.sum(axis=1)

    def end_epoch(self, state: LearningState, settings: Settings) -> None:
        free, (error, *estimate) = self.layout.trainable, state.notes.tolist()
        state.updates += 1
        size = float(state.vector[free] @ state.vector[free])
        if settings["period"] and state.updates % settings["period"] == 0 and size:
            estimate = [free.sum() / size * error / len(self.patterns)]
        exponent = settings["decay_exponent"]
        decay = estimate[0] if estimate else 10.0**-exponent * bool(exponent)
        first, second = state.memory
        link = Link(state.vector, state.descent - decay * state.vector, (first, second), 0, 0)
        change, memory = rprop.rprop_step(link, settings["first_step"], settings["max_step"], 0)
        state.vector, state.memory = state.vector + free * change, np.array(memory)
        state.descent, state.notes = np.zeros_like(state.descent), np.array([0.0, *estimate])


RULES = (
    Rule(
        "RpropMAP",
        later("Rprop with adaptive decay"),
        later("Rprop that can use the cross-entropy, and estimate how much weight decay it needs."),
        "Δw = −Δ·sign(∂E/∂w + λ·w)",
        (
            *rprop.RULES[0].parameters,
            Parameter(
                "period",
                later("Epochs per estimate"),
                later("How often the decay is estimated afresh from the error; 0 means never."),
                0,
                highest=1e9,
                whole=True,
            ),
            Parameter.of_choices(
                "error",
                later("Error"),
                later("What is minimised, and what the curve shows."),
                Choice("sse", later("Squared error")),
                Choice("entropy", later("Cross-entropy")),
                Choice("softmax", later("Cross-entropy of shares")),
            ),
        ),
        Schedule.EPOCH,
        learner=MapLearner,
        problems=feedforward_problems,
    ),
)
