"""Rprop (Riedmiller and Braun, 1993): use only the sign of the slope, and adapt the step."""

import math

from simulator.i18n import tr_later
from simulator.kernel.graph.elementwise import clip, sign, where
from simulator.kernel.graph.parameters import Parameter
from simulator.kernel.training.rule import Rule, Schedule
from simulator.kernel.training.weight_state import Step, WeightState

GROW, SHRINK, SMALLEST_STEP = 1.2, 0.5, 1e-6


def rprop_step(
    weight: WeightState, first_step: float, max_step: float, decay_exponent: float
) -> Step:
    last_change, size = weight.memory
    size = where(size == 0, min(first_step, max_step), size)
    decay = where(decay_exponent == 0, 0.0, 10.0**-decay_exponent)
    downhill = sign(-weight.gradient - decay * weight.value)

    same_way, overshot = last_change * downhill > 0, last_change * downhill < 0
    size = where(same_way, clip(GROW * size, 0.0, max_step), size)
    size = where(overshot, clip(SHRINK * size, SMALLEST_STEP, math.inf), size)

    # After overshooting, a weight rests for an epoch so that it is not punished twice.
    change = where(overshot, 0.0, downhill * size)
    return change, (change, size)


RULES = (
    Rule(
        "Rprop",
        tr_later("Rprop"),
        tr_later(
            "Each weight has its own step, which grows on a steady slope and shrinks on a turn."
        ),
        "Δw = −Δ·sign(∂E/∂w)",
        (
            Parameter(
                "first_step",
                tr_later("First step Δ₀"),
                tr_later("The step that every weight starts with."),
                0.1,
                zero_means=0.001,
            ),
            Parameter(
                "max_step",
                tr_later("Largest step"),
                tr_later("No step grows beyond this."),
                2.0,
                zero_means=2.0,
            ),
            Parameter(
                "decay_exponent",
                tr_later("Decay exponent α"),
                tr_later("Weights are pulled towards zero with strength 10^−α; 0 means no pull."),
                0.0,
                highest=300.0,
            ),
        ),
        Schedule.EPOCH,
        rprop_step,
        memory_symbols=("Δw′", "Δ′"),
    ),
)
