"""What a measure consists of, and what it is taken from."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from simulator.analysis.metrics.scores import Evaluation, brief
from simulator.i18n import decimal, tr
from simulator.model.network import Network
from simulator.model.patterns import PatternSet
from simulator.model.presenting import if_presentable
from simulator.workspace.interactive.answers import Answers, evaluation_of
from simulator.workspace.lessons import words
from simulator.workspace.lessons.words import Reader, Scope
from simulator.workspace.session import Session
from simulator.workspace.state import OpenSet, SetRole, State

T = TypeVar("T")


class Case(NamedTuple):
    """What is judged. A measure gives None where it has no meaning for it."""

    session: Session
    original: State  # The documents as the lesson gave them.
    on: SetRole | None = None  # The set that is scored, if not the one on show.
    trusted_sets: tuple[OpenSet, ...] | None = None  # To score on, in place of the session's.
    may_lag: bool = False  # It is only for show, so a slow figure can be left for a later frame.

    @property
    def scope(self) -> Scope:
        """If the set to be scored is not there, it has no sets."""
        scope = Scope.of(self.session)
        if self.on is None:
            return scope
        sets = scope.sets if self.trusted_sets is None else self.trusted_sets
        return Scope(scope.network, tuple(each for each in sets if each.role is self.on))

    @property
    def evaluation(self) -> Evaluation | None:
        """The shown set is scored with any damage. A large set waits until training stops."""
        answers, state = self.session.view.answers, self.session.documents.state
        if self.on:
            answers = _answers(state.expecting, next((s.patterns for s in self.scope.sets), None))
        if not answers.available:
            return None
        return answers.evaluation if answers.quick else self.slowly(evaluation_of, answers)

    def slowly(self, work: Callable[..., T], *values: Hashable) -> T | None:
        """It waits until training stops."""
        if self.session.runs.running:
            return None
        return self.session.slow_figures.get(work, *values, may_lag=self.may_lag)

    @property
    def patterns(self) -> PatternSet:
        return self.scope.sets[self.scope.shown].patterns


@lru_cache(maxsize=3)  # Several checks usually ask about the same network and set.
def _answers(network: Network, patterns: PatternSet | None) -> Answers:
    return Answers(network, patterns and if_presentable(patterns, network))


@dataclass(frozen=True)
class Scored:
    """Takes a measure from the network's answers to a set."""

    score: Callable[[Evaluation], Any]

    def __call__(self, case: Case) -> Any:
        found = case.evaluation
        return self.score(found) if found and found.sse is not None else None


class Measure(NamedTuple):
    form: str
    label: str | Callable[..., str]
    take: Callable[..., Any]
    readers: tuple[Reader, ...] = ()
    wanted: Reader = words.value
    name_of: Callable[[Scope, Any], str] | None = None  # For values that are no numbers.
    written: Callable[[float], str] = brief

    @property
    def is_score(self) -> bool:
        """Whether it sums up the answers to a pattern set."""
        return isinstance(self.take, Scored)

    def named(self, scope: Scope, *values: Any) -> str:
        return tr(self.label) if isinstance(self.label, str) else self.label(scope, *values)

    def shown(self, scope: Scope, value: Any) -> str:
        return self.name_of(scope, value) if self.name_of else self.written(value)


def _percentage(share: float) -> str:
    return f"{decimal(100 * share, '.4g')}%"


def share_measure(form: str, label: str, take: Callable[..., Any]) -> Measure:
    """One from 0 to 1, which people write and read as a percentage."""
    return Measure(form, label, take, wanted=words.share, written=_percentage)
