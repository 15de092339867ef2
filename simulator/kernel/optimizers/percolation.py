"""Backpercolation (Jurik): every unit is told how its net input should change, and obeys."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.kernel.graph import propagation
from simulator.kernel.graph.checks import feedforward_problems
from simulator.kernel.graph.compiling.layers import (
    ACTIVATION,
    DELTA,
    ERROR,
    FIRST_SOURCE,
    FIRST_UNIT,
    OUTPUT,
    SLOPE,
    START,
    UNIT_COUNT,
    Formulas,
    Layers,
    backward,
    biases_of,
    forward,
    has_only_sums,
    heard_by,
    new_signals,
    own,
    packed,
    set_errors,
    sources_of,
    weights_of,
)
from simulator.kernel.graph.compiling.rebinding import given
from simulator.kernel.graph.compiling.tables import each_of_three
from simulator.kernel.graph.compiling.vectors import (
    add_outer,
    add_scaled,
    copy,
    dot,
    each,
    part,
    weighted_errors,
    weighted_sums,
)
from simulator.kernel.graph.elementwise import Formula, Values, clip, exp, where
from simulator.kernel.graph.parameters import Parameter, Settings
from simulator.kernel.graph.problems import Problem, problem_at
from simulator.kernel.training.loops.learner import PatternStep, StepLearner
from simulator.kernel.training.loops.learning_state import LearningState
from simulator.kernel.training.rule import Rule, Schedule
from simulator.kernel.training.usual_parameters import DMAX
from simulator.model.arrays import Floats
from simulator.model.network import Network
from simulator.properties import cached_property

_TINY = 1e-6
# The state's notes: the factor on λ, the last epoch's mean miss, and this one's sum so far.
_FACTOR, _LAST_MISS, _MISSED = range(3)
# The rows of what is known of each slot: what it has been told, and what it works out from that.
_IS_HIDDEN, _LEARNS, _MESSAGES, _TRUST = range(4)
_WANTED, _LOUDNESS, _STEP, _SIZE, _CONFIDENCE, _MESSAGE, _OF_SOURCES, _ROWS = range(4, 12)
_LINKED, _TRAINABLE = range(2)  # The masks, which are laid out as the parameters are.


class Percolating(NamedTuple):
    layers: Layers
    vector: Floats
    signals: Floats
    units: Floats
    room: Floats  # To work in: three rows as long as the vector.
    masks: Floats
    is_hidden: Floats  # For each of the layers' sources.
    sent: Floats
    targets: Floats
    notes: Floats
    magnification: float
    threshold: float
    dmax: float


def _square(value: Values) -> Values:
    return value * value


def _powers(size: Values, square: Values, cube: Values, w: Values) -> tuple[Values, Values, Values]:
    return abs(w), w * w, w * w * w


def _moved(weight: Values, change: Values, is_trainable: Values) -> Values:
    return where(is_trainable > 0, weight + change, weight)


def _pass_back(net: Percolating, layer: int, powers: Floats, factors: int, into: int) -> None:
    sources = sources_of(net.layers, layer)
    shares = part(net.units[_OF_SOURCES], 0, len(sources))
    weighted_errors(powers, own(net.layers, layer, net.units[factors]), shares)
    for at in range(len(sources)):
        net.units[into, sources[at]] += shares[at]


def _tell_sources(net: Percolating, layer: int) -> None:
    """A link's message is w·A / (Σo² + Σ|w|), and counts for (2·w·δ)². Frozen units send none."""
    layers, units, first = net.layers, net.units, net.layers.table[layer, FIRST_UNIT]
    weights, sizes = weights_of(layers, layer, net.vector), weights_of(layers, layer, net.room[0])
    squares, cubes = weights_of(layers, layer, net.room[1]), weights_of(layers, layer, net.room[2])
    is_hidden = part(net.is_hidden, layers.table[layer, FIRST_SOURCE], len(weights))
    each_of_three(_powers, sizes, squares, cubes, weights)
    weighted_sums(is_hidden, sizes, own(layers, layer, units[_SIZE]))
    for slot in range(first, first + weights.shape[1]):
        confidence = 4 * net.signals[DELTA, slot] ** 2 * units[_LEARNS, slot]
        share = units[_WANTED, slot] / (units[_LOUDNESS, slot] + units[_SIZE, slot])
        units[_CONFIDENCE, slot], units[_MESSAGE, slot] = confidence, confidence * share
    _pass_back(net, layer, squares, _CONFIDENCE, _TRUST)
    _pass_back(net, layer, cubes, _MESSAGE, _MESSAGES)


def _listen_to_all(net: Percolating, layer: int, heard: Floats, loudness: Floats) -> None:
    copy(loudness, dot(heard, heard))


def _listen_to_linked(net: Percolating, layer: int, heard: Floats, loudness: Floats) -> None:
    squares = part(net.units[_OF_SOURCES], 0, len(heard))
    each(_square, squares, heard)
    weighted_sums(squares, weights_of(net.layers, layer, net.masks[_LINKED]), loudness)


def _change(layers: Layers, layer: int, vector: Floats, heard: Floats, steps: Floats) -> None:
    add_scaled(biases_of(layers, layer, vector), 1.0, steps)
    add_outer(weights_of(layers, layer, vector), 1.0, heard, steps)


def _move_all(net: Percolating, layer: int, heard: Floats, steps: Floats) -> None:
    _change(net.layers, layer, net.vector, heard, steps)


def _move_trainable(net: Percolating, layer: int, heard: Floats, steps: Floats) -> None:
    start, size = net.layers.table[layer, START], (1 + len(heard)) * len(steps)
    block, change = part(net.vector, start, size), part(net.room[0], start, size)
    copy(change, 0.0)
    _change(net.layers, layer, net.room[0], heard, steps)
    each(_moved, block, block, change, part(net.masks[_TRAINABLE], start, size))


def _wish(net: Percolating, layer: int) -> None:
    """A hidden unit wishes for the mean of its messages, by how far it trusts each."""
    units, first = net.units, net.layers.table[layer, FIRST_UNIT]
    for slot in range(first, first + net.layers.table[layer, UNIT_COUNT]):
        units[_LOUDNESS, slot] += _TINY
        if units[_IS_HIDDEN, slot]:
            message = units[_MESSAGES, slot] / (units[_TRUST, slot] + _TINY)
            units[_WANTED, slot] = net.signals[SLOPE, slot] * message
        units[_STEP, slot] = units[_WANTED, slot] / (units[_LOUDNESS, slot] + 1)
        units[_MESSAGES, slot] = units[_TRUST, slot] = 0.0


def _adapt(net: Percolating) -> None:
    notes, miss = net.notes, net.notes[_MISSED] / net.targets.size
    if miss < net.threshold:
        last = notes[_LAST_MISS]
        miss = (miss + last) / 2
        notes[_FACTOR] *= clip(
            exp((last - miss) / (last + miss if last + miss else 1.0)), 0.5, 1.05
        )
    notes[_LAST_MISS], notes[_MISSED] = miss, 0.0


def _there_and_back(
    value: Formula, output: Formula, slope: Formula, net: Percolating, row: int
) -> float:
    forward(value, output, net.layers, net.vector, net.signals, net.sent[row])
    squared = set_errors(net.layers, net.signals, net.targets[row], net.dmax)
    _wish_at_outputs(net)
    backward(slope, net.layers, net.vector, net.signals)
    return squared


def _wish_at_outputs(net: Percolating) -> None:
    strength, missed = net.notes[_FACTOR] * net.magnification, 0.0
    for slot in net.layers.outputs:
        net.units[_WANTED, slot] = strength * net.signals[ERROR, slot]
        missed += abs(net.signals[ERROR, slot])
    net.notes[_MISSED] += missed


def percolate(
    passes: Callable[..., float],
    listen: Callable[..., None],
    move: Callable[..., None],
    net: Percolating,
    row: int,
    position: int,
    number: int,
) -> float:
    squared, layers = passes(net, row), net.layers
    for layer in range(len(layers.table) - 1, -1, -1):
        heard = heard_by(layers, layer, net.signals)
        listen(net, layer, heard, own(layers, layer, net.units[_LOUDNESS]))
        _wish(net, layer)
        if layer:  # The first has no hidden sources.
            _tell_sources(net, layer)
        move(net, layer, heard, own(layers, layer, net.units[_STEP]))
    if position == len(net.targets) - 1:
        _adapt(net)
    return squared


class Percolation(StepLearner):
    @property
    def can_compile(self) -> bool:
        return has_only_sums(self.layout)

    @property
    def rounds(self) -> int:
        return 4 * (super().rounds + len(self.layout.layers))

    @cached_property
    def _packed(self) -> tuple[Formulas, Layers]:
        return packed(self.layout)

    @cached_property
    def _fixed(self) -> tuple[Floats, Floats, Floats, Floats, Floats]:
        layout, slots = self.layout, self._packed[1].slots
        units, masks = np.zeros((_ROWS, layout.unit_count)), np.zeros((2, layout.size))
        units[_IS_HIDDEN, slots[layout.hidden]], masks[_TRAINABLE] = 1, layout.trainable
        for layer in layout.layers:
            layer.split(masks[_LINKED])[1][:] = layer.linked
            units[_LEARNS, slots[layer.units]] = layout.trainable[layout.bias_places[layer.units]]
        data = layout.sent_by(layout.inputs, self.patterns.inputs), self.patterns.targets
        sent, targets = (np.require(values, float, ["C", "W"]) for values in data)
        return units, masks, units[_IS_HIDDEN, self._packed[1].sources], sent, targets

    def _passes_in_numpy(self, net: Percolating, row: int) -> float:
        """For units that do not add up their inputs."""
        layout, slots, inputs = self.layout, net.layers.slots, self.patterns.inputs[[row]]
        signals = propagation.forward(layout, net.vector, inputs, net.signals[ACTIVATION, slots])
        net.signals[ACTIVATION, slots], net.signals[OUTPUT, slots] = (
            signals.activation,
            signals.output,
        )
        squared = set_errors(net.layers, net.signals, net.targets[row], net.dmax)
        _wish_at_outputs(net)
        errors = net.signals[None, ERROR, net.layers.outputs]
        deltas = propagation.backward(layout, net.vector, signals, errors)
        net.signals[SLOPE, slots], net.signals[DELTA, slots] = deltas.slope, deltas.delta
        return squared

    def step_and_parts(self, state: LearningState, settings: Settings) -> tuple[PatternStep, Any]:
        (formulas, layers), (units, *rest) = self._packed, self._fixed
        signals = new_signals(self.layout, layers, state.activations)
        state.notes = np.array(state.notes.tolist() or (1.0, 1.0, 0.0))
        changing = state.vector, signals, units.copy(), np.empty((3, self.layout.size))
        numbers = (float(settings[name]) for name in ("lambda", "threshold", "dmax"))
        net = Percolating._make((layers, *changing, *rest, state.notes, *numbers))
        is_whole = self.layout.trainable.all()  # No link is absent or frozen.
        ways = (_listen_to_all, _move_all) if is_whole else (_listen_to_linked, _move_trainable)
        if not self.can_compile:
            return partial(percolate, self._passes_in_numpy, *ways), net
        return given(percolate, given(_there_and_back, *formulas), *ways), net

    def finish(self, state: LearningState, parts: Percolating) -> None:
        state.activations = parts.signals[ACTIVATION, parts.layers.slots]


def percolation_problems(network: Network) -> Iterator[Problem]:
    yield from feedforward_problems(network)
    with_sites = [at for at, unit in enumerate(network.units) if unit.sites]
    yield from problem_at(
        network, tr("Units {units} have sites, which this rule cannot train."), with_sites
    )


RULES = (
    Rule(
        "BackPercolation",
        tr_later("Backpercolation"),
        tr_later("Units pass back the change that they wish for, and not the slope of the error."),
        "Δw = A·o / (1 + Σo²)",
        (
            Parameter(
                "lambda",
                tr_later("Magnification λ"),
                tr_later("An output wishes to change by this many times its error."),
                2.0,
            ),
            Parameter(
                "threshold",
                tr_later("Adapt below θ"),
                tr_later("Once the mean miss is below this, λ follows the progress."),
                0.0,
            ),
            DMAX,
        ),
        Schedule.PATTERN,
        learner=Percolation,
        problems=percolation_problems,
    ),
)
