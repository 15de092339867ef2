"""The functions of `import simulator`. They give the numbers of the window and the command line."""

import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from simulator.analysis.assessment import Scores, assess, coding_problems
from simulator.analysis.classification import Criterion
from simulator.analysis.preprocessing import plan_import
from simulator.analysis.recipes import Recipe, Scaling, default_uses, uses_like
from simulator.analysis.scores import evaluate
from simulator.errors import UserError, quoted
from simulator.export.files import export_network
from simulator.formats.csv_writer import save_patterns
from simulator.formats.files import Content, open_as, open_file, save_file
from simulator.formats.tables import open_table
from simulator.i18n import tr
from simulator.kernel.activation import ACTIVATIONS
from simulator.kernel.checks import has_error, pattern_problems
from simulator.kernel.initialise import initialise, is_blank
from simulator.kernel.problems import refuse
from simulator.kernel.rules import rule_named
from simulator.kernel.stopping import Reason, Stopping, Watcher
from simulator.kernel.trainer import Trainer
from simulator.model.arrays import Floats
from simulator.model.kinds import kind_named
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import as_presented
from simulator.workspace.examples import EXAMPLES

FileName = str | os.PathLike[str]


def _warn(notices: Iterable[str]) -> None:
    for notice in notices:
        warnings.warn(notice, stacklevel=3)


def _check_choice(value: str, options: Iterable[str]) -> None:
    if value not in options:
        message = tr("There is no {name}; choose from {names}.")
        raise UserError(message.format(name=quoted(str(value)), names=", ".join(options)))


def _check_coding(network: Network, patterns: PatternSet) -> None:
    for problem in coding_problems(network, patterns):
        raise UserError(problem.message + " " + tr("Give load_table the option like=network."))


def load(path: FileName) -> Content:
    """A .net, .pat or .res file. What had to be repaired comes as a warning."""
    content, repairs = open_file(Path(path))
    _warn(repairs)
    return content


def example(name: str) -> tuple[Network, PatternSet]:
    """A bundled network, untrained, with its patterns."""
    by_name = {each.key: each for each in EXAMPLES}
    _check_choice(name, by_name)
    chosen = by_name[name]
    return open_as(Network, chosen.network_path)[0], open_as(PatternSet, chosen.patterns_path)[0]


def load_table(
    path: FileName,
    target: str | Sequence[str] | None = None,
    *,
    scale: bool = False,
    validation: float = 0.0,
    test: float = 0.0,
    seed: int = 1,
    like: PatternSet | Network | None = None,
) -> tuple[PatternSet | None, ...]:
    """A CSV, TSV, xlsx or ARFF table as training, validation and test patterns.

    A part that was not asked for is None. `like` codes the table as earlier data were coded.
    """
    if not (validation >= 0 and test >= 0 and validation + test < 1):
        raise UserError(tr("The validation and test shares must add up to less than 1."))
    table = open_table(Path(path))
    coding = None if like is None else like.coding
    if like is not None and coding is None:
        raise UserError(tr("this set was not imported from a table, so it has no coding"))
    names = [target] if isinstance(target, str) else target
    targets = None if names is None else [table.index(name) for name in names]
    uses = uses_like(table, coding) if coding else default_uses(table, targets)
    scaling = Scaling.UNIT if scale else Scaling.NONE
    recipe = Recipe(tuple(uses), scaling, validation=validation, test=test, seed=seed, like=coding)
    plan = plan_import(table, recipe)
    _warn([*table.notices, *plan.notices])
    return tuple(plan.sets())


def make_patterns(inputs: ArrayLike, targets: ArrayLike | None = None) -> PatternSet:
    """From arrays with a row per pattern. A flat array is one column."""
    given = [np.array(values, dtype=float) for values in (inputs, targets) if values is not None]
    sides = [values[:, None] if values.ndim == 1 else values for values in given]
    if any(
        side.ndim != 2 or len(side) != len(sides[0]) or not np.isfinite(side).all()
        for side in sides
    ):
        raise UserError(tr("Inputs and targets need finite numbers, and one row per pattern."))
    return PatternSet(sides[0], sides[1] if targets is not None else sides[0][:, :0])


def new(
    layers: str,
    seed: int = 1,
    hidden: str = "Act_Logistic",
    output: str = "Act_Logistic",
    *,
    kind: str = "mlp",
    patterns: PatternSet | None = None,
) -> Network:
    """A layered network, such as "8-3-8", with random weights and these activation functions.

    Some kinds have functions of their own, and place their centres among `patterns`.
    """
    for function in (hidden, output):
        _check_choice(function, ACTIVATIONS)
    first, *rest = kind_named(kind).layers(layers)
    functions = [hidden] * (len(rest) - 1) + [output]
    rest = [each._replace(activation_function=f) for each, f in zip(rest, functions, strict=False)]
    network = kind_named(kind).network([first, *rest])
    if patterns is not None:
        refuse(pattern_problems(network, patterns))
    return initialise(network, seed, patterns=patterns)


@dataclass(frozen=True, eq=False)
class Trained:
    network: Network
    errors: Floats  # The SSE of each epoch that was trained.
    epoch: int  # The one whose weights `network` has.
    stopped: str  # "epochs", "target", "no_change", "validation", "finished" or "diverged".


def train(
    network: Network,
    patterns: PatternSet,
    rule: str | None = None,
    epochs: int = 1000,
    *,
    seed: int = 1,
    shuffle: bool = True,
    validation: PatternSet | None = None,
    target_sse: float = 0.0,
    still_epochs: int = 0,
    patience: int = 0,
    **parameters: float | str,
) -> Trained:
    """Train a copy of the network. `parameters` are the rule's, such as rate=0.5."""
    chosen = rule_named(rule or network.learning_function)
    if chosen.needs_a_start and is_blank(network):
        _warn([tr("All weights were zero, which cannot learn, so random ones were drawn.")])
        network = initialise(network, seed, patterns=patterns)
    if validation is not None:
        refuse(pattern_problems(network, validation))
        if not has_error(network, validation):
            raise UserError(tr("validation patterns need targets"))
        validation = as_presented(validation, network)
    network = replace(network, learning_function=chosen.name)
    settings = {**chosen.usual_settings(network), **parameters}
    trainer = Trainer(network, patterns, chosen, settings, seed, shuffle)
    watcher = Watcher(Stopping(target_sse, still_epochs, patience), validation)
    errors = watcher.present(trainer, epochs * len(trainer.patterns))
    if trainer.diverged:
        _warn([trainer.divergence_message()])
    kept = watcher.result(trainer)
    return Trained(kept.network, errors, kept.epoch, (watcher.reason or Reason.EPOCHS).name.lower())


def predict(network: Network, inputs: PatternSet | ArrayLike) -> Floats:
    """The outputs, a row per pattern. Without output units, the hidden units answer.

    Plain arrays are in your own units, and so are the answers. A pattern set is already scaled,
    and so is answered in the network's numbers.
    """
    if isinstance(inputs, PatternSet):
        _check_coding(network, inputs)
        return evaluate(network, inputs).answers
    rows, count = np.array(inputs, dtype=float), len(network.inputs)
    patterns = make_patterns(rows[None] if rows.ndim == 1 and count > 1 else rows)
    refuse(pattern_problems(network, patterns))
    coding = network.coding
    no_outputs = not len(network.outputs)
    if not (
        coding and coding.fits(count, coding.output_count if no_outputs else len(network.outputs))
    ):
        return evaluate(network, patterns).answers
    offset, scale = np.transpose([(column.offset, column.scale) for column in coding.unit_columns])
    scaled = make_patterns((patterns.inputs - offset[:count]) / scale[:count])
    answers = evaluate(network, scaled).answers
    return answers if no_outputs else answers * scale[count:] + offset[count:]


def score(network: Network, patterns: PatternSet, rule: str = "wta") -> Scores:
    """`rule` says when a pattern counts as right: "wta", "402040" or "band"."""
    _check_choice(rule, [each.value for each in Criterion])
    if not len(network.outputs):
        raise UserError(tr("The network has no output units."))
    _check_coding(network, patterns)
    found = evaluate(network, patterns)
    return assess(found.patterns, found.outputs, network, Criterion(rule))


def save(content: Content | Trained, path: FileName) -> None:
    """As the name's ending says: .net, .pat or .res; .c, .py or .onnx for a network; or .csv."""
    path, content = Path(path), content.network if isinstance(content, Trained) else content
    if isinstance(content, Network) and path.suffix.lower() in (".c", ".py", ".onnx"):
        export_network(content, path)
    elif isinstance(content, PatternSet) and path.suffix.lower() in (".csv", ".tsv"):
        save_patterns(content, path)
    else:
        _warn(save_file(content, path))
