"""One recall of a memory, state by state, with its energy."""

from typing import NamedTuple

import numpy as np

from simulator.kernel.families.memories.settling import together
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.sweeps import Stepping, starting_signals
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet, levels

_STEPS_TOGETHER = 20
_MOST_STATES = 2000


class Cue(NamedTuple):
    """A pattern with some of its inputs flipped, and how far its recall is shown."""

    patterns: PatternSet
    row: int
    flipped: frozenset[int] = frozenset()
    reached: int | None = None  # So many changes; None is all of them.

    @property
    def values(self) -> Floats:
        values, flipped = self.patterns.inputs[self.row].copy(), list(self.flipped)
        values[flipped] = sum(levels(self.patterns.inputs)) - values[flipped]
        return np.asarray(values)


class Recollection(NamedTuple):
    states: Floats  # Of the answering units: a row for the start, and one for each change.
    energies: Floats


def energy(layout: Layout, vector: Floats, sent: Floats) -> float:
    """E = −½ Σ w·o·o + Σ θ·o. A link from a unit that stays fixed counts in full."""
    total, moving = 0.0, np.concatenate([layer.units for layer in layout.layers])
    for layer in layout.layers:
        biases, weights = layer.split(vector)
        shares = np.where(np.isin(layer.sources, moving), 0.5, 1.0)
        thresholds = biases[0] * (layer.activation.bias_input < 0)
        total -= (shares * sent[layer.sources] @ weights - thresholds) @ sent[layer.units]
    return float(total)


@ignoring_overflow
def energy_of(layout: Layout, vector: Floats, cue: Floats) -> float:
    """Before any unit has changed."""
    sent = starting_signals(layout, cue[None], layout.resting).output[0]
    return float(np.nan_to_num(energy(layout, vector, sent)))


@ignoring_overflow
def recollect(layout: Layout, vector: Floats, cue: Floats) -> Recollection:
    assert isinstance(layout.update, Stepping)
    settle = layout.update.steps
    signals = starting_signals(layout, cue[None], layout.resting)
    states = [signals.output[0].copy()]
    steps = _STEPS_TOGETHER if settle is together else 1
    for _ in settle(layout, vector, signals, signals.activation.copy(), steps):
        if not np.array_equal(signals.output[0], states[-1]):
            states.append(signals.output[0].copy())
        if len(states) == _MOST_STATES:
            break
    energies = np.array([energy(layout, vector, state) for state in states])
    return Recollection(np.nan_to_num(states)[:, layout.answering], np.nan_to_num(energies))
