"""Spheres of the wrong class shrink away from a pattern, and an uncovered one gets its own."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from simulator.i18n import tr, tr_later, trn
from simulator.kernel.families.common.competition import exact_distances
from simulator.kernel.families.common.growth import NO_CLASS, incoming_links
from simulator.kernel.families.common.kept_patterns import spacing, unfit_for, with_kept_patterns
from simulator.kernel.families.rce.spheres import SPHERES
from simulator.kernel.graph.compiling.compilable import compilable
from simulator.kernel.graph.compiling.vectors import each, total
from simulator.kernel.graph.elementwise import Values, ignoring_overflow, one_if, where
from simulator.kernel.graph.parameters import Parameter
from simulator.kernel.graph.problems import Problem
from simulator.kernel.graph.targets import is_one_of_n, threshold_of
from simulator.kernel.graph.units.distances import squared_distances
from simulator.kernel.training.loops.shuffling import PatternOrder
from simulator.kernel.training.procedure import Built, Moment, Procedure
from simulator.kernel.training.rule import Dial, Rule, Schedule
from simulator.kernel.training.suiting.advice import rounded
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.rows import distinct_rows
from simulator.properties import cached_property

JUST_SHORT = 0.999  # A sphere ends just short of a rival, which no rounding can then bring inside.
_LARGEST = 1e15
_WATCHED = 600  # Of more patterns, the network changes once an epoch, to the same effect.
_BLOCK = 128
_UNUSED = -2  # The class of a sphere that a pattern may yet get.


def _shrunk(radius: Values, distance: Values, own: Values, wanted: int) -> Values:
    return where((own != wanted) & (distance < radius), JUST_SHORT * distance, radius)


def _covers(radius: Values, distance: Values, own: Values, wanted: int) -> Values:
    return one_if((own == wanted) & (distance < radius))


def _if_rival(radius: Values, distance: Values, own: Values, wanted: int) -> Values:
    return where((own != wanted) & (radius > 0), distance, np.inf)


@compilable(over="wanted")
def shrink_and_commit(
    distances: Floats, wanted: Indices, classes: Indices, radii: Floats, largest: float
) -> None:
    """Patterns in turn, with a row of distances each. The last spheres are on those patterns."""
    first, found = len(radii) - len(wanted), np.empty(len(radii))
    for at in range(len(wanted)):
        each(_shrunk, radii, radii, distances[at], classes, wanted[at])
        each(_covers, found, radii, distances[at], classes, wanted[at])
        if wanted[at] != NO_CLASS and not total(found):
            each(_if_rival, found, radii, distances[at], classes, wanted[at])
            classes[first + at] = wanted[at]
            radii[first + at] = min(largest, JUST_SHORT * found.min())


def _by_row(points: Floats, centres: Floats) -> Floats:
    """With the patterns outermost, so that one pattern is summed as it would be among many."""
    return exact_distances(centres, points).T


def agreed_classes(inputs: Floats, classes: Indices) -> Indices:
    """No sphere can part equal inputs, so they take their commonest class, or none in a tie."""
    places = distinct_rows(inputs).places
    (at, named), votes = np.unique([places, classes], axis=1, return_counts=True)
    most = np.zeros(places.max() + 1, dtype=np.intp)
    np.maximum.at(most, at, votes)
    leads, winners = votes == most[at], np.zeros_like(most)
    winners[at[leads]] = named[leads]
    return np.where(np.bincount(at[leads]) == 1, winners, NO_CLASS)[places]


@lru_cache(maxsize=2)
def radius_span(patterns: PatternSet) -> tuple[float, float]:
    gap, spread = spacing(patterns.inputs)
    low, high = np.clip([min(gap, spread) / 2, 4 * max(gap, spread)], 1e-9, _LARGEST)
    return rounded(low), rounded(high)


@lru_cache(maxsize=2)
@ignoring_overflow
def usual_radius(patterns: PatternSet) -> float:
    """It reaches across most of the patterns, so that it is mainly rivals that limit a sphere."""
    gap, spread = spacing(patterns.inputs)
    return float(f"{min(1.5 * max(spread, gap), _LARGEST):.2g}")


class Shrinking(Procedure):
    def __init__(self, patterns: PatternSet) -> None:
        super().__init__(patterns)
        (off, on), middle = patterns.target_levels, sum(patterns.target_levels) / 2
        self.targets = np.where(patterns.targets > middle, on, off)
        self.answers, self.given, _ = distinct_rows(self.targets)
        self.resting = off if is_one_of_n(self.targets, middle) else middle

    @cached_property
    def classes(self) -> Indices:
        return agreed_classes(self.patterns.inputs, self.given)

    def present(self, moment: Moment, rows: Indices) -> tuple[Network, Floats]:
        is_watched = len(self.patterns) <= _WATCHED
        network = self._learn(moment, rows, _by_row) if is_watched else moment.network
        return network, np.zeros(len(rows))

    def end_epoch(self, moment: Moment, error: float) -> Built:
        network, size = moment.network, len(self.patterns)
        if size > _WATCHED:
            order, rows = PatternOrder(size, moment.seed, moment.shuffles), np.zeros(0, np.intp)
            while len(rows) < size:
                rows = np.append(
                    rows, order.read(moment.epoch * size + len(rows), size - len(rows))
                )
            network = self._learn(moment, rows, squared_distances)
        outputs = self.outputs_of(network)
        agreed = self.answers[self.classes]
        agreed[self.classes == NO_CLASS] = self.resting
        notes = np.array([len(network.hidden), (self.classes != self.given).sum()], dtype=float)
        return Built(network, self.error_of(network), notes, np.array_equal(outputs, agreed))

    def _learn(
        self, moment: Moment, rows: Indices, squared: Callable[[Floats, Floats], Floats]
    ) -> Network:
        """Distances are found for a block of patterns at once."""
        network, old = moment.network, len(moment.network.hidden)
        largest = moment.settings["radius"] or usual_radius(self.patterns)
        centres, radii = network.weights[incoming_links(network)], network.biases[network.hidden]
        # A class that these patterns lack comes after all of theirs.
        same = (SPHERES.kept_targets(network)[:, None] == self.answers).all(axis=2)
        classes = np.where(same.any(axis=1), same.argmax(axis=1), len(self.answers))
        for start in range(0, len(rows), _BLOCK):
            some = rows[start : start + _BLOCK]
            points = self.patterns.inputs[some]
            centres, radii = np.vstack([centres, points]), np.append(radii, np.zeros(len(some)))
            classes = np.append(classes, np.full(len(some), _UNUSED))
            distances = np.sqrt(squared(points, centres))
            shrink_and_commit(distances, self.classes[some], classes, radii, largest)
            centres, radii, classes = (x[classes != _UNUSED] for x in (centres, radii, classes))
        biases = network.biases.copy()
        biases[network.hidden], biases[network.outputs] = radii[:old], self.resting
        new = centres[old:], radii[old:], self.answers[classes[old:]]
        return with_kept_patterns(replace(network, biases=biases), SPHERES, *new)

    def remark(self, notes: Floats) -> str:
        spheres, overruled = map(int, notes) if len(notes) else (0, 0)
        text = trn("It has {count} sphere.", "It has {count} spheres.", spheres)
        clash = trn(
            "{count} pattern cannot be learnt, since the same inputs also have another class.",
            "{count} patterns cannot be learnt, since the same inputs also have another class.",
            overruled,
        )
        return text.format(count=spheres) + f" {clash.format(count=overruled)}" * bool(overruled)


def needs_classes(network: Network, patterns: PatternSet) -> Iterator[Problem]:
    if patterns.output_count and threshold_of(patterns) is None:
        yield Problem(
            tr(
                "RCE learns classes, but the targets are graded. Make the target a nominal "
                "column, or choose Parzen windows, which also predict numbers."
            )
        )


RULE = Rule(
    "RCE",
    tr_later("Restricted Coulomb energy"),
    tr_later(
        "Other classes' spheres shrink away from a pattern, and an uncovered one gets its own."
    ),
    "r = min(r, |x − c|)",
    (
        Parameter(
            "radius",
            tr_later("Largest radius"),
            tr_later("That of a new sphere with no rival near. With 0, it suits the patterns."),
            0.0,
            highest=_LARGEST,
        ),
    ),
    Schedule.PATTERN,
    procedure=Shrinking,
    problems=partial(unfit_for, SPHERES, "RCE"),
    pattern_problems=needs_classes,
    dial=Dial("radius", radius_span, lambda network, patterns: usual_radius(patterns)),
    counts_votes=True,
    usual_epochs=30,
    start="No_Hidden_Units",
    starts_unlinked=True,
    in_snns=False,
)
