"""The learning rules. Every module here that has a `RULES` tuple is picked up."""

import difflib
import importlib
import pkgutil

from simulator.errors import UserError, quoted
from simulator.i18n import tr
from simulator.kernel.rule import Rule


def _collect() -> dict[str, Rule]:
    # Backpropagation comes first in menus, and rules with a loop of their own come last.
    names = sorted((m.name for m in pkgutil.iter_modules(__path__)), key="backpropagation".__ne__)
    modules = [importlib.import_module(f"{__name__}.{name}") for name in names]
    rules = (rule for module in modules for rule in getattr(module, "RULES", ()))
    return {rule.name: rule for rule in sorted(rules, key=lambda rule: rule.has_own_loop)}


RULES = _collect()


def rule_named(name: str) -> Rule:
    for rule in RULES.values():
        if rule.name.lower() == name.lower():
            return rule
    message = tr("SNNS Lab has no learning rule {name}. Choose another, such as {names}.")
    nearest = difflib.get_close_matches(name[:50], RULES, n=4, cutoff=0)
    names = ", ".join(dict.fromkeys([*nearest, next(iter(RULES))]))
    raise UserError(message.format(name=quoted(name), names=names))
