"""Lessons as TOML text that needs no other file."""

from dataclasses import asdict

import tomli_w

from simulator.formats.snns.net_writer import network_text
from simulator.formats.snns.pat_writer import patterns_text
from simulator.formats.validation import Record
from simulator.kernel.training.stopping import Stopping
from simulator.workspace.lessons.scenes import SET_KEYS
from simulator.workspace.lessons.tables import SceneTables
from simulator.workspace.state import State

SCENE_KEYS = SceneTables.__struct_fields__


def scene_tables(scene: State, before: State | None = None) -> Record:
    """What `read_scene` makes this scene from. What is as in the scene before is left out."""
    tables: Record = {"training": _training_table(scene)}
    if not (before and before.network is scene.network):
        tables["network"] = {"text": "".join(network_text(scene.network))}
    if not (before and _patterns_by_key(before) == _patterns_by_key(scene)):
        for key, role in SET_KEYS.items():
            if each := scene.with_role(role):
                tables[key] = {"text": "".join(patterns_text(each.patterns))}
    return tables


def _patterns_by_key(scene: State) -> list[object]:
    return [(each := scene.with_role(role)) and each.patterns for role in SET_KEYS.values()]


def _training_table(scene: State) -> Record:
    config = scene.training
    table: Record = {
        "rule": scene.network.learning_function,
        "parameters": dict(config.settings),
        "epochs": config.epochs,
        "seed": config.seed,
        "shuffle": config.shuffle,
    }
    if config.stopping != Stopping():
        table["stopping"] = {key: value for key, value in asdict(config.stopping).items() if value}
    if config.init_method or config.init_limits:
        table |= {"init_method": config.init_method, "init_limits": list(config.init_limits)}
    return table


def lesson_text(tables: Record) -> str:
    return tomli_w.dumps(tables, multiline_strings=True)
