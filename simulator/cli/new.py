"""snnslab new"""

import argparse
from dataclasses import replace
from pathlib import Path

from simulator.cli.common import check_outputs, count, save
from simulator.cli.running import load_patterns
from simulator.formats.overwriting import Kind, Output
from simulator.i18n import tr
from simulator.kernel.families.kind import KINDS
from simulator.kernel.training.initialise import initialise


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("layers", metavar=tr("LAYERS"), help=tr("sizes, as in 8-3-8 or 5x7-10-26"))
    parser.add_argument("--kind", choices=KINDS, default="mlp", help=tr("default: mlp"))
    parser.add_argument(
        "--patterns", type=Path, metavar="PAT", help=tr("place centres or prototypes among these")
    )
    parser.add_argument("--seed", type=count, default=1, metavar="N", help=tr("default: 1"))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="NET")


def run(options: argparse.Namespace) -> None:
    check_outputs([Output(options.output, Kind.NETWORK)], [options.patterns])
    kind = KINDS[options.kind]
    network = kind.network(kind.layers(options.layers))
    patterns = (
        load_patterns(network, options.patterns, for_training=True) if options.patterns else None
    )
    network = initialise(network, options.seed, patterns=patterns)
    save(replace(network, name=options.output.stem), options.output)
