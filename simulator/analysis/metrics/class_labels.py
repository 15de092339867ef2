"""Which patterns belong to each class that an output speaks for, and which class is looked for."""

import math
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from simulator.analysis.metrics.classes import class_names, one_of_n, row_keys
from simulator.analysis.metrics.roc import Cutoff, Roc
from simulator.errors import UserError, quoted
from simulator.formats.text import number
from simulator.i18n import tr
from simulator.kernel.graph.error_measures import WRONG_PATTERNS
from simulator.kernel.graph.targets import decision_threshold, is_one_of_n
from simulator.kernel.graph.updates import update_of
from simulator.kernel.graph.verdicts import Levels
from simulator.model.arrays import Flags, Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.table import folded, listed
from simulator.properties import cached_property

MOST_CLASSES = 2000  # The confusion matrix has this many squared entries.
_RARE = 1 / 3  # Of the commonest class's size.
# Of two classes, the one with such a name is not the one that is looked for.
_NEGATIVE_NAME = re.compile(
    r"0|-1|n|neg|(no|not|non|n[aã]o|sem)([ _-].*)?|fals[eo]|negativ[eoa]|none|nenhum|absent|ausente"
    r"|normal|ok|healthy|saud[aá]vel|sadi[oa]|benign[oa]?|controle?|other|outr[oa]"
)


@dataclass(frozen=True, eq=False)
class ClassLabels:
    """A single output has two classes. Several outputs have one each, even if they overlap."""

    names: list[str]  # All different.
    is_on: Flags  # The targets.
    levels: Levels
    numbers: Floats | None = None  # Where a single output gives the number of the class.

    def by_class(self, values: Floats) -> Floats:
        """Targets or outputs, with such numbers spread over a column each."""
        return values if self.numbers is None else one_of_n(values, self.numbers)

    @cached_property
    def usual_positive(self) -> str:
        """A single output's on. Else the opposite of a no, a rare class, or a fixed place."""
        names, sizes = self.names, self.is_on.sum(axis=0)
        if len(sizes) == 1:
            return names[1]
        meant = [name for name in names if not _NEGATIVE_NAME.fullmatch(folded(name))]
        if len(names) == 2 and len(meant) == 1:
            return meant[0]
        rarest = np.where(sizes, sizes, np.inf).argmin()
        if sizes[rarest] < _RARE * sizes.max():
            return names[rarest]
        return names[1 if len(names) == 2 else (sizes > 0).argmax()]

    def named(self, word: str | float) -> str:
        """The class that the user means, in whatever case or spelling of a number."""
        word = str(word)
        for form in (str, folded, _as_number):
            if found := [name for name in self.names if form(name) == form(word)]:
                return found[0]
        message = tr("There is no {name}; choose from {names}.")
        raise UserError(message.format(name=quoted(word), names=listed(self.names, 20)))

    def settled(self, cutoff: Cutoff) -> Cutoff:
        """With nothing left open. A choice that was made for other classes does not count."""
        if cutoff.positive not in (None, *self.names):
            cutoff = Cutoff()
        return Cutoff(
            self.usual_positive if cutoff.positive is None else cutoff.positive,
            sum(self.levels) / 2 if cutoff.threshold is None else cutoff.threshold,
        )

    def changed(
        self, cutoff: Cutoff, positive: str | float | None = None, threshold: float | None = None
    ) -> Cutoff:
        """Another class starts at the usual threshold."""
        cutoff = self.settled(cutoff)
        if positive is not None and (name := self.named(positive)) != cutoff.positive:
            cutoff = self.settled(Cutoff(name))
        if threshold is not None and not math.isfinite(threshold):
            raise UserError(tr("{word} is not a finite number").format(word=quoted(str(threshold))))
        return cutoff if threshold is None else Cutoff(cutoff.positive, float(threshold))

    def roc(self, outputs: Floats, cutoff: Cutoff) -> Roc:
        cutoff = self.settled(cutoff)
        assert cutoff.positive is not None and cutoff.threshold is not None
        return self.roc_at(outputs, self.names.index(cutoff.positive), cutoff.threshold)

    def roc_at(self, outputs: Floats, place: int, threshold: float) -> Roc:
        """`outputs` have a column for each of `is_on`."""
        is_single = self.is_on.shape[1] == 1
        column, sign = (0, 2 * place - 1) if is_single else (place, 1)
        values, is_member = sign * outputs[:, column], self.is_on[:, column] == (sign > 0)
        if not np.isfinite(values).all():
            raise UserError(tr("The outputs are not finite. The weights or inputs are too large."))
        is_pair = len(self.names) == 2 and (is_single or is_one_of_n(self.is_on.view("u1"), 0.5))
        rest = self.names[1 - place] if is_pair else tr("the rest")
        members, others = np.sort(values[is_member]), np.sort(values[~is_member])
        return Roc(self.names[place], rest, members, others, self.levels, threshold, sign)


def class_labels(patterns: PatternSet, network: Network | None) -> ClassLabels | None:
    """None if the targets are not classes. The network only lends its names and its kind."""
    if not (patterns.output_count and len(patterns)):
        return None
    if network and update_of(network).error is WRONG_PATTERNS and patterns.output_count == 1:
        numbers = np.unique(patterns.targets)
        if 2 < len(numbers) <= MOST_CLASSES:
            names = _distinct([f"{each:g}" for each in numbers])
            return ClassLabels(names, patterns.targets == numbers, (0.0, 1.0), numbers)
    if not _are_classes(patterns, levels := patterns.target_levels):
        return None
    names = _distinct(class_names(patterns, network))
    return ClassLabels(names, patterns.targets > sum(levels) / 2, levels)


def _are_classes(patterns: PatternSet, levels: Levels) -> bool:
    coding, targets = patterns.coding, patterns.targets
    if (coding and coding.is_graded) or targets.shape[1] > MOST_CLASSES:
        return False
    if coding and levels == coding.target_levels:
        return True
    if coding and any(
        field.column.is_scaled and not field.column.categories for field in coding.output_fields
    ):
        return len(targets) > 2 and set(np.unique(targets)) == {0, 1}  # A yes or no, as numbers.
    if (threshold := decision_threshold(targets)) is None:
        return False
    is_narrow = targets.shape[1] <= 10 or is_one_of_n(targets, threshold)
    return is_narrow or len(np.unique(row_keys(targets > threshold))) <= MOST_CLASSES


def _distinct(names: list[str]) -> list[str]:
    """Units may share a name, and may be called so that several columns end in "yes"."""
    uses = Counter(names)
    return [name if uses[name] == 1 else f"{name} ({at})" for at, name in enumerate(names, 1)]


def _as_number(word: str) -> float | str:
    with suppress(UserError):
        return number(word)
    return word
