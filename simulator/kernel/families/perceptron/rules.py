"""The rules from before backpropagation. Each trains one layer, and differs only in its delta."""

from collections.abc import Iterator

import numpy as np

from simulator.i18n import tr, tr_later
from simulator.kernel.families.perceptron.defaults import (
    stable_rate,
    until_all_right,
    with_linear_outputs,
    with_step_outputs,
)
from simulator.kernel.graph.layout import Layout
from simulator.kernel.graph.problems import Problem
from simulator.kernel.graph.unit_functions import ACTIVATIONS
from simulator.kernel.layers import Deltas, Signals
from simulator.kernel.training.rule import Rule, Schedule, learning_rate
from simulator.kernel.training.weight_state import sgd_step
from simulator.model.arrays import Flags, Floats
from simulator.model.network import Network


def linear_output(layout: Layout, vector: Floats, signals: Signals) -> Floats:
    """How far each unit's net input is above the point where it switches on."""
    excess = signals.net.copy()
    for layer in layout.layers:
        if layer.activation.switch_point:
            excess[:, layer.units] -= layer.activation.switch_point(layer.split(vector)[0])
    return excess


def _fires(layout: Layout, vector: Floats, signals: Signals) -> Flags:
    """Exactly at its threshold, a unit fires only if its own function says so."""
    excess = linear_output(layout, vector, signals)
    return (excess > 0) | ((excess == 0) & (signals.activation == 1))


def _sent_at(layout: Layout, excess: float) -> Floats:
    """What each unit sends when it is this far above its threshold."""
    sent = np.zeros(layout.unit_count)
    for layer in layout.layers:
        sent[layer.units] = layer.output.value(layer.activation.value(np.array(excess), 0.0, 0.0))
    return sent


def _at_outputs(layout: Layout, signals: Signals, error: Floats, delta: Floats) -> Deltas:
    deltas = Deltas(*(np.zeros_like(signals.net) for _ in range(3)))
    deltas.error[:, layout.outputs], deltas.delta[:, layout.outputs] = error, delta
    return deltas


def perceptron(layout: Layout, vector: Floats, signals: Signals, targets: Floats) -> Deltas:
    """δ = t − y, where y is 1 if the unit fires. A right answer changes nothing."""
    fires = _fires(layout, vector, signals)[:, layout.outputs]
    off = np.where(np.isclose(_sent_at(layout, -1e9), -1), -1.0, 0.0)[layout.outputs]
    error = np.where(fires == (targets > 0.5), 0.0, targets - np.where(fires, 1.0, off))
    return _at_outputs(layout, signals, error, error)


def hebb(layout: Layout, vector: Floats, signals: Signals, targets: Floats) -> Deltas:
    """δ = t: the teacher holds the output at its target, and what is active together is linked."""
    return _at_outputs(layout, signals, targets - signals.output[:, layout.outputs], targets)


def widrow_hoff(layout: Layout, vector: Floats, signals: Signals, targets: Floats) -> Deltas:
    """δ = t − the linear output, before any threshold."""
    error = targets - linear_output(layout, vector, signals)[:, layout.outputs]
    return _at_outputs(layout, signals, error, error)


def _is_one_linear_layer(layout: Layout) -> bool:
    kinds = {(y.activation.name, y.output.name, y.steepness) for y in layout.layers}
    return not len(layout.hidden) and kinds == {("Act_IdentityPlusBias", "Out_Identity", 1)}


def madaline(layout: Layout, vector: Floats, signals: Signals, targets: Floats) -> Deltas:
    """When the vote is wrong, the least convinced Adalines that can turn it change sides."""
    error = perceptron(layout, vector, signals, targets).error[:, layout.outputs]
    deltas = _at_outputs(layout, signals, error, 0 * error)
    excess, fires = linear_output(layout, vector, signals), _fires(layout, vector, signals)
    swing = np.where(fires, _sent_at(layout, -1.0), _sent_at(layout, 1.0)) - signals.output
    adalines = [unit for layer in layout.layers for unit in layer.units]
    for layer in layout.layers:
        votes = layer.split(vector)[1]
        for row, column in zip(*np.nonzero(deltas.error[:, layer.units]), strict=True):
            wanted = np.sign(deltas.error[row, layer.units[column]])
            margin = wanted * excess[row, layer.units[column]]
            gains = wanted * votes[:, column] * swing[row, layer.sources]
            for voter in np.argsort(abs(excess[row, layer.sources]), kind="stable"):
                unit = layer.sources[voter]
                if margin <= 0 < gains[voter] and unit in adalines:
                    deltas.delta[row, unit] = (-1 if fires[row, unit] else 1) - excess[row, unit]
                    margin += gains[voter]
    return deltas


def _threshold_problems(network: Network) -> Iterator[Problem]:
    names = {network.units[unit].activation_function for unit in network.outputs}
    for name in sorted(name for name in names if ACTIVATIONS[name].switch_point is None):
        message = tr("This rule needs units with a threshold, such as Act_Perceptron, not {name}.")
        yield Problem(message.format(name=name))


def _madaline_problems(network: Network) -> Iterator[Problem]:
    yield from _threshold_problems(network)
    if not len(network.hidden):
        yield Problem(tr("Madaline trains hidden units that vote, and this network has none."))


RULES = (
    Rule(
        "Perceptron",
        tr_later("Perceptron"),
        tr_later("After a wrong answer, the output's weights move towards the input, or away."),
        "Δw = η·(t − y)·x",
        (learning_rate(0.05),),
        Schedule.PATTERN,
        sgd_step,
        own_deltas=perceptron,
        adapt=until_all_right,
        mend=with_step_outputs,
        delta_formula="t − y",
        problems=_threshold_problems,
        in_snns=False,
    ),
    Rule(
        "Hebb",
        tr_later("Hebb"),
        tr_later(
            "A link grows when its input and its target are active together. Errors play no part."
        ),
        "Δw = η·t·x",
        (learning_rate(0.1),),
        Schedule.PATTERN,
        sgd_step,
        own_deltas=hebb,
        delta_formula="t",
        in_snns=False,
    ),
    Rule(
        "Widrow_Hoff",
        tr_later("Widrow–Hoff (Adaline)"),
        tr_later(
            "Least squares on the output before its threshold, so it also improves right answers."
        ),
        "Δw = η·(t − s)·x",
        (learning_rate(0.05),),
        Schedule.PATTERN,
        sgd_step,
        own_deltas=widrow_hoff,
        adapt=stable_rate,
        mend=with_linear_outputs,
        is_gradient_on=_is_one_linear_layer,
        delta_formula="t − s",
        problems=_threshold_problems,
        in_snns=False,
    ),
    Rule(
        "Madaline",
        tr_later("Madaline"),
        tr_later(
            "Hidden Adalines feed a fixed vote. When it is wrong, the least convinced ones learn."
        ),
        "Δw = η·(±1 − s)·x",
        (learning_rate(0.3),),
        Schedule.PATTERN,
        sgd_step,
        own_deltas=madaline,
        delta_formula="t − s",
        trains_hidden=True,
        problems=_madaline_problems,
        in_snns=False,
    ),
)
