"""What the documents must remember in order to be a playground."""

from dataclasses import dataclass
from typing import Literal

from simulator.kernel.training.rule import Rule

LONG_RUN = 1000  # Epochs.

Support = Literal["curve", "surface", "arithmetic"]
Origin = Literal["generator", "drawn", "table"]


@dataclass(frozen=True)
class Playground:
    """The layers' sizes and the rule are the network's own, and are not repeated here."""

    origin: Origin = "generator"  # Of the points.
    kind: str = "mlp"
    activation: str = "Act_TanH"
    inputs: tuple[str, ...] = ("x", "y")  # Those two, and keys of `DERIVATIONS`.
    support: Support = "curve"
    pen: int = 0  # The class of the points that are drawn by hand.

    @property
    def drawn_class(self) -> int | None:
        """What a click in the plane adds, if anything."""
        return self.pen if self.origin == "drawn" else None


def goes_on(rule: Rule) -> bool:
    """Whether more epochs may always help. Other rules have a last stage, or cool down."""
    return rule.usual_epochs >= LONG_RUN and not rule.procedure
