"""Many numbers as text at once, as `repr` writes each of them but without a final .0."""

from collections.abc import Iterator, Sequence
from itertools import chain

import msgspec
import numpy as np

from simulator.long_work import stoppable
from simulator.model.arrays import Flags, Floats

_AT_A_TIME = 512  # Of each column, and a table may have thousands.


def are_usual(values: Floats) -> Flags:
    """JSON has no NaN, and writes exponents in another way."""
    return np.asarray(((abs(values) >= 1e-4) & (abs(values) < 1e15)) | (values == 0))


def _as_json(values: Floats) -> str:
    """With a comma after each."""
    return (msgspec.json.encode(values.tolist())[1:-1] + b",").replace(b".0,", b",").decode()


def among_texts(values: Floats, texts: Sequence[str], end: str) -> str:
    """Usual numbers and, in place of each NaN, the next text. No string is made for a number."""
    return _as_json(values).replace(",", end).replace("null", "%s") % tuple(texts)


def exact_texts(values: Floats, for_nan: str = "") -> list[str]:
    """The shortest that read back as the same numbers."""
    if not len(values):
        return []
    values = np.asarray(values, dtype=float)
    texts, others = _as_json(values).split(",")[:-1], np.flatnonzero(~are_usual(values))
    for at, value in zip(others.tolist(), values[others].tolist(), strict=True):
        texts[at] = repr(value).removesuffix(".0") if value == value else for_nan
    return texts


def number_cells(values: Floats) -> Iterator[str]:
    """The exact texts, made only as they are asked for."""
    starts = range(0, len(values), _AT_A_TIME)
    return chain.from_iterable(
        exact_texts(values[at : at + _AT_A_TIME]) for at in stoppable(starts)
    )


def rounded_texts(values: Floats, digits: int) -> list[str]:
    """With at most so many significant digits."""
    texts: list[str] = []
    for at in range(0, len(values), 16 * _AT_A_TIME):
        some = tuple((values[at : at + 16 * _AT_A_TIME] + 0.0).tolist())  # −0 becomes 0.
        text = f"%.{digits}g " * len(some) % some
        is_shortest = digits <= 15 and "e+" not in text and "e-3" not in text
        texts += text.split() if is_shortest else exact_texts(np.array(text.split(), float), "nan")
    return texts
