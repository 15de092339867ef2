"""L1 and L2 regularisation: each pattern's loss gains λ₁·Σ|w| + ½·λ₂·Σw². Biases go free."""

from simulator.i18n import tr_later
from simulator.kernel.graph.elementwise import Values, sign
from simulator.kernel.graph.parameters import Parameter

L1 = Parameter(
    "l1",
    tr_later("L1 penalty λ₁"),
    tr_later("Adds λ₁·Σ|w| to the loss, which drives the weights of little use to zero."),
    0.0,
)
L2 = Parameter(
    "l2",
    tr_later("L2 penalty λ₂"),
    tr_later("Adds ½·λ₂·Σw² to the loss, which keeps all weights small."),
    0.0,
)


def penalty(weight: Values, l1: float, l2: float) -> Values:
    return l1 * abs(weight) + l2 * weight**2 / 2


def penalty_gradient(weight: Values, l1: Values, l2: Values) -> Values:
    return l1 * sign(weight) + l2 * weight
