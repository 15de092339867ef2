"""Keeping a panel's answer up with its question, on another thread."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from simulator.analysis.asking.subject import Subject
from simulator.errors import UserError
from simulator.gui.actions.resting import RestingBackground
from simulator.gui.panels.base import Panel
from simulator.i18n import tr
from simulator.workspace.parts.runs import Runs


class Answerer(RestingBackground):
    """While the network trains, the answer lags behind, so as not to hold it up."""

    def __init__(self, panel: Panel, runs: Runs) -> None:
        super().__init__(panel)
        self.answer: Any = None
        self.notice = ""  # Why there is none.
        self.is_current = False
        self._runs = runs
        self._question: object = None
        self._subject: Subject | None = None
        self.result.connect(self._take)
        self.idle.connect(panel.refresh_soon)
        panel.out_of_sight.connect(self.drop)
        self.dropped.connect(self._forget_question)

    def ask(self, subject: Subject, question: object, work: Callable[[], Iterable[Any]]) -> None:
        if question == self._question:
            return
        self.is_current, old = False, self._subject
        if not (old and old.patterns is subject.patterns and old.layout is subject.layout):
            self.answer, self.notice = None, tr("Working…")
        elif self._runs.running and (self.busy or self.is_resting):
            return
        self._question, self._subject = question, subject

        def job() -> Iterator[Any]:
            try:
                yield from work()
            except UserError as error:
                yield error

        self.start(job)

    def give_up(self, error: UserError) -> None:
        self.cancel()
        self._question = self._subject = None
        self._take(error)

    def _forget_question(self) -> None:
        self._question = None

    def _take(self, found: object) -> None:
        self.is_current = True
        self.answer, self.notice = (
            (None, str(found)) if isinstance(found, UserError) else (found, "")
        )
