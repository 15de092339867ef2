"""What counts as a pattern's error when a network is tested, and its name on screen."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from simulator.i18n import tr_later
from simulator.kernel.losses import SQUARED_ERROR
from simulator.model.arrays import Floats


def sum_of_squares(targets: Floats, outputs: Floats) -> Floats:
    """Each pattern's share of the SSE. As in SNNS, it has no ½."""
    return 2 * SQUARED_ERROR.value(targets, outputs)


def _squared_misses(inputs: Floats, targets: Floats, answers: Floats) -> Floats:
    """Without targets, a memory should give its inputs."""
    return sum_of_squares(targets if targets.shape == answers.shape else inputs, answers)


def against_inputs(inputs: Floats, targets: Floats, answers: Floats) -> Floats:
    return _squared_misses(inputs, inputs, answers)


class ErrorMeasure(NamedTuple):
    """What counts as a pattern's error, and the words for the sum and the mean of those."""

    of: Callable[[Floats, Floats, Floats], Floats] = _squared_misses
    sum_name: str = tr_later("SSE")
    mean_name: str = tr_later("MSE")
    figure: str = tr_later("SSE {sse}")
    column: str = ""  # In a log, if SNNS reports no error for these networks.
    name: str = "sse"


def _wrong_classes(inputs: Floats, targets: Floats, answers: Floats) -> Floats:
    return np.asarray(~np.isclose(targets, answers, atol=1e-4).all(axis=1), dtype=float)


SSE = ErrorMeasure()
WRONG_PATTERNS = ErrorMeasure(
    _wrong_classes,
    tr_later("Wrong patterns"),
    tr_later("Share wrong"),
    tr_later("{sse} wrong"),
    name="wrong_patterns",
)


QUANTISATION = ErrorMeasure(
    against_inputs,
    tr_later("Quantisation"),
    tr_later("Mean quantisation"),
    tr_later("quantisation error {sse}"),
    column="quantisation",
    name="quantisation",
)
