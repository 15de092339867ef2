"""What a family of networks consists of."""

from collections.abc import Sequence
from typing import NamedTuple

from simulator.kernel.families.kind import Kind
from simulator.kernel.graph.updates import Update
from simulator.kernel.training.rule import Rule
from simulator.kernel.training.starting_weights import Start


class Family(NamedTuple):
    """Menus, forms, the command line, the reference and the test battery all follow from this."""

    kinds: Sequence[Kind] = ()  # How its networks are built from layer sizes.
    starts: Sequence[Start] = ()  # How their first weights are drawn.
    updates: Sequence[Update] = ()  # How they answer, and are checked, scored and shown.
    rules: Sequence[Rule] = ()  # How they learn.
