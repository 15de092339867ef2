"""Generated data in the shapes and sparsity of five classic SNNS examples."""

from typing import NamedTuple

import numpy as np

from simulator.kernel.initialise import initialise
from simulator.model.layered import layered_network, parse_layers
from simulator.model.network import Network
from simulator.model.patterns import PatternSet


class Workload(NamedTuple):
    name: str
    layers: str
    network: Network
    patterns: PatternSet


def workloads():
    random = np.random.default_rng(0)

    def one_hot(count, width):
        return np.eye(width)[random.integers(width, size=count)]

    def pixels(count, width, ink):
        return (random.random((count, width)) < ink).astype(float)

    window_of_letters = np.hstack([one_hot(200, 29) for _ in range(7)])
    data = {
        "encoder": ("8-3-8", np.eye(8), np.eye(8)),
        "letters": ("35-10-26", pixels(26, 35, 0.43), np.eye(26)),
        "spirals": ("2-20-20-2", random.uniform(-6, 6, (194, 2)), one_hot(194, 2)),
        # SNNS's nettalk patterns have 14 inputs on, out of 203.
        "nettalk": (
            "203-120-26",
            np.maximum(window_of_letters, np.roll(window_of_letters, 3, axis=1)),
            one_hot(200, 26),
        ),
        "font": ("576-64-75", pixels(150, 576, 0.25), one_hot(150, 75)),
    }
    for name, (layers, inputs, targets) in data.items():
        network = initialise(layered_network(parse_layers(layers)), seed=1, limits=(-0.3, 0.3))
        yield Workload(name, layers, network, PatternSet(inputs, targets))
