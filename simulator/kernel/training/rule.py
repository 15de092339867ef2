"""What a learning rule consists of."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.graph.checks import feedforward_problems, network_problems
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Parameter, Settings, Wanted, settings_for
from simulator.kernel.graph.problems import Problem
from simulator.kernel.graph.units.unit_functions import has_softmax
from simulator.kernel.graph.updates import as_learnt
from simulator.kernel.layers import Deltas, Signals
from simulator.kernel.losses import CROSS_ENTROPY, SQUARED_ERROR, Loss
from simulator.kernel.training.loops.learning_state import LearningState
from simulator.kernel.training.options import declared
from simulator.kernel.training.options.loss_choice import chosen_loss, loss_problems, on_outputs
from simulator.kernel.training.options.schedules import RateSchedule, chosen_schedule
from simulator.kernel.training.procedure import Procedure
from simulator.kernel.training.search import Search
from simulator.kernel.training.suiting.advice import Adapter, unadapted
from simulator.kernel.training.weight_state import Step
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.stacks.layers import BatchNormalisation, Dropout
from simulator.model.stacks.stack import Stack
from simulator.model.wiring.layered import LayerPlan
from simulator.properties import cached_property

OwnDeltas = Callable[[Layout, Floats, Signals, Floats], Deltas]


class Dial(NamedTuple):
    """A parameter that decides the outcome at a stroke, so that the outcome can follow a slider."""

    name: str
    span: Callable[[PatternSet], tuple[float, float]]  # From far too little to far too much.
    in_use: Callable[[Network, PatternSet], float]  # While it is 0, which leaves it to the rule.


class Schedule(Enum):
    """When the weights move, unless the option `chunk` says otherwise."""

    PATTERN = auto()
    CHUNK = auto()  # After as many patterns as the parameter `chunk` says.
    EPOCH = auto()


@dataclass(frozen=True, eq=False)
class Rule:
    """A rule has a `step`, a `search`, or a loop of its own: a `learner` or a `procedure`.

    `step` takes a WeightState and then any of the rule's parameters, by name. The parameters
    `dmax`, `flat_spot` and `chunk`, and all its `options`, are applied by the learning loop.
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
    loss: Callable[[Settings], Loss] = chosen_loss
    backpropagates: bool = False  # Its learner does, though it has no `step`.
    declines: tuple[tuple[str, str], ...] = ()  # Options that its learner lacks, each with why.
    reports: str = ""  # The name of its error, if that is no `Loss` since it has no gradient.
    memory_symbols: tuple[str, str] = ("Δw′", "")  # What the step remembers, for showing it.
    # Rules that do not backpropagate find their deltas in their own way, from the targets.
    own_deltas: OwnDeltas | None = None
    delta_formula: str = ""
    trains_hidden: bool = False
    stepping: Any = None  # A `StepLearner` with those deltas, for the layouts that it `suits`.
    problems: Callable[[Network], Iterable[Problem]] = lambda network: ()
    pattern_problems: Callable[[Network, PatternSet], Iterable[Problem]] = lambda *_: ()
    in_snns: bool = True
    learner: "Callable[[Layout, PatternSet], Definition] | None" = None
    learner_compiles: bool = False  # The learner has a compiled twin.
    procedure: Callable[[PatternSet], Procedure] | None = None
    keeps_order: bool = False  # The patterns are never shuffled.
    sets_recall: bool = False  # Its parameters are also those of the update function.
    dial: Dial | None = None
    counts_votes: bool = False  # Its outputs are not meant to come near the targets.
    usual_epochs: int = 1000  # What the window proposes.
    start: str = ""  # Its own way to start afresh, in place of drawing weights.
    starts_unlinked: bool = False  # It makes all the hidden units and links.
    view: str = ""  # The panel that explains it best, if not that of the update function.
    hidden_layer: LayerPlan | None = None  # What `fit` gives it, if wide ReLUs do not suit it.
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
        if self.has_own_loop:
            return self.learner_compiles or self.has_own_step
        return self.follows_gradient

    @property
    def has_own_step(self) -> bool:
        """Whether its learner is a `StepLearner`, which compiles whatever the network."""
        return hasattr(self.learner, "step_and_parts")

    def learner_for(self, layout: Layout) -> Any:
        return self.stepping if self.stepping and self.stepping.suits(layout) else self.learner

    @property
    def needs_a_start(self) -> bool:
        """Whether it cannot learn from weights that are all zero."""
        return self.own_deltas is None and not self.start

    def misfits(self, network: Network) -> Iterator[Problem]:
        """Why it cannot train this network."""
        if network.stack:
            yield from self._stack_problems(network, network.stack)
            return
        learnt = as_learnt(network)
        if learnt is not network:
            yield from network_problems(learnt)
        if not self.has_own_loop:
            yield from feedforward_problems(learnt)
        yield from self.problems(learnt)

    def _stack_problems(self, network: Network, stack: Stack) -> Iterator[Problem]:
        if self.has_own_loop or not self.follows_gradient:
            yield from feedforward_problems(network)
        elif self.search and (own := list(self.problems(network))):
            yield from own
        elif self.search and stack.has(Dropout, BatchNormalisation):
            message = tr("{rule} cannot train layers of dropout or normalisation. Choose Adam.")
            yield Problem(message.format(rule=self.name))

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

    @cached_property
    def _declined(self) -> dict[str, str]:
        own = {each.name for each in self.parameters}
        if not (self.follows_gradient or self.backpropagates):
            names = (each.name for each in declared.OPTIONS if each.name not in own)
            return dict.fromkeys(names, declared.NO_GRADIENT)
        found = dict(self.declines)
        if self.search:
            found |= dict.fromkeys(("chunk", "l1", "dropout"), declared.NEEDS_ONE_SURFACE)
        if "rate" not in own:
            found |= dict.fromkeys(("schedule", *declared.OF_A_SCHEDULE), declared.NO_RATE)
        return found

    def options_lacking(self) -> list[str]:
        """A sentence for each reason."""
        labels: dict[str, list[str]] = {}
        for option in declared.OPTIONS:
            if option.name in self._declined and option.name not in declared.OF_A_SCHEDULE:
                labels.setdefault(self._declined[option.name], []).append(tr(option.label))
        return [tr(why).format(rule=self.name, name=", ".join(x)) for why, x in labels.items()]

    @cached_property
    def options(self) -> tuple[Parameter, ...]:
        """What it shares with the other gradient rules."""
        taken = {*self._declined, *(each.name for each in self.parameters)}
        is_online = self.schedule is Schedule.PATTERN
        return tuple(
            declared.chunk_size(1) if each.name == "chunk" and is_online else each
            for each in declared.OPTIONS
            if each.name not in taken
        )

    @cached_property
    def all_parameters(self) -> tuple[Parameter, ...]:
        return *self.parameters, *self.options

    def parameters_in_use(self, settings: Settings) -> list[Parameter]:
        """For describing a run: its own, and the options that make a difference."""
        idle = () if settings.get("schedule") else declared.OF_A_SCHEDULE
        changed = (p for p in self.options if settings.get(p.name, p.default) != p.default)
        return [*self.parameters, *(each for each in changed if each.name not in idle)]

    def settings(
        self, listed: Sequence[float] | None = None, named: Wanted | None = None
    ) -> dict[str, float]:
        """A list gives its own parameters. Options go by name."""
        wanted = dict(named or {})
        for option in declared.OPTIONS:
            is_declined = option.name in self._declined and option.name in wanted
            if is_declined and option.checked(wanted.pop(option.name)) != option.default:
                reason = tr(self._declined[option.name])
                raise UserError(reason.format(rule=self.name, name=option.name))
        if listed is not None:
            own = {p.name: wanted[p.name] for p in self.parameters if p.name in wanted}
            wanted |= settings_for(self.parameters, listed, own, listed_like_snns=self.in_snns)
        return settings_for(self.all_parameters, None, wanted)

    def setting_problems(
        self, network: Network, patterns: PatternSet | None, settings: Settings
    ) -> Iterator[Problem]:
        """Why it would find a wrong gradient with these settings."""
        if not self.options:
            return
        # SNNS's own cross-entropies make do with whatever outputs SNNS has.
        is_checked = settings.get("loss") or has_softmax(network)
        loss = self.loss(self.settings(named=settings)) if is_checked else SQUARED_ERROR
        yield from loss_problems(loss, network, patterns)
        if settings.get("dmax") and on_outputs(loss, network) is CROSS_ENTROPY:
            message = tr("The cross-entropy judges all outputs together, so set dmax to 0.")
            yield Problem(message)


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
    averages: bool = False  # The step is given the mean gradient of the chunk, not the sum.
    penalties: tuple[float, float] | None = None  # The strengths of L1 and of L2.
    dropout: float = 0.0
    rate_schedule: RateSchedule | None = None
    # Completed epochs. A plan that `changes_after` an epoch is good for that one alone.
    epoch: int = 0

    @classmethod
    def of(cls, rule: Rule, settings: Settings, pattern_count: int, seed: int) -> Self:
        is_online = rule.schedule is Schedule.PATTERN
        chunk = int(settings.get("chunk", 0)) or (1 if is_online else pattern_count)
        penalties = settings.get("l1", 0.0), settings.get("l2", 0.0)
        return cls(
            rule,
            tuple(settings[name] for name in rule.step_parameters),
            chunk,
            is_online and chunk == 1,
            settings.get("dmax", 0.0),
            settings.get("flat_spot", rule.flat_spot),
            settings,
            seed,
            rule.loss(settings),
            rule.averages or (is_online and chunk > 1),
            penalties if any(penalties) else None,
            settings.get("dropout", 0.0),
            chosen_schedule(settings, rule.usual_epochs) if rule.options else None,
        )

    def changes_after(self, epoch: int) -> bool:
        schedule = self.rate_schedule
        return bool(self.dropout or (schedule and (schedule.repeats or epoch < schedule.horizon)))

    def for_epoch(self, epoch: int) -> "Plan":
        """With the learning rate that the schedule gives once so many epochs are complete."""
        if not self.rate_schedule:
            return self._replace(epoch=epoch) if self.dropout else self
        rate = self.settings["rate"] * self.rate_schedule.share_in(epoch)
        settings = {**self.settings, "rate": rate}
        arguments = tuple(settings[name] for name in self.rule.step_parameters)
        return self._replace(epoch=epoch, settings=settings, step_arguments=arguments)

    def passes_over_right_outputs(self, layout: Layout) -> bool:
        """As SNNS does: they get no momentum and no decay either. It knows only the plain case."""
        is_plain = self.loss is SQUARED_ERROR and not self.penalties
        is_coupled = any(layer.activation.is_softmax for layer in layout.layers)
        return self.per_pattern and self.rule.follows_gradient and is_plain and not is_coupled


class Loop(Protocol):
    def learn(self, state: LearningState, plan: Plan, order: Indices) -> Floats:
        """Present these patterns in turn, and return each one's loss."""


class Definition(Loop, Protocol):
    """A loop in NumPy."""

    def compiled(self) -> Loop:
        """The same loop for Numba, if there is one."""
