"""Nets with a memory of the patterns before."""

from simulator.kernel.families.family import Family
from simulator.kernel.families.recurrent import contexts, kinds, sequences, through_time

FAMILY = Family(
    kinds.KINDS, [contexts.START], sequences.UPDATES, [*contexts.RULES, *through_time.RULES]
)
