"""Deciding which panels to redraw in each frame."""

import math
import time
from typing import Protocol

from PySide6.QtCore import QObject, Qt, QTimer

from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.view import View

# What is left of a frame goes to the system's drawing, and to the thread that trains.
_BUDGET_SECONDS = 0.016
_FRAME_PER_WORK, _LONGEST_WORK_SECONDS = 1.6, 0.1  # So a large network gets fewer frames.
_CATCH_UP_MILLISECONDS = 40


class Drawn(Protocol):
    paint_seconds: float  # Spent on painting since the last refresh.

    def refresh(self) -> None: ...


class Frames(QObject):
    """While training, the leading panel is in every frame, and the others take turns."""

    def __init__(self, runs: Runs, view: View, parent: QObject) -> None:
        super().__init__(parent)
        self.runs, self.view = runs, view
        self._next_frame = 0.0
        self.leading: Drawn | None = None
        self._stale_since: dict[Drawn, float] = {}
        self._shapes: tuple[object, ...] = ()
        self._refresh_seconds: dict[Drawn, float] = {}
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._draw)

    def request(self, panel: Drawn) -> None:
        self._stale_since.setdefault(panel, time.perf_counter())
        rest = (self._next_frame - time.perf_counter()) * self.runs.running
        if self._timer.remainingTime() not in range(1 + max(0, round(1000 * rest))):
            self._timer.start(max(0, round(1000 * rest)))

    def catch_up(self) -> None:
        """Once units or patterns come or go, no panel may paint or answer from what it had."""
        answers = self.view.answers
        shapes = answers.network.units, answers.network.links, answers.patterns
        if list(map(id, shapes)) != list(map(id, self._shapes)):
            self._shapes = shapes
            while self._stale_since:
                self._stale_since.popitem()[0].refresh()

    def _cost(self, panel: Drawn) -> float:
        return self._refresh_seconds.get(panel, 0) + panel.paint_seconds + 1e-4

    def _draw(self) -> None:
        now, spent = time.perf_counter(), 0.0

        def urgency(panel: Drawn) -> float:
            return (now - self._stale_since[panel] + 0.01) / math.sqrt(self._cost(panel))

        waiting = sorted(self._stale_since, key=urgency, reverse=True)
        for turn, panel in enumerate(sorted(waiting, key=lambda each: each is not self.leading)):
            too_costly = turn > 1 and spent + self._cost(panel) > _BUDGET_SECONDS
            if panel not in self._stale_since or (self.runs.running and too_costly):
                continue
            spent += self._cost(panel)
            del self._stale_since[panel]
            started, panel.paint_seconds = time.perf_counter(), 0.0
            panel.refresh()
            self._refresh_seconds[panel] = time.perf_counter() - started
        self._next_frame = now + _FRAME_PER_WORK * min(spent, _LONGEST_WORK_SECONDS)
        if self._stale_since and not self._timer.isActive():
            self._timer.start(_CATCH_UP_MILLISECONDS)
