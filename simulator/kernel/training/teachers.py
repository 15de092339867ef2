"""The rules that a procedure trains with, between its changes to a network."""

from typing import NamedTuple

from simulator.kernel.graph.parameters import Settings
from simulator.kernel.training.rule import Rule
from simulator.kernel.training.stopping import Stopping, Watcher
from simulator.kernel.training.trainer import Trainer
from simulator.model.network import Network


class Teachers(NamedTuple):
    parameter: str  # Of the procedure. Its choices stand for the rules, in this order.
    rules: tuple[Rule, ...]

    def chosen(self, settings: Settings) -> Rule:
        return self.rules[int(settings[self.parameter])]


def retrained(trainer: Trainer, epochs: int, enough: float) -> tuple[Network, float]:
    """The network and its SSE. It is never worse than before, though a fresh rule may be."""
    network, patterns = trainer.wiring, trainer.patterns
    before = trainer.error_on(patterns)
    if before > enough:
        Watcher(Stopping(enough)).present(trainer, epochs * len(patterns))
    after = trainer.error_on(patterns)
    return (trainer.network, after) if after < before else (network, before)
