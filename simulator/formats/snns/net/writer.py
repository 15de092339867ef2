"""Writing .net files that SNNS 4.3 loads."""

import re
import time
from collections.abc import Iterator, Sequence

import numpy as np

from simulator.formats.snns import function_names
from simulator.formats.snns.net.extras import split_extras
from simulator.formats.snns.net.tables import HEADINGS
from simulator.formats.snns.tidy_values import VALUES_AT_ONCE, pairs_text, rows_text
from simulator.formats.text import exact
from simulator.i18n import tr
from simulator.long_work import stoppable
from simulator.model.arrays import Indices
from simulator.model.network import NO_SITE, Network, Role, Unit

_Rows = Sequence[Sequence[object]]
_LINKS_PER_LINE = 4
_UNITS_PER_LINE = 20
_ABSENT = "|"  # For a cell that is left out with its bar, as SNNS wants for further sites.
_WIDEST_COLUMN = 64  # One very long name must not pad every row to its length.


def network_text(network: Network) -> Iterator[str]:
    plain, extra_lines = split_extras(network)
    yield _header(plain)
    yield from (f"# {comment}\n" for comment in plain.comments)
    yield from extra_lines
    default = plain.defaults.unit
    sections: dict[str, _Rows] = {
        "site definition": list(plain.site_functions.items()),
        "type definition": [
            (name, kind.activation_function, kind.output_function, ", ".join(kind.sites))
            for name, kind in plain.unit_types.items()
        ],
        "unit default": [
            (
                exact(plain.defaults.activation),
                exact(plain.defaults.bias),
                _kind(default),
                default.subnet,
                default.display_layer,
                default.activation_function,
                default.output_function,
            )
        ],
        "unit definition": list(_unit_rows(plain)),
        "connection definition": list(_link_rows(plain)),
        "subnet definition": _members([unit.subnet for unit in plain.units], default.subnet),
        "layer definition": _members(
            [unit.display_layer for unit in plain.units], default.display_layer
        ),
        "time delay": [
            (number, *(unit.time_delay or (0,) * 5)) for number, unit in enumerate(plain.units, 1)
        ]
        if any(unit.time_delay for unit in plain.units)
        else [],
        "3D translation": plain.translations,
    }
    for title, rows in sections.items():
        if rows or title == "unit definition":
            yield from _table(title, rows)


def snns_warnings(network: Network) -> list[str]:
    """Why SNNS would refuse the saved file, or compute otherwise."""
    if network.stack:
        return [tr("SNNS and JavaNNS lack stacks of layers, so only SNNS Lab can open this file.")]
    used = {
        unit.activation_function for unit in network.units
    } - function_names.ACTIVATION_FUNCTIONS
    used |= {unit.output_function for unit in network.units} - function_names.OUTPUT_FUNCTIONS
    used |= function_names.ADDED_SITE_FUNCTIONS.intersection(network.site_functions.values())
    warning = tr("SNNS and JavaNNS lack {name}, so only SNNS Lab can open this file.")
    warnings = [warning.format(name=name) for name in sorted(used)]
    known = function_names.UPDATE_FUNCTIONS | function_names.SHORT_CUTS
    if network.update_function not in known and not used:
        warning = tr("SNNS and JavaNNS lack {name}. They open this file, but compute otherwise.")
        warnings.append(warning.format(name=network.update_function))
    if any(unit.stretch for unit in network.units):
        warnings.append(
            tr("SNNS and JavaNNS lack covariances. They open this file, but compute otherwise.")
        )
    if network.update_function == "Dynamic_LVQ" and len(network.outputs) > 1:
        warnings.append(
            tr("SNNS and JavaNNS run dynamic LVQ only with one output, for the class's number.")
        )
    return warnings


def _header(network: Network) -> str:
    pruning = "".join(
        f"{title} : {value}\n" for title, value in network.header.items() if title != "source files"
    )
    return (
        "SNNS network definition file V1.4-3D\n"
        f"generated at {time.asctime()}\n\n"
        f"network name : {network.name}\n"
        f"source files : {network.header['source files']}".rstrip()
        + "\n"
        f"no. of units : {len(network.units)}\n"
        f"no. of connections : {len(network.links)}\n"
        f"no. of unit types : {len(network.unit_types)}\n"
        f"no. of site types : {len(network.site_functions)}\n\n\n"
        f"learning function : {network.learning_function}\n"
        f"update function   : {network.update_function}\n"
        f"{pruning}\n"
    )


def _kind(unit: Unit) -> str:
    return ("s" if unit.frozen and unit.role is not Role.SPECIAL else "") + unit.role.value


def _unit_rows(network: Network) -> Iterator[Sequence[object]]:
    default = network.defaults.unit
    states = (rows_text(each[:, None], "") for each in (network.activations, network.biases))
    for number, (unit, *state) in enumerate(zip(network.units, *states, strict=True), 1):
        activation, output = unit.activation_function, unit.output_function
        functions = (
            activation if activation != default.activation_function else "",
            output if output != default.output_function else "",
            ", ".join(unit.sites),
        )
        yield (
            number,
            unit.type_name,
            unit.name,
            *state,
            _kind(unit),
            "{},{},{}".format(*unit.position),
            *(("", "", "") if unit.type_name else functions),
        )


def _link_rows(network: Network) -> Iterator[Sequence[object]]:
    if not len(order := network.links.file_order()):
        return
    targets, sites = network.links.targets[order], network.links.sites[order]
    changes = (targets[1:] != targets[:-1]) | (sites[1:] != sites[:-1])
    edges = np.flatnonzero(np.concatenate([[True], changes, [True]]))
    starts, counts = edges[:-1], edges[1:] - edges[:-1]
    line = b" " * (_LINKS_PER_LINE - 1) + b"\n"
    longest = line * (1 + int(counts.max()) // _LINKS_PER_LINE)
    gaps = b"".join([longest[: count - 1] + b"|" for count in counts.tolist()])
    blocks = (slice(at, at + VALUES_AT_ONCE) for at in range(0, len(order), VALUES_AT_ONCE))
    cells = [""]
    for block in stoppable(blocks):
        rest, *further = _link_text(network, order[block], gaps[block]).split("|")
        cells[-1:] = cells[-1] + rest, *further
    last_target = None
    for target, site, cell in zip(
        targets[starts].tolist(), sites[starts].tolist(), cells[:-1], strict=True
    ):
        yield (
            target + 1 if target != last_target else _ABSENT,
            "" if site == NO_SITE else network.units[target].sites[site],
            cell,
        )
        last_target = target


def _link_text(network: Network, chosen: Indices, gaps: bytes) -> str:
    """After each link comes its gap: a space, a new line, or a bar where its row ends."""
    links = network.links
    text = pairs_text(links.sources[chosen] + 1, network.weights[chosen], gaps)
    text = text.replace(" ", ", ").replace("\n", ",\n")
    if np.isnan(links.windows[:, 0][chosen]).all():
        return text
    windows = (
        "" if np.isnan(centre) else f"({exact(centre)},{exact(radius)})"
        for centre, radius in links.windows[chosen]
    )
    return re.sub("[,|]", lambda end: next(windows) + end[0], text)


def _wrapped(items: Sequence[str]) -> str:
    starts = range(0, len(items), _UNITS_PER_LINE)
    return ",\n".join(", ".join(items[at : at + _UNITS_PER_LINE]) for at in starts)


def _members(values: list[int], default: int) -> _Rows:
    members: dict[int, list[str]] = {}
    for number, value in enumerate(values, 1):
        if value != default:
            members.setdefault(value, []).append(str(number))
    return [(value, _wrapped(members[value])) for value in sorted(members)]


def _table(title: str, rows: _Rows) -> Iterator[str]:
    """A section."""
    headings = HEADINGS[title]
    columns = [list(map(str, column)) for column in zip(headings, *rows, strict=True)]
    widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in columns[:-1]]
    indent = "\n" + " " * sum(width + 3 for width in widths)
    padded = [
        [" " * (width + 3) if cell == _ABSENT else cell.ljust(width) + " | " for cell in column]
        for column, width in zip(columns, widths, strict=False)
    ]
    ends = (cell.replace("\n", indent) + "\n" for cell in columns[-1])
    lines = map("".join, zip(*padded, ends, strict=True))
    rule = "-|-".join("-" * width for width in (*widths, len(headings[-1]) + 2)) + "\n"
    yield f"\n{title} section :\n\n{next(lines)}{rule}"
    yield from stoppable(lines)
    yield rule + "\n"
