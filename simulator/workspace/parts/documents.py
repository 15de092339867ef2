"""The open network, pattern sets, training settings and notes."""

from simulator.kernel.training.rule import Rule
from simulator.kernel.training.rules import RULES
from simulator.model.network import Network
from simulator.workspace.exercises.locks import UNLOCKED
from simulator.workspace.lessons.place import Place, SavedPlace
from simulator.workspace.state import Source, State, no_network


class Documents:
    def __init__(self) -> None:
        nothing = no_network()
        # Replace it within `History.changing`, which brings the other parts into line.
        self.state = State(nothing, nothing, Source("", saved=nothing))
        self.locks = UNLOCKED  # Those of the open exercise.
        self.in_exercise = False
        self.place: Place | None = None  # In the lesson that was last followed.

    @property
    def network(self) -> Network:
        return self.state.network

    @property
    def lesson(self) -> SavedPlace | None:
        """The lesson and the step that these documents belong to, if any."""
        return self.place.of(self.state) if self.place else None

    @property
    def rule(self) -> Rule | None:
        return RULES.get(self.network.learning_function)
