"""The learning rules of all the families."""

import difflib

from simulator.errors import UserError, quoted
from simulator.i18n import tr
from simulator.kernel.graph.registry import Catalogue
from simulator.kernel.training.rule import Rule

RULES: Catalogue[Rule] = Catalogue(lambda family: family.rules)


def rule_named(name: str) -> Rule:
    for rule in RULES.values():
        if rule.name.lower() == name.lower():
            return rule
    message = tr("SNNS Lab has no learning rule {name}. Choose another, such as {names}.")
    nearest = difflib.get_close_matches(name[:50], RULES, n=4, cutoff=0)
    names = ", ".join(dict.fromkeys([*nearest, next(iter(RULES))]))
    raise UserError(message.format(name=quoted(name), names=names))
