"""RpropMAP: Rprop with a choice of errors, and a weight decay that can estimate its own strength.

With a Gaussian prior on the weights, the decayed minimum is the maximum a posteriori (MAP).
"""

import numpy as np

from simulator.i18n import tr_later
from simulator.kernel.backprop import Pass
from simulator.kernel.graph.checks import feedforward_problems
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Choice, Parameter, Settings
from simulator.kernel.graph.unit_functions import SNNS_SOFTMAX
from simulator.kernel.losses import BINARY_CROSS_ENTROPY, CROSS_ENTROPY, SQUARED_ERROR, Loss
from simulator.kernel.optimizers import rprop
from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.numpy_loop import NumpyLoop
from simulator.kernel.training.options.loss_choice import chosen_loss
from simulator.kernel.training.rule import Plan, Rule, Schedule
from simulator.kernel.training.weight_state import WeightState
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet

_LOSSES = SQUARED_ERROR, BINARY_CROSS_ENTROPY, CROSS_ENTROPY  # In the order of SNNS's numbers.


def _loss(settings: Settings) -> Loss:
    """SNNS's own choice of an error counts only while no other loss is chosen."""
    return chosen_loss(settings) if settings["loss"] else _LOSSES[int(settings["error"])]


class MapLoop(NumpyLoop):
    """The state's notes are this epoch's loss so far, and the estimated decay, if any."""

    def __init__(self, layout: Layout, patterns: PatternSet) -> None:
        super().__init__(layout, patterns)
        signs = np.ones(layout.unit_count)
        for layer in layout.layers:
            if layer.activation.name == SNNS_SOFTMAX:  # It falls as its net input rises.
                signs[layer.units] = -1.0
        self._signs = signs[layout.outputs]

    def loss(self, plan: Plan) -> Loss:
        """SNNS has no true softmax, so it turns the outputs into shares here."""
        if (loss := plan.loss) is SQUARED_ERROR or plan.settings["loss"]:
            return super().loss(plan)

        def shares(outputs: Floats) -> Floats:
            return (
                outputs / outputs.sum(axis=1, keepdims=True) if loss is CROSS_ENTROPY else outputs
            )

        return loss._replace(
            term=lambda targets, outputs: loss.term(targets, shares(outputs)),
            gradient=lambda targets, outputs: self._signs * loss.gradient(targets, shares(outputs)),
        )

    def note_losses(self, state: LearningState, losses: Floats) -> None:
        so_far, *estimate = state.notes.tolist() or [0.0]
        # Added one by one, so that the sum is the same wherever the run paused.
        state.notes = np.array([np.append(so_far, losses).cumsum()[-1], *estimate])

    def update(self, state: LearningState, plan: Plan, work: Pass) -> None:
        settings, free = plan.settings, self.layout.trainable
        error, *estimate = state.notes.tolist()
        state.updates += 1
        size = float(state.vector[free] @ state.vector[free])
        if settings["period"] and state.updates % settings["period"] == 0 and size:
            estimate = [free.sum() / size * error / min(plan.chunk, len(self.patterns))]
        exponent = settings["decay_exponent"]
        decay = estimate[0] if estimate else 10.0**-exponent * bool(exponent)
        first, second = state.memory
        gradient = self.gradient_for_step(state, plan) + decay * state.vector
        weights = WeightState(state.vector, gradient, (first, second))
        change, memory = rprop.rprop_step(weights, settings["first_step"], settings["max_step"], 0)
        state.vector, state.memory = state.vector + free * change, np.array(memory)
        state.gradient, state.pending = np.zeros_like(state.gradient), 0
        state.notes = np.array([0.0, *estimate])


RULES = (
    Rule(
        "RpropMAP",
        tr_later("Rprop with adaptive decay"),
        tr_later(
            "Rprop that can use the cross-entropy, and estimate how much weight decay it needs."
        ),
        "Δw = −Δ·sign(∂E/∂w + λ·w)",
        (
            *rprop.RULES[0].parameters,
            Parameter(
                "period",
                tr_later("Epochs per estimate"),
                tr_later("How often the decay is estimated afresh from the error; 0 means never."),
                0,
                highest=1e9,
                whole=True,
            ),
            Parameter.of_choices(
                "error",
                tr_later("Error"),
                tr_later("What is minimised, and what the curve shows."),
                Choice("sse", tr_later("Squared error")),
                Choice("entropy", tr_later("Cross-entropy")),
                Choice("softmax", tr_later("Cross-entropy of shares")),
            ),
        ),
        Schedule.EPOCH,
        learner=MapLoop,
        loss=_loss,
        backpropagates=True,
        problems=feedforward_problems,
    ),
)
