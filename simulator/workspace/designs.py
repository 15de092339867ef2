"""New networks, and a first guess at one for a pattern set."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simulator.analysis.scores import decision_threshold
from simulator.kernel.checks import size_problems
from simulator.kernel.initialise import initialise
from simulator.kernel.rules import RULES
from simulator.model.grid import Picture, picture_of
from simulator.model.kinds import KINDS, Kind
from simulator.model.layered import LayerPlan, Wiring
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.state import Training

_USUAL_GRIDS = {15: 3, 35: 5, 63: 7}  # Letters drawn for courses: pixels, and columns.


class Design(NamedTuple):
    layers: tuple[LayerPlan, ...]
    wiring: Wiring = Wiring.FULL
    field: int = 3
    kind: Kind = KINDS["mlp"]

    @property
    def sizes(self) -> str:
        return "-".join(
            "{}x{}".format(*layer.shape) if layer.columns else str(layer.size)
            for layer in self.layers
        )

    def network(self, seed: int, patterns: PatternSet | None = None) -> Network:
        """With random weights. Its inputs and outputs take the names of the patterns' columns."""
        network = self.kind.network(self.layers, self.wiring, self.field)
        network = initialise(network, seed, patterns=patterns)
        ends = [*network.inputs, *network.outputs]
        if patterns is None or any(size_problems(network, patterns)):
            return network
        names = dict(zip(ends, patterns.column_names, strict=False))
        units = (
            replace(unit, name=names.get(at, unit.name)) for at, unit in enumerate(network.units)
        )
        return replace(network, units=tuple(units))


def design_for(patterns: PatternSet) -> Design:
    """One hidden layer, and outputs that can reach the targets."""
    inputs, outputs = patterns.input_count, max(1, patterns.output_count)
    side = math.isqrt(inputs)
    columns = _USUAL_GRIDS.get(inputs, side if side >= 5 and side**2 == inputs else None)
    looks_drawn = not patterns.coding and (inputs >= 64 or len(np.unique(patterns.inputs)) <= 2)
    low, high = patterns.targets.min(initial=0), patterns.targets.max(initial=0)
    function = "Act_IdentityPlusBias"
    if low >= 0 and high <= 1:
        function = "Act_Logistic"
    elif low >= -1 and high <= 1 and decision_threshold(patterns.targets) is not None:
        function = "Act_TanH"
    hidden = min(30, max(3, round(math.sqrt(inputs + outputs)) + 2))
    return Design(
        (
            LayerPlan(inputs, columns if looks_drawn else None),
            LayerPlan(hidden),
            LayerPlan(outputs, activation_function=function),
        )
    )


def first_training(network: Network) -> Training:
    """Backpropagation's usual rate suits logistic units; steeper or unbounded ones need less."""
    if not (rule := RULES.get(network.learning_function)):
        return Training()
    computed = (*network.hidden, *network.outputs)
    logistic = all("Logistic" in network.units[unit].activation_function for unit in computed)
    gentle = {} if logistic or rule.name != "Std_Backpropagation" else {"rate": 0.05}
    return Training(rule.usual_settings(network) | gentle, rule.usual_epochs)


def input_picture(network: Network, patterns: PatternSet) -> Picture:
    """The grid that the inputs form: the network's if it has one, or else a guess."""
    count = patterns.input_count
    if len(network.inputs) == count and (own := picture_of(network, network.inputs)).rows > 1:
        return own
    columns = design_for(patterns).layers[0].columns or (
        count if count <= 16 else math.isqrt(count)
    )
    return Picture(math.ceil(count / columns), columns, np.arange(count))
