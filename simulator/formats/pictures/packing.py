"""Pictures in a project, at a compressed byte for each pixel. No value changes on the way."""

import base64
import zlib
from dataclasses import replace

import numpy as np
from msgspec import Struct

from simulator.formats.snns.pat_reader import parse_patterns
from simulator.formats.snns.pat_writer import patterns_text
from simulator.formats.validation import Count, Record
from simulator.model.arrays import Floats
from simulator.model.editing.pattern_editing import take_rows
from simulator.model.limits import check_pattern_size
from simulator.model.patterns import PatternSet
from simulator.model.presenting import is_plain

_ROWS = 256  # In a block. Short blocks let the window's thread run between them.
_Block = tuple[float, str]  # What its bytes are divided by, or 0 for floats; and their Base64.


class PackedPictures(Struct):
    header: str  # A .pat file without any rows.
    count: Count
    names: tuple[str, ...]
    inputs: list[_Block]
    targets: list[_Block]
    classes: tuple[str, ...] = ()


def can_pack(patterns: PatternSet) -> bool:
    has_more = patterns.notes or patterns.gaps is not None
    return bool(patterns.picture and len(patterns) and is_plain(patterns) and not has_more)


def packed(patterns: PatternSet) -> Record:
    white = patterns.coding.columns[0].scale if patterns.coding else 1.0
    record = {
        "header": "".join(patterns_text(take_rows(patterns, []))),
        "count": len(patterns),
        "names": patterns.names,
        "inputs": _blocks(patterns.inputs, (255.0, white)),
        "targets": _blocks(patterns.targets, (1.0, 255.0, white)),
    }
    return record | ({"classes": patterns.classes} if patterns.classes else {})


def _blocks(values: Floats, divisors: tuple[float, ...]) -> list[_Block]:
    return [_block(values[at : at + _ROWS], divisors) for at in range(0, len(values), _ROWS)]


@np.errstate(all="ignore")
def _block(values: Floats, divisors: tuple[float, ...]) -> _Block:
    for divisor in divisors:
        steps = np.rint(values * divisor).astype(np.uint8)
        if np.array_equal(steps / divisor, values):
            return divisor, _text(steps.tobytes())
    return 0.0, _text(values.astype("<f8").tobytes())


def _text(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 1)).decode()


def unpacked(saved: PackedPictures) -> PatternSet:
    """Raises ValueError if it is damaged."""
    patterns, count = parse_patterns(saved.header)[0], saved.count
    check_pattern_size(count, patterns.input_count + patterns.output_count)
    is_complete = {len(saved.names), len(saved.classes)} <= {0, count}
    if not is_complete or len(patterns) or not is_plain(patterns):
        raise ValueError("pictures")
    inputs = _values(saved.inputs, count, patterns.input_count)
    targets = _values(saved.targets, count, patterns.output_count)
    return replace(
        patterns, inputs=inputs, targets=targets, names=saved.names, classes=saved.classes
    )


@np.errstate(all="ignore")
def _values(blocks: list[_Block], count: int, width: int) -> Floats:
    values = np.empty((count, width))
    for at, (divisor, text) in zip(range(0, count, _ROWS), blocks, strict=True):
        rows = values[at : at + _ROWS]
        try:  # Never more than is expected, however well it is compressed.
            data = zlib.decompressobj().decompress(base64.b64decode(text), rows.nbytes + 8)
        except zlib.error as error:
            raise ValueError("pictures") from error
        rows[:] = np.frombuffer(data, np.uint8 if divisor else "<f8").reshape(rows.shape)
        rows /= divisor or 1
        if not np.isfinite(rows).all():
            raise ValueError("pictures")
    return values
