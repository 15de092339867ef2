"""snnslab convert"""

import argparse
from pathlib import Path

from simulator.cli.common import notify, save
from simulator.formats.files import open_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="IN")
    parser.add_argument("output", type=Path, metavar="OUT")


def run(options: argparse.Namespace) -> None:
    content, repairs = open_file(options.source)
    notify(*repairs, about=options.source)
    save(content, options.output)
