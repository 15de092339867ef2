"""Writing .pat files that SNNS 4.3 loads."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from simulator.formats.snns.extras import extra_line
from simulator.formats.snns.pat_coding import coding_value, gaps_value
from simulator.formats.text import exact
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
    # Pictures have millions of values, but few different ones.
    spell = lru_cache(maxsize=1024)(exact) if patterns.picture else exact
    for index in range(len(patterns)):
        name = " ".join(patterns.names[index].splitlines()) if patterns.names else ""
        yield f"# Input pattern {index + 1}: {name}".rstrip() + "\n"
        yield _values(patterns.inputs, patterns.variable_inputs, index, spell)
        notes = patterns.notes[index].splitlines() if patterns.notes else []
        # The blank line keeps a note from being read as the next pattern's name.
        noted = "".join(f"# {note}\n\n" for note in notes)
        if patterns.output_count:
            yield f"{noted}# Output pattern {index + 1}:\n"
            yield _values(patterns.targets, patterns.variable_targets, index)
        else:
            yield noted
        if patterns.classes:
            yield f"# Class:\n{patterns.classes[index]}\n"


def value_lines(words: list[str]) -> str:
    starts = range(0, len(words), _VALUES_PER_LINE)
    return "".join(" ".join(words[at : at + _VALUES_PER_LINE]) + "\n" for at in starts)


def _bracketed(values: Iterable[float]) -> str:
    words = (str(value) if isinstance(value, int) else exact(value) for value in values)
    return f"[ {' '.join(words)} ]"


def _values(
    matrix: Floats,
    variable: VariableValues | None,
    index: int,
    spell: Callable[[float], str] = exact,
) -> str:
    values = variable.arrays[index] if variable else matrix[index]
    sizes = _bracketed(values.shape[:-1]) + "\n" if variable else ""
    return sizes + value_lines(list(map(spell, values.ravel().tolist())))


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
