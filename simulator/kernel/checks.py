"""What stops a network from running, in words that say what to do."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.kernel.activation import ACTIVATIONS, OUTPUTS
from simulator.kernel.updates import UPDATES, context_units, update_of
from simulator.model.arrays import Indices
from simulator.model.network import Links, Network, Role
from simulator.model.patterns import PatternSet
from simulator.model.topology import on_cycles, reachable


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


def is_one_layer(network: Network, units: Indices) -> bool:
    return len({network.units[unit].functions for unit in units}) == 1


def is_one_full_layer(network: Network, units: Indices, sources: Indices) -> bool:
    """Whether the units compute alike, each from all these sources and from no others."""
    incoming = network.links.sources[np.isin(network.links.targets, units)]
    is_full = len(incoming) == len(units) * len(sources) > 0
    return is_one_layer(network, units) and is_full and bool(np.isin(incoming, sources).all())


def instant_links(network: Network) -> Links:
    """Those that act within one pattern. What goes into a context unit waits for the next."""
    waiting = np.isin(network.links.targets, context_units(network))
    return network.links.take(~waiting & (update_of(network).settle is None))


def network_problems(network: Network) -> Iterator[Problem]:
    """Why the kernel cannot compute this network's outputs."""
    missing = []
    if network.update_function not in UPDATES:
        missing.append(tr("the update function {name}").format(name=network.update_function))
    missing += sorted({unit.activation_function for unit in network.units} - ACTIVATIONS.keys())
    missing += sorted({unit.output_function for unit in network.units} - OUTPUTS.keys())
    if any(unit.sites for unit in network.units):
        missing.append(tr("units with sites"))
    if any(any(unit.time_delay) for unit in network.units):
        missing.append(tr("time delays"))
    update = update_of(network)
    if not update.settle and any(unit.role is Role.DUAL for unit in network.units):
        missing.append(tr("units that are both input and output"))
    if missing:
        message = tr("SNNS Lab can open and save this network, but cannot yet run {features}.")
        yield Problem(message.format(features=", ".join(missing)))
        return
    if not len(network.inputs):
        yield Problem(tr("The network has no input units."))
    if not update.has_outputs and len(network.outputs):
        message = tr("A network that runs by {name} has no output units.").format(name=update.name)
        yield Problem(message, tuple(network.outputs.tolist()))
    elif update.has_outputs and not len(network.outputs):
        yield Problem(tr("The network has no output units."))
    if (update.is_map or update.winner) and not is_one_full_layer(
        network, network.hidden, network.inputs
    ):
        message = tr("{name} needs one layer of alike hidden units, each linked to every input.")
        yield Problem(message.format(name=update.name))
    elif update.function not in (
        "",
        *(network.units[u].activation_function for u in network.hidden),
    ):
        message = tr("{name} needs hidden units with the function {function}.")
        yield Problem(message.format(name=update.name, function=update.function))
    elif not (update.is_map or update.has_outputs) and not (
        len(network.hidden) == len(network.inputs) and is_one_layer(network, network.hidden)
    ):
        yield Problem(tr("An autoassociator needs as many alike hidden units as inputs."))
    yield from _at(
        network,
        tr("The links form a cycle through units {units}. Remove one of its links."),
        on_cycles(len(network.units), instant_links(network)),
    )
    yield from _at(
        network,
        tr("Input units take only the pattern, but links end at {units}. Remove those links."),
        np.intersect1d(instant_links(network).targets, network.inputs),
    )


def answering_units(network: Network) -> Indices:
    return network.outputs if update_of(network).has_outputs else network.hidden


def wiring_warnings(network: Network) -> Iterator[Problem]:
    """What SNNS runs without a word, though it can hardly be meant."""
    count, sources, targets = len(network.units), network.links.sources, network.links.targets
    fed = reachable(count, network.inputs, sources, targets)
    yield from _at(
        network,
        tr("Outputs that no input reaches ignore the pattern: {units}. Link them."),
        network.outputs[~fed[network.outputs]],
    )
    heard = reachable(count, answering_units(network), targets, sources)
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
    only_labels = patterns.variable_targets or not update_of(network).has_outputs
    if not only_labels and patterns.output_count not in (0, len(network.outputs)):
        message = tr("The patterns have {values} outputs, but the network has {units}.")
        yield Problem(
            message.format(values=patterns.output_count, units=len(network.outputs)),
            tuple(network.outputs.tolist()),
        )


def has_error(network: Network, patterns: PatternSet) -> bool:
    """Maps and memories need no targets: they measure themselves against the inputs."""
    gives_inputs = len(network.outputs) in (0, len(network.inputs))
    return bool(patterns.output_count) or (not update_of(network).needs_targets and gives_inputs)


def training_problems(network: Network, patterns: PatternSet) -> Iterator[Problem]:
    if not has_error(network, patterns):
        yield Problem(tr("The patterns have no targets, so there is nothing to learn."))
    elif network.update_function == "Nearest_Prototype":
        classes, count = len(np.unique(patterns.targets, axis=0)), len(network.hidden)
        if classes > count:
            message = tr(
                "LVQ needs a prototype for each class, "
                "but there are {classes} different targets and {count} prototypes."
            )
            yield Problem(message.format(classes=classes, count=count))


def feedforward_problems(network: Network) -> Iterator[Problem]:
    """Why a rule for ordinary layers cannot train this network."""
    if update_of(network).is_plain:
        yield from radial_unit_problems(network)
    else:
        message = tr("This rule is for feed-forward networks, but this one runs by {name}.")
        yield Problem(message.format(name=network.update_function))


def radial_unit_problems(network: Network) -> Iterator[Problem]:
    yield from _at(
        network,
        tr("Units {units} are radial basis functions, which backpropagation cannot train."),
        [
            index
            for index, unit in enumerate(network.units)
            if unit.role in (Role.HIDDEN, Role.OUTPUT)
            and not unit.frozen
            and unit.activation_function in ACTIVATIONS
            and not ACTIVATIONS[unit.activation_function].backpropagates
        ],
    )
