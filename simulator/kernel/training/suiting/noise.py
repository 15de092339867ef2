"""A quick guess at how much of the targets no network could predict."""

from weakref import WeakKeyDictionary

import numpy as np

from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet
from simulator.model.rows import distinct_rows

_MOST_ROWS, _MOST_LINEAR_INPUTS = 1500, 300
_NO_BETTER = 0.85
_FEWEST_ROWS = 20  # A smaller set, such as a truth table, is there to be learnt exactly.


_shares: WeakKeyDictionary[PatternSet, float] = WeakKeyDictionary()


def noise_share(patterns: PatternSet) -> float:
    """The share of the targets' variance that the better of two simple predictors leaves over."""
    if patterns not in _shares:
        _shares[patterns] = _noise_share(patterns)
    return _shares[patterns]


@ignoring_overflow
def _noise_share(patterns: PatternSet) -> float:
    inputs, targets = _sample(patterns)
    variance = targets.var(axis=0).sum()
    if len(inputs) < _FEWEST_ROWS or is_truth_table(inputs) or not 0 < variance < np.inf:
        return 0.0
    if not _is_moderate(inputs):
        return 0.0
    errors = [variance, _neighbour_error(inputs, targets)]
    if inputs.shape[1] <= _MOST_LINEAR_INPUTS:
        errors.append(_linear_error(inputs, targets))
    return float(np.nanmin(errors) / variance)


@ignoring_overflow
def is_nearly_linear(patterns: PatternSet) -> bool:
    """Whether a linear fit leaves at most a tenth of the targets' variance."""
    inputs, targets = _sample(patterns)
    if inputs.shape[1] > _MOST_LINEAR_INPUTS or len(inputs) < 2 or not _is_moderate(inputs):
        return False
    return bool(_linear_error(inputs, targets) <= 0.1 * targets.var(axis=0).sum())


@ignoring_overflow
def is_line_and_noise(patterns: PatternSet) -> bool:
    """Whether the nearest neighbour finds no clear bends that a linear fit misses."""
    inputs, targets = _sample(patterns)
    is_too_much = inputs.shape[1] > _MOST_LINEAR_INPUTS or not _is_moderate(inputs)
    if is_too_much or len(inputs) < _FEWEST_ROWS:
        return False
    return _neighbour_error(inputs, targets) >= _NO_BETTER * _linear_error(inputs, targets)


def _is_moderate(inputs: Floats) -> bool:
    return bool(max(inputs.max(), -inputs.min()) < 1e100)


def _sample(patterns: PatternSet) -> tuple[Floats, Floats]:
    rows = np.linspace(0, len(patterns) - 1, min(len(patterns), _MOST_ROWS)).astype(np.intp)
    return patterns.inputs[rows], patterns.targets[rows]


def is_truth_table(inputs: Floats) -> bool:
    """With every case listed once, there is nothing to generalise to."""
    count = len(inputs)
    is_binary = count == 2 ** inputs.shape[1] and len(np.unique(inputs)) == 2
    return is_binary and len(distinct_rows(inputs).rows) == count


def _neighbour_error(inputs: Floats, targets: Floats) -> float:
    """A pattern and its nearest neighbour differ by the noise of both, hence the half."""
    if inputs.shape[1] > _MOST_LINEAR_INPUTS:
        inputs = inputs.compress(inputs.any(axis=0), axis=1)  # Such as the margins of pictures.
    distances = inputs @ inputs.T
    distances *= -2
    distances += (inputs**2).sum(axis=1)
    np.fill_diagonal(distances, np.inf)
    return float(((targets - targets[distances.argmin(axis=1)]) ** 2).sum(axis=1).mean() / 2)


def _linear_error(inputs: Floats, targets: Floats) -> float:
    """Of least squares, with each pattern left out of its own prediction."""
    basis, sizes, _ = np.linalg.svd(np.column_stack([inputs, np.ones(len(inputs))]), False)
    basis = basis[:, sizes > 1e-9 * sizes[0]]
    misses, leverage = targets - basis @ (basis.T @ targets), (basis**2).sum(axis=1, keepdims=True)
    # A pattern that alone fixes a weight cannot be predicted from the others at all.
    misses = np.where(leverage < 0.999, misses / (1 - leverage), targets - targets.mean(axis=0))
    return float((misses**2).sum(axis=1).mean())
