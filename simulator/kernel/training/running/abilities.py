"""What some loops can do besides learning. Each ability only makes something faster."""

from typing import NamedTuple, Protocol, Self, runtime_checkable

from simulator.kernel.graph.compiling.looping import OpenLoop
from simulator.kernel.training.loops.learning_state import LearningState
from simulator.kernel.training.rule import Loop, Plan
from simulator.model.arrays import Floats, Indices


@runtime_checkable
class KeepsEpochs(Protocol):
    def learn_and_keep(
        self, state: LearningState, plan: Plan, order: Indices, wanted: Indices
    ) -> tuple[Floats, Floats]:
        """As `learn`, and also return the vector after some of its epochs, counted from 0."""


@runtime_checkable
class MeasuresErrors(Protocol):
    def errors_at(self, vectors: Floats) -> Floats:
        """The network's own error over all patterns, for each of these parameter vectors."""


@runtime_checkable
class CountsWrong(Protocol):
    def wrong_at(self, vectors: Floats) -> Floats:
        """Likewise the number of patterns that get a wrong class."""


@runtime_checkable
class MayDecline(Protocol):
    def can_follow(self, plan: Plan) -> bool:
        """If not, the run is left to the loop's definition."""


@runtime_checkable
class Opens(Protocol):
    def opened(self, state: LearningState, plan: Plan | None) -> OpenLoop:
        """For a compiled step to run. Without a plan it only answers."""

    def close(self, opened: OpenLoop, state: LearningState) -> None: ...


class Abilities(NamedTuple):
    """A loop, and the same loop again for each thing that it can do."""

    loop: Loop
    keeper: KeepsEpochs | None
    measurer: MeasuresErrors | None
    counter: CountsWrong | None
    decliner: MayDecline | None
    opener: Opens | None

    @classmethod
    def of(cls, loop: Loop) -> Self:
        kinds = KeepsEpochs, MeasuresErrors, CountsWrong, MayDecline, Opens
        return cls._make([loop, *(loop if issubclass(type(loop), x) else None for x in kinds)])

    def follows(self, plan: Plan) -> bool:
        return not self.decliner or self.decliner.can_follow(plan)
