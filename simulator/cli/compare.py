"""snnslab compare"""

import argparse
from pathlib import Path

from simulator.analysis.experiments.classifiers import Contest
from simulator.cli.shared.common import count, print_table
from simulator.cli.shared.running import load_data
from simulator.i18n import decimal, tr


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("patterns", type=Path, metavar="PAT")
    add("--test", type=Path, metavar="PAT", help=tr("default: a third of PAT is held out"))
    add("--seed", type=count, default=1, metavar="N", help=tr("default: 1"))


def run(options: argparse.Namespace) -> None:
    patterns = load_data(options.patterns, None)
    test = load_data(options.test, patterns.coding) if options.test else None
    contest = Contest(patterns, test, options.seed)
    rows = [
        (
            tr(each.contender.title),
            decimal(each.training_error, ".1%"),
            decimal(each.test_error, ".1%"),
            decimal(1000 * each.seconds, ".1f"),
        )
        for each in filter(None, contest.outcomes())
    ]
    print_table((tr("classifier"), tr("training error"), tr("test error"), "ms"), rows)
