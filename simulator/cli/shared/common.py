"""What the commands share: opening, saving, notices and argument types."""

import argparse
import os
import re
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar, cast

from simulator.errors import FileError, UserError, quoted
from simulator.formats.files import Content, Opened, is_project, open_as, open_file, save_file
from simulator.formats.overwriting import Output, check_replaceable
from simulator.formats.text import number, number_or_word, replacing
from simulator.i18n import tr
from simulator.model.network import Network
from simulator.model.patterns import PatternSet

C = TypeVar("C", bound=Content)


def notify(*messages: str, about: Path | None = None) -> None:
    for message in messages:
        print(f"{about}: {message}" if about else message, file=sys.stderr)


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, cells)) for cells in zip(header, *rows, strict=True)]
    for cells in (header, *rows):
        print("  ".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True)))


def load(kind: type[C], path: Path) -> C:
    """Of a project, its network or its training set."""
    is_part = is_project(path) and kind in (Network, PatternSet)
    content, repairs = _part_of_project(kind, path) if is_part else open_as(kind, path)
    notify(*repairs, about=path)
    return cast(C, content)


def load_any(path: Path) -> Content:
    """Whatever the file holds. Of a project, its network."""
    content, repairs = _part_of_project(Network, path) if is_project(path) else open_file(path)
    notify(*repairs, about=path)
    return content


def _part_of_project(kind: type, path: Path) -> Opened[Content]:
    from simulator.workspace.projects import contents  # Commands start sooner without it.

    return contents.network_in(path) if kind is Network else contents.patterns_in(path)


def save(content: Content, path: Path) -> None:
    notify(*save_file(content, path), about=path)


def check_outputs(outputs: Sequence[Output], inputs: Sequence[Path | None]) -> None:
    """Fail before the work, not after it, and never write over an unrelated file."""
    # Unlike pathlib's, these functions do not raise for a name that is too long or a loop of links.
    taken = [os.path.realpath(path) for path in inputs if path]
    for output in outputs:
        if not (path := output.path):
            continue
        if not os.path.isdir(path.parent) or os.path.isdir(path):  # noqa: PTH112
            raise FileError(
                tr("cannot be saved (there is no such folder, or it is one)"), path=path
            )
        if os.path.realpath(path) in taken:
            raise FileError(tr("this command also uses that file; choose another name"), path=path)
        taken.append(os.path.realpath(path))
        _check_writable(path)
        check_replaceable(output)


class _OnlyTrying(Exception):
    """Leaves a draft unfinished, so that the file stays as it is."""


def _check_writable(path: Path) -> None:
    """Only writing shows a read-only folder or a full disk."""
    with suppress(OSError):  # Writing will fail too, and say why.
        if path.exists() and not path.is_file():  # A pipe can be opened only once.
            return
    with suppress(_OnlyTrying), replacing(path) as draft:
        print(file=draft, flush=True)
        raise _OnlyTrying


@contextmanager
def catching_interrupt() -> Iterator[threading.Event]:
    """Ctrl+C ends the run between two patterns, so that the weights can still be saved."""
    interrupted = threading.Event()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)


def any_number(text: str) -> float:
    try:
        return number(text)
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def amount(text: str) -> float:
    if any_number(text) < 0:
        raise argparse.ArgumentTypeError(tr("it cannot be negative"))
    return any_number(text)


def count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        message = tr("{text} is not a whole number of 0 or more")
        raise argparse.ArgumentTypeError(message.format(text=quoted(text)))
    return int(text)


def number_list(text: str) -> list[float]:
    """Numbers between commas, or between semicolons or spaces if they have decimal commas."""
    words = re.split(r"[;\s]+" if re.search(r";|\d\s", text.strip()) else r",\s*", text.strip())
    try:
        return [number(word) for word in words if word]
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def assignment(text: str) -> tuple[str, float | str]:
    name, equals, value = text.partition("=")
    try:
        if not equals:
            raise UserError(tr("expected NAME=VALUE, as in rate=0.2"))
        return name.strip().lower(), number_or_word(value)
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
