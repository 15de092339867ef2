"""Dividing patterns into a training, a validation and a test part."""

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.model.arrays import Indices

Parts = tuple[Indices, Indices, Indices]


def split_in_order(count: int, validation: float, test: float) -> Parts:
    """For a series, whose future must not leak into its training part."""
    return _cut(np.arange(count), validation, test)


def split_stratified(classes: Indices, validation: float, test: float, seed: int) -> Parts:
    """At random, but with each class in every part in proportion. Rows keep their order."""
    # Unlike the newer generators, this one is promised to be the same in every version of NumPy.
    random = np.random.RandomState(np.random.PCG64(seed))
    shuffled = random.permutation(len(classes))
    grouped = shuffled[np.argsort(classes[shuffled], kind="stable")]
    _, starts, sizes = np.unique(classes[grouped], return_index=True, return_counts=True)
    ranks = np.arange(len(classes)) - np.repeat(starts, sizes)
    # Each class is spread evenly along one line, which is then cut. Its first row leads the line,
    # so that even a rare class is in the training part.
    position = np.where(ranks == 0, 0, (ranks + 0.5) / np.repeat(sizes, sizes))
    line = grouped[np.lexsort((random.random_sample(len(classes)), position))]
    return _cut(line, validation, test)


def _cut(line: Indices, validation: float, test: float) -> Parts:
    if min(validation, test) < 0 or validation + test >= 1:
        raise UserError(tr("The validation and test parts leave nothing for training."))
    held = [max(1, round(share * len(line))) if share else 0 for share in (validation, test)]
    size = len(line) - sum(held)
    if size < 1:
        raise UserError(tr("There are too few patterns to split."))
    first, second, third = map(np.sort, np.split(line, [size, size + held[0]]))
    return first, second, third
