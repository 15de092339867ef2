"""How the runs that are drawn together are told apart."""

from typing import NamedTuple, Self

from simulator.workspace.parts.runs import Runs
from simulator.workspace.runs.naming import differ_only_in_start

_LEAST_CROWD = 4


class LineUp(NamedTuple):
    """Each run has a number for its colour, which it keeps when later runs join."""

    compared: int = 0
    is_race: bool = False  # Otherwise the compared runs have ended, and recede.
    is_crowd: bool = False  # Many starts of one rule, whose names would say nothing.

    @classmethod
    def of(cls, runs: Runs) -> Self:
        run, traits = runs.current, [each.traits for each in runs.compared()]
        is_many = len(traits) + 1 >= _LEAST_CROWD
        is_crowd = bool(run and is_many and differ_only_in_start([*traits, run.traits]))
        return cls(len(traits), bool(run and run.rivals), is_crowd)

    def number(self, at: int | None) -> int:
        """By a place among the compared runs. The current run has none, and heads a race."""
        if at is None:
            return 0 if self.is_race else self.compared
        return at + self.is_race
