"""Damaging a network, to see how gradually its knowledge fades."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.scores import evaluate
from simulator.kernel.graph.layout import Layout
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.network_editing import change_units
from simulator.model.patterns import PatternSet

AMOUNTS = ("link_share", "unit_share", "noise")  # The fields of Damage that run from 0 to 1.
_DRAWS = 10


@dataclass(frozen=True)
class Damage:
    link_share: float = 0.0  # Of the links, switched off at random.
    unit_share: float = 0.0  # Of the hidden units.
    noise: float = 0.0  # Its standard deviation, as a share of the weights' typical size.
    units: tuple[int, ...] = ()  # Switched off by choice.
    links: tuple[int, ...] = ()
    seed: int = 0

    def __bool__(self) -> bool:
        return replace(self, seed=0) != Damage()

    def with_amount(self, amount: str, value: float) -> "Damage":
        return replace(self, **{amount: value})  # type: ignore[arg-type]

    def silent_units(self, network: Network) -> list[int]:
        order = np.random.default_rng([self.seed, 0]).permutation(network.hidden)
        return [*self.units, *order[: round(self.unit_share * len(order))].tolist()]

    def applied_to(self, network: Network) -> Network:
        """A switched-off link has weight 0, and so do all links out of a switched-off unit.
        An output has no such links, so it is made to give 0.

        More damage includes the lesser damage of the same seed, so a slider acts steadily.
        """
        if not self or not len(network.weights):
            return network
        random, count = np.random.default_rng([self.seed, 1]), len(network.weights)
        typical = np.sqrt(np.mean(network.weights**2))
        weights = network.weights + self.noise * typical * random.normal(size=count)
        weights[random.permutation(count)[: round(self.link_share * count)]] = 0
        weights[list(self.links)] = 0
        weights[np.isin(network.links.sources, self.silent_units(network))] = 0
        outputs = np.intersect1d(self.units, network.outputs).astype(np.intp)
        if not len(outputs):
            return replace(network, weights=weights)
        weights[np.isin(network.links.targets, outputs)] = 0
        silenced = replace(network, weights=weights)
        return change_units(silenced, outputs.tolist(), activation_function="Act_Identity")


class Decline(NamedTuple):
    amounts: Floats
    sse: Floats  # A row per amount, and a column per draw.


def decline(network: Network, layout: Layout, patterns: PatternSet, amount: str) -> Decline:
    """The error as one kind of damage grows from none to full, for several random draws."""
    amounts = np.linspace(0, 1, 11)
    errors = [
        [
            evaluate(
                Damage(seed=seed).with_amount(amount, each).applied_to(network), patterns, layout
            ).sse
            for seed in range(_DRAWS)
        ]
        for each in amounts.tolist()
    ]
    return Decline(amounts, np.array(errors, dtype=float))
