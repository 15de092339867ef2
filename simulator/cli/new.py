"""snnslab new"""

import argparse
from pathlib import Path

from simulator.cli.common import count, save
from simulator.i18n import tr
from simulator.kernel.initialise import initialise
from simulator.model.layered import layered_network, parse_layers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("layers", metavar="LAYERS", help=tr("sizes, as in 8-3-8 or 5x7-10-26"))
    parser.add_argument("--seed", type=count, default=1, metavar="N", help=tr("default: 1"))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="NET")


def run(options: argparse.Namespace) -> None:
    network = layered_network(parse_layers(options.layers), name=options.output.stem)
    save(initialise(network, options.seed), options.output)
