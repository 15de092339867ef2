"""Opening and saving SNNS files. Their content tells their kind, whatever their name."""

import os
import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from simulator.errors import FileError
from simulator.formats.plain_text import OLE_START, ZIP_START, plain_text
from simulator.formats.snns.copied_text import as_first_written
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text, snns_warnings
from simulator.formats.snns.pat.reader import parse_patterns
from simulator.formats.snns.pat.value_stream import split_stream
from simulator.formats.snns.pat.writer import patterns_text
from simulator.formats.snns.res import parse_results, results_text
from simulator.formats.text import decode, first_bytes, naming, read_bytes, replacing
from simulator.i18n import tr, tr_later
from simulator.long_work import stoppable
from simulator.model.limits import MAX_LINES
from simulator.model.network import Network
from simulator.model.patterns import PatternSet, Results

Content = Network | PatternSet | Results
C = TypeVar("C", bound=Content, covariant=True)

SUFFIXES: dict[type[Content], str] = {Network: ".net", PatternSet: ".pat", Results: ".res"}
TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".txt", ".data", ".dat", ".arff"),
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
)
# Under any other ending, or none, the content decides.
_NEVER_TABLES = (
    *(*SUFFIXES.values(), ".snnslab", ".toml", ".cfg", ".bat", ".json"),
    *(".py", ".c", ".h", ".md", ".html", ".svg", ".names"),
)
PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".bmp", ".pgm", ".ppm", ".pbm"),
    *(".gif", ".tif", ".tiff", ".webp"),
)
BUNDLED_PICTURES = ("digits", "fashion")
_IDX_NAME = re.compile(r"idx[134]|ubyte|\.idx\b", re.IGNORECASE)
_KIND_NAMES: dict[type, str] = {
    Network: tr_later("a network"),
    PatternSet: tr_later("patterns"),
    Results: tr_later("results"),
}
_PARSERS: dict[str, Callable[[str], tuple[Content, list[str]]]] = {
    ".net": parse_network,
    ".pat": parse_patterns,
    ".res": parse_results,
}
SIGNATURE = re.compile(
    r"^[ \t\"]*(?:(?P<net>SNNS[ \t,;\xa0]network|unit definition section)"
    r"|(?P<res>SNNS[ \t,;\xa0]result)|(?P<pat>SNNS[ \t,;\xa0]pattern|No\.? of input units))",
    re.IGNORECASE | re.MULTILINE,
)
CONFIGURATION = re.compile(r"\s*SNNS\s(?:xgui\s)?configuration\sfile", re.IGNORECASE)
_PROJECT = re.compile(r'\s*\{\s*"format"\s*:\s*"snnslab project"')
_FIRST_LINE = re.compile(r"^SNNS (?:(?:network|pattern) definition|result) file", re.MULTILINE)
_TABLE_ROW = re.compile(r"[,;\t|]|(?<!\S)[-+]?\.?\d|^\s*[#%@]|^\w+(?: +\w+)+ *$")


class Opened(NamedTuple, Generic[C]):
    content: C
    repairs: list[str]  # What was wrong with the file but could be understood.


def read_within_limits(path: Path) -> bytes:
    _check_announced_size(path)
    data = read_bytes(path)
    if len(data) > MAX_LINES and any(
        end in data and data.count(end) > MAX_LINES for end in (b"\n", b"\r")
    ):
        cause = tr("the file has more than the limit of {count} lines")
        raise FileError(cause.format(count=MAX_LINES), path=path)
    return data


def open_file(path: Path) -> Opened[Content]:
    with naming(path):
        data = read_within_limits(path)
        text, data = plain_text(data), data[:1000]  # Only the start is needed again.
        text, was_copied = (restored := as_first_written(text)), restored != text
        content, repairs = _parsed(text, suffix := _kind_of(text, path))
    if suffix != path.suffix.lower():
        repairs.append(
            tr("It was read as a {suffix} file, despite its name.").format(suffix=suffix)
        )
    if was_copied:
        repairs.append(tr("What a spreadsheet or a web page had added to the lines was skipped."))
    if data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):
        repairs.append(tr("A byte-order mark, which SNNS refuses, was skipped."))
    if suffix == ".pat" and b"\r" in data:
        repairs.append(tr("Windows or Mac line ends, which SNNS refuses, were converted."))
    return Opened(content, repairs)


def _kind_of(text: str, path: Path) -> str:
    """The ending that the file should have."""
    signature = SIGNATURE.search(text, 0, 100_000)
    suffix = f".{signature.lastgroup}" if signature else path.suffix.lower()
    if not text or text.isspace():
        raise FileError(tr("the file is empty"))
    if is_project(path):
        cause = tr(
            "a project opens by itself in the window, which can save its network and patterns"
        )
        raise FileError(cause)
    if CONFIGURATION.match(text):
        cause = tr(
            "an SNNS configuration file, which holds learning parameters and window settings, "
            "but no network or patterns"
        )
        raise FileError(cause)
    if _PROJECT.match(text):
        raise FileError(tr("this is a project; give it the ending .snnslab"))
    if suffix == ".names":
        raise FileError(tr("this describes a data set; its rows are in the .data file"))
    if suffix not in _PARSERS or "\0" in text:
        raise FileError(tr("not an SNNS network, pattern or result file"))
    return suffix


def _parsed(text: str, suffix: str) -> tuple[Content, list[str]]:
    try:
        return _PARSERS[suffix](text)
    except FileError as error:
        if not (second := next(islice(_FIRST_LINE.finditer(text), 1, None), None)):
            raise
        cause = tr("a second SNNS file begins here; keep each in a file of its own")
        raise FileError(cause, text.count("\n", 0, second.start()) + 1) from error


def _check_announced_size(path: Path) -> None:
    """Merely reading a large file takes seconds, so its header is heard first."""
    start = start_of(path, 100_000, if_larger_than=10_000_000)
    if (signature := SIGNATURE.search(start)) and signature.lastgroup != "net":
        split_stream(start.rpartition("\n")[0])


def start_of(path: Path, size: int, if_larger_than: int = 0) -> str:
    return decode(first_bytes(path, size, if_larger_than))


def is_bundled_name(path: Path) -> bool:
    """A file or a folder of the user's own comes first."""
    return str(path) in BUNDLED_PICTURES and not os.path.lexists(path)


def is_pictures(path: Path) -> bool:
    """A folder or a zip file of pictures, one picture, MNIST's files, or a bundled set's name."""
    if os.path.isdir(path) or is_bundled_name(path):  # noqa: PTH112  (it never raises)
        return True
    return is_idx_name(path.name) or path.suffix.lower() in (*PICTURE_SUFFIXES, ".zip")


def is_idx_name(name: str) -> bool:
    """Such as train-images-idx3-ubyte.gz, but not what has been made from such a file."""
    others = (*TABLE_SUFFIXES, *_NEVER_TABLES, *PICTURE_SUFFIXES, ".zip")
    return bool(_IDX_NAME.search(name)) and not name.lower().removesuffix(".gz").endswith(others)


def is_project(path: Path) -> bool:
    return path.suffix.lower() == ".snnslab"


def is_table(path: Path) -> bool:
    """By its name, unless it is an SNNS file under a wrong one; or else by its first lines."""
    if is_pictures(path):
        return False
    suffix, data = path.suffix.lower(), first_bytes(path, 100_000)
    if suffix == ".gz":
        return Path(path.stem).suffix.lower() in TABLE_SUFFIXES
    start = decode(data)
    is_own = SIGNATURE.search(start[:4000]) or CONFIGURATION.match(start) or _PROJECT.match(start)
    if suffix in _NEVER_TABLES or is_own:
        return False
    if suffix in TABLE_SUFFIXES or (not suffix and data.startswith((ZIP_START, OLE_START))):
        return True
    if "\0" in start or start.lstrip().startswith(("{", "<")):
        return False
    lines = [line for line in start.split("\n") if line.strip()]
    rows = sum(bool(_TABLE_ROW.search(line[:1000])) for line in lines)
    return rows > 1 and rows * 2 > len(lines)


def open_as(kind: type[C], path: Path) -> Opened[C]:
    content, repairs = open_file(path)
    if not isinstance(content, kind):
        cause = tr("expected {expected}, but the file holds {found}").format(
            expected=tr(_KIND_NAMES[kind]), found=tr(_KIND_NAMES[type(content)])
        )
        raise FileError(cause, path=path)
    return Opened(content, repairs)


def check_name(kind: type[Content], path: Path) -> None:
    """Refuse the name of another kind of file: saving there would destroy the wrong thing."""
    if path.suffix.lower() in _PARSERS.keys() - {SUFFIXES[kind]}:
        cause = tr("a file that holds {content} must end in {suffix}")
        raise FileError(
            cause.format(content=tr(_KIND_NAMES[kind]), suffix=SUFFIXES[kind]), path=path
        )


def save_file(content: Content, path: Path) -> list[str]:
    """Save atomically, and return what the user should know about the saved file."""
    check_name(type(content), path)
    if isinstance(content, Network) and not all(
        np.isfinite(each).all() for each in (content.weights, content.biases, content.activations)
    ):  # The file would not open again.
        raise FileError(
            tr("Some weights are not finite numbers. Train from new weights."), path=path
        )
    with replacing(path) as stream:
        if isinstance(content, Network):
            stream.writelines(stoppable(network_text(content)))
            return snns_warnings(content)
        if isinstance(content, PatternSet):
            stream.writelines(patterns_text(content))
        else:
            stream.writelines(stoppable(results_text(content)))
    return []


def place_of_counts(path: Path, inputs: bool) -> int | None:
    """The line of a pattern file that gives its number of inputs, or else of outputs."""
    text = decode(read_bytes(path))
    found = re.search(r"of input units" if inputs else r"of output units", text, re.IGNORECASE)
    return text.count("\n", 0, found.start()) + 1 if found else None
