"""What an exported network takes and gives, whatever its layers are."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.model.arrays import Floats
from simulator.model.coding import Coding
from simulator.model.network import Network
from simulator.model.picture_shape import PictureShape
from simulator.model.stacks.layers import is_flat


class Scaling(NamedTuple):
    """For each input or output: the user's value is the unit's · scale + offset."""

    offsets: Floats
    scales: Floats
    fills: Floats  # What replaces a missing value, in the user's units, or NaN.

    @property
    def has_fills(self) -> bool:
        return not np.isnan(self.fills).all()

    @property
    def changes_values(self) -> bool:
        return bool(self.offsets.any() or (self.scales != 1).any())


class Interface:
    remembers = False  # Whether an answer depends on the earlier ones.

    def __init__(self, network: Network, coding: Coding | None) -> None:
        self.network, self.coding = network, coding
        self.input_count = inputs = len(network.inputs)
        self.output_count = outputs = len(network.outputs)
        if coding and not coding.fits(inputs, outputs):
            message = tr(
                "The scaling is for {inputs} inputs and {outputs} outputs, but the network has "
                "{own_inputs} and {own_outputs}. Export it without the scaling."
            )
            sizes = {"inputs": coding.input_count, "outputs": coding.output_count}
            raise UserError(message.format(**sizes, own_inputs=inputs, own_outputs=outputs))
        self.input_scaling = _scaling(coding, 0, inputs)
        self.output_scaling = _scaling(coding, inputs, outputs)

    @property
    def picture(self) -> PictureShape | None:
        """The shape of the inputs, if they form one."""
        if self.coding and self.coding.picture:
            return self.coding.picture
        stack = self.network.stack
        return stack.input if stack and not is_flat(stack.input) else None

    @property
    def classes(self) -> tuple[str, ...]:
        """A name for each output, if the largest of them names the class."""
        fields = self.coding.output_fields if self.coding else ()
        if self.coding and self.coding.is_one_of_n:
            return tuple(field.label for field in fields)
        return fields[0].column.categories if len(fields) == 1 else ()

    def summary(self) -> str:
        """In which units the values are."""
        if self.coding and self.coding.picture:
            message = tr(
                "Give a picture of {shape}, with values from {black} (black) to {white} (white)."
            )
            black, scale = (each[0] for each in self.input_scaling[:2])
            # As text, since code has decimal points in every language.
            ends = {"black": f"{black:.7g}", "white": f"{black + scale:.7g}"}
            return message.format(shape=str(self.picture), **ends)
        if self.coding:
            return tr("Values are in your table's units: the scaling is included.")
        return tr("Values are as in the pattern file: no scaling is included.")

    def description(self, inputs: str, outputs: str) -> list[str]:
        """Lines that say what goes in and comes out of arrays with these names."""
        network, coding = self.network, self.coding
        labels = coding.unit_names if coding else None
        labels = labels or tuple(
            tr("unit {label}").format(label=network.label(unit))
            for unit in (*network.inputs, *network.outputs)
        )
        lines = [tr("The network {name}, exported by SNNS Lab.").format(name=network.name), ""]
        lines += [self.summary(), *self._preparing_a_picture(inputs), *self._conventions(), ""]
        # A list of pixels tells nothing more, unless they were a table's columns.
        if not self.picture or (coding and (coding.header or not coding.picture)):
            for at, fill in enumerate(self.input_scaling.fills.tolist()):
                note = tr("(if missing: {value})").format(value=f"{fill:.7g}")
                lines.append(
                    f"{inputs}[{at}]  {labels[at]}  {note * (not np.isnan(fill))}".rstrip()
                )
        lines += [f"{outputs}[{at}]  {x}" for at, x in enumerate(labels[self.input_count :])]
        return [printable(line) for line in lines]

    def _preparing_a_picture(self, inputs: str) -> Iterator[str]:
        if not (shape := self.picture):
            return
        message = tr("The picture is {columns} pixels wide and {rows} high. Stretch yours to that.")
        yield message.format(columns=shape.columns, rows=shape.rows)
        yield tr("Give it row by row, from the top left corner and counting from 0:")
        place = (
            tr("(channel * {rows} + row) * {columns} + column")
            if shape.channels > 1
            else tr("row * {columns} + column")
        )
        yield f"    {inputs}[{place.format(rows=shape.rows, columns=shape.columns)}]"
        if shape.channels == 3:
            yield tr("All of the red channel comes first, then the green, and then the blue.")
        if not (self.coding and self.coding.picture):
            return
        if shape.channels == 1:
            yield tr("It is grey: 0.299 of the red, 0.587 of the green and 0.114 of the blue.")
        if self.input_scaling.scales[0] == 1:
            yield tr("Divide values from 0 to 255 by 255.")
        if (background := self.coding.background) is not None:
            yield (
                tr("It learnt on a dark background. Swap light and dark if yours is light.")
                if background < 0.5
                else tr("It learnt on a light background. Swap light and dark if yours is dark.")
            )

    def _conventions(self) -> Iterator[str]:
        columns = self.coding.columns if self.coding else ()
        if any(column.categories for column in columns):
            if not self.picture:
                yield tr("For a category, give 1 in its input and 0 in the column's others.")
            yield tr("Among a column's outputs, the largest names the category.")
        if self.picture and not self.input_scaling.has_fills:
            yield tr("If any input is NaN, so are all the outputs.")
        else:
            yield tr("Give NaN for a missing value, in every input of its column.")
            yield tr("Unless a replacement is listed below, all outputs are then NaN.")


def without_scaling(network: Network) -> Network:
    """It takes and gives the patterns' numbers. What it knows of its pictures still holds."""
    coding = network.learnt_coding
    if not (coding and coding.picture):
        return replace(network, coding=None)
    columns = (replace(each, offset=0.0, scale=1.0, off=0.0, fill=None) for each in coding.columns)
    return replace(network, coding=replace(coding, columns=tuple(columns), header=()))


def check_finite(*arrays: Floats) -> None:
    if not all(np.isfinite(each).all() for each in arrays):
        raise UserError(tr("Some weights are not finite numbers. Train from new weights."))


def _scaling(coding: Coding | None, start: int, count: int) -> Scaling:
    if not (coding and coding.unit_columns[start:]):
        return Scaling(np.zeros(count), np.ones(count), np.full(count, np.nan))
    (scales, offsets), units = coding.unit_scales(), slice(start, start + count)
    return Scaling(offsets[units], scales[units], coding.unit_fills()[units])


def printable(text: str) -> str:
    """On one line, with control characters and direction marks made visible."""
    return "".join(each if each.isprintable() else f"<U+{ord(each):04X}>" for each in text)
