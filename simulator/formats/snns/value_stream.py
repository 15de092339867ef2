"""The header and the stream of values that .pat and .res files share."""

import re
from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from simulator.errors import FileError, UserError, quoted
from simulator.formats.text import check_header_length, header_entry, lines_of, number, whole_number
from simulator.i18n import tr
from simulator.model.arrays import Floats, Indices
from simulator.model.limits import check_pattern_size

INPUTS_INCLUDED, TARGETS_INCLUDED = "input patterns included", "teaching output included"
_STARTS_WITH_VALUE = re.compile(r"\[|[-+−]?[.,]?\d")
_BLANK_LINE = re.compile(r"\n[^\S\n]*$", re.MULTILINE)
_WORDS_AT_ONCE = 50_000


class Comment(NamedTuple):
    text: str
    line: int
    next_row: int  # How many lines of values come before it.
    detached: bool  # A blank line follows.


@dataclass
class Header:
    entries: dict[str, tuple[str, int]] = field(default_factory=dict)  # Title: value, line.

    def text(self, title: str) -> str:
        return self.entries.get(title, ("", 0))[0]

    def line(self, title: str) -> int | None:
        return self.entries[title][1] if title in self.entries else None

    def count(self, title: str) -> int | None:
        if not self.text(title):
            return None
        value = whole_number(self.text(title), self.line(title))
        if value < 0:
            raise FileError(tr("a count cannot be negative"), self.line(title))
        return value

    def words(self, title: str) -> list[str]:
        """The items of a list such as `[ 5 2 ]`."""
        return re.sub(r"[][;]|,\s", " ", self.text(title)).split()

    def check_size(self) -> None:
        """What it announces, before any time goes into the values."""
        patterns = 1
        with suppress(FileError):  # A placeholder such as NNN.
            patterns = self.count("no of patterns") or 1
        titles = ["no of input units", "no of output units"]
        counts = [self.count(title) or 0 for title in titles]
        if any(title.startswith("snns result") for title in self.entries):
            counts[0] *= INPUTS_INCLUDED in self.entries
        for title, rows in ((titles[0], 1), ("no of patterns", patterns)):
            try:
                check_pattern_size(rows, sum(counts))
            except UserError as error:
                raise FileError(str(error), self.line(title)) from error


def _cleaned(row: str) -> str:
    return row.replace(";", " ").strip(" \t\f\x1a\xa0")


class _Rows(Sequence[str]):
    """Places in the file's text, since copies of the rows would take as much memory again."""

    def __init__(self, text: str) -> None:
        self.text, self.starts, self.stops = text, array("q"), array("q")

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            spans = zip(self.starts[at], self.stops[at], strict=True)
            return [_cleaned(self.text[start:stop]) for start, stop in spans]
        return _cleaned(self.text[self.starts[at] : self.stops[at]])

    def __iter__(self) -> Iterator[str]:
        spans = zip(self.starts, self.stops, strict=True)
        return (_cleaned(self.text[start:stop]) for start, stop in spans)


@dataclass
class Body:
    """The lines that hold values, without their comments."""

    rows: Sequence[str]
    lines: Sequence[int]

    @cached_property
    def row_ends(self) -> Indices:
        """How many words have gone by at the end of each row."""
        return np.fromiter((len(row.split()) for row in self.rows), np.intp).cumsum()

    @property
    def word_count(self) -> int:
        return int(self.row_ends[-1]) if self.rows else 0

    def words_before(self, row: int) -> int:
        return int(self.row_ends[row - 1]) if row else 0

    def line_of(self, word: int) -> int:
        row = int(np.searchsorted(self.row_ends, word, side="right"))
        return self.lines[min(row, len(self.lines) - 1)]

    def numbers(self) -> Floats:
        values = np.empty(self.word_count)
        firsts = np.searchsorted(self.row_ends, range(0, len(values), _WORDS_AT_ONCE), side="right")
        for first, last in pairwise([*dict.fromkeys(firsts.tolist()), len(self.rows)]):
            text, start = " ".join(self.rows[first:last]), self.words_before(first)
            piece = values[start : self.words_before(last)]
            try:
                piece[:] = np.loadtxt([text], comments=None).reshape(len(piece))
                clean = bool(np.isfinite(piece).all())
            except ValueError:
                clean = False
            if not clean:  # The slow way names the word and its line.
                words = enumerate(text.split(), start)
                piece[:] = [number(word, self.line_of(at)) for at, word in words]
        return values

    def comma_readings(self) -> list[tuple["Body", str]]:
        """The ways to understand the commas in the values, each with a note for the user."""
        if not any("," in row for row in self.rows):
            return [(self, "")]
        text, readings = "\n".join(self.rows), []
        if not re.search(r",(?!\d)|,\d+[,.]|\.\d+,", text):
            readings.append(
                (text.replace(",", "."), tr("Decimal commas were read as decimal points."))
            )
        elif not re.search(r",\d+[,.]|\.\d+,", text) and re.search(r"\d,\d", text):
            spaced = re.sub(r",(?!\d)", " ", text).replace(",", ".")
            readings.append((spaced, tr("Decimal commas were read as decimal points.")))
        if readings and (found := re.search(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?!\d)", text)):
            cause = tr(
                "{word} is unclear in a file with decimal commas; "
                "write it without the point, or with a comma"
            )
            line = self.lines[text.count("\n", 0, found.start())]
            raise FileError(cause.format(word=quoted(found[0])), line)
        trimmed = "\n".join(row.rstrip(" \t,") for row in self.rows)  # Spreadsheets pad rows.
        if found := re.search(r"^,[ \t]|^,,|,[ \t]*,(?!\d)", trimmed, re.MULTILINE):
            line = self.lines[trimmed.count("\n", 0, found.start())]
            raise FileError(tr("a value is missing between two commas"), line)
        readings.append((text.replace(",", " "), tr("Commas between values were read as spaces.")))
        return [(Body(text.split("\n"), self.lines), note) for text, note in readings]


def split_stream(text: str) -> tuple[Header, Body, list[Comment]]:
    header, rows, lines, comments = Header(), _Rows(text), array("q"), []
    # Until the counts have gone by, a line that starts with a digit is a title, not a value.
    counts_seen, header_lines, stop = False, 0, -1
    for line, whole in enumerate(lines_of(text), 1):
        start, stop = stop + 1, stop + 1 + len(whole)
        uncommented, mark, comment = whole.partition("#")
        row = _cleaned(uncommented)
        if not row.strip(","):
            pass
        elif lines or (counts_seen and _STARTS_WITH_VALUE.match(row)):
            if not lines:
                header.check_size()
            rows.starts.append(start)
            rows.stops.append(start + len(uncommented))
            lines.append(line)
        else:
            check_header_length(header_lines := header_lines + 1, line)
            title, value = header_entry(row.strip('",'))
            title = re.sub(r"^(number|nr|num|n|nº) of ", "no of ", title)
            header.entries[title] = (value.strip('", '), line)
            counts_seen |= title == "no of input units"
        if mark:
            detached = bool(_BLANK_LINE.match(text, stop))
            # A comment at the end of a row is about that row.
            next_row = len(rows) - (line in lines[-1:])
            comments.append(Comment(comment.strip(), line, next_row, detached and not row))
    header.check_size()
    return header, Body(rows, lines), comments
