"""Whether the output units can give the targets at all."""

from collections.abc import Iterator

import numpy as np

from simulator.i18n import tr
from simulator.kernel.graph.decisions import decision_threshold
from simulator.kernel.graph.elementwise import ignoring_overflow
from simulator.kernel.graph.unit_functions import ACTIVATIONS, OUTPUTS, weighted_sum
from simulator.kernel.graph.updates import update_of
from simulator.kernel.training.rule import Rule
from simulator.model.arrays import Floats
from simulator.model.network import Network, Unit
from simulator.model.network_editing import change_units
from simulator.model.patterns import PatternSet

LINEAR = "Act_IdentityPlusBias"
_FAR = 1e9
_NET_INPUTS = np.concatenate([[-_FAR], np.linspace(-40, 40, 161), [_FAR]])
_SLACK = 0.02  # Of the targets' range. A miss this small is rounding, and no mistake.


@ignoring_overflow
def _sent(unit: Unit, net: Floats) -> Floats:
    """With a bias of 0."""
    activation = ACTIVATIONS[unit.activation_function].value(net, 0.0, 0.0)
    return np.asarray(OUTPUTS[unit.output_function].value(activation), dtype=float)


def output_range(unit: Unit) -> tuple[float, float]:
    """The least and the most that the unit can send. Of the odd kinds, nothing is promised."""
    function = ACTIVATIONS[unit.activation_function]
    if function.combine is not weighted_sum or function.remembers or function.name == "Act_BSB":
        return -np.inf, np.inf
    sent = _sent(unit, _NET_INPUTS)
    low, high = float(sent.min()), float(sent.max())
    return (-np.inf if low <= -_FAR else low), (np.inf if high >= _FAR else high)


def _is_judged_by_outputs(network: Network, patterns: PatternSet) -> bool:
    update = update_of(network)
    has_targets = len(patterns) and 0 < patterns.output_count == len(network.outputs)
    return bool(has_targets and update.needs_targets and not update.winner)


def reach_warnings(network: Network, patterns: PatternSet) -> Iterator[str]:
    if not _is_judged_by_outputs(network, patterns):
        return
    units = [network.units[unit] for unit in network.outputs]
    ranges = {
        unit.functions: output_range(unit) for unit in {u.functions: u for u in units}.values()
    }
    lowest, highest = patterns.targets.min(axis=0), patterns.targets.max(axis=0)
    for unit, least, most in zip(units, lowest.tolist(), highest.tolist(), strict=True):
        (low, high), slack = ranges[unit.functions], _SLACK * (most - least)
        if least < low - slack - 1e-6 or most > high + slack + 1e-6:
            message = tr(
                "The targets go from {least:.4g} to {most:.4g}, but an output with {function} only "
                "gives {low:.3g} to {high:.3g}, so it cannot reach them. Scale the targets, or "
                "give the outputs the function {linear}."
            )
            limits = {"least": least, "most": most, "low": low, "high": high}
            yield message.format(function=unit.activation_function, linear=LINEAR, **limits)
            return


def step_function_for(targets: Floats) -> str:
    return "Act_Bipolar" if targets.size and targets.min() < 0 else "Act_Perceptron"


def with_fitting_outputs(
    network: Network, patterns: PatternSet, rule: Rule
) -> tuple[Network, list[str]]:
    """The perceptron and Adaline rules look past the output function, which must then agree."""
    if not _is_judged_by_outputs(network, patterns) or any(rule.misfits(network)):
        return network, []
    threshold, outputs = decision_threshold(patterns.targets), network.outputs.tolist()
    if rule.name == "Widrow_Hoff":
        # It teaches the net input to equal the target, so an output must turn where they do.
        wanted, turn = LINEAR, threshold
    elif rule.name == "Perceptron" and threshold is not None:
        wanted, turn = step_function_for(patterns.targets), 0.0
    else:
        return network, []

    def agrees(unit: Unit) -> bool:
        if turn is None or threshold is None:
            return unit.activation_function in (LINEAR, "Act_Identity")
        below, above = _sent(unit, turn + np.array([-1e-6, 1e-6]))
        return bool(below < threshold < above) or unit.activation_function == wanted

    if not (misfits := [at for at in outputs if not agrees(network.units[at])]):
        return network, []
    old = network.units[misfits[0]].activation_function
    message = tr("{rule} cannot teach these targets to outputs with {old}, so they now have {new}.")
    notice = message.format(rule=rule.name, old=old, new=wanted)
    return change_units(network, misfits, activation_function=wanted), [notice]
