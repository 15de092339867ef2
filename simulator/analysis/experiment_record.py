"""An experiment as plain JSON data, and back. What is read may come from anyone."""

import math
from dataclasses import astuple
from typing import Any, TypeVar

import numpy as np

from simulator.analysis.experiment_plan import ExperimentPlan, ProtocolSets, RunKey
from simulator.analysis.experiment_runs import (
    CURVE_POINTS,
    RunDetails,
    RunRow,
    Score,
    curve_epochs,
    tabulated_weights,
)
from simulator.analysis.experiment_statistics import Band
from simulator.analysis.variations import KNOBS, Setup, Variation
from simulator.formats.net_reader import parse_network
from simulator.formats.net_writer import network_text
from simulator.formats.pat_reader import parse_patterns
from simulator.formats.pat_writer import patterns_text
from simulator.kernel.rules import rule_named
from simulator.kernel.stopping import Reason, Stopping
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet

T = TypeVar("T")
Record = dict[str, Any]


def typed(value: object, kind: type[T]) -> T:
    if type(value) is not kind:  # To isinstance, True is a whole number.
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}")
    return value


def _count(value: object, most: float = 2**62) -> int:
    if not 0 <= (count := typed(value, int)) <= most:
        raise ValueError("a count is out of range")
    return count


def _number(value: object, lowest: float = -math.inf) -> float:
    """JSON does not tell 2.0 from 2."""
    number = float(value) if type(value) is int and abs(value) < 1e300 else typed(value, float)
    if not (math.isfinite(number) and number >= lowest):
        raise ValueError("a number is out of range")
    return number


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _set_text(patterns: PatternSet | None) -> str | None:
    return "".join(patterns_text(patterns)) if patterns else None


def _set_in(text: object) -> PatternSet | None:
    return None if text is None else parse_patterns(typed(text, str))[0]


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


def read_plan(record: Record) -> ExperimentPlan:
    stopping = typed(record["stopping"], list)
    target, still, patience, change, all_right = stopping + [0, False] * (len(stopping) == 3)
    hidden, activation = (
        None if record[name] is None else KNOBS[name].read(typed(record[name], str))
        for name in ("hidden", "activation")
    )
    setup = Setup(
        {typed(key, str): _number(each) for key, each in typed(record["settings"], dict).items()},
        _count(record["epochs"]),
        _count(record["seed"]),
        typed(record["shuffle"], bool),
        Stopping(
            _number(target, 0),
            _count(still),
            _count(patience),
            _number(change, 0),
            typed(all_right, bool),
        ),
        typed(record["init_method"], str),
        tuple(map(_number, typed(record["init_limits"], list))),
        rule=rule_named(typed(record["rule"], str)).name,
        hidden=hidden,
        activation=activation,
    )
    network, protocol = parse_network(typed(record["network"], str))[0], record.get("protocol")
    setup.with_new_weights(network, None)  # For its complaints.
    return ExperimentPlan(
        network,
        parse_patterns(typed(record["patterns"], str))[0],
        setup,
        _count(record["runs"]),
        tuple(Variation.parse(typed(each, str)) for each in typed(record["vary"], list)),
        _count(record["folds"]),
        _set_in(record["validation"]),
        None if protocol is None else _protocol_sets(typed(protocol, list)),
    )


def _protocol_sets(texts: list[object]) -> ProtocolSets:
    sets = ProtocolSets(*map(_set_in, texts))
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


def read_row(record: Record, plan: ExperimentPlan) -> RunRow:
    count = len(plan.combinations)
    turn = _count(_count(record["seed"]) - plan.seed, plan.total // count - 1)
    key: RunKey = plan.key(turn * count + _count(record["combination"], count - 1))
    epochs = _count(record["epochs"], plan.combinations[key.combination].setup.epochs)
    training = _score(record["training"])
    return RunRow(
        key,
        epochs,
        _count(record["kept_epoch"], epochs),
        Reason[typed(record["stopped"], str).upper()],
        training,
        _score(record["validation"]) if plan.validation else None,
        _score(record["held_out"]) if plan.folds else None,
        _count(record["distinct_codes"], training.patterns),
        None if record["binary"] is None else typed(record["binary"], bool),
        _read_details(typed(record["details"], dict), plan, epochs) if plan.protocol else None,
    )


def _details_record(details: RunDetails) -> Record:
    names = "first", "last", "test", "unlabelled", "errors"
    arrays = {name: getattr(details, name).ravel().tolist() for name in names}
    return {name: list(map(_finite, each)) for name, each in arrays.items()} | {
        "right": details.right
    }


def _read_details(record: Record, plan: ExperimentPlan, epochs: int) -> RunDetails:
    def values(name: str, *shape: int) -> Floats:
        numbers = [math.nan if x is None else _number(x) for x in typed(record[name], list)]
        return np.array(numbers, dtype=float).reshape(shape)

    assert plan.protocol
    weights = len(tabulated_weights(plan.wiring(plan.setup))) if record["first"] else 0
    test, unlabelled = (len(each) if each else 0 for each in plan.protocol)
    outputs, sampled = len(plan.network.outputs), curve_epochs(epochs)
    return RunDetails(
        values("first", weights),
        values("last", weights),
        None if record["right"] is None else _count(record["right"], len(plan.patterns)),
        values("test", test, outputs),
        values("unlabelled", unlabelled, outputs),
        sampled,
        values("errors", len(sampled)),
    )


def _score(record: Record) -> Score:
    if not (patterns := _count(record["patterns"])):
        raise ValueError("a score of no patterns")
    sse = math.inf if record["sse"] is None else _number(record["sse"], 0)
    correct = None if record["correct"] is None else _count(record["correct"], patterns)
    return Score(patterns, sse, correct)


def band_record(band: Band) -> Record:
    return {name: list(map(_finite, values.tolist())) for name, values in band._asdict().items()}


def read_band(record: Record) -> Band:
    lists = [typed(record[name], list) for name in Band._fields]
    if any(len(each) != len(lists[0]) or len(each) > CURVE_POINTS for each in lists):
        raise ValueError("a curve has the wrong length")
    errors = ([math.nan if x is None else _number(x, 0) for x in each] for each in lists[1:])
    return Band(np.array([_number(epoch, 1) for epoch in lists[0]]), *map(np.array, errors))
