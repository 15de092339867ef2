"""What a run is called: the rule and the settings that really trained it."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from simulator.analysis.views.stacks.wording import weight_words
from simulator.i18n import localised, tr, tr_later, trn
from simulator.kernel.training.rules import RULES
from simulator.kernel.training.trainer import Trainer
from simulator.model.network import Network
from simulator.model.stacks.layers import Convolution

_THEN = "→"
_ONLINE, _BATCH = "Std_Backpropagation", "BackpropBatch"
_SHORT_TITLES = {
    _ONLINE: tr_later("Plain descent"),  # Its rivals backpropagate too.
    _BATCH: tr_later("Plain descent"),
    "SCG": "SCG",
    "BackpropMomentum": tr_later("Momentum"),
    "BackpropWeightDecay": tr_later("Weight decay"),
}


def _in_turn(values: Iterable[str]) -> str:
    changes = [value for value, _ in groupby(values)]
    return _THEN.join(changes if len(changes) < 3 else [changes[0], "…", changes[-1]])


def traits_of(phases: Sequence[Trainer]) -> tuple[str, ...]:
    """The rule, and then as "name=value" all else that may tell it from others, by importance.

    They are in no language, since they outlast a change of that, and are saved.
    """
    first, rule = phases[0], phases[-1].rule
    traits = {"hidden": str(first.wiring.hidden_count)}
    if (stack := first.wiring.stack) and stack.has(Convolution):  # No one counts a map's units.
        traits = {"weights": str(stack.weight_count)}
    for parameter in rule.all_parameters:
        values = [each.settings[parameter.name] for each in phases if each.rule is rule]
        is_quiet = parameter.rare or parameter in rule.options
        if not (is_quiet and set(values) == {parameter.default}):
            words = (
                parameter.choices[int(v)].word if parameter.choices else f"{v:g}" for v in values
            )
            traits[parameter.name] = _in_turn(words)
    traits["shuffle"] = _in_turn("on" if each.order.shuffle else "off" for each in phases)
    traits["seed"] = str(first.order.seed)
    if 0 < len(free := np.flatnonzero(first.layout.trainable)) <= 2:
        start = first.state.vector[free[np.argsort(first.layout.is_bias[free], kind="stable")]]
        traits["from"] = "; ".join(f"{each:z.2g}" for each in start)
    return _in_turn(each.rule.name for each in phases), *map("=".join, traits.items())


def in_words(traits: Sequence[str], among: Iterable[Sequence[str]] = ()) -> tuple[str, ...]:
    """For the user, who sees it `among` other runs. Older projects have them in words already."""
    rule = RULES.get(traits[0].rpartition(_THEN)[2])
    parameters = {each.name: each for each in rule.all_parameters} if rule else {}

    def worded(trait: str) -> str:
        name, _, value = trait.partition("=")
        figures = localised(value).replace("-", "−")
        if parameter := parameters.get(name):
            if labels := {each.word: tr(each.label) for each in parameter.choices}:
                return _THEN.join(labels.get(word, word) for word in value.split(_THEN))
            return f"{parameter.symbol or tr(parameter.label)} {figures}"
        if name == "hidden" and value.isdecimal() and len(value) < 10:
            count = int(value)
            return trn("{count} hidden unit", "{count} hidden units", count).format(count=count)
        if name == "weights" and value.isdecimal() and len(value) < 10:
            return weight_words(int(value))
        if name == "shuffle":
            turns = value.split(_THEN)
            return _in_turn(tr("in order") if each == "off" else tr("shuffled") for each in turns)
        if name == "seed":
            return tr("seed {seed}").format(seed=value)
        return tr("from ({weights})").format(weights=figures) if name == "from" else trait

    among = list(among)
    # The usual loss is no trait, but beside another it is what sets the run apart.
    has_loss = [any(trait.startswith("loss=") for trait in each) for each in (traits, *among)]
    if "loss" in parameters and any(has_loss) and not has_loss[0]:
        usual = parameters["loss"].choices[int(parameters["loss"].default)]
        traits = (*traits[:2], f"loss={usual.word}", *traits[2:])
    rules = {name for each in (traits, *among) for name in each[0].split(_THEN)}
    titles = _SHORT_TITLES | ({_BATCH: tr_later("Batch descent")} if _ONLINE in rules else {})
    return _rule_title(traits[0], titles), *map(worded, traits[1:])


def _rule_title(trait: str, titles: dict[str, str]) -> str:
    return _THEN.join(
        tr(titles.get(name) or RULES[name].title) if name in RULES else name
        for name in trait.split(_THEN)
    )


def differ_only_in_start(runs: Iterable[Sequence[str]]) -> bool:
    starts = "from=", "seed="
    return len({tuple(t for t in traits if not t.startswith(starts)) for traits in runs}) == 1


def count_of_runs(count: int) -> str:
    return trn("{count} run", "{count} runs", count).format(count=count)


def unit_name(network: Network, unit: int) -> str:
    """Its number, unless it has a name that no other unit has."""
    name = network.units[unit].name
    is_own = name and sum(each.name == name for each in network.units) == 1
    return name if is_own else str(unit + 1)
