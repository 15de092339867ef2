"""The rules' own loops, for nets whose pupils are one layer. Other nets go through `NumpyLoop`.

Nothing before that layer learns, so what it hears of each pattern is found only once.
"""

from typing import Any

import numpy as np

from simulator.kernel.families.perceptron.deltas import (
    HEBB,
    PERCEPTRON,
    VOTER_ROWS,
    WIDROW_HOFF,
    converted,
    off_level,
    sent_at,
    swing,
    switch_factor,
    wrong_answer,
)
from simulator.kernel.families.perceptron.steps import (
    Lessons,
    Units,
    Vote,
    correct,
    judged,
    measure,
    output_sent,
    own_excess,
    poll_voters,
    respond,
    respond_by_vote,
    teach,
    teach_voters,
)
from simulator.kernel.graph.compiling.rebinding import given
from simulator.kernel.graph.elementwise import Formula
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.parameters import Settings
from simulator.kernel.graph.propagation import activity
from simulator.kernel.graph.targets import is_one_of_n
from simulator.kernel.graph.units.net_inputs import weighted_sum
from simulator.kernel.graph.units.unit_layers import UnitLayer
from simulator.kernel.graph.verdicts import WINNER_TAKES_ALL
from simulator.kernel.training.loops.learner import PatternStep, RearrangingLearner
from simulator.kernel.training.loops.learning_state import LearningState
from simulator.kernel.training.measuring import Gauge
from simulator.model.arrays import Flags, Floats
from simulator.properties import cached_property


def _is_usual(layer: UnitLayer) -> bool:
    adds_up = layer.activation.combine is weighted_sum and not layer.activation.is_softmax
    return adds_up and type(layer) is UnitLayer and len(layer.sources) > 0


def _in(layer: UnitLayer, formula: Formula) -> Any:
    return given(judged, formula, layer.activation.value, layer.output.value)


def _units(layer: UnitLayer, own: Floats) -> Units:
    count, numbers = len(layer.units), (float(layer.steepness), switch_factor(layer))
    weights = own[count:].reshape(count, -1)
    return Units(own[:count], weights, np.zeros(count), np.zeros(count), *numbers, off_level(layer))


class SingleLayer(RearrangingLearner):
    """The arranged vector has the layout's parts, but the last layers' weights go unit by unit."""

    teaching, layer_count = PERCEPTRON, 1
    _heard: tuple[bytes, Floats] | None = None  # With the earlier layers' weights.
    _measured: tuple[Floats, Floats] | None = None  # With the vectors.

    @classmethod
    def suits(cls, layout: Layout) -> bool:
        last, outputs = layout.layers[-1], layout.outputs
        has_all_outputs = len(last.units) == len(outputs) and last.units[0] == outputs[0]
        return has_all_outputs and _is_usual(last) and not layout.remembers

    @property
    def rounds(self) -> int:
        return super().rounds * self.layer_count

    @property
    def _pupils(self) -> UnitLayer:
        return self.layout.layers[-self.layer_count]

    def _turned(self, vectors: Floats, into: Floats, back: bool = False) -> None:
        for layer in self.layout.layers[-self.layer_count :]:
            weights = layer.split(vectors)[1]
            shape = weights.shape
            weights = weights.reshape(*shape[:-2], *shape[:-3:-1]) if back else weights
            layer.split(into)[1][:] = weights.swapaxes(-1, -2).reshape(shape)

    def arranged(self, vector: Floats) -> Floats:
        arranged = vector.copy()
        self._turned(vector, arranged)
        return arranged

    def put_back(self, arranged: Floats, vectors: Floats) -> None:
        vectors[:] = arranged
        self._turned(arranged, vectors, back=True)

    def _heard_with(self, vector: Floats) -> Floats:
        layout, layer, inputs = self.layout, self._pupils, self.patterns.inputs
        known, earlier = self._heard, vector[: layer.start].tobytes()
        if not known or known[0] != earlier:
            if np.array_equal(layer.sources, layout.inputs):
                heard = layout.sent_by(layout.inputs, inputs)
            else:
                heard = activity(layout, vector, inputs, layer.sources).output
            self._heard = known = earlier, _steady(heard)
        return known[1]

    @cached_property
    def _targets(self) -> Floats:
        return _steady(self.patterns.targets)

    @cached_property
    def _movable(self) -> Flags:
        movable = self._pupils.block(self.layout.trainable).T.copy()
        return np.asarray(movable[: 0 if movable.all() else None], bool)

    def _lessons(self, vector: Floats, rate: float) -> Lessons:
        activation = self._pupils.activation
        bias_rate = (
            0.0 if activation.switch_point is np.zeros_like else activation.bias_input * rate
        )
        return Lessons(self._heard_with(vector), self._targets, self._movable, rate, bias_rate)

    def _net(self, vector: Floats) -> tuple[Any, Any, Units]:
        """The function that answers, what it works on, and the output units in that."""
        layer = self.layout.layers[-1]
        units = _units(layer, vector[layer.start :])
        return given(respond, _in(layer, output_sent)), units, units

    def step_and_parts(self, state: LearningState, settings: Settings) -> tuple[PatternStep, Any]:
        parts = self._net(state.vector)[1], self._lessons(state.vector, settings["rate"])
        return self._step(), parts

    def _step(self) -> Any:
        delta, error = (_in(self._pupils, x) for x in (self.teaching.delta, self.teaching.error))
        return given(correct, error) if delta is error else given(teach, delta, error)

    @cached_property
    def _verdict(self) -> tuple[float, float, bool]:
        levels = self.patterns.target_levels
        compete = is_one_of_n(self.patterns.targets, sum(levels) / 2)
        return (
            sum(levels) / 2,
            WINNER_TAKES_ALL.limits(levels).high if compete else -np.inf,
            compete,
        )

    def _measures(self, vectors: Floats) -> Floats:
        earlier = vectors[:, : self._pupils.start]
        if (earlier != earlier[0])[1:].any():
            return np.concatenate([self._measures(vector[None]) for vector in vectors])
        if not ((known := self._measured) and np.array_equal(known[0], vectors)):
            vector = vectors[0].copy()
            (answer, net, last), lessons = self._net(vector), self._lessons(vector, 0.0)
            rounds = len(vectors) * len(self.patterns) * self.rounds
            parts = net, last.found, lessons, self._verdict
            found = measure(answer, rounds, self.arranged(vectors), vector, parts)
            self._measured = known = vectors.copy(), found
        return known[1]

    def errors_at(self, vectors: Floats) -> Floats:
        return self._read(Gauge(self.patterns), vectors)

    def wrong_at(self, vectors: Floats) -> Floats:
        return self._read(Gauge(self.patterns, counts_wrong=True), vectors)

    def _read(self, gauge: Gauge, vectors: Floats) -> Floats:
        """Scoring adds in another order. Where that may decide a tie, it has the last word."""
        squared, wrong, ties = self._measures(vectors).T.copy()
        found, unsure = wrong if gauge.counts_wrong else squared, np.flatnonzero(ties)
        if len(unsure) and not (self._adds_exactly and _are_round(vectors)):
            is_new = np.append(True, np.diff(vectors[unsure], axis=0).any(axis=1))
            found[unsure] = gauge.read(self.layout, vectors[unsure[is_new]])[is_new.cumsum() - 1]
        return np.asarray(found)

    @cached_property
    def _adds_exactly(self) -> bool:
        """With round weights."""
        return len(self.layout.layers) == 1 and _are_round(self.patterns.inputs)


def _are_round(values: Floats) -> bool:
    return np.array_equal((256 * values).round(), 256 * values)


def _steady(values: Floats) -> Floats:
    """Each other kind of array would be compiled for anew."""
    values = np.ascontiguousarray(values, float).view()
    values.flags.writeable = False
    return values


class Hebb(SingleLayer):
    teaching = HEBB


class Adaline(SingleLayer):
    teaching = WIDROW_HOFF


class Madaline(SingleLayer):
    layer_count = 2

    @classmethod
    def suits(cls, layout: Layout) -> bool:
        first, last = layout.layers[0], layout.layers[-1]
        is_a_vote = len(layout.layers) == 2 and np.array_equal(last.sources, first.units)
        return is_a_vote and _is_usual(first) and super().suits(layout)

    def _net(self, vector: Floats) -> tuple[Any, Any, Units]:
        outputs, (first, last) = super()._net(vector)[2], self.layout.layers
        voters = np.zeros((VOTER_ROWS, len(first.units)))
        sides = sent_at(first, -1.0), sent_at(first, 1.0)
        vote = Vote(_units(first, vector[: first.stop]), outputs, voters, *sides)
        return (
            given(respond_by_vote, _in(first, output_sent), _in(last, output_sent)),
            vote,
            outputs,
        )

    def _step(self) -> Any:
        first, last = self.layout.layers
        poll = given(
            poll_voters, *(_in(first, formula) for formula in (swing, converted, own_excess))
        )
        return given(teach_voters, _in(first, output_sent), _in(last, wrong_answer), poll)
