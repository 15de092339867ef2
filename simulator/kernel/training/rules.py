"""The learning rules. A new module of rules needs a place in `_MODULES`."""

import difflib

from simulator.errors import UserError, quoted
from simulator.i18n import tr
from simulator.kernel.families import cascade, kohonen, perceptron, time_delay
from simulator.kernel.families.art import rules as art
from simulator.kernel.families.lvq import dynamic
from simulator.kernel.families.lvq import rules as prototypes
from simulator.kernel.families.memories import rules as memories
from simulator.kernel.families.pruning import rules as pruning
from simulator.kernel.families.rbf import dda
from simulator.kernel.families.rbf import rules as rbf
from simulator.kernel.families.recurrent import contexts, through_time
from simulator.kernel.optimizers import (
    adam,
    backpropagation,
    percolation,
    quickprop,
    rprop,
    rprop_map,
    scg,
    stochastic,
)
from simulator.kernel.training.rule import Rule

_MODULES = (
    backpropagation,
    adam,
    art,
    cascade,
    dda,
    time_delay,
    dynamic,
    kohonen,
    memories,
    percolation,
    prototypes,
    pruning,
    quickprop,
    rbf,
    rprop,
    rprop_map,
    scg,
    contexts,
    perceptron,
    stochastic,
    through_time,
)
# Menus list them in this order, except that rules with a loop of their own come last.
_IN_ORDER = sorted(
    (rule for module in _MODULES for rule in module.RULES), key=lambda rule: rule.has_own_loop
)
RULES: dict[str, Rule] = {rule.name: rule for rule in _IN_ORDER}


def rule_named(name: str) -> Rule:
    for rule in RULES.values():
        if rule.name.lower() == name.lower():
            return rule
    message = tr("SNNS Lab has no learning rule {name}. Choose another, such as {names}.")
    nearest = difflib.get_close_matches(name[:50], RULES, n=4, cutoff=0)
    names = ", ".join(dict.fromkeys([*nearest, next(iter(RULES))]))
    raise UserError(message.format(name=quoted(name), names=names))
