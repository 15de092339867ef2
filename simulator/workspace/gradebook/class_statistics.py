"""How the class did as a whole. No names, so that it can be shown to them."""

import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from simulator.analysis.metrics.scores import brief
from simulator.i18n import decimal, tr
from simulator.workspace.gradebook.entries import Entry, Item, points_text
from simulator.workspace.gradebook.gradebook import Gradebook

_BINS, _MOST_BARS = 10, 20


class Spread(NamedTuple):
    title: str
    labels: list[str]  # Of the bars' edges, or of the bars themselves if there are as many.
    counts: list[int]  # Of students.
    caption: str


class Missed(NamedTuple):
    item: Item
    missed: int  # Students who got less than its full points.
    marked: int

    @property
    def share(self) -> float:
        return self.missed / self.marked if self.marked else 0.0


def spreads(book: Gradebook) -> list[Spread]:
    """Of the points, and of the score on the test set."""
    entries, found = book.readable, []
    if entries and book.key and book.most:
        found.append(_spread_of_points(entries, book.most))
    rows = [entry.row for entry in entries]
    errors = _finite([row.test_rmse for row in rows]) or _finite([row.test_error for row in rows])
    if shares := _finite([row.test_accuracy for row in rows]):
        lowest = max(each for each in (0.0, 0.5, 0.8) if each <= min(shares))
        edges = list(np.linspace(lowest, 1, _BINS + 1))
        found.append(_spread(tr("Test accuracy"), shares, edges, lambda x: decimal(x, ".0%")))
    elif errors:
        step = _round_step(max(errors) or 1.0)
        edges = list(step * np.arange(max(1, np.ceil(max(errors) / step)) + 1))
        found.append(_spread(tr("Test error"), errors, edges, brief))
    return found


def most_missed(book: Gradebook) -> list[Missed]:
    """By count, so that a task does not lead on the few answers that are marked so far."""
    tasks, entries = [], book.readable
    for at, item in enumerate(book.items if book.key else ()):
        points = _finite([entry.marks[at].points for entry in entries])
        tasks.append(Missed(item, sum(each < item.most for each in points), len(points)))
    return sorted(tasks, key=lambda each: (-each.missed, -each.share, not each.marked))


def _spread_of_points(entries: Sequence[Entry], most: float) -> Spread:
    title = tr("Points so far") if any(entry.unmarked for entry in entries) else tr("Points")
    points = [entry.points_so_far for entry in entries]
    if most <= _MOST_BARS:  # A bar for each whole point, so that full marks stand apart.
        spread = _spread(title, points, list(np.arange(int(most) + 2.0)), points_text)
        return spread._replace(labels=spread.labels[:-1])
    step = _round_step(most)
    return _spread(title, points, list(step * np.arange(np.ceil(most / step) + 1)), points_text)


def _finite(values: Sequence[float | None]) -> list[float]:
    return [each for each in values if each is not None and abs(each) < 1e100]


def _round_step(span: float) -> float:
    decade = 10.0 ** np.floor(np.log10(max(span, 1e-100) / _BINS))
    return next(decade * digit for digit in (1, 2, 5, 10, 20) if _BINS * decade * digit >= span)


def _spread(
    title: str, values: list[float], edges: list[float], in_words: Callable[[float], str]
) -> Spread:
    # Nudged, so that a value on an edge is counted above it however it was rounded.
    nudged = np.minimum(np.array(values) + 1e-9 * edges[-1], edges[-1])
    caption = tr("median {median}, from {lowest} to {highest}").format(
        median=in_words(statistics.median(values)),
        lowest=in_words(min(values)),
        highest=in_words(max(values)),
    )
    counts = np.histogram(nudged, edges)[0].tolist()
    return Spread(title, [in_words(float(edge)) for edge in edges], counts, caption)
