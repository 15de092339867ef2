"""The values below the header of a .pat or .res file, read a piece at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.errors import FileError, quoted
from simulator.formats.number_lists import read_list
from simulator.formats.snns import tidy_values
from simulator.formats.text import pieces_of
from simulator.i18n import tr
from simulator.model.arrays import Floats, Indices
from simulator.model.limits import MAX_PATTERN_VALUES
from simulator.properties import cached_property

_ONLY_COMMAS = re.compile(rb"^[ ,]+$", re.MULTILINE)
_OTHER_BLANKS = [each.encode() for each in ";\t\v\f\r\x1a\x1c\x1d\x1e\x1f"]
_SPACE, _NEWLINE, _COMMA, _HASH = b" \n,#"


class _Scan(NamedTuple):
    passed: NDArray[np.int32]  # How many words come before each line, and after the last.
    comment_lines: Indices
    comments: list[bytes]  # For each piece.
    values: Floats | None  # If all are spelt as programs spell them.
    has_commas: bool


class _Piece(NamedTuple):
    bare: bytes  # Without comments, and with no blanks but spaces. Each line has its end.
    comment_lines: Indices  # From 0.
    comments: bytes  # A line for each.


def _piece(text: str) -> _Piece:
    bare, lines, comments = text.encode(errors="replace") + b"\n", np.zeros(0, np.intp), b""
    if b"#" in bare:
        letters = np.frombuffer(bare, np.uint8)
        signs = np.flatnonzero((letters == _NEWLINE) | (letters == _HASH))
        hashes = np.flatnonzero(letters.take(signs) == _HASH)
        lines = hashes - np.arange(len(hashes))
        is_new = lines[1:] > lines[:-1]
        firsts, lasts = np.append(True, is_new), np.append(is_new, True)
        lines, edges = lines[firsts], np.zeros(2 * np.count_nonzero(firsts) + 2, np.intp)
        edges[1:-1:2], edges[2::2] = signs[hashes[firsts]], signs[hashes[lasts] + 1]
        edges[-1] = len(letters)
        is_odd = (np.arange(len(edges) - 1, dtype=np.uint8) & 1).view(bool)
        is_comment = is_odd.repeat(edges[1:] - edges[:-1])
        bare = letters[~is_comment].tobytes()
        comments = letters[1:][is_comment[:-1]].tobytes()  # Less each #, and with each line's end.
    if not bare.isascii():
        bare = re.sub(r"[^\S\n]", " ", bare.decode()).encode()
    for blank in _OTHER_BLANKS:
        bare = bare.replace(blank, b" ")
    return _Piece(_ONLY_COMMAS.sub(b"", bare) if b"," in bare else bare, lines, comments)


def _listed(bare: bytes) -> tuple[bytearray, Indices]:
    """The words as a JSON list with a further 0, and how many there are up to each line's end."""
    listed = bytearray(b"[%b0]" % bare)
    letters = np.frombuffer(listed, np.uint8)[1:-2]
    is_line_end = letters == _NEWLINE
    is_blank = is_line_end | (letters == _SPACE)
    ends_word = np.append(False, is_blank[1:] > is_blank[:-1])
    ends = np.flatnonzero(ends_word | is_line_end)
    of_lines = np.flatnonzero(is_line_end.take(ends))
    line_ends = ends.take(of_lines)
    letters[line_ends] = _SPACE
    letters += ends_word.view(np.uint8) * np.uint8(_COMMA - _SPACE)
    return listed, of_lines + 1 - np.cumsum(~ends_word.take(line_ends))


@dataclass
class Body:
    """A row is a line that holds values."""

    text: str
    first_line: int
    start: int = 0  # Where it begins in the text, since a copy would take as much memory again.
    expected: int = 0  # How many words the header announces, so that their array need not grow.

    def _pieces(self) -> Iterator[_Piece]:
        return map(_piece, pieces_of(self.text, self.start, tidy_values.LETTERS_AT_ONCE))

    @cached_property
    def _scan(self) -> _Scan:
        passed, comment_lines, all_comments = [np.zeros(1, np.int32)], [], []
        room = min(self.expected, (len(self.text) - self.start) // 2 + 1)
        values: Floats | None = np.empty(room)
        line, count, has_commas = self.first_line, 0, False
        for bare, commented, comments in self._pieces():
            listed, counts = _listed(bare)
            passed.append((counts + count).astype(np.int32))
            comment_lines.append(commented + line)
            all_comments.append(comments)
            line, start, count = line + len(counts), count, count + int(counts[-1])
            has_commas |= b"," in bare
            is_tidy = values is not None and not has_commas and count <= MAX_PATTERN_VALUES
            if values is None or (found := read_list(listed) if is_tidy else None) is None:
                values = None
                continue
            if count > len(values):
                values = np.append(values[:start], np.empty(count))
            values[start:count] = found[:-1]
        return _Scan(
            np.concatenate(passed),
            np.concatenate(comment_lines),
            all_comments,
            None if values is None else values[:count],
            has_commas,
        )

    @cached_property
    def _rows(self) -> Indices:
        return np.flatnonzero(self._scan.passed[1:] > self._scan.passed[:-1])

    @cached_property
    def lines(self) -> Indices:
        """Each row's line in the file."""
        return self._rows + self.first_line

    @cached_property
    def row_ends(self) -> Indices:
        """How many words have gone by at the end of each row."""
        return self._scan.passed[1:].take(self._rows).astype(np.intp)

    @cached_property
    def row_lengths(self) -> Indices:
        return self.row_ends - np.append(0, self.row_ends[:-1])

    @property
    def word_count(self) -> int:
        return int(self._scan.passed[-1])

    @property
    def comments(self) -> tuple[Indices, list[bytes]]:
        """Their lines, and their texts in batches, with a line for each."""
        return self._scan.comment_lines, self._scan.comments

    def words_before(self, lines: Indices) -> Indices:
        return self._scan.passed.take(lines - self.first_line, mode="clip").astype(np.intp)

    def line_of(self, word: int) -> int:
        """Past the end, the last row's."""
        row = int(np.searchsorted(self.row_ends, word, side="right"))
        return int(self.lines[min(row, len(self.lines) - 1)])

    @property
    def last_line(self) -> int:
        return self.line_of(self.word_count)

    def ends_rows_every(self, width: int) -> bool:
        """Whether the words divide into groups of this many, each of which ends with a line."""
        count, left_over = divmod(self.word_count, width)
        return not left_over and np.count_nonzero(self.row_ends % width == 0) == count

    def bare_text(self) -> str:
        """Without the comments, but with every line in its place."""
        return "".join(each.bare.decode() for each in self._pieces())

    def numbers(self) -> Floats:
        return self._read(0)[0] if self._scan.values is None else self._scan.values

    def numbers_and_names(self, width: int) -> tuple[Floats, list[str]]:
        """The last word of each group of this many is a name, and is 0 among the numbers."""
        return self._read(width)

    def _read(self, name_every: int) -> tuple[Floats, list[str]]:
        values, names, start = np.empty(self.word_count), [], 0

        def line_of(place: int) -> int:
            return self.line_of(start + place)

        for piece in self._pieces():
            words = piece.bare.decode().split()
            if name_every:
                places = slice((-1 - start) % name_every, None, name_every)
                names += (found := words[places])
                words[places] = ["0"] * len(found)
            values[start : start + len(words)] = tidy_values.read_words(words, line_of)
            start += len(words)
        return values, names

    def comma_readings(self) -> list[tuple["Body", str]]:
        """The ways to understand the commas in the values, each with a note for the user."""
        if not self._scan.has_commas:
            return [(self, "")]
        rows = [row.strip() for row in self.bare_text().split("\n")]
        text, readings = "\n".join(rows), []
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
            line = self.first_line + text.count("\n", 0, found.start())
            raise FileError(cause.format(word=quoted(found[0])), line)
        trimmed = "\n".join(row.rstrip(" \t,") for row in rows)  # Spreadsheets pad rows.
        if found := re.search(r"^,[ \t]|^,,|,[ \t]*,(?!\d)", trimmed, re.MULTILINE):
            line = self.first_line + trimmed.count("\n", 0, found.start())
            raise FileError(tr("a value is missing between two commas"), line)
        readings.append((text.replace(",", " "), tr("Commas between values were read as spaces.")))
        return [(Body(text, self.first_line, 0, self.expected), note) for text, note in readings]
