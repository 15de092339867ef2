"""The header and the stream of values that .pat and .res files share."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from simulator.errors import FileError, UserError
from simulator.formats.snns.pat.value_body import Body
from simulator.formats.text import check_header_length, header_entry, whole_number
from simulator.i18n import tr
from simulator.model.limits import check_pattern_size

INPUTS_INCLUDED, TARGETS_INCLUDED = "input patterns included", "teaching output included"
_STARTS_WITH_VALUE = re.compile(r"\[|[-+−–]?[.,]?\d")
_NUMBER_OF = re.compile(r"^(number|nr|num|n|nº) of ")
_FILLED_LINE = re.compile(r".+")


@dataclass
class Header:
    entries: dict[str, tuple[str, int]] = field(default_factory=dict)  # Title: value, line.
    lines: list[int] = field(default_factory=list)  # Those that hold entries.
    comments: dict[int, str] = field(default_factory=dict)  # By line.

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

    def checked_size(self) -> int:
        """How many values it announces, which is checked before any time goes into them."""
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
        return patterns * (sum(counts) + counts[1] * (TARGETS_INCLUDED in self.entries))


def split_stream(text: str) -> tuple[Header, Body]:
    """The values are not looked at until they are asked for."""
    header, line, start = Header(), 1, 0
    for found in _FILLED_LINE.finditer(text):
        line, start = line + text.count("\n", start, found.start()), found.start()
        uncommented, mark, comment = found[0].partition("#")
        row = uncommented.replace(";", " ").strip(" \t\f\x1a\xa0")
        # Until the counts have gone by, a line that starts with a digit is a title, not a value.
        if "no of input units" in header.entries and _STARTS_WITH_VALUE.match(row):
            break
        if row.strip(","):
            header.lines.append(line)
            check_header_length(len(header.lines), line)
            title, value = header_entry(row.strip('",'))
            header.entries[_NUMBER_OF.sub("no of ", title)] = (value.strip('", '), line)
        if mark:
            header.comments[line] = comment
    else:
        start = len(text)
    return header, Body(text, line, start, header.checked_size())
