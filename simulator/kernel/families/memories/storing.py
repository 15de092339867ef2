"""What one pattern does to a memory, as steps that `graph.compiling` can compile."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from simulator.kernel.families.memories.one_layer import (
    ACTIVATION,
    INSIDE,
    OUTPUT,
    OUTSIDE,
    Net,
    OneLayer,
    Way,
    add_up,
    hear,
    in_turn,
    inner,
    step_together,
    sweep,
)
from simulator.kernel.families.memories.settling import Memory
from simulator.kernel.graph.compiling.rebinding import given
from simulator.kernel.graph.compiling.vectors import (
    add_outer,
    add_scaled,
    copy,
    each,
    squared_distance,
    weighted_sums,
)
from simulator.kernel.graph.elementwise import Formula, Values, clip, where
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.graph.propagation import forward
from simulator.kernel.graph.units.unit_layers import UnitLayer
from simulator.kernel.training.loops.learner import Learner, PatternStep, RearrangingLearner
from simulator.kernel.training.loops.learning_state import LearningState
from simulator.kernel.training.measuring import Gauge
from simulator.model.arrays import Flags, Floats, Indices
from simulator.properties import cached_property


def signs_of(layer: UnitLayer, patterns: Floats) -> Floats:
    """Storing works on ±1, also for units that give 0 and 1."""
    return 2 * patterns - 1 if has_thresholds(layer) else patterns


def has_thresholds(layer: UnitLayer) -> bool:
    """At half the sum of their weights, units of 0 and 1 behave just like units of ±1."""
    return layer.activation.bias_input < 0


def _limited(weight: Values, is_linked: Values, limit: float) -> Values:
    return where(is_linked, clip(weight, -limit, limit), 0.0)


def _grow(net: Net, linked: Flags, rate: float, rows: Floats, units: Floats, limit: float) -> None:
    weights = inner(net)
    add_outer(weights, rate, rows, units)
    each(_limited, weights, weights, linked, limit)


class MemoryLearner(Learner):
    """It measures the error of its recall in compiled steps, too."""

    @cached_property
    def _layer(self) -> OneLayer:
        return OneLayer(self.layout, self.patterns.inputs, self.layout.resting)

    @cached_property
    def _way(self) -> tuple[Way, int] | None:
        assert isinstance(self.layout.update, Memory)
        return self.layout.update.way(self.layout)

    @cached_property
    def _wanted(self) -> Floats:
        inputs, targets = self.patterns.inputs, self.patterns.targets
        return np.array(targets if targets.shape == inputs.shape else inputs, float, order="C")

    def errors_at(self, vectors: Floats) -> Floats:
        if not self._way:
            return Gauge(self.patterns).read(self.layout, vectors)
        return self._layer.errors(*self._way, vectors, self._wanted)


class _Storing(MemoryLearner, RearrangingLearner):
    @cached_property
    def _linked(self) -> Flags:
        """Between the layer's own units. The links from an autoassociator's inputs never learn."""
        own = self._layer
        linked = np.zeros(own.shape, dtype=bool)
        linked[own.rows[1:]] = own.layer.linked
        return linked[1 : 1 + own.shape[1]]

    def arranged(self, vector: Floats) -> Floats:
        return self._layer.arranged(self._layer.layer.block(vector)).ravel()

    def put_back(self, arranged: Floats, vectors: Floats) -> None:
        own = self._layer
        own.layer.block(vectors)[:] = arranged.reshape(-1, *own.shape)[:, own.rows]


class Hopfield(NamedTuple):
    net: Net
    linked: Flags
    wanted: Floats
    signs: Floats
    halves: Floats  # Empty if the units have no thresholds.
    rate: float


def store(recall: Way, memory: Hopfield, row: int, position: int, number: int) -> float:
    net, signs = memory.net, memory.signs[row]
    recall(net, row)
    _grow(net, memory.linked, memory.rate, signs, signs, np.inf)
    if len(memory.halves):
        weighted_sums(memory.halves, inner(net), net.table[0])
    return squared_distance(memory.wanted[row], net.signals[OUTPUT])


class OuterProducts(_Storing):
    @property
    def can_compile(self) -> bool:
        return bool(self._way)

    @property
    def rounds(self) -> int:
        return super().rounds + (self._layer.rounds(*self._way) if self._way else 0)

    @cached_property
    def _signs(self) -> Floats:
        return np.array(signs_of(self._layer.layer, self.patterns.inputs), float, order="C")

    def _recall_in_numpy(self, net: Net, row: int) -> None:
        vector = net.table[self._layer.rows].ravel()
        net.signals[OUTPUT] = forward(self.layout, vector, net.cues[[row]]).output[0]

    def step_and_parts(self, state: LearningState, settings: Settings) -> tuple[PatternStep, Any]:
        own, (way, steps) = self._layer, self._way or (None, 0)
        net = own.net(state.vector.reshape(own.shape), steps)
        halves = np.full(own.shape[1] * has_thresholds(own.layer), 0.5)
        memory = Hopfield(net, self._linked, self._wanted, self._signs, halves, settings["rate"])
        if not way:
            return partial(store, self._recall_in_numpy), memory
        return given(store, given(way, own.value, own.output)), memory


class Autoassociation(NamedTuple):
    net: Net
    linked: Flags
    last: Indices  # The row of the last pattern, once there has been one.
    rate: float
    limit: float


def hebbian(value: Formula, output: Formula, memory: Autoassociation, row: int) -> None:
    pattern = memory.net.cues[row]
    copy(memory.net.signals[ACTIVATION], pattern)
    _grow(memory.net, memory.linked, memory.rate, pattern, pattern, memory.limit)


def delta_rule(value: Formula, output: Formula, memory: Autoassociation, row: int) -> None:
    net = memory.net
    for _ in range(net.steps):
        sweep(value, output, net)
    add_up(net)
    excess = net.signals[INSIDE]  # I − E
    add_scaled(excess, -1.0, net.signals[OUTSIDE])
    _grow(net, memory.linked, -memory.rate, net.signals[OUTPUT], excess, memory.limit)


def associate(
    change: Callable[..., None],
    value: Formula,
    output: Formula,
    memory: Autoassociation,
    row: int,
    position: int,
    number: int,
) -> float:
    """The activations are never reset, and the error is measured after each change."""
    net, pattern, active = memory.net, memory.net.cues[row], memory.net.signals[ACTIVATION]
    each(output, net.signals[OUTPUT], active)
    hear(net, row + 1)
    memory.last[0] = row
    change(memory, row)
    for _ in range(net.steps):
        step_together(value, output, net)
    return squared_distance(pattern, active)


class Hebbian(_Storing):
    change = staticmethod(hebbian)

    @property
    def rounds(self) -> int:
        return 10 * super().rounds

    @cached_property
    def _wanted(self) -> Floats:
        return self.patterns.inputs

    def step_and_parts(self, state: LearningState, settings: Settings) -> tuple[PatternStep, Any]:
        own, rates = self._layer, (settings["rate"], settings.get("limit", np.inf))
        net = own.net(state.vector.reshape(own.shape), int(settings["steps"]))
        net.signals[ACTIVATION] = state.activations[own.layer.units]
        memory = Autoassociation(net, self._linked, np.full(1, -1), *rates)
        formulas = own.value, own.output
        return given(associate, given(self.change, *formulas), *formulas), memory

    def finish(self, state: LearningState, parts: Autoassociation) -> None:
        if parts.last[0] >= 0:
            state.activations[self.layout.inputs] = parts.net.cues[parts.last[0]]
            state.activations[self._layer.layer.units] = parts.net.signals[ACTIVATION]


class Delta(Hebbian):
    change = staticmethod(delta_rule)

    @property
    def rounds(self) -> int:
        return super().rounds + 10 * self._layer.rounds(in_turn, 3)
