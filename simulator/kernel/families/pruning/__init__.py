"""Removing the links and units that a trained network needs least."""

from simulator.kernel.families.family import Family
from simulator.kernel.families.pruning.rules import RULES

FAMILY = Family(rules=RULES)
