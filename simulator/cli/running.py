"""What `train` and `test` share: a network and the patterns to present to it."""

import argparse
from dataclasses import replace
from pathlib import Path

from simulator.cli.common import load, notify
from simulator.errors import FileError
from simulator.formats.files import place_of_counts
from simulator.formats.snns_names import UPDATE_FUNCTIONS, respelt
from simulator.i18n import tr
from simulator.kernel.checks import network_problems, pattern_problems, wiring_warnings
from simulator.model.network import Network
from simulator.model.patterns import PatternSet


def add_files(parser: argparse.ArgumentParser, patterns_optional: bool = False) -> None:
    parser.add_argument("network", type=Path, metavar="NET")
    parser.add_argument(
        "patterns", type=Path, metavar="PAT", nargs="?" if patterns_optional else None
    )
    parser.add_argument(
        "--update", metavar="NAME", help=tr("the update function (default: the network's own)")
    )


def load_network(options: argparse.Namespace) -> Network:
    return runnable(load(Network, options.network), options)


def runnable(network: Network, options: argparse.Namespace) -> Network:
    if options.update:
        network = replace(network, update_function=respelt(options.update, UPDATE_FUNCTIONS))
    if problems := [problem.message for problem in network_problems(network)]:
        raise FileError(" ".join(problems), path=options.network)
    notify(*(problem.message for problem in wiring_warnings(network)), about=options.network)
    return network


def load_patterns(network: Network, path: Path) -> PatternSet:
    patterns = load(PatternSet, path)
    if problems := list(pattern_problems(network, patterns)):
        line = place_of_counts(path, inputs=patterns.input_count != len(network.inputs))
        cause = " ".join(problem.message for problem in problems)
        raise FileError(cause, line if problems[-1].units else None, path)
    return patterns
