"""What stops a network from running, in words that say what to do."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.activation import ACTIVATIONS, OUTPUTS
from simulator.model.arrays import Indices
from simulator.model.network import Network, Role
from simulator.model.patterns import PatternSet
from simulator.model.topology import on_cycles, reachable

# Cascade-correlation recall is an ordinary forward pass too.
UPDATE_FUNCTIONS = ("Topological_Order", "CC_Order")


class Problem(NamedTuple):
    message: str
    units: tuple[int, ...] = ()  # Where to mark it.


def refuse(problems: Iterable[Problem]) -> None:
    if messages := [problem.message for problem in problems]:
        raise UserError(" ".join(messages))


def _at(network: Network, message: str, units: Sequence[int] | Indices) -> Iterator[Problem]:
    """The problem with its {units} filled in, if any unit has it."""
    if len(units):
        listed = ", ".join(str(unit + 1) for unit in units[:6]) + ("…" if len(units) > 6 else "")
        yield Problem(message.replace("{units}", listed), tuple(map(int, units)))


def network_problems(network: Network) -> Iterator[Problem]:
    """Why the kernel cannot compute this network's outputs."""
    missing = []
    if network.update_function not in UPDATE_FUNCTIONS:
        missing.append(tr("the update function {name}").format(name=network.update_function))
    missing += sorted({unit.activation_function for unit in network.units} - ACTIVATIONS.keys())
    missing += sorted({unit.output_function for unit in network.units} - OUTPUTS.keys())
    if any(unit.sites for unit in network.units):
        missing.append(tr("units with sites"))
    if any(any(unit.time_delay) for unit in network.units):
        missing.append(tr("time delays"))
    if any(unit.role is Role.DUAL for unit in network.units):
        missing.append(tr("units that are both input and output"))
    if missing:
        message = tr("SNNS Lab can open and save this network, but cannot yet run {features}.")
        yield Problem(message.format(features=", ".join(missing)))
        return
    if not len(network.inputs):
        yield Problem(tr("The network has no input units."))
    if not len(network.outputs):
        yield Problem(tr("The network has no output units."))
    yield from _at(
        network,
        tr("The links form a cycle through units {units}. Remove one of its links."),
        on_cycles(len(network.units), network.links),
    )
    yield from _at(
        network,
        tr("Input units take only the pattern, but links end at {units}. Remove those links."),
        np.intersect1d(network.links.targets, network.inputs),
    )


def wiring_warnings(network: Network) -> Iterator[Problem]:
    """What SNNS runs without a word, though it can hardly be meant."""
    count, sources, targets = len(network.units), network.links.sources, network.links.targets
    fed = reachable(count, network.inputs, sources, targets)
    yield from _at(
        network,
        tr("Outputs that no input reaches ignore the pattern: {units}. Link them."),
        network.outputs[~fed[network.outputs]],
    )
    heard = reachable(count, network.outputs, targets, sources)
    yield from _at(
        network,
        tr("Hidden units that reach no output do not learn: {units}. Link or delete them."),
        network.hidden[~heard[network.hidden]],
    )


def pattern_problems(network: Network, patterns: PatternSet) -> Iterator[Problem]:
    """Why these patterns cannot be presented to this network."""
    missing = []
    if patterns.variable_inputs or patterns.variable_targets:
        missing.append(tr("variable-size patterns (subpatterns)"))
    if patterns.class_distribution:
        missing.append(tr("class redistribution"))
    if patterns.remap and patterns.remap.function != "None":
        missing.append(tr("the remap function {name}").format(name=patterns.remap.function))
    if missing:
        message = tr("SNNS Lab can open and save these patterns, but cannot yet use {features}.")
        yield Problem(message.format(features=", ".join(missing)))
    elif not len(patterns):
        yield Problem(tr("The pattern set is empty."))
    yield from size_problems(network, patterns)


def size_problems(network: Network, patterns: PatternSet) -> Iterator[Problem]:
    if not patterns.variable_inputs and patterns.input_count != len(network.inputs):
        message = tr("The patterns have {values} inputs, but the network has {units}.")
        yield Problem(
            message.format(values=patterns.input_count, units=len(network.inputs)),
            tuple(network.inputs.tolist()),
        )
    if not patterns.variable_targets and patterns.output_count not in (0, len(network.outputs)):
        message = tr("The patterns have {values} outputs, but the network has {units}.")
        yield Problem(
            message.format(values=patterns.output_count, units=len(network.outputs)),
            tuple(network.outputs.tolist()),
        )


def training_problems(network: Network, patterns: PatternSet) -> Iterator[Problem]:
    """Why a network that runs still cannot learn these patterns by backpropagation."""
    if not patterns.output_count:
        yield Problem(tr("The patterns have no targets, so there is nothing to learn."))
    yield from _at(
        network,
        tr("Units {units} are radial basis functions, which backpropagation cannot train."),
        [
            index
            for index, unit in enumerate(network.units)
            if unit.role in (Role.HIDDEN, Role.OUTPUT)
            and not unit.frozen
            and not ACTIVATIONS[unit.activation_function].backpropagates
        ],
    )
