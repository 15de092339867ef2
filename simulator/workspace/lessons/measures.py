"""What a lesson can measure in the session."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from simulator.analysis.experiments.results import REASON_LABELS
from simulator.analysis.experiments.statistics import SUCCESSES
from simulator.analysis.experiments.variations import knob_named
from simulator.analysis.explain.phases import Kind
from simulator.analysis.metrics.scores import Evaluation, brief, judging_error
from simulator.analysis.views.fitted_curve import is_monthly, is_series
from simulator.analysis.views.labels import short_names
from simulator.analysis.views.weight_tables import BIAS, Weight
from simulator.formats.validation import one_of
from simulator.i18n import decimal, tr, tr_later
from simulator.kernel.graph.error_measures import WRONG_PATTERNS
from simulator.kernel.graph.unit_functions import ACTIVATIONS
from simulator.kernel.graph.updates import update_of
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.stopping import Reason
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import if_presentable
from simulator.workspace.interactive.answers import Answers
from simulator.workspace.interactive.recall_input import RecallInput
from simulator.workspace.lessons import layer_measures, words
from simulator.workspace.lessons.words import Reader, Scope
from simulator.workspace.pictures import lesson_words as pictures
from simulator.workspace.session import Session
from simulator.workspace.stacks import lesson_measures as stacks
from simulator.workspace.state import OpenSet, SetRole, State

_LONGEST_CYCLE = 12
PHASES = {
    Kind.PRESENT: tr_later("present"),
    Kind.FORWARD: tr_later("forward"),
    Kind.ERROR: tr_later("error"),
    Kind.DELTAS: tr_later("deltas"),
    Kind.UPDATE: tr_later("update"),
}
_RMSE_LABELS = {
    SetRole.TRAINING: tr_later("Training error (RMSE)"),
    SetRole.VALIDATION: tr_later("Validation error (RMSE)"),
    SetRole.TEST: tr_later("Test error (RMSE)"),
}
DAMAGE_LABELS = {
    "link_share": tr_later("Share of links off"),
    "unit_share": tr_later("Share of units off"),
    "noise": tr_later("Weight noise"),
}


class Case(NamedTuple):
    """What is judged. A measure gives None where it has no meaning for it."""

    session: Session
    original: State  # The documents as the lesson gave them.
    on: SetRole | None = None  # The set that is scored, if not the one on show.
    trusted_sets: tuple[OpenSet, ...] | None = None  # To score on, in place of the session's.

    @property
    def scope(self) -> Scope:
        """If the set to be scored is not there, it has no sets."""
        scope = Scope.of(self.session)
        if self.on is None:
            return scope
        sets = scope.sets if self.trusted_sets is None else self.trusted_sets
        return Scope(scope.network, tuple(each for each in sets if each.role is self.on))

    @property
    def evaluation(self) -> Evaluation | None:
        """The shown set is scored with any damage. A large set waits until training stops."""
        answers, state = self.session.view.answers, self.session.documents.state
        if self.on:
            answers = _answers(state.expecting, next((s.patterns for s in self.scope.sets), None))
        affordable = answers.available and (answers.quick or not self.session.runs.running)
        return answers.evaluation if affordable else None

    @property
    def patterns(self) -> PatternSet:
        return self.scope.sets[self.scope.shown].patterns


@lru_cache(maxsize=3)  # Several checks usually ask about the same network and set.
def _answers(network: Network, patterns: PatternSet | None) -> Answers:
    return Answers(network, patterns and if_presentable(patterns, network))


@dataclass(frozen=True)
class _Scored:
    """Takes a measure from the network's answers to a set."""

    score: Callable[[Evaluation], Any]

    def __call__(self, case: Case) -> Any:
        found = case.evaluation
        return self.score(found) if found and found.sse is not None else None


def _correct(found: Evaluation) -> int | None:
    return None if found.correct is None else int(found.correct.sum())


def _correct_label(scope: Scope) -> str:
    """The status line's word is kept for where both count the same: one output, or votes."""
    network = scope.network
    if len(network.outputs) == 1 or judging_error(network) is WRONG_PATTERNS:
        return tr("Correct patterns")
    return tr("Patterns with every output on its target's side")


def _recognised(found: Evaluation) -> int | None:
    return None if found.right is None else int(found.right.sum())


def _accuracy(found: Evaluation) -> float | None:
    return None if found.right is None else float(found.right.mean())


def _percentage(share: float) -> str:
    return f"{decimal(100 * share, '.4g')}%"


def _in_units(patterns: PatternSet, squared: float) -> float:
    scale = patterns.coding.output_fields[0].column.scale if patterns.coding else 1.0
    return math.sqrt(squared / len(patterns)) * abs(scale)


def _rmse(found: Evaluation) -> float | None:
    if not found.outputs.size:
        return None
    errors = found.patterns.targets[:, 0] - found.outputs[:, 0]
    return _in_units(found.patterns, float(errors @ errors))


def _rmse_label(scope: Scope) -> str:
    role = scope.sets[scope.shown].role if scope.sets else SetRole.SPARE
    return tr(_RMSE_LABELS[role]) if role in _RMSE_LABELS else tr("Typical error (RMSE)")


def _naive(found: Evaluation) -> float | None:
    """The naive forecast says that the next value will be the same as the last."""
    patterns = found.patterns
    if not is_series(patterns):
        return None
    errors = patterns.targets[:, 0] - patterns.inputs[:, -patterns.output_count]
    return _in_units(patterns, float(errors @ errors))


def _naive_label(scope: Scope) -> str:
    if scope.sets and is_monthly(scope.sets[scope.shown].patterns):
        return tr("Repeating this month")
    return tr("Repeating the last value")


def _against_naive(found: Evaluation) -> float | None:
    naive, rmse = _naive(found), _rmse(found)
    return rmse / naive if naive and rmse is not None else None


def _output(case: Case, row: int, output: int) -> float | None:
    found = case.evaluation
    return float(found.outputs[row, output]) if found else None


def _flipped(case: Case) -> int | None:
    session, shown = case.session, case.session.view.shown_set
    original = case.original.with_role(shown.role) if shown else None
    if not original or original.patterns.inputs.shape != case.patterns.inputs.shape:
        return None
    now, before = (each.inputs[session.view.row] for each in (case.patterns, original.patterns))
    return int((now != before).sum())


def _runners(case: Case) -> int | None:
    run = case.session.runs.current
    return 1 + len(run.rivals) if run else None


def _cycle(case: Case) -> int | None:
    """After how many epochs the error is the same again: 1 at rest, and 0 if it never is."""
    run = case.session.runs.current
    if not run or run.trainer.epoch < 2 * _LONGEST_CYCLE or run.curve.width > 1:
        return None
    errors = run.curve.until(run.trainer.epoch).low
    for length in range(1, _LONGEST_CYCLE + 1):
        earlier = errors[-_LONGEST_CYCLE - length : -length]
        if np.allclose(earlier, errors[-_LONGEST_CYCLE:], rtol=1e-3, atol=1e-12):
            return length
    return 0


def _turns(case: Case) -> int | None:
    if not (run := case.session.runs.current):
        return None
    moments, size = run.moments(), run.trainer.layout.size
    path = {each.presented: each.state.vector for each in moments if each.layout.size == size}
    steps = np.diff(list(path.values())[-22:], axis=0)  # The first is only there to turn from.
    steps = steps[abs(steps).max(axis=1, initial=0) > 1e-3]  # Trembling at rest is no turn.
    return int(((steps[1:] * steps[:-1]).sum(axis=1) < 0).sum())


def _parameter(case: Case, name: str) -> float | None:
    rule = case.session.documents.rule
    return (
        rule.settings(named=case.session.documents.state.training.settings)[name] if rule else None
    )


def _parameter_label(scope: Scope, name: str) -> str:
    rule = rule_named(scope.network.learning_function)
    return next(tr(each.label) for each in rule.all_parameters if each.name == name)


def _weight_label(scope: Scope, weight: Weight) -> str:
    network = scope.network
    function = ACTIVATIONS.get(network.units[weight.target].activation_function)
    if weight.source == BIAS and function and function.bias_input < 0:
        name = (short_names(network) or range(1, len(network.units) + 1))[weight.target]
        return tr("Threshold of {unit}").format(unit=name)
    label = weight.label(network)
    return label[0].upper() + label[1:]


def _cell_label(text: str) -> Callable[[Scope, int, int], str]:
    def label(scope: Scope, row: int, output: int) -> str:
        return tr(text).format(number=output + 1, name=_row_name(scope, row))

    return label


def _row_name(scope: Scope, row: int) -> str:
    return scope.sets[scope.shown].patterns.label(row)


def _phase_named(scope: Scope, word: str) -> Kind:
    return Kind[one_of(word, list(PHASES.values())).upper()]


def _reason_named(scope: Scope, word: str) -> Reason:
    return Reason[one_of(word, [each.name.lower() for each in Reason]).upper()]


def _success(case: Case, name: str) -> float | None:
    result = case.session.experiments.result
    rates = [rate for at in result.groups if (rate := result.rate(name, at))] if result else []
    runs = sum(rate.runs for rate in rates)
    return sum(rate.successes for rate in rates) / runs if runs else None


def _varied(scope: Scope, word: str) -> str:
    knob_named(word)  # For its complaint.
    return word.lower()


def _best(case: Case, name: str) -> float | None:
    """Values that are no numbers, such as the layers 4-4, cannot be compared."""
    result = case.session.experiments.result
    if not result or result.best is None:
        return None
    names = (each.name for each in result.plan.variations)
    values = dict(zip(names, result.plan.combinations[result.best].values, strict=True))
    try:
        return float(values.get(name, ""))
    except ValueError:
        return None


class Measure(NamedTuple):
    form: str
    label: str | Callable[..., str]
    take: Callable[..., Any]
    readers: tuple[Reader, ...] = ()
    wanted: Reader = words.value
    name_of: Callable[[Scope, Any], str] | None = None  # For values that are no numbers.
    written: Callable[[float], str] = brief

    @property
    def is_score(self) -> bool:
        """Whether it sums up the answers to a pattern set."""
        return isinstance(self.take, _Scored)

    def named(self, scope: Scope, *values: Any) -> str:
        return tr(self.label) if isinstance(self.label, str) else self.label(scope, *values)

    def shown(self, scope: Scope, value: Any) -> str:
        return self.name_of(scope, value) if self.name_of else self.written(value)


MEASURES = {
    measure.form.split()[0]: measure
    for measure in (
        Measure("epoch", tr_later("Epoch"), lambda case: case.session.runs.epoch),
        Measure(
            "presented",
            tr_later("Patterns presented"),
            lambda case: (
                case.session.runs.current.trainer.presented if case.session.runs.current else 0
            ),
        ),
        Measure("seed", tr_later("Seed"), lambda case: case.session.documents.state.training.seed),
        Measure(
            "sse",
            lambda scope: tr(update_of(scope.network).error.sum_name),
            _Scored(lambda found: found.sse),
        ),
        Measure(
            "mse",
            tr_later("Mean error per pattern (MSE)"),
            _Scored(lambda found: (found.sse or 0.0) / len(found.patterns)),
        ),
        Measure(
            "accuracy",
            tr_later("Accuracy"),
            _Scored(_accuracy),
            wanted=words.share,
            written=_percentage,
        ),
        Measure("correct", _correct_label, _Scored(_correct)),
        Measure("recognised", tr_later("Patterns whose own class wins"), _Scored(_recognised)),
        Measure(
            "codes",
            tr_later("Distinct codes"),
            _Scored(lambda found: found.distinct_codes if found.has_codes else None),
        ),
        Measure(
            "categories",
            tr_later("Categories in use"),
            _Scored(lambda found: found.distinct_codes if found.update.has_categories else None),
        ),
        Measure(
            "hidden",
            tr_later("Hidden units"),
            lambda case: case.session.documents.network.hidden_count,
        ),
        Measure("links", tr_later("Links"), lambda case: case.session.documents.network.link_count),
        Measure("runners", tr_later("Runners"), _runners),
        Measure("rmse", _rmse_label, _Scored(_rmse)),
        Measure("naive", _naive_label, _Scored(_naive)),
        Measure(
            "against_naive",
            tr_later("Error as a share of the naive forecast's"),
            _Scored(_against_naive),
        ),
        Measure("cycle", tr_later("Epochs until the error repeats"), _cycle),
        Measure("turns", tr_later("Turns in the last 20 steps"), _turns),
        Measure(
            "gradient LAYER",
            lambda scope, layer: tr("Gradient of layer {number}").format(number=layer),
            lambda case, layer: layer_measures.of_layer(case.session, "gradient", layer),
            (words.layer,),
        ),
        Measure(
            "spread LAYER",
            lambda scope, layer: tr("Spread of layer {number}").format(number=layer),
            lambda case, layer: layer_measures.of_layer(case.session, "spread", layer),
            (words.layer,),
        ),
        Measure(
            "shrinkage",
            tr_later("Gradient, output ÷ layer 1"),
            lambda case: layer_measures.shrinkage(case.session),
        ),
        Measure(
            "saturated",
            tr_later("Saturated units"),
            lambda case: layer_measures.hidden_share(case.session, "saturated"),
            wanted=words.share,
            written=_percentage,
        ),
        Measure(
            "dead",
            tr_later("Dead ReLUs"),
            lambda case: layer_measures.hidden_share(case.session, "dead"),
            wanted=words.share,
            written=_percentage,
        ),
        Measure(
            "marked_layer", tr_later("Marked layer"), lambda case: stacks.marked_layer(case.session)
        ),
        Measure(
            "marked_row",
            tr_later("Row of the marked unit"),
            lambda case: stacks.marked_place(case.session, 0),
        ),
        Measure(
            "marked_column",
            tr_later("Column of the marked unit"),
            lambda case: stacks.marked_place(case.session, 1),
        ),
        Measure(
            "filters", tr_later("Filters in use"), lambda case: stacks.filters_in_use(case.session)
        ),
        Measure(
            "wandered",
            tr_later("Distance from the pattern's code"),
            lambda case: pictures.wandered(case.session),
        ),
        Measure(
            "along",
            tr_later("Along the way"),
            lambda case: case.session.view.wandering.share,
            wanted=words.share,
            written=_percentage,
        ),
        Measure(
            "change",
            tr_later("Size of the change"),
            lambda case: case.session.view.change.size,
            wanted=words.share,
            written=_percentage,
        ),
        Measure(
            "accuracy_aimed",
            tr_later("Right with the aimed change"),
            lambda case: pictures.accuracy_under(case.session, is_aimed=True),
            wanted=words.share,
            written=_percentage,
        ),
        Measure(
            "accuracy_noisy",
            tr_later("Right with noise"),
            lambda case: pictures.accuracy_under(case.session, is_aimed=False),
            wanted=words.share,
            written=_percentage,
        ),
        Measure("flipped", tr_later("Changed inputs"), _flipped),
        Measure("spoilt", tr_later("Noise"), lambda case: RecallInput(case.session.view).noise),
        Measure("energy", tr_later("Energy"), lambda case: RecallInput(case.session.view).energy),
        Measure(
            "unlike", tr_later("Wrong pixels"), lambda case: RecallInput(case.session.view).wrong
        ),
        Measure(
            "unsettled",
            tr_later("Changes still to come"),
            lambda case: RecallInput(case.session.view).changes_left,
        ),
        Measure(
            "runs",
            tr_later("Runs of the experiment"),
            lambda case: (
                len(case.session.experiments.result.rows) if case.session.experiments.result else 0
            ),
        ),
        Measure(
            "folds",
            tr_later("Folds"),
            lambda case: (
                case.session.experiments.result and case.session.experiments.result.plan.folds
            ),
        ),
        Measure(
            "success correct|codes|binary|target",
            lambda scope, name: tr("{outcome}, as a share of the runs").format(
                outcome=tr(SUCCESSES[name].label)
            ),
            _success,
            (lambda scope, word: one_of(word, SUCCESSES),),
        ),
        Measure(
            "best SETTING",
            lambda scope, name: tr("{setting}, best on unseen patterns").format(
                setting=tr(knob_named(name).label)
            ),
            _best,
            (_varied,),
        ),
        Measure(
            "stopped",
            tr_later("Stopped by"),
            lambda case: case.session.runs.stop_reason,
            wanted=_reason_named,
            name_of=lambda scope, reason: tr(REASON_LABELS[reason]),
        ),
        Measure("parameter NAME", _parameter_label, _parameter, (words.parameter,), words.setting),
        Measure(
            "weight WEIGHT",
            _weight_label,
            lambda case, weight: weight.value(case.session.documents.network),
            (words.weight,),
        ),
        Measure(
            "output ROW OUTPUT",
            _cell_label(tr_later("Output {number} for {name}")),
            _output,
            (words.row, words.output),
        ),
        Measure(
            "target ROW OUTPUT",
            _cell_label(tr_later("Target {number} for {name}")),
            lambda case, row, output: float(case.patterns.targets[row, output]),
            (words.row, words.output),
        ),
        Measure(
            "damage links|units|noise",
            lambda scope, kind: tr(DAMAGE_LABELS[kind]),
            lambda case, kind: getattr(case.session.view.damage, kind),
            (words.damage_kind,),
        ),
        Measure(
            "rule",
            tr_later("Learning rule"),
            lambda case: case.session.documents.network.learning_function,
            wanted=words.rule,
            name_of=lambda scope, name: name,
        ),
        Measure(
            "pattern",
            tr_later("Presented pattern"),
            lambda case: None if case.session.view.by_hand else case.session.view.pattern,
            wanted=words.row,
            name_of=_row_name,
        ),
        Measure(
            "set",
            tr_later("Shown set"),
            lambda case: case.session.view.set_index,
            wanted=words.pattern_set,
            name_of=lambda scope, at: tr(scope.sets[at].role.value),
        ),
        Measure(
            "phase",
            tr_later("Phase"),
            lambda case: case.session.view.walk and case.session.view.walk.phase.kind,
            wanted=_phase_named,
            name_of=lambda scope, kind: tr(PHASES[kind]),
        ),
        Measure(
            "layer",
            tr_later("Layer at work"),
            lambda case: (case.session.view.walk and case.session.view.walk.phase.layer) or None,
        ),
    )
}
