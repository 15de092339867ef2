"""The words, deeds and measures of a lesson that asks a network about its inputs."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from simulator.analysis.asking.columns import place_among
from simulator.analysis.asking.inquiry import Inquiry
from simulator.analysis.asking.inverted import Inverted
from simulator.analysis.asking.subject import Subject
from simulator.analysis.asking.wishes import errors_of, read_wish
from simulator.errors import UserError
from simulator.formats.text import exact
from simulator.i18n import tr, tr_later
from simulator.workspace.asking.asking import Asking, ImportanceQuestion, InversionQuestion
from simulator.workspace.asking.sets import outcome, usable_sets
from simulator.workspace.lessons.measures.measure import Case, Measure, share_measure
from simulator.workspace.lessons.words import Scope
from simulator.workspace.session import Session


def subject_in(scope: Scope) -> Subject:
    if not (sets := list(usable_sets(scope.sets).values())):
        raise UserError(tr("This needs patterns with targets."))
    return Subject(scope.network, sets[-1].patterns)


def wanted(scope: Scope, word: str) -> tuple[int, float | None]:
    """A class; or an output, and its value in the user's units."""
    wish = read_wish(subject := subject_in(scope), word)
    if wish.chosen is not None:
        return wish.chosen, None
    at = int(np.isnan(wish.targets).argmin())
    return at, float(subject.in_own_units(wish.targets)[at])


def column(scope: Scope, word: str) -> int:
    return place_among(word, [each.name for each in subject_in(scope).columns])


def class_words(scope: Scope) -> dict[str, str]:
    """For the editor's lists: titles by their words."""
    with suppress(UserError):
        return {shlex.quote(name): name for name in subject_in(scope).classes}
    return {}


def column_words(scope: Scope) -> dict[str, str]:
    """A number suits every language, unless the columns are themselves named by numbers."""
    with suppress(UserError):
        names = [each.name for each in subject_in(scope).columns]
        by_name = any(name.isdecimal() for name in names)
        return {shlex.quote(x) if by_name else str(at): x for at, x in enumerate(names, 1)}
    return {}


def inquiry_lines(old: Inquiry, new: Inquiry, scope: Scope) -> Iterator[str]:
    """The actions that lead from the one to the other."""
    with suppress(UserError, IndexError):  # It may date from another network.
        if (new.chosen, new.value) != (old.chosen, old.value):
            name = (subject := subject_in(scope)).choices[new.chosen]
            if subject.classes:
                yield f"want {shlex.quote(name)}"
            elif new.value is not None:
                yield "want " + shlex.quote(f"{name}={exact(new.value)}")
        if new.formed != old.formed:
            yield "invert" if new.formed == 1 else f"form {new.formed:.2g}"
        if new.column is not None and new.column != old.column:
            yield f"column {list(column_words(scope))[new.column]}"


def _column_name(scope: Scope, at: int) -> str:
    return subject_in(scope).columns[at].name


def _asking(session: Session) -> Asking:
    return Asking(session.documents, session.view)


def want(session: Session, wish: tuple[int, float | None]) -> None:
    _asking(session).change(chosen=wish[0], value=wish[1])


def form(session: Session, share: float) -> None:
    _asking(session).change(formed=share)


def choose_column(session: Session, at: int) -> None:
    _asking(session).change(column=at)


def _answer(question: InversionQuestion | ImportanceQuestion) -> Any:
    return outcome(question.work())


def _when_answered(
    ask: Callable[[Asking], InversionQuestion | ImportanceQuestion], take: Callable[..., float]
) -> Callable[..., float | None]:
    def measure(case: Case, *values: int) -> float | None:
        asking = _asking(case.session)
        with suppress(UserError):
            found = None if case.session.runs.running else case.slowly(_answer, ask(asking))
            return None if found is None else take(asking, found, *values)
        return None

    return measure


def _column_on_show(case: Case) -> int | None:
    with suppress(UserError):
        return _asking(case.session).column(subject_in(case.scope))
    return None


def _missed(asking: Asking, found: Inverted) -> float:
    errors = errors_of(found.subject, found.wish, found.outputs[asking.step_on_show(found)])
    scales = 1 if found.subject.classes else found.subject.output_scales[0]
    return float(abs(errors * scales).max())


MEASURES = (
    share_measure(
        "formed", tr_later("Progress of the search"), lambda case: case.session.view.inquiry.formed
    ),
    Measure(
        "missed",
        tr_later("Distance from the wanted output"),
        _when_answered(Asking.inversion, _missed),
    ),
    Measure(
        "column",
        tr_later("Column on show"),
        _column_on_show,
        wanted=column,
        name_of=_column_name,
    ),
    Measure(
        "importance COLUMN",
        lambda scope, at: tr("Importance of {name}").format(name=_column_name(scope, at)),
        _when_answered(Asking.importance, lambda _, found, at: float(found.mean[at])),
        (column,),
    ),
)
