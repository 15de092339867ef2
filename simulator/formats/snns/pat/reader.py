"""Reading .pat files, including those that people have typed or exported by hand."""

import math
import re
from dataclasses import replace

import numpy as np

from simulator.errors import FileError, quoted
from simulator.formats.snns.coding import parse_coding, parse_gaps, parse_picture
from simulator.formats.snns.extras import Extra, reading_extra
from simulator.formats.snns.pat.comments import Comments, comments_of, with_comments
from simulator.formats.snns.pat.shape import Announced, Shape, find_shape
from simulator.formats.snns.pat.value_body import Body
from simulator.formats.snns.pat.value_stream import Header, split_stream
from simulator.formats.snns.tidy_values import read_words
from simulator.formats.text import number, whole_number
from simulator.formats.validation import checked
from simulator.i18n import tr
from simulator.model.arrays import Floats, Indices
from simulator.model.limits import MAX_PATTERN_VALUES, check_pattern_size
from simulator.model.patterns import PatternSet, Remap, VariableValues

_HEADER_TITLES = (
    "snns pattern", "generated", "no of patterns", "no of input units", "no of output units",
    "no of variable input dimensions", "maximum input dimensions",
    "no of variable output dimensions", "maximum output dimensions",
    "no of classes", "class redistribution", "remap function", "remap parameters",
)  # fmt: skip


def parse_patterns(text: str) -> tuple[PatternSet, list[str]]:
    """The pattern set, and what had to be repaired to read it."""
    header, body = split_stream(text)
    announced, comments = _announced(header, body), comments_of(header, body)
    repairs = _header_repairs(header)
    if header.count("no of variable input dimensions") or header.count(
        "no of variable output dimensions"
    ):
        body = Body(body.bare_text().replace("[", " [ ").replace("]", " ] "), body.first_line)
        patterns, starts = _VariableReader(header, body, announced).read()
        notes = [] if len(patterns) == announced.patterns else [_recounted(len(patterns))]
    else:
        body, shape, notes = _best_reading(body, comments, announced)
        patterns, starts = _fixed_patterns(body, shape), shape.width * np.arange(shape.patterns)
    patterns = _with_extras(*with_comments(patterns, header, body, comments, starts))
    patterns = _with_classes_and_remap(patterns, header)
    return patterns, repairs + [note for note in notes if note]


def _recounted(count: int) -> str:
    return tr("The header's number of patterns was corrected to {count}.").format(count=count)


def _announced(header: Header, body: Body) -> Announced:
    inputs = header.count("no of input units")
    if not inputs:
        cause = tr('the SNNS pattern header is missing, or lacks "No. of input units : ..."')
        if not any(title.startswith(_HEADER_TITLES) for title in header.entries):
            cause += "; " + tr("to import plain rows as a table, give the file the ending .txt")
        raise FileError(cause, header.line("no of input units") or 1)
    try:
        patterns = header.count("no of patterns")
    except FileError:
        if not body.word_count:
            raise
        patterns = None  # A placeholder such as NNN; the values tell the count.
    if patterns != 0 and not body.word_count:
        cause = tr("the header announces {count} patterns, but the file holds none")
        raise FileError(cause.format(count=patterns or "?"), header.line("no of patterns"))
    outputs = header.count("no of output units")
    return Announced(patterns, inputs, outputs, 1 if header.count("no of classes") else 0)


def _header_repairs(header: Header) -> list[str]:
    repairs = []
    for title, (_, line) in header.entries.items():
        if title.startswith(_HEADER_TITLES):
            continue
        # Skipping a row of values with a typo in it would lose a pattern.
        if len(re.findall(r"\b\d+\b", title)) * 2 >= len(title.split()) > 1 and line > (
            header.line("no of input units") or 0
        ):
            raise FileError(tr("this line is neither a header line nor a row of numbers"), line)
        note = tr("Line {line} is not part of SNNS's header and has no effect.")
        repairs.append(note.format(line=line))
    for start, title in (
        ("snns pattern", "SNNS pattern definition file"),
        ("generated", "generated at"),
    ):
        if not any(entry.startswith(start) for entry in header.entries):
            repairs.append(tr('The header line "{title}" was missing.').format(title=title))
    return repairs


def _best_reading(
    body: Body, comments: Comments, announced: Announced
) -> tuple[Body, Shape, list[str]]:
    """A comma may be a decimal sign or a separator. The header's counts tell which."""
    fitting, faults = [], []
    for reading, comma_note in body.comma_readings():
        try:
            shape, shape_note = find_shape(reading, comments, announced)
        except FileError as fault:
            faults.append(fault)
            continue
        if not shape_note:
            return reading, shape, [comma_note]
        fitting.append((reading, shape, [comma_note, shape_note]))
    if len(fitting) > 1:
        cause = tr(
            "the commas could be decimal signs or separators; correct the counts in the header"
        )
        raise FileError(cause, body.line_of(0))
    if not fitting:
        raise faults[0]
    return fitting[0]


def _fixed_patterns(body: Body, shape: Shape) -> PatternSet:
    check_pattern_size(shape.patterns, shape.width)
    classes: list[str] = []
    if shape.class_words:
        values, classes = body.numbers_and_names(shape.width)
    else:
        values = body.numbers()
    table, end = values.reshape(shape.patterns, shape.width), shape.inputs + shape.outputs
    return PatternSet(
        table[:, : shape.inputs], table[:, shape.inputs : end], classes=tuple(classes)
    )


class _VariableReader:
    """Patterns that state their own sizes, as in `[ 4 7 ] values`."""

    def __init__(self, header: Header, body: Body, announced: Announced) -> None:
        self.header, self.body, self.announced = header, body, announced
        if body.word_count > MAX_PATTERN_VALUES:
            cause = tr("the file has more than the limit of {count} values")
            raise FileError(cause.format(count=MAX_PATTERN_VALUES))
        self.words = body.text.split()
        self.at = 0

    def read(self) -> tuple[PatternSet, Indices]:
        sides = [
            (self._largest("input"), self.announced.inputs),
            (self._largest("output"), self.announced.outputs or 0),
        ]
        arrays: list[list[Floats]] = [[], []]
        starts, classes = [], []
        while self.at < len(self.words):
            starts.append(self.at)
            for found, (largest, units) in zip(arrays, sides, strict=True):
                found.append(self._array(len(largest), units))
            classes += self._take(self.announced.class_words)
        matrices, variables = [], []
        for found, (largest, units) in zip(arrays, sides, strict=True):
            shape = (len(starts), units)
            matrices.append(np.zeros(shape) if largest else np.reshape(found, shape))
            sizes = np.max([largest, *(array.shape[:-1] for array in found)], axis=0, initial=0)
            variables.append(
                VariableValues(tuple(sizes.tolist()), tuple(found)) if largest else None
            )
        patterns = PatternSet(
            matrices[0],
            matrices[1],
            classes=tuple(classes),
            variable_inputs=variables[0],
            variable_targets=variables[1],
        )
        return patterns, np.array(starts, dtype=np.intp)

    def _largest(self, side: str) -> tuple[int, ...]:
        count, sizes = f"no of variable {side} dimensions", f"maximum {side} dimensions"
        words = self.header.words(sizes)
        if len(words) != (self.header.count(count) or 0) or len(words) > 2:
            cause = tr("one maximum size is needed for each variable dimension, and at most two")
            raise FileError(cause, self.header.line(sizes) or self.header.line(count))
        return tuple(whole_number(word, self.header.line(sizes)) for word in words)

    def _take(self, count: int) -> list[str]:
        if self.at + count > len(self.words):
            raise FileError(tr("the file ends in the middle of a pattern"), self.body.last_line)
        self.at += count
        return self.words[self.at - count : self.at]

    def _array(self, dimensions: int, units: int) -> Floats:
        sizes = []
        if dimensions:
            line = self.body.line_of(self.at)
            opening, *words, closing = self._take(dimensions + 2)
            if opening + closing != "[]":
                cause = tr("expected the pattern's size in brackets, but found {text}")
                raise FileError(cause.format(text=quoted(opening)), line)
            sizes = [whole_number(word, line) for word in words]
            if min(sizes) < 1 or math.prod(sizes) > len(self.words):
                raise FileError(tr("the file cannot hold a pattern of this size"), line)
        start = self.at
        words = self._take(math.prod(sizes) * units)
        values = read_words(words, lambda place: self.body.line_of(start + place))
        return values.reshape(*sizes, units)


def _with_extras(patterns: PatternSet, extras: list[Extra]) -> PatternSet:
    width = patterns.input_count + patterns.output_count
    for key, value, line in extras:
        with reading_extra(line):
            if key == "columns" and len(names := checked(value, tuple[str, ...])) == width:
                patterns = replace(patterns, column_names=names)
            elif key == "subpatterns" and patterns.dimensions:
                patterns = replace(patterns, subpatterns=checked(value, tuple[int, ...]))
            elif key == "coding":
                coding = parse_coding(value)
                if coding.fits(patterns.input_count, patterns.output_count):
                    patterns = replace(patterns, coding=coding)
            elif key == "picture" and (shape := parse_picture(value)).size == patterns.input_count:
                patterns = replace(patterns, picture=shape)
            elif key == "gaps":
                patterns = replace(patterns, gaps=parse_gaps(value, patterns.inputs))
    return patterns


def _with_classes_and_remap(patterns: PatternSet, header: Header) -> PatternSet:
    line = header.line("class redistribution")
    shares = tuple(whole_number(word, line) for word in header.words("class redistribution"))
    if shares and len(shares) != len(set(patterns.classes)):
        cause = tr("the class redistribution has {shares} numbers for {classes} classes")
        raise FileError(cause.format(shares=len(shares), classes=len(set(patterns.classes))), line)
    remap = None
    if function := header.text("remap function"):
        line = header.line("remap parameters")
        remap = Remap(function, tuple(number(w, line) for w in header.words("remap parameters")))
    if not (shares or remap):
        return patterns
    return replace(patterns, class_distribution=shares, remap=remap)
