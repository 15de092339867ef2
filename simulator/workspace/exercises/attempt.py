"""A student's attempt at an exercise, as immutable data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.exercises.locks import Locks
from simulator.workspace.runs.run import Run
from simulator.workspace.state import SetRole, State

if TYPE_CHECKING:  # The window starts without it.
    from simulator.analysis.experiments.results import ExperimentResult

LONGEST_NAME, LONGEST_ANSWER = 200, 20_000


class Student(NamedTuple):
    name: str
    number: str


class Handout(NamedTuple):
    """The exercise as students get it."""

    name: str
    text: str  # TOML that needs no other file.


@dataclass(frozen=True, eq=False)
class Work:
    """A network with its run, as it was at one moment. Nothing trains this run any further."""

    state: State
    run: Run | None
    experiment: ExperimentResult | None
    scene: int  # The step whose network and patterns it began with, from 0.


@dataclass(frozen=True, eq=False)
class Attempt:
    handout: Handout
    locks: Locks
    student: Student | None = None  # Until they have given their name and number.
    scene: int = 0  # That of the open documents.
    answers: Mapping[str, str] = field(default_factory=dict)  # As typed, by the task's id.
    # What reached each goal, or was open when a number was typed. So going on loses no marks.
    works: Mapping[str, Work] = field(default_factory=dict)


def sets_in(state: State) -> list[tuple[SetRole, PatternSet]]:
    """Without the files that they came from."""
    return [(each.role, each.patterns) for each in state.sets]


def is_same_network(one: Network, other: Network) -> bool:
    is_alike = one.learning_function == other.learning_function and one.units == other.units
    return is_alike and has_weights_of(one, other)


def has_weights_of(network: Network, given: Network) -> bool:
    """Whether nothing has been trained, drawn anew or set by hand."""
    arrays = ((each.weights, each.biases, each.parameters) for each in (network, given))
    return all(map(np.array_equal, *arrays))
