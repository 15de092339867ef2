"""snnslab analyze"""

import argparse
import re
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from simulator.analysis.metrics.classification import NO_CLASS
from simulator.analysis.metrics.snns_analysis import Analysis, Outcome, judge
from simulator.cli.shared.common import any_number, check_outputs, notify
from simulator.cli.shared.piped import read_input
from simulator.errors import FileError, UserError
from simulator.formats.files import SIGNATURE, read_within_limits
from simulator.formats.overwriting import Kind, Output
from simulator.formats.plain_text import plain_text
from simulator.formats.snns.copied_text import as_first_written
from simulator.formats.snns.pat.value_stream import split_stream
from simulator.formats.snns.res import parse_results
from simulator.formats.text import replacing
from simulator.i18n import tr
from simulator.kernel.graph.verdicts import (
    BAND,
    CRITERIA,
    FORTY_TWENTY_FORTY,
    WINNER_TAKES_ALL,
    Limits,
    Verdict,
)
from simulator.model.limits import MAX_FILE_BYTES
from simulator.model.patterns import Results


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, either = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    either("file", type=Path, nargs="?", metavar="RES", help=tr("default: standard input"))
    either("-i", type=Path, dest="input", metavar="RES", help=tr("the same, as in SNNS's analyze"))
    add("-o", type=Path, dest="output", metavar=tr("OUT"), help=tr("print to this file"))
    for flag, name, purpose in (
        ("-w", "wrong", tr("list the wrong patterns (the default)")),
        ("-r", "right", tr("list the right patterns")),
        ("-u", "unknown", tr("list the undecided patterns")),
        ("-a", "all", tr("list all patterns")),
        ("-v", "verbose", tr("put the verdict before each number")),
        ("-s", "statistics", tr("print totals in place of a list")),
        ("-c", "classes", tr("add the totals of each class")),
        ("-m", "matrix", tr("add the confusion matrix")),
    ):
        add(flag, action="store_true", dest=name, help=purpose)
    add(
        "-S",
        type=_class_pair,
        dest="specific",
        metavar='"T C"',
        help=tr("list the patterns of class T that were taken for C; -1 is no class"),
    )
    add(
        "-e",
        type=str.lower,
        choices=list(CRITERIA),
        default=FORTY_TWENTY_FORTY.name,
        dest="rule",
        help=tr("when a pattern counts as right (default: 402040)"),
    )
    for flag, name in (("-l", "low"), ("-h", "high")):
        purpose = tr("the rule's limit, as in SNNS's analyze")
        add(flag, type=any_number, dest=name, metavar="X", help=purpose)


def _class_pair(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*(-?\d{1,9})[\s,]+(-?\d{1,9})\s*", text)):
        raise argparse.ArgumentTypeError(tr('expected two class numbers, as in "2 0"'))
    return int(found[1]), int(found[2])


def run(options: argparse.Namespace) -> None:
    path, criterion = options.file or options.input, CRITERIA[options.rule]
    path = None if path == Path("-") else path
    check_outputs([Output(options.output, Kind.ANALYSIS)], [path])
    if criterion is BAND and options.specific:
        raise UserError(tr("The band rule names no class, so it cannot be used with -S."))
    limits = criterion.limits((0, 1), options.low, options.high)
    try:
        results, first = _read(path)
    except UserError as error:
        cause, line = (error.cause, error.line) if isinstance(error, FileError) else (error, None)
        raise FileError(str(cause), line, path) from error
    assert results.targets is not None
    analysis = judge(results.targets, results.outputs, criterion, limits)
    notify(*_caveats(analysis, criterion, limits, options.matrix))
    lines = _totals(analysis) if options.statistics else _listing(analysis, first, options)
    parts = [lines, *[_class_totals(analysis)] * options.classes]
    if options.matrix and criterion is not BAND:
        parts.append(_matrix(analysis))
    text = "\n".join([*chain(*parts), ""])
    if options.output:
        with replacing(options.output) as stream:
            stream.write(text)
    else:
        sys.stdout.write(text)


def _read(path: Path | None) -> tuple[Results, int]:
    """The results, and the number that the first one is listed by."""
    text = plain_text(read_within_limits(path)) if path else read_input(None, MAX_FILE_BYTES)
    text = as_first_written(text)
    signature = SIGNATURE.search(text[:100_000])
    if not signature or signature.lastgroup != "res" or "\0" in text:
        raise FileError(tr("not an SNNS result file"))
    if (appended := text.find("\nSNNS result file", signature.end())) >= 0:
        text = text[:appended]
        notify(tr("As in SNNS, the appended results are left out."), about=path)
    results, repairs = parse_results(text)
    notify(*repairs, about=path)
    if not len(results.outputs):
        raise FileError(tr("the file holds no results"))
    if results.targets is None:
        raise FileError(tr("it has no targets; give saveResult TRUE as its fifth argument"))
    header = split_stream(text[:100_000])[0]
    first, last = header.count("startpattern") or 1, header.count("endpattern") or 0
    has_subpatterns = last - first + 1 != header.count("no of patterns")
    return results, 1 if has_subpatterns else first


def _caveats(analysis: Analysis, criterion: Verdict, limits: Limits, matrix: bool) -> Iterator[str]:
    """Where SNNS's figures are easily misread."""
    if criterion is not BAND and analysis.output_count == 1:
        yield tr("By this rule, a single output that is off counts as unknown. Try -e band.")
    if criterion is WINNER_TAKES_ALL and any(limit % 1 for limit in limits):
        yield tr("As in SNNS, WTA drops the fractions of -l and -h. snnslab test keeps them.")
    if criterion is BAND and matrix:
        yield tr("The band rule names no class, so there is no confusion matrix.")
    if NO_CLASS in analysis.classes:
        yield tr("Patterns without a target above 0 are left out of the totals.")


# Other programs read what follows, so it is spelt as in SNNS and never translated.


def _listing(analysis: Analysis, first: int, options: argparse.Namespace) -> Iterator[str]:
    wanted = {each for each in Outcome if options.all or getattr(options, each.name.lower())}
    if not (wanted or options.specific):
        wanted = {Outcome.WRONG}
    is_listed = np.zeros((len(analysis.outcomes), 2), dtype=bool)  # For either reason, or both.
    is_listed[:, 0] = np.isin(analysis.outcomes, list(wanted))
    if options.specific:
        own, winner = options.specific
        is_listed[:, 1] = (analysis.classes == own) & (analysis.winners == winner)
    rows, reasons = np.nonzero(is_listed)
    names = [*(each.name.lower() for each in Outcome), "specific"]
    labels = np.array([f"{name:7} : " * options.verbose for name in names], dtype=object)
    kinds = np.where(reasons, len(Outcome), analysis.outcomes[rows])
    return map("{}{}".format, labels[kinds].tolist(), (rows + first).tolist())


def _shares(counts: list[int], total: int) -> Iterator[str]:
    for outcome, count in zip(Outcome, counts, strict=True):
        share = f"{100 * count / total:5.2f}" if total else " -nan"
        yield f"{outcome.name.lower():7} : {share} %  ( {count} pattern(s) )"


def _totals(analysis: Analysis) -> Iterator[str]:
    yield f"STATISTICS ( {len(analysis.classes)} patterns )"
    yield from _shares(analysis.counts(), len(analysis.classes))
    yield f"error   : {analysis.error:f}"


def _class_totals(analysis: Analysis) -> Iterator[str]:
    yield "\n"
    for number in range(analysis.output_count):
        counts = analysis.counts(number)
        yield f"1ST ORDER STATISTICS FOR CLASS NO. : {number}"
        yield from _shares(counts, sum(counts))
        yield ""


def _matrix(analysis: Analysis) -> Iterator[str]:
    size = analysis.output_count
    yield "\nCONFUSION MATRIX (rows: teaching input, colums: classification)\n"
    yield " class " + "".join(f"|{column:5}  " for column in range(size)) + "| unknown"
    yield "-------+" * (size + 1) + "--------"
    for row in range(size + 1):
        cells = "".join(f"|{count:6} " for count in analysis.confusion_row(row))
        yield (f"{row:5}  " if row < size else "noclass") + cells
