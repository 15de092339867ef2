"""How recurrent nets answer: each pattern meets what the one before has left."""

from collections.abc import Iterator

import numpy as np

from simulator.i18n import tr
from simulator.kernel.graph.problems import Problem
from simulator.kernel.graph.sweeps import Stepping, prompt
from simulator.kernel.graph.unit_layers import Layered
from simulator.kernel.graph.updates import ForwardPass
from simulator.kernel.layers import Signals
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network, Role


class WithContexts(ForwardPass):
    """Jordan's and Elman's: after each forward pass, the context units take a step."""

    follows_sequences = True

    def context_units(self, network: Network) -> Indices:
        return np.flatnonzero(
            [u.role is Role.SPECIAL or (u.role is Role.HIDDEN and u.frozen) for u in network.units]
        )

    def carries_state(self, layout: Layered) -> bool:
        return bool(layout.context_layers)

    def step(self, layout: Layered, vector: Floats, pattern: Floats, previous: Floats) -> Signals:
        signals = super().step(layout, vector, pattern, previous)
        next_contexts(layout, vector, signals.activation, signals.output)
        return signals


class RunningFreely(WithContexts):
    """It ignores the patterns: the last outputs come in as the newest inputs."""

    def problems(self, network: Network) -> Iterator[Problem]:
        if len(network.outputs) > len(network.inputs):
            yield Problem(tr("To run freely, a network needs at least as many inputs as outputs."))

    def carries_state(self, layout: Layered) -> bool:
        return True

    def step(self, layout: Layered, vector: Floats, pattern: Floats, previous: Floats) -> Signals:
        units = np.append(layout.inputs, layout.outputs)[len(layout.outputs) :]
        fed_back = layout.sent_by(units, np.atleast_2d(previous)[..., units])
        return super().step(layout, vector, fed_back[..., 0, :], previous)


class Recurring(Stepping):
    follows_sequences = True


def next_contexts(
    layout: Layered, vector: Floats, activation: Floats, output: Floats, in_turn: bool = False
) -> None:
    """Step the context units, in place. SNNS steps them together, but in turn while learning."""
    heard = output if in_turn else output.copy()
    for layer in layout.context_layers:
        activation[..., layer.units] = active = layer.respond(vector, heard, activation)[1]
        output[..., layer.units] = layer.output.value(active)


def _restarting(
    layout: Layered, vector: Floats, signals: Signals, previous: Floats, steps: int
) -> Iterator[None]:
    """An input of all zeros starts a new sequence."""
    if not signals.activation[..., layout.inputs].any():
        signals.activation[:] = signals.output[:] = 0
    return prompt(layout, vector, signals, previous, steps)


UPDATES = (
    WithContexts("JE_Order"),
    RunningFreely("JE_Special", learns_as="JE_Order"),
    Recurring("BPTT_Order", _restarting),
)
