"""What a run is called: the rule and the settings that really trained it."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from simulator.i18n import decimal, tr, tr_later, trn
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.trainer import Trainer
from simulator.model.network import Network

_THEN = "→"
_SHORT_TITLES = {
    "BackpropBatch": tr_later("Batch descent"),
    "SCG": "SCG",
    "BackpropMomentum": tr_later("Momentum"),
    "BackpropWeightDecay": tr_later("Weight decay"),
}


def _in_turn(values: Iterable[str]) -> str:
    changes = [value for value, _ in groupby(values)]
    return _THEN.join(changes if len(changes) < 3 else [changes[0], "…", changes[-1]])


def traits_of(phases: Sequence[Trainer]) -> tuple[str, ...]:
    """The rule first, and then all else that may tell this run from others, by importance."""
    first, rule = phases[0], phases[-1].rule
    traits = [_in_turn(each.rule.name for each in phases)]
    if hidden := len(first.wiring.hidden):
        traits.append(
            trn("{count} hidden unit", "{count} hidden units", hidden).format(count=hidden)
        )
    for parameter in rule.parameters:
        values = [each.settings[parameter.name] for each in phases if each.rule is rule]
        if not (parameter.rare and set(values) == {parameter.default}):
            shown = _in_turn(map(parameter.shown if parameter.choices else decimal, values))
            name = parameter.symbol or tr(parameter.label)
            traits.append(shown if parameter.choices else f"{name} {shown}")
    traits.append(_in_turn(tr("shuffled") if p.order.shuffle else tr("in order") for p in phases))
    traits.append(tr("seed {seed}").format(seed=first.order.seed))
    if 0 < len(free := np.flatnonzero(first.layout.trainable)) <= 2:
        start = first.state.vector[free[np.argsort(first.layout.is_bias[free], kind="stable")]]
        place = "; ".join(decimal(each, "z.2g").replace("-", "−") for each in start)
        traits.append(tr("from ({weights})").format(weights=place))
    return tuple(traits)


def rule_title(trait: str) -> str:
    """The first of a run's traits, in words."""
    return _THEN.join(
        tr(_SHORT_TITLES.get(name) or RULES[name].title) if name in RULES else name
        for name in trait.split(_THEN)
    )


def unit_name(network: Network, unit: int) -> str:
    """Its number, unless it has a name that no other unit has."""
    name = network.units[unit].name
    is_own = name and sum(each.name == name for each in network.units) == 1
    return name if is_own else str(unit + 1)
