"""Millions of numbers to and from text, with no Python step for each of them.

It is done by way of JSON, whose numbers msgspec reads and writes exactly, and several times as
fast as NumPy or C's scanf. Whatever a program would not have written is left to `text.number`.
"""

import struct
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
import numpy as np

from simulator.errors import FileError
from simulator.formats.number_lists import minus_zeros, read_list
from simulator.formats.text import exact, number
from simulator.model.arrays import Floats, Indices
from simulator.model.cells.writing import are_usual

# So that each step finds the last one's result in the cache, and other threads soon get a turn.
LETTERS_AT_ONCE, VALUES_AT_ONCE = 1 << 17, 10_000
_NUMBERS = msgspec.json.Decoder(list[int | float])
_COMMA, _COLON = b",:"


def read_words(words: list[str], line_of: Callable[[int], int]) -> Floats:
    """Numbers in any spelling. `line_of` gives a word's line from its place in the list."""
    joined = ",".join(words)
    values = read_list(f"[{joined}]".encode(errors="replace"))
    if values is not None and len(values) == len(words):
        return values
    with suppress(ValueError):  # JSON lacks such spellings as .5 and +1.
        values = np.fromiter(map(float, words), float, len(words))
        if "_" not in joined and np.isfinite(values).all():
            return values
    with suppress(FileError):
        return np.array(list(map(number, words)))
    # Finding each word's line is slow, so it waits for a fault.
    return np.array([number(word, line_of(at)) for at, word in enumerate(words)])


def read_pairs(text: str) -> tuple[Indices, Floats] | None:
    """None unless it is like `3: 0.5, 4: -1`."""
    listed = bytearray(f"[{text}]".encode(errors="replace"))
    letters = np.frombuffer(listed, np.uint8)
    marks = np.flatnonzero((letters == _COLON) | (letters == _COMMA))
    if letters[marks].tobytes() + b"," != b":," * (count := (len(marks) + 1) // 2):
        return None
    letters[marks[::2]] = _COMMA
    try:
        numbers = _NUMBERS.decode(listed)
        keys = np.frombuffer(struct.pack(f"{count}q", *numbers[::2]), np.int64)
        values = np.frombuffer(bytearray(struct.pack(f"{count}d", *numbers[1::2])))
    except (msgspec.DecodeError, UnicodeError, struct.error):
        return None
    if not values.all():
        values[minus_zeros(listed) // 2] = -0.0
    return keys.astype(np.intp), values


def rows_text(rows: Floats, gaps: str, decimals: int | None = None) -> list[str]:
    """Each row's numbers, rounded or else as `exact` writes them.

    `gaps` has the letter that stands between each two.
    """
    if not rows.size:
        return [""] * len(rows)
    values = np.asarray(rows, dtype=float).ravel()
    values = values if decimals is None else _rounded(values, decimals)
    numbers = _exactly(values) if decimals is None else values.tolist()
    return _joined(numbers, values, f"{gaps},".encode() * len(rows)).split(",")[:-1]


def pairs_text(keys: Indices, values: Floats, gaps: bytes) -> str:
    """Such as `3:0.5`, each followed by its letter of `gaps`."""
    numbers, all_gaps = [0] * (2 * len(keys)), bytearray(b":" * (2 * len(keys)))
    numbers[::2], numbers[1::2], all_gaps[1::2] = keys.tolist(), _exactly(values), gaps
    return _joined(numbers, values, all_gaps)


def _joined(numbers: list[Any], floats: Floats, gaps: bytes | bytearray) -> str:
    """`floats` are those among the numbers. Searching them is quicker than searching the text."""
    listed = bytearray()
    msgspec.json.Encoder().encode_into(numbers, listed)
    listed[-1] = _COMMA
    if (floats == np.rint(floats)).any():
        listed = listed.replace(b".0,", b",")
    if not np.isfinite(floats).all():
        listed = listed.replace(b"null", b"nan")
    letters = np.frombuffer(listed, np.uint8)
    letters[np.flatnonzero(letters == _COMMA)] = np.frombuffer(gaps, np.uint8)
    return listed[1:].decode()


def _exactly(values: Floats) -> list[Any]:
    numbers = values.tolist()
    for at in np.flatnonzero(~are_usual(values)).tolist():
        numbers[at] = msgspec.Raw(exact(numbers[at]))
    return numbers


def _rounded(values: Floats, decimals: int) -> Floats:
    """As printf rounds. NumPy's product can land on the wrong side of a half."""
    with np.errstate(all="ignore"):
        scaled = values * 10.0**decimals
        whole = np.rint(scaled)
        doubtful = ~(abs(scaled - whole) < 0.5 - 1e-15 * abs(scaled))
    rounded = whole / 10.0**decimals
    rounded[doubtful] = [round(value, decimals) for value in values[doubtful].tolist()]
    return rounded + 0.0  # That makes −0 a plain 0.
