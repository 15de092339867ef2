"""Lessons as TOML text that needs no other file."""

import re
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import tomli_w

from simulator.formats.pictures.packing import can_pack, packed
from simulator.formats.snns.net.writer import network_text
from simulator.formats.snns.pat.writer import patterns_text
from simulator.formats.text import read_bytes
from simulator.formats.validation import Record
from simulator.i18n import LANGUAGES
from simulator.kernel.training.stopping import Stopping
from simulator.model.coding import Coding
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.lessons.attachments import Home, attachment, content_of
from simulator.workspace.lessons.scene_parts.origins import bundled_file
from simulator.workspace.lessons.scene_parts.patterns import SET_KEYS
from simulator.workspace.lessons.tables import LessonTable, SceneTables
from simulator.workspace.state import State

SCENE_KEYS = SceneTables.__struct_fields__
_LINE_WIDTH = 100
_NEEDS_ESCAPES = re.compile(r"[\0-\x08\x0b-\x1f\x7f]|'''")
_LONG_BASE64 = re.compile(r"[A-Za-z0-9+/=]{200,}")
# The order of a step's keys, as a reader meets them.
_STEP_KEYS = (
    *("id", "task", "points", "headline", "text", "formula", "picture", "choices", "prepare"),
    *("do", "check", "answer", "own_work", "tolerance", "finding", "result", "panels", "controls"),
    *("figures", "gives", *SCENE_KEYS),
)


def scene_tables(scene: State, before: State | None = None) -> Record:
    """What `read_scene` makes this scene from. What is as in the scene before is left out."""
    tables: Record = {"training": training_table(scene)}
    if not (before and before.network is scene.network):
        tables["network"] = {"text": bare_network_text(scene.network)} | names_by_language(
            scene.network
        )
    if not (before and _patterns_by_key(before) == _patterns_by_key(scene)):
        for key, role in SET_KEYS.items():
            if each := scene.with_role(role):
                tables[key] = _patterns_table(_bare_patterns(each.patterns))
    return tables


def bare_network_text(network: Network) -> str:
    """Without the remarks and paths that its author left in it, since others will get it."""
    header = {key: value for key, value in network.header.items() if key != "source files"}
    coding = _without_rows(network.coding)
    return "".join(network_text(replace(network, comments=(), header=header, coding=coding)))


def _bare_patterns(patterns: PatternSet) -> PatternSet:
    return replace(patterns, comments=(), notes=(), coding=_without_rows(patterns.coding))


def _patterns_table(patterns: PatternSet) -> Record:
    """Written out, a pixel takes up to 20 letters, in the handout and again in every hand-in."""
    if can_pack(patterns):
        return {"packed": packed(patterns)}
    return {"text": "".join(patterns_text(patterns))}


def _without_rows(coding: Coding | None) -> Coding | None:
    """A series' coding remembers its last rows, which are those of the test set."""
    return coding and replace(coding, first_rows=(), last_rows=())


def names_by_language(network: Network) -> Record:
    """Checks may name a unit in any language, and a .net file has room for only one."""
    by_language = list(zip(*(unit.aliases for unit in network.units), strict=False))
    if len(set(by_language)) < 2:
        return {}
    return {"names": dict(zip(LANGUAGES, map(list, by_language), strict=True))}


def _patterns_by_key(scene: State) -> list[object]:
    return [(each := scene.with_role(role)) and each.patterns for role in SET_KEYS.values()]


def training_table(scene: State) -> Record:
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


def file_names(tables: Record) -> list[str]:
    """Those that the lesson names, in the order of their first use."""
    names = []
    for part in (tables, *tables.get("step", ())):
        names += [part[key].get("file") for key in SCENE_KEYS if key in part]
        names.append(part.get("picture"))
    return list(dict.fromkeys(name for name in names if name and isinstance(name, str)))


def with_files_attached(tables: Record, home: Home) -> Record:
    """So that it no longer needs its folder."""
    attached = tables.get("files", {})
    files = {
        name: attached[name] if name in attached else attachment(content_of(name, home))
        for name in file_names(tables)
    }
    return tables | {"files": files}


def self_contained(tables: Record, home: Home) -> Record:
    """With even the bundled examples attached, which another version may have changed."""
    tables = with_files_attached(tables, home)
    files = dict(tables["files"])

    def attach(table: Record, path: Path) -> Record:
        name = f"bundled/{path.name}"
        files[name] = attachment(read_bytes(path))
        rest = {key: value for key, value in table.items() if key not in ("example", "table")}
        return {"file": name} | rest

    def detached(part: Record) -> Record:
        paths = {key: bundled_file(key, part[key]) for key in SCENE_KEYS if key in part}
        return part | {key: attach(part[key], path) for key, path in paths.items() if path}

    return detached(tables) | {"step": list(map(detached, tables["step"])), "files": files}


def lesson_text(tables: Record) -> str:
    """What people read comes first, and the bulk last."""
    sections = {"exercise": 0, "step": 1, **dict.fromkeys(SCENE_KEYS, 2), "files": 3}
    heading = {k: tables[k] for k in LessonTable.__struct_fields__ if k in tables.keys() - sections}
    parts = ["".join(_entries(heading))]
    for key in sections:
        if key == "step":
            parts += ["[[step]]\n" + "".join(_entries(_in_order(step))) for step in tables[key]]
        elif key in tables and (tables[key] or key != "files"):
            parts.append(f"[{key}]\n" + "".join(_entries(tables[key])))
    return "\n".join(parts)


def _in_order(step: Record) -> Record:
    return {key: step[key] for key in (*_STEP_KEYS, *step) if key in step}


def _entries(table: Record, prefix: str = "") -> Iterator[str]:
    """With dotted keys. tomli_w would give each language of each text a section of its own."""
    for key, value in table.items():
        name = prefix + _key(key)
        is_long = isinstance(value, dict | list) and len(name + _inline(value)) > _LINE_WIDTH - 3
        if isinstance(value, dict) and value and (is_long or value.keys() <= LANGUAGES.keys()):
            yield from _entries(value, f"{name}.")
        elif is_long:
            yield f"{name} = [\n" + "".join(f"  {_inline(each)},\n" for each in value) + "]\n"
        else:
            yield f"{name} = {_inline(value)}\n"


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    if isinstance(value, str) and not _NEEDS_ESCAPES.search(value):
        if "\n" in value:  # tomli_w goes letter by letter, which is slow for patterns.
            return f"'''\n{value}'''"
        if _LONG_BASE64.fullmatch(value):  # Likewise, and tomllib reads this kind faster too.
            return f"'{value}'"
        if "\\" in value and "'" not in value:  # So that LaTeX stays readable.
            return f"'{value}'"
    return tomli_w.dumps({"v": value}, multiline_strings=True).removeprefix("v = ")[:-1]
