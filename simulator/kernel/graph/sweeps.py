"""Updating without regard to the wiring, so that any links will do and a signal takes time.

The inputs hold the pattern throughout. As in `settling`, the signals change in place.
"""

import zlib
from collections.abc import Callable, Iterator

import numpy as np

from simulator.kernel.families.memories.settling import step_one, step_together
from simulator.kernel.graph.unit_layers import Layered
from simulator.kernel.layers import Signals
from simulator.model.arrays import Floats, Indices


def _hold_back_inputs(layout: Layered, signals: Signals, previous: Floats) -> Floats:
    """As in SNNS, an input sends its old value until its turn comes. Returns the new ones."""
    new = signals.output.copy()
    signals.output[..., layout.inputs] = layout.sent_by(layout.inputs, previous[..., layout.inputs])
    return new


def synchronous(
    layout: Layered, vector: Floats, signals: Signals, previous: Floats, steps: int
) -> Iterator[None]:
    new = _hold_back_inputs(layout, signals, previous)
    for _ in range(steps):
        step_together(layout.layers, vector, signals)
        signals.output[..., layout.inputs] = new[..., layout.inputs]
        yield


def prompt(
    layout: Layered, vector: Floats, signals: Signals, previous: Floats, steps: int
) -> Iterator[None]:
    """All step together, and hear the pattern at once."""
    for _ in range(steps):
        step_together(layout.layers, vector, signals)
        yield


def through_time(
    layout: Layered, vector: Floats, signals: Signals, previous: Floats, steps: int
) -> Iterator[None]:
    """An input of all zeros starts a new sequence."""
    if not signals.activation[..., layout.inputs].any():
        signals.activation[:] = signals.output[:] = 0
    return prompt(layout, vector, signals, previous, steps)


def one_by_one(
    order: Callable[["np.random.Generator", int], Indices],
) -> Callable[..., Iterator[None]]:
    def update(
        layout: Layered, vector: Floats, signals: Signals, previous: Floats, steps: int
    ) -> Iterator[None]:
        # Seeded by the state, so that the same question always gets the same answer.
        random = np.random.default_rng(zlib.crc32(signals.activation.round(6).tobytes()))
        places = {unit: (y, at) for y in layout.layers for at, unit in enumerate(y.units.tolist())}
        new = _hold_back_inputs(layout, signals, previous)
        for _ in range(steps):
            for unit in order(random, layout.unit_count).tolist():
                if unit in places:
                    step_one(*places[unit], vector, signals)
                else:
                    signals.output[..., unit] = new[..., unit]
            yield

    return update


serial = one_by_one(lambda random, count: np.arange(count))
at_random = one_by_one(lambda random, count: random.integers(count, size=count))
permuted = one_by_one(lambda random, count: random.permutation(count))
