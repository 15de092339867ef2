"""A scene's network: built from its layers, or read from a file, an example or its text."""

from dataclasses import replace

from simulator.errors import UserError
from simulator.formats.files import open_as
from simulator.formats.snns.net.reader import parse_network
from simulator.formats.validation import Record, checked, only_keys
from simulator.i18n import LANGUAGES, tr
from simulator.kernel.families.kind import kind_named
from simulator.kernel.graph.checks import network_problems
from simulator.kernel.graph.problems import refuse
from simulator.kernel.graph.units.plain_names import activation_named
from simulator.kernel.training.initialise import initialise
from simulator.model.editing.network_editing import change_units
from simulator.model.network import Network
from simulator.model.stacks.building import with_functions
from simulator.model.wiring.layered import Wiring, layered_size
from simulator.workspace.lessons import words
from simulator.workspace.lessons.attachments import Home
from simulator.workspace.lessons.effects import with_weight
from simulator.workspace.lessons.scene_parts.origins import check_found, file_of, origin_of
from simulator.workspace.lessons.tables import (
    NetworkTable,
    Text,
    TrainingTable,
    as_list,
    read_names,
)

MOST_UNITS, MOST_LINKS = 10_000, 500_000


def read_network(table: Record, home: Home, training: TrainingTable) -> Network:
    entries = checked(table, NetworkTable)
    origin = origin_of(table, "layers", "file", "example", "text")
    if origin == "layers":
        network = _layered(entries, home.name)
        if "weights" not in table:
            limits = training.init_limits or None
            network = initialise(network, training.seed, training.init_method, limits)
    elif origin == "text":
        only_keys(table, origin, "names", "weights", "frozen")
        network = parse_network(entries.text)[0]
    else:
        only_keys(table, origin, "names", "weights", "frozen")
        with file_of("network", table, home) as path:
            network = open_as(Network, path).content
    _check_size(len(network.units), len(network.links) + len(network.parameters))
    if names := read_names("names", entries.names):
        check_found("names", len(names), len(network.units))
        units = (
            replace(unit, name=str(name), aliases=_in_each_language(name))
            for unit, name in zip(network.units, names, strict=True)
        )
        network = replace(network, units=tuple(units))
    scope = words.Scope(network)
    for name, value in entries.weights.items():
        network = with_weight(network, words.weight(scope, name), value)
    frozen = [words.unit(scope, str(each)) for each in entries.frozen]
    network = change_units(network, frozen, frozen=True)
    refuse(network_problems(network))
    return network


def _check_size(units: int, links: int) -> None:
    if units > MOST_UNITS or links > MOST_LINKS:
        message = tr("a lesson's network can have {units} units and {links} links at most")
        raise UserError(message.format(units=MOST_UNITS, links=MOST_LINKS))


def _in_each_language(name: Text) -> tuple[str, ...]:
    return tuple(name.versions.get(code, str(name)) for code in LANGUAGES)


def _layered(entries: NetworkTable, name: str) -> Network:
    kind = kind_named(entries.kind or "mlp", entries.layers)
    first, *rest = kind.layers(entries.layers)
    if kind.notation:
        return replace(_stacked(kind.network([first, *rest]), entries), name=name)
    wiring = Wiring.SHORTCUT if entries.shortcuts else Wiring.FULL
    _check_size(*layered_size([first, *rest], wiring))
    functions = as_list(entries.functions) or ["Act_Logistic"]
    functions = functions * len(rest) if len(functions) == 1 else functions
    check_found("functions", len(functions), len(rest))
    layers = [
        layer._replace(activation_function=activation_named(function))
        for layer, function in zip(rest, functions, strict=True)
    ]
    return replace(kind.network([first, *layers], wiring), name=name)


def _stacked(network: Network, entries: NetworkTable) -> Network:
    """Its layers name their own functions, unless one is given for the hidden ones and the last."""
    if entries.shortcuts:
        raise UserError(tr("a stack of layers has no shortcuts"))
    functions = as_list(entries.functions)
    if len(functions) > 2:
        raise UserError(tr("write it as: {form}").format(form='functions = ["tanh", "softmax"]'))
    return with_functions(network, *map(activation_named, functions))
