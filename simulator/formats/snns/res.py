"""Reading and writing .res files: a network's answer to each pattern."""

import time
from collections.abc import Iterator

import numpy as np

from simulator.errors import FileError
from simulator.formats.snns.pat.value_stream import (
    INPUTS_INCLUDED,
    TARGETS_INCLUDED,
    Header,
    split_stream,
)
from simulator.formats.snns.pat.writer import gaps_between
from simulator.formats.snns.tidy_values import VALUES_AT_ONCE, rows_text
from simulator.i18n import tr
from simulator.model.limits import check_pattern_size
from simulator.model.patterns import Results

_DECIMALS = 5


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
    gaps = "\n".join(gaps_between(group.shape[1]) for group in groups if group.shape[1])
    step = 1 + VALUES_AT_ONCE // (len(gaps) + 1)
    for start in range(0, count, step):
        rows = np.hstack([group[start : start + step] for group in groups], dtype=float)
        records = rows_text(rows, gaps, _DECIMALS)
        marks = (origins[start : start + step] + 1).T.tolist()
        parts = zip(*marks, records, strict=True)
        yield "".join([f"#{row}.{window}\n{record}\n" for row, window, record in parts])


def parse_results(text: str) -> tuple[Results, list[str]]:
    """The results, and what had to be repaired to read them."""
    header, body = split_stream(text)
    widths = _widths(header)
    body, comma_note = body.comma_readings()[0]
    if header.count("no of patterns") and not body.word_count:
        raise FileError(tr("the file holds no results"), header.line("no of patterns"))
    if not body.ends_rows_every(sum(widths)):
        cause = tr("{total} values do not divide into records of {width}")
        raise FileError(cause.format(total=body.word_count, width=sum(widths)), body.last_line)
    check_pattern_size(body.word_count // sum(widths), widths[0] + widths[2])
    records, repairs = body.numbers().reshape(-1, sum(widths)), [comma_note] if comma_note else []
    if len(records) != header.count("no of patterns"):
        note = tr("The header's number of patterns was corrected to {count}.")
        repairs.append(note.format(count=len(records)))
    inputs, targets, outputs = np.hsplit(records, np.cumsum(widths[:2]))
    results = Results(
        header.count("no of input units") or 0,
        outputs,
        inputs if widths[0] else None,
        targets if widths[1] else None,
    )
    return results, repairs


def _widths(header: Header) -> list[int]:
    """Of a record's inputs, targets and outputs."""
    inputs, outputs = header.count("no of input units"), header.count("no of output units")
    if not inputs or not outputs:
        raise FileError(tr("the header lacks the number of input or output units"), 1)
    check_pattern_size(1, inputs + outputs)
    has_inputs, has_targets = (key in header.entries for key in (INPUTS_INCLUDED, TARGETS_INCLUDED))
    return [inputs * has_inputs, outputs * has_targets, outputs]
