"""Result files for part of a pattern set, new or appended."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from simulator.errors import UserError
from simulator.formats.files import check_name
from simulator.formats.res import results_text
from simulator.formats.text import replacing
from simulator.i18n import tr
from simulator.model.patterns import PatternSet, Results

_RANGE = re.compile(r"((?:start|end)pattern *: )(\d+)")


def between(presented: PatternSet, first: int, last: int | None) -> PatternSet:
    """Whole patterns are counted from 1, and each brings all its subpatterns."""
    origins = presented.origins
    numbers = np.arange(len(presented)) + 1 if origins is None else np.cumsum(origins[:, 1] == 0)
    count = int(numbers[-1])
    last = count if last is None else last
    if not 1 <= first <= last <= count:
        message = tr("There are no patterns {first} to {last}; the set has {count}.")
        raise UserError(message.format(first=first, last=last, count=count))
    rows = slice(*np.searchsorted(numbers, [first, last + 1]))
    return PatternSet(
        presented.inputs[rows],
        presented.targets[rows],
        origins=None if origins is None else origins[rows],
    )


def _numbered_from(first: int, results: Results) -> Iterator[str]:
    """The header counts patterns as presented, but each mark is a place in the pattern file."""
    pieces, origins = results_text(results), results.origins
    if origins is None:
        origins = np.array([(first - 1 + at, 0) for at in range(len(results.outputs))])
    marks = (f"#{row + 1}.{window + 1}\n" for row, window in origins.tolist())
    yield _RANGE.sub(lambda found: f"{found[1]}{int(found[2]) + first - 1}", next(pieces))
    yield from (next(marks) if piece.startswith("#") else piece for piece in pieces)


def save_results(results: Results, first: int, path: Path, append: bool) -> None:
    """As in SNNS, an appended part has a header of its own."""
    check_name(Results, path)
    with replacing(path) as stream:
        if append and path.is_file():
            with path.open("rb") as earlier:
                shutil.copyfileobj(earlier, stream.buffer)
        stream.writelines(_numbered_from(first, results))
