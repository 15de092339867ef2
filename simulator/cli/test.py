"""snnslab test"""

import argparse
import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from simulator.analysis.scores import evaluate
from simulator.cli.common import check_outputs, save
from simulator.cli.running import add_files, load_network, load_patterns
from simulator.errors import UserError
from simulator.formats.csv_writer import save_predictions
from simulator.formats.tables import check_table_name
from simulator.i18n import tr, trn
from simulator.kernel.layout import Layout
from simulator.kernel.propagation import activity
from simulator.model.arrays import Indices
from simulator.model.patterns import Results


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument(
        "--units", metavar="3-10", help=tr("write these units' outputs to RES, not the network's")
    )
    parser.add_argument("--json", action="store_true", help=tr("print JSON"))
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="RES",
        help=tr("write a result file, or a .csv of predictions in your own units"),
    )
    parser.add_argument(
        "--decimal-comma",
        action="store_true",
        help=tr("write CSV with semicolons and decimal commas"),
    )


def run(options: argparse.Namespace) -> None:
    check_outputs([options.output], [options.network, options.patterns])
    to_table = options.output and options.output.suffix.lower() in (
        ".csv",
        ".tsv",
        ".xlsx",
        ".xls",
        ".arff",
    )
    if to_table:
        check_table_name(options.output)
    network = load_network(options)
    patterns = load_patterns(network, options.patterns)
    layout = Layout(network)
    evaluation = evaluate(network, patterns, layout)
    results = evaluation.results()
    if options.units:
        units = _unit_list(options.units, len(network.units))
        signals = activity(layout, layout.vector(network), patterns.inputs, units)
        results = Results(patterns.input_count, signals.output)
    if to_table:
        if options.units:  # Other units do not answer the targets.
            patterns = replace(
                patterns, targets=patterns.targets[:, :0], column_names=(), coding=None
            )
        save_predictions(patterns, results.outputs, options.output, options.decimal_comma)
    elif options.output:
        save(results, options.output)

    if options.json:
        sse, correct = evaluation.sse, evaluation.correct
        report = {
            "patterns": len(patterns),
            "sse": sse,
            "mse": None if sse is None else sse / len(patterns),
            "correct": None if correct is None else int(correct.sum()),
            "distinct_codes": evaluation.distinct_codes if len(network.hidden) else None,
        }
        print(json.dumps(report))
    else:
        size = trn("{count} pattern", "{count} patterns", len(patterns)).format(count=len(patterns))
        print(" · ".join([size, *evaluation.summary()]))


def _unit_list(text: str, unit_count: int) -> Indices:
    units: list[int] = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= unit_count:
            message = tr("--units takes numbers from 1 to {count}, as in 3-10 or 2,5.")
            raise UserError(message.format(count=unit_count))
        units += range(first - 1, last)
    return np.array(units)
