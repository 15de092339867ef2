"""Deciding which panels to redraw in each frame."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from PySide6.QtCore import QObject, Qt, QTimer

from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.view import View

# What is left of a frame goes to the system's drawing, and to the thread that trains.
_BUDGET_SECONDS = 0.016
_FRAME_PER_WORK, _LONGEST_WORK_SECONDS = 1.6, 0.1  # So a large network gets fewer frames.
_CATCH_UP_MILLISECONDS, _BREATH_MILLISECONDS = 40, 1
_BYSTANDER_SECONDS = 0.15  # How long the others wait where a pair is in every frame.


class Drawn(Protocol):
    paint_seconds: float  # Spent on painting since the last refresh.

    def refresh(self) -> None: ...

    def set_held(self, is_held: bool) -> None: ...


class Frames(QObject):
    """While training, the leading panel is in every frame, and the others take turns."""

    def __init__(self, runs: Runs, view: View, parent: QObject) -> None:
        super().__init__(parent)
        self.runs, self.view = runs, view
        self._next_frame = 0.0
        self.leading: Drawn | None = None
        self.partner: Drawn | None = None  # It is in every frame too, and the others are seldom.
        self.is_sparing = False  # Only one other joins the leading panel, for training's sake.
        self.is_crowded = False  # The documents are so large that one panel is enough for a turn.
        self.holds_newcomers = False
        self._has_led = False
        self._held: set[Drawn] = set()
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
        if not self.is_crowded:
            while self._held:
                self._held.pop().set_held(False)
        shapes = answers.network.units, answers.network.links, answers.patterns
        if list(map(id, shapes)) != list(map(id, self._shapes)):
            self._shapes = shapes
            for panel in self._stale_since if self.is_crowded else ():
                if panel is not self.leading:
                    self.hold(panel)
            while due := [each for each in self._stale_since if each not in self._held]:
                del self._stale_since[due[-1]]
                due[-1].refresh()

    def withdraw(self, panel: Drawn) -> bool:
        """For a panel that has gone out of sight. Whether it was waiting."""
        self._release(panel)
        return self._stale_since.pop(panel, None) is not None

    def _release(self, panel: Drawn) -> None:
        if panel in self._held:
            self._held.remove(panel)
            panel.set_held(False)

    def hold(self, panel: Drawn) -> None:
        """Until its turn comes."""
        self.request(panel)
        self._held.add(panel)
        panel.set_held(True)

    @contextmanager
    def holding_newcomers(self, holds: bool = True) -> Iterator[None]:
        """The panels that come up meanwhile wait for their turns."""
        before, self.holds_newcomers = self.holds_newcomers, holds
        try:
            yield
        finally:
            self.holds_newcomers = before

    def _cost(self, panel: Drawn) -> float:
        return self._refresh_seconds.get(panel, 0) + panel.paint_seconds + 1e-4

    def _taking_turns(self, now: float) -> list[Drawn]:
        def urgency(panel: Drawn) -> float:
            return (now - self._stale_since[panel] + 0.01) / math.sqrt(self._cost(panel))

        waiting = sorted(self._stale_since, key=urgency, reverse=True)
        if self.is_crowded:
            held = [each for each in waiting if each in self._held]
            return [self.leading] if self.leading and self._leads_now() else (held or waiting)[:1]
        chosen, spent, budget = [], 0.0, 0 if self.is_sparing else _BUDGET_SECONDS
        for turn, panel in enumerate(sorted(waiting, key=lambda each: each is not self.leading)):
            if not self.runs.running or turn <= 1 or spent + self._cost(panel) <= budget:
                chosen.append(panel)
                spent += self._cost(panel)
        return chosen

    def _leads_now(self) -> bool:
        """Every other turn."""
        self._has_led = self.leading in self._stale_since and not self._has_led
        return self._has_led

    def _pair_and_one_more(self, now: float) -> list[Drawn]:
        pair = [each for each in self._stale_since if each in (self.leading, self.partner)]
        overdue = [
            panel
            for panel, since in self._stale_since.items()  # The one that has waited longest first.
            if panel not in pair and now - since > _BYSTANDER_SECONDS
        ]
        return pair + overdue[:1]

    def _draw(self) -> None:
        now, spent = time.perf_counter(), 0.0
        is_paired = self.partner is not None and self.runs.running
        for panel in self._pair_and_one_more(now) if is_paired else self._taking_turns(now):
            if self._stale_since.pop(panel, None) is not None:
                spent += self._cost(panel)
                started, panel.paint_seconds = time.perf_counter(), 0.0
                self._release(panel)
                panel.refresh()
                self._refresh_seconds[panel] = time.perf_counter() - started
        pause = 0 if is_paired else _FRAME_PER_WORK * min(spent, _LONGEST_WORK_SECONDS)
        self._next_frame = now + pause
        if self._stale_since and not self._timer.isActive():
            rest = max(_BREATH_MILLISECONDS, round(1000 * pause) * self.runs.running)
            self._timer.start(rest if self.is_crowded else _CATCH_UP_MILLISECONDS)
