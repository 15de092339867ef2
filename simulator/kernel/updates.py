"""The ways of presenting a pattern, which SNNS calls update functions.

Most are the ordinary forward pass, with at most a step before it, within it or after it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from simulator.kernel import settling
from simulator.model.arrays import Floats, Indices
from simulator.model.network import Network, Role


def unit_length(rows: Floats) -> Floats:
    """Each row divided by its length. Zero stays zero."""
    lengths = np.sqrt((rows**2).sum(axis=-1, keepdims=True))
    return np.asarray(rows / np.where(lengths == 0, 1.0, lengths))


@dataclass(frozen=True)
class Update:
    name: str
    prepare: Callable[[Floats], Floats] | None = None  # Applied to each pattern first.
    # From the hidden units' net inputs to the one that sends 1, while all others send 0.
    winner: Callable[..., Indices] | None = None
    is_map: bool = False  # No outputs: the hidden units report their distances from the pattern.
    function: str = ""  # The one that the hidden units must have, if any.
    has_contexts: bool = False  # Some units remember a step, and so may close cycles.
    settle: Callable[..., Iterator[None]] | None = None  # In place of the forward pass.

    @property
    def has_outputs(self) -> bool:
        """Without them, the hidden units are the answer."""
        return not self.is_map and self.settle is not settling.driven

    @property
    def needs_targets(self) -> bool:
        return not (self.is_map or self.settle)

    def errors(self, inputs: Floats, targets: Floats, answers: Floats) -> Floats:
        """Each pattern's squared error. Without targets, a memory should give its inputs."""
        if self.is_map:
            return np.asarray(answers.min(axis=1) ** 2)
        wanted = targets if self.has_outputs and targets.shape[1] else inputs
        return np.asarray(((wanted - answers) ** 2).sum(axis=1))

    @property
    def is_plain(self) -> bool:
        return not (self.prepare or self.winner or self.is_map or self.has_contexts or self.settle)


UPDATES = {
    each.name: each
    for each in (
        Update("Topological_Order"),
        Update("CC_Order"),
        Update("Kohonen_Order", is_map=True, function="Act_Euclid"),
        Update("CounterPropagation", prepare=unit_length, winner=np.argmax),
        Update("Nearest_Prototype", winner=np.argmin, function="Act_Euclid"),
        Update("JE_Order", has_contexts=True),
        Update("Hopfield_Synchronous", settle=settling.together),
        Update("Hopfield_Asynchronous", settle=settling.in_turn),
        Update("Auto_Synchronous", settle=settling.driven),
    )
}


def update_of(network: Network) -> Update:
    """An unknown one counts as plain here; `network_problems` refuses it."""
    return UPDATES.get(network.update_function, UPDATES["Topological_Order"])


def context_units(network: Network) -> Indices:
    """In a Jordan or Elman net, the special units."""
    if not update_of(network).has_contexts:
        return np.zeros(0, dtype=np.intp)
    return np.flatnonzero(
        [u.role is Role.SPECIAL or (u.role is Role.HIDDEN and u.frozen) for u in network.units]
    )
