"""Numbers and missing values as people write them in tables: 1.520,50, R$ 3, 12%, n/a."""

import math
import re
from typing import NamedTuple

import numpy as np

from simulator.formats.tables.cells.grid import Stored
from simulator.model.arrays import Floats

_MISSING = frozenset(["", "?", "na", "n/a", "n/d", "nan", "null", "<na>", "#n/a", "#n/d", "\\n"])
# Among words, these may well be categories.
_MISSING_NUMBER = re.compile(
    r"[-–—.…]+|none|nil|missing|n\.[ad]\.?|nd|s/[di]|[-+]?(?:inf|infinity|∞|nan)"
    r"|#[\w/]+[!?]|Err:\d{3}|<null>",
    re.I,
)
INFINITY = re.compile(r"[-+]?(?:inf|infinity|∞)", re.I)
CURRENCY = (
    r"(?:(?:R|Cr|US|U|A|AU|C|CA|NZ|HK|MX)?\$|[€£¥₹₩₽₺₱]|BRL|USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|zł|kr)"
)
UNIT = (
    r"(?:[kcmµμn]?m[²³23]?|[kmµμ]?g|[mµμ]?[lL]|[mµμ]?s|min|h|[°º] ?[CF]?|[kM]?(?:Wh?|Hz|Pa)|m?V|mA"
    r"|km/[hl]|m/s|mg/[dm]?[lL]|kg/m[²³23]|lbs?|ft|mph|rpm|ppm|bpm|mmHg|k?cal|dB|[KMGT]B|ha|Kg|Km"
    r"|anos?|m[eê]s(?:es)?|dias?|horas?|years?|months?|days?|hours?|rea(?:l|is)|euros?|dollars?)"
)
# An accountant writes zero as a dash, and minus as brackets.
_ACCOUNTANTS_ZERO = re.compile(rf"{CURRENCY} *-+|-+ *{CURRENCY}")
_ACCOUNTANTS_MINUS = re.compile(rf"({CURRENCY}?) *\(([^()]*)\) *({CURRENCY}?)")
_DRESSED = re.compile(
    rf"([-+]?) ?{CURRENCY}? ?([-+]?)([\d.,](?:[\d.,' ]*[\d.,])?)"
    r"(?:(?:e|(?<=\d)d(?=[-+]))([-+]?\d{1,4}))?"
    rf" ?(%?){CURRENCY}?(-?)",
    re.IGNORECASE,
)
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}([{other}' ])\d{{3}}(?:\1\d{{3}})*)(?:[{mark}]\d*)?(?<=[\d.])"
    )
    for mark, other in (".,", ",.")
}
_LOOKALIKES = str.maketrans("−–－\xa0\u202f\u2009’．，", "---   '.,")
_NO_NAME = re.compile(
    r"^\d|: |[:,/]$|^(?:the|of|for|and|data|dataset|set|file|training|exercise"
    r"|de|do|da|para|dados|arquivo|conjunto|treinamento|exerc[íi]cio)$",
    re.IGNORECASE,
)
_SIMPLE = re.compile(r"-?[0-9]{1,30}(?:[.,][0-9]{1,30})?")
_NOT_PLAIN = re.compile(r"[^-+0-9.,eE\n]|,(?!\d)|[eE][-+]?\d{5}")
_THOUSANDS = re.compile(r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$", re.MULTILINE)


def is_missing(cell: str, among_numbers: bool = True) -> bool:
    return cell.lower() in _MISSING or (among_numbers and bool(_MISSING_NUMBER.fullmatch(cell)))


def readings(cell: str) -> tuple[float, float]:
    """A cell's value if the decimal sign is a point, and if it is a comma. NaN for none."""
    text = cell.translate(_LOOKALIKES).removeprefix("'")
    if len(text) >= 400:
        return math.nan, math.nan
    if " " in text:
        text = " ".join(text.split())
    if "-" in text and _ACCOUNTANTS_ZERO.fullmatch(text):
        return 0.0, 0.0
    if "(" in text and (minus := _ACCOUNTANTS_MINUS.fullmatch(text)):
        text = f"-{''.join(minus.groups())}"
    found = _DRESSED.fullmatch(text)
    if not found or len(sign := found[1] + found[2] + found[6]) > 1:
        return math.nan, math.nan
    digits, exponent = found[3], int(found[4] or 0) - 2 * bool(found[5])
    values = []
    for mark, other in (".,", ",."):
        value = math.nan
        if _DIGITS[mark].fullmatch(digits) and digits != mark:
            plain = digits.replace(other, "").replace("'", "").replace(" ", "").replace(",", ".")
            value = float(f"{sign}{plain}e{exponent}")
        values.append(value if math.isfinite(value) else math.nan)
    return values[0], math.nan if isinstance(cell, Stored) and "." in cell else values[1]


def is_number(cell: str) -> bool:
    return bool(_SIMPLE.fullmatch(cell)) or not all(map(math.isnan, readings(cell)))


def is_row_of_numbers(cell: str) -> bool:
    """Several numbers in one cell, as when another separator was meant."""
    words = re.split(r"[\s;|]+|, ", cell[:1000].strip("[]() "))
    words = words[0].split(",") if len(words) == 1 else words
    return len(words) > 1 and all(map(is_number, words[:30])) and not is_number(cell)


def is_prose(words: list[str]) -> bool:
    """Whether the words are a title or a note rather than names of columns."""
    return any(_NO_NAME.search(word) or is_number(word) for word in words)


class Readings(NamedTuple):
    point: Floats
    comma: Floats

    def marks(self, cells: list[str]) -> set[str]:
        """The decimal signs that some cell proves. A stored number says nothing of typed ones."""
        no_point, no_comma = np.isnan(self.point), np.isnan(self.comma)
        if (no_point & no_comma).sum() - cells.count("") > (~no_point | ~no_comma).sum():
            return set()
        points = np.flatnonzero(no_comma & ~no_point).tolist()
        found = {"."} if any(not isinstance(cells[row], Stored) for row in points) else set()
        return found | ({","} if (no_point & ~no_comma).any() else set())


def read_cells(cells: list[str]) -> Readings:
    if (plain := _read_plain(cells)) is not None:
        return plain
    known: dict[tuple[str, type], tuple[float, float]] = {}
    for cell in cells:
        if (key := (cell, type(cell))) not in known:
            known[key] = readings(cell)
    return Readings(*np.array([known[cell, type(cell)] for cell in cells]).T)


def _read_plain(cells: list[str]) -> Readings | None:
    """The same as `readings` for each cell, but many times faster, for the usual column."""
    text = "\n".join(cells)
    if _NOT_PLAIN.search(text) or ("." in text and "," in text):
        return None
    try:
        values = np.array([float(cell.replace(",", ".") or "nan") for cell in cells])
    except ValueError:
        return None
    values[np.isinf(values)] = np.nan
    mark = "," if "," in text else "."
    other = np.where([mark in cell for cell in cells], np.nan, values)
    if _THOUSANDS.search(text):
        for row, cell in enumerate(cells):
            if _THOUSANDS.match(cell) and not isinstance(cell, Stored):
                other[row] = float(cell.replace(mark, ""))
    return Readings(values, other) if mark == "." else Readings(other, values)
