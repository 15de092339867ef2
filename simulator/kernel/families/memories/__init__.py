"""Hopfield nets and other associative memories."""

from simulator.kernel.families.family import Family
from simulator.kernel.families.memories import kinds, rules, settling, starts

FAMILY = Family(kinds.KINDS, starts.STARTS, settling.UPDATES, rules.RULES)
