"""Figures that a lesson asks for in every frame, and that take longer than a frame to work out."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from simulator.errors import UserError
from simulator.i18n import tr
from simulator.long_work import wait_for
from simulator.workspace.parts.view import View

T = TypeVar("T")

_MOST_KEPT = 50  # More than a step can ask for, or each would push out one that is still needed.


class SlowFigures:
    """They are kept for as long as the network and the set on show stay the same."""

    def __init__(self, view: View) -> None:
        self._view, self._answers = view, view.answers
        # The window puts another in its place, which does the work on another thread.
        self.carry_out: Callable[[Hashable, Callable[[], Any]], None] = self._work_out
        self._known: dict[Hashable, Any] = {}
        self._last_asked: tuple[Hashable, Callable[[], Any]] | None = None

    def get(self, work: Callable[..., T], *values: Hashable, may_lag: bool) -> T | None:
        """None if it has no answer. A figure that may lag is also None while it is under way."""
        if self._view.answers is not self._answers:
            self._answers, self._known, self._last_asked = self._view.answers, {}, None
        if (question := (work, *values)) not in self._known:
            self._last_asked = question, partial(_or_none, work, *values)
            (self.carry_out if may_lag else self._work_out)(*self._last_asked)
        return self._known.get(question)

    def keep(self, question: Hashable, answer: object) -> None:
        self._known = dict([*self._known.items(), (question, answer)][-_MOST_KEPT:])
        if self._last_asked and self._last_asked[0] == question:
            self._last_asked = None

    def catch_up(self) -> None:
        """Before a command that depends on a figure which is still under way."""
        if self._last_asked:
            question, work = self._last_asked
            self.keep(question, wait_for(tr("Working…"), work))

    @contextmanager
    def never_lagging(self) -> Iterator[None]:
        """For pictures that are saved."""
        usual, self.carry_out = self.carry_out, self._work_out
        try:
            yield
        finally:
            self.carry_out = usual

    def _work_out(self, question: Hashable, work: Callable[[], Any]) -> None:
        self.keep(question, work())


def _or_none(work: Callable[..., T], *values: Hashable) -> T | None:
    try:
        return work(*values)
    except UserError:
        return None
