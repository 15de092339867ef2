"""Result files for part of a pattern set, new or appended."""

import shutil
from pathlib import Path

import numpy as np

from simulator.errors import UserError
from simulator.formats.files import check_name
from simulator.formats.snns.res import results_text
from simulator.formats.text import replacing
from simulator.i18n import tr
from simulator.model.patterns import PatternSet, Results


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


def save_results(results: Results, first: int, path: Path, append: bool) -> None:
    """As in SNNS, an appended part has a header of its own."""
    check_name(Results, path)
    with replacing(path) as stream:
        if append and path.is_file():
            with path.open("rb") as earlier:
                shutil.copyfileobj(earlier, stream.buffer)
        stream.writelines(results_text(results, first))
