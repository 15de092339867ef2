"""A recurrent net as it goes through a sequence, and then on by itself."""

from typing import NamedTuple

import numpy as np

from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.propagation import forward
from simulator.model.arrays import Floats


class Course(NamedTuple):
    """Each has a row per step."""

    outputs: Floats
    contexts: Floats  # After the step.
    forecast: Floats  # Of the steps that follow. Empty if outputs cannot serve as inputs.


def follow(layout: Layout, vector: Floats, inputs: Floats, ahead: int) -> Course:
    """In the forecast, each answer is shifted into the inputs from the right."""
    signals = forward(layout, vector, inputs)
    outputs, count = signals.output[:, layout.outputs], len(layout.outputs)
    row, answer, previous, forecast = inputs[-1], outputs[-1], signals.activation[-1], []
    for _ in range(ahead if len(row) % count == 0 else 0):
        row = np.append(row[count:], answer)
        step = forward(layout, vector, row[None], previous)
        answer, previous = step.output[0, layout.outputs], step.activation[0]
        forecast.append(answer)
    # Without context units, any unit may hold the past.
    holders = layout.contexts if len(layout.contexts) else np.append(layout.hidden, layout.outputs)
    contexts = signals.activation[:, holders]
    return Course(outputs, contexts, np.reshape(forecast, (-1, count)))
