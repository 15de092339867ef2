"""The header and the stream of values that .pat and .res files share."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from simulator.errors import FileError, quoted
from simulator.formats.text import header_entry, number, whole_number
from simulator.i18n import tr
from simulator.model.arrays import Floats, Indices

_STARTS_WITH_VALUE = re.compile(r"\[|[-+−]?[.,]?\d")
_LINES_AT_ONCE = 2000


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


@dataclass
class Body:
    """The lines that hold values, without their comments."""

    rows: list[str]
    lines: list[int]

    @cached_property
    def row_ends(self) -> Indices:
        """How many words have gone by at the end of each row."""
        return np.cumsum([len(row.split()) for row in self.rows], dtype=np.intp)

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
        for first in range(0, len(self.rows), _LINES_AT_ONCE):
            text = " ".join(self.rows[first : first + _LINES_AT_ONCE])
            words, start = text.split(), self.words_before(first)
            piece = values[start : start + len(words)]
            try:
                piece[:] = words
                clean = "_" not in text and np.isfinite(piece).all()
            except ValueError:
                clean = False
            if not clean:  # The slow way names the word and its line.
                piece[:] = [number(w, self.line_of(start + i)) for i, w in enumerate(words)]
        return values

    def comma_readings(self) -> list[tuple["Body", str]]:
        """The ways to understand the commas in the values, each with a note for the user."""
        text = "\n".join(self.rows)
        if "," not in text:
            return [(self, "")]
        readings = []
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
        if found := re.search(r"^,[ \t]|^,,|,[ \t]*,(?!\d|[ \t,]*$)", text, re.MULTILINE):
            line = self.lines[text.count("\n", 0, found.start())]
            raise FileError(tr("a value is missing between two commas"), line)
        readings.append((text.replace(",", " "), tr("Commas between values were read as spaces.")))
        return [(Body(text.split("\n"), self.lines), note) for text, note in readings]


def split_stream(text: str) -> tuple[Header, Body, list[Comment]]:
    header, body, comments = Header(), Body([], []), []
    lines = text.split("\n")
    # Until the counts have gone by, a line that starts with a digit is a title, not a value.
    counts_seen = False
    for line, raw in enumerate(lines, 1):
        row, mark, comment = raw.partition("#")
        row = row.replace(";", " ").strip(" \t\f\x1a\xa0")
        if not row.strip(","):
            pass
        elif body.rows or (counts_seen and _STARTS_WITH_VALUE.match(row)):
            body.rows.append(row)
            body.lines.append(line)
        else:
            title, value = header_entry(row.strip('",'))
            title = re.sub(r"^(number|nr|num|n|nº) of ", "no of ", title)
            header.entries[title] = (value.strip('", '), line)
            counts_seen |= title == "no of input units"
        if mark:
            detached = line < len(lines) and not lines[line].strip()
            # A comment at the end of a row is about that row.
            next_row = len(body.rows) - (body.lines[-1:] == [line])
            comments.append(Comment(comment.strip(), line, next_row, detached and not row))
    return header, body, comments
