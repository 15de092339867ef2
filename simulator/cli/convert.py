"""snnslab convert"""

import argparse
from pathlib import Path

from simulator.cli.common import check_outputs, load, notify, save
from simulator.cli.importing import (
    CODING,
    READING,
    add_table_options,
    plan_table,
    read_table,
    refuse_options,
)
from simulator.formats.csv_writer import save_patterns, save_table
from simulator.formats.files import TABLE_SUFFIXES as SUFFIXES
from simulator.formats.files import check_name, is_table, open_file
from simulator.formats.tables import check_table_name
from simulator.formats.text import naming
from simulator.i18n import tr, trn
from simulator.model.patterns import PatternSet

_PART_NAMES = ("train", "valid", "test")
_ALSO_SNNS = (".txt", ".dat", ".data")  # People save SNNS files under these names too.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="IN")
    parser.add_argument("output", type=Path, metavar="OUT")
    parser.add_argument(
        "--decimal-comma",
        action="store_true",
        help=tr("write CSV with semicolons and decimal commas"),
    )
    add_table_options(parser)


def run(options: argparse.Namespace) -> None:
    source, output = options.source, options.output
    to_table = output.suffix.lower() in set(SUFFIXES) - set(_ALSO_SNNS)
    if to_table:
        check_table_name(output)
    if is_table(source):
        _convert_table(options, to_table)
        return
    refuse_options(options, READING + CODING, tr("{option} is for CSV, TSV, xlsx and ARFF files."))
    if to_table:
        check_outputs([output], [source])
        save_patterns(load(PatternSet, source), output, options.decimal_comma)
    else:
        content, repairs = open_file(source)
        notify(*repairs, about=source)
        save(content, output)


def _convert_table(options: argparse.Namespace, to_table: bool) -> None:
    source, output = options.source, options.output
    check_outputs([output], [source, options.like])
    if to_table and all(getattr(options, name) is None for name in CODING):
        with naming(source):
            save_table(read_table(source, options), output, options.decimal_comma)
        return
    if not to_table:
        check_name(PatternSet, output)
    sets = plan_table(source, options).sets()
    files = {
        output.with_stem(f"{output.stem}_{name}") if options.split else output: patterns
        for name, patterns in zip(_PART_NAMES, sets, strict=True)
        if patterns
    }
    check_outputs(list(files), [source, options.like])
    for path, patterns in files.items():
        if to_table:
            save_patterns(patterns, path, options.decimal_comma)
        else:
            save(patterns, path)
        if options.split:
            size = trn("{count} pattern", "{count} patterns", len(patterns))
            notify(size.format(count=len(patterns)), about=path)
