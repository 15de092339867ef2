"""The connection section of a .net file."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from simulator.errors import FileError, quoted
from simulator.formats.snns import tidy_values
from simulator.formats.snns.net.tables import Row
from simulator.formats.text import number
from simulator.i18n import tr
from simulator.long_work import chance_to_stop
from simulator.model.arrays import Floats, Indices
from simulator.model.limits import check_network_size
from simulator.model.network import NO_SITE, Links, Unit

# A comma belongs to the weight unless the digits after it are the next link's source.
_LINK = re.compile(
    r"[\s,;]*+(\d{1,18})\s*:\s*([^\s,;:(]++(?:,\d[\w+-]*+(?!\s*:))?)(?:\s*\(([^)]*)\))?"
)


class _Incoming(NamedTuple):
    """Links that end at one place, as they are written."""

    target: int
    site: int
    size: int
    line: int
    text: str


def place_of(label: str, places: dict[int, int], line: int) -> int:
    """A unit's place, from its number in the file."""
    place = places.get(int(label) if label.isdecimal() and len(label) < 19 else -1)
    if place is None:
        raise FileError(tr("there is no unit {unit}").format(unit=quoted(label)), line)
    return place


class LinkReader:
    def __init__(
        self, units: list[Unit], places: dict[int, int], read_weight: Callable[[str, int], float]
    ) -> None:
        self.units, self.places, self.read_weight = units, places, read_weight
        self.labels = np.fromiter(places, np.int64, len(places))  # They rise.
        self.are_counted = all(label == place + 1 for label, place in places.items())
        self.windows: dict[int, list[float]] = {}
        self.count = 0  # Of the links that have been read.

    def read(self, rows: list[Row]) -> tuple[Links, Floats]:
        sizes = [row.cells[-1].count(":") for row in rows]
        check_network_size(len(self.units), sum(sizes))
        sources, weights = np.empty(sum(sizes), np.intp), np.empty(sum(sizes))
        groups: list[_Incoming] = []
        for batch in self._batches(rows, sizes):
            found = self._as_programs_write(batch) or self._as_people_write(batch)
            span = slice(self.count, self.count + len(found[0]))
            (sources[span], weights[span]), self.count = found, span.stop
            groups += batch
            chance_to_stop(self.count / (len(sources) or 1))
        targets = np.array([each.target for each in groups], np.intp)
        links = Links.between(sources, targets.repeat(np.array(sizes, np.intp)))
        if any(each.site != NO_SITE for each in groups):
            links.sites[:] = np.repeat([each.site for each in groups], sizes)
        if self.windows:
            links = Links(links.sources, links.targets, links.sites, links.windows.copy())
            links.windows[list(self.windows)] = list(self.windows.values())
        # One order for every file, so that a seed gives the same weights after saving.
        order = links.file_order()
        ordered = links.take(order)
        repeated = np.logical_and.reduce(
            [key[1:] == key[:-1] for key in (ordered.sources, ordered.sites, ordered.targets)]
        )
        if repeated.any():
            link = order[1:][repeated][0]
            cause = tr("the link from unit {source} to unit {target} is given twice").format(
                source=self.labels[sources[link]], target=self.labels[links.targets[link]]
            )
            raise FileError(cause, _line_of(int(link), groups))
        return ordered, weights[order]

    def _batches(self, rows: list[Row], sizes: list[int]) -> Iterator[list[_Incoming]]:
        batch: list[_Incoming] = []
        target, site, letters = None, NO_SITE, 0
        try:
            for (line, (*leading, text)), size in zip(rows, sizes, strict=True):
                if len(leading) == 2 and leading[0]:
                    target, site = place_of(leading[0], self.places, line), NO_SITE
                if target is None or len(leading) > 2:
                    raise FileError(tr("expected target | site | source:weight"), line)
                if leading and leading[-1]:
                    site = self._site_of(target, leading[-1], line)
                batch.append(_Incoming(target, site, size, line, text))
                if (letters := letters + len(text)) > tidy_values.LETTERS_AT_ONCE:
                    yield batch
                    batch, letters = [], 0
        except FileError:
            yield batch  # A fault further up is told first.
            raise
        yield batch

    def _site_of(self, target: int, site: str, line: int) -> int:
        if site not in self.units[target].sites:
            raise FileError(tr("this unit has no site {name}").format(name=quoted(site)), line)
        return self.units[target].sites.index(site)

    def _as_programs_write(self, batch: list[_Incoming]) -> tuple[Indices, Floats] | None:
        """None for any other spelling, and for any fault."""
        text = ",".join([each.text.removesuffix(",") for each in batch if each.text])
        if not (pairs := tidy_values.read_pairs(text)):
            return None
        labels, weights = pairs
        places = labels - 1 if self.are_counted else np.searchsorted(self.labels, labels)
        are_known = (self.labels.take(places, mode="clip") == labels).all() and labels.min() >= 0
        return (places, weights) if are_known else None

    def _as_people_write(self, batch: list[_Incoming]) -> tuple[Indices, Floats]:
        sources: list[int] = []
        weights: list[float] = []
        for each in batch:
            for line, text in enumerate(each.text.split("\n"), each.line):
                for source, weight, window in _entries(text, line):
                    if window:
                        self.windows[self.count + len(sources)] = _window(window, line)
                    sources.append(place_of(source, self.places, line))
                    weights.append(self.read_weight(weight, line))
        return np.array(sources, np.intp), np.array(weights, float)


def _entries(text: str, line: int) -> Iterator[tuple[str, ...]]:
    end = 0
    while entry := _LINK.match(text, end):
        yield entry.groups()
        end = entry.end()
    if rest := text[end:].strip(" \t,;"):
        raise FileError(tr("{text} is not a link such as 3: 0.5").format(text=quoted(rest)), line)


def _window(text: str, line: int) -> list[float]:
    words = text.replace(",", " ").split()
    if len(words) != 2:
        raise FileError(tr("a link takes two numbers in parentheses, or none"), line)
    return [number(word, line) for word in words]


def _line_of(link: int, groups: list[_Incoming]) -> int:
    for each in groups:
        if link < each.size:
            break
        link -= each.size
    return each.line + "".join(each.text.split(":")[: link + 1]).count("\n")
