"""A run as plain JSON data, complete enough to go on from, to rewind and to replay."""

import base64
import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from simulator.errors import UserError, quoted
from simulator.formats.net_reader import parse_network
from simulator.formats.net_writer import network_text
from simulator.i18n import tr
from simulator.kernel.layout import NOWHERE
from simulator.kernel.learning import LearningState
from simulator.kernel.rules import rule_named
from simulator.kernel.stopping import Reason
from simulator.kernel.trainer import Trainer
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.answers import same_wiring
from simulator.workspace.curve import Curve
from simulator.workspace.earlier import EarlierRun
from simulator.workspace.run import Checkpoint, Run

Record = dict[str, Any]

_MOST_CHECKPOINTS, _MOST_BYTES = 100, 4_000_000


def packed(values: Floats) -> str:
    return base64.b64encode(np.asarray(values, dtype="<f8").tobytes()).decode()


def unpacked(text: str, *shape: int) -> Floats:
    return (
        np.frombuffer(base64.b64decode(text, validate=True), "<f8")
        .astype(float)
        .reshape(shape or -1)
    )


def whole(value: Any, lowest: int = 0, highest: int = 10**18) -> int:
    if not isinstance(value, int) or not lowest <= value <= highest:
        message = tr("{text} is not a whole number from {lowest} to {highest}")
        raise UserError(message.format(text=quoted(str(value)), lowest=lowest, highest=highest))
    return value


def curve_record(curve: Curve) -> Record:
    return {
        "epochs": curve.epochs,
        "width": curve.width,
        "low": packed(curve.low),
        "high": packed(curve.high),
    }


def curve_from(record: Record) -> Curve:
    epochs, width = whole(record["epochs"]), whole(record["width"], 1)
    low, high = (unpacked(record[key], math.ceil(epochs / width)) for key in ("low", "high"))
    if not np.isfinite([low, high]).all():
        raise ValueError("curve")
    return Curve(epochs, width, low, high)


def earlier_record(run: EarlierRun, *networks: Network) -> Record:
    return {
        "traits": run.traits,
        "curve": curve_record(run.curve),
        "patterns": run.pattern_count,
        "same_network": run.is_about(*networks),
    }


def earlier_from(record: Record, network: Network) -> EarlierRun:
    traits = tuple(map(str, record["traits"])) or ("",)
    return EarlierRun(
        traits,
        curve_from(record["curve"]),
        whole(record["patterns"], 1),
        np.zeros((1, 0)),
        network.links if record.get("same_network", True) else replace(network.links),
    )


class _Vectors:
    """Files list links and then biases in the network's own order, whatever the kernel's is."""

    def __init__(self, trainer: Trainer) -> None:
        layout, links = trainer.layout, trainer.wiring.links
        by_target = np.lexsort((links.sources, links.sites, links.targets))
        places = np.append(layout.link_places[by_target], layout.bias_places)
        self.places, self.size = places[places != NOWHERE], layout.size

    def text(self, vector: Floats) -> str:
        return packed(vector[self.places]) if len(vector) else ""

    def read(self, text: str) -> Floats:
        vector = np.zeros(self.size)
        vector[self.places] = unpacked(text, len(self.places))
        return vector


def _moment_record(trainer: Trainer, wirings: list[Network]) -> Record:
    """The first wiring is the project's own. Any other that the moment has is added to them."""
    state, search = trainer.state, vars(trainer.search) if trainer.search else {}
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
            "descent": vectors.text(state.descent),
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


def _moment_from(record: Record, model_for: Callable[[int, str], Trainer]) -> Trainer:
    model = model_for(whole(record.get("wiring", 0)), record["rule"])
    trainer, kept, vectors = model.copy(), record["state"], _Vectors(model)
    trainer.use(model.rule, record["settings"])
    trainer.order = trainer.order.with_shuffle(bool(record["shuffle"]))
    trainer.epoch = whole(record["epoch"])
    first, second = map(vectors.read, kept["memory"])
    trainer.state = LearningState(
        vectors.read(kept["vector"]),
        unpacked(kept["activations"], model.layout.unit_count),
        vectors.read(kept["descent"]),
        np.array([first, second]),
        whole(kept["pending"]),
        whole(kept["updates"]),
        whole(kept["position"], 0, len(model.patterns) - 1),
        unpacked(kept.get("notes", "")),
    )
    if not np.isfinite(trainer.state.vector).all():
        raise UserError(tr("Some weights are not finite numbers. Train from new weights."))
    trainer.errors_so_far = unpacked(record["errors"], trainer.state.position)
    if trainer.search:
        _restore_search(vars(trainer.search), record["search"], vectors)
    return trainer


def _restore_search(search: dict[str, Any], record: Record, vectors: _Vectors) -> None:
    for key, fresh in search.items():
        value = record[key]
        if isinstance(fresh, np.ndarray):
            search[key] = vectors.read(value) if value else fresh
        elif isinstance(fresh, int):
            search[key] = whole(value)
        else:
            search[key] = None if value is None and fresh is None else float(value)
    if len({len(each) for each in search.values() if isinstance(each, np.ndarray)}) > 1:
        raise ValueError("search")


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
    }


def run_from(record: Record, network: Network, patterns: PatternSet) -> Run:
    wirings = [network, *(parse_network(text)[0] for text in record.get("wirings", ()))]

    @cache
    def model_for(wiring: int, rule: str) -> Trainer:
        return Trainer(wirings[wiring], patterns, rule_named(rule), seed=whole(record["seed"]))

    run = Run(_moment_from(record["shown"], model_for))
    run.curve = curve_from(record["curve"])
    if reason := record.get("stopped"):
        run.note_stop(Reason[reason.upper()])
    run.checkpoints = [
        Checkpoint(
            _moment_from(each, model_for),
            bool(each["after_change"]),
            math.inf if each["repeats_until"] is None else whole(each["repeats_until"]),
        )
        for each in record["checkpoints"]
    ]
    times = [each.trainer.presented for each in run.checkpoints]
    run.furthest = times[-1]
    in_order = times[0] == 0 and times == sorted(times) and run.trainer.presented <= run.furthest
    if not in_order or run.curve.epochs != run.checkpoints[-1].trainer.epoch:
        raise ValueError("checkpoints")
    return run
