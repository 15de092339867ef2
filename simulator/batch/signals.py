"""Ctrl+C and other requests to stop."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from simulator.batch.values import Value
from simulator.i18n import tr

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGALRM", "SIGBREAK")


class Interrupted(BaseException):
    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


class Signals:
    """The first sets SIGNAL, or stops a script that never reads it. The second stops at once."""

    def __init__(self, variables: dict[str, Value]) -> None:
        self._variables = variables
        self.script_listens = False
        self.pending = 0  # The signal that is to stop the script at its next statement.

    def check(self) -> None:
        if self.pending:
            raise Interrupted(self.pending)

    def _receive(self, number: int, frame: object) -> None:
        if self._variables["SIGNAL"]:
            self.pending = number
            self.check()
        self._variables["SIGNAL"] = number
        if not self.script_listens:
            self.pending = number
            return
        message = tr("SIGNAL is now {number}. Press Ctrl+C again to stop at once.")
        with suppress(OSError):  # Not by print, which may be the very thing that was interrupted.
            os.write(2, f"{message.format(number=number)}\n".encode())

    @contextmanager
    def caught(self) -> Iterator[None]:
        numbers = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
        # One that is ignored, as under nohup, stays ignored.
        heeded = [n for n in numbers if signal.getsignal(n) not in (signal.SIG_IGN, None)]
        usual = {number: signal.signal(number, self._receive) for number in heeded}
        try:
            yield
        finally:
            for number, handler in usual.items():
                signal.signal(number, handler)
