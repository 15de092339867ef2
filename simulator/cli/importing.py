"""The options that say how a table is read and coded."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from simulator.analysis.recipes import Missing, Recipe, Scaling, default_uses, uses_like
from simulator.cli.common import count, load, notify, number_list
from simulator.errors import FileError, UserError
from simulator.formats.table_grid import ReadOptions
from simulator.formats.text import naming
from simulator.i18n import tr
from simulator.model.patterns import PatternSet
from simulator.model.table import Role, Table

if TYPE_CHECKING:
    from simulator.analysis.preprocessing import Plan

_SCALINGS = {
    "none": Scaling.NONE,
    "0..1": Scaling.UNIT,
    "-1..1": Scaling.SYMMETRIC,
    "standard": Scaling.STANDARD,
}
_DECIMALS = {"point": ".", "comma": ","}
READING = ("sheet", "header", "decimal", "na")
_FITTING = (
    "target",
    "no_target",
    "nominal",
    "input",
    "ignore",
    "names",
    "scale",
    "bipolar",
    "window",
)
CODING = (*_FITTING, "missing", "split", "seed", "like")


def add_table_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr("reading a table")).add_argument
    add("--sheet", metavar="NAME", help=tr("the sheet of a workbook, by name or number"))
    add(
        "--header",
        action=argparse.BooleanOptionalAction,
        help=tr("whether a row names the columns"),
    )
    add("--decimal", choices=_DECIMALS, help=tr("the decimal sign, where 1.234 could be either"))
    add("--na", action="append", metavar="TEXT", help=tr("count this as missing, as in --na -999"))

    about = tr("COLUMN is a name or a number from 1. Repeat an option, or list columns as a,b.")
    add = parser.add_argument_group(tr("coding a table"), about).add_argument
    for option, text in (
        ("--target", tr("what to predict (default: the last column)")),
        ("--nominal", tr("code as 1-of-n, although it holds numbers")),
        ("--input", tr("use as an input, although it looks like names")),
        ("--ignore", tr("leave out")),
    ):
        add(option, action="append", metavar="COLUMN", help=text)
    add("--names", metavar="COLUMN", help=tr("name the patterns after it"))
    add("--no-target", action="store_true", default=None, help=tr("make inputs only"))
    add("--scale", choices=_SCALINGS, help=tr("scale numbers (default: none)"))
    add("--bipolar", action="store_true", default=None, help=tr("1-of-n as -1 and 1, not 0 and 1"))
    add(
        "--missing",
        choices=[each.name.lower() for each in Missing],
        help=tr("fill in missing inputs, or drop their rows (default: mean)"),
    )
    add(
        "--split",
        type=_shares,
        metavar="70,15,15",
        help=tr("percentages for training, validation and test, or for training and test"),
    )
    add("--seed", type=count, metavar="N", help=tr("default: 1"))
    add("--window", type=count, metavar="N", help=tr("a series: predict each row from N before it"))
    add("--like", type=Path, metavar="TRAIN.pat", help=tr("code new data as that set was coded"))


def refuse_options(options: argparse.Namespace, names: tuple[str, ...], message: str) -> None:
    """An option that would have no effect is a misunderstanding."""
    for name in names:
        if getattr(options, name) is not None:
            raise UserError(message.format(option="--" + name.replace("_", "-")))


def _shares(text: str) -> tuple[float, float]:
    shares = number_list(text.replace("/", ",").replace(":", ",").replace("%", ""))
    total = sum(shares)
    if len(shares) not in (2, 3) or min(shares) < 0 or round(total, 6) not in (1, 100):
        raise argparse.ArgumentTypeError(tr("expected two or three shares that add up to 100"))
    return (shares[1] / total if len(shares) == 3 else 0.0), shares[-1] / total


def read_table(path: Path, options: argparse.Namespace) -> Table:
    decimal = _DECIMALS.get(options.decimal, "")
    from simulator.formats.tables import open_table  # `info` on other files starts without it.

    reading = ReadOptions(options.sheet or "", options.header, decimal, tuple(options.na or ()))
    table = open_table(path, reading)
    notify(*table.notices, about=path)
    return table


def plan_table(path: Path, options: argparse.Namespace) -> "Plan":
    from simulator.analysis.preprocessing import plan_import

    if options.like:
        refuse_options(options, _FITTING, tr("{option} cannot be used with --like, which sets it."))
    if options.no_target:
        refuse_options(options, ("target",), tr("{option} cannot be used with --no-target."))
    table = read_table(path, options)
    with naming(path):
        plan = plan_import(table, _recipe(table, options))
    notify(*plan.notices, about=path)
    return plan


def _columns(table: Table, words: list[str] | None) -> list[int]:
    names = [n for w in words or () for n in ([w] if table.find(w) is not None else w.split(","))]
    return [table.index(name.strip()) for name in names]


def _recipe(table: Table, options: argparse.Namespace) -> Recipe:
    like = None
    if options.like:
        if not (like := load(PatternSet, options.like).coding):
            cause = tr("this set was not imported from a table, so it has no coding")
            raise FileError(cause, path=options.like)
        uses = list(uses_like(table, like))
    else:
        roles = dict.fromkeys(_columns(table, options.input), Role.INPUT)
        roles |= dict.fromkeys(_columns(table, options.ignore), Role.IGNORED)
        roles |= {table.index(options.names): Role.NAMES} if options.names else {}
        targets = _columns(table, options.target) if options.target or options.no_target else None
        if roles.keys() & set(targets or ()):
            raise UserError(tr("A target cannot also be an input, ignored or the pattern names."))
        uses = list(default_uses(table, targets, roles))
        for at in _columns(table, options.nominal):
            uses[at] = uses[at]._replace(nominal=True)
    validation, test = options.split or (0.0, 0.0)
    return Recipe(
        tuple(uses),
        _SCALINGS[options.scale or "none"],
        Missing[(options.missing or "mean").upper()],
        off=-1.0 if options.bipolar else 0.0,
        validation=validation,
        test=test,
        seed=1 if options.seed is None else options.seed,
        window=options.window or 0,
        like=like,
    )
