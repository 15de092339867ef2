"""Learning one pattern, cut into the phases that a lecture goes through."""

from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

import numpy as np

from simulator.i18n import tr
from simulator.kernel.training.trace import Trace
from simulator.model.arrays import Flags, Floats, Indices
from simulator.model.network import Network


class Kind(Enum):
    PRESENT = auto()
    FORWARD = auto()
    ERROR = auto()
    DELTAS = auto()
    UPDATE = auto()


class Phase(NamedTuple):
    kind: Kind
    units: Indices  # Those at work.
    layer: int = 0  # Counted from the inputs, which are layer 1.

    def title(self, trace: Trace) -> str:
        if self.kind is Kind.PRESENT:
            return tr("Present pattern {name}").format(
                name=trace.before.patterns.label(trace.pattern)
            )
        if self.kind is Kind.UPDATE:
            return tr("Update the weights") if trace.updates else tr("Collect for the next update")
        titles = {
            Kind.FORWARD: tr("Forward to layer {number}"),
            Kind.ERROR: tr("Compare with the targets"),
            Kind.DELTAS: tr("Deltas of layer {number}"),
        }
        return titles[self.kind].format(number=self.layer)

    def links(self, network: Network, trace: Trace) -> Flags:
        """Which links carry something, or change, in this phase."""
        if self.kind is Kind.DELTAS:
            return np.isin(network.links.sources, self.units)
        if self.kind is Kind.UPDATE:
            return trace.moving[trace.layout.link_places] & (trace.layout.link_places >= 0)
        return np.isin(network.links.targets, self.units) & (self.kind is Kind.FORWARD)


def phases_of(trace: Trace) -> list[Phase]:
    layout = trace.layout
    levels = [
        np.concatenate([layer.units for layer in layers])
        for _, layers in groupby(layout.layers, key=lambda layer: layer.depth)
    ]
    numbered = list(enumerate(levels, 2))
    learning = np.unique(layout.owners[trace.moving])
    with_deltas = [
        (number, units)
        for number, units in reversed(numbered)
        if trace.before.rule.follows_gradient
        or np.isin(units, trace.before.rule.pupils(layout)).any()
    ]
    return [
        Phase(Kind.PRESENT, layout.inputs),
        *(Phase(Kind.FORWARD, units, number) for number, units in numbered),
        Phase(Kind.ERROR, layout.outputs),
        *(Phase(Kind.DELTAS, units, number) for number, units in with_deltas),
        Phase(Kind.UPDATE, learning),
    ]


class Walk(NamedTuple):
    """A place in the phases of one pattern."""

    trace: Trace
    phases: list[Phase]
    at: int

    @property
    def phase(self) -> Phase:
        return self.phases[self.at]

    @property
    def finished(self) -> bool:
        return self.at == len(self.phases) - 1

    def _so_far(self, values: Floats, *kinds: Kind) -> Floats:
        known = np.full(len(values), np.nan)
        for phase in self.phases[: self.at + 1]:
            if phase.kind in kinds:
                known[phase.units] = values[phase.units]
        return known

    def activations(self) -> Floats:
        """NaN for the units that the signal has not reached yet."""
        values, constants = self.trace.work.signals.activation[0], self.trace.layout.constants
        known = self._so_far(values, Kind.PRESENT, Kind.FORWARD)
        known[constants] = values[constants]
        return known

    def deltas(self) -> Floats:
        return self._so_far(self.trace.work.deltas.delta[0], Kind.DELTAS)
