"""Damaging a network, to see how gradually its knowledge fades."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.classes import class_names, classes_of
from simulator.analysis.metrics.scores import Evaluation, brief, evaluate
from simulator.i18n import readable
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.targets import is_one_of_n
from simulator.model.arrays import Floats
from simulator.model.coding import UNKNOWN
from simulator.model.editing.network_editing import change_units
from simulator.model.network import Network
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
    right: Floats | None  # Likewise, the share of the patterns. None unless there are classes.


def decline(network: Network, layout: Layout, patterns: PatternSet, amount: str) -> Decline:
    """The error as one kind of damage grows from none to full, for several random draws."""
    amounts = np.linspace(0, 1, 11)
    errors, right = np.full((2, len(amounts), _DRAWS), np.nan)
    for at, seed in np.ndindex(*errors.shape):
        damage = Damage(seed=seed).with_amount(amount, float(amounts[at]))
        found = evaluate(damage.applied_to(network), patterns, layout)
        errors[at, seed] = found.sse
        right[at, seed] = np.nan if found.right is None else found.right.mean()
    return Decline(amounts, errors, None if np.isnan(right).any() else right)


class Reply(NamedTuple):
    pattern: int
    question: str
    answer: str
    right: bool | None  # None if the targets are graded.


def replies(found: Evaluation, network: Network, most: int) -> list[Reply]:
    """The class that the network names, or else its first output, for evenly spread patterns."""
    patterns, right = found.patterns, found.right
    rows = np.linspace(0, len(patterns) - 1, min(most, len(patterns))).round().astype(np.intp)
    outputs, threshold = found.outputs[rows], found.threshold
    if threshold is None:
        columns = patterns.coding.unit_columns[patterns.input_count :] if patterns.coding else ()
        values = columns[0].in_own_units(outputs[:, 0]) if columns else outputs[:, 0]
        answers = list(map(brief, values))
    elif patterns.output_count == 1 or is_one_of_n(patterns.targets, threshold):
        names = class_names(patterns, network)
        are_tied = (outputs == outputs.max(axis=1, keepdims=True)).sum(axis=1) > 1
        named = zip(classes_of(outputs, threshold), are_tied, strict=True)
        answers = [UNKNOWN if is_tied else readable(names[at]) for at, is_tied in named]
    else:
        answers = ["".join(map(str, bits)) for bits in (outputs > threshold).astype(int)]
    return [
        Reply(row, patterns.label(row), answer, None if right is None else bool(right[row]))
        for row, answer in zip(rows.tolist(), answers, strict=True)
    ]
