"""The comments of a .pat file: marks such as `# Input pattern 3:`, names, notes and extras."""

import re
from collections import defaultdict
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from simulator.formats.snns.extras import Extra, parse_extra
from simulator.formats.snns.pat.value_body import Body
from simulator.formats.snns.pat.value_stream import Header
from simulator.model.arrays import Flags, Indices
from simulator.model.patterns import PatternSet


class Mark(IntEnum):
    NONE = 0
    INPUT = 1
    OUTPUT = 2
    PLAIN = 3


_MARK = re.compile(
    r"\s*(?:(input(?:s| pattern)?(?: no\.?)?)|((?:output|target)(?:s| pattern)?(?: no\.?)?)"
    r"|(pattern|class))[\s:#]*(?:\d+\s*)?(?::|$)",
    re.IGNORECASE,
)
_NOUGHTS = bytes.maketrans(b"123456789", b"0" * 9)


class Comments(NamedTuple):
    lines: Indices
    marks: Indices
    texts: dict[int, str]  # By their place, what those say that are more than a mark.


class _Forms(dict[bytes, int]):
    """Numbers the ways in which comments look apart from their digits. Usually there are few."""

    def __init__(self) -> None:
        self.marks: list[int] = []
        self.text_starts: list[int] = []  # -1 where there is no text.

    def __missing__(self, form: bytes) -> int:
        text = form.decode()
        mark = _MARK.match(text)
        start = mark.end() if mark else 0
        self.marks.append((mark and mark.lastindex) or Mark.NONE)
        self.text_starts.append(start if text[start:].strip() else -1)
        return self.setdefault(form, len(self))

    def numbers_of(self, lines: bytes) -> Indices:
        """Mostly two take turns, as those of the inputs and the outputs do."""
        *pair, _ = lines.split(b"\n", 2)
        turn = b"\n".join([*pair, b""])
        count, rest = divmod(len(lines), len(turn))
        if lines == turn * count + turn[:rest]:
            numbers = np.tile([self[form] for form in pair], count + 1)
            return numbers[: len(pair) * count + bool(rest)]
        return np.fromiter(map(self.__getitem__, lines.split(b"\n")[:-1]), np.intp)


def comments_of(header: Header, body: Body) -> Comments:
    lines, batches = body.comments
    marks, texts, count = [np.zeros(0, np.intp)], {}, 0
    above = "".join(f"{each}\n" for each in header.comments.values()).encode(errors="replace")
    for batch in filter(None, [above, *batches]):
        numbers = (forms := _Forms()).numbers_of(batch.translate(_NOUGHTS))
        marks.append(np.array(forms.marks)[numbers])
        if max(forms.text_starts) >= 0:
            starts, comments = np.array(forms.text_starts)[numbers], batch.decode().split("\n")
            places = np.flatnonzero(starts >= 0)
            for at, start in zip(places.tolist(), starts[places].tolist(), strict=True):
                texts[count + at] = comments[at][start:].strip()
        count += len(numbers)
    all_lines = np.append(np.array(list(header.comments), np.intp), lines)
    return Comments(all_lines, np.concatenate(marks), texts)


def _are_detached(lines: Indices, header: Header, body: Body, comments: Comments) -> Flags:
    """Whether each stands on a line of its own, and a blank line follows."""
    is_filled = np.zeros(
        max(comments.lines[-1], body.lines.max(initial=0), *header.lines) + 2, bool
    )
    is_filled[header.lines] = is_filled[body.lines] = True
    is_alone = ~is_filled[lines]
    is_filled[comments.lines] = True
    return is_alone & ~is_filled[lines + 1]


def with_comments(
    patterns: PatternSet, header: Header, body: Body, comments: Comments, starts: Indices
) -> tuple[PatternSet, list[Extra]]:
    """The last comment just above a pattern names it. Others are kept as notes."""
    if not comments.texts:
        return patterns, []
    names, notes = [""] * len(patterns), defaultdict[int, list[str]](list)
    preamble, extras = [], []
    lines, marks = (each[list(comments.texts)] for each in (comments.lines, comments.marks))
    offsets = body.words_before(lines)
    owners = np.searchsorted(starts, offsets, side="right") - 1
    is_above = np.append(starts, -1)[owners] == offsets
    is_name = is_above & (marks != Mark.OUTPUT) & ~_are_detached(lines, header, body, comments)
    columns = (each.tolist() for each in (lines, marks, offsets, owners, is_name))
    for text, line, mark, offset, owner, names_it in zip(
        comments.texts.values(), *columns, strict=True
    ):
        if not mark and (extra := parse_extra(text, line)):
            extras.append(extra)
            continue
        if names_it:
            text, names[owner] = names[owner], text
        if text and offset == 0:
            preamble.append(text)
        elif text:
            notes[owner].append(text)
    patterns = replace(
        patterns,
        names=tuple(names) if any(names) else (),
        notes=tuple("\n".join(notes.get(at, ())) for at in range(len(names))) if notes else (),
        comments=tuple(preamble),
    )
    return patterns, extras
