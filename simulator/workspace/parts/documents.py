"""The open network, pattern sets, training settings and notes."""

from simulator.kernel.training.rule import Rule
from simulator.kernel.training.rules import RULES
from simulator.model.network import Network
from simulator.workspace.exercises.locks import UNLOCKED
from simulator.workspace.state import Source, State, no_network


class Documents:
    def __init__(self) -> None:
        nothing = no_network()
        # Replace it within `History.changing`, which brings the other parts into line.
        self.state = State(nothing, nothing, Source("", saved=nothing))
        self.locks = UNLOCKED  # Those of the open exercise.

    @property
    def network(self) -> Network:
        return self.state.network

    @property
    def rule(self) -> Rule | None:
        return RULES.get(self.network.learning_function)
