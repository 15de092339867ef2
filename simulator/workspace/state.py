"""The open documents and the training settings, as one immutable value that undo can restore."""

from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path
from typing import Self

import numpy as np

from simulator.analysis.data.generators import DataRecipe
from simulator.analysis.metrics.roc import Cutoff
from simulator.i18n import tr, tr_later
from simulator.kernel.graph.checks import has_error, network_problems, pattern_problems
from simulator.kernel.training.options.declared import chosen_options
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.start import TrainingConfig
from simulator.kernel.training.suiting.defaults import usual_config
from simulator.kernel.training.suiting.reach import reach_warnings
from simulator.model.network import Links, Network
from simulator.model.overlap import overlap_notices
from simulator.model.patterns import PatternSet
from simulator.model.presenting import if_presentable
from simulator.properties import cached_property
from simulator.workspace.playground.setup import Playground, goes_on
from simulator.workspace.runs.race import Entrant

_MANY_LINKS = 50_000


@dataclass(eq=False)
class Source:
    """Where a document came from and what is on disk. Undo leaves this alone."""

    title: str
    path: Path | None = None  # None until it is saved; bundled examples never have one.
    saved: Network | PatternSet | None = None
    is_example: bool = False


class SetRole(Enum):
    TRAINING = tr_later("Training")
    VALIDATION = tr_later("Validation")
    TEST = tr_later("Test")
    UNLABELLED = tr_later("To predict")
    SPARE = tr_later("Not in use")


@dataclass(frozen=True)
class OpenSet:
    patterns: PatternSet
    source: Source
    role: SetRole = SetRole.TRAINING

    @property
    def unsaved(self) -> bool:
        return self.patterns is not self.source.saved


def no_network() -> Network:
    nothing = np.zeros(0, dtype=np.intp)
    return Network((), Links.between(nothing, nothing), np.zeros(0), np.zeros(0), np.zeros(0))


@dataclass(frozen=True)
class State:
    network: Network
    start: Network  # What Reset goes back to: the same wiring, unless a rule has changed that.
    source: Source
    sets: tuple[OpenSet, ...] = ()
    training: TrainingConfig = field(default_factory=TrainingConfig)
    edited: bool = False  # By hand, as against by training.
    notes: str = ""
    rivals: tuple[Entrant, ...] = ()  # They race every run, from its start.
    recipe: DataRecipe | None = None  # If the patterns were generated.
    playground: Playground | None = None
    cutoff: Cutoff = field(default_factory=Cutoff)  # The positive class, and its threshold.

    @classmethod
    def afresh(cls, network: Network, source: Source, sets: tuple[OpenSet, ...]) -> Self:
        """With the training that suits the network and its patterns."""
        state = cls(network, network, source, sets)
        return replace(state, training=state.usual_training)

    @property
    def usual_training(self) -> TrainingConfig:
        return usual_config(self.network, self.training_patterns)

    @property
    def chosen_options(self) -> dict[str, float]:
        """The loss, dropout and the like that the user has set, which outlast a change of rule."""
        return chosen_options(self.training.settings, self.usual_training.settings)

    def training_following(self, usual: TrainingConfig) -> TrainingConfig:
        """What the user has not chosen follows new defaults. An example's choices count as made."""
        if self.source.is_example:
            return self.training
        own, old = vars(self.training), vars(self.usual_training)
        return replace(usual, **{name: value for name, value in own.items() if value != old[name]})

    def drawn_with(self, seed: int) -> Network:
        """New weights owe nothing to an earlier coding, so they meet the patterns as those are."""
        state = replace(self, network=replace(self.network, coding=None))
        config = replace(state.training, seed=seed)
        return config.with_new_weights(state.network, state.training_patterns)

    @property
    def network_unsaved(self) -> bool:
        """Training a bundled example is only trying it, and is easily done again."""
        return self.edited if self.source.is_example else self.network is not self.source.saved

    @property
    def trains_until_paused(self) -> bool:
        rule = RULES.get(self.network.learning_function)
        return bool(self.playground and rule and goes_on(rule))

    @property
    def is_large(self) -> bool:
        """Whether a look at every weight or pattern may be noticed."""
        return self.size > _MANY_LINKS

    @property
    def size(self) -> int:
        """In links. Ten values of the patterns take about as long to look at as one of those."""
        network = self.network
        values = sum(each.patterns.inputs.size + each.patterns.targets.size for each in self.sets)
        return len(network.links) + len(network.parameters) + values // 10

    def with_role(self, role: SetRole) -> OpenSet | None:
        return next((each for each in self.sets if each.role is role), None)

    @property
    def training_index(self) -> int:
        """The training set's place among the sets, or else the first."""
        roles = [each.role for each in self.sets]
        return roles.index(SetRole.TRAINING) if SetRole.TRAINING in roles else 0

    @property
    def training_patterns(self) -> PatternSet | None:
        return self.presented(self.with_role(SetRole.TRAINING))

    def presented(self, chosen: OpenSet | None) -> PatternSet | None:
        """The set's patterns as the network gets them."""
        return if_presentable(chosen.patterns, self.expecting) if chosen else None

    @cached_property
    def expecting(self) -> Network:
        """The network, with the coding that it has learnt or else is about to learn."""
        training = self.with_role(SetRole.TRAINING)
        if self.network.learnt_coding or not (training and training.patterns.coding):
            return self.network
        return replace(self.network, coding=training.patterns.coding)

    @property
    def is_fresh_from_a_table(self) -> bool:
        """Whether neither the network nor the imported training set has a file yet."""
        training = self.with_role(SetRole.TRAINING)
        if not (training and training.patterns.coding and self.network.units):
            return False
        return not any(each.path or each.saved for each in (self.source, training.source))

    def awaits_data(self, inputs: int, outputs: int) -> bool:
        """Whether the user has built a network of this size, which has learnt no table yet."""
        network = self.network
        fits = len(network.inputs) == inputs and len(network.outputs) in (0, outputs)
        return fits and not (network.learnt_coding or (self.source.is_example and not self.edited))

    @property
    def has_learnt_other_data(self) -> bool:
        """Whether only the network's coding stands between it and the training set."""
        patterns, fresh = self.training_patterns, replace(self.network, coding=None)
        misfit = patterns is not None and any(pattern_problems(self.network, patterns))
        return misfit and patterns is not None and not any(pattern_problems(fresh, patterns))

    @property
    def warnings(self) -> list[str]:
        """What makes the training pointless, or a score misleading."""
        training, network = self.training_patterns, self.expecting
        if not training or not network.units or any(network_problems(network)):
            return []
        found = list(reach_warnings(network, training))
        for role in (SetRole.VALIDATION, SetRole.TEST):
            other = self.presented(self.with_role(role))
            if other and (problems := list(pattern_problems(network, other))):
                found.append(f"{tr(role.value)}: {problems[0].message}")
            elif other:
                found += overlap_notices(training, other, tr(role.value))
        return found

    @property
    def validation_patterns(self) -> PatternSet | None:
        """The validation set, if the network's error on it can be measured."""
        chosen = self.with_role(SetRole.VALIDATION)
        if (
            chosen
            and has_error(self.network, chosen.patterns)
            and not any(pattern_problems(self.expecting, chosen.patterns))
        ):
            return self.presented(chosen)
        return None


def with_role(sets: tuple[OpenSet, ...], index: int, role: SetRole) -> tuple[OpenSet, ...]:
    """Give one set a role. Whichever set had it steps aside."""
    return tuple(
        replace(each, role=role if at == index else SetRole.SPARE)
        if at == index or each.role is role
        else each
        for at, each in enumerate(sets)
    )


def with_set(sets: tuple[OpenSet, ...], patterns: PatternSet, role: SetRole) -> tuple[OpenSet, ...]:
    """With these patterns in this role. They are added unless the same numbers are open already."""
    for at, each in enumerate(sets):
        pairs = (each.patterns.inputs, patterns.inputs), (each.patterns.targets, patterns.targets)
        if all(np.array_equal(*pair) for pair in pairs):
            return with_role(sets, at, role)
    source = Source(f"{tr('fold')}-{len(sets)}.pat", saved=patterns, is_example=True)
    return with_role((*sets, OpenSet(patterns, source, role)), len(sets), role)
