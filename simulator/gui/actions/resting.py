"""Background work that is wanted again and again while the network trains."""

import time

from PySide6.QtCore import QObject

from simulator.gui.actions.background import Background, Job

_REST_PER_WORK = 4


class RestingBackground(Background):
    """Scoring 60,000 pictures takes seconds. Without a rest, it would hold up the training."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._began = self._rests_until = 0.0
        self.idle.connect(self._rest)

    @property
    def is_resting(self) -> bool:
        return time.monotonic() < self._rests_until

    def start(self, job: Job) -> None:
        self._began = time.monotonic()
        super().start(job)

    def _rest(self) -> None:
        now = time.monotonic()
        self._rests_until = now + _REST_PER_WORK * (now - self._began)
