"""What the user should be told."""

from simulator.workspace.parts.listeners import Listeners


class Notices:
    def __init__(self, listeners: Listeners) -> None:
        self._listeners = listeners
        self.latest = ""  # Set it directly during a change that will be announced anyway.

    def tell(self, notice: str) -> None:
        self.latest = notice
        self._listeners.announce()
