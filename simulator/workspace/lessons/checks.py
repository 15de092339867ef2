"""A step's checks: lines such as "sse < 0.1", judged on the session as it is now."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from simulator.analysis.metrics.scores import brief
from simulator.errors import UserError, quoted
from simulator.formats.validation import inside, one_of
from simulator.i18n import decimal, readable, tr
from simulator.kernel.training.rules import rule_named
from simulator.workspace.lessons import words
from simulator.workspace.lessons.measures.catalogue import MEASURES
from simulator.workspace.lessons.measures.measure import Case, Measure
from simulator.workspace.lessons.words import Scope
from simulator.workspace.state import SetRole


def _same(found: Any, wanted: Any) -> bool:
    """Sums such as 0.05 + 0.1 are off in their last digit."""
    if isinstance(wanted, float):
        return math.isclose(found, wanted, rel_tol=1e-6, abs_tol=1e-9)
    return bool(found == wanted)


_COMPARISONS: dict[str, tuple[str, Callable[[Any, Any], bool]]] = {
    "=": ("=", _same),
    "<": ("<", operator.lt),
    ">": (">", operator.gt),
    "<=": ("≤", lambda found, wanted: found < wanted or _same(found, wanted)),
    ">=": ("≥", lambda found, wanted: found > wanted or _same(found, wanted)),
}
SIGNS = {word: sign for word, (sign, _) in _COMPARISONS.items()}


class CheckResult(NamedTuple):
    holds: bool
    text: str


class Check(NamedTuple):
    line: str
    measure: Measure
    arguments: tuple[str, ...]
    comparison: str
    wanted: str
    on: SetRole | None = None  # The set that is scored, if not the one on show.

    def values(self, scope: Scope) -> tuple[list[Any], Any]:
        measure = self.measure
        form = f"{measure.form} = VALUE"
        values = words.read_all(scope, measure.readers, self.arguments, form)
        return values, measure.wanted(scope, self.wanted)

    def result(self, case: Case) -> CheckResult:
        case = case._replace(on=self.on)
        measure, scope = self.measure, case.scope
        try:
            values, wanted = self.values(scope)
        except UserError:  # Such as a parameter of a rule that is still to be chosen.
            return CheckResult(False, self._unmeasured())
        found = measure.take(case, *values)
        if isinstance(wanted, str) and not measure.name_of:  # One of a parameter's choices.
            return _chosen(scope, values[0], found, wanted)
        holds = found is not None and bool(_COMPARISONS[self.comparison][1](found, wanted))
        text = self.goal(scope)
        if found is not None and not _same(found, wanted):
            text = tr("{goal} (now {value})").format(goal=text, value=measure.shown(scope, found))
        return CheckResult(holds, text)

    def goal(self, scope: Scope) -> str:
        """What it asks for, in words."""
        measure = self.measure
        try:
            values, wanted = self.values(scope)
        except UserError:
            return self._unmeasured()
        if isinstance(wanted, str) and not measure.name_of:
            return _chosen(scope, values[0], 0, wanted).text
        name, sign = name_on_set(measure, scope, values, self.on), SIGNS[self.comparison]
        is_plain = not measure.name_of and measure.written is brief
        return f"{name} {sign} {decimal(wanted) if is_plain else measure.shown(scope, wanted)}"

    def _unmeasured(self) -> str:
        name = " ".join(self.arguments) or tr(str(self.measure.label))
        return f"{name} {SIGNS[self.comparison]} {readable(self.wanted)}"


def _chosen(scope: Scope, name: str, found: float, word: str) -> CheckResult:
    parameter = next(
        p for p in rule_named(scope.network.learning_function).all_parameters if p.name == name
    )
    wanted = parameter.checked(word)
    return CheckResult(found == wanted, f"{tr(parameter.label)} = {parameter.shown(wanted)}")


def name_on_set(measure: Measure, scope: Scope, values: list[Any], on: SetRole | None) -> str:
    name = measure.named(scope, *values)
    return f"{tr(on.value)}: {name}" if on and measure.is_score else name


def read_subject(parts: list[str]) -> tuple[Measure, tuple[str, ...], SetRole | None]:
    """What is measured, from such words as "output 1 2" or "accuracy on test"."""
    name, *arguments = parts
    measure, on = MEASURES[one_of(name, MEASURES)], None
    if len(arguments) == len(measure.readers) + 2 and arguments[-2] == "on":
        *arguments, _, word = arguments
        on = words.SET_ROLES[one_of(word, words.SET_ROLES)]
    return measure, tuple(arguments), on


def read_check(line: str, scope: Scope) -> Check:
    with inside(quoted(line)):
        parts = words.split(line)
        if len(parts) < 3:
            raise UserError(tr("write it with spaces, as in: {form}").format(form="sse < 0.1"))
        *subject, comparison, wanted = parts
        measure, arguments, on = read_subject(subject)
        one_of(comparison, ["="] if measure.name_of else _COMPARISONS)
        check = Check(line, measure, arguments, comparison, wanted, on)
        values, value = check.values(scope)
        if isinstance(value, str) and not measure.name_of:
            one_of(comparison, ["="])
            _chosen(scope, values[0], 0, value)  # For its complaint.
    return check
