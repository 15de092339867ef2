"""Deciding which panels to redraw in each frame."""

import math
import time
from typing import Protocol

from PySide6.QtCore import QObject, QTimer

from simulator.workspace.session import Session

# With the slice of training before it, a frame must stay short enough for Pause to feel instant.
_BUDGET_SECONDS = 0.022


class Drawn(Protocol):
    paint_seconds: float  # Spent on painting since the last refresh.

    def refresh(self) -> None: ...


class Frames(QObject):
    """While training, the panels that do not fit into a frame take turns."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self._stale_since: dict[Drawn, float] = {}
        self._refresh_seconds: dict[Drawn, float] = {}
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._draw)

    def request(self, panel: Drawn) -> None:
        self._stale_since.setdefault(panel, time.perf_counter())
        if not self._timer.isActive():  # Restarting it would put it behind the next slice.
            self._timer.start(0)

    def _cost(self, panel: Drawn) -> float:
        return self._refresh_seconds.get(panel, 0) + panel.paint_seconds + 1e-4

    def _draw(self) -> None:
        now, spent = time.perf_counter(), 0.0

        def urgency(panel: Drawn) -> float:
            return (now - self._stale_since[panel] + 0.01) / math.sqrt(self._cost(panel))

        for panel in sorted(self._stale_since, key=urgency, reverse=True):
            if self.session.running and spent and spent + self._cost(panel) > _BUDGET_SECONDS:
                break
            spent += self._cost(panel)
            del self._stale_since[panel]
            started, panel.paint_seconds = time.perf_counter(), 0.0
            panel.refresh()
            self._refresh_seconds[panel] = time.perf_counter() - started
        if self._stale_since and not self._timer.isActive():
            self._timer.start(10)
