"""One general loop over patterns, layers and weights. It mirrors `learning.NumpyLoop`.

Units are renumbered into slots, so that each layer's units lie side by side.
"""

from typing import Any

import numpy as np

from simulator.kernel.compiled.machine import call, compile_cached, pointer, without_gil

LAYER = np.dtype(
    [
        ("first_slot", np.intp),
        ("width", np.intp),
        ("first_source", np.intp),  # In the list of all layers' source slots.
        ("source_count", np.intp),
        ("given_count", np.intp),  # The leading sources, inputs and constants, take no blame.
        ("start", np.intp),  # In the vector.
        ("is_output", np.intp),
        ("all_trainable", np.intp),
        ("activate", np.intp),  # The address of its compiled piece.
        ("steepness", np.float64),
        ("bias_input", np.float64),
    ]
)

NET, ACTIVATION, OUTPUT, SLOPE, ERROR, DELTA = range(6)  # The rows of `signals`.
PENDING, UPDATES, POSITION = range(3)  # The entries of `counters`.


def _learn(
    layers: Any,
    source_slots: Any,
    output_slots: Any,
    trainable: Any,
    is_bias: Any,
    inputs: Any,
    targets: Any,
    signals: Any,
    moving: Any,
    vector: Any,
    descent: Any,
    memory: Any,
    counters: Any,
    order: Any,
    squared_errors: Any,
    update: int,
    arguments: Any,
    chunk: int,
    averages: bool,
    per_pattern: bool,
    direct: bool,
    dmax: float,
    flat_spot: float,
) -> None:
    """With `direct`, rate times the descent goes straight into the weights, pattern by pattern."""
    slots, size = signals.shape[1], len(vector)
    pattern_count, input_count = inputs.shape
    output, error = pointer(signals, OUTPUT * slots), pointer(signals, ERROR * slots)
    into, scale = (vector, arguments[0]) if direct else (descent, 1.0)

    for presentation in range(len(order)):
        pattern = pointer(inputs, order[presentation] * input_count)
        for i in range(input_count):
            output[i] = pattern[i]

        # Forward.
        for index in range(len(layers)):
            layer = layers[index]
            width, first = layer.width, layer.first_slot
            net, sources = pointer(signals, first), pointer(source_slots, layer.first_source)
            for j in range(width):
                net[j] = 0.0
                error[first + j] = 0.0
            for i in range(layer.source_count):
                sent = output[sources[i]]
                if sent != 0.0:
                    weights = pointer(vector, layer.start + (1 + i) * width)
                    for j in range(width):
                        net[j] += sent * weights[j]
            call(
                layer.activate,
                (
                    width,
                    layer.steepness,
                    net,
                    pointer(vector, layer.start),
                    pointer(signals, ACTIVATION * slots + first),
                    pointer(signals, OUTPUT * slots + first),
                    pointer(signals, SLOPE * slots + first),
                ),
            )

        # The error at the outputs.
        target, squared = pointer(targets, order[presentation] * len(output_slots)), 0.0
        for k in range(len(output_slots)):
            slot = pointer(output_slots, k)[0]
            miss = target[k] - output[slot]
            error[slot] = 0.0 if abs(miss) <= dmax else miss
            squared += error[slot] ** 2
        squared_errors[presentation] = squared

        # Backward. A row of weights passes the blame on before it changes.
        for index in range(len(layers) - 1, -1, -1):
            layer = layers[index]
            width, first = layer.width, layer.first_slot
            sources = pointer(source_slots, layer.first_source)
            slope = pointer(signals, SLOPE * slots + first)
            delta = pointer(signals, DELTA * slots + first)
            for j in range(width):
                delta[j] = error[first + j] * (slope[j] + flat_spot)
            for i in range(layer.given_count, layer.source_count):
                weights, blame = pointer(vector, layer.start + (1 + i) * width), 0.0
                for j in range(width):
                    blame += delta[j] * weights[j]
                error[sources[i]] += blame
            for row in range(1 + layer.source_count):
                sent = scale * (output[sources[row - 1]] if row else layer.bias_input)
                if sent == 0.0:
                    continue
                changed = pointer(into, layer.start + row * width)
                if layer.all_trainable:
                    for j in range(width):
                        changed[j] += sent * delta[j]
                else:
                    learns = pointer(trainable, layer.start + row * width)
                    for j in range(width):
                        changed[j] += sent * delta[j] if learns[j] else 0.0
            if per_pattern and not direct and layer.is_output:  # Pass over satisfied outputs.
                for row in range(1 + layer.source_count):
                    learns = pointer(trainable, layer.start + row * width)
                    moves = pointer(moving, layer.start + row * width)
                    for j in range(width):
                        moves[j] = learns[j] if error[first + j] != 0.0 else 0.0

        counters[PENDING] += 1
        counters[POSITION] += 1
        if counters[POSITION] == pattern_count:
            counters[POSITION] = 0
        if update and (counters[PENDING] >= chunk or counters[POSITION] == 0):
            counters[UPDATES] += 1
            if not direct:
                call(
                    update,
                    (
                        size,
                        1 / counters[PENDING] if averages else 1.0,
                        float(counters[UPDATES]),
                        pointer(arguments, 0),
                        pointer(vector, 0),
                        pointer(descent, 0),
                        pointer(memory, 0),
                        pointer(memory, size),
                        pointer(moving if per_pattern else trainable, 0),
                        pointer(is_bias, 0),
                    ),
                )
            counters[PENDING] = 0


learn = compile_cached(without_gil, _learn)
