"""Layers and units in words, and the layers that a picture of the whole stack shows."""

from typing import NamedTuple

from simulator.analysis.views.stacks.feature_maps import FeatureMaps
from simulator.analysis.views.stacks.probe import Spot
from simulator.i18n import decimal, tr, trn, with_minus_signs
from simulator.model.picture_shape import PictureShape
from simulator.model.stacks.layers import (
    FUNCTION_TITLES,
    Convolution,
    Dense,
    Layer,
    Sliding,
    is_flat,
    shape_text,
)
from simulator.model.stacks.notation import layer_word
from simulator.model.stacks.stack import Stack


class Group(NamedTuple):
    """A layer, with any normalisation and dropout that follow it. They keep its shape."""

    first: int
    last: int
    shown: int  # The one that has the activation function.


def groups_of(stack: Stack) -> list[Group]:
    """The first is the input's."""
    groups = [Group(0, 0, 0)]
    for number, layer in enumerate(stack.layers, 1):
        if isinstance(layer, Sliding | Dense):
            groups.append(Group(number, number, number))
        else:
            first, _, shown = groups[-1]
            takes_over = first and layer.activation != "linear"
            groups[-1] = Group(first, number, number if takes_over else shown)
    return groups


def figure(value: float, form: str = "z.4g") -> str:
    return with_minus_signs(decimal(value, form))


def shape_words(shape: PictureShape) -> str:
    return shape_text(shape).replace("x", "×")


def weight_words(count: int) -> str:
    return trn("{count} weight", "{count} weights", count).format(count=count)


def layer_title(stack: Stack, layer: int) -> str:
    return tr(stack.layers[layer - 1].title) if layer else tr("input")


def numbered_title(stack: Stack, layer: int) -> str:
    return f"{layer}. {layer_title(stack, layer)}" if layer else tr("input")


def channel_title(stack: Stack, layer: int) -> str:
    """What is chosen by number in this layer."""
    if isinstance(stack.layers[layer - 1], Convolution):
        return tr("Filter")
    return tr("Unit") if is_flat(stack.shapes[layer]) else tr("Map")


def short_title(layer: Layer) -> str:
    """As it is typed."""
    if isinstance(layer, Dense):
        return tr("local") if layer.window else tr("dense")
    return layer_word(layer).partition(":")[0]


def group_details(stack: Stack, group: Group) -> list[str]:
    """Its window, its function and what follows it, in the order of computing."""
    words = []
    for layer in stack.layers[max(0, group.first - 1) : group.last]:
        if isinstance(layer, Sliding):
            words.append(f"{layer.size}×{layer.size}")
        elif not isinstance(layer, Dense):
            words.append(layer_word(layer).rstrip("0123456789."))
        if layer.activation != "linear":
            words.append(tr(FUNCTION_TITLES[layer.activation]))
    return words


def group_weights(stack: Stack, group: Group, is_brief: bool) -> str:
    """Those of a normalisation stand apart, so that pooling does not seem to have any."""
    counts = [0, *(level.weight_count for level in stack.levels)]
    own, others = counts[group.first], sum(counts[group.first + 1 : group.last + 1])
    words = str if is_brief else weight_words
    if others:
        return f"{own} + {words(others)}" if own else f"norm: {others}"
    return words(own) if own else ""


def place_words(row: int, column: int) -> str:
    return tr("row {row}, column {column}").format(row=row + 1, column=column + 1)


def spot_words(stack: Stack, spot: Spot) -> str:
    shape, parts = stack.shapes[spot.layer], [numbered_title(stack, spot.layer)]
    if is_flat(shape):
        return f"{parts[0]}, " + tr("unit {number}").format(number=spot.channel + 1)
    if shape.channels > 1:
        parts.append(map_words(stack, spot.layer, spot.channel))
    return ", ".join([*parts, place_words(spot.row, spot.column)])


def map_words(stack: Stack, layer: int, channel: int) -> str:
    if not layer and stack.input.channels == 3:
        return (tr("red"), tr("green"), tr("blue"))[channel]
    return tr("map {number}").format(number=channel + 1)


def spot_hint(found: FeatureMaps, spot: Spot) -> str:
    if not spot.layer and not is_flat(found.stack.input):
        values = found.maps[0][:, spot.row, spot.column]
        return place_words(spot.row, spot.column) + "\n" + "   ".join(map(figure, values[:8]))
    lines = [spot_words(found.stack, spot)]
    if spot.layer and found.stack.layers[spot.layer - 1].activation != "linear":
        lines.append(f"z = {figure(found.layers[spot.layer - 1].z[0][spot[1:]])}")
    return "\n".join([*lines, f"a = {figure(found.value(spot))}"])
