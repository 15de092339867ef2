"""A network as a Python module that needs only NumPy."""

from collections.abc import Iterator
from string import Template

import numpy as np

from simulator.export import tracing
from simulator.export.plan import Plan, in_rows
from simulator.i18n import tr
from simulator.kernel.graph.elementwise import Values
from simulator.kernel.graph.unit_functions import UnitFunction

_TEMPLATES = tracing.OPERATORS | {
    "bitwise_and": "{0} & {1}",
    "power": "{0} ** {1}",
    "where": "np.where({0}, {1}, {2})",
    **{name: f"np.{name}({{0}})" for name in ("absolute", "exp", "log", "sin", "sqrt")},
}

_SOFTMAX = (
    "powers = np.exp(z - z.max(axis=1, keepdims=True))",
    "return powers / powers.sum(axis=1, keepdims=True)",
)

# Private names throughout, so that none can collide with the function's. Tables are text because
# Python compiles a million numbers slowly.
_MODULE = Template('''\
"""$description
"""

import numpy as np


def _numbers(text):
    return np.array(text.split(), dtype=float)


def _indices(text):
    return np.array(text.split(), dtype=int)


$functions


class _Layer:
    """The table has a row of biases, then a row of weights per source, with nan for no link."""

    def __init__(self, activate, send, steepness, units, sources, table):
        self.activate, self.send, self.steepness = activate, send, steepness
        self.units, self.sources = _indices(units), _indices(sources)
        table = _numbers(table).reshape(-1, len(self.units))
        self.bias, self.weights = table[0], np.nan_to_num(table[1:])
        self.linked = ~np.isnan(table[1:])


_INPUTS = _indices($inputs)
_INPUT_FILLS = _numbers($input_fills)
_INPUT_OFFSETS = _numbers($input_offsets)
_INPUT_SCALES = _numbers($input_scales)
_INPUT_FUNCTIONS = [
$input_functions
]
_CONSTANTS = _indices($constants)
_CONSTANT_OUTPUTS = _numbers($constant_outputs)
_OUTPUTS = _indices($outputs)
_OUTPUT_OFFSETS = _numbers($output_offsets)
_OUTPUT_SCALES = _numbers($output_scales)
_RESTING = _numbers($resting)
_LAYERS = [
$layers
]
_ROWS_AT_ONCE = $rows_at_once

_previous = _RESTING.copy()


def _forward(rows):
    sent = np.zeros((len(rows), len(_RESTING)))
    sent[:, _INPUTS] = (rows - _INPUT_OFFSETS) / _INPUT_SCALES
    for send, units in _INPUT_FUNCTIONS:
        sent[:, units] = send(sent[:, units])
    sent[:, _CONSTANTS] = _CONSTANT_OUTPUTS
    for layer in _LAYERS:
        a = layer.activate(layer, sent[:, layer.sources], _previous[layer.units])
        _previous[layer.units] = a[-1]
        sent[:, layer.units] = layer.send(a)
    return sent[:, _OUTPUTS] * _OUTPUT_SCALES + _OUTPUT_OFFSETS


def $name(inputs, init=False):
    """$usage
    """
    inputs = np.asarray(inputs, dtype=float)
    if inputs.shape[-1:] != _INPUTS.shape:
        raise ValueError($bad_row)
    if init:
        _previous[:] = _RESTING
    rows = np.where(np.isnan(inputs), _INPUT_FILLS, inputs).reshape(-1, len(_INPUTS))
    outputs = np.full((len(rows), len(_OUTPUTS)), np.nan)
    complete = np.flatnonzero(~np.isnan(rows).any(axis=1))
    with np.errstate(all="ignore"):  # e^1000 in a saturated unit gives the right answer.
        for start in range(0, len(complete), _ROWS_AT_ONCE):
            chosen = complete[start : start + _ROWS_AT_ONCE]
            outputs[chosen] = _forward(rows[chosen])
    return outputs.reshape(*inputs.shape[:-1], len(_OUTPUTS))
''')


def python_source(plan: Plan, name: str) -> str:
    layout = plan.layout
    tables = {
        "inputs": layout.inputs,
        "constants": layout.constants,
        "constant_outputs": plan.constant_outputs,
        "outputs": layout.outputs,
        "resting": layout.resting,
        **{f"input_{key}": values for key, values in plan.input_scaling._asdict().items()},
        **{f"output_{key}": values for key, values in plan.output_scaling._asdict().items()},
    }
    usage = [tr("The outputs for one row of inputs, or for each of several rows.")]
    if layout.remembers:
        usage.append(
            tr("Units with memory keep their state between calls; a nonzero init resets it first.")
        )
    bad_row = tr("The number of values in a row must be {count}.")
    return _MODULE.substitute(
        {key: _table(values) for key, values in tables.items()},
        name=name,
        description=_escaped("\n".join(plan.description("inputs", "outputs"))),
        usage=_escaped("\n\n    ".join(usage)),
        bad_row=repr(bad_row.format(count=len(layout.inputs))),
        functions="\n\n\n".join(_functions(plan)),
        input_functions="\n".join(_input_functions(plan)),
        layers="\n".join(_layers(plan)),
        rows_at_once=_rows_at_once(plan),
    )


def _rows_at_once(plan: Plan) -> int:
    """Each row needs the last one's state, if there is any. Otherwise only memory is the limit."""
    layout = plan.layout
    widest = max(layout.unit_count, *(layer.linked.size for layer in layout.layers))
    return 1 if layout.remembers else max(1, 20_000_000 // widest)


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')


def _table(values: Values) -> str:
    rows = list(in_rows(map(str, values.ravel().tolist()), width=88))
    if len(rows) <= 1:
        return f'"{"".join(rows)}"'
    return '"""' + "".join(f"\n        {row}" for row in rows) + '\n    """'


def _functions(plan: Plan) -> Iterator[str]:
    for function in plan.activation_functions:
        lines = [
            f"def _{function.name}(layer, o, previous):",
            *_net_input(function),
            "net, bias = layer.steepness * net, layer.steepness * layer.bias",
        ]
        formula = tracing.spelt(tracing.activation_tree(function), _TEMPLATES)
        lines += [f"z = {formula}", *_SOFTMAX] if function.is_softmax else [f"return {formula}"]
        yield "\n    ".join(lines)
    for output in plan.output_functions:
        formula = tracing.spelt(tracing.output_tree(output), _TEMPLATES)
        yield f"def _{output.name}(a):\n    return {formula}"


def _net_input(function: UnitFunction) -> list[str]:
    links = tracing.combination(function)
    if links.is_matrix_product:
        return ["net = o @ layer.weights"]
    start = str(links.start).replace("inf", "np.inf")
    return [
        "o, w = o[:, :, None], layer.weights",
        f"terms = {tracing.spelt(links.term, _TEMPLATES)}",
        f"net = np.{links.fold}.reduce(terms, axis=1, where=layer.linked, initial={start})",
        f"net = np.where(layer.linked.any(axis=0), net, {tracing.unlinked_net(function)})",
    ]


def _input_functions(plan: Plan) -> Iterator[str]:
    for function in dict.fromkeys(plan.input_functions):
        units = plan.layout.inputs[[each is function for each in plan.input_functions]]
        yield f"    (_{function.name}, _indices({_table(units)})),"


def _layers(plan: Plan) -> Iterator[str]:
    for layer in plan.layout.layers:
        biases, weights = layer.split(plan.vector)
        block = np.vstack([biases, np.where(layer.linked, weights, np.nan)])
        tables = ", ".join(map(_table, (layer.units, layer.sources, block)))
        functions = f"_{layer.activation.name}, _{layer.output.name}"
        yield f"    _Layer({functions}, {layer.steepness}, {tables}),"
