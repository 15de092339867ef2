"""Cutting the text of a .net file into its header, tables and comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from simulator.errors import FileError, quoted
from simulator.formats.snns.extras import Extra, parse_extra
from simulator.formats.snns.tidy_values import LETTERS_AT_ONCE
from simulator.formats.text import check_header_length, header_entry
from simulator.i18n import tr
from simulator.long_work import chance_to_stop
from simulator.model import limits

# Each section's column headings, in the order in which SNNS needs the sections.
HEADINGS = {
    "site definition": ("site name", "site function"),
    "type definition": ("name", "act func", "out func", "sites"),
    "unit default": ("act", "bias", "st", "subnet", "layer", "act func", "out func"),
    "unit definition": (
        "no.", "typeName", "unitName", "act", "bias", "st", "position",
        "act func", "out func", "sites",
    ),
    "connection definition": ("target", "site", "source:weight"),
    "subnet definition": ("subnet", "unitNo."),
    "layer definition": ("layer", "unitNo."),
    "time delay": ("no.", "LLN", "LUN", "Toff", "Soff", "Ctype"),
    "3D translation": ("delta x", "delta y", "z"),
}  # fmt: skip

_TITLES = {header_entry(f"{name} section")[0]: name for name in HEADINGS}
LINKS = "connection definition"
_FIRST_HEADINGS = {name: (each[0].lower(), each[1].lower()) for name, each in HEADINGS.items()}
_AROUND_COLONS = b"0123456789+-.eE, \t"
_RULE = re.compile(r"--[-|+\s]*")
_LINKS_TITLE = re.compile(r"^[ \t]*connection definition section", re.IGNORECASE | re.MULTILINE)


class Row(NamedTuple):
    line: int
    cells: list[str]  # A list of links may run over several lines.


class HeaderLine(NamedTuple):
    line: int
    value: str


@dataclass
class NetTables:
    header: dict[str, HeaderLine] = field(default_factory=dict)
    sections: dict[str, list[Row]] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    extras: list[Extra] = field(default_factory=list)
    last_line: int = 0
    closed: bool = False  # Whether the last table has its closing rule.

    def rows(self, section: str) -> list[Row]:
        """A table's rows with continued comma lists joined, and blanks for cells left out."""
        width = len(HEADINGS[section])
        written = self.sections.get(section, [])
        if all(len(row.cells) == width for row in written):
            return written
        rows: list[Row] = []
        lists: list[list[str]] = []  # The lines of each row's last cell.
        for row in written:
            if len(row.cells) == 1 and rows and lists[-1][-1].endswith(","):
                lists[-1].append(row.cells[0])
            elif len(row.cells) == 1 or any(row.cells[width:]):
                cause = tr("a row of the {section} section has {width} cells between | signs")
                raise FileError(cause.format(section=section, width=width), row.line)
            else:
                rows.append(Row(row.line, (row.cells + [""] * width)[:width]))
                lists.append(rows[-1].cells[-1:])
        for row, lines in zip(rows, lists, strict=True):
            row.cells[-1] = "".join(lines)
        return rows


class _Lines:
    """A file's lines. Most are the rest of some unit's links, and those are taken in bulk."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.number, self.end = 0, -1  # Of the line that was taken last.
        self.looked_to = 0

    def __iter__(self) -> Iterator[str]:
        text = self.text
        while (start := self.end + 1) <= len(text):
            end = text.find("\n", start)
            self.number, self.end = self.number + 1, len(text) if end < 0 else end
            yield text[start : self.end]

    def take_further_links(self) -> str:
        """The lines before the next bar, if they hold nothing but what links are made of."""
        if self.end < self.looked_to:  # Looking again from each of them would take too long.
            return ""
        chance_to_stop()
        furthest = self.end + LETTERS_AT_ONCE
        bar = self.text.find("|", self.end, furthest)
        self.looked_to = self.text.rfind("\n", self.end, furthest if bar < 0 else bar)
        further = self.text[self.end : max(self.end, self.looked_to)].rstrip()
        outline = further.encode(errors="replace").translate(None, _AROUND_COLONS)
        has_rule = b"\n\n" in outline + b"\n" and "--" in further  # Such a line has no colon.
        if has_rule or outline.translate(None, b":\n"):
            return ""
        self.number, self.end = self.number + outline.count(b"\n"), self.end + len(further)
        self.end = self.text.find("\n", self.end) if further else self.end
        return further


def split_tables(text: str) -> NetTables:
    _check_link_count(text)
    tables = NetTables()
    section, header_lines = "", 0
    lines = _Lines(text)
    for raw in lines:
        line, number = raw.strip(), lines.number
        if not line.strip("\x1a"):  # DOS editors end a file with this character.
            continue
        tables.last_line = number
        if line.startswith("#"):
            comment = line[1:].strip()
            if extra := parse_extra(comment, number):
                tables.extras.append(extra)
            else:
                tables.comments.append(comment)
        elif "|" not in line and (title := _section_title(line, number)):
            section, tables.closed = title, False
            tables.sections.setdefault(section, [])
        elif not section:
            check_header_length(header_lines := header_lines + 1, number)
            key, value = header_entry(line)
            tables.header[key] = HeaderLine(number, value)
        elif _RULE.fullmatch(line):
            tables.closed = bool(tables.sections[section])
        else:
            cells = [cell.strip() for cell in line.split("|")]
            if (cells[0].lower(), (cells[1:] or cells)[0].lower()) != _FIRST_HEADINGS[section]:
                if section == LINKS and line[-1] == ",":
                    cells[-1] += lines.take_further_links()
                    tables.last_line = lines.number
                tables.sections[section].append(Row(number, cells))
                tables.closed = False
            if section == "unit definition" and len(tables.sections[section]) > limits.MAX_UNITS:
                cause = tr("the network has more than the limit of {count} units")
                raise FileError(cause.format(count=limits.MAX_UNITS), number)
    if section and not tables.closed and text[-1] not in "\n\x1a" and tables.sections[section]:
        cause = tr("the file is cut short: it ends inside this line, without a closing rule")
        raise FileError(cause, tables.last_line)
    return tables


def _check_link_count(text: str) -> None:
    """Each link has a colon, and counting those is a hundred times quicker than reading them."""
    if len(text) < limits.MAX_LINKS or not (title := _LINKS_TITLE.search(text)):
        return
    colons = text.count(":", title.end()) - len(HEADINGS) - 1  # Titles and a heading have one.
    if colons > limits.MAX_LINKS:
        comments = re.compile("#.*").finditer(text, title.end())
        if colons - sum(each[0].count(":") for each in comments) > limits.MAX_LINKS:
            cause = tr("the network has more than the limit of {count} links")
            raise FileError(cause.format(count=limits.MAX_LINKS))


def _section_title(line: str, number: int) -> str | None:
    if not line.rstrip(": \t").lower().endswith(" section"):
        return None
    key, value = header_entry(line)
    if value:
        return None
    if key not in _TITLES:
        raise FileError(tr("unknown section {title}").format(title=quoted(line)), number)
    return _TITLES[key]
