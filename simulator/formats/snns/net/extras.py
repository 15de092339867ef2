"""Splitting a network into what SNNS can load and the extras that restore the rest."""

import re
import sys
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Annotated

import numpy as np
from msgspec import Meta

from simulator.formats.snns import function_names
from simulator.formats.snns.coding import coding_value, parse_coding
from simulator.formats.snns.extras import Extra, extra_line, reading_extra
from simulator.formats.snns.net.stack import restore_stack, stack_lines
from simulator.formats.validation import checked
from simulator.model.arrays import Floats, Indices
from simulator.model.limits import MAX_STEPS
from simulator.model.network import Network, Unit, UnitType
from simulator.model.stacks.building import STACK_ORDER
from simulator.model.wiring.topology import grouped

_STAND_INS = {
    "learning_function": (function_names.LEARNING_FUNCTIONS, "Std_Backpropagation"),
    "update_function": (function_names.UPDATE_FUNCTIONS, "Topological_Order"),
}
_VALUE_TYPES = {
    "name": str,
    "learning_function": str,
    "update_function": str,
    "header": tuple[str, str],
    "recall": tuple[str, tuple[float, ...]],
    "steps": tuple[str, Annotated[int, Meta(ge=0, le=MAX_STEPS)]],
    "stretch": tuple[int, tuple[float, ...]],
    "unit_name": tuple[int, str],
    "steepness": tuple[int, Annotated[float, Meta(gt=0)], list[float]],
}
_SNNS_WORD = re.compile(r"[A-Za-z][!-+\--{}~]{0,59}")
_PRUNING_HEADER = {
    "pruning function": "MagPruning",
    "subordinate learning function": "Std_Backpropagation",
}


def snns_word(name: str) -> str:
    """The nearest name that SNNS reads: ASCII, starting with a letter, no space, bar or comma."""
    if not name or _SNNS_WORD.fullmatch(name):
        return name
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    word = re.sub(r"[^!-~]|[|,]", "_", plain)[:60]
    return word if word[:1].isalpha() else f"u{word}"


def split_extras(network: Network) -> tuple[Network, list[str]]:
    """A network that SNNS loads and that gives the same outputs there, and the extra lines."""
    lines = stack_lines(network)
    plain = replace(
        network,
        name=snns_word(network.name) or Network.name,
        units=tuple(_plain_unit(network, unit) for unit in network.units),
        header={"source files": snns_word(network.header.get("source files", ""))},
    )
    if plain.name != network.name:
        lines.append(extra_line("name", network.name))
    for key, (known, stand_in) in _STAND_INS.items():
        if getattr(network, key) not in (*known, STACK_ORDER):  # SNNS must refuse a stack.
            lines.append(extra_line(key, getattr(network, key)))
            plain = replace(plain, **{key: stand_in})  # type: ignore[arg-type]
    if network.learning_function == "PruningFeedForward":
        plain.header.update({k: network.header.get(k, v) for k, v in _PRUNING_HEADER.items()})
    lines += [
        extra_line("header", [key, value])
        for key, value in network.header.items()
        if plain.header.get(key) != value
    ]

    if network.coding:
        lines.append(extra_line("coding", coding_value(network.coding)))

    if network.recall.parameters:
        lines.append(extra_line("recall", [network.update_function, network.recall.parameters]))
    if network.recall.steps != 1:
        lines.append(extra_line("steps", [network.update_function, network.recall.steps]))

    links_into = _links_into(network)
    for number, unit in enumerate(network.units, 1):
        if unit.stretch:
            lines.append(extra_line("stretch", [number, unit.stretch]))
        if snns_word(unit.name) != unit.name:
            lines.append(extra_line("unit_name", [number, unit.name]))
        if unit.steepness != 1:
            incoming = links_into()[number - 1]
            incoming = incoming[
                np.lexsort((network.links.sources[incoming], network.links.sites[incoming]))
            ]
            values = [network.biases[number - 1], *network.weights[incoming]]
            lines.append(extra_line("steepness", [number, unit.steepness, values]))
    # f(β·(net + bias)) is what SNNS computes from β·weights and β·bias.
    steepness = np.array([unit.steepness for unit in network.units])
    weights = _times(network.weights, steepness[network.links.targets])
    return replace(plain, weights=weights, biases=_times(network.biases, steepness)), lines


def _times(values: Floats, steepness: Floats | float) -> Floats:
    """Never infinite, since the file must open again."""
    with np.errstate(over="ignore"):
        return np.clip(values * steepness, -sys.float_info.max, sys.float_info.max)


def _links_into(network: Network) -> Callable[[], list[Indices]]:
    """Found on first use, since few networks need them."""
    return cache(lambda: grouped(network.links.targets, len(network.units)))


def _plain_unit(network: Network, unit: Unit) -> Unit:
    if not unit.type_name and unit.steepness == 1 and snns_word(unit.name) == unit.name:
        return unit
    own = UnitType(unit.activation_function, unit.output_function, unit.sites)
    # In SNNS a unit of some type cannot have functions of its own.
    type_name = unit.type_name if network.unit_types.get(unit.type_name) == own else ""
    return replace(unit, name=snns_word(unit.name), type_name=type_name, steepness=1.0)


def restore_extras(network: Network, extras: list[Extra], place: dict[int, int]) -> Network:
    """Undo `split_extras`. Where the tables were edited since, the tables win."""
    if not extras:
        return restore_stack(network, extras)
    units, header = list(network.units), dict(network.header)
    weights, biases = network.weights.copy(), network.biases.copy()
    links_into = _links_into(network)
    for key, written, line in extras:
        with reading_extra(line):
            value = checked(written, _VALUE_TYPES[key]) if key in _VALUE_TYPES else written
            if key == "name" and (snns_word(value) or Network.name) == network.name:
                network = replace(network, name=value)
            elif key in _STAND_INS and getattr(network, key) == _STAND_INS[key][1]:
                network = replace(network, **{key: value})
            elif key == "coding":
                network = replace(network, coding=parse_coding(value))
            elif key == "recall" and value[0] == network.update_function:
                network = replace(network, recall=network.recall._replace(parameters=value[1]))
            elif key == "steps" and value[0] == network.update_function:
                network = replace(network, recall=network.recall._replace(steps=value[1]))
            elif key == "stretch" and value[0] in place:
                unit = place[value[0]]
                units[unit] = replace(units[unit], stretch=value[1])
            elif key == "header":
                header[value[0]] = value[1]
            elif key == "unit_name" and value[0] in place:
                unit = place[value[0]]
                if snns_word(value[1]) == units[unit].name:
                    units[unit] = replace(units[unit], name=value[1])
            elif key == "steepness" and value[0] in place:
                unit, steepness = place[value[0]], value[1]
                incoming = links_into()[unit]
                saved = np.append(biases[unit], weights[incoming])
                # Dividing can change the last digit, so the line carries the exact values.
                values = np.array(value[2])
                with np.errstate(over="raise"):
                    if not np.array_equal(_times(values, steepness), saved):
                        values = saved / steepness
                biases[unit], weights[incoming] = values[0], values[1:]
                units[unit] = replace(units[unit], steepness=steepness)
    network = replace(network, units=tuple(units), weights=weights, biases=biases, header=header)
    return restore_stack(network, extras)
