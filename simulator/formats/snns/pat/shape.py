"""Deciding how a stream of values divides into patterns when the header may be wrong.

SNNS ignores line breaks, but they are the evidence of what the author meant. A header is
repaired only where exactly one reading fits the lines and comments.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from simulator.errors import FileError
from simulator.formats.snns.pat.comments import Comments, Mark
from simulator.formats.snns.pat.value_body import Body
from simulator.i18n import tr
from simulator.model.arrays import Indices

_WRAPPED_AT = 10  # Programs often write this many values a line, whatever a pattern holds.


class Shape(NamedTuple):
    patterns: int
    inputs: int
    outputs: int
    class_words: int  # 1 if each pattern ends with a class name.

    @property
    def width(self) -> int:
        return self.inputs + self.outputs + self.class_words


class Announced(NamedTuple):
    """The header's counts; None where it gives none."""

    patterns: int | None
    inputs: int
    outputs: int | None
    class_words: int

    def shape(self, patterns: int) -> Shape:
        return Shape(patterns, self.inputs, self.outputs or 0, self.class_words)


def find_shape(body: Body, comments: Comments, header: Announced) -> tuple[Shape, str]:
    """The shape of the patterns, and a note if it is not the announced one."""
    total, stated = body.word_count, header.shape(header.patterns or 0)
    if total == stated.patterns * stated.width:
        _check_lines_agree(body, stated)
        _check_nothing_slipped(body, comments, stated)
        return stated, ""

    recounted = header.shape(total // stated.width)
    rewidened = None
    if stated.patterns and total % stated.patterns == 0:
        outputs = total // stated.patterns - stated.inputs - stated.class_words
        rewidened = stated._replace(outputs=outputs)
    readings = [
        shape for shape in (recounted, rewidened) if shape and _follows_the_lines(body, shape)
    ]
    if len(readings) == 2:
        readings = _settled_by_comments(body, comments, readings)
    if len(readings) == 2 and header.outputs is not None and readings[1].width % stated.width == 0:
        readings = [recounted]  # The rival only strings whole patterns together.

    if readings == [recounted]:
        _check_nothing_slipped(body, comments, recounted, repairing=True)
        note = tr("The header's number of patterns was corrected to {count}.")
        return recounted, note.format(count=recounted.patterns)
    if readings == [rewidened] and header.outputs is None and readings[0].outputs > 0:
        _check_outputs_show(body, comments, readings[0])
        note = tr("The header gives no number of outputs; each pattern has {count}.")
        return readings[0], note.format(count=readings[0].outputs)
    raise _misfit(body, stated, readings)


def _check_outputs_show(body: Body, comments: Comments, shape: Shape) -> None:
    """Values left over are outputs only if the layout says so; the input count may be wrong."""
    boundaries = shape.inputs + shape.width * np.arange(shape.patterns)
    if _marked(body, comments, Mark.OUTPUT) == set(boundaries.tolist()):
        return
    lengths = np.diff(body.row_ends[body.row_ends <= shape.width], prepend=0).tolist()
    if len(lengths) == 1:
        shown = shape.outputs <= shape.inputs
    else:  # A line of their own, which is not just one more row of a bitmap.
        shown = lengths[-1] == shape.width - shape.inputs and lengths[-2] != lengths[-1]
        shown &= bool(np.isin(boundaries, body.row_ends).all())
    if not shown:
        cause = tr(
            "each pattern has {found} values, which do not fit the header's {inputs} inputs; "
            'correct that number, or add the line "No. of output units : ..."'
        )
        found = shape.inputs + shape.outputs
        raise FileError(cause.format(found=found, inputs=shape.inputs), body.line_of(0))


def _follows_the_lines(body: Body, shape: Shape) -> bool:
    """Whether the patterns use up the values, and each ends where a line ends."""
    if shape.width <= 0 or shape.patterns * shape.width != body.word_count:
        return False
    return body.ends_rows_every(shape.width)


def _marks(body: Body, comments: Comments, mark: Mark) -> tuple[Indices, Indices]:
    """The word offset and line of each comment such as `# Input pattern 3:`."""
    lines = comments.lines[comments.marks == mark]
    offsets = body.words_before(lines)
    return offsets[offsets < body.word_count], lines[offsets < body.word_count]


def _marked(body: Body, comments: Comments, mark: Mark) -> set[int]:
    return set(_marks(body, comments, mark)[0].tolist())


def _settled_by_comments(body: Body, comments: Comments, shapes: list[Shape]) -> list[Shape]:
    starts = _marked(body, comments, Mark.INPUT)
    if not starts:
        starts = set(body.words_before(comments.lines).tolist())
        starts -= _marked(body, comments, Mark.OUTPUT)
    agreeing = [shape for shape in shapes if starts == set(range(0, body.word_count, shape.width))]
    return agreeing or shapes


def _check_lines_agree(body: Body, shape: Shape) -> None:
    """The total can be right by accident, when two of the header's counts are wrong."""
    lengths = body.row_lengths
    for lines in (1, 2):  # A pattern on one line, or its inputs and its targets on one each.
        first = lengths[:lines].tolist()
        repeats = len(lengths) % lines == 0 and (lengths[lines:] == lengths[:-lines]).all()
        if len(lengths) < 2 * lines or not repeats:
            continue
        width = sum(first)
        merely_wrapped = first[0] == _WRAPPED_AT and abs(width - shape.width) != 1
        swapped = first == [shape.outputs, shape.inputs] and shape.inputs != shape.outputs
        misaligned = width % shape.width != 0 and width < 2 * shape.width
        if (swapped or (misaligned and not _follows_the_lines(body, shape))) and not merely_wrapped:
            raise _other_width(body, " + ".join(map(str, first)), shape)
        return


def _other_width(body: Body, found: object, stated: Shape) -> FileError:
    cause = tr(
        "each pattern has {found} values, but the header announces {inputs} inputs "
        "and {outputs} outputs"
    )
    return FileError(
        cause.format(found=found, inputs=stated.inputs, outputs=stated.outputs), body.line_of(0)
    )


def _check_nothing_slipped(
    body: Body, comments: Comments, shape: Shape, repairing: bool = False
) -> None:
    """The total can be right by accident, when one pattern is short and another long."""
    lengths = body.row_lengths
    if len(lengths) == shape.patterns and (lengths != shape.width).any():
        raise _odd_row(body, int(np.argmax(lengths != shape.width)), shape.width)
    for mark, expected in ((Mark.INPUT, 0), (Mark.OUTPUT, shape.inputs)):
        offsets, lines = _marks(body, comments, mark)
        # Some files put both comments above a row that holds inputs and targets together.
        within = offsets % shape.width
        astray = lines[(within != 0) & (within != expected % shape.width)]
        if len(astray) and (repairing or len(_marked(body, comments, mark)) == shape.patterns > 1):
            cause = tr(
                "the values before this comment do not match the header's "
                "{inputs} inputs and {outputs} outputs"
            ).format(inputs=shape.inputs, outputs=shape.outputs)
            raise FileError(cause, int(astray[0]))


def _odd_row(body: Body, row: int, expected: int) -> FileError:
    cause = tr("this line has {found} values where {expected} are expected")
    found = body.row_lengths[row]
    return FileError(cause.format(found=found, expected=expected), int(body.lines[row]))


def _misfit(body: Body, stated: Shape, readings: list[Shape]) -> FileError:
    counts = {"patterns": stated.patterns, "inputs": stated.inputs, "outputs": stated.outputs}
    if len(readings) == 2:
        cause = tr(
            "the values could be {first} patterns of {first_width} or {second} patterns of "
            "{second_width}; correct the counts in the header"
        ).format(
            first=readings[0].patterns,
            first_width=readings[0].width,
            second=readings[1].patterns,
            second_width=readings[1].width,
        )
        return FileError(cause, body.line_of(0))
    lengths = body.row_lengths.tolist()
    if readings or (len(set(lengths)) == 1 and lengths[0] > stated.inputs):
        found = (readings[0].width if readings else lengths[0]) - stated.class_words
        return _other_width(body, found, stated)
    if usual := _usual_lines(lengths, stated.width):
        for row, length in enumerate(lengths):
            if length != usual[row % len(usual)]:
                return _odd_row(body, row, usual[row % len(usual)])
    cause = tr(
        "{total} values do not fit {patterns} patterns of {inputs} inputs and {outputs} outputs"
    )
    return FileError(cause.format(total=body.word_count, **counts), body.last_line)


def _usual_lines(lengths: list[int], width: int) -> tuple[int, ...]:
    """The line lengths that most whole patterns are written with."""
    layouts: Counter[tuple[int, ...]] = Counter()
    ends = np.cumsum([0, *lengths[:5000]])
    for start, stop in enumerate(np.searchsorted(ends, ends + width).tolist()):
        if stop < len(ends) and ends[stop] - ends[start] == width and start % (stop - start) == 0:
            layouts[tuple(lengths[start:stop])] += 1
    return layouts.most_common(1)[0][0] if layouts else ()
