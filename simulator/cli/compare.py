"""snnslab compare"""

import argparse
from pathlib import Path

from simulator.analysis.classifiers import Contest
from simulator.cli.common import count, load, print_table
from simulator.i18n import tr
from simulator.model.patterns import PatternSet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("patterns", type=Path, metavar="PAT")
    add("--test", type=Path, metavar="PAT", help=tr("default: a third of PAT is held out"))
    add("--seed", type=count, default=1, metavar="N", help=tr("default: 1"))


def run(options: argparse.Namespace) -> None:
    test = load(PatternSet, options.test) if options.test else None
    contest = Contest(load(PatternSet, options.patterns), test, options.seed)
    rows = [
        (
            tr(each.contender.title),
            f"{each.training_error:.1%}",
            f"{each.test_error:.1%}",
            f"{1000 * each.seconds:.1f}",
        )
        for each in filter(None, contest.outcomes())
    ]
    print_table((tr("classifier"), tr("training error"), tr("test error"), "ms"), rows)
