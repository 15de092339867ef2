"""Which loop trains a network. It goes by sizes and never by a clock, as they round differently."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import Any

from simulator.kernel.graph.chains import is_wide
from simulator.kernel.graph.compiling.compilable import may_compile
from simulator.kernel.graph.layout import Layout
from simulator.kernel.training.loops.numpy_loop import NumpyLoop, can_compile
from simulator.kernel.training.rule import Definition, Loop, Plan, Rule
from simulator.kernel.training.running.abilities import Abilities
from simulator.model.patterns import PatternSet

_Make = tuple[Any, bool]  # A learner, or None for the network's own loop; and whether to compile.


def loop_for(layout: Layout, patterns: PatternSet, learner: Any, compiled: bool) -> Loop:
    loop: Definition = (learner or layout.update.loop or NumpyLoop)(layout, patterns)
    return loop.compiled() if compiled else loop


def _made(layout: Layout, patterns: PatternSet, make: _Make) -> Abilities:
    return Abilities.of(loop_for(layout, patterns, *make))


def runs_compiled(rule: Rule, layout: Layout) -> bool:
    if rule.has_own_step or rule.learner_for(layout) is not rule.learner:
        return may_compile()
    return rule.has_compiled_loop and can_compile(layout)


def _fastest_first(rule: Rule, layout: Layout) -> Iterator[_Make]:
    """The last can follow every plan."""
    learner = rule.learner_for(layout)
    if runs_compiled(rule, layout):
        if not learner and is_wide(layout) and rule.follows_gradient:
            from simulator.kernel.jit.batches.matrices import MatrixLoop  # LLVM is slow to import.

            yield MatrixLoop, False
        yield learner, True
    yield learner, False


class Loops:
    """Those of one wiring. Each is made on first use, and then shared by all copies of a run."""

    def __init__(self, layout: Layout, training: PatternSet) -> None:
        self._training = training
        self._for_training = cache(partial(_made, layout, training))
        self._for_others = lru_cache(maxsize=1)(partial(_made, layout))

    def chosen(self, plan: Plan, layout: Layout, patterns: PatternSet) -> Abilities:
        """The one that trains by this plan, or one of the same make for other patterns."""
        for make in _fastest_first(plan.rule, layout):
            if (found := self._for_training(make)).follows(plan):
                break
        return found if patterns is self._training else self._for_others(patterns, make)
