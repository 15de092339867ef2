"""What the readers of CSV, xlsx and ARFF files have in common."""

from dataclasses import dataclass, field

SEPARATORS = (",", ";", "\t", "|", " ")  # The last stands for any run of blanks.


@dataclass(frozen=True)
class ReadOptions:
    """What the user says about a file. Whatever is left out is taken from its content."""

    sheet: str = ""
    header: int | None = None  # How many rows hold the names.
    decimal: str = ""  # "." or ",".
    missing: tuple[str, ...] = ()  # Further ways to write a missing value, such as -999.
    separator: str = ""  # One of SEPARATORS.


class Stored(str):
    """A number that its file stores as one, so that its point is certainly a decimal point."""

    __slots__ = ()


@dataclass
class Grid:
    """Rows of cells, before anything is known about titles, header or numbers."""

    rows: list[list[str]]
    lines: list[int]
    separator: str = ""  # Of a text file, whose rows must all have the same number of cells.
    notices: list[str] = field(default_factory=list)
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    # ARFF declares each column, with its categories if it is nominal.
    declared: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)
