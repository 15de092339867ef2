"""Which slice of the error surface to show for a run, and what to call its axes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from simulator.analysis.views.surface import Plane, Surface, path_plane, refine, weight_plane
from simulator.analysis.views.weight_tables import Weight, weight_at
from simulator.i18n import tr
from simulator.kernel.graph.layout import Layout
from simulator.model.arrays import Floats
from simulator.model.patterns import PatternSet
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.runs import Runs
from simulator.workspace.parts.selection import Selection

_MOST_PATH_VALUES = 1_000_000


def _thinned(path: list[Floats]) -> list[Floats]:
    stride = 1 + sum(map(len, path)) // _MOST_PATH_VALUES
    return [*path[:-1:stride], *path[-1:]]


class Shadow:
    """A growing path on one plane. The moments that it has seen are not projected again."""

    def __init__(self, plane: Plane) -> None:
        self.plane = plane
        self._known: dict[int, tuple[Floats, Floats]] = {}  # Holding a vector keeps its id unique.

    def of(self, path: list[Floats]) -> Floats:
        thin = _thinned(path)
        if new := [each for each in thin if id(each) not in self._known]:
            places = self.plane.coordinates(np.array(new))
            self._known |= {id(x): (x, place) for x, place in zip(new, places, strict=True)}
        self._known = {id(each): self._known[id(each)] for each in thin}
        return np.array([self._known[id(each)][1] for each in thin])


class Slice(NamedTuple):
    """All that a surface is computed from. It is not changed later, so a thread may use it."""

    layout: Layout
    patterns: PatternSet
    path: list[Floats]
    weights: tuple[Weight, ...]  # Two, or none for the path's main directions.
    places: tuple[int, ...]
    others: dict[int, Floats]  # Paths to compare with, by their place among the earlier runs.
    future: list[Floats]  # The whole path, while the run is rewound.

    @property
    def axis_names(self) -> tuple[str, str]:
        if self.weights:
            return self.weights[0].label(), self.weights[1].label()
        return tr("direction 1"), tr("direction 2")

    def same_landscape(self, other: "Slice") -> bool:
        return (self.layout, self.places, self.others.keys()) == (
            other.layout,
            other.places,
            other.others.keys(),
        )

    def surfaces(
        self, like: Plane | None, finest: int, compiled: bool = False
    ) -> Iterator[Surface | None]:
        # The plane passes through the last row, so the present weights go last.
        own, future = (_thinned(each) for each in (self.path, self.future))
        path = np.vstack([*self.path[:1], *future, *self.others.values(), *own])
        if self.places:
            plane = weight_plane(path, (self.places[0], self.places[1]))
        else:
            plane = path_plane(path, self.layout, self.patterns, like)
        yield from refine(plane, self.layout, self.patterns, finest, compiled)


def current_slice(documents: Documents, runs: Runs, selection: Selection) -> Slice | None:
    run = runs.current
    if not (run and run.trainer.layout.size >= 2 and run.trainer.layout.update.needs_targets):
        return None
    trainer, network = run.trainer, documents.network
    places = [weight.place(network, trainer.layout) for weight in selection.axes]
    chosen = [place for place in places if place is not None]
    if selection.axes and len(chosen) < 2:
        spare = [place for place in busiest_places(runs) if place not in chosen]
        chosen = (chosen + spare)[:2]
    weights = tuple(weight_at(network, trainer.layout, place) for place in chosen)
    path = run.path()
    future = run.path(whole=True) if run.rewound else []
    # Runs from other starting weights lie far off a slice, unless it holds every free weight.
    exact = trainer.layout.trainable.sum() <= 2
    others = {
        at: each.path
        for at, each in enumerate(runs.earlier)
        if each.wiring is network.links and each.path.shape[1] == trainer.layout.size
        if exact or np.array_equal(each.path[0], path[0])
    }
    return Slice(trainer.layout, trainer.patterns, path, weights, tuple(chosen), others, future)


def busiest_places(runs: Runs) -> list[int]:
    """The two parameters that have moved furthest; before training, the first two links."""
    assert runs.current
    layout, path = runs.current.trainer.layout, runs.current.path()
    exists = layout.is_bias | np.isin(np.arange(layout.size), layout.link_places)
    moved = abs(path[-1] - path[0])
    return np.lexsort((layout.is_bias, -moved, ~layout.trainable, ~exists))[:2].tolist()


def slice_along_weights(documents: Documents, runs: Runs, selection: Selection) -> None:
    if runs.current and runs.current.trainer.layout.size >= 2:
        layout = runs.current.trainer.layout
        selection.choose_axes(
            *(weight_at(documents.network, layout, p) for p in busiest_places(runs))
        )
