"""Where in a lesson the work stands, so that a project can go on from there."""

from dataclasses import dataclass

from msgspec import Struct

from simulator.formats.validation import Count
from simulator.workspace.state import Source, State


class SavedPlace(Struct, frozen=True):
    name: str
    text: str  # TOML that needs no other file. It is read only when the lesson goes on.
    step: Count  # From 0.
    is_caught_up: bool = True  # No step that it builds on was skipped.


@dataclass(frozen=True, eq=False)
class Place:
    saved: SavedPlace
    sources: tuple[Source, ...]  # Of the lesson's networks.

    def of(self, state: State) -> SavedPlace | None:
        """None once other work has taken the lesson's place."""
        return self.saved if state.source in self.sources else None
