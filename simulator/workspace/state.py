"""The open documents and the training settings, as one immutable value that undo can restore."""

from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path

import numpy as np

from simulator.i18n import later, tr
from simulator.kernel.checks import has_error, pattern_problems
from simulator.kernel.parameters import Settings
from simulator.kernel.stopping import Stopping
from simulator.model.network import Links, Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import if_presentable


@dataclass(eq=False)
class Source:
    """Where a document came from and what is on disk. Undo leaves this alone."""

    title: str
    path: Path | None = None  # None until it is saved; bundled examples never have one.
    saved: Network | PatternSet | None = None
    is_example: bool = False


class SetRole(Enum):
    TRAINING = later("Training")
    VALIDATION = later("Validation")
    TEST = later("Test")
    SPARE = later("Not in use")


@dataclass(frozen=True)
class OpenSet:
    patterns: PatternSet
    source: Source
    role: SetRole = SetRole.TRAINING

    @property
    def unsaved(self) -> bool:
        return self.patterns is not self.source.saved


@dataclass(frozen=True)
class Training:
    """The rule itself is the network's learning function."""

    settings: Settings = field(default_factory=dict)
    epochs: int = 1000
    seed: int = 1
    shuffle: bool = True
    stopping: Stopping = field(default_factory=Stopping)


def no_network() -> Network:
    nothing = np.zeros(0, dtype=np.intp)
    return Network((), Links.between(nothing, nothing), np.zeros(0), np.zeros(0), np.zeros(0))


@dataclass(frozen=True)
class State:
    network: Network
    start: Network  # What Reset goes back to: the same wiring, unless a rule has changed that.
    source: Source
    sets: tuple[OpenSet, ...] = ()
    training: Training = Training()
    edited: bool = False  # By hand, as against by training.
    notes: str = ""

    @property
    def network_unsaved(self) -> bool:
        """Training a bundled example is only trying it, and is easily done again."""
        return self.edited if self.source.is_example else self.network is not self.source.saved

    def with_role(self, role: SetRole) -> OpenSet | None:
        return next((each for each in self.sets if each.role is role), None)

    @property
    def training_patterns(self) -> PatternSet | None:
        return self.presented(self.with_role(SetRole.TRAINING))

    def presented(self, chosen: OpenSet | None) -> PatternSet | None:
        """The set's patterns as the network gets them."""
        return if_presentable(chosen.patterns, self.network) if chosen else None

    @property
    def validation_patterns(self) -> PatternSet | None:
        """The validation set, if the network's error on it can be measured."""
        chosen = self.with_role(SetRole.VALIDATION)
        if (
            chosen
            and has_error(self.network, chosen.patterns)
            and not any(pattern_problems(self.network, chosen.patterns))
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
