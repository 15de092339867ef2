"""Scoring a classifier: right, wrong or unknown by SNNS's rules, and who is confused with whom."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.classes import row_keys
from simulator.i18n import readable, tr
from simulator.kernel.graph.targets import is_one_of_n
from simulator.kernel.graph.verdicts import Judgement, Levels
from simulator.model.arrays import Flags, Floats, Indices
from simulator.properties import cached_property

NO_CLASS = -1


class ClassErrors(NamedTuple):
    """Each array has an entry per class."""

    members: Indices
    rejected: Indices  # Type I: its own patterns that were not given to it.
    accepted: Indices  # Type II: other patterns that were given to it.

    @property
    def rejection_rates(self) -> Floats:
        return self.rejected / np.maximum(self.members, 1)

    @property
    def acceptance_rates(self) -> Floats:
        return self.accepted / np.maximum(self.members.sum() - self.members, 1)


@dataclass(frozen=True, eq=False)
class Classification:
    names: list[str]
    actual: Indices  # Each pattern's class.
    predicted: Indices  # NO_CLASS where the outputs name none.
    unknown: Flags  # The rule leaves the pattern undecided.
    ambiguous: Flags | None = None  # Those of them that several classes claim, if the net tells.

    @property
    def abstentions(self) -> dict[str, int]:
        """The undecided patterns that no class claims, and those that several do."""
        if self.ambiguous is None:
            return {}
        several = int(self.ambiguous.sum())
        return {"unclaimed": int(self.unknown.sum()) - several, "ambiguous": several}

    def undecided_text(self) -> str:
        """Nothing, unless the network can abstain."""
        text = tr("unknown {unclaimed} · ambiguous {ambiguous}")
        return text.format(**self.abstentions) if self.abstentions else ""

    @property
    def right(self) -> int:
        return int((self.actual == self.predicted).sum())

    @property
    def wrong(self) -> int:
        return len(self.actual) - self.right - int(self.unknown.sum())

    @property
    def accuracy(self) -> float:
        return self.right / len(self.actual)

    @property
    def shown_accuracy(self) -> float:
        """For a percentage with one decimal, in which 100.0% must mean that none is wrong."""
        return self.accuracy if self.accuracy == 1 else min(self.accuracy, 0.999)

    def in_cell(self, row: int, column: int) -> Indices:
        """The patterns behind a cell of the confusion matrix, or of the error columns."""
        own, given, classes = self.actual == row, self.predicted == row, len(self.names)
        if column > classes:
            return np.flatnonzero(own & ~given if column == classes + 1 else given & ~own)
        return np.flatnonzero(own & (self.predicted == (column if column < classes else NO_CLASS)))

    @cached_property
    def confusion(self) -> Indices:
        """A row per true class and a column per predicted one, with a last column for none."""
        matrix = np.zeros((len(self.names), len(self.names) + 1), dtype=np.intp)
        np.add.at(matrix, (self.actual, self.predicted), 1)
        return matrix

    @cached_property
    def class_errors(self) -> ClassErrors:
        members, hits = self.confusion.sum(axis=1), self.confusion.diagonal()
        return ClassErrors(members, members - hits, self.confusion[:, :-1].sum(axis=0) - hits)

    def column_titles(self) -> list[str]:
        """Of the confusion matrix, and then of the two error columns."""
        return [*map(readable, self.names), tr("none"), tr("type I"), tr("type II")]

    @cached_property
    def error_texts(self) -> list[list[str]]:
        """The two error columns, as counts with their shares."""
        errors = self.class_errors
        kinds = (
            (errors.rejected, errors.rejection_rates),
            (errors.accepted, errors.acceptance_rates),
        )
        return [list(map("{} ({:.0%})".format, *each)) for each in kinds]


def classify(
    targets: Floats,
    class_names: list[str],
    judgement: Judgement,
    levels: Levels,
) -> Classification:
    """With one target on per pattern, each output is a class, as in SNNS.

    Otherwise, as with a single output, each combination of on and off that occurs is a class.
    """
    off, on = levels
    wanted = targets > (off + on) / 2
    if is_one_of_n(targets, (off + on) / 2):
        names, actual = class_names, wanted.argmax(axis=1)
        named = np.where(judgement.on.sum(axis=1) == 1, judgement.on.argmax(axis=1), NO_CLASS)
    elif targets.shape[1] == 1:
        names, actual, named = class_names, 1 * wanted[:, 0], 1 * judgement.on[:, 0]
    else:
        codes, firsts, actual = np.unique(row_keys(wanted), return_index=True, return_inverse=True)
        words = np.array([f"{off:g}", f"{on:g}"])
        names = [" ".join(code) for code in words[1 * wanted[firsts]].tolist()]
        given = row_keys(judgement.on)
        places = np.searchsorted(codes, given).clip(max=len(codes) - 1)
        named = np.where(codes[places] == given, places, NO_CLASS)
    rival = np.where(judgement.is_clear & (named != actual), named, NO_CLASS)
    return Classification(
        names, actual, np.where(judgement.right, actual, rival), judgement.unknown
    )
