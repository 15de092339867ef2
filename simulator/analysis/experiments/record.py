"""An experiment as plain JSON data, and back. What is read may come from anyone."""

import math
from dataclasses import astuple
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct, structs

from simulator.analysis.experiments.plan import ExperimentPlan, ProtocolSets
from simulator.analysis.experiments.runs import (
    CURVE_POINTS,
    RunDetails,
    RunRow,
    Score,
    curve_epochs,
    tabulated_weights,
)
from simulator.analysis.experiments.statistics import Band
from simulator.analysis.experiments.variations import KNOBS, Setup, Variation
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.formats.snns.pat.reader import parse_patterns
from simulator.formats.snns.pat.writer import patterns_text
from simulator.formats.validation import (
    Count,
    Finite,
    NotNegative,
    PositiveCount,
    Record,
    checked,
    member_named,
    within,
)
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.stopping import Reason, Stopping
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet


class _SavedStopping(Struct, array_like=True, forbid_unknown_fields=True):
    target_sse: NotNegative
    still_epochs: Count
    patience: Count
    mse_change: NotNegative = 0.0
    all_right: bool = False


class _SavedPlan(Struct):
    network: str
    patterns: str
    validation: str | None
    rule: str
    settings: dict[str, Finite]
    epochs: Count
    shuffle: bool
    stopping: _SavedStopping
    init_method: str
    init_limits: tuple[Finite, ...]
    hidden: str | None
    activation: str | None
    runs: Count
    vary: list[str]
    folds: Count
    seed: Count
    protocol: tuple[str | None, str | None] | None = None


class _SavedScore(Struct):
    patterns: PositiveCount
    sse: NotNegative | None
    correct: Count | None
    topographic_error: Annotated[float, Meta(ge=0, le=1)] | None = None


class _SavedDetails(Struct):
    first: list[Finite | None]
    last: list[Finite | None]
    test: list[Finite | None]
    unlabelled: list[Finite | None]
    errors: list[Finite | None]
    right: Count | None


class _SavedRow(Struct):
    combination: Count
    seed: Count
    epochs: Count
    kept_epoch: Count
    stopped: str
    distinct_codes: Count
    binary: bool | None
    training: _SavedScore
    validation: _SavedScore | None = None
    held_out: _SavedScore | None = None
    details: _SavedDetails | None = None


class _SavedBand(Struct):
    epochs: list[Annotated[float, Meta(ge=1, le=2**62)]]
    lower: list[NotNegative | None]
    median: list[NotNegative | None]
    upper: list[NotNegative | None]


class SavedExperiment(Struct):
    plan: _SavedPlan
    runs: list[_SavedRow]
    curves: list[_SavedBand]


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _set_text(patterns: PatternSet | None) -> str | None:
    return "".join(patterns_text(patterns)) if patterns else None


def _set_in(text: str | None) -> PatternSet | None:
    return None if text is None else parse_patterns(text)[0]


def plan_record(plan: ExperimentPlan) -> Record:
    setup = plan.setup
    return {
        "network": "".join(network_text(plan.network)),
        "patterns": "".join(patterns_text(plan.patterns)),
        "validation": _set_text(plan.validation),
        "protocol": plan.protocol and list(map(_set_text, plan.protocol)),
        "rule": setup.rule,
        "settings": dict(setup.settings),
        "epochs": setup.epochs,
        "shuffle": setup.shuffle,
        "stopping": list(astuple(setup.stopping)),
        "init_method": setup.init_method,
        "init_limits": list(setup.init_limits),
        "hidden": None if setup.hidden is None else KNOBS["hidden"].write(setup.hidden),
        "activation": setup.activation,
        "runs": plan.runs,
        "vary": list(map(str, plan.variations)),
        "folds": plan.folds,
        "seed": plan.seed,
    }


def read_plan(saved: _SavedPlan) -> ExperimentPlan:
    setup = Setup(
        {each.name: each.default for each in rule_named(saved.rule).options} | saved.settings,
        saved.epochs,
        saved.seed,
        saved.shuffle,
        Stopping(*structs.astuple(saved.stopping)),
        saved.init_method,
        saved.init_limits,
        rule=rule_named(saved.rule).name,
        hidden=None if saved.hidden is None else KNOBS["hidden"].read(saved.hidden),
        activation=None if saved.activation is None else KNOBS["activation"].read(saved.activation),
    )
    network = parse_network(saved.network)[0]
    setup.with_new_weights(network, None)  # For its complaints.
    return ExperimentPlan(
        network,
        parse_patterns(saved.patterns)[0],
        setup,
        saved.runs,
        tuple(map(Variation.parse, saved.vary)),
        saved.folds,
        _set_in(saved.validation),
        _protocol_sets(*saved.protocol) if saved.protocol else None,
    )


def _protocol_sets(test: str | None, unlabelled: str | None) -> ProtocolSets:
    sets = ProtocolSets(_set_in(test), _set_in(unlabelled))
    if any(each.dimensions for each in sets if each) or (sets.test and not sets.test.output_count):
        raise ValueError("the protocol's patterns cannot be tabulated")
    return sets


def row_record(row: RunRow) -> Record:
    scores = {"training": row.training, "validation": row.validation, "held_out": row.held_out}
    return {
        "combination": row.key.combination,
        "seed": row.key.seed,
        "epochs": row.epochs,
        "kept_epoch": row.kept_epoch,
        "stopped": row.reason.name.lower(),
        "distinct_codes": row.distinct_codes,
        "binary": row.binary,
        **({"details": _details_record(row.details)} if row.details else {}),
    } | {name: s._asdict() | {"sse": _finite(s.sse)} for name, s in scores.items() if s}


def read_row(saved: _SavedRow, plan: ExperimentPlan) -> RunRow:
    count = len(plan.combinations)
    turn = within("seed", saved.seed, plan.seed, plan.seed + plan.total // count - 1) - plan.seed
    key = plan.key(turn * count + within("combination", saved.combination, 0, count - 1))
    epochs = within("epochs", saved.epochs, 0, plan.combinations[key.combination].setup.epochs)
    return RunRow(
        key,
        epochs,
        within("kept_epoch", saved.kept_epoch, 0, epochs),
        member_named(saved.stopped, Reason),
        _score(saved.training),
        _score(checked(saved.validation, _SavedScore, "validation")) if plan.validation else None,
        _score(checked(saved.held_out, _SavedScore, "held_out")) if plan.folds else None,
        within("distinct_codes", saved.distinct_codes, 0, saved.training.patterns),
        saved.binary,
        _read_details(checked(saved.details, _SavedDetails, "details"), plan, epochs)
        if plan.protocol
        else None,
    )


def _details_record(details: RunDetails) -> Record:
    names = "first", "last", "test", "unlabelled", "errors"
    arrays = {name: getattr(details, name).ravel().tolist() for name in names}
    return {name: list(map(_finite, each)) for name, each in arrays.items()} | {
        "right": details.right
    }


def _floats(values: list[float | None], *shape: int) -> Floats:
    """NumPy reads None as NaN."""
    return np.array(values, dtype=float).reshape(shape or -1)


def _read_details(saved: _SavedDetails, plan: ExperimentPlan, epochs: int) -> RunDetails:
    assert plan.protocol
    weights = len(tabulated_weights(plan.wiring(plan.setup))) if saved.first else 0
    test, unlabelled = (len(each) if each else 0 for each in plan.protocol)
    outputs, sampled = len(plan.network.outputs), curve_epochs(epochs)
    return RunDetails(
        _floats(saved.first, weights),
        _floats(saved.last, weights),
        saved.right and within("right", saved.right, 0, len(plan.patterns)),
        _floats(saved.test, test, outputs),
        _floats(saved.unlabelled, unlabelled, outputs),
        sampled,
        _floats(saved.errors, len(sampled)),
    )


def _score(saved: _SavedScore) -> Score:
    correct = saved.correct and within("correct", saved.correct, 0, saved.patterns)
    sse = math.inf if saved.sse is None else saved.sse
    return Score(saved.patterns, sse, correct, saved.topographic_error)


def band_record(band: Band) -> Record:
    return {name: list(map(_finite, values.tolist())) for name, values in band._asdict().items()}


def read_band(saved: _SavedBand) -> Band:
    lists = structs.astuple(saved)
    if any(len(each) != len(lists[0]) or len(each) > CURVE_POINTS for each in lists):
        raise ValueError("a curve has the wrong length")
    return Band(*map(_floats, lists))
