"""What a way of drawing the first weights consists of, and the plainest one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Parameter, Settings
from simulator.model.arrays import Flags, Floats
from simulator.model.network import Network, Role
from simulator.model.patterns import PatternSet


class Placing(NamedTuple):
    """What a way of placing weights is given. It writes into the vector."""

    layout: Layout
    vector: Floats
    patterns: PatternSet
    settings: Settings
    random: np.random.Generator


def number(name: str, default: float, lowest: float = -1e30, highest: float = 1e30) -> Parameter:
    return Parameter(name, name, "", default, lowest, highest)


RANGE = number("low", -1), number("high", 1)


def range_of(settings: Settings) -> tuple[float, float]:
    return min(settings["low"], settings["high"]), max(settings["low"], settings["high"])


def fixed_units(network: Network) -> Flags:
    return np.array([unit.frozen or unit.role is Role.SPECIAL for unit in network.units], bool)


def uniform_weights(
    network: Network, settings: Settings, random: np.random.Generator, divide: bool = False
) -> Network:
    """For every unit that is not frozen. `divide` shares a unit's range among its links."""
    low, high = range_of(settings)
    targets = network.links.targets
    # Drawing in a fixed order of links makes the result independent of how the net was edited.
    weights = np.empty(len(targets))
    weights[np.lexsort((network.links.sources, targets))] = random.uniform(low, high, len(targets))
    biases = random.uniform(low, high, len(network.units))
    if divide:
        weights /= np.bincount(targets)[targets]
        biases[:] = 0
    kept = fixed_units(network)
    return replace(
        network,
        weights=np.where(kept[targets], network.weights, weights),
        biases=np.where(kept, network.biases, biases),
    )


@dataclass(frozen=True)
class Start:
    """It either places weights within the vector, or draws a whole network without the patterns."""

    name: str
    place: Callable[[Placing], None] | None = None  # Sets the weights from the patterns.
    rule: str = ""  # It suits the networks that this rule can train.
    parameters: tuple[Parameter, ...] = RANGE
    usual: bool = False  # New weights uses the first usual one whose rule suits.
    draw: Callable[[Network, Settings, np.random.Generator], Network] = uniform_weights
    keeps_hidden_units: bool = False


RANDOM_WEIGHTS = Start("Randomize_Weights")
