"""The numbers behind the pictures of a stack, for `import simulator`."""

import numpy as np

from simulator.analysis.views.stacks import receptive_fields
from simulator.analysis.views.stacks.answer import answer_of, output_names
from simulator.analysis.views.stacks.feature_maps import filter_layers, filters_of, stack_of
from simulator.analysis.views.stacks.probe import Spot
from simulator.analysis.views.stacks.saliency import picture_shape_of, pixel_shares, pixel_slopes
from simulator.errors import UserError
from simulator.formats.validation import within
from simulator.i18n import tr
from simulator.kernel.families.stacks.inspection import layer_signals
from simulator.kernel.families.stacks.passes import rows_at_once
from simulator.kernel.graph.checks import pattern_problems
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.problems import refuse
from simulator.kernel.graph.propagation import forward
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import as_presented
from simulator.workspace.coursework.python_arguments import check_choice

_MOST_VALUES = 200_000_000


def _presented(network: Network, patterns: PatternSet) -> PatternSet:
    if patterns.input_count != len(network.inputs) or patterns.output_count:
        refuse(pattern_problems(network, patterns))
    return as_presented(patterns, network)


def maps_of(network: Network, patterns: PatternSet, layer: int) -> Floats:
    stack = stack_of(network)
    within("layer", layer, 0, len(stack.layers))
    inputs, shape = _presented(network, patterns).inputs, stack.shapes[layer]
    if len(inputs) * shape.size > _MOST_VALUES:
        message = tr("The maps of at most {count} patterns fit into memory. Ask for fewer.")
        raise UserError(message.format(count=_MOST_VALUES // shape.size))
    maps, step = np.empty((len(inputs), *shape)), rows_at_once(stack)
    for start in range(0, len(inputs), step):
        found = layer_signals(network, inputs[start : start + step])
        maps[start : start + step] = found[layer - 1].maps if layer else found[0].below
    return maps


def filters(network: Network, layer: int | None = None) -> Floats:
    """A copy of a convolution's weights, by filter, map below, row and column.

    Layers count from 1. Without one, it is the first that has filters.
    """
    if not (layers := filter_layers(stack_of(network))):
        raise UserError(tr("This network has no convolution, and so no filters."))
    layer = layers[0] if layer is None else layer
    check_choice(str(layer), list(map(str, layers)))
    return filters_of(network, layer).copy()


def receptive_field(network: Network, layer: int, row: int, column: int) -> tuple[slice, slice]:
    """The rows and columns of the picture that `feature_maps(…, layer)[…, row, column]` sees."""
    stack = stack_of(network)
    within("layer", layer, 1, len(stack.layers))
    within("row", row, 0, stack.shapes[layer].rows - 1)
    within("column", column, 0, stack.shapes[layer].columns - 1)
    rows, columns, _ = receptive_fields.receptive_field(stack, Spot(layer, 0, row, column))[0]
    return slice(rows.start, rows.stop), slice(columns.start, columns.stop)


def saliency_of(
    network: Network, patterns: PatternSet, of: str | int | None, times_input: bool
) -> Floats:
    patterns, layout = _presented(network, patterns), Layout(network)
    names, shape = output_names(network, patterns), patterns.picture or picture_shape_of(network)
    if len(layout.outputs) == 1 and len(names) == 1:  # An amount, which can only be more or less.
        of = 1
    elif isinstance(of, str):
        check_choice(of, names)
        of = names.index(of)
    elif of is not None:
        within("of", of, 0, len(names) - 1)
    found, vector = np.empty(patterns.inputs.shape), layout.vector(network)
    for at, inputs in enumerate(patterns.inputs):
        if (chosen := of) is None:
            outputs = forward(layout, vector, inputs[None]).output[0, layout.outputs]
            chosen = answer_of(network, names, outputs).winner if len(outputs) else 0
        slopes = pixel_slopes(network, layout, inputs, chosen)
        found[at] = pixel_shares(slopes, inputs, shape) if times_input else slopes
    return shape.unflatten(found) if shape else found
