"""snnslab export"""

import argparse
from dataclasses import replace
from pathlib import Path

from simulator.cli.common import check_outputs, load, notify
from simulator.cli.running import checked
from simulator.errors import FileError
from simulator.export.files import export_network
from simulator.i18n import tr
from simulator.model.network import Network
from simulator.model.patterns import PatternSet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("network", type=Path, metavar="NET")
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help=tr("a .c file, which gets a header beside it, or a .py or .onnx file"),
    )
    add("--name", metavar="NAME", help=tr("the function's name (default: the file's)"))
    add("--program", action="store_true", help=tr("add a main that reads rows of numbers (C only)"))
    scaling = parser.add_mutually_exclusive_group()
    scaling.add_argument(
        "--patterns",
        type=Path,
        metavar="PAT",
        help=tr("take the scaling from this set (default: the network's own)"),
    )
    scaling.add_argument("--unscaled", action="store_true", help=tr("leave the scaling out"))


def run(options: argparse.Namespace) -> None:
    check_outputs([options.output], [options.network, options.patterns])
    network = checked(load(Network, options.network), options.network)
    if options.unscaled:
        network = replace(network, coding=None)
    coding = load(PatternSet, options.patterns).coding if options.patterns else None
    if options.patterns and not coding:
        cause = tr("holds no scaling, because it was not imported from a table")
        raise FileError(cause, path=options.patterns)
    notify(*export_network(network, options.output, options.name, coding, options.program))
