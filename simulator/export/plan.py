"""What every export is written from: the kernel's layers, and the scaling around them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError
from simulator.export.equivalents import plain_equivalent
from simulator.i18n import tr
from simulator.kernel.families.lvq.winners import (
    GrowingCompetition,
    NearestDirection,
    NearestPrototype,
)
from simulator.kernel.families.recurrent.sequences import WithContexts
from simulator.kernel.families.time_delay.sharing import WithDelays
from simulator.kernel.graph.checks import network_problems
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.problems import refuse
from simulator.kernel.graph.unit_functions import OUTPUTS
from simulator.kernel.graph.updates import ForwardPass, update_of
from simulator.model.arrays import Floats
from simulator.model.coding import Coding
from simulator.model.network import Network

# The ways of answering that the writers of code know. A subclass may answer quite differently.
_WRITTEN = (
    ForwardPass,
    WithContexts,
    WithDelays,
    NearestPrototype,
    NearestDirection,
    GrowingCompetition,
)


class Scaling(NamedTuple):
    """For each input or output: the user's value is the unit's · scale + offset."""

    offsets: Floats
    scales: Floats
    fills: Floats  # What replaces a missing value, in the user's units, or NaN.


class Plan:
    def __init__(self, network: Network, coding: Coding | None) -> None:
        refuse(network_problems(network))
        update = update_of(network)
        if not update.needs_targets:
            raise UserError(tr("Maps, memories and ART nets cannot be exported as code."))
        if network.stack:
            raise UserError(tr("A stack of layers cannot be exported as code."))
        if type(update) not in _WRITTEN:
            message = tr("A network that runs by {name} cannot be exported as code.")
            raise UserError(message.format(name=update.name))
        self.network = network = plain_equivalent(network)
        self.coding = coding
        self.layout = layout = Layout(network)
        if any(unit.sites for unit in network.units):
            raise UserError(tr("A network with sites cannot be exported as code."))
        self.vector = layout.vector(network)
        if not (np.isfinite(self.vector).all() and np.isfinite(layout.resting).all()):
            raise UserError(tr("Some weights are not finite numbers. Train from new weights."))
        inputs, outputs = len(layout.inputs), len(layout.outputs)
        if coding and not coding.fits(inputs, outputs):
            message = tr(
                "The scaling is for {inputs} inputs and {outputs} outputs, but the network has "
                "{own_inputs} and {own_outputs}. Export it without the scaling."
            )
            sizes = {"inputs": coding.input_count, "outputs": coding.output_count}
            raise UserError(message.format(**sizes, own_inputs=inputs, own_outputs=outputs))

        self.input_scaling = _scaling(coding, 0, inputs)
        self.output_scaling = _scaling(coding, inputs, outputs)
        self.constant_outputs = layout.sent_by(layout.constants, layout.resting[layout.constants])
        self.input_functions = [OUTPUTS[network.units[u].output_function] for u in layout.inputs]
        # The functions in use, each once.
        self.activation_functions = list(
            dict.fromkeys(each.activation for each in layout.all_layers)
        )
        self.output_functions = list(
            dict.fromkeys([*self.input_functions, *(each.output for each in layout.all_layers)])
        )

    def description(self, inputs: str, outputs: str) -> list[str]:
        """Lines that say what goes in and comes out of arrays with these names."""
        layout, coding = self.layout, self.coding
        labels = coding.unit_names if coding else None
        labels = labels or tuple(
            tr("unit {label}").format(label=self.network.label(unit))
            for unit in (*layout.inputs, *layout.outputs)
        )
        lines = [tr("The network {name}, exported by SNNS Lab.").format(name=self.network.name), ""]
        if coding:
            lines.append(tr("Values are in your table's units: the scaling is included."))
        else:
            lines.append(tr("Values are as in the pattern file: no scaling is included."))
        if coding and any(column.categories for column in coding.columns):
            lines.append(tr("For a category, give 1 in its input and 0 in the column's others."))
            lines.append(tr("Among a column's outputs, the largest names the category."))
        lines.append(tr("Give NaN for a missing value, in every input of its column."))
        lines.append(tr("Unless a replacement is listed below, all outputs are then NaN."))
        lines.append("")
        for at, fill in enumerate(self.input_scaling.fills.tolist()):
            # As text, since code has decimal points in every language.
            note = "" if np.isnan(fill) else tr("(if missing: {value})").format(value=f"{fill:.7g}")
            lines.append(f"{inputs}[{at}]  {labels[at]}  {note}".rstrip())
        lines += [f"{outputs}[{at}]  {x}" for at, x in enumerate(labels[len(layout.inputs) :])]
        return [printable(line) for line in lines]


def _scaling(coding: Coding | None, start: int, count: int) -> Scaling:
    if not (coding and coding.unit_columns[start:]):
        return Scaling(np.zeros(count), np.ones(count), np.full(count, np.nan))
    (scales, offsets), units = coding.unit_scales(), slice(start, start + count)
    return Scaling(offsets[units], scales[units], coding.unit_fills()[units])


def printable(text: str) -> str:
    """On one line, with control characters and direction marks made visible."""
    return "".join(each if each.isprintable() else f"<U+{ord(each):04X}>" for each in text)


def in_rows(words: Iterable[str], width: int = 96) -> Iterator[str]:
    """As `textwrap.wrap`, which is too slow for a million weights."""
    row = ""
    for word in words:
        if row and len(row) + len(word) >= width:
            yield row
            row = ""
        row = f"{row} {word}" if row else word
    if row:
        yield row
