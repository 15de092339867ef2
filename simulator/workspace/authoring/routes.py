"""The way to a moment of a draft: a scene, and the actions that are done on it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from simulator.errors import UserError
from simulator.workspace.authoring.outline import Entry
from simulator.workspace.authoring.recording import Moment
from simulator.workspace.lessons.actions import read_actions
from simulator.workspace.lessons.progress import Bookmark
from simulator.workspace.lessons.tables import as_list
from simulator.workspace.lessons.words import Scope
from simulator.workspace.session import Session
from simulator.workspace.state import State

_SLICE_SECONDS = 0.1


class Route(NamedTuple):
    scene: State
    lines: tuple[str, ...]

    @property
    def key(self) -> tuple[int, tuple[str, ...]]:
        """The cache of scenes holds on to them all, so their ids last."""
        return id(self.scene), self.lines

    @property
    def scope(self) -> Scope:
        """What words refer to at its end. A faulty action is reported elsewhere."""
        scope = Scope(self.scene.network, self.scene.sets)
        for line in self.lines:
            with suppress(UserError):
                scope = read_actions([line], scope)[1]
        return scope

    def moments(self) -> Iterator[tuple["Route", Moment] | None]:
        """At its start and after each action, in a session of its own. None is a chance to stop."""
        session, start = Session(), Bookmark.of_scene(self.scene)
        session.begin(start.state)
        session.selection.choose_axes(*start.axes)
        yield self._replace(lines=()), Moment.of(session)
        for count, line in enumerate(self.lines, 1):
            for action in read_actions([line], Scope.of(session))[0]:
                action.perform(session)
                while session.runs.running:
                    session.training.advance(seconds=_SLICE_SECONDS)
                    yield None
            yield self._replace(lines=self.lines[:count]), Moment.of(session)


def route_to(entries: list[Entry], at: int, done: bool = True) -> Route:
    """To the end of this step, or else to its start."""
    scene, lines = entries[at].scene, []
    for place, (table, its_scene, _) in enumerate(entries[: at + 1]):
        if its_scene is scene:
            lines += as_list(table.get("prepare", []))
            lines += as_list(table.get("do", [])) if done or place < at else []
    return Route(scene.state, tuple(lines))
