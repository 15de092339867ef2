"""A stack as an ONNX model, with the usual operator for each layer.

Runtimes convolve and pool only 32-bit floats, so a stack with such layers computes in those.
"""

from typing import Any

import numpy as np
from onnx import TensorProto

from simulator.export.onnx_model import Graph, give_outputs, serialised, take_inputs
from simulator.export.plan import StackPlan, Step
from simulator.kernel.activations import leaky_relu
from simulator.kernel.batch_normalisation import EPSILON
from simulator.model.stacks import layers

_ACTIVATIONS = {"relu": "Relu", "tanh": "Tanh", "logistic": "Sigmoid", "softmax": "Softmax"}


def onnx_stack(plan: StackPlan, name: str) -> bytes:
    graph, in_floats = Graph(), plan.stack.has(layers.Sliding)
    values, incomplete = take_inputs(graph, plan)
    if in_floats:
        values = graph.node("Cast", values, to=TensorProto.FLOAT)
    are_rows = True  # Or else maps, by pattern, channel, row and column.
    for step in plan.steps:
        layer, below = step.level.layer, step.level.below
        needs_rows = isinstance(layer, layers.Dense) or layers.is_flat(below)
        if needs_rows and not are_rows:
            values = graph.node("Flatten", values, axis=1)
        elif are_rows and not needs_rows:
            values = graph.node("Reshape", values, [0, *below])  # 0 keeps the number of patterns.
        are_rows = needs_rows
        values = _layer(graph, step, values, np.float32 if in_floats else np.float64)
        if layer.activation in _ACTIVATIONS:
            values = graph.node(_ACTIVATIONS[layer.activation], values)
        elif layer.activation == "leaky" and in_floats:
            values = graph.node("LeakyRelu", values, alpha=-float(leaky_relu(np.array(-1.0))))
        elif layer.activation != "linear":  # LeakyRelu would round its slope to a float.
            values = graph.formula(plan.formulas[layer.activation], z=values)
    if in_floats:
        values = graph.node("Cast", values, to=TensorProto.DOUBLE)
    give_outputs(graph, plan, values, incomplete)
    return serialised(graph, plan, name)


def _layer(graph: Graph, step: Step, below: str, number: type) -> str:
    """Its z. Our arrays have the shapes and the order that ONNX wants."""
    layer, node = step.level.layer, graph.node
    arrays = [
        graph.named(f"{part}_{step.number}", values.astype(number))
        for part, values in step.arrays.items()
    ]
    if isinstance(layer, layers.Dense):
        return node("Gemm", below, *arrays, transB=1)
    if isinstance(layer, layers.BatchNormalisation):
        return node("BatchNormalization", below, *arrays, epsilon=EPSILON)
    if not isinstance(layer, layers.Sliding):
        return below  # Dropout acts only in training.
    windows: dict[str, Any] = {
        "kernel_shape": [layer.size] * 2,
        "strides": [layer.stride] * 2,
        "pads": [layer.padding] * 4,
    }
    if isinstance(layer, layers.MeanPooling):
        return node("AveragePool", below, count_include_pad=1, **windows)
    kind = "Conv" if isinstance(layer, layers.Convolution) else "MaxPool"
    return node(kind, below, *arrays, **windows)
