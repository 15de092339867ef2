"""Who is told when anything in the session has changed."""

from collections.abc import Callable
from enum import IntEnum, auto
from operator import itemgetter


class Turn(IntEnum):
    """The order in which listeners hear of a change."""

    PARTS = auto()  # The session's own, which must agree with each other before anyone looks.
    FIRST = auto()  # Tables, which others may make ask for their rows.
    USUAL = auto()
    LAST = auto()  # What moves panels, which must be up to date by then.


class Listeners:
    def __init__(self) -> None:
        self._listeners: list[tuple[Turn, Callable[[], None]]] = []

    def subscribe(self, listener: Callable[[], None], turn: Turn = Turn.USUAL) -> None:
        """The listener is called after every change, and works out for itself what differs."""
        self._listeners = sorted([*self._listeners, (turn, listener)], key=itemgetter(0))

    def unsubscribe(self, listener: Callable[[], None]) -> None:
        self._listeners = [each for each in self._listeners if each[1] != listener]

    def forget_window(self) -> None:
        """Only the session's own parts go on listening."""
        self._listeners = [each for each in self._listeners if each[0] is Turn.PARTS]

    def announce(self) -> None:
        for _, listener in self._listeners:
            listener()
