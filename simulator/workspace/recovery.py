"""A copy of the unsaved work, for the next start after a crash.

It is one JSON file that holds each unsaved document as its ordinary file text, and each saved
one as its path.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from simulator.errors import FileError, UserError
from simulator.formats.files import open_as
from simulator.formats.net_reader import parse_network
from simulator.formats.net_writer import network_text
from simulator.formats.pat_reader import parse_patterns
from simulator.formats.pat_writer import patterns_text
from simulator.formats.text import read_bytes, replacing
from simulator.i18n import tr
from simulator.kernel.rules import RULES
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.state import OpenSet, SetRole, Source, State, Training

VERSION = 1
C = TypeVar("C", Network, PatternSet)


class RecoveryWriter:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._texts: dict[PatternSet, str] = {}  # Large sets are slow to write and rarely change.

    def write(self, state: State) -> None:
        self._texts = {
            each.patterns: self._texts.get(each.patterns) or "".join(patterns_text(each.patterns))
            for each in state.sets
            if each.unsaved or not each.source.path
        }
        record = {
            "version": VERSION,
            "network": _entry(
                state.source, "".join(network_text(state.network)), state.network_unsaved
            ),
            "sets": [
                _entry(each.source, self._texts.get(each.patterns), each.unsaved)
                | {"role": each.role.name}
                for each in state.sets
            ],
            "training": asdict(state.training),
        }
        with replacing(self.path) as stream:
            json.dump(record, stream)


def _entry(source: Source, text: str | None, unsaved: bool) -> dict[str, object]:
    path = source.path and str(source.path)
    return {"title": source.title, "path": path, "text": text, "unsaved": unsaved}


def read_recovery(path: Path) -> tuple[State, list[str]]:
    """The state, and notices about saved files that can no longer be opened."""
    try:
        record = json.loads(read_bytes(path))
        if record["version"] > VERSION:
            raise UserError(tr("saved by a newer SNNS Lab; update SNNS Lab to open it"))
        network, source = _document(record["network"], Network, parse_network)
        sets, notices = [], []
        for entry in record["sets"]:
            try:
                sets.append(
                    OpenSet(*_document(entry, PatternSet, parse_patterns), SetRole[entry["role"]])
                )
            except FileError as error:
                notices.append(str(error))
        kept = record["training"]
        rule = RULES.get(network.learning_function)
        settings = rule.settings(named=kept["settings"]) if rule else {}
        training = Training(settings, int(kept["epochs"]), int(kept["seed"]), bool(kept["shuffle"]))
    except (UserError, ValueError, LookupError, TypeError, AttributeError) as error:
        cause = tr("the recovery file cannot be read ({reason})").format(reason=error)
        raise FileError(cause, path=path) from error
    return State(network, network, source, tuple(sets), training), notices


def _document(
    entry: dict[str, Any], kind: type[C], parse: Callable[[str], tuple[C, Iterable[str]]]
) -> tuple[C, Source]:
    path = Path(entry["path"]) if entry["path"] else None
    content = (
        parse(entry["text"])[0] if entry["text"] else open_as(kind, Path(entry["path"])).content
    )
    return content, Source(str(entry["title"]), path, None if entry["unsaved"] else content)
