"""snnslab train"""

import argparse
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

from simulator.analysis.scores import brief, evaluate
from simulator.cli.common import assignment, check_outputs, count, notify, number_list, save
from simulator.cli.running import add_files, load_network, load_patterns
from simulator.errors import FileError, UserError
from simulator.formats.files import check_name
from simulator.formats.text import replacing
from simulator.i18n import tr
from simulator.kernel.initialise import METHODS, initialise, is_blank
from simulator.kernel.pacing import Pacer
from simulator.kernel.rules import RULES, rule_named
from simulator.kernel.stopping import Stopping, Watcher
from simulator.kernel.trainer import Trainer
from simulator.model.network import Network
from simulator.model.patterns import PatternSet


def add_arguments(parser: argparse.ArgumentParser) -> None:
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
    add("--init", metavar="NAME", help=tr("draw new weights first: ") + ", ".join(METHODS))
    add("--init-params", type=number_list, metavar="-1,1", help=tr("the range of the new weights"))
    add("--valid", type=Path, metavar="PAT", help=tr("also measure the error on these patterns"))
    add("--log", type=Path, metavar="LOG.csv", help=tr("write each epoch's error"))
    add("-o", "--output", type=Path, metavar="NET", help=tr("save the trained network"))
    parser.epilog = _rules_help()


def _rules_help() -> str:
    lines = [tr("rules, with their parameters in order and their defaults:")]
    for rule in RULES.values():
        lines.append(f"\n  {rule.name}: {tr(rule.summary)}")
        lines += [f"    {f'{p.name}={p.default:g}':<20}{tr(p.help)}" for p in rule.parameters]
    return "\n".join(lines)


def run(options: argparse.Namespace) -> int:
    check_outputs([options.log], [options.network, options.patterns, options.valid])
    check_outputs([options.output], [options.patterns, options.valid, options.log])
    if options.output:
        check_name(Network, options.output)
    network = load_network(options)
    patterns = load_patterns(network, options.patterns)
    validation = load_patterns(network, options.valid) if options.valid else None
    if validation and not validation.output_count:
        raise FileError(tr("validation patterns need targets"), path=options.valid)
    rule = rule_named(options.learn or network.learning_function)
    settings = rule.settings(options.params, dict(options.set))
    if settings.get("rate") == 0 and len(options.params or ()) == 2 and options.params[1] >= 1:
        raise UserError(tr("In --params, commas separate the numbers: write 0.2, not 0,2."))

    if options.init or options.init_params:
        network = initialise(network, options.seed, options.init or METHODS[0], options.init_params)
    elif rule.follows_gradient and is_blank(network):
        notify(tr("All weights were zero, which cannot learn, so random ones were drawn."))
        network = initialise(network, options.seed)
    network = replace(network, learning_function=rule.name)
    trainer = Trainer(network, patterns, rule, settings, options.seed, not options.no_shuffle)

    with _catching_interrupt() as interrupted, ExitStack() as stack:
        log = stack.enter_context(replacing(options.log)) if options.log else None
        _train(trainer, options.epochs, validation, log, interrupted)
        if options.output:
            save(trainer.network, options.output)
    parts = [tr("Epoch {epoch}").format(epoch=trainer.epoch)]
    parts += evaluate(trainer.network, patterns, trainer.layout).summary()
    if validation:
        sse = evaluate(trainer.network, validation, trainer.layout).sse or 0.0
        parts.append(tr("validation SSE {sse}").format(sse=brief(sse)))
    print(" · ".join(parts))
    if trainer.diverged:
        raise UserError(trainer.divergence_message())
    if interrupted.is_set():
        notify(tr("Interrupted; the results so far were kept."))
        return 130
    return 0


@contextmanager
def _catching_interrupt() -> Iterator[threading.Event]:
    """Ctrl+C ends the run between two patterns, so that the weights can still be saved."""
    interrupted = threading.Event()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, usual)


def _train(
    trainer: Trainer,
    epochs: int,
    validation: PatternSet | None,
    log: TextIO | None,
    interrupted: threading.Event,
) -> None:
    size, pacer = len(trainer.patterns), Pacer()
    if log:
        log.write("epoch,sse,mse" + (",valid_sse,valid_mse\n" if validation else "\n"))
    with tqdm(total=epochs, unit=" " + tr("epochs"), leave=False, disable=None) as bar:
        while trainer.epoch < epochs and not trainer.diverged:
            stop = trainer.epoch + 1 if validation and log else epochs
            for errors in pacer.pieces(trainer, stop * size, 0.1, Watcher(Stopping())):
                if len(errors):
                    bar.set_postfix_str(f"SSE {brief(errors[-1])}", refresh=False)
                    bar.update(len(errors))
                if log and len(errors):
                    tail = ""
                    if validation:
                        valid = evaluate(trainer.network, validation, trainer.layout).sse or 0.0
                        tail = f",{valid},{valid / len(validation)}"
                    numbered = enumerate(errors.tolist(), trainer.epoch - len(errors) + 1)
                    log.writelines(f"{n},{sse},{sse / size}{tail}\n" for n, sse in numbered)
                if interrupted.is_set():
                    return
