"""Working a lesson's slow figures out beside the window."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from PySide6.QtCore import QObject, QTimer

from simulator.gui.actions.background import Background
from simulator.gui.dialogs.progress_sheet import is_waiting
from simulator.workspace.parts.listeners import Listeners
from simulator.workspace.parts.slow_figures import SlowFigures

_PATIENCE_SECONDS = 0.02  # A figure that comes so soon does not flicker.


class FigureWorker(Background):
    def __init__(self, figures: SlowFigures, listeners: Listeners, parent: QObject) -> None:
        super().__init__(parent)
        figures.carry_out = self._carry_out
        self._figures, self._listeners = figures, listeners
        self._news = QTimer(self, singleShot=True, interval=10)
        self._news.timeout.connect(self._announce)
        self.result.connect(self._take)

    def _carry_out(self, question: Hashable, work: Callable[[], Any]) -> None:
        def job() -> Iterator[tuple[Hashable, Any]]:
            yield question, work()

        if not self.busy:  # Otherwise it is asked again, after the news of the last one.
            self.start(job)
            self.hurry(_PATIENCE_SECONDS)

    def _take(self, found: tuple[Hashable, Any]) -> None:
        self._figures.keep(*found)
        self._news.start()

    def _announce(self) -> None:
        (self._news.start if is_waiting() or self.busy else self._listeners.announce)()
