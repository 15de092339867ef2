"""Writing .pat files that SNNS 4.3 loads."""

import time
from collections.abc import Iterable, Iterator

from simulator.formats.snns.coding import coding_value, gaps_value
from simulator.formats.snns.extras import extra_line
from simulator.formats.snns.tidy_values import VALUES_AT_ONCE, rows_text
from simulator.formats.text import exact
from simulator.long_work import chance_to_stop
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet, VariableValues

_VALUES_PER_LINE = 10


def patterns_text(patterns: PatternSet) -> Iterator[str]:
    yield from _header(patterns)
    yield from (f"# {comment}\n\n" for comment in patterns.comments)
    if patterns.column_names:
        yield extra_line("columns", patterns.column_names)
    if patterns.coding:
        yield extra_line("coding", coding_value(patterns.coding))
    if patterns.picture:
        yield extra_line("picture", patterns.picture)
    if patterns.gaps is not None and patterns.gaps.any():
        yield extra_line("gaps", gaps_value(patterns.gaps, patterns.inputs))
    if patterns.subpatterns:
        yield extra_line("subpatterns", patterns.subpatterns)
    step = 1 + VALUES_AT_ONCE // (patterns.input_count + patterns.output_count + 1)
    for start in range(0, len(patterns), step):
        chance_to_stop(start / len(patterns))
        yield _records(patterns, slice(start, start + step))
        chance_to_stop(start / len(patterns))


def _records(patterns: PatternSet, rows: slice) -> str:
    inputs = _values(patterns.inputs, patterns.variable_inputs, rows)
    blanks = [""] * len(inputs)
    numbers = list(map(str, range(rows.start + 1, rows.start + 1 + len(inputs))))
    names = [f" {' '.join(name.splitlines())}".rstrip() for name in patterns.names[rows]]
    # The blank line keeps a note from being read as the next pattern's name.
    notes = [
        "".join(f"# {line}\n\n" for line in note.splitlines()) for note in patterns.notes[rows]
    ]
    classes = [f"# Class:\n{name}\n" for name in patterns.classes[rows]]
    outputs = blanks
    if patterns.output_count:
        targets = _values(patterns.targets, patterns.variable_targets, rows)
        outputs = [
            f"# Output pattern {number}:\n{values}\n"
            for number, values in zip(numbers, targets, strict=True)
        ]
    parts = numbers, names or blanks, inputs, notes or blanks, outputs, classes or blanks
    records = [
        f"# Input pattern {number}:{name}\n{values}\n{note}{output}{class_name}"
        for number, name, values, note, output, class_name in zip(*parts, strict=True)
    ]
    return "".join(records)


def gaps_between(count: int) -> str:
    """What separates so many values, as `rows_text` wants it."""
    line = " " * (_VALUES_PER_LINE - 1) + "\n"
    return (line * (1 + count // _VALUES_PER_LINE))[: max(0, count - 1)]


def _bracketed(values: Iterable[float]) -> str:
    words = (str(value) if isinstance(value, int) else exact(value) for value in values)
    return f"[ {' '.join(words)} ]"


def _values(matrix: Floats, variable: VariableValues | None, rows: slice) -> list[str]:
    if not variable:
        return rows_text(matrix[rows], gaps_between(matrix.shape[1]))
    return [
        f"{_bracketed(each.shape[:-1])}\n"
        + rows_text(each.reshape(1, -1), gaps_between(each.size))[0]
        for each in variable.arrays[rows]
    ]


def _header(patterns: PatternSet) -> Iterator[str]:
    version = "V4.2" if patterns.classes or patterns.remap else "V3.2"
    yield f"SNNS pattern definition file {version}\ngenerated at {time.asctime()}\n\n\n"
    yield f"No. of patterns : {len(patterns)}\n"
    yield f"No. of input units : {patterns.input_count}\n"
    yield f"No. of output units : {patterns.output_count}\n"
    for side, variable in (
        ("input", patterns.variable_inputs),
        ("output", patterns.variable_targets),
    ):
        if variable:
            yield f"No. of variable {side} dimensions : {len(variable.largest)}\n"
            yield f"Maximum {side} dimensions : {_bracketed(variable.largest)}\n"
    if patterns.classes:
        yield f"No. of classes : {len(set(patterns.classes))}\n"
    if patterns.class_distribution:
        yield f"Class redistribution : {_bracketed(patterns.class_distribution)}\n"
    if patterns.remap:
        yield f"Remap function : {patterns.remap.function}\n"
        if patterns.remap.parameters:
            yield f"Remap parameters : {_bracketed(patterns.remap.parameters)}\n"
    yield "\n"
