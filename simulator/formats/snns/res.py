"""Reading and writing .res files: a network's answer to each pattern."""

import time
from collections.abc import Iterator

import numpy as np

from simulator.errors import FileError
from simulator.formats.snns.pat_writer import value_lines
from simulator.formats.snns.value_stream import INPUTS_INCLUDED, TARGETS_INCLUDED, split_stream
from simulator.i18n import tr
from simulator.model.limits import check_pattern_size
from simulator.model.patterns import Results


def results_text(results: Results, first: int = 1) -> Iterator[str]:
    """The header counts patterns as presented, from `first`; a mark is a place in their file."""
    (count, width), origins = results.outputs.shape, results.origins
    if origins is None:
        origins = np.column_stack([first - 1 + np.arange(count), np.zeros(count, dtype=np.intp)])
    yield (
        f"SNNS result file V1.4-3D\ngenerated at {time.asctime()}\n\n"
        f"No. of patterns     : {count}\n"
        f"No. of input units  : {results.input_count}\n"
        f"No. of output units : {width}\n"
        f"startpattern        : {first}\n"
        f"endpattern          : {first - 1 + (origins[:, 1] == 0).sum()}\n"
    )
    if results.inputs is not None:
        yield INPUTS_INCLUDED + "\n"
    if results.targets is not None:
        yield TARGETS_INCLUDED + "\n"
    groups = [g for g in (results.inputs, results.targets, results.outputs) if g is not None]
    for index, (pattern, window) in enumerate((origins + 1).tolist()):
        yield f"#{pattern}.{window}\n"
        for group in groups:
            yield value_lines([f"{value:z.5f}".rstrip("0").rstrip(".") for value in group[index]])


def parse_results(text: str) -> tuple[Results, list[str]]:
    """The results, and what had to be repaired to read them."""
    header, body, _ = split_stream(text)
    inputs, outputs = header.count("no of input units"), header.count("no of output units")
    if not inputs or not outputs:
        raise FileError(tr("the header lacks the number of input or output units"), 1)
    check_pattern_size(1, inputs + outputs)
    has_inputs, has_targets = (key in header.entries for key in (INPUTS_INCLUDED, TARGETS_INCLUDED))
    widths = [inputs * has_inputs, outputs * has_targets, outputs]
    body, comma_note = body.comma_readings()[0]
    count, left_over = divmod(body.word_count, sum(widths))
    if left_over or not np.isin(sum(widths) * np.arange(1, count + 1), body.row_ends).all():
        cause = tr("{total} values do not divide into records of {width}")
        raise FileError(cause.format(total=body.word_count, width=sum(widths)), body.lines[-1])
    check_pattern_size(count, outputs + widths[0])
    repairs = [comma_note] if comma_note else []
    if count != header.count("no of patterns"):
        repairs.append(
            tr("The header's number of patterns was corrected to {count}.").format(count=count)
        )
    parts = np.hsplit(body.numbers().reshape(count, sum(widths)), np.cumsum(widths[:2]))
    results = Results(
        inputs, parts[2], parts[0] if has_inputs else None, parts[1] if has_targets else None
    )
    return results, repairs
