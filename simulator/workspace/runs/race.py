"""The rivals of a race: other rules, settings or starts, trained epoch for epoch beside a run."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from simulator.analysis.views.weight_tables import BIAS, Weight
from simulator.formats.validation import Count, Finite, Record, within
from simulator.i18n import tr
from simulator.kernel.graph.parameters import Wanted
from simulator.kernel.training.rules import RULES, rule_named
from simulator.kernel.training.trainer import Trainer
from simulator.model.network import Network

MOST_RIVALS = 6


class Entrant(NamedTuple):
    """How a rival differs from the run that it races."""

    rule: str
    settings: Wanted  # The others are that run's if the rule is the same, and else the defaults.
    weights: tuple[tuple[Weight, float], ...] = ()

    def trainer(self, start: Trainer) -> Trainer:
        """Raises a UserError if its rule cannot train that network."""
        rule, trainer = rule_named(self.rule), start.copy()
        trainer.use(rule, {**(start.settings if rule is start.rule else {}), **self.settings})
        vector = trainer.state.vector.copy()
        for weight, value in self.weights:
            if (place := weight.place(trainer.wiring, trainer.layout)) is not None:
                vector[place] = value
        trainer.move_to(vector)
        return trainer


def check_count(rivals: Sequence[object]) -> None:
    within(tr("the number of rivals"), len(rivals), 0, MOST_RIVALS)


def racing_rules(network: Network) -> list[str]:
    """Those that descend this network's error surface."""
    return [
        rule.name
        for rule in RULES.values()
        if rule.follows_gradient and not rule.has_own_loop and not any(rule.misfits(network))
    ]


class SavedEntrant(Struct):
    rule: str
    settings: dict[str, float | str]
    weights: list[tuple[Count | None, Count, Finite]] = []  # A bias has no source.


def entrant_record(entrant: Entrant) -> Record:
    weights = [
        [None if source == BIAS else source, target, value]
        for (source, target), value in entrant.weights
    ]
    return {"rule": entrant.rule, "settings": dict(entrant.settings), "weights": weights}


def entrants_from(saved: Sequence[SavedEntrant]) -> tuple[Entrant, ...]:
    check_count(saved)
    for each in saved:
        rule_named(each.rule).settings(named=each.settings)  # For its complaint.
    return tuple(
        Entrant(
            each.rule,
            each.settings,
            tuple((Weight(BIAS if s is None else s, t), value) for s, t, value in each.weights),
        )
        for each in saved
    )
