"""What an optimizer is given, and what it answers."""

from typing import NamedTuple

from simulator.kernel.graph.elementwise import Values
from simulator.kernel.sgd import weight_change


class WeightState(NamedTuple):
    """What an optimizer knows of a weight or a bias, or of a whole vector of them."""

    value: Values
    gradient: Values  # ∂E/∂w, over the patterns since the last step.
    memory: tuple[Values, Values] = (0.0, 0.0)  # What the optimizer kept from its last step.
    is_bias: Values = False
    update_number: Values = 1


# What an optimizer answers: the change Δw, and the memory for its next step.
Step = tuple[Values, tuple[Values, Values]]


def sgd_step(weight: WeightState, rate: float) -> Step:
    """The plainest optimizer."""
    return weight_change(weight.gradient, rate), weight.memory
