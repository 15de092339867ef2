"""The units, links and weights that the user has picked. Undo and saving leave them alone."""

from collections.abc import Sequence

from simulator.analysis.views.weight_tables import Weight
from simulator.workspace.parts.documents import Documents
from simulator.workspace.parts.listeners import Listeners, Turn

Numbers = tuple[int, ...]


class Selection:
    def __init__(self, listeners: Listeners, documents: Documents) -> None:
        self._listeners, self._documents = listeners, documents
        self._numbered = documents.network  # The network that the numbers refer to.
        self.units: Numbers = ()
        self.links: Sequence[int] = ()
        self.marked: Numbers = ()  # Units set aside as the sources of links to come.
        self.pointed: int | None = None  # The input plane shows this unit in the output's place.
        self.axes: tuple[Weight, ...] = ()  # Of the error surface; none means the path's own.
        self.frame: tuple[float, ...] = ()  # Left, right, bottom and top, along those axes.
        listeners.subscribe(self._follow, Turn.PARTS)

    def begin(self) -> None:
        self.units = self.marked = self.axes = self.links = ()
        self.pointed = None

    def select(self, units: Numbers = (), links: Sequence[int] = (), marked: Numbers = ()) -> None:
        self.units, self.links, self.marked = units, links, marked
        self._listeners.announce()

    def point_at(self, unit: int | None) -> None:
        """The unit under the mouse, or none."""
        if unit != self.pointed:
            self.pointed = unit
            self._listeners.announce()

    def choose_axes(self, *weights: Weight, frame: tuple[float, ...] = ()) -> None:
        """Slice the error surface along the last two different weights."""
        self.axes = tuple(dict.fromkeys(reversed(weights)))[:2][::-1]
        self.frame = frame
        self._listeners.announce()

    def _follow(self) -> None:
        before, self._numbered = self._numbered, self._documents.network
        if self._numbered.links is not before.links or len(self._numbered.units) != len(
            before.units
        ):
            self.units = self.links = self.marked = ()  # They may now mean other units and links.
            self.pointed = None
