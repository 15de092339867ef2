"""A scene as tables that a person can read, wherever those give the very same scene again."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import pairwise

import numpy as np

from simulator.errors import UserError
from simulator.formats.pictures.packing import can_pack, packed
from simulator.formats.snns.pat.writer import patterns_text
from simulator.formats.text import exact
from simulator.formats.validation import Record
from simulator.model.arrays import Indices
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.wiring.grid import block_shape, layer_sizes, layers_of, picture_of
from simulator.workspace.authoring.draft import Draft
from simulator.workspace.authoring.likeness import (
    changed_weights,
    same_network,
    same_set,
    same_sets,
)
from simulator.workspace.lessons import words
from simulator.workspace.lessons.scene_parts.patterns import SET_KEYS
from simulator.workspace.lessons.scenes import read_scene
from simulator.workspace.lessons.tables import MOST_EPOCHS, SceneTables
from simulator.workspace.lessons.writing import bare_network_text, names_by_language, training_table
from simulator.workspace.runs.race import Entrant
from simulator.workspace.state import SetRole, State

_MOST_WEIGHTS, _MOST_ROWS, _MOST_COLUMNS = 40, 40, 24  # That are worth reading.


def written_scene(
    draft: Draft, scene: State, before: State | None, known: Record
) -> tuple[Draft, Record]:
    """The draft with any further files, and the tables. `known` ones are kept if they still do."""
    training = training_table(scene) | {"epochs": min(scene.training.epochs, MOST_EPOCHS)}
    if scene.rivals or (before and before.rivals):
        training["rivals"] = [_runner(scene.network, each) for each in scene.rivals]

    def first_exact(offers: Iterator[Record], is_same: Callable[[State], bool]) -> Record | None:
        for offer in offers:
            with suppress(UserError):
                if is_same(read_scene(SceneTables(**offer, training=training), draft.home, scene)):
                    return offer
        return None

    def has_network(other: State) -> bool:
        codings = (each.expecting.coding for each in (scene, replace(scene, network=other.network)))
        columns = {coding and coding.columns for coding in codings}
        return len(columns) == 1 and same_network(scene.network, other.network)

    tables: Record = {}
    if not (before and has_network(before)):
        if found := first_exact(_network_offers(scene.network, known), has_network):
            tables |= found
        else:
            draft, name = draft.with_file("network.net", bare_network_text(scene.network))
            tables["network"] = {"file": name} | names_by_language(scene.network)
    if not (before and same_sets(before, scene)):
        found = first_exact(_data_offers(scene, known), lambda other: same_sets(scene, other))
        tables |= found or {}
        for key, patterns in {} if found else _sets_to_write(scene, before):
            if can_pack(patterns):  # As a .pat file, pictures would soon be past the limit.
                tables[key] = {"packed": packed(patterns)}
                continue
            draft, name = draft.with_file(f"{key}.pat", "".join(patterns_text(patterns)))
            tables[key] = {"file": name}
    return draft, tables | {"training": training}


def _runner(network: Network, entrant: Entrant) -> str:
    values = [*entrant.settings.items()]
    values += [(words.weight_word(network, weight), value) for weight, value in entrant.weights]
    choices = ",".join(f"{k}={v if isinstance(v, str) else exact(v)}" for k, v in values)
    return f"{entrant.rule}:{choices}".removesuffix(":")


def _network_offers(network: Network, known: Record) -> Iterator[Record]:
    if "network" in known:
        yield {"network": known["network"]}
    if network.stack:
        yield {"network": {"layers": layer_sizes(network)}}
        return
    layers = layers_of(network)
    if len(layers) < 2:
        return
    table: Record = {"layers": "-".join(_layer_size(network, units) for units in layers)}
    functions = [network.units[units[0]].activation_function for units in layers[1:]]
    if set(functions) != {"Act_Logistic"}:
        table["functions"] = functions if len(set(functions)) > 1 else functions[0]
    if len(network.links) > sum(len(a) * len(b) for a, b in pairwise(layers)):
        table["shortcuts"] = True
    if any(unit.name for unit in network.units):
        table |= names_by_language(network) or {"names": [unit.name for unit in network.units]}
    if frozen := [at + 1 for at, unit in enumerate(network.units) if unit.frozen]:
        table["frozen"] = frozen
    yield {"network": table}  # Its weights may be the seed's.
    blank = replace(network, weights=network.weights * 0, biases=network.biases * 0)
    if (weights := changed_weights(blank, network, _MOST_WEIGHTS)) is not None:
        named = {words.weight_word(network, weight): value for weight, value in weights.items()}
        yield {"network": table | {"weights": named}}


def _layer_size(network: Network, units: Indices) -> str:
    picture = picture_of(network, units)
    is_usual = picture.rows == 1 or picture.columns == block_shape(len(units))[0]
    return str(len(units)) if is_usual else f"{picture.columns}x{picture.rows}"


def _data_offers(scene: State, known: Record) -> Iterator[Record]:
    sets = dict(_sets_to_write(scene, None))
    if "patterns" in known:
        yield {key: known[key] for key in SET_KEYS if key in known}
    if scene.recipe:  # It also gives the stage its slider for noise.
        coding = sets["patterns"].coding
        derived = [each.derivation for each in coding.columns if each.derivation] if coding else []
        yield {"patterns": asdict(scene.recipe) | ({"derived": derived} if derived else {})}
    if all(map(_is_small, sets.values())):
        yield {key: _rows_table(patterns) for key, patterns in sets.items()}


def _is_small(patterns: PatternSet) -> bool:
    columns = patterns.input_count + patterns.output_count
    return len(patterns) <= _MOST_ROWS and columns <= _MOST_COLUMNS


def _rows_table(patterns: PatternSet) -> Record:
    def row(at: int) -> str:
        sides = (np.ravel(side[at]) for side in (patterns.inputs, patterns.targets))
        numbers = " -> ".join(" ".join(map(exact, side)) for side in sides)
        return f"{patterns.names[at]}: {numbers}" if any(patterns.names) else numbers

    table: Record = {"columns": list(patterns.column_names)} if patterns.column_names else {}
    return table | {"rows": list(map(row, range(len(patterns))))}


def _sets_to_write(scene: State, before: State | None) -> list[tuple[str, PatternSet]]:
    """New training patterns drop the other sets, and nothing else does."""
    kept: list[SetRole] = []
    if before and same_set(before, scene, SetRole.TRAINING):
        has_lost = any(not scene.with_role(each.role) for each in before.sets)
        kept = [] if has_lost else [r for r in SET_KEYS.values() if same_set(before, scene, r)]
    sets = ((key, scene.with_role(role)) for key, role in SET_KEYS.items() if role not in kept)
    return [(key, each.patterns) for key, each in sets if each]
