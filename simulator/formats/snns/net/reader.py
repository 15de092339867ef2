"""Reading .net files, including those that people and JavaNNS have bent."""

import re
from dataclasses import replace

import numpy as np

from simulator.errors import FileError, quoted
from simulator.formats.snns import function_names
from simulator.formats.snns.net.extras import restore_extras
from simulator.formats.snns.net.links import LinkReader, place_of
from simulator.formats.snns.net.tables import LINKS, NetTables, Row, split_tables
from simulator.formats.text import number, whole_number
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.network import (
    Network,
    Position,
    Role,
    Unit,
    UnitDefaults,
    UnitType,
)

_ACTIVATION_FUNCTIONS = (
    function_names.ACTIVATION_FUNCTIONS | function_names.ADDED_ACTIVATION_FUNCTIONS
)
_REQUIRED_HEADER = (
    "network name", "source files", "no of units", "no of connections", "no of unit types",
    "no of site types", "learning function", "update function",
)  # fmt: skip
_KEPT_HEADER = (
    "source files", "pruning function", "subordinate learning function", "init function",
)  # fmt: skip
_PLAIN_POSITION = re.compile(r"(-?\d{1,9}), *(-?\d{1,9}), *(-?\d{1,9})")
_JUNK_Z = 1000  # Some SNNS builds write uninitialised memory as every unit's z.


def parse_network(text: str) -> tuple[Network, list[str]]:
    """The network, and what had to be repaired to read it."""
    reader = _Reader(split_tables(text))
    return reader.network(), list(reader.repairs)


def _comma_list(cell: str) -> tuple[str, ...]:
    return tuple(cell.replace(",", " ").split())


def _role(letters: str, line: int) -> tuple[Role, bool]:
    """The role and the frozen mark that SNNS's `st` column stands for."""
    found = re.fullmatch(r"(s?)([ihod])|s", letters.lower())
    if not found:
        cause = tr("{kind} is not a kind of unit; expected i, h, o, d, s, si, sh, so or sd")
        raise FileError(cause.format(kind=quoted(letters)), line)
    return Role(found[2] or "s"), bool(found[1])


def _activation_function(name: str, line: int) -> str:
    name = function_names.respelt(name, _ACTIVATION_FUNCTIONS)
    if name not in _ACTIVATION_FUNCTIONS:
        raise FileError(tr("unknown activation function {name}").format(name=quoted(name)), line)
    return name


def _output_function(name: str) -> str:
    return function_names.respelt(name, function_names.OUTPUT_FUNCTIONS)


def _position(cell: str, line: int) -> Position:
    if plain := _PLAIN_POSITION.fullmatch(cell):
        return Position._make(map(int, plain.groups()))
    words = _comma_list(cell)
    if len(words) not in (2, 3) or any(len(word) > 10 for word in words):
        cause = tr("{cell} is not a position such as 2,5,0").format(cell=quoted(cell))
        raise FileError(cause, line)
    return Position(*(whole_number(word, line) for word in words))


class _Reader:
    def __init__(self, tables: NetTables) -> None:
        self.tables = tables
        self.repairs: dict[str, None] = {}  # An ordered set.
        self.sites = dict(row.cells for row in tables.rows("site definition"))
        self.types = dict(map(self._unit_type, tables.rows("type definition")))
        self.defaults = self._defaults()
        self.index: dict[int, int] = {}  # From a unit's number in the file to its place.
        self.units: list[Unit] = []
        self.models: dict[tuple[str, ...], Unit] = {}

    def network(self) -> Network:
        activations, biases = self._read_units()
        link_reader = LinkReader(self.units, self.index, self._number)
        links, weights = link_reader.read(self.tables.sections.get(LINKS, []))
        self._read_unit_details()
        self._check_header(len(links))
        header = {key: entry.value for key, entry in self.tables.header.items() if entry.value}
        network = Network(
            tuple(self.units),
            links,
            weights,
            biases,
            activations,
            name=header.get("network name", Network.name),
            learning_function=function_names.respelt(
                header.get("learning function", Network.learning_function),
                function_names.LEARNING_FUNCTIONS,
            ),
            update_function=function_names.respelt(
                header.get("update function", Network.update_function),
                function_names.UPDATE_FUNCTIONS,
            ),
            site_functions=self.sites,
            unit_types=self.types,
            defaults=self.defaults,
            translations=tuple(
                _position(",".join(row.cells), row.line)
                for row in self.tables.rows("3D translation")
            ),
            header={key: header[key] for key in _KEPT_HEADER if key in header},
            comments=tuple(self.tables.comments),
        )
        network = restore_extras(network, self.tables.extras, self.index)
        # Only ARTMAP can run its control units, but SNNS's own example names another function.
        is_artmap = any(unit.activation_function == "Act_ARTMAP_DRho" for unit in network.units)
        if is_artmap and not network.update_function.startswith("ARTMAP"):
            self._repaired(tr("These are the units of ARTMAP, so its functions were chosen."))
            return replace(network, learning_function="ARTMAP", update_function="ARTMAP_Stable")
        return network

    def _repaired(self, what: str) -> None:
        self.repairs[what] = None

    def _number(self, word: str, line: int) -> float:
        if "," in word:
            self._repaired(tr("Decimal commas were read as decimal points."))
        return number(word, line)

    def _site_list(self, cell: str, line: int) -> tuple[str, ...]:
        for site in _comma_list(cell):
            if site not in self.sites:
                raise FileError(tr("site {name} is not defined").format(name=quoted(site)), line)
        return _comma_list(cell)

    def _unit_type(self, row: Row) -> tuple[str, UnitType]:
        name, activation, output, sites = row.cells
        return name, UnitType(
            _activation_function(activation, row.line),
            _output_function(output or "Out_Identity"),
            self._site_list(sites, row.line),
        )

    def _defaults(self) -> UnitDefaults:
        rows = self.tables.rows("unit default")
        if not rows:
            return UnitDefaults()
        if len(rows) > 1:
            raise FileError(tr("the unit default section takes one row only"), rows[1].line)
        line, (activation, bias, kind, subnet, layer, function, output) = rows[0]
        role, frozen = _role(kind or "h", line)
        unit = Unit(
            role,
            frozen=frozen,
            activation_function=_activation_function(function or "Act_Logistic", line),
            output_function=_output_function(output or "Out_Identity"),
            subnet=whole_number(subnet or "0", line),
            display_layer=whole_number(layer or "1", line),
        )
        return UnitDefaults(
            unit, self._number(activation or "0", line), self._number(bias or "0", line)
        )

    def _read_units(self) -> tuple[Floats, Floats]:
        if "unit definition" not in self.tables.sections:
            raise FileError(tr("the unit definition section is missing"), self.tables.last_line)
        rows = self.tables.rows("unit definition")
        activations, biases = [], []
        for row in sorted(rows, key=lambda row: whole_number(row.cells[0], row.line)):
            line, (label, _, _, activation, bias, *_) = row
            if int(label) in self.index:
                raise FileError(tr("unit {unit} is defined twice").format(unit=label), line)
            self.index[int(label)] = len(self.units)
            self.units.append(self._unit(row))
            activations.append(
                self._number(activation, line) if activation else self.defaults.activation
            )
            biases.append(self._number(bias, line) if bias else self.defaults.bias)
        if any(label != place + 1 for label, place in self.index.items()):
            self._repaired(tr("The units were renumbered from 1, without gaps."))
        heights = {unit.position.z for unit in self.units}
        if len(heights) == 1 and abs(min(heights)) > _JUNK_Z:
            self._repaired(tr("The meaningless z coordinate {z} became 0.").format(z=min(heights)))
            self.units = [replace(u, position=u.position._replace(z=0)) for u in self.units]
        return np.array(activations, dtype=float), np.array(biases, dtype=float)

    def _unit(self, row: Row) -> Unit:
        line, (_, type_name, name, _, _, kind, position, function, output, sites) = row
        key = type_name, kind, function, output, sites
        if not (model := self.models.get(key)):
            model = self.models[key] = self._model(row)
        return Unit(
            model.role,
            _position(position, line),
            name,
            model.activation_function,
            model.output_function,
            frozen=model.frozen,
            type_name=type_name,
            sites=model.sites,
            subnet=model.subnet,
            display_layer=model.display_layer,
        )

    def _model(self, row: Row) -> Unit:
        """For all units of the same kind and functions. `replace` is too slow to make each."""
        line, (_, type_name, _, _, _, kind, position, function, output, sites) = row
        default = self.defaults.unit
        if type_name and type_name not in self.types:
            raise FileError(tr("type {name} is not defined").format(name=quoted(type_name)), line)
        inherited = self.types.get(
            type_name, UnitType(default.activation_function, default.output_function)
        )
        role, frozen = _role(kind, line) if kind else (default.role, default.frozen)
        return replace(
            default,
            role=role,
            frozen=frozen,
            position=_position(position, line),
            activation_function=_activation_function(
                function or inherited.activation_function, line
            ),
            output_function=_output_function(output or inherited.output_function),
            sites=self._site_list(sites, line) or inherited.sites,
        )

    def _read_unit_details(self) -> None:
        for line, (subnet, members) in self.tables.rows("subnet definition"):
            for unit in (place_of(label, self.index, line) for label in _comma_list(members)):
                self.units[unit] = replace(self.units[unit], subnet=whole_number(subnet, line))
        for line, (layer, members) in self.tables.rows("layer definition"):
            for unit in (place_of(label, self.index, line) for label in _comma_list(members)):
                self.units[unit] = replace(
                    self.units[unit], display_layer=whole_number(layer, line)
                )
        for line, (label, *cells) in self.tables.rows("time delay"):
            unit = place_of(label, self.index, line)
            delay = tuple(whole_number(cell, line) for cell in cells)
            self.units[unit] = replace(self.units[unit], time_delay=delay)

    def _check_header(self, link_count: int) -> None:
        header = self.tables.header
        for key, actual in (("no of units", len(self.units)), ("no of connections", link_count)):
            stated = header[key].value.lstrip("0") or "0" if key in header else str(actual)
            if stated == str(actual):
                continue
            if not self.tables.closed or (not actual and stated.isdecimal()):
                cause = tr('the file is cut short: "{title}" is {stated}, but it holds {actual}')
                raise FileError(
                    cause.format(title=key, stated=stated, actual=actual), self.tables.last_line
                )
            note = tr('"{title}" is {stated} in the header, but {actual} in the table.')
            self._repaired(note.format(title=key, stated=stated, actual=actual))
        for key in _REQUIRED_HEADER:
            if key not in header:
                self._repaired(tr('The header line "{title}" was missing.').format(title=key))
        expected = ("snns network", "generated", *_REQUIRED_HEADER, *_KEPT_HEADER[:-1])
        for key, entry in header.items():
            if not key.startswith(expected):
                note = tr("Line {line} is not part of SNNS's header and has no effect.")
                self._repaired(note.format(line=entry.line))
