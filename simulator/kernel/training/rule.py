"""What a learning rule consists of."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, Protocol, Self

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr_later
from simulator.kernel.graph.checks import feedforward_problems, network_problems
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Parameter, Settings, Wanted, settings_for
from simulator.kernel.graph.problems import Problem
from simulator.kernel.graph.updates import as_learnt
from simulator.kernel.layers import Deltas, Signals
from simulator.kernel.losses import SQUARED_ERROR, Loss
from simulator.kernel.training.advice import Adapter, unadapted
from simulator.kernel.training.learning_state import LearningState
from simulator.kernel.training.procedure import Procedure
from simulator.kernel.training.weight_state import Step
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet

# From a parameter vector to its SSE and its gradient over all patterns.
Measure = Callable[[Floats], tuple[float, Floats]]

OwnDeltas = Callable[[Layout, Floats, Signals, Floats], Deltas]


class Search(Protocol):
    """A rule that tries out whole vectors, instead of moving each weight by itself."""

    def epoch(self, vector: Floats, measure: Measure, settings: Settings) -> tuple[Floats, float]:
        """The next vector and its SSE."""


class Schedule(Enum):
    """When the weights move."""

    PATTERN = auto()
    CHUNK = auto()  # After as many patterns as the parameter `chunk` says.
    EPOCH = auto()


@dataclass(frozen=True)
class Rule:
    """A rule has a `step`, a `search`, or a loop of its own: a `learner` or a `procedure`.

    `step` takes a WeightState and then any of the rule's parameters, by name. The parameters
    `dmax`, `flat_spot` and `chunk` are applied by the learning loop.
    """

    name: str
    title: str
    summary: str
    formula: str
    parameters: tuple[Parameter, ...]
    schedule: Schedule
    step: Callable[..., Step] | None = None
    search: Callable[[int], Search] | None = None  # Takes the number of trainable parameters.
    averages: bool = False  # The gradient is the mean over the patterns, not their sum.
    flat_spot: float = 0.0
    loss: Callable[[Settings], Loss] = lambda settings: SQUARED_ERROR
    reports: str = ""  # The name of its error, if that is no `Loss` since it has no gradient.
    memory_symbols: tuple[str, str] = ("Δw′", "")  # What the step remembers, for showing it.
    # Rules that do not backpropagate find their deltas in their own way, from the targets.
    own_deltas: OwnDeltas | None = None
    delta_formula: str = ""
    trains_hidden: bool = False
    # Where those deltas are the gradient's after all, the compiled loop can find them.
    is_gradient_on: Callable[[Layout], bool] = lambda layout: False
    problems: Callable[[Network], Iterable[Problem]] = lambda network: ()
    pattern_problems: Callable[[Network, PatternSet], Iterable[Problem]] = lambda *_: ()
    in_snns: bool = True
    learner: "Callable[[Layout, PatternSet], Definition] | None" = None
    learner_compiles: bool = False  # The learner has a compiled twin.
    procedure: Callable[[PatternSet], Procedure] | None = None
    keeps_order: bool = False  # The patterns are never shuffled.
    sets_recall: bool = False  # Its parameters are also those of the update function.
    counts_votes: bool = False  # Its outputs are not meant to come near the targets.
    usual_epochs: int = 1000  # What the window proposes.
    start: str = ""  # Its own way to start afresh, in place of drawing weights.
    starts_unlinked: bool = False  # It makes all the hidden units and links.
    adapt: Adapter = unadapted  # Its defaults, to a network and its data.
    # Changes a network that it could not possibly teach these patterns, and says what it did.
    mend: Callable[[Network, PatternSet], tuple[Network, list[str]]] | None = None

    @property
    def has_own_loop(self) -> bool:
        return bool(self.learner or self.procedure)

    @property
    def follows_gradient(self) -> bool:
        """Whether it finds its way by backpropagation."""
        return bool(self.step or self.search) and self.own_deltas is None

    @property
    def has_compiled_loop(self) -> bool:
        return self.learner_compiles if self.has_own_loop else self.follows_gradient

    @property
    def needs_a_start(self) -> bool:
        """Whether it cannot learn from weights that are all zero."""
        return self.own_deltas is None and not self.start

    def misfits(self, network: Network) -> Iterator[Problem]:
        """Why it cannot train this network."""
        learnt = as_learnt(network)
        if learnt is not network:
            yield from network_problems(learnt)
        if not self.has_own_loop:
            yield from feedforward_problems(learnt)
        yield from self.problems(learnt)

    def with_recall(self, network: Network, settings: Settings) -> Network:
        """The network, with those of the settings that it keeps itself."""
        lines = {p.header: p.written(settings.get(p.name, 0)) for p in self.parameters if p.header}
        if not lines.items() <= network.header.items():
            network = replace(network, header=network.header | lines)
        values = tuple(self.settings(named=settings).values()) if self.sets_recall else None
        if values in (None, network.recall.parameters):
            return network
        return replace(network, recall=network.recall._replace(parameters=values or ()))

    def usual_settings(self, network: Network) -> dict[str, float]:
        """The defaults, or what the network was last trained with, where it has kept that."""
        kept = network.recall.parameters if self.sets_recall else ()
        named = {p.name: word for p in self.parameters if (word := network.header.get(p.header))}
        with suppress(UserError):  # `network_problems` reports what matters.
            return self.settings(kept or None, named)
        return self.settings()

    def pupils(self, layout: Layout) -> Indices:
        """The units that a single-layer rule trains."""
        computed = np.unique(layout.owners)
        return np.setdiff1d(computed, layout.outputs) if self.trains_hidden else layout.outputs

    def movable(self, layout: Layout) -> Flags:
        """As in SNNS, backpropagation trains even a bias that its unit ignores."""
        if self.follows_gradient:
            return layout.trainable
        movable = layout.trainable & np.isin(layout.owners, self.pupils(layout))
        for layer in layout.layers:
            if layer.activation.switch_point is np.zeros_like:
                movable[layout.bias_places[layer.units]] = False
        return movable

    @cached_property
    def step_parameters(self) -> tuple[str, ...]:
        return tuple(inspect.signature(self.step).parameters)[1:] if self.step else ()

    def settings(
        self, listed: Sequence[float] | None = None, named: Wanted | None = None
    ) -> dict[str, float]:
        return settings_for(self.parameters, listed, named, listed_like_snns=self.in_snns)


class Plan(NamedTuple):
    """A rule with its settings filled in. Without a step, the gradient is only added up."""

    rule: Rule
    step_arguments: tuple[float, ...]
    chunk: int  # Patterns per update. The end of an epoch ends a chunk too.
    per_pattern: bool
    dmax: float
    flat_spot: float
    settings: Settings
    seed: int
    loss: Loss

    @classmethod
    def of(cls, rule: Rule, settings: Settings, pattern_count: int, seed: int) -> Self:
        usual_chunk = 1 if rule.schedule is Schedule.PATTERN else pattern_count
        return cls(
            rule,
            tuple(settings[name] for name in rule.step_parameters),
            int(settings.get("chunk", usual_chunk)),
            rule.schedule is Schedule.PATTERN,
            settings.get("dmax", 0.0),
            settings.get("flat_spot", rule.flat_spot),
            settings,
            seed,
            rule.loss(settings),
        )


class Loop(Protocol):
    def learn(self, state: LearningState, plan: Plan, order: Indices) -> Floats:
        """Present these patterns in turn, and return each one's loss."""


class Definition(Loop, Protocol):
    """A loop in NumPy."""

    def compiled(self) -> Loop:
        """The same loop for Numba, if there is one."""


def learning_rate(default: float) -> Parameter:
    return Parameter(
        "rate",
        tr_later("Learning rate η"),
        tr_later("The size of each step. Too small is slow; too large overshoots."),
        default,
    )


DMAX = Parameter(
    "dmax",
    tr_later("Tolerance dmax"),
    tr_later("An output this close to its target counts as having no error."),
    0.0,
)


def chunk_size(default: int) -> Parameter:
    return Parameter(
        "chunk",
        tr_later("Patterns per update"),
        tr_later("How many patterns are averaged before the weights move."),
        default,
        highest=1e9,
        whole=True,
        zero_means=1,
    )
