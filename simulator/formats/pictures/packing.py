"""Pictures and other large sets in a project, as blocks of bytes. No value changes on the way."""

from dataclasses import replace
from typing import Any

from msgspec import Struct

from simulator.formats.packing import Block, packed_rows, unpacked_rows
from simulator.formats.snns.coding import gaps_value, parse_gaps
from simulator.formats.snns.pat.reader import parse_patterns
from simulator.formats.snns.pat.writer import patterns_text
from simulator.formats.validation import Count, Record
from simulator.model.editing.pattern_editing import take_rows
from simulator.model.limits import check_pattern_size
from simulator.model.patterns import PatternSet
from simulator.model.presenting import is_plain

_MOST_VALUES_AS_TEXT = 250_000


class PackedPictures(Struct):
    header: str  # A .pat file without any rows.
    count: Count
    names: tuple[str, ...]
    inputs: list[Block]
    targets: list[Block]
    classes: tuple[str, ...] = ()
    comments: tuple[str, ...] = ()  # The notes on each pattern.
    gaps: list[Any] | None = None


def can_pack(patterns: PatternSet) -> bool:
    has_more = patterns.notes or patterns.gaps is not None
    return bool(patterns.picture and len(patterns) and is_plain(patterns) and not has_more)


def is_too_large_for_text(patterns: PatternSet) -> bool:
    size = patterns.inputs.size + patterns.targets.size
    return size > _MOST_VALUES_AS_TEXT and is_plain(patterns)


def packed(patterns: PatternSet, smallest: bool = True) -> Record:
    """The smallest form takes long for millions of values that are not pixels."""
    white = patterns.coding.columns[0].scale if patterns.coding else 1.0
    record = {
        "header": "".join(patterns_text(take_rows(replace(patterns, gaps=None), []))),
        "count": len(patterns),
        "names": patterns.names,
        "inputs": packed_rows(patterns.inputs, (255.0, white, 1.0), smallest),
        "targets": packed_rows(patterns.targets, (1.0, 255.0, white), smallest),
    }
    rarer = {
        "classes": patterns.classes,
        "comments": patterns.notes,
        "gaps": patterns.gaps is not None and gaps_value(patterns.gaps, patterns.inputs),
    }
    return record | {key: value for key, value in rarer.items() if value}


def unpacked(saved: PackedPictures) -> PatternSet:
    """Raises ValueError if it is damaged."""
    patterns, count = parse_patterns(saved.header)[0], saved.count
    check_pattern_size(count, patterns.input_count + patterns.output_count)
    is_complete = {len(saved.names), len(saved.classes), len(saved.comments)} <= {0, count}
    if not is_complete or len(patterns) or not is_plain(patterns):
        raise ValueError("pictures")
    inputs = unpacked_rows(saved.inputs, count, patterns.input_count)
    return replace(
        patterns,
        inputs=inputs,
        targets=unpacked_rows(saved.targets, count, patterns.output_count),
        names=saved.names,
        notes=saved.comments,
        classes=saved.classes,
        gaps=parse_gaps(saved.gaps, inputs) if saved.gaps else None,
    )
