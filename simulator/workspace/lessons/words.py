"""The words of a lesson's actions and checks, such as a unit, a weight or a row.

They are read twice: against the lesson's own documents when it opens, so that mistakes show at
once, and against the session's when they are used, since the student may have changed those.
"""

import shlex
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from simulator.analysis.experiments.plan import MOST_RUNS
from simulator.analysis.experiments.variations import Variation
from simulator.analysis.views.weight_tables import BIAS, Weight
from simulator.errors import UserError, quoted
from simulator.formats.text import number, number_or_word, whole_number
from simulator.formats.validation import checked, one_of, within
from simulator.i18n import tr
from simulator.kernel.graph.problems import refuse
from simulator.kernel.training.rules import rule_named
from simulator.model.limits import MAX_STACK_LAYERS
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.workspace.lessons.tables import MOST_EPOCHS, MOST_SEED, Number, check_length
from simulator.workspace.playground.networks import MOST_LAYERS, MOST_UNITS_IN_A_LAYER
from simulator.workspace.runs.race import Entrant, check_count
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, SetRole

SET_ROLES = {role.name.lower(): role for role in SetRole if role is not SetRole.SPARE}
STOPPING_RULES = {
    "sse": "target_sse",
    "still": "still_epochs",
    "patience": "patience",
    "change": "mse_change",
    "right": "all_right",
}
DAMAGE_KINDS = {"links": "link_share", "units": "unit_share", "noise": "noise"}


class Scope(NamedTuple):
    """What the words refer to."""

    network: Network
    sets: tuple[OpenSet, ...] = ()
    shown: int = 0

    @classmethod
    def of(cls, session: Session) -> Self:
        return cls(session.documents.network, session.documents.state.sets, session.view.set_index)


Reader = Callable[[Scope, str], Any]


def split(line: str) -> list[str]:
    """Quotes keep a name with spaces together."""
    check_length(line)  # shlex takes half a minute for a word of a million letters.
    try:
        words = shlex.split(line)
    except ValueError:
        raise UserError(tr("a quotation mark is not closed")) from None
    return words or [""]


def read_all(scope: Scope, readers: Sequence[Reader], words: Sequence[str], form: str) -> list[Any]:
    if len(words) != len(readers):
        raise UserError(tr("write it as: {form}").format(form=form))
    return [read(scope, word) for read, word in zip(readers, words, strict=True)]


def setting(scope: Scope, word: str) -> float | str:
    return number_or_word(word)


def value(scope: Scope, word: str) -> float:
    return checked(number(word), Number, quoted(word))


def share(scope: Scope, word: str) -> float:
    """From 0 to 1, or a percentage."""
    found = number(word[:-1]) / 100 if word.endswith("%") else number(word)
    return within(quoted(word), found, 0, 1)


def whole(word: str, lowest: int, highest: int) -> int:
    within(quoted(word), whole_number(word), lowest, highest)
    return whole_number(word)


def epochs(scope: Scope, word: str) -> int:
    return whole(word, 1, MOST_EPOCHS)


def epoch(scope: Scope, word: str) -> int:
    return whole(word, 0, MOST_SEED)


def seed(scope: Scope, word: str) -> int:
    return whole(word, 0, MOST_SEED)


def layer(scope: Scope, word: str) -> int:
    """The first hidden one is 1."""
    return whole(word, 1, MAX_STACK_LAYERS)


def hidden_sizes(scope: Scope, word: str) -> tuple[int, ...]:
    """Such as "4-3"."""
    within(quoted(word), word.count("-") + 1, 1, MOST_LAYERS)
    return tuple(whole(each, 1, MOST_UNITS_IN_A_LAYER) for each in word.split("-"))


def switch(scope: Scope, word: str) -> bool:
    return one_of(word, ("on", "off")) == "on"


def _place(word: str, names: Sequence[str], count: int, complaint: str) -> int:
    """A name comes before a number, because rows are often named 00, 01, 10 and 11."""
    if word and word in names:
        return names.index(word)
    if word.isdecimal() and len(word) < 10 and 1 <= int(word) <= count:
        return int(word) - 1
    raise UserError(complaint.format(name=quoted(word)))


def unit(scope: Scope, word: str) -> int:
    """A name in any of the lesson's languages will do."""
    names = [word if word in each.aliases else each.name for each in scope.network.units]
    return _place(word, names, len(names), tr("the network has no unit {name}"))


def row(scope: Scope, word: str) -> int:
    patterns = scope.sets[scope.shown].patterns if scope.sets else None
    names = patterns.names if patterns else ()
    return _place(word, names, len(patterns or ()), tr("there is no pattern {name}"))


def _word_for(at: int, names: Sequence[str]) -> str:
    """What `_place` reads as this place: a plain name if there is one, or else the number."""
    name, place = names[at] if names else "", str(at + 1)
    is_own = name and name != "bias" and names.index(name) == at
    return name if is_own and (name.isidentifier() or place in names) else place


def unit_word(network: Network, at: int) -> str:
    word = _word_for(at, [each.name for each in network.units])
    return word if word.isidentifier() else shlex.quote(word)


def row_word(patterns: PatternSet, at: int) -> str:
    return shlex.quote(_word_for(at, patterns.names))


def weight_word(network: Network, weight: Weight) -> str:
    source = "bias" if weight.source == BIAS else unit_word(network, weight.source)
    return f"{source}->{unit_word(network, weight.target)}"


def output(scope: Scope, word: str) -> int:
    """Counted among the outputs, as the columns of targets are."""
    count = scope.sets[scope.shown].patterns.output_count if scope.sets else 0
    return _place(word, (), count, tr("there is no output {name}"))


def weight(scope: Scope, word: str) -> Weight:
    source, arrow, target = word.partition("->")
    if not arrow:
        raise UserError(tr("write it as: {form}").format(form="1->3, bias->3"))
    found = Weight(BIAS if source == "bias" else unit(scope, source), unit(scope, target))
    if found.value(scope.network) is None:
        raise UserError(tr("the network has no link {name}").format(name=quoted(word)))
    return found


def unit_or_weight(scope: Scope, word: str) -> Weight:
    """A unit stands for its bias."""
    return weight(scope, word) if "->" in word else Weight(BIAS, unit(scope, word))


def rule(scope: Scope, word: str) -> str:
    return rule_named(word).name


def parameter(scope: Scope, word: str) -> str:
    return one_of(word, rule_named(scope.network.learning_function).settings())


def runner(scope: Scope, word: str) -> Entrant:
    """Such as "Quickprop", or "BackpropMomentum:momentum=0.8,bias->y=2"."""
    name, _, choices = word.partition(":")
    chosen, settings, weights = rule_named(name), {}, []
    refuse(chosen.misfits(scope.network))
    for key, equals, given in (each.partition("=") for each in choices.split(",") if choices):
        if not equals:
            raise UserError(tr("write it as: {form}").format(form="RULE:NAME=VALUE,NAME=VALUE"))
        if "->" in key:
            weights.append((weight(scope, key), value(scope, given)))
        else:
            settings[one_of(key, chosen.settings())] = setting(scope, given)
    chosen.settings(named=settings)  # For its complaint about a value out of range.
    return Entrant(chosen.name, settings, tuple(weights))


def runners(scope: Scope, text: str) -> tuple[Entrant, ...]:
    """The network's own, and then its rivals."""
    check_count(text.split()[1:])
    return tuple(runner(scope, word) for word in text.split() or [""])


def pattern_set(scope: Scope, word: str) -> int:
    places = {each.role: at for at, each in enumerate(scope.sets)}
    there = {name: places[role] for name, role in SET_ROLES.items() if role in places}
    return there[one_of(word, there)]


def stopping_rule(scope: Scope, word: str) -> str:
    return STOPPING_RULES[one_of(word, STOPPING_RULES)]


def limit(scope: Scope, word: str) -> float:
    within(quoted(word), number(word), 0, MOST_SEED)
    return number(word)


def runs(scope: Scope, word: str) -> int:
    return whole(word, 1, MOST_RUNS)


def experiment_choices(scope: Scope, text: str) -> tuple[tuple[Variation, ...], int]:
    """The variations and the number of folds, from such as "hidden=2,4 folds=5"."""
    variations, folds = [], 0
    for word in text.split():
        if word.startswith("folds="):
            folds = whole(word.removeprefix("folds="), 2, MOST_RUNS)
        else:
            variations.append(Variation.parse(word))
    for count in (count for name, counts in variations if name == "epochs" for count in counts):
        epochs(scope, count)
    return tuple(variations), folds


def damage_kind(scope: Scope, word: str) -> str:
    return DAMAGE_KINDS[one_of(word, DAMAGE_KINDS)]
