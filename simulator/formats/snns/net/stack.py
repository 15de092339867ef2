"""A stack in a .net file: the tables list its inputs and outputs, and extras hold the rest.

Its update function is one that SNNS lacks, so SNNS refuses the file and does not take it for a
network without links. The extras have version 2, for which older SNNS Labs do the same.
"""

from dataclasses import replace

import numpy as np

from simulator.errors import FileError, UserError
from simulator.formats.packing import packed, unpacked
from simulator.formats.snns.extras import Extra, extra_line, reading_extra
from simulator.formats.validation import checked
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.stacks.building import STACK_ORDER, restacked
from simulator.model.stacks.notation import parse_stack, stack_text
from simulator.model.stacks.stack import Stack

# Not translated: it is part of the format, and is recognised again when the file is read.
NOTE = "A stack of layers, which only SNNS Lab can open. SNNS and JavaNNS cannot."


def stack_lines(network: Network) -> list[str]:
    if not (stack := network.stack):
        return []
    return [f"# {NOTE}\n", extra_line("stack", stack_text(stack))] + [
        extra_line("parameters", [number, name, packed(values)])
        for number, level in enumerate(stack.levels, 1)
        for name, values in level.split(network.parameters).items()
    ]


def restore_stack(network: Network, extras: list[Extra]) -> Network:
    """The network as the tables have it, with its stack if the file has one."""
    described = next((each for each in extras if each.key == "stack"), None)
    if not described:
        if network.update_function == STACK_ORDER:
            raise FileError(tr('the "# snnslab" lines with its layers and weights are missing'))
        return network
    try:
        stack = parse_stack(checked(described.value, str))
    except UserError as error:
        raise FileError(str(error), described.line) from error
    counts = len(network.inputs), len(network.outputs), len(network.units), len(network.links)
    if counts != (stack.input.size, stack.output.size, stack.input.size + stack.output.size, 0):
        cause = tr("this stack has {inputs} input units, {outputs} output units and no links")
        sizes = {"inputs": stack.input.size, "outputs": stack.output.size}
        raise FileError(cause.format(**sizes), described.line)
    return replace(
        restacked(network, stack),
        parameters=_parameters(stack, extras, described.line),
        activations=network.activations[np.append(network.inputs, network.outputs)],
        header=network.header,
        comments=tuple(each for each in network.comments if each != NOTE),
    )


def _parameters(stack: Stack, extras: list[Extra], stack_line: int) -> Floats:
    vector = np.zeros(stack.size)
    awaited = {
        (number, name): values
        for number, level in enumerate(stack.levels, 1)
        for name, values in level.split(vector).items()
    }
    for _, written, line in (each for each in extras if each.key == "parameters"):
        with reading_extra(line):
            number, name, text = checked(written, tuple[int, str, str])
            values, part = unpacked(text), awaited.pop((number, name), None)
        if part is None or part.size != values.size:
            raise FileError(tr("these weights do not fit the layers of the stack"), line)
        if not np.isfinite(values).all() or (name == "variances" and values.min() < 0):
            raise FileError(tr("these weights are damaged"), line)
        part[:] = values.reshape(part.shape)
    for number, _ in awaited:
        cause = tr("the weights of layer {number} are missing").format(number=number)
        raise FileError(cause, stack_line)
    if vector[stack.absent].any():
        raise FileError(tr("these weights do not fit the layers of the stack"), stack_line)
    return vector
