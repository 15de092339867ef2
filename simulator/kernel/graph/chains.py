"""Networks of textbook layers, each of which hears just the one before."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from simulator.kernel.graph.layout import Layout
from simulator.kernel.layers import Dense, Signals
from simulator.kernel.softmax import Softmax, softmax
from simulator.model.arrays import Floats, Indices

_MANY_WEIGHTS = 20_000


def chain_of(layout: Layout) -> list[Dense | Softmax]:
    """Its layers, or nothing if it is no such network."""
    chain, sources = list[Dense | Softmax](), layout.inputs
    for layer in layout.model().layers if layout.is_plain else ():
        if not (isinstance(layer, Dense | Softmax) and np.array_equal(layer.sources, sources)):
            return []
        chain.append(layer)
        sources = layer.units
    return chain if np.array_equal(sources, layout.outputs) else []


def is_wide(layout: Layout) -> bool:
    """Whether matrix products may be faster than the compiled loop."""
    return layout.is_plain and layout.size >= _MANY_WEIGHTS


class Stage(NamedTuple):
    """A layer with its parameters. Unlike `Dense`, it hands its table straight to the next."""

    biases: Floats
    weights: Floats
    function: Callable[[Floats], Floats]

    def respond(self, heard: Any) -> tuple[Floats, Floats]:
        """The net inputs and the activations. What it hears may be a sparse table."""
        net = heard @ self.weights
        return net, self.function(net + self.biases)


def function_of(layer: Dense | Softmax) -> Callable[[Floats], Floats]:
    return softmax if isinstance(layer, Softmax) else layer.activation.function


def stages_of(chain: list[Dense | Softmax], vector: Floats) -> list[Stage]:
    return [Stage(*layer.split(vector), function_of(layer)) for layer in chain]


def answers_of(stages: list[Stage], inputs: Any) -> Floats:
    sent: Floats = inputs
    for stage in stages:
        _, sent = stage.respond(sent)
    return sent


def signals_of(
    chain: list[Dense | Softmax], vector: Floats, inputs: Floats, units: Indices
) -> Signals:
    """Of some of its layers' units. Unlike `backprop.forward`, it never copies the inputs."""
    found, sent = [], inputs
    for stage in stages_of(chain, vector):
        net, sent = stage.respond(sent)
        found.append((net, sent))
    if np.array_equal(units, chain[-1].units):
        return Signals(net, sent, sent)
    computed = np.concatenate([layer.units for layer in chain])
    order = computed.argsort()
    columns = order[np.searchsorted(computed, units, sorter=order)]
    net, a = map(np.hstack, zip(*found, strict=True))
    if not np.array_equal(units, computed):
        net, a = net.take(columns, axis=1), a.take(columns, axis=1)
    return Signals(net, a, a)
