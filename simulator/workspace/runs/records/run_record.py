"""A run as plain JSON data, complete enough to go on from, to rewind and to replay."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from types import NoneType
from typing import Any

import numpy as np
from msgspec import Struct

from simulator.errors import UserError
from simulator.formats.packing import packed, unpacked
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.snns.net.writer import network_text
from simulator.formats.validation import Count, PositiveCount, Record, checked, member_named, within
from simulator.i18n import tr
from simulator.kernel.graph.layout import NOWHERE
from simulator.kernel.training.loops.learning_state import LearningState
from simulator.kernel.training.rules import rule_named
from simulator.kernel.training.stopping import Reason
from simulator.kernel.training.trainer import Trainer
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.interactive.answers import same_wiring
from simulator.workspace.runs.checkpoints import Checkpoint
from simulator.workspace.runs.curve import Curve
from simulator.workspace.runs.past_runs import EarlierRun
from simulator.workspace.runs.race import check_count
from simulator.workspace.runs.run import Run

_MOST_CHECKPOINTS, _MOST_BYTES = 100, 4_000_000


class SavedCurve(Struct):
    epochs: Count
    width: PositiveCount
    low: str
    high: str


class SavedEarlierRun(Struct):
    traits: list[str]
    curve: SavedCurve
    patterns: PositiveCount
    same_network: bool = True
    first_error: float | None = None


class _SavedState(Struct):
    vector: str
    activations: str
    descent: str
    memory: tuple[str, str]
    pending: Count
    updates: Count
    position: Count
    notes: str = ""


class _SavedMoment(Struct, kw_only=True):
    wiring: Count = 0
    epoch: Count
    rule: str
    settings: dict[str, float]
    shuffle: bool
    state: _SavedState
    errors: str
    search: Record  # Its keys are the rule's own.


class _SavedCheckpoint(_SavedMoment):
    after_change: bool
    repeats_until: Count | None


class _SavedRun(Struct):
    seed: Count
    curve: SavedCurve
    shown: _SavedMoment
    checkpoints: list[_SavedCheckpoint]
    stopped: str | None = None
    wirings: tuple[str, ...] = ()
    rivals: tuple[Record, ...] = ()


def curve_record(curve: Curve) -> Record:
    return {
        "epochs": curve.epochs,
        "width": curve.width,
        "low": packed(curve.low),
        "high": packed(curve.high),
    }


def curve_from(saved: SavedCurve) -> Curve:
    groups = math.ceil(saved.epochs / saved.width)
    low, high = unpacked(saved.low, groups), unpacked(saved.high, groups)
    if not np.isfinite([low, high]).all():
        raise ValueError("curve")
    return Curve(saved.epochs, saved.width, low, high)


def earlier_record(run: EarlierRun, *networks: Network) -> Record:
    return {
        "traits": run.traits,
        "curve": curve_record(run.curve),
        "patterns": run.pattern_count,
        "same_network": run.is_about(*networks),
        "first_error": run.first_error,
    }


def earlier_from(saved: SavedEarlierRun, network: Network) -> EarlierRun:
    links = network.links if saved.same_network else replace(network.links)
    traits = tuple(saved.traits) or ("",)
    curve, no_path = curve_from(saved.curve), np.zeros((1, 0))
    return EarlierRun(traits, curve, saved.patterns, no_path, links, saved.first_error)


class _Vectors:
    """Files list links and then biases in the network's own order, whatever the kernel's is."""

    def __init__(self, trainer: Trainer) -> None:
        layout, links = trainer.layout, trainer.wiring.links
        by_target = links.file_order()
        places = np.append(layout.link_places[by_target], layout.bias_places)
        self.size = layout.size
        self.places = np.arange(self.size) if layout.stack else places[places != NOWHERE]

    def text(self, vector: Floats) -> str:
        return packed(vector[self.places]) if len(vector) else ""

    def read(self, text: str) -> Floats:
        vector = np.zeros(self.size)
        vector[self.places] = unpacked(text, len(self.places))
        return vector


def _moment_record(trainer: Trainer, wirings: list[Network]) -> Record:
    """The first wiring is the project's own. Any other that the moment has is added to them."""
    state, search = trainer.state, trainer.search.memory() if trainer.search else {}
    vectors, known = _Vectors(trainer), [same_wiring(trainer.wiring, each) for each in wirings]
    if not any(known):
        wirings.append(trainer.wiring)
    return {
        "wiring": [*known, True].index(True),
        "epoch": trainer.epoch,
        "rule": trainer.rule.name,
        "settings": trainer.settings,
        "shuffle": trainer.order.shuffle,
        "state": {
            "vector": vectors.text(state.vector),
            "activations": packed(state.activations),
            "descent": vectors.text(0.0 - state.gradient),
            "memory": list(map(vectors.text, state.memory)),
            "pending": state.pending,
            "updates": state.updates,
            "position": state.position,
            "notes": packed(state.notes),
        },
        "errors": packed(trainer.errors_so_far),
        "search": {
            k: vectors.text(v) if isinstance(v, np.ndarray) else v for k, v in search.items()
        },
    }


def _moment_from(saved: _SavedMoment, model_for: Callable[[int, str], Trainer]) -> Trainer:
    model = model_for(saved.wiring, saved.rule)
    trainer, kept, vectors = model.copy(), saved.state, _Vectors(model)
    trainer.use(model.rule, saved.settings)
    trainer.order = trainer.order.with_shuffle(saved.shuffle)
    trainer.epoch = saved.epoch
    trainer.state = LearningState(
        vectors.read(kept.vector),
        unpacked(kept.activations, model.layout.unit_count),
        -vectors.read(kept.descent),
        np.array([vectors.read(each) for each in kept.memory]),
        kept.pending,
        kept.updates,
        within("position", kept.position, 0, len(model.patterns) - 1),
        unpacked(kept.notes),
    )
    if not np.isfinite(trainer.state.vector).all():
        raise UserError(tr("Some weights are not finite numbers. Train from new weights."))
    trainer.errors_so_far = unpacked(saved.errors, trainer.state.position)
    if trainer.search:
        trainer.search.remember(_memory_from(saved.search, trainer.search.memory(), vectors))
    return trainer


def _memory_from(record: Record, search: dict[str, Any], vectors: _Vectors) -> dict[str, Any]:
    """A fresh search's memory tells the names and the kinds."""
    for key, fresh in search.items():
        value, name = record[key], f"search: {key}"
        if isinstance(fresh, np.ndarray):
            search[key] = vectors.read(value) if checked(value, str, name) else fresh
        else:
            kinds: dict[type, object] = {bool: bool, int: Count, NoneType: float | None}
            search[key] = checked(value, kinds.get(type(fresh), float), name)
    if len({len(each) for each in search.values() if isinstance(each, np.ndarray)}) > 1:
        raise ValueError("search")
    return search


def run_record(run: Run) -> Record:
    thinned, wirings = run.thinned(_MOST_CHECKPOINTS, _MOST_BYTES), [run.trainer.wiring]
    return {
        "seed": run.trainer.order.seed,
        "curve": curve_record(run.curve),
        "stopped": run.stop_reason and run.stop_reason.name.lower(),
        "shown": _moment_record(run.trainer, wirings),
        "checkpoints": [
            _moment_record(each.trainer, wirings)
            | {
                "after_change": each.after_change,
                "repeats_until": each.repeats_until if math.isfinite(each.repeats_until) else None,
            }
            for each in thinned.checkpoints
        ],
        "wirings": ["".join(network_text(each)) for each in wirings[1:]],
        "rivals": list(map(run_record, run.rivals)),
    }


def run_from(record: Record, network: Network, patterns: PatternSet) -> Run:
    saved = checked(record, _SavedRun, "run")
    wirings = [network, *(parse_network(text)[0] for text in saved.wirings)]

    @cache
    def model_for(wiring: int, rule: str) -> Trainer:
        return Trainer(wirings[wiring], patterns, rule_named(rule), seed=saved.seed)

    run = Run(_moment_from(saved.shown, model_for))
    run.curve = curve_from(saved.curve)
    if saved.stopped:
        run.note_stop(member_named(saved.stopped, Reason))
    run.checkpoints = [
        Checkpoint(
            _moment_from(each, model_for),
            each.after_change,
            math.inf if each.repeats_until is None else each.repeats_until,
        )
        for each in saved.checkpoints
    ]
    times = [each.trainer.presented for each in run.checkpoints]
    run.furthest = times[-1]
    in_order = times[0] == 0 and times == sorted(times) and run.trainer.presented <= run.furthest
    if not in_order or run.curve.epochs != run.checkpoints[-1].trainer.epoch:
        raise ValueError("checkpoints")
    check_count(saved.rivals)
    run.rivals = tuple(run_from(each | {"rivals": ()}, network, patterns) for each in saved.rivals)
    return run
