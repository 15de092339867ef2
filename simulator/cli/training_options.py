"""The options that say how to train, for `train` and `experiment`."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from simulator.cli.common import amount, assignment, count, number_list
from simulator.cli.running import add_files, load_network, load_patterns
from simulator.errors import FileError, UserError
from simulator.i18n import tr
from simulator.kernel.checks import has_error
from simulator.kernel.initialise import STARTS
from simulator.kernel.parameters import Parameter, Settings
from simulator.kernel.rule import Rule
from simulator.kernel.rules import RULES, rule_named
from simulator.kernel.stopping import Stopping
from simulator.model.network import Network
from simulator.model.patterns import PatternSet


class TrainingOptions(NamedTuple):
    network: Network  # With the file's weights.
    patterns: PatternSet
    validation: PatternSet | None
    rule: Rule
    settings: Settings
    stopping: Stopping
    init_method: str | None  # None unless new weights were asked for; empty for the usual ones.
    init_limits: list[float] | None
    seed: int
    shuffle: bool
    epochs: int


def add_training_options(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add = parser.add_argument
    add("--learn", metavar="NAME", help=tr("the learning rule (default: the network's own)"))
    add(
        "--params",
        type=number_list,
        metavar="0.2,0",
        help=tr("its parameters in order; as in SNNS, those left out are 0"),
    )
    add(
        "--set",
        type=assignment,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=tr("one parameter by name; may be repeated"),
    )
    add("--epochs", type=count, default=1000, metavar="N", help=tr("default: 1000"))
    add("--no-shuffle", action="store_true", help=tr("present the patterns in file order"))
    add("--seed", type=count, default=1, metavar="N", help=tr("default: 1"))
    add("--init", metavar="NAME", help=tr("draw new weights first: ") + ", ".join(STARTS))
    add(
        "--init-params",
        type=number_list,
        metavar="-1,1",
        help=tr("their range, or that method's parameters in order"),
    )
    add("--valid", type=Path, metavar="PAT", help=tr("also measure the error on these patterns"))
    add("--stop-sse", type=amount, default=0.0, metavar="X", help=tr("stop at this training error"))
    add(
        "--stop-still",
        type=count,
        default=0,
        metavar="N",
        help=tr("stop after N epochs without progress"),
    )
    add(
        "--patience",
        type=count,
        default=0,
        metavar="N",
        help=tr("stop N epochs after the lowest validation error, and keep the best weights"),
    )
    parser.epilog = _rules_help()


def _explained(parameter: Parameter) -> str:
    words = ", ".join(choice.word for choice in parameter.choices)
    return tr(parameter.help) + (f" ({words})" if words else "")


def _rules_help() -> str:
    lines = [tr("rules, with their parameters in order and their defaults:")]
    for rule in RULES.values():
        lines.append(f"\n  {rule.name}: {tr(rule.summary)}")
        lines += [
            f"    {f'{p.name}={p.written(p.default)}':<20}{_explained(p)}" for p in rule.parameters
        ]
    return "\n".join(lines)


def read_training_options(options: argparse.Namespace) -> TrainingOptions:
    network = load_network(options)
    patterns = load_patterns(network, options.patterns, options.subpattern)
    validation = (
        load_patterns(network, options.valid, options.subpattern) if options.valid else None
    )
    if validation and not has_error(network, validation):
        raise FileError(tr("validation patterns need targets"), path=options.valid)
    rule = rule_named(options.learn or network.learning_function)
    usual = rule.usual_settings(network) if options.params is None else {}
    settings = rule.settings(options.params, usual | dict(options.set))
    if settings.get("rate") == 0 and len(options.params or ()) == 2 and options.params[1] >= 1:
        raise UserError(tr("In --params, commas separate the numbers: write 0.2, not 0,2."))

    return TrainingOptions(
        replace(network, learning_function=rule.name),
        patterns,
        validation,
        rule,
        settings,
        Stopping(options.stop_sse, options.stop_still, options.patience),
        options.init or ("" if options.init_params else None),
        options.init_params,
        options.seed,
        not options.no_shuffle,
        options.epochs,
    )
